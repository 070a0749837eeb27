"""Waste cards and their deck.

A card is one number that holds its face and its own place in the deck. Sorting cards puts the
most complex first, then goes by category, and then by the highest fee.
"""

from ludometry.kernels.kit import Array, Record, Rng, below, draw_kind, field, kernel

CATEGORIES = 6
JUST_WASTE = 6
MOST_COMPLEX = 9
NOT_RECYCLABLE = 10
"""Stands in place of a fee."""
UNSEEN = 11
"""The fee of a Just Waste card that has never been dealt."""
MOST_CARDS = 200


class Deck(Record):
    """Every card keeps its place, so that games on the same luck are dealt much the same cards."""

    size: int
    places: int
    faces: Array = field("i2", MOST_CARDS)  # 0 while the card is elsewhere
    unseen: Array = field("i2", NOT_RECYCLABLE + 1)  # Just Waste never dealt, by fee


@kernel
def face(category: int, complexity: int, fee: int) -> int:
    """What is printed on a card."""
    return (15 - complexity) << 7 | category << 4 | 15 - fee


@kernel
def with_face(card: int, printed: int) -> int:
    """A card with another face, for the same place in the deck."""
    return printed << 8 | card & 255


@kernel
def face_of(card: int) -> int:
    """The same for all copies of a card."""
    return card >> 8


@kernel
def complexity_of(card: int) -> int:
    """0 for Just Waste."""
    return 15 - (card >> 15)


@kernel
def category_of(card: int) -> int:
    """The skill that reuses it, or `JUST_WASTE`."""
    return card >> 12 & 7


@kernel
def fee_of(card: int) -> int:
    """What recycling it costs, or `NOT_RECYCLABLE`."""
    return 15 - (card >> 8 & 15)


@kernel
def copy_deck(deck: Deck, original: Deck) -> None:
    """Make one deck the same as another."""
    deck.size, deck.places = original.size, original.places
    for place in range(MOST_CARDS):
        deck.faces[place] = original.faces[place]
    for fee in range(NOT_RECYCLABLE + 1):
        deck.unseen[fee] = original.unseen[fee]


@kernel
def draw_waste(deck: Deck, dice: Rng) -> int:
    """Take a random card from a deck that is not empty.

    Which Just Waste cards are in the game is settled only as each is first dealt. The chances are
    the same as choosing them at the start, and the state holds nothing that the team cannot know.
    """
    place = below(dice, deck.places)
    while deck.faces[place] == 0:
        place = below(dice, deck.places)
    card = with_face(place, deck.faces[place])
    deck.faces[place] = 0
    deck.size -= 1
    if fee_of(card) == UNSEEN:
        return with_face(card, face(JUST_WASTE, 0, draw_kind(dice, deck.unseen)))
    return card


@kernel
def put_back(deck: Deck, card: int) -> None:
    """Shuffle a card into the deck."""
    deck.faces[card & 255] = face_of(card)
    deck.size += 1
