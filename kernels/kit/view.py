"""What a learned player is shown, by the hooks `describe_state` and `describe_action`.

Each call takes the next few of the network's inputs, so the same calls must be made in the same
order, or else in a part of their own. Only the inputs that are not 0 cost any time.
"""

from ludometry.kernels.kit.bits import first_bits, members
from ludometry.kernels.kit.language import kernel, needs
from ludometry.kernels.kit.records import Record, field

MOST_ENTRIES = 32_768
PART, PARTS = 128, 28
"""The inputs in a part, and the parts that a hook may use."""
KNOTS = 8


class Entry(Record):
    """An input that is not 0. It adds so much of one row of the network."""

    row: int = field("i4")
    value: float = field("f4")


class View(Record):
    """The entries so far. `place` is the next input, and `first` the hook's first."""

    count: int
    place: int
    first: int
    entries: list[Entry] = field(Entry, MOST_ENTRIES)


@kernel
def put_if(view: View, row: int, value: float, wanted: bool) -> None:
    """Add an entry, with no branch to foresee. The engine notices later if there was no room."""
    entry = view.entries[view.count & MOST_ENTRIES - 1]
    entry.row, entry.value = row, value
    view.count += wanted


@kernel
def put(view: View, row: int, value: float) -> None:
    """Add an entry, unless its value is 0. Making a number of a yes or no would cost a branch."""
    put_if(view, row, 1.0 if isinstance(value, bool) else value, value != 0)


@kernel
def take_inputs(view: View, count: int) -> int:
    """The first of the next so many inputs."""
    view.place += count
    return view.place - count


@kernel
def begin_part(view: View, number: int) -> None:
    """Go on from input `128 * number`, for what is shown only in some phases."""
    needs(0 <= number < PARTS, "a part from 0 to 27")
    view.place = view.first + PART * number


@kernel
def see(view: View, value: float) -> None:
    """A yes or no, or a number that has been scaled to lie from about -1 to 1."""
    needs(-1e6 < value < 1e6, "a number that is not huge")
    put(view, take_inputs(view, 1), value)


@kernel
def see_one(view: View, which: int, among: int) -> None:
    """One of so many things, or a small count. Below 0 is none, and too high is the last."""
    first = take_inputs(view, among)
    put(view, first + max(min(which, among - 1), 0), which >= 0)


@kernel
def see_amount(view: View, amount: float, low: float, high: float) -> None:
    """A number whose effect need not be a straight line, with its usual range."""
    needs(low < high and -1e18 < amount < 1e18, "a number, and `low` below `high`")
    first = take_inputs(view, KNOTS)
    along = min(max((amount - low) / (high - low), 0.0), 1.0) * (KNOTS - 1)
    knot = min(int(along), KNOTS - 2)
    # Both are kept even if one is 0, so that later entries need not wait for this sum.
    put_if(view, first + knot, knot + 1 - along, True)
    put_if(view, first + knot + 1, along - knot, True)


@kernel
def see_set(view: View, bits: int, among: int) -> None:
    """Which of the first so many things are in a set."""
    first = take_inputs(view, among)
    for member in members(bits & first_bits(among)):
        put(view, first + member, 1.0)
