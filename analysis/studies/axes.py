"""The values that one varied parameter may take, and how far each is from today's."""

import math
import numbers
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, permutations, product, zip_longest
from os import PathLike
from random import Random
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.spec import Value
from ludometry.analysis.model.rules.values import bounds, checked, find, span

_STRIDES = (1, 2, 3, *(times * 2**power for power in range(1, 40) for times in (2, 3)))
_MOST_UNTHINNED = 21
_UNITS_IN_A_STEP = 5
"""Fractions are tuned on a grid of about 100 units, but one unit is too small to be `a step`."""


@dataclass(frozen=True)
class Values:
    """A parameter, or one entry of a list, with the values to try. A list is a tuple here."""

    key: str
    today: Any
    values: Sequence[Any]
    unit: float | None = None
    """The size of one step, if the values are numbers, which are then in order."""
    spelt_out: bool = False
    """Whether the designer named every value, so that none may be left out."""

    @property
    def size(self) -> int:
        """How many values there are."""
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)

    def __contains__(self, value: Any) -> bool:
        return (self.unit is None or _is_number(value)) and value in self.values

    def any(self, chance: Random) -> Any:
        """One value at random."""
        return chance.choice(self.values)

    def around(self, value: Any) -> list[Any]:
        """Other values, nearest first: every near one and ever fewer far ones."""
        if self.unit is None or value not in self:
            others = self.thinned().values
            return sorted((it for it in others if it != value), key=lambda it: _apart(it, value))
        here, last = self.values.index(value), self.size - 1
        strides = [stride for stride in _STRIDES if stride < last] + [last]
        places = (min(max(here + way * stride, 0), last) for stride in strides for way in (-1, 1))
        return [self.values[place] for place in dict.fromkeys(places) if place != here]

    def one_step(self, value: Any) -> list[Any]:
        """The values that are one step away. Any other option is."""
        if self.unit is None:
            return self.around(value)
        if value not in self:
            return [self.values[0], self.values[-1]]
        here = self.values.index(value)
        stride = _UNITS_IN_A_STEP if isinstance(value, float) else 1
        places = (max(here - stride, 0), min(here + stride, self.size - 1))
        return [self.values[place] for place in places if place != here]

    def steps(self, value: Any) -> float:
        """How far a value is from today's."""
        return _apart(value, self.today, self.unit or 1)

    def bound(self, value: Any, only_changed: bool) -> str | None:
        """The words for a value that is at an end of those tried."""
        if self.unit is None or self.size < 2 or (only_changed and value == self.today):
            return None
        end = {self.values[0]: "lowest", self.values[-1]: "highest"}.get(value)
        return end and f"{self.key}={value} is the {end} value tried"

    def thinned(self) -> "Values":
        """A wide range cut down to a dozen round values, with its ends and today's."""
        if self.spelt_out or self.unit is None or self.size <= _MOST_UNTHINNED:
            return self
        low, high = self.values[0], self.values[-1]
        kept = _grid(low, high, _round_step((high - low) / 10), self.today)
        return replace(self, values=[type(low)(value) for value in kept])


