"""Any value on a table, as entries for a network's inputs.

Seats are counted from the viewer's, and a pile gives only what the viewer may know of it.
"""

import math
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from enum import Enum
from itertools import groupby
from numbers import Real
from typing import Any

from ludometry.analysis.plain.box import Box
from ludometry.analysis.plain.cards import Card, columns_of
from ludometry.analysis.plain.inputs import Inputs
from ludometry.analysis.plain.piles import WatchedPile, shows
from ludometry.analysis.plain.table import Player

SIMPLE = frozenset({int, float, bool, str, Card, type(None)})
COLLECTIONS = (list, tuple, set, frozenset, deque)
MOST_REMEMBERED = 2048
_MOST_PLACES = 128
"""Only so many entries of a list are told apart by their places."""
_MOST_FACE_UP = 6
"""The same for a pile of the table's. A longer one is its counts and its top."""
_LONG = 40
_DEEPEST = 8


class UnshowableError(TypeError):
    """A value that no input can stand for."""


class Place(dict[Any, "Place"]):
    """A place on the table, with those inside it by key. It keeps the entries made for it."""

    __slots__ = ("entries", "inputs", "name")
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(self, inputs: Inputs, name: str = "") -> None:
        self.inputs, self.name = inputs, name
        self.entries: dict[Any, bytes] = {}

    def __missing__(self, key: Any) -> "Place":
        if len(self) > MOST_REMEMBERED:
            self.clear()
        spelt = f"{key:g}" if isinstance(key, int | float) else key  # 1, 1.0 and True are one key
        return self.setdefault(key, Place(self.inputs, f"{self.name}/{spelt}"))

    def keep(self, key: Any, entries: bytes) -> bytes:
        """Remember the entries for a value."""
        if len(self.entries) > MOST_REMEMBERED:
            self.entries.clear()
        self.entries[key] = entries
        return entries


