"""All that a game in ordinary Python is played from, under one set of rules."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import unknown
from ludometry.analysis.plain.cards import Card, Rules
from ludometry.analysis.plain.table import Player, Table

Bot = Callable[[Table, Player, str, list[Any]], Any]
"""Whatever decides for a seat: a designer's script, chance, a network or a person."""


def slug(text: object) -> str:
    """A name as Python would spell it: `Pearl Bed` is `pearl_bed`."""
    return re.sub(r"\W+", "_", str(text).casefold()).strip("_")


@dataclass(frozen=True, eq=False)
class Box:
    """`folder` holds the designer's code. `cap` is the most decisions in a game."""

    play: Callable[[Table], Any]
    folder: Path
    values: Mapping[str, Any]
    decks: Mapping[str, Sequence[Card]]
    seats: int
    cooperative: bool
    cap: int
    _found: dict[str, Sequence[Card]] = field(default_factory=dict, init=False)

    def rules(self) -> Rules:
        """The parameters. A game gets lists of its own, so that it may shuffle or empty them."""
        return self._shared or Rules(self.values)

    @cached_property
    def _shared(self) -> Rules | None:
        lists = any(isinstance(value, list) for value in self.values.values())
        return None if lists else Rules(self.values)

    def deck(self, name: str) -> Sequence[Card]:
        """The cards of a table, by its name or its file's."""
        if name not in self._found:
            named = {table_name(it): deck for it, deck in self.decks.items()}
            if table_name(name) not in named:
                advice = f"Put {name}.csv or {name}.xlsx beside game.py"
                raise ValueError(f"{unknown('table', name, self.decks)} {advice}")
            self._found[name] = named[table_name(name)]
        return self._found[name]


def metric_name(given: str) -> str:
    """What was given to `record`, as a name that a command line can hold."""
    name = given if given.isidentifier() else slug(given)
    return name if name[:1].isalpha() else f"metric_{name}"


def table_name(file: str) -> str:
    """What a table is called in parameters: `My Deck.csv` is `my_deck`."""
    name = slug(re.sub(r"(?i)\.(csv|tsv|xlsx)$", "", str(file)))
    return name if name[:1].isalpha() else f"table_{name}"
