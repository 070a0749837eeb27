"""The decisions: what is allowed, what it does, and what kind of action it is."""

from ludometry.kernels.kit import Array, Rng, Rules, has, kernel, lowest_bit, offer_set

from .bidding import choose_share, cut_pool, list_cuts, pick_pile, place_bid
from .fighting import answer, double, lay, loot, make_demand, settle, threaten
from .handicap import keep_to_amassing
from .rounds import irrigate, play_on
from .state import (
    ACCEPT,
    ANSWER,
    ASK,
    BID,
    CHOOSE,
    CUT,
    DELIVER,
    DEMAND,
    DOUBLE,
    ENOUGH,
    IRRIGATE,
    LAY,
    LOOT,
    NO_DECISION,
    OFFER,
    PARTNER,
    PASS,
    PICK,
    REPLY,
    SHELTER,
    SURVIVORS,
    TARGET,
    State,
)
from .trading import approach, can_honour, deliver, name_item, reply, unpromised

# The kinds of action, as under [actions] in rules.toml.
RAISING, PROPOSING, ACCEPTING, COUNTERING, CHEATING, THREATENING = range(6)
PAYING, DEFENDING, DOUBLING, SHELTERING, IRRIGATING = range(6, 11)
UNAVOIDABLE = -1


@kernel
def mover(state: State) -> int:
    """The seat that play is waiting for."""
    return state.seat


@kernel
def legal(state: State, rules: Rules, out: Array) -> int:
    """The mover's options."""
    if state.decision == CUT:
        return list_cuts(state, rules, out)
    return offer_set(out, state.options)


@kernel
def step(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """Play one decision. If it leads to no other, the turn is over."""
    decision = state.decision
    state.decision = NO_DECISION
    if decision == BID:
        place_bid(state, rules, action, dice)
    elif decision == PICK:
        pick_pile(state, rules, action, dice)
    elif decision == CUT:
        cut_pool(state, rules, action, dice)
    elif decision == CHOOSE:
        choose_share(state, action, dice)
    elif decision == PARTNER:
        approach(state, rules, action, dice)
    elif decision in (OFFER, ASK):
        name_item(state, rules, decision, action, dice)
    elif decision == REPLY:
        reply(state, rules, action, dice)
    elif decision == DELIVER:
        deliver(state, rules, action, dice)
    elif decision == TARGET:
        threaten(state, rules, action, dice)
    elif decision == DEMAND:
        make_demand(state, rules, action, dice)
    elif decision == ANSWER:
        answer(state, rules, action, dice)
    elif decision == LAY:
        lay(state, rules, action, dice)
    elif decision == DOUBLE:
        double(state, rules, action, dice)
    elif decision == SHELTER:
        settle(state, rules, action, dice)
    elif decision == LOOT:
        loot(state, rules, action, dice)
    else:
        irrigate(state, state.seat, action, dice)
    if state.decision == NO_DECISION:
        play_on(state, rules, dice)
    if rules.amassed != 0:
        keep_to_amassing(state, rules)


@kernel
def kind_of(state: State, rules: Rules, action: int) -> int:
    """Passing is always open to a seat, unless it has promised something."""
    decision, seat = state.decision, state.seat
    if decision == DELIVER:
        side = state.trade.sides[seat]
        return UNAVOIDABLE if action == side.promise[side.delivered] else CHEATING
    if action in (PASS, ENOUGH):
        return UNAVOIDABLE
    if decision == BID and action != lowest_bit(state.options):
        return RAISING
    if decision == PARTNER:
        return PROPOSING
    if decision == OFFER and action < SURVIVORS and not has(unpromised(state, seat), action):
        return CHEATING
    if decision == REPLY and action == ACCEPT:
        return ACCEPTING if can_honour(state, seat) else CHEATING
    if decision == REPLY:
        return COUNTERING
    if decision == TARGET:
        return THREATENING
    if decision == ANSWER:
        return PAYING
    if decision == LAY and seat == state.fight.defender:
        return DEFENDING
    if decision == DOUBLE:
        return DOUBLING
    if decision == SHELTER:
        return SHELTERING
    return IRRIGATING if decision == IRRIGATE else UNAVOIDABLE
