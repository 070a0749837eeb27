"""The rows of a game's tables, as cards that a seat may take, use or be dealt."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ludometry.analysis.base.errors import InputError, unknown
from ludometry.analysis.model.code import Code
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.components import Row, keys_of
from ludometry.analysis.model.rules.spec import Component
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.plain.box import slug
from ludometry.kernels.kit.records import Record

MOST_IN_A_SET = 63


@dataclass(frozen=True)
class Card:
    """A row of a table. Its `id` is what `:without=` and `:forced=` take."""

    table: str
    index: int
    name: str
    id: str
    place: int | None
    """In a seat's tally, or None if a compiled game does not list it."""

    def row(self, game: Game) -> Row:
        """Its cells under some rules."""
        return game.ruleset.components[self.table][self.index]

    def parameter(self, game: Game, column: str) -> str:
        """The name that one of its cells has, if that is a parameter."""
        declared, rows = game.spec.components[self.table], game.ruleset.components[self.table]
        key = keys_of(declared, rows)[self.index] if declared.key else ""
        return f"{self.table}.{key}.{column}"


@lru_cache(maxsize=64)
def cards_of(game: Game) -> list[Card]:
    """Every row of every table."""
    places, cards = _places(game), []
    for table, rows in game.ruleset.components.items():
        seen = Counter[str]()
        for index, row in enumerate(rows):
            name = _name(game.spec.components[table], row)
            seen[stem := slug(name) or f"{index + 1}"] += 1
            if seen[stem] > 1:
                name, stem = f"{name} ({seen[stem]})", f"{stem}.{seen[stem]}"
            cards.append(Card(table, index, name, f"{table}.{stem}", places.get((table, index))))
    return cards


def tally_size(game: Game) -> int:
    """How many cards a seat's tally has."""
    return sum(card.place is not None for card in cards_of(game))


def find_card(game: Game, name: str, place: str = "") -> Card:
    """The card with this id or name. `table.name` says which table's it is."""
    cards = cards_of(game)
    found = [it for it in cards if name in (it.id, it.name)] or [
        it for it in cards if slug(name) in (slug(it.id), slug(it.name))
    ]
    if not found:
        raise unknown("card", name, [it.name for it in cards], place)
    if len(found) > 1:
        raise InputError(f"`{name}` could be {' or '.join(it.id for it in found)}. Write one.")
    return found[0]


def places_of(game: Game, ids: Iterable[str]) -> set[int]:
    """Where some cards are in a tally."""
    return {it for name in ids if (it := find_card(game, name).place) is not None}


def _name(declared: Component, row: Row) -> str:
    if declared.key:
        return row.typed or spell(row[declared.key])
    first, *rest = [(it, cell) for it, cell in row.items() if it != declared.count] or [("", "")]
    more = ", ".join(f"{column} {spell(cell)}" for column, cell in rest if cell is not None)
    return f"{spell(first[1])} ({more})" if more else spell(first[1])


def card_hooks(code: Code) -> dict[str, Any]:
    """Its `row_of` and `rows_held`. A helper of such a name, which takes no `rules`, is neither."""
    found = {name: code.hook(name) for name in ("row_of", "rows_held")}
    codes = {name: it.__code__ for name, it in found.items() if hasattr(it, "__code__")}
    takes = {name: it.co_varnames[: it.co_argcount] for name, it in codes.items()}
    return {name: found[name] for name, it in takes.items() if it[1:2] == ("rules",)}


def _places(game: Game) -> Mapping[tuple[str, int], int]:
    tables = game.ruleset.components
    every = [(table, index) for table, rows in tables.items() for index in range(len(rows))]
    if game.plain:
        return {row: place for place, row in enumerate(every)}
    if not card_hooks(game.code):
        return {}
    listed: list[Any] = every
    if callable(hook := game.code.hook("cards")):
        with game.code.running():
            listed = list(hook(Record.over(game.packed.copy()[0]), game.components))
    if len(listed) > MOST_IN_A_SET:
        raise InputError(
            f"{game.title} has {len(listed)} rows, and a compiled game can tell {MOST_IN_A_SET} "
            "apart. Give it a function `cards(rules, components)` that lists those in play."
        )
    known = {row: row for row in every}
    for table, index in every:
        if key := game.spec.components[table].key:
            known[table, tables[table][index][key]] = table, index
    if strays := [it for it in listed if not isinstance(it, tuple) or it not in known]:
        raise InputError(
            f"{game.title}: `cards` gives {strays[0]!r}. It lists (table, name) or (table, index)."
        )
    if len({known[it] for it in listed}) < len(listed):
        raise InputError(f"{game.title}: `cards` lists a row twice.")
    return {known[row]: place for place, row in enumerate(listed)}
