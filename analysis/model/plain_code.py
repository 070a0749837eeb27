"""The code of a game in ordinary Python, and the box that it is played from."""

import hashlib
import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.code import Code
from ludometry.analysis.model.rules.components import DASHES, Row
from ludometry.analysis.model.rules.ruleset import RuleSet
from ludometry.analysis.model.rules.spec import Component
from ludometry.analysis.model.rules.values import TRUTH, plain, spell
from ludometry.analysis.plain.box import Bot, Box
from ludometry.analysis.plain.cards import Card, No
from ludometry.kernels.kit.language import is_kernel

MOST_CARDS = 100_000


@dataclass(frozen=True, eq=False)
class PlainCode(Code):
    """A module with `play(table)`, and perhaps `BOTS` and `standing(table, player)`."""

    folder: Path
    bots: Mapping[str, Bot]
    digest: str
    """Of its files, as they were when it was imported."""

    @property
    def python(self) -> list[bytes]:
        """The source of each of its modules."""
        return [source for name, source in self.sources.items() if name.endswith(".py")]

    def hook(self, name: str, default: Any = None) -> Any:
        """Only `standing`. Any other function, such as `draw`, is one of the game's helpers."""
        found = super().hook(name)
        return found if name == "standing" and _takes(found, 2) else default

    def box(self, rules: RuleSet, seats: int, cap: int) -> Box:
        """All that is needed to play under some rules."""
        spec, numbers = rules.spec, count()
        decks = {
            name: _deck(name, spec.components[name], rows, numbers.__next__)
            for name, rows in rules.components.items()
        }
        values = {"seats": seats} | {name: rules.values[name] for name in spec.parameters}
        return Box(self.module.play, self.folder, values, decks, seats, spec.cooperative, cap)


@cache
def of_its_kind(code: Code) -> Code:
    """A designer's code, as a `PlainCode` if it defines `play` and no kernels to play by."""
    play, place = code.hook("play"), code.module.__file__
    if code.folder is None or is_kernel(play) or is_kernel(code.hook("step")):
        return code
    if play is None and code.hook("State") is None:
        raise InputError(
            f"{place}: a game needs `def play(table)` or, if it is compiled, "
            "a `class State(Record)`."
        )
    if play is None:
        return code
    if (
        not _takes(play, 1)
        or inspect.isgeneratorfunction(play)
        or inspect.iscoroutinefunction(play)
    ):
        raise InputError(
            f"{place}: `play` is written `def play(table)`, with no `yield` or `async`."
        )
    return PlainCode(
        **{it.name: getattr(code, it.name) for it in fields(code) if it.init},
        bots=_bots(code.hook("BOTS", {}), place),
        digest=hashlib.sha256(repr(code.sources).encode()).hexdigest(),
    )


def _takes(function: Any, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except (TypeError, ValueError):
        return False
    return True


def _bots(given: Any, place: str | None) -> dict[str, Bot]:
    if not isinstance(given, Mapping):
        raise InputError(f'{place}: `BOTS` is a dict, as in BOTS = {{"greedy": greedy}}.')
    for name, bot in given.items():
        if not (isinstance(name, str) and re.fullmatch(r"[^\W\d_][\w -]*", name)):
            raise InputError(f"{place}: a bot's name starts with a letter, unlike {name!r}.")
        if plain(name) in ("random", "learned", "search"):
            raise InputError(f"{place}: `{name}` is one of ludometry's players. Rename that bot.")
        if not _takes(bot, 4):
            raise InputError(
                f"{place}: the bot `{name}` is written `def bot(table, player, question, options)`."
            )
    return {
        "baseline" if plain(name) == "baseline" else name.replace(" ", "-"): bot
        for name, bot in given.items()
    }


def _deck(name: str, declared: Component, rows: list[Row], number: Callable[[], int]) -> list[Card]:
    if sum(row[declared.count] for row in rows if declared.count) > MOST_CARDS:
        raise InputError(f"`{name}` may have at most {MOST_CARDS:,} cards.")
    yes_or_no = {
        column
        for column in declared.columns
        if all(plain(row[column]) in (*TRUTH, "", "-", "x") for row in rows)
    }
    deck = []
    for row in rows:
        cells = {column: _cell(it, column in yes_or_no) for column, it in row.items()}
        card = Card(number(), cells | {"name": spell(row[declared.key or next(iter(row))])})
        deck += [card] * (row[declared.count] if declared.count else 1)
    return deck


def _cell(value: Any, yes_or_no: bool) -> Any:
    if not isinstance(value, str):
        return tuple(value) if isinstance(value, list) else value
    return (
        No(value) if value in DASHES or (yes_or_no and TRUTH.get(plain(value)) is False) else value
    )
