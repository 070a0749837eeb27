"""Decks, in three shapes: a list of cards, a count for each kind, and a set."""

from ludometry.kernels.kit.bits import count_bits, nth_bit
from ludometry.kernels.kit.language import Array, kernel
from ludometry.kernels.kit.rng import Rng, below


@kernel
def shuffle(rng: Rng, cards: Array, count: int) -> None:
    """Put the first `count` cards in a random order."""
    for size in range(count, 1, -1):
        place = below(rng, size)
        cards[place], cards[size - 1] = cards[size - 1], cards[place]


@kernel
def draw_card(rng: Rng, cards: Array, count: int) -> int:
    """Move a random one of the first `count` cards to place `count` - 1, and return it.

    The deck is then the first `count` - 1. An empty deck gives -1.
    """
    if count <= 0:
        return -1
    place = below(rng, count)
    card = cards[place]
    cards[place] = cards[count - 1]
    cards[count - 1] = card
    return card


@kernel
def draw_kind(rng: Rng, counts: Array) -> int:
    """Take a random card from a deck held as a count for each kind. An empty deck gives -1."""
    total = 0
    for count in counts:
        total += count
    if total <= 0:
        return -1
    place, kind = below(rng, total), 0
    for count in counts:
        place -= count
        kind += place >= 0
    counts[kind] -= 1
    return kind


@kernel
def pick_member(rng: Rng, bits: int) -> int:
    """A random member of a set, or -1 if it is empty."""
    return nth_bit(bits, below(rng, count_bits(bits))) if bits != 0 else -1
