"""The trading phase: proposals, counter-offers, and promises that need not be kept."""

from ludometry.kernels.kit import (
    Rng,
    Rules,
    bit,
    count_bits,
    first_bits,
    has,
    kernel,
    lowest_bit,
    tell,
)

from .cards import COLOURS, cards_of, colour_of
from .state import (
    ACCEPT,
    ASK,
    COUNTER,
    DELIVER,
    OFFER,
    PARTNER,
    PASS,
    REPLY,
    SEATS,
    SURVIVORS,
    State,
    all_held,
    await_decision,
    clockwise,
    hand_over,
    held,
    holds,
    spendable,
)

MOST_SURVIVORS_TRADED = 6


@kernel
def next_trader(state: State) -> bool:
    """One turn each, clockwise from the lowest bidder."""
    lowest = state.ranked[count_bits(state.playing) - 1]
    while state.turn < SEATS:
        seat = clockwise(lowest, state.turn)
        partners = state.playing & ~bit(seat)
        state.turn += 1
        if has(state.playing, seat) and partners != 0:
            await_decision(state, seat, PARTNER, partners | bit(PASS))
            return True
    return False


@kernel
def survivor_items(state: State, rules: Rules, seat: int) -> int:
    """The numbers of survivors that a seat could trade."""
    return first_bits(min(spendable(state, rules, seat), MOST_SURVIVORS_TRADED)) << SURVIVORS + 1


@kernel
def nameable(state: State, rules: Rules, seat: int) -> int:
    """The items that a seat may have, for all that the others can see."""
    cards = 0
    for colour in range(COLOURS):
        cards |= (state.cards[seat, colour] != 0) * cards_of(colour)
    return cards & rules.included | survivor_items(state, rules, seat)


@kernel
def can_honour(state: State, seat: int, item: int) -> bool:
    """Whether the seat really has an item that was named for it."""
    return item >= SURVIVORS or holds(state, seat, item)


@kernel
def await_offer(state: State, rules: Rules) -> None:
    """Where promises bind, a seat may offer only what it has."""
    seat = state.seat
    if rules.cheating.none:
        items = all_held(state, seat) | survivor_items(state, rules, seat)
    else:
        items = nameable(state, rules, seat)
    await_decision(state, seat, OFFER, items | bit(PASS))


@kernel
def approach(state: State, rules: Rules, partner: int, dice: Rng) -> None:
    """Open talks with another seat, or pass."""
    if partner == PASS:
        tell(dice, state.seat, "proposes no trade")
        return
    state.other, state.trade.counters = partner, 0
    await_offer(state, rules)


@kernel
def name_item(state: State, rules: Rules, decision: int, item: int, dice: Rng) -> None:
    """A proposal is an item offered and then an item asked for."""
    seat, other, trade = state.seat, state.other, state.trade
    if item == PASS:
        tell(dice, seat, "breaks off the talks with {:seat}", other)
    elif decision == OFFER:
        trade.promise[seat] = item
        await_decision(state, seat, ASK, nameable(state, rules, other) | bit(PASS))
    else:
        trade.promise[other] = item
        tell(dice, seat, "offers {:item} to {:seat} for {:item}", trade.promise[seat], other, item)
        may_accept = not rules.cheating.none or can_honour(state, other, item)
        may_counter = trade.counters < rules.counter_offers
        state.other = seat
        replies = bit(PASS) | may_accept << ACCEPT | may_counter << COUNTER
        await_decision(state, other, REPLY, replies)


@kernel
def reply(state: State, rules: Rules, answer: int, dice: Rng) -> None:
    """Accept, make a whole new proposal, or decline."""
    if answer == ACCEPT:
        tell(dice, state.seat, "accepts")
        state.tally.trades += 1
        take_back_deliveries(state)
        await_delivery(state, rules)
    elif answer == COUNTER:
        tell(dice, state.seat, "wants other terms")
        state.trade.counters += 1
        await_offer(state, rules)
    else:
        tell(dice, state.seat, "declines")


@kernel
def take_back_deliveries(state: State) -> None:
    """Both traders have yet to choose what they hand over."""
    state.undecided = bit(state.seat) | bit(state.other)
    state.trade.delivery[state.seat] = state.trade.delivery[state.other] = PASS


@kernel
def await_delivery(state: State, rules: Rules) -> None:
    """What was promised or, as far as cheating is allowed, another card of its colour or none."""
    seat = lowest_bit(state.undecided)
    state.other += state.seat - seat  # whichever of the two it is not
    promise = state.trade.promise[seat]
    items = bit(promise)
    if promise < SURVIVORS and not rules.cheating.none:
        items = held(state, seat, colour_of(promise))
    await_decision(state, seat, DELIVER, items | rules.cheating.free << PASS)


@kernel
def deliver(state: State, rules: Rules, item: int, dice: Rng) -> None:
    """Both choose in secret, and then they swap. There is no redress."""
    state.trade.delivery[state.seat] = item
    state.undecided &= ~bit(state.seat)
    if state.undecided != 0:
        await_delivery(state, rules)
    else:
        swap(state, state.other, state.seat, dice)
        swap(state, state.seat, state.other, dice)


@kernel
def swap(state: State, giver: int, taker: int, dice: Rng) -> None:
    """One side of the exchange."""
    item, promise = state.trade.delivery[giver], state.trade.promise[giver]
    hand_over(state, item, giver, taker)
    state.trade.delivery[giver] = PASS  # the other seats never see its face
    state.tally.cheats += item != promise
    if item == promise:
        tell(dice, giver, "hands over {:item}, as promised", item)
    else:
        tell(dice, giver, "cheats, handing over {:item} in place of {:item}", item, promise)
