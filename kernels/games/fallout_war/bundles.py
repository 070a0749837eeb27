"""How some cards of one colour are kept in one number. No rule is here.

A *bundle* is like a number whose digits are the copies of each face: two weapons of 1 and one of 3
are "1020". So bundles add and subtract as numbers do, and 0 is the empty one. Each digit has nine
bits, which lets one multiplication work on all the faces at once.
"""

from ludometry.kernels.kit import count_bits, highest_bit, kernel

from .cards import FACES

ALL_FACES = (1 << FACES) - 1
MOST_OF_A_COLOUR = 255
MOST_CARDS = 500

_WIDTH = 9
_DIGIT = (1 << _WIDTH) - 1
_ONE_OF_EACH = sum(1 << _WIDTH * face for face in range(FACES))
_TOP_BITS = _ONE_OF_EACH << _WIDTH - 1
_ALL_DIGITS = _ONE_OF_EACH * _DIGIT
_GATHER = sum(1 << (_WIDTH - 1) * face for face in range(FACES))


@kernel
def single(face: int) -> int:
    """The bundle of one card."""
    return 1 << _WIDTH * face


@kernel
def copies(bundle: int, face: int) -> int:
    """How many of the cards have this face."""
    return int(bundle) >> _WIDTH * face & _DIGIT


@kernel
def running_totals(bundle: int) -> int:
    """The bundle whose digit for each face counts the cards of that face or a lower one."""
    return int(bundle) * _ONE_OF_EACH & _ALL_DIGITS


@kernel
def size(bundle: int) -> int:
    """How many cards there are."""
    return copies(running_totals(bundle), FACES - 1)


@kernel
def points(bundle: int) -> int:
    """The sum of the cards' values."""
    total = 0
    for face in range(1, FACES):
        total += face * copies(bundle, face)
    return total


@kernel
def faces(bundle: int) -> int:
    """The set of the faces that there are."""
    present = int(bundle) + (_TOP_BITS - _ONE_OF_EACH) & _TOP_BITS  # any copy carries to the top
    side_by_side = (present >> _WIDTH - 1) * _GATHER
    return side_by_side >> (_WIDTH - 1) * (FACES - 1) & ALL_FACES


@kernel
def best(bundle: int) -> int:
    """The highest value, or 0 if there is no card."""
    return highest_bit(bundle | 1) // _WIDTH


@kernel
def nth_face(bundle: int, n: int) -> int:
    """The face of the card with `n` before it, in rising order."""
    used_up = (n * _ONE_OF_EACH | _TOP_BITS) - running_totals(bundle)  # keeps a top bit if n >= it
    return count_bits(used_up & _TOP_BITS)