class Encoder:
    """Turns the values of a game under one set of rules into entries."""

    def __init__(self, box: Box) -> None:
        self.cards, self._seats = dict(_described(box)), box.seats

    def value(self, place: Place, value: Any, me: Player, depth: int = 0) -> bytes:
        """The entries for a value of any kind."""
        if type(value) in SIMPLE:
            return place.entries.get(value) or self.simple(place, value)
        if depth > _DEEPEST:
            raise UnshowableError(f"lists or dicts that are more than {_DEEPEST} deep")
        if isinstance(value, WatchedPile):
            return self.pile(place, value, me, depth)
        if isinstance(value, Mapping):
            return self.value(place["size"], len(value), me) + b"".join(
                [self.value(place[self.key(it, me)], value[it], me, depth + 1) for it in value]
            )
        if isinstance(value, COLLECTIONS):
            return self._collection(place, value, me, depth)
        if hasattr(value, "tolist") and hasattr(value, "dtype"):
            return self.value(place, value.tolist(), me, depth + 1)
        return self.value(place, self.key(value, me), me, depth + 1)

    def key(self, value: Any, me: Player) -> Any:
        """A value that may be an option or a dict's key, in a form that is the same in any game."""
        if type(value) in SIMPLE:
            return value
        if isinstance(value, Player):
            return f"seat+{(value._seat - me._seat) % self._seats}"
        if isinstance(value, tuple):
            return tuple([self.key(it, me) for it in value])
        if isinstance(value, frozenset):
            return tuple(sorted((self.key(it, me) for it in value), key=self._spelt))
        if isinstance(value, Enum):
            return value.name
        if isinstance(value, str):
            return str(value)
        if isinstance(value, Real) or (hasattr(value, "dtype") and value.shape == ()):
            return float(value)
        raise UnshowableError(f"a {type(value).__name__}")

    def _spelt(self, key: Any) -> str:
        if isinstance(key, tuple):
            return f"({','.join(map(self._spelt, key))})"
        if isinstance(key, int | float):
            return f"{key:g}"
        return self.cards[key][0] if isinstance(key, Card) else str(key)

    def simple(self, place: Place, value: Any) -> bytes:
        """The entries for a number, a word, or a card with its columns."""
        inputs, name = place.inputs, place.name
        if isinstance(value, int | float) and abs(value) < 1e30:
            return place.keep(value, inputs.amount(name, value))
        entries = inputs.flag(f"{name}={self._spelt(value)}")
        for column, cell in self.cards[value][1] if isinstance(value, Card) else ():
            words = isinstance(cell, str)
            entries += (
                inputs.flag(f"{name}.{column}={cell}")
                if words
                else inputs.amount(f"{name}.{column}", cell)
            )
        return place.keep(value, entries)

    def whole(self, place: Place, value: Any, me: Player) -> bytes:
        """One input for this very value."""
        key = value if type(value) in SIMPLE else self.key(value, me)
        entries = place.entries.get(key)
        return entries or place.keep(key, place.inputs.flag(f"{place.name}={self._spelt(key)}"))

    def _collection(self, place: Place, items: Any, me: Player, depth: int) -> bytes:
        parts = [self.value(place["size"], len(items), me)]
        unordered = isinstance(items, set | frozenset)
        if unordered:
            items = sorted((self.key(it, me) for it in items), key=self._spelt)
        else:
            for number, item in zip(range(_MOST_PLACES), items, strict=False):
                parts.append(self.value(place[number], item, me, depth + 1))
        if depth == 0 or unordered or len(items) > _MOST_PLACES:
            parts.append(self._counts(place, self._keys(place, items, me), None, True))
        return b"".join(parts)

    def pile(self, place: Place, pile: WatchedPile, me: Player, depth: int) -> bytes:
        """The entries for a pile's size, and for what `me` may know of its contents."""
        owner, size = pile.owner, len(pile)
        known: list[Any] = pile
        if pile.seen_by != "all" and not shows(pile, me):
            known = pile.remembered if owner is me else []
        sizes = place["size"]
        entries = sizes.entries.get(size) or self.simple(sizes, size)
        if not (size and known):
            return entries
        before = pile.last_seen.get(place)
        if before and before[0] is (owner and me) and before[1] == known:
            return entries + before[2]
        offset = owner and (owner._seat - me._seat) % self._seats
        simple = SIMPLE.issuperset(map(type, known))
        items = known if simple else self._keys(place, known, me)
        contents = self._counts(place, items, offset, pile.seen_by == "owner")
        if pile.seen_by == "all":
            contents += self.value(place["top"], pile[-1], me, depth + 1)
            for number, item in enumerate(pile) if not owner and size <= _MOST_FACE_UP else ():
                contents += self.value(place[number], item, me, depth + 1)
        if simple:
            pile.last_seen[place] = owner and me, known[:], contents
        return entries + contents

    def _keys(self, place: Place, items: Any, me: Player) -> list[Any]:
        if SIMPLE.issuperset(map(type, items)):
            return list(items)
        return [self.key(it, me) for it in items if self._countable(place, it, me)]

    def _counts(self, place: Place, items: Any, owner: Any, sums: bool) -> bytes:
        """How many there are of each item, here and among all that the pile's owner has."""
        counts: dict[Any, int] = {}
        if len(items) > _LONG:  # likely a supply, in runs
            for item, run in groupby(items):
                counts[item] = counts.get(item, 0) + len([*run])
        else:
            counts = Counter(items)
        place = place["holds", owner, sums]
        known = place.entries.get
        return b"".join(
            [known(it) or self._copies(place, it, owner, sums) for it in counts.items()]
        )

    def _countable(self, place: Place, item: Any, me: Player) -> bool:
        try:
            self.key(item, me)
        except UnshowableError:
            self.value(place["more"], item, me, _DEEPEST - 2)  # a list passes, and an object fails
            return False
        return True

    def _copies(self, place: Place, held: tuple[Any, int], owner: int | None, sums: bool) -> bytes:
        (item, count), inputs = held, place.inputs
        totals = [place.name] * sums + [f"/{owner}/all"] * (owner is not None)
        entries = b""
        if not isinstance(item, float) or item.is_integer():
            entries += inputs.copies(f"{place.name}={self._spelt(item)}", count)
            if owner is not None:
                entries += inputs.part(f"{totals[-1]}={self._spelt(item)}", count)
        for total in totals:
            for column, cell in self._cells(item):
                words = isinstance(cell, str)
                name = f"{total}.{column}={cell}" if words else f"{total}.{column}"
                entries += inputs.part(name, count if words else count * cell)
        return place.keep(held, entries)

    def _cells(self, item: Any) -> list[tuple[Any, Any]]:
        if isinstance(item, Card):
            return self.cards[item][1]
        parts = enumerate(item) if isinstance(item, tuple) else [("sum", item)]
        words = isinstance(item, tuple)
        return [
            (n, it)
            for n, it in parts
            if (isinstance(it, int | float) and math.isfinite(it))
            or (words and isinstance(it, str))
        ]


def _described(box: Box) -> Iterator[tuple[Card, tuple[str, list[tuple[str, Any]]]]]:
    """Each card's own name, and the cells that it has in common with some cards but not all."""
    for table, deck in box.decks.items():
        cards, names = {card: columns_of(card) for card in deck}, Counter[str]()
        values: dict[str, set[Any]] = {}
        for cells in cards.values():
            for column, cell in cells.items():
                values.setdefault(column, set()).add(cell)
        for card, cells in cards.items():
            names[card.name] += 1
            telling = [
                (column, cell if isinstance(cell, int | float) else str(cell))
                for column, cell in cells.items()
                if column != "count"
                and len(values[column]) > 1
                and (isinstance(cell, int | float) or (cell and len(values[column]) < len(cards)))
            ]
            yield card, (f"{table}:{card.name}:{names[card.name]}", telling)
