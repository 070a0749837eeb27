"""How often `cards` is right with learned players, and how long it takes.

python -m benchmarks.cards [planted] [equal] [many] [reef]
"""

import os
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ludometry as lm
from benchmarks.solved import REEF

DRAFT = """
def play(table):
    cards = table.cards("cards")
    for player in table.players:
        player.points = 0
    for _ in range(3):
        for player in table.players:
            card = player.choose("Take a card", table.random.sample(cards, 3 + len(cards) // 12))
            player.points += card.points - card.cost
    return max(table.players, key=lambda player: player.points + table.random.gauss(0, 2))
"""
RUNS = 20


def draft(points: Mapping[str, int], seats: int = 2, rules: str = "") -> Path:
    """A drafting game with these cards. Each costs 2, so an ordinary one with 3 points nets 1."""
    folder = Path(tempfile.mkdtemp(dir=os.environ["LUDOMETRY_CACHE"]))
    rows = "".join(f"{name},{value},2\n" for name, value in points.items())
    (folder / "cards.csv").write_text(f"Name,Points,Cost\n{rows}")
    (folder / "game.py").write_text(DRAFT)
    (folder / "rules.toml").write_text(f"format = 1\nseats = {seats}\n{rules}")
    return folder


def ordinary(count: int) -> dict[str, int]:
    return {f"Card {chr(97 + it // 26)}{chr(97 + it % 26)}": 3 for it in range(count)}


def timed(game: Path, **options: Any) -> tuple[str, float]:
    """The unfair cards, and the seconds from nothing: both learners' training is included."""
    began = time.perf_counter()
    found = lm.cards(game, **options)
    prices = {it.card.name: f" (fair at {it.price})" * bool(found.column) for it in found.faults}
    told = ", ".join(f"{it.card.name} {it.verdict}{prices[it.card.name]}" for it in found.faults)
    unsure = sum(it.verdict == "cannot-tell" for it in found.cards)
    return f"{told or 'none'}; cannot tell of {unsure}", time.perf_counter() - began


def planted() -> None:
    found, seconds = timed(draft({**ordinary(8), "Titan": 7, "Slug": -1}, 3), price="cost")
    print(f"Ten cards and three seats, priced, in {seconds:.0f} s: {found}.", flush=True)


def equal() -> None:
    """Each run has learners of its own, briefly trained, which makes their whims the stronger."""
    game = draft(ordinary(10), rules="learning_decisions = 30_000")
    runs = (
        lm.cards(game, players=f"learned:seed={2 * it + 1}", seed=it, effort="quick")
        for it in range(RUNS)
    )
    alarms = sum(bool(it.faults) for it in runs)
    print(f"Of ten equal cards, one was called unfair in {alarms} of {RUNS} runs.", flush=True)


def many() -> None:
    few, short = timed(draft({**ordinary(8), "Titan": 11, "Slug": -5}))
    found, long = timed(draft({**ordinary(98), "Titan": 11, "Slug": -5}))
    print(f"Ten cards take {short:.0f} s: {few}.")
    print(f"A hundred take {long / short:.1f} times as long: {found}.", flush=True)


def reef() -> None:
    found, seconds = timed(REEF)
    print(f"Reef's nine cards take {seconds:.0f} s: {found}.", flush=True)


PARTS = {part.__name__: part for part in (planted, equal, many, reef)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["LUDOMETRY_CACHE"] = cache
        for part in sys.argv[1:] or PARTS:
            PARTS[part]()
