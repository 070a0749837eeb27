"""Finding out what a compiled game's state holds, so that a learned player can be shown it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ludometry.kernels.engine.play import MOST_SEATS
from ludometry.kernels.kit.view import KNOTS, PART, PARTS
from ludometry.kernels.learning.fields import AMOUNT, FEW, REAL, SET, SIGNED, UNSIGNED, Field

_FEW_VALUES = 13


def fields_in(states: Any, seats: range) -> Any:
    """A `Field` for each number that varies over some states, which are in the order played.

    An array with a place for each of the `seats` that there can be is turned, so that the mover's
    comes first. If it was not about seats after all, nothing is lost: the seat is an input too.
    """
    memory = states.view("u1").reshape(len(states), states.dtype.itemsize)
    found = []
    for kind, offsets in _numbers(states.dtype, np.zeros(MOST_SEATS, int), seats):
        columns = [memory[:, at : at + kind.itemsize].copy().view(kind) for at in set(offsets)]
        values = np.concatenate(columns).ravel()
        values = values[np.isfinite(values)].astype(float if kind.kind == "f" else np.int64)
        distinct, counts = np.unique(values, return_counts=True)
        if len(distinct) > 1:
            storage = {"f": REAL, "i": SIGNED}.get(kind.kind, UNSIGNED)
            low, high, usual = distinct[0], distinct[-1], distinct[counts.argmax()]
            coding, among = _coding(values, low, high, kind.itemsize)
            usual = 0 if coding == SET else usual
            scale = (1 if coding == FEW else 4) / (float(high) - float(low))
            each = (offsets, kind.itemsize, storage, coding, among, 0, low, high, usual, scale)
            found.append((counts.max() / len(values), each))
    fields = np.array([each for _, each in sorted(found, key=lambda it: it[0])], Field.__dtype__)
    sizes = fields["among"].astype(int) + 1
    fields["place"] = np.cumsum(sizes) - sizes
    return fields[np.cumsum(sizes) <= PART * PARTS]  # those that vary least give way


def _numbers(kind: np.dtype[Any], offsets: Any, seats: range) -> Iterator[tuple[Any, Any]]:
    if kind.subdtype is not None:
        part, (count, *rest) = kind.subdtype
        part, turned = np.dtype((part, tuple(rest))), seats.start if len(seats) == 1 else count
        turns = count in (seats[-1], MOST_SEATS) and len(set(offsets)) == 1
        for place in range(count):
            mover = np.arange(MOST_SEATS) * (turns and place < turned)
            places = (place + mover) % turned if turns and place < turned else place
            yield from _numbers(part, offsets + places * part.itemsize, seats)
    elif kind.fields is not None:
        for part, offset, *_ in kind.fields.values():
            yield from _numbers(part, offsets + offset, seats)
    elif kind.kind in "iub" or (kind.kind == "f" and kind.itemsize >= 4):
        yield kind, offsets


def _coding(values: Any, low: Any, high: Any, size: int) -> tuple[int, int]:
    """A set gives itself away by its size, or by changing one member at a time."""
    if values.dtype == float:
        return AMOUNT, KNOTS
    if int(high) - int(low) < _FEW_VALUES:
        return FEW, int(high - low) + 1
    flips = np.bitwise_count((values[1:] ^ values[:-1]).view(np.uint64))
    singly = np.count_nonzero(flips == 1) > 0.6 * np.count_nonzero(flips)
    if singly or max(int(high), -int(low)) >= 2**20:
        return SET, 8 * size if low < 0 else int(high).bit_length()
    return AMOUNT, KNOTS
