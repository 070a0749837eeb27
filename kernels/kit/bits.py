"""Sets of small numbers (0 to 63) held in one integer.

The plain functions here each become one or two machine instructions in a kernel. Their Python
bodies serve `prepare` and `draw`, and are what the compiled forms are tested against.
"""

from collections.abc import Iterator
from itertools import islice

from ludometry.kernels.kit.language import kernel, needs

_WORD = (1 << 64) - 1


def count_bits(bits: int) -> int:
    """How many members the set has."""
    return (int(bits) & _WORD).bit_count()


def lowest_bit(bits: int) -> int:
    """The lowest member, or 64 if there is none."""
    return (int(bits) & -int(bits)).bit_length() - 1 if bits else 64


def highest_bit(bits: int) -> int:
    """The highest member, or -1 if there is none."""
    return (int(bits) & _WORD).bit_length() - 1


def members(bits: int) -> Iterator[int]:
    """The members in rising order, for a `for` loop."""
    return (member for member in range(64) if int(bits) >> member & 1)


def high_product(a: int, b: int) -> int:
    """The upper half of the product of two unsigned 64-bit numbers."""
    return (int(a) & _WORD) * (int(b) & _WORD) >> 64


def nth_bit(bits: int, n: int) -> int:
    """The member with `n` lower ones, or 64 if there is none."""
    return next(islice(members(bits), n, None), 64) if n >= 0 else 64


@kernel
def bit(member: int) -> int:
    """The set that holds just `member`."""
    needs(0 <= member < 64, "a member from 0 to 63")
    return 1 << int(member)


@kernel
def has(bits: int, member: int) -> bool:
    """Whether the set holds `member`."""
    needs(0 <= member < 64, "a member from 0 to 63")
    return int(bits) >> int(member) & 1 != 0


@kernel
def first_bits(count: int) -> int:
    """The set of 0 to `count` - 1, for a count up to 63."""
    needs(0 <= count < 64, "a count from 0 to 63")
    return (1 << int(count)) - 1
