"""What a learned player sees of a game with no `describe_state`: each field of `State`."""

from typing import Any

from ludometry.kernels.engine.play import MOST_SEATS
from ludometry.kernels.kit.language import Array, kernel
from ludometry.kernels.kit.records import Record, field
from ludometry.kernels.kit.view import View, see, see_amount, see_one, see_set
from ludometry.kernels.learning.vectors import real_of, word_of

SIGNED, UNSIGNED, REAL = range(3)
FEW, AMOUNT, SET = range(3)


class Field(Record):
    """One number in the state, and the values that it was found to take."""

    offsets: Array = field("i4", MOST_SEATS)  # for each mover, so that its own seat comes first
    size: int = field("i1")
    storage: int = field("i1")
    coding: int = field("i1")
    among: int = field("i1")  # the values of one that has few, or the members of a set
    place: int = field("i4")  # of its first input
    low: float
    high: float
    usual: float  # which is shown as nothing at all
    scale: float


@kernel
def see_fields(state: Any, seat: int, fields: Array, view: View) -> None:
    """Show each field as an amount, as one of its few values, or as a set."""
    for place in range(len(fields)):
        each = fields[place]
        offset, spare = each.offsets[seat], 64 - 8 * each.size
        word = word_of(state, offset >> 3) >> 8 * (offset & 7) << spare >> spare
        if each.storage == UNSIGNED and spare > 0:
            word &= (1 << 8 * each.size) - 1
        value = real_of(word, each.size) if each.storage == REAL else float(word)
        if value == each.usual or not abs(value) < 1e30:
            continue
        view.place = view.first + each.place
        if each.coding == SET:
            see_set(view, word, each.among)
            continue
        see(view, min(max((value - each.usual) * each.scale, -10.0), 10.0))
        if each.coding == FEW:
            see_one(view, max(word - int(each.low), 0), each.among)
        else:
            see_amount(view, value, each.low, each.high)
