"""The game's pieces of chance, each played alone with the game's own kernels."""

from ludometry.kernels.kit import Arguments, Rng, Rules, below, bit, count_bits, highest_bit, kernel

from .bidding import equal_bidders, fill_pile
from .bundles import best, points, single, size
from .cards import BUNKER, FISSION, FOOD, TECH, WEAPON, card_of, face_of
from .fighting import attackers_lead, begin_fight, double, lay, settle
from .rounds import irrigate, may_irrigate, set_up
from .state import (
    BUFFER,
    DECK,
    DOUBLE,
    LAY,
    NO_DECISION,
    PASS,
    PILE,
    SEATS,
    SHELTER,
    State,
    count,
    deal_colour,
)

ATTACKER, DEFENDER = 0, 1


@kernel
def first_pile(state: State, rules: Rules, number: int, dice: Rng) -> int:
    """Deal the first round's piles as far as this one, and give its place."""
    set_up(state, rules, dice)
    for pile in range(number):
        fill_pile(state, rules, pile, dice)
    return PILE + number - 1


@kernel
def pile(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The cards of one colour in it."""
    state = State()
    return count(state, first_pile(state, rules, given.pile, dice), given.colour.index)


@kernel
def harvest(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The survivors that a seat would gain with the pile as its whole hand."""
    state = State()
    place = first_pile(state, rules, given.pile, dice)
    for colour in (FOOD, TECH):
        state.cards[0, colour] = state.cards[place, colour]
    while given.irrigate and may_irrigate(state, 0):
        irrigate(state, 0, card_of(FOOD, best(state.cards[0, FOOD])), dice)
    return state.survivors[0] - rules.start_survivors + points(state.cards[0, FOOD])


@kernel
def fight_it_out(state: State, rules: Rules, given: Arguments, dice: Rng) -> None:
    """Deal both hands. Each side then lays and doubles its best weapons for as long as it may."""
    if given.attack + given.defend > size(rules.full_deck[WEAPON]):
        raise ValueError("the deck has too few weapons for these hands")
    state.cards[DECK, WEAPON] = rules.full_deck[WEAPON]
    deal_colour(state, WEAPON, given.attack, DECK, ATTACKER, dice)
    deal_colour(state, WEAPON, given.defend, DECK, DEFENDER, dice)
    state.cards[ATTACKER, TECH] += given.attack_fission * single(face_of(FISSION))
    state.cards[DEFENDER, TECH] += given.defend_fission * single(face_of(FISSION))
    if given.shield > 0 and not rules.buffer.none:
        state.shield[DEFENDER] = given.shield
        state.cards[BUFFER + DEFENDER, WEAPON] = single(0)  # so that doubling it adds nothing
    state.fight.attacker, state.fight.defender = ATTACKER, DEFENDER
    begin_fight(state, rules)
    while state.decision in (LAY, DOUBLE, SHELTER):
        decision, card = state.decision, highest_bit(state.options & ~bit(PASS))
        state.decision = NO_DECISION
        if decision == LAY:
            lay(state, rules, card, dice)
        elif decision == DOUBLE:
            double(state, rules, card, dice)
        else:
            settle(state, rules, card, dice)


@kernel
def fight(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The attacker's total minus the defender's."""
    state = State()
    fight_it_out(state, rules, given, dice)
    return attackers_lead(state)


@kernel
def losses(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The survivors that the defender loses."""
    state = State()
    state.survivors[DEFENDER] = given.survivors
    state.cards[DEFENDER, TECH] = single(face_of(BUNKER)) if given.has_bunker else 0
    fight_it_out(state, rules, given, dice)
    return given.survivors - state.survivors[DEFENDER]


@kernel
def tie(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The seats in the largest group of equal bids."""
    state, largest = State(), 0
    for seat in range(SEATS):
        spread = min(given.high, rules.max_bid) - rules.min_bid
        state.bid[seat] = rules.min_bid + below(dice, spread + 1)
    for seat in range(SEATS):
        largest = max(largest, count_bits(equal_bidders(state, seat)))
    return largest


ODDS = {"pile": pile, "harvest": harvest, "fight": fight, "losses": losses, "tie": tie}
