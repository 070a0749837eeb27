"""The network's inputs for a game in ordinary Python: which row each named thing has.

An input is named by its place on the table, such as `1/hand/Conch` for the next seat's conches.
A survey of a few games finds the names and the range of each. What it never met shares the spare
rows. Inputs come as packed entries (a row and a value), so that joining bytes puts a view together.
"""

import hashlib
import math
import struct
from typing import Any

import numpy as np

_entry = struct.Struct("<if").pack
ENTRY_BYTES = 8
_MOST_KNOTS = 12
_SPARE_ROWS = 256
_FURTHEST = 3.0
"""A value far outside its surveyed range counts as this many ranges."""
_STEEP, _MANY_ROWS = 4.0, 8
"""A number with many values is stretched, or a threshold such as a goal is learned slowly."""
_SURVEYED = np.dtype([("name", "<u8"), ("rows", "<i4"), ("low", "<f8"), ("high", "<f8")])


def _number(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(errors="replace"), digest_size=8).digest())


class Inputs:
    """Some rows of the network, shared out by a survey."""

    def __init__(self, surveyed: Any, rows: range) -> None:
        self._known: dict[int, tuple[int, int, float, float]] = {}
        row = rows.start
        for name, count, low, high in () if surveyed is None else surveyed.tolist():
            first = row if row + count <= rows.stop - _SPARE_ROWS else -1
            self._known[name] = first, count, low, high
            row += count * (first >= 0)
        self._spare = range(row, rows.stop)

    def flag(self, name: str) -> bytes:
        """Something that is so, or is not."""
        return _entry(self._find(name, 1)[0], 1.0)

    def part(self, name: str, value: float) -> bytes:
        """A term of a sum: several entries for one name add up."""
        row, _, low, high = self._find(name, 1)
        return _entry(row, _held(value / (max(high, -low) or 1))) if value else b""

    def copies(self, name: str, count: int) -> bytes:
        """How many there are of something: in proportion, and so that the last few stand out."""
        row, rows, _, high = self._find(name, 2)
        return _entry(row, _held(count / high)) + _entry(row + 1, 1 / count) * (rows > 1)

    def amount(self, name: str, value: float) -> bytes:
        """A number whose effect need not be a straight line: it also lies between two knots."""
        row, rows, low, high = self._find(name, 1)
        along = (value - low) / (high - low or max(abs(low), 1))
        entries = _entry(row, _held(2 * along - 1) * (_STEEP if rows > _MANY_ROWS else 1))
        if rows > 2:
            knot, beyond = divmod(min(max(along, 0), 1) * (rows - 2) + 1e-9, 1)
            entries += _entry(row + 1 + int(knot), 1 - beyond)
            entries += _entry(row + 2 + int(knot), beyond) * (beyond > 1e-6)
        return entries

    def _find(self, name: str, rows: int) -> tuple[int, int, float, float]:
        number = _number(name)
        row, rows, low, high = self._known.get(number, (-1, rows, 0.0, 4.0))
        if row < 0:
            row = self._spare[number % (len(self._spare) - rows + 1)]
        return row, rows, low, high


def _held(value: float) -> float:
    return min(max(value, -_FURTHEST), _FURTHEST)


class Surveying(Inputs):
    """Inputs that give nothing, and note each name with its values."""

    def __init__(self) -> None:
        self._met: dict[str, tuple[str, set[float]]] = {}

    def flag(self, name: str) -> bytes:
        """Note a name."""
        return self._note("flag", name, 1)

    def part(self, name: str, value: float) -> bytes:
        """Note a term."""
        return self._note("part", name, value)

    def copies(self, name: str, count: int) -> bytes:
        """Note a count."""
        return self._note("copies", name, count)

    def amount(self, name: str, value: float) -> bytes:
        """Note a number."""
        return self._note("amount", name, value)

    def surveyed(self, rows: range) -> Any:
        """What `Inputs` is made from. Where rows are short, numbers get fewer knots."""
        for knots in (_MOST_KNOTS, 6, 3, 0):
            found = [
                (_number(name), _rows(kind, values, knots), min(values), max(values))
                for name, (kind, values) in self._met.items()
            ]
            if sum(it[1] for it in found) <= len(rows) - _SPARE_ROWS:
                break
        return np.array(found, _SURVEYED)

    def _note(self, kind: str, name: str, value: float) -> bytes:
        self._met.setdefault(name, (kind, set()))[1].add(value)
        return b""


def _rows(kind: str, values: set[float], knots: int) -> int:
    if kind != "amount":
        return 2 if kind == "copies" and max(values) > 1 else 1
    whole = all(value == math.floor(value) for value in values)
    steps = int(max(values) - min(values)) + 1 if whole else len(values)
    return 1 + min(steps, knots) * (steps > 2)
