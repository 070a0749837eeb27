"""What a learned player is shown of a table, a question and its options.

It is the only way from a table to a network, and it reads nothing that the seat may not see.
Seats are counted from the mover's, so that what is learned in one serves in all.
"""

import re
from collections.abc import Mapping
from typing import Any

from ludometry.analysis.plain.box import Box
from ludometry.analysis.plain.cards import Card
from ludometry.analysis.plain.encoding import (
    COLLECTIONS,
    MOST_REMEMBERED,
    SIMPLE,
    Encoder,
    Place,
    UnshowableError,
)
from ludometry.analysis.plain.inputs import Inputs
from ludometry.analysis.plain.piles import Pile, WatchedPile
from ludometry.analysis.plain.table import Player, Table

_MOST_OFFERED = 24
_MOST_SUMS, _LARGEST_SUM = 6, 150
_NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?"


class Sight:
    """Turns decisions under one set of rules into entries."""

    def __init__(self, box: Box, seen: Inputs, offered: Inputs) -> None:
        self._seen, self._offered, self._seats = Place(seen), Place(offered), box.seats
        self._encode = Encoder(box)
        self._named = {
            card.name: card for card in self._encode.cards if re.search(r"[^\W\d]", card.name)
        }
        names = (rf"(?<!\w){re.escape(it)}(?!\w)" for it in sorted(self._named, key=len)[::-1])
        self._blanks = re.compile("|".join([*names, _NUMBER]))
        self._questions: dict[str, tuple[str, bytes]] = {}
        self._maps: list[tuple[str, Any]] = []

    def __call__(self, table: Table, me: Player, question: str, options: list[Any]) -> list[bytes]:
        """The entries for what a seat sees, and then those for each option."""
        seen, sitting, self._maps = self._seen, me._sitting, []
        asked, entries = self._questions.get(question) or self._question(question)
        parts = [entries, self._encode.value(seen["round"], table.round, me)]
        parts.append(self._encode.value(seen["seat"], f"{me.seat}", me))
        self._attributes(parts, "table", table, me)
        for player in sitting.players:
            self._attributes(parts, (player._seat - me._seat) % self._seats, player, me)
        parts += self._sums(table, me)
        if last := sitting.last_choices[me._seat]:
            before = (self._questions.get(last[0]) or self._question(last[0]))[0]
            parts.append(self._encode.whole(seen["last"][before], last[1], me))
        try:
            if len(options) <= _MOST_OFFERED:
                place = seen["offered"][asked]
                parts += [self._encode.whole(place, option, me) for option in options]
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
            self._encode.whole(self._seen["sum", name, other], max(min(x + y, _LARGEST_SUM), 0), me)
            for name, x in own
            for other, y in shared
        ]

    def _question(self, question: str) -> tuple[str, bytes]:
        """`Pay 3 for Conch?` is the question `Pay _ for _?`, with a number and a card."""
        asked = self._blanks.sub("_", question)
        place = self._seen["question"][asked]
        entries = place.inputs.flag(place.name)
        for number, word in enumerate(self._blanks.findall(question)):
            entries += self._encode.simple(place[number], self._named.get(word) or float(word))
        if len(self._questions) > MOST_REMEMBERED:
            self._questions.clear()
        return self._questions.setdefault(question, (asked, entries))

    def _attributes(self, parts: list[bytes], whose: Any, owner: Any, me: Player) -> None:
        places = self._seen[whose]
        for name, value in owner.__dict__.items():
            if owner is not me and name.startswith("secret_"):
                continue
            place = places[name]
            if type(value) in SIMPLE:
                parts.append(place.entries.get(value) or self._encode.simple(place, value))
                continue
            try:
                if type(value) is WatchedPile:
                    parts.append(self._encode.pile(place, value, me, 0))
                    continue
                parts.append(self._encode.value(place, value, me))
            except UnshowableError as error:
                raise TypeError(
                    f"learned players cannot be shown `{'table' if whose == 'table' else 'player'}"
                    f".{name}`, which holds {error}. Use numbers, words, cards, players, piles, "
                    "and lists, tuples and dicts of them. If nobody needs to see it, keep it in a "
                    f"local variable or in `table.secret_{name.removeprefix('secret_')}`"
                ) from None
            if whose in ("table", 0) and isinstance(value, (Mapping, *COLLECTIONS)):
                self._maps.append((place.name, value))

    def _option(self, place: Place, option: Any, me: Player) -> bytes:
        if type(option) in (Card, str) or option is None:
            entries = place.entries.get(option) or self._encode.simple(place, option)
        else:
            entries = self._encode.whole(place["whole"], option, me)
            for number, part in enumerate(_parts(option)):
                entries += self._encode.value(place[number], part, me, 1)
                if isinstance(part, Player):
                    entries += self._numbers_of(place[number], part, me)
        return entries + self._pointed_at(place, option, me) if self._maps else entries

    def _numbers_of(self, place: Place, player: Player, me: Player) -> bytes:
        return b"".join(
            self._encode.value(place[name], len(value) if isinstance(value, Pile) else value, me)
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
                    found.append(self._encode.value(place[name, number], value, me, 1))
                if square and (isinstance(held, Mapping) or value is not _NOTHING):
                    beside, (x, y) = place[name, number, "beside"], key
                    for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                        if (value := _at(held, near, True)) is not _NOTHING:
                            found.append(self._encode.value(beside, value, me, 1))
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
