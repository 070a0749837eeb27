"""The cards. Each has a colour, which its back shows, and a face.

The face of a food card or a weapon is its value. A card is known by one number: food is 0 to 6,
weapons are 8 to 14, technology is 16 to 18, and a monument is 24.
"""

from ludometry.kernels.kit import first_bits, kernel

FOOD, WEAPON, TECH, MONUMENTS = range(4)
COLOURS = 4
FACES = 7
NUMBERS_A_COLOUR = 8

IRRIGATION = TECH * NUMBERS_A_COLOUR
FISSION = IRRIGATION + 1
BUNKER = IRRIGATION + 2
MONUMENT = MONUMENTS * NUMBERS_A_COLOUR


@kernel
def card_of(colour: int, face: int) -> int:
    """The card with this colour and face."""
    return colour * NUMBERS_A_COLOUR + face


@kernel
def colour_of(card: int) -> int:
    """What a card's back shows."""
    return card >> 3  # card // 8, but faster


@kernel
def face_of(card: int) -> int:
    """A card's value, or which technology it is."""
    return card & 7  # card % 8, but faster


@kernel
def cards_of(colour: int) -> int:
    """The set of all the cards of a colour."""
    return first_bits(FACES) << card_of(colour, 0)
