"""Trains the players that the built-in games ship.

python -m benchmarks.shipping [GAME[:SEED]...]
"""

import sys
from dataclasses import replace

import ludometry as lm
from ludometry.analysis.learning import keeping
from ludometry.analysis.measure.learners import doubts_about, trained
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.loading import built_in_ids

SEEDS = ("1", "2")


def ship(name: str, seed: str, threads: int | None = None) -> None:
    study = Study(lm.load(name), f"learned:seed={seed}", threads=threads)
    game, player = study.game, study.lineup[0]
    brain = trained(study, game, player)
    seconds = brain.facts["seconds"]
    brain = replace(brain, facts={**brain.facts, "seconds": round(seconds)})
    keeping.write(keeping.shipped_file(name, player), keeping.player_key(game, player), brain)
    leads = ", ".join(f"{it} {lead['mean']:+.1%}" for it, lead in brain.facts["leads"].items())
    doubts = doubts_about(game, brain)
    print(f"{name}, {player}: {seconds:.0f} s. Ahead of {leads}.", *doubts, flush=True)


if __name__ == "__main__":
    for wanted in sys.argv[1:] or built_in_ids():
        name, _, seed = wanted.partition(":")
        for each in [seed] if seed else SEEDS:
            ship(name, each)
