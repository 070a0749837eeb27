"""Which rows of the deck an action takes or uses, and which a seat holds.

A set of rows holds places in the list that `deck.cards` gives. Most cards are taken face down, so
an action names only those that its seat knows it takes: anything more would show it hidden faces.
"""

from ludometry.kernels.kit import Rules, bit, count_bits, first_bits, has, kernel, members

from .cards import COLOURS, FISSION, IRRIGATION, cards_of
from .state import (
    ANY_CARD,
    CHOOSE,
    DOUBLE,
    IRRIGATE,
    LAY,
    LOOT,
    PASS,
    PICK,
    PILE,
    SHELTER,
    SURVIVORS,
    State,
    all_held,
    backs,
)


@kernel
def rows_with(rules: Rules, cards: int) -> int:
    """The rows of the cards in a set of actions."""
    rows = 0
    for card in members(cards & first_bits(SURVIVORS)):
        rows |= rules.row[card]
    return rows


@kernel
def known_by_back(rules: Rules, colours: int) -> int:
    """The rows that these backs give away: those that are alone in their colour."""
    rows = 0
    for colour in range(COLOURS):
        cards = rules.included & cards_of(colour)
        if has(colours, ANY_CARD + colour) and count_bits(cards) == 1:
            rows |= rows_with(rules, cards)
    return rows


@kernel
def row_of(state: State, rules: Rules, action: int) -> int:
    """The cards that the action takes or plays. Trading and paying use none."""
    decision = state.decision
    if decision in (PICK, CHOOSE) and rules.pile_view.colours:
        return known_by_back(rules, backs(state, PILE + action if decision == PICK else action))
    if decision in (LOOT, LAY, SHELTER):
        return rows_with(rules, bit(action)) | known_by_back(rules, bit(action))
    if decision in (DOUBLE, IRRIGATE) and action != PASS:
        return rows_with(rules, bit(FISSION if decision == DOUBLE else IRRIGATION))
    return 0


@kernel
def rows_held(state: State, rules: Rules, seat: int) -> int:
    """The cards in the seat's hand."""
    return rows_with(rules, all_held(state, seat))