@dataclass(frozen=True)
class Lists:
    """A list parameter whose entries each take any of the values of `entry`."""

    key: str
    today: tuple[Any, ...]
    entry: Values
    lengths: range

    @property
    def size(self) -> int:
        """How many lists there are."""
        return sum(int(self.entry.size**length) for length in self.lengths)

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(product(self.entry, repeat=length) for length in self.lengths)

    def __contains__(self, value: Any) -> bool:
        return len(value) in self.lengths and all(entry in self.entry for entry in value)

    def any(self, chance: Random) -> Any:
        """One list at random."""
        return tuple(self.entry.any(chance) for _ in range(chance.choice(self.lengths)))

    def around(self, value: Any) -> list[Any]:
        """Lists that differ in one entry, in two with the same sum, or in length: nearest first."""
        found = self._resized(value)
        for place, entry in enumerate(value):
            others = [*self.today[place : place + 1], *self.entry.around(entry)]
            found += [_put(value, place, other) for other in others]
        for a, b in permutations(range(len(value)), 2):
            found.append(_put(_put(value, a, value[b]), b, value[a]))
            for moved in (1, 2) if isinstance(value[a], int) and self.entry.unit else ():
                found.append(_put(_put(value, a, value[a] - moved), b, value[b] + moved))
        kept = (it for it in dict.fromkeys(found) if it != value and it in self)
        return sorted(kept, key=lambda it: _apart(it, value, self.entry.unit or 1))

    def one_step(self, value: Any) -> list[Any]:
        """The lists that are one step away, in one entry or in length."""
        steps = [
            [_put(value, n, to) for to in self.entry.one_step(at)] for n, at in enumerate(value)
        ]
        return [it for it in interleaved([*steps, self._resized(value)]) if it in self]

    def steps(self, value: Any) -> float:
        """How far a list is from today's, over all its entries."""
        return _apart(value, self.today, self.entry.unit or 1)

    def bound(self, value: Any, only_changed: bool) -> str | None:
        """The words for a list with an entry at an end of those tried."""
        ends = (
            replace(self.entry, key=f"{self.key}.{number}", today=today).bound(entry, only_changed)
            for number, (entry, today) in enumerate(zip_longest(value, self.today), 1)
        )
        return next(filter(None, ends), None)

    def thinned(self) -> "Lists":
        """The same, with fewer values for an entry if its range is wide."""
        return replace(self, entry=self.entry.thinned())

    def _resized(self, value: Any) -> list[Any]:
        shorter = [value[:place] + value[place + 1 :] for place in reversed(range(len(value)))]
        longer = [(*value, entry) for entry in self.entry.thinned()]
        return list(dict.fromkeys(interleaved([shorter, longer])))


Axis = Values | Lists


def axis_of(game: Game, key: str, given: Any = None) -> Axis:
    """What `key` may take. `given` is None for its whole range, or values and texts like `2..6`."""
    key, declared, today = declaration(game, key)
    if given is None and declared is not None:
        return _whole(key, declared, today)
    one = isinstance(given, str | PathLike) or not isinstance(given, Iterable)
    if isinstance(given, range) and given.step == 1 and given and declared is not None:
        given, one = f"{given[0]}..{given[-1]}", True
    items = [given] if one else list(given)
    if declared is None:
        if not (items and all(isinstance(item, str | PathLike) for item in items)):
            raise InputError(f"`{key}` is a component: vary it over files, as in {key}=mine.csv.")
        return Values(key, None, list(dict.fromkeys(map(str, items))))
    spans = [_span(key, item, declared, today) for item in items]
    if len(spans) == 1 and spans[0] is not None:
        return spans[0]
    if declared.length is not None and items and all(map(_is_number, items)):
        items = [items] if len(items) >= declared.length[0] > 1 else items
        spans = [None] * len(items)
    values = [
        value
        for item, run in zip(items, spans, strict=True)
        for value in (_named(key, item, declared) if run is None else _listed(run))
    ]
    if not values:
        raise InputError(f"`{key}` is given no values to try.")
    values = list(dict.fromkeys(values))
    if not all(map(_is_number, values)):
        return Values(key, today, values, None, True)
    return Values(key, today, sorted(values), _whole(key, declared, today).unit, True)  # type: ignore[union-attr]


def declaration(game: Game, key: str) -> tuple[str, Value | None, Any]:
    """The proper name of a parameter, entry or component, how it is declared, and its value."""
    rules = game.ruleset
    stem, _, number = str(key).strip().rpartition(".")
    is_entry = bool(stem) and number.isdecimal()
    name = find("parameter", stem if is_entry else key, [*rules.parameters, *rules.components])
    if name in rules.components and not is_entry:
        return name, None, None
    today = rules.values.get(name)
    if not is_entry:
        return name, rules.parameters[name], tuple(today) if isinstance(today, list) else today
    if not (isinstance(today, list) and 1 <= int(number) <= len(today)):
        rules.resolve(key, None)  # says what is wrong
    return (
        f"{name}.{int(number)}",
        _entry_of(rules.parameters[name]),
        rules.values[name][int(number) - 1],
    )


