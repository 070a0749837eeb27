"""Games in ordinary Python, beside the barest runner and pyminion."""

import csv
import logging
import random
import runpy
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ludometry as lm
from benchmarks.processes import peak_of, python
from benchmarks.racing import race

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


def plain() -> None:
    reef, games = lm.load(REEF), {"games": 1.0}

    def ours(threads: int, count: int) -> float:
        return lm.simulate(reef, count, players="shells", threads=threads).games

    def theirs(play: Callable[[int], Any], count: int) -> float:
        play(count)
        return count

    rounds = lm.simulate(reef, 4000, players="shells").metrics["rounds"].mean  # starts processes
    assert abs(rounds - bare_reef(4000)) < 0.3, "both runners must play the same game"
    for name, peer in (("the barest runner", bare_reef), ("pyminion", pyminion_games)):
        race(f"Scripted Reef, beside {name}", partial(ours, 1), partial(theirs, peer), games, 1, 5)
    race(
        "Scripted Reef in two processes, beside one",
        partial(ours, 2),
        partial(ours, 1),
        games,
        4,
        5,
    )


def learning_reef() -> None:
    with tempfile.TemporaryDirectory() as cache:
        play = ("simulate", str(REEF), "--games")
        peak_of(*play, "1", "--players", "learned:decisions=1000", cache=cache)  # compiles
        seconds, _ = python("-m", "ludometry", *play, "1", "--threads", "2", cache=cache)
        small, large = (peak_of(*play, games, cache=cache)[1] for games in ("1000", "10000"))
    print(
        f"Learning Reef takes {seconds:.0f} s on two cores. "
        f"Ten times its games take {large / small:.2f} times the memory."
    )
