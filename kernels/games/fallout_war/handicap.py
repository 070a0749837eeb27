"""Experiments on seat 1, and no part of the game: extra cards, and having to amass a colour."""

from ludometry.kernels.kit import Rng, Rules, bit, kernel, members, tell

from .bidding import CUT_BASE
from .cards import COLOURS, cards_of
from .state import (
    ACCEPT,
    ANSWER,
    ANY_CARD,
    ASK,
    CHOOSE,
    DECK,
    DEMAND,
    ENOUGH,
    LOOT,
    OFFER,
    PASS,
    PICK,
    PILE,
    REPLY,
    State,
    count,
    deal_colour,
)

HANDICAPPED = 0


@kernel
def deal_extra_cards(state: State, rules: Rules, dice: Rng) -> None:
    """They come from the deck, after the starting hands."""
    for colour in range(COLOURS):
        if rules.extra_cards[colour] > 0:
            deal_colour(state, colour, rules.extra_cards[colour], DECK, HANDICAPPED, dice)
            tell(
                dice,
                HANDICAPPED,
                "is dealt {:backs} more",
                rules.extra_cards[colour] * CUT_BASE**colour,
            )


@kernel
def keep_to_amassing(state: State, rules: Rules) -> None:
    """Leave the seat only the options that amass its colours, if there are any."""
    options = state.options & amassing_options(state, rules)
    if options != 0 and state.seat == HANDICAPPED:
        state.options = options


@kernel
def amassing_options(state: State, rules: Rules) -> int:
    """It takes the most that it can, asks for nothing else, and never parts with one."""
    decision, wanted = state.decision, 0
    for colour in members(rules.amassed):
        wanted |= cards_of(colour) | bit(ANY_CARD + colour)
    if decision == PICK and rules.pile_view.colours:
        return with_most_amassed(state, rules, state.options << PILE) >> PILE
    if decision == CHOOSE and rules.pile_view.colours:
        return with_most_amassed(state, rules, state.options)
    if decision in (DEMAND, LOOT):
        return wanted
    if decision == ASK:
        return wanted | bit(ENOUGH) | bit(PASS)
    if decision in (OFFER, ANSWER):
        return ~wanted
    if decision == REPLY and state.trade.sides[HANDICAPPED].items & wanted != 0:
        return ~bit(ACCEPT)
    return state.options


@kernel
def with_most_amassed(state: State, rules: Rules, places: int) -> int:
    """Of some piles or shares, those with the most cards of the colours that it amasses."""
    found, most = 0, -1
    for place in members(places):
        cards = 0
        for colour in members(rules.amassed):
            cards += count(state, place, colour)
        if cards > most:
            found, most = 0, cards
        if cards == most:
            found |= bit(place)
    return found
