"""Training: how soon it reaches a fixed strength beside a peer, and what a longer one costs."""

import json
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import ludometry as lm
from benchmarks.processes import peak_of
from benchmarks.racing import row
from ludometry.analysis.learning.recipes import recipe_for
from ludometry.analysis.learning.self_play import Training, newborn, playing
from ludometry.analysis.measure.learners import game_length
from ludometry.analysis.measure.seating import Contest
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.players import Player

HERE = Path(__file__).parent
PEER = HERE.parent / ".tools/trainer/bin/python"
"""`make bench` installs it."""
SHARE, SEEDS, JUDGED_GAMES = 0.53, range(1, 6), 200_000


def _ours(study: Study, seed: int) -> float:
    """The seconds of the shortest training that wins the share. Each is 1.4 times the last."""
    game, decisions = study.game, 50_000
    recipe = replace(recipe_for(game, game_length(study)), varied=0.0)
    while decisions < recipe.decisions[1]:
        began = time.process_time()
        brain = newborn(game, [], [], recipe, seed)  # it is not shown the script's picks
        brain = Training(game, brain, recipe, seed, rival=Player("baseline")).run(decisions, 1, id)
        seconds = time.process_time() - began
        (played,) = study.contest([Contest(playing(brain), "baseline")], JUDGED_GAMES)
        if played.share.mean >= SHARE:
            return seconds
        decisions = int(1.4 * decisions)
    sys.exit(f"our trainer never won {SHARE:.0%} in Pig")


def _theirs(seed: int) -> float:
    words = [str(PEER), str(HERE / "trainer.py"), str(SHARE), str(seed)]
    found = json.loads(subprocess.run(words, check=True, capture_output=True).stdout)
    if found["share"] < SHARE:
        sys.exit(f"the peer trainer never won {SHARE:.0%} in Pig")
    return float(found["seconds"])


def trainer() -> None:
    study = Study(lm.load(HERE / "pig"), store=False, threads=1)
    _ours(study, 0)  # compiles
    pairs = [(_ours(study, seed), _theirs(seed)) for seed in SEEDS]
    name = f"Learning to win {SHARE:.0%} in Pig, beside Stable-Baselines3"
    usual = statistics.median(mine for mine, _ in pairs)
    row(name, [peer / mine for mine, peer in pairs], f"{usual:.1f} s in all")


def longer_training(decisions: int = 2_000_000) -> None:
    def whole(count: int) -> tuple[float, float]:
        seed = time.time_ns() % 10**6  # so that no kept player is found
        players = f"learned:decisions={count}:seed={seed}"
        return peak_of("simulate", "no-mans-land", "--games", "1", "--players", players)

    whole(1000)  # compiles
    (short, small), (long, large) = whole(decisions), whole(10 * decisions)
    print(
        f"Ten times the training takes {long / short:.1f} times as long and "
        f"{large / small:.2f} times the memory ({large:.0f} MB)."
    )
