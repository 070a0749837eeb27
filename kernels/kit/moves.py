"""Small things that nearly every game's hooks need."""

from ludometry.kernels.kit.bits import bit, count_bits, lowest_bit, members
from ludometry.kernels.kit.language import Array, kernel, needs

_AT_ONCE = 8


@kernel
def offer(out: Array, n: int, action: int, allowed: bool = True) -> int:
    """Put `action` after the `n` actions in `out` if it is allowed, and return the new count."""
    needs(0 <= n < len(out), "room for the action: raise `max_actions` in rules.toml")
    out[n] = action
    return n + allowed


@kernel
def offer_set(out: Array, options: int) -> int:
    """Put a set's members in `out`, lowest first, and return how many there are.

    They are written eight at a time, because a loop's end is hard for the processor to foresee.
    """
    n, written = count_bits(options), 0
    needs(n < len(out), "room for the actions: raise `max_actions` in rules.toml")
    while written < n and written + _AT_ONCE <= len(out):
        for place in range(_AT_ONCE):
            out[written + place] = lowest_bit(options)
            options &= options - 1
        written += _AT_ONCE
    for member in members(options):
        out[written] = member
        written += 1
    return n


@kernel
def offered_set(actions: Array, n: int, options: int) -> int:
    """The first `n` actions as a set: all of `options`, unless a study has forbidden some."""
    if n == count_bits(options):
        return options
    allowed = 0
    for place in range(n):
        allowed |= bit(actions[place])
    return allowed


@kernel
def offered(actions: Array, n: int, action: int) -> bool:
    """Whether `action` is among the first `n`."""
    found = False
    for place in range(n):
        found |= actions[place] == action
    return found


@kernel
def win_share(scores: Array, seats: int, seat: int) -> float:
    """The seat's share of the win when the highest of the first `seats` scores wins."""
    level = 0
    for other in range(seats):
        if scores[other] > scores[seat]:
            return 0.0
        level += scores[other] == scores[seat]
    return 1 / level


@kernel
def squash(lead: float, scale: float) -> float:
    """A lead as a standing: 0.5 when level, 0.75 when `scale` ahead, and never 0 or 1."""
    return 0.5 + 0.5 * lead / (scale + abs(lead))


@kernel
def fill(array: Array, value: float) -> None:
    """Set every entry of a one-dimensional array."""
    for place in range(len(array)):
        array[place] = value
