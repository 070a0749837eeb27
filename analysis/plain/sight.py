"""What a learned player is shown of a table, a question and its options.

It is the only way from a table to a network, and it reads nothing that the seat may not see.
Seats are counted from the mover's, so that what is learned in one serves in all.
"""

import math
import re
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from enum import Enum
from itertools import groupby
from numbers import Real
from typing import Any

from ludometry.analysis.plain.box import Box
from ludometry.analysis.plain.cards import Card, columns_of
from ludometry.analysis.plain.inputs import Inputs
from ludometry.analysis.plain.piles import Pile, WatchedPile, shows
from ludometry.analysis.plain.table import Player, Table

_SIMPLE = frozenset({int, float, bool, str, Card, type(None)})
_COLLECTIONS = (list, tuple, set, frozenset, deque)
_MOST_REMEMBERED = 2048
_MOST_PLACES = 128
"""Only so many entries of a list are told apart by their places."""
_MOST_FACE_UP = 6
"""The same for a pile of the table's. A longer one is its counts and its top."""
_MOST_OFFERED = 24
_MOST_SUMS, _LARGEST_SUM = 6, 150
_LONG = 40
_DEEPEST = 8
_NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?"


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
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        spelt = f"{key:g}" if isinstance(key, int | float) else key  # 1, 1.0 and True are one key
        return self.setdefault(key, Place(self.inputs, f"{self.name}/{spelt}"))

    def keep(self, key: Any, entries: bytes) -> bytes:
        """Remember the entries for a value."""
        if len(self.entries) > _MOST_REMEMBERED:
            self.entries.clear()
        self.entries[key] = entries
        return entries


