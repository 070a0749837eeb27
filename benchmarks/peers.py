"""OpenSpiel's side of the benchmark. Whatever is timed runs wholly inside its C++."""

import random
import re
from typing import Any

import pyspiel

GOOFSPIEL = pyspiel.load_game(
    "turn_based_simultaneous_game(game=goofspiel(num_cards=13,players=4))"
)
GOOFSPIEL_DECISIONS = 48
PIG = pyspiel.load_game("pig(winscore=100,horizon=100000)")


def _start(game: Any) -> Any:
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[0][0])
    return state


def random_games(game: Any, games: int) -> int:
    """One simulation whose evaluator plays so many random games."""
    evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
    pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False).mcts_search(_start(game))
    return games


def search(rollouts: int) -> int:
    """One decision of Goofspiel by MCTS, with a rollout for each simulation."""
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(GOOFSPIEL, evaluator, 2.0, rollouts, 1000, False, 1, False)
    return int(bot.mcts_search(_start(GOOFSPIEL)).explore_count)


def _played(game: Any, dice: random.Random) -> tuple[Any, int]:
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        decisions += not state.is_chance_node()
        state.apply_action(dice.choice(state.legal_actions()))
    return state, decisions


def goofspiel_points(games: int) -> list[int]:
    """The points won in each of some random games, to check that both sides play the same game."""
    dice = random.Random(1)
    ends = (str(_played(GOOFSPIEL, dice)[0]) for _ in range(games))
    return [sum(map(int, re.findall(r"Points: ([\d ]+)", end)[0].split())) for end in ends]


def pig_decisions(games: int) -> list[int]:
    """The length of each of some random games, for the same check."""
    dice = random.Random(1)
    return [_played(PIG, dice)[1] for _ in range(games)]
