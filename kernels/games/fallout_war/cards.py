"""The cards, and bundles of them.

A card is its colour times 8 plus its face. The face of a food card or a weapon is its value. A
*bundle* is some cards of one colour: the copies of each face, nine bits a face, in one integer.
Bundles add and subtract as numbers do, and 0 is the empty one.
"""

from ludometry.kernels.kit import count_bits, highest_bit, kernel

FOOD, WEAPON, TECH, MONUMENTS = range(4)
COLOURS = 4
FACES = 7
IRRIGATION, FISSION, BUNKER = range(8 * TECH, 8 * TECH + 3)
MONUMENT = 8 * MONUMENTS
ALL_FACES = (1 << FACES) - 1

MOST_OF_A_COLOUR = 255
MOST_CARDS = 500

_WIDTH = 9
_LANE = (1 << _WIDTH) - 1
_ONE_OF_EACH = sum(1 << _WIDTH * face for face in range(FACES))
_TOP_BITS = _ONE_OF_EACH << _WIDTH - 1
_ALL_LANES = _ONE_OF_EACH * _LANE
_GATHER = sum(1 << (_WIDTH - 1) * face for face in range(FACES))


@kernel
def card_of(colour: int, face: int) -> int:
    """The card with this colour and face."""
    return 8 * colour + face


@kernel
def colour_of(card: int) -> int:
    """What a card's back shows."""
    return card >> 3


@kernel
def face_of(card: int) -> int:
    """A card's value, or which technology it is."""
    return card & 7


@kernel
def cards_of(colour: int) -> int:
    """The set of all the cards of a colour."""
    return ALL_FACES << 8 * colour


@kernel
def single(face: int) -> int:
    """The bundle of one card."""
    return 1 << _WIDTH * face


@kernel
def copies(bundle: int, face: int) -> int:
    """How many of the cards have this face."""
    return int(bundle) >> _WIDTH * face & _LANE


@kernel
def size(bundle: int) -> int:
    """How many cards there are. The product adds every face's copies to those of the last."""
    return copies(int(bundle) * _ONE_OF_EACH, FACES - 1)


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
    present = int(bundle) + (_TOP_BITS - _ONE_OF_EACH) & _TOP_BITS
    return (present >> _WIDTH - 1) * _GATHER >> (_WIDTH - 1) * (FACES - 1) & ALL_FACES


@kernel
def best(bundle: int) -> int:
    """The highest value, or 0 if there is no card."""
    return highest_bit(bundle | 1) // _WIDTH


@kernel
def nth_face(bundle: int, n: int) -> int:
    """The face of the card with `n` before it, in rising order."""
    running_totals = int(bundle) * _ONE_OF_EACH & _ALL_LANES
    return count_bits((n * _ONE_OF_EACH | _TOP_BITS) - running_totals & _TOP_BITS)