class Sight:
    """Turns decisions under one set of rules into entries."""

    def __init__(self, box: Box, seen: Inputs, offered: Inputs) -> None:
        self._seen, self._offered, self._seats = Place(seen), Place(offered), box.seats
        self._cards = dict(_described(box))
        self._named = {card.name: card for card in self._cards if re.search(r"[^\W\d]", card.name)}
        names = (rf"(?<!\w){re.escape(it)}(?!\w)" for it in sorted(self._named, key=len)[::-1])
        self._blanks = re.compile("|".join([*names, _NUMBER]))
        self._questions: dict[str, tuple[str, bytes]] = {}
        self._maps: list[tuple[str, Any]] = []

    def __call__(self, table: Table, me: Player, question: str, options: list[Any]) -> list[bytes]:
        """The entries for what a seat sees, and then those for each option."""
        seen, sitting, self._maps = self._seen, me._sitting, []
        asked, entries = self._questions.get(question) or self._question(question)
        parts = [entries, self._value(seen["round"], table.round, me)]
        parts.append(self._value(seen["seat"], f"{me.seat}", me))
        self._attributes(parts, "table", table, me)
        for player in sitting.players:
            self._attributes(parts, (player._seat - me._seat) % self._seats, player, me)
        parts += self._sums(table, me)
        if last := sitting.last_choices[me._seat]:
            before = (self._questions.get(last[0]) or self._question(last[0]))[0]
            parts.append(self._whole(seen["last"][before], last[1], me))
        try:
            if len(options) <= _MOST_OFFERED:
                place = seen["offered"][asked]
                parts += [self._whole(place, option, me) for option in options]
            place = self._offered[asked]
            return [b"".join(parts), *[self._option(place, option, me) for option in options]]
        except UnshowableError as error:
            raise TypeError(
                f"learned players cannot be shown an option of {question!r}, which holds {error}. "
                "Offer cards, players, words, numbers or tuples of them"
            ) from None

    def _sums(self, table: Table, me: Player) -> list[bytes]:
        """Each of the seat's numbers plus each of the table's, if there are few.

        A goal is a sharp edge in a sum such as a score and a pot, which a network would blur.
        """
        shared = [it for it in vars(table).items() if type(it[1]) is int]
        own = [it for it in vars(me).items() if type(it[1]) is int] if shared else []
        shared = [it for it in shared if not it[0].startswith("secret_")]
        if len(own) * len(shared) > _MOST_SUMS:
            return []
        return [
            self._whole(self._seen["sum", name, other], max(min(x + y, _LARGEST_SUM), 0), me)
            for name, x in own
            for other, y in shared
        ]

    def _question(self, question: str) -> tuple[str, bytes]:
        """`Pay 3 for Conch?` is the question `Pay _ for _?`, with a number and a card."""
        asked = self._blanks.sub("_", question)
        place = self._seen["question"][asked]
        entries = place.inputs.flag(place.name)
        for number, word in enumerate(self._blanks.findall(question)):
            entries += self._simple(place[number], self._named.get(word) or float(word))
        if len(self._questions) > _MOST_REMEMBERED:
            self._questions.clear()
        return self._questions.setdefault(question, (asked, entries))

    def _attributes(self, parts: list[bytes], whose: Any, owner: Any, me: Player) -> None:
        places = self._seen[whose]
        for name, value in owner.__dict__.items():
            if owner is not me and name.startswith("secret_"):
                continue
            place = places[name]
            if type(value) in _SIMPLE:
                parts.append(place.entries.get(value) or self._simple(place, value))
                continue
            try:
                if type(value) is WatchedPile:
                    parts.append(self._pile(place, value, me, 0))
                    continue
                parts.append(self._value(place, value, me))
            except UnshowableError as error:
                raise TypeError(
                    f"learned players cannot be shown `{'table' if whose == 'table' else 'player'}"
                    f".{name}`, which holds {error}. Use numbers, words, cards, players, piles, "
                    "and lists, tuples and dicts of them. If nobody needs to see it, keep it in a "
                    f"local variable or in `table.secret_{name.removeprefix('secret_')}`"
                ) from None
            if whose in ("table", 0) and isinstance(value, (Mapping, *_COLLECTIONS)):
                self._maps.append((place.name, value))

    def _value(self, place: Place, value: Any, me: Player, depth: int = 0) -> bytes:
        if type(value) in _SIMPLE:
            return place.entries.get(value) or self._simple(place, value)
        if depth > _DEEPEST:
            raise UnshowableError(f"lists or dicts that are more than {_DEEPEST} deep")
        if isinstance(value, WatchedPile):
            return self._pile(place, value, me, depth)
        if isinstance(value, Mapping):
            return self._value(place["size"], len(value), me) + b"".join(
                [self._value(place[self._key(it, me)], value[it], me, depth + 1) for it in value]
            )
        if isinstance(value, _COLLECTIONS):
            return self._collection(place, value, me, depth)
        if hasattr(value, "tolist") and hasattr(value, "dtype"):
            return self._value(place, value.tolist(), me, depth + 1)
        return self._value(place, self._key(value, me), me, depth + 1)

    def _key(self, value: Any, me: Player) -> Any:
        """A value that may be an option or a dict's key, in a form that is the same in any game."""
        if type(value) in _SIMPLE:
            return value
        if isinstance(value, Player):
            return f"seat+{(value._seat - me._seat) % self._seats}"
        if isinstance(value, tuple):
            return tuple([self._key(it, me) for it in value])
        if isinstance(value, frozenset):
            return tuple(sorted((self._key(it, me) for it in value), key=self._spelt))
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
        return self._cards[key][0] if isinstance(key, Card) else str(key)

    def _simple(self, place: Place, value: Any) -> bytes:
        inputs, name = place.inputs, place.name
        if isinstance(value, int | float) and abs(value) < 1e30:
            return place.keep(value, inputs.amount(name, value))
        entries = inputs.flag(f"{name}={self._spelt(value)}")
        for column, cell in self._cards[value][1] if isinstance(value, Card) else ():
            words = isinstance(cell, str)
            entries += (
                inputs.flag(f"{name}.{column}={cell}")
                if words
                else inputs.amount(f"{name}.{column}", cell)
            )
        return place.keep(value, entries)

    def _whole(self, place: Place, value: Any, me: Player) -> bytes:
        """One input for this very value."""
        key = value if type(value) in _SIMPLE else self._key(value, me)
        entries = place.entries.get(key)
        return entries or place.keep(key, place.inputs.flag(f"{place.name}={self._spelt(key)}"))

    def _collection(self, place: Place, items: Any, me: Player, depth: int) -> bytes:
        parts = [self._value(place["size"], len(items), me)]
        unordered = isinstance(items, set | frozenset)
        if unordered:
            items = sorted((self._key(it, me) for it in items), key=self._spelt)
        else:
            for number, item in zip(range(_MOST_PLACES), items, strict=False):
                parts.append(self._value(place[number], item, me, depth + 1))
        if depth == 0 or unordered or len(items) > _MOST_PLACES:
            parts.append(self._counts(place, self._keys(place, items, me), None, True))
        return b"".join(parts)

    def _pile(self, place: Place, pile: WatchedPile, me: Player, depth: int) -> bytes:
        owner, size = pile.owner, len(pile)
        known: list[Any] = pile
        if pile.seen_by != "all" and not shows(pile, me):
            known = pile.remembered if owner is me else []
        sizes = place["size"]
        entries = sizes.entries.get(size) or self._simple(sizes, size)
        if not (size and known):
            return entries
        before = pile.last_seen.get(place)
        if before and before[0] is (owner and me) and before[1] == known:
            return entries + before[2]
        offset = owner and (owner._seat - me._seat) % self._seats
        simple = _SIMPLE.issuperset(map(type, known))
        items = known if simple else self._keys(place, known, me)
        contents = self._counts(place, items, offset, pile.seen_by == "owner")
        if pile.seen_by == "all":
            contents += self._value(place["top"], pile[-1], me, depth + 1)
            for number, item in enumerate(pile) if not owner and size <= _MOST_FACE_UP else ():
                contents += self._value(place[number], item, me, depth + 1)
        if simple:
            pile.last_seen[place] = owner and me, known[:], contents
        return entries + contents

    def _keys(self, place: Place, items: Any, me: Player) -> list[Any]:
        if _SIMPLE.issuperset(map(type, items)):
            return list(items)
        return [self._key(it, me) for it in items if self._countable(place, it, me)]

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
            self._key(item, me)
        except UnshowableError:
            self._value(place["more"], item, me, _DEEPEST - 2)  # a list passes, and an object fails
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
            return self._cards[item][1]
        parts = enumerate(item) if isinstance(item, tuple) else [("sum", item)]
        words = isinstance(item, tuple)
        return [
            (n, it)
            for n, it in parts
            if (isinstance(it, int | float) and math.isfinite(it))
            or (words and isinstance(it, str))
        ]

    def _option(self, place: Place, option: Any, me: Player) -> bytes:
        if type(option) in (Card, str) or option is None:
            entries = place.entries.get(option) or self._simple(place, option)
        else:
            entries = self._whole(place["whole"], option, me)
            for number, part in enumerate(_parts(option)):
                entries += self._value(place[number], part, me, 1)
                if isinstance(part, Player):
                    entries += self._numbers_of(place[number], part, me)
        return entries + self._pointed_at(place, option, me) if self._maps else entries

    def _numbers_of(self, place: Place, player: Player, me: Player) -> bytes:
        return b"".join(
            self._value(place[name], len(value) if isinstance(value, Pile) else value, me)
            for name, value in vars(player).items()
            if not name.startswith("secret_") and isinstance(value, int | float | Pile)
        )

    def _pointed_at(self, place: Place, option: Any, me: Player) -> bytes:
        """What the seat's and the table's dicts and lists hold under an option, and beside it."""
        parts, found = _parts(option), []
        pairs = [parts[n : n + 2] for n in range(len(parts) - 1)] if len(parts) > 2 else []
        keys = [option, *parts, *pairs] if isinstance(option, tuple) else parts
        for number, key in enumerate(keys):
            square = type(key) is tuple and len(key) == 2 and type(key[0]) is type(key[1]) is int
            for name, held in self._maps:
                if (value := _at(held, key, square)) is not _NOTHING:
                    found.append(self._value(place[name, number], value, me, 1))
                if square and (isinstance(held, Mapping) or value is not _NOTHING):
                    beside, (x, y) = place[name, number, "beside"], key
                    for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                        if (value := _at(held, near, True)) is not _NOTHING:
                            found.append(self._value(beside, value, me, 1))
        return b"".join(found)


_NOTHING = object()


def _parts(option: Any) -> tuple[Any, ...]:
    return option if isinstance(option, tuple) else (option,)


def _at(held: Any, key: Any, square: bool) -> Any:
    if isinstance(held, Mapping):
        return held.get(key, _NOTHING)
    if isinstance(held, set | frozenset):
        return "in" if key in held else _NOTHING
    for index in key if square else (key,):
        if not (type(held) in (list, tuple) and type(index) is int and 0 <= index < len(held)):
            return _NOTHING
        held = held[index]
    return held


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
