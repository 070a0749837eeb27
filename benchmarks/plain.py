"""Games in ordinary Python: `python -m benchmarks.plain`, on a quiet machine with two cores."""

import csv
import logging
import random
import runpy
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ludometry as lm
from benchmarks.processes import PEAK_OF_A_CHILD, python

REEF = Path(__file__).parents[1] / "tests/stored/plain-1"


class Bare:
    """A card, a player or a table, with no checks at all."""

    def __init__(self, **attributes: Any) -> None:
        for name, value in attributes.items():
            setattr(self, name, value)

    def pile(self, items: Any = (), seen_by: str = "") -> "BarePile":
        return BarePile(items)

    def record(self, name: str, number: float) -> None:
        pass

    def choose(self, question: str, options: Any, or_pass: bool = False) -> Any:
        ways = [*dict.fromkeys(options), *[None] * or_pass]
        return self.bot(None, self, question, ways) if len(ways) > 1 else ways[0]


class BarePile(list[Any]):
    add = list.append

    def remove(self, item: Any) -> Any:
        return self.pop(self.index(item))

    def draw(self) -> Any:
        return self.pop() if self else None

    def shuffle(self) -> None:
        random.shuffle(self)

    def move_to(self, pile: "BarePile") -> None:
        pile.extend(self)
        self.clear()


def bare_reef(games: int) -> float:
    """Scripted games under the least that can run them. Gives their mean length in rounds."""
    game, cards, rounds = runpy.run_path(str(REEF / "game.py")), [], 0
    for row in csv.DictReader((REEF / "cards.csv").read_text().splitlines()):
        words = {"name": row.pop("Name"), "effect": row.pop("Effect")}
        card = Bare(**words, **{name.lower(): int(cell or 0) for name, cell in row.items()})
        cards += [card] * card.count
    rules = SimpleNamespace(hand_size=5)
    for _ in range(games):
        players = [Bare(bot=game["BOTS"]["shells"]) for _ in range(2)]
        players[0].rivals, players[1].rivals = players[1:], players[:1]
        table = Bare(players=players, rules=rules, round=0, cards=lambda _: list(cards))
        game["play"](table)
        rounds += table.round
    return rounds / games


def pyminion_games(games: int) -> None:
    """Its base game between two scripts that buy only money, with its logging off."""
    from pyminion.bots.examples import BigMoney
    from pyminion.expansions.base import base_set
    from pyminion.game import Game
    from pyminion.simulator import Simulator

    logging.disable()
    Simulator(Game([BigMoney(), BigMoney()], [base_set], log_stdout=False), games).run()


def rate(play: Callable[[int], Any], games: int) -> float:
    began = time.perf_counter()
    play(games)
    return games / (time.perf_counter() - began)


def scripted(games: int = 4000) -> None:
    reef = lm.load(REEF)

    def ours(threads: int) -> Callable[[int], Any]:
        return lambda games: lm.simulate(reef, games, players="shells", threads=threads)

    rounds = ours(2)(games).metrics["rounds"].mean  # this also starts the processes
    assert abs(rounds - bare_reef(games)) < 0.3, "both runners must play the same game"
    sides = [
        (ours(1), games),
        (bare_reef, games),
        (pyminion_games, games // 10),
        (ours(2), 4 * games),
    ]
    turns = [[rate(*side) for side in sides] for _ in range(3)]
    one, bare, peer, two = map(statistics.median, zip(*turns, strict=True))
    print(
        f"Scripted Reef plays {one:,.0f} games a second: {one / bare:.2f} times the barest runner, "
        f"and {one / peer:.1f} times pyminion. Two processes give {two / one:.2f} times one."
    )


def learned() -> None:
    with tempfile.TemporaryDirectory() as cache:
        words = ("-m", "ludometry", "simulate", str(REEF), "--games")
        python(*words, "1", "--players", "learned:decisions=1000", cache=cache)  # compiles
        seconds, _ = python(*words, "1", "--threads", "2", cache=cache)
        peak = ("-c", PEAK_OF_A_CHILD, sys.executable, *words)
        small, large = (
            int(python(*peak, games, "--threads", "1", cache=cache)[1].split()[-1])
            for games in ("1000", "10000")
        )
    print(
        f"Learning Reef takes {seconds:.0f} s on two cores. "
        f"Ten times the games take {large / small:.2f} times the memory."
    )


if __name__ == "__main__":
    scripted()
    learned()