def interleaved(lists: Iterable[Iterable[Any]]) -> list[Any]:
    """The first of each list, then the second of each, and so on."""
    gap = object()
    return [item for row in zip_longest(*lists, fillvalue=gap) for item in row if item is not gap]


def _entry_of(declared: Value) -> Value:
    return declared.model_copy(update={"length": None, "rising": False})


def _whole(key: str, declared: Value, today: Any, ends: Sequence[Any] = ()) -> Axis:
    if declared.length is None:
        return _values(key, declared, today, ends)
    entry = _values(key, _entry_of(declared), None, ends or _usual(declared, today))
    return Lists(key, today or (), entry, range(declared.length[0], declared.length[1] + 1))


def _usual(declared: Value, today: Any) -> Sequence[Any]:
    return span(declared, today) if declared.guessed else ()


def _values(key: str, declared: Value, today: Any, ends: Sequence[Any]) -> Values:
    if declared.kind not in ("int", "float"):
        return Values(
            key, today, [False, True] if declared.kind == "bool" else declared.options or [today]
        )
    low, high = ends or span(declared, today)
    if declared.kind == "int":
        return Values(key, today, range(int(low), int(high) + 1), 1, bool(ends))
    unit = _round_step((high - low) / 100) if high > low else 1.0
    return Values(key, today, _grid(low, high, unit, today), unit)


def _span(key: str, item: Any, declared: Value, today: Any) -> Axis | None:
    if not (isinstance(item, str) and ".." in item):
        return None
    if declared.kind not in ("int", "float"):
        raise InputError(f"`{key}` is not a number, so it has no `{item}`. Name each value to try.")
    given = zip(item.split("..", 1), bounds(declared), strict=True)
    low, high = (checked(key, end.strip() or usual, _entry_of(declared)) for end, usual in given)
    if not (_is_number(low) and _is_number(high) and low <= high):
        raise InputError(f"`{key}={item}` must run from a lower number to a higher one.")
    return _whole(key, declared, today, (low, high))


def _listed(run: Axis) -> list[Any]:
    if run.size > 100_000:
        raise InputError(f"`{run.key}` has too many values for several ranges. Give it one.")
    return list(run.thinned())


def _named(key: str, item: Any, declared: Value) -> list[Any]:
    if declared.length is not None:
        return [tuple(checked(key, item, declared))]
    # In a fraction, a comma may be the decimal mark.
    several = isinstance(item, str) and (declared.kind != "float" or "." in item)
    return (
        [checked(key, it.strip(), declared) for it in item.split(",")]
        if several
        else [checked(key, item, declared)]
    )


def _grid(low: float, high: float, step: float, today: Any) -> list[float]:
    multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
    values = [low, high, *(round(n * step, 12) for n in multiples), *[today] * _is_number(today)]
    return sorted({float(value) for value in values if low <= value <= high})


def _round_step(size: float) -> float:
    """The least of 1, 2, 5, 10, 20 and so on, at any scale, that is nearly `size` or more."""
    scale = 10.0 ** math.floor(math.log10(size))
    return next(times * scale for times in (1, 2, 5, 10) if times * scale >= 0.8 * size)


def _apart(a: Any, b: Any, unit: float = 1) -> float:
    if isinstance(a, tuple) and isinstance(b, tuple):
        if any(isinstance(entry, str) for entry in a + b) and len(a) != len(b):
            longer, shorter = sorted((a, b), key=len, reverse=True)
            return sum(max(longer.count(it) - shorter.count(it), 0) for it in set(longer))
        return sum(_apart(*pair, unit) for pair in zip_longest(a, b))
    return float(round(abs(a - b) / unit, 6) if _is_number(a) and _is_number(b) else a != b)


def _put(entries: tuple[Any, ...], place: int, entry: Any) -> tuple[Any, ...]:
    return (*entries[:place], entry, *entries[place + 1 :])


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)
