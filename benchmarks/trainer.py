"""Stable-Baselines3 learns Pig against holding at 20, and prints its seconds and its share.

python benchmarks/trainer.py SHARE SEED

It needs PyTorch, so it is run by a Python of its own and imports nothing of ours.
"""

import json
import sys
import time
from typing import Any

import numpy as np
import torch
from gymnasium.spaces import Box, Discrete
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnv

GOAL, HOLD_AT = 100, 20
TABLES, MOST_SECONDS, JUDGED_GAMES = 512, 120, 200_000
SETTINGS = {"n_steps": 16, "batch_size": 1024, "n_epochs": 2, "learning_rate": 3e-3}
SETTINGS |= {"gamma": 1.0, "gae_lambda": 0.8, "ent_coef": 0.0}
LAYERS = [32, 32]


def rival_turns() -> Any:
    """By the rival's score, the chance that its turn adds at most 0, 1, 2 and so on."""
    chances = np.zeros((GOAL, HOLD_AT + 6))
    for score, pots in enumerate(chances):
        pots[0], enough = 1, min(HOLD_AT, GOAL - score)
        for pot in range(enough):
            pots[pot + 2 : pot + 7] += pots[pot] / 6
            pots[pot] = 0
        pots[0] = 1 - pots.sum()
    return chances.cumsum(axis=1)[:, :-1]


class Tables:
    """Many games at once in NumPy. The rival's whole turn is one draw, and so costs no steps."""

    def __init__(self, count: int, seed: int) -> None:
        self.luck, self.turns = np.random.default_rng(seed), rival_turns()
        self.mine, self.theirs, self.pot = np.zeros((3, count), int)
        self.deal(np.arange(count))

    def deal(self, games: Any) -> None:
        self.mine[games] = self.theirs[games] = self.pot[games] = 0
        self.rival_plays(games[self.luck.random(len(games)) < 0.5])

    def rival_plays(self, games: Any) -> None:
        draws = self.luck.random((len(games), 1))
        self.theirs[games] += (draws > self.turns[self.theirs[games]]).sum(axis=1)

    def step(self, rolls: Any) -> Any:
        """1 for each game that is won, -1 for each that is lost. Those are dealt again."""
        faces = self.luck.integers(1, 7, len(rolls))
        goes_on = (rolls == 1) & (faces > 1)
        self.mine += self.pot * (rolls == 0)
        self.pot = (self.pot + faces) * goes_on
        self.rival_plays(np.flatnonzero(~goes_on))
        ends = 1 * (self.mine + self.pot >= GOAL) - (self.theirs >= GOAL)
        self.deal(np.flatnonzero(ends))
        return ends


def seen(mine: Any, theirs: Any, pot: Any) -> Any:
    """The scores, the pot and what holding would bank, each about 1 in size."""
    inputs = [(mine - 40) / 30, (theirs - 40) / 30, (pot - 15) / 8, (mine + pot - 50) / 30]
    return np.stack(inputs, axis=-1).astype(np.float32)


class Pig(VecEnv):
    """The tables, as the peer asks for them."""

    render_mode = None

    def __init__(self, seed: int) -> None:
        self.tables, self.infos = Tables(TABLES, seed), [{} for _ in range(TABLES)]
        super().__init__(TABLES, Box(-20, 20, (4,)), Discrete(2))

    def reset(self) -> Any:
        return seen(self.tables.mine, self.tables.theirs, self.tables.pot)

    def step_async(self, actions: Any) -> None:
        self.ends = self.tables.step(actions)

    def step_wait(self) -> Any:
        return self.reset(), self.ends.astype(np.float32), self.ends != 0, self.infos

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name)] * TABLES

    close = set_attr = env_method = env_is_wrapped = lambda *_: None


def share_of(rolls: Any) -> float:
    """The exact share, over both seats, of a player who rolls where `rolls[pot, mine, theirs]`."""
    gains = np.diff(rival_turns(), prepend=0, append=1)
    moves = np.zeros((GOAL, GOAL + gains.shape[1]))
    for score in range(GOAL):
        moves[score, score : score + gains.shape[1]] = gains[score]
    worth, before = np.zeros((GOAL + 6, GOAL, GOAL)), -1.0
    while np.abs(worth[0] - before).max() > 1e-5:
        before, waiting = worth[0].copy(), worth[0] @ moves[:, :GOAL].T
        worth[1:] = 1
        for pot in reversed(range(GOAL)):
            short = slice(GOAL - pot)
            rolling = (waiting[short] + worth[pot + 2 : pot + 7, short].sum(axis=0)) / 6
            worth[pot, short] = np.where(rolls[pot, short], rolling, waiting[pot:])
    return float(worth[0, 0, 0] + waiting[0, 0]) / 2


class Judge(BaseCallback):
    """Stops the training once its likeliest choices win the share. Judging is not timed."""

    def __init__(self, wanted: float) -> None:
        super().__init__()
        self.wanted, self.share, self.seconds, self.judged = wanted, 0.0, 0.0, 0.0

    def _on_training_start(self) -> None:
        self.began = time.process_time()

    def _on_rollout_start(self) -> None:
        self.seconds += time.process_time() - self.began
        if self.seconds > max(1.15 * self.judged, 0.2):
            pot, mine, theirs = np.indices((GOAL,) * 3)
            rolls, met = np.zeros(pot.shape, bool), mine + pot < GOAL
            inputs = np.array_split(seen(mine[met], theirs[met], pot[met]), 100)
            rolls[met] = np.hstack([self.model.predict(it, deterministic=True)[0] for it in inputs])
            self.share, self.judged = share_of(rolls), self.seconds
        self.began = time.process_time()

    def _on_step(self) -> bool:
        return self.share < self.wanted and self.seconds < MOST_SECONDS


def learn(wanted: float, seed: int) -> dict[str, float]:
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    shape = {"net_arch": LAYERS, "activation_fn": torch.nn.ReLU}
    learner = PPO("MlpPolicy", Pig(seed), policy_kwargs=shape, seed=seed, device="cpu", **SETTINGS)
    learner.learn(10**9, judge := Judge(wanted))
    return {"seconds": judge.seconds, "share": judge.share, "decisions": learner.num_timesteps}


if __name__ == "__main__":
    print(json.dumps(learn(float(sys.argv[1]), int(sys.argv[2]))))
