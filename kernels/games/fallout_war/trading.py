"""The trading phase: proposals, counter-offers, and promises that need not be kept."""

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    bit,
    count_bits,
    fill,
    first_bits,
    has,
    kernel,
    lowest_bit,
    members,
    tell,
)

from .bundles import copies
from .cards import COLOURS, cards_of, colour_of, face_of
from .state import (
    ACCEPT,
    ASK,
    COUNTER,
    DELIVER,
    ENOUGH,
    MOST_ITEMS,
    OFFER,
    PARTNER,
    PASS,
    REPLY,
    SEATS,
    SURVIVORS,
    Side,
    State,
    all_held,
    await_decision,
    clockwise,
    count,
    hand_over,
    held,
    holds,
    spendable,
)

SURVIVORS_IN_A_SINGLE_TRADE, SURVIVORS_IN_A_LARGER_ONE = 6, 15
ANY_SURVIVORS = first_bits(SURVIVORS_IN_A_LARGER_ONE) << SURVIVORS + 1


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
def times(items: Array, listed: int, wanted: int) -> int:
    """How many of the first few of a list of items are in a set."""
    found = 0
    for place in members(first_bits(listed)):
        found += has(wanted, items[place])
    return found


@kernel
def used_up(state: State, seat: int, items: Array, listed: int) -> int:
    """The cards among the first few of a list of which the seat holds no further copy."""
    cards = 0
    for place in members(first_bits(listed)):
        card = items[place]
        if card < SURVIVORS and copies_held(state, seat, card) <= times(items, listed, bit(card)):
            cards |= bit(card)
    return cards


@kernel
def copies_held(state: State, seat: int, card: int) -> int:
    """How many such cards the seat has."""
    return copies(state.cards[seat, colour_of(card)], face_of(card))


@kernel
def survivor_items(state: State, rules: Rules, seat: int) -> int:
    """The numbers of survivors that a seat could trade."""
    most = SURVIVORS_IN_A_SINGLE_TRADE if rules.trade_size.single else SURVIVORS_IN_A_LARGER_ONE
    return first_bits(min(spendable(state, rules, seat), most)) << SURVIVORS + 1


@kernel
def nameable(state: State, rules: Rules, seat: int) -> int:
    """The items that a seat may have, for all that the others can see."""
    cards = 0
    for colour in range(COLOURS):
        cards |= cards_of(colour) if state.cards[seat, colour] != 0 else 0
    return cards & rules.included | survivor_items(state, rules, seat)


@kernel
def exhausted(state: State, seat: int) -> int:
    """What cannot be added to a seat's list: survivors again, or more of a colour than it shows."""
    side = state.trade.sides[seat]
    items = ANY_SURVIVORS if side.items & ANY_SURVIVORS != 0 else 0
    for colour in range(COLOURS):
        if times(side.promise, side.named, cards_of(colour)) == count(state, seat, colour):
            items |= cards_of(colour)
    return items


@kernel
def unpromised(state: State, seat: int) -> int:
    """The cards that the seat really holds, besides those named for it."""
    side = state.trade.sides[seat]
    return all_held(state, seat) & ~used_up(state, seat, side.promise, side.named)


@kernel
def can_honour(state: State, seat: int) -> bool:
    """Whether the seat really has all the items that were named for it."""
    side, able = state.trade.sides[seat], True
    if side.named == 1:
        return side.promise[0] >= SURVIVORS or holds(state, seat, side.promise[0])
    for place in members(first_bits(side.named)):
        item = side.promise[place]
        if item < SURVIVORS:
            able &= copies_held(state, seat, item) >= times(side.promise, side.named, bit(item))
    return able


@kernel
def begin_proposal(state: State, rules: Rules) -> None:
    """Earlier terms are forgotten. Where promises bind, a seat may offer only what it has."""
    seat = state.seat
    mine, theirs = state.trade.sides[seat], state.trade.sides[state.other]
    mine.named = mine.items = theirs.named = theirs.items = 0
    if rules.cheating.none:
        items = all_held(state, seat) | survivor_items(state, rules, seat)
    else:
        items = nameable(state, rules, seat)
    await_decision(state, seat, OFFER, items | bit(PASS))


@kernel
def await_another_item(state: State, rules: Rules, decision: int) -> None:
    """In a larger trade, the proposer adds to a list until it has said enough."""
    giver = state.seat if decision == OFFER else state.other
    items = nameable(state, rules, giver) & ~exhausted(state, giver)
    if decision == OFFER and rules.cheating.none:
        items &= unpromised(state, giver) | ANY_SURVIVORS
    await_decision(state, state.seat, decision, items | bit(ENOUGH) | bit(PASS))


@kernel
def approach(state: State, rules: Rules, partner: int, dice: Rng) -> None:
    """Open talks with another seat, or pass."""
    if partner == PASS:
        tell(dice, state.seat, "proposes no trade")
        return
    state.other, state.trade.counters = partner, 0
    begin_proposal(state, rules)


@kernel
def name_item(state: State, rules: Rules, decision: int, item: int, dice: Rng) -> None:
    """A proposal lists what is offered, and then what is asked for."""
    seat, other = state.seat, state.other
    if item == PASS:
        tell(dice, seat, "breaks off the talks with {:seat}", other)
        return
    side = state.trade.sides[seat if decision == OFFER else other]
    if item != ENOUGH:
        side.promise[side.named] = item
        side.named += 1
        side.items |= bit(item)
    complete = rules.trade_size.single or item == ENOUGH or side.named == MOST_ITEMS
    if not complete:
        await_another_item(state, rules, decision)
    elif decision == OFFER:
        await_decision(state, seat, ASK, nameable(state, rules, other) | bit(PASS))
    else:
        propose(state, rules, dice)


@kernel
def propose(state: State, rules: Rules, dice: Rng) -> None:
    """The other seat must answer. Where promises bind, it may accept only what it can honour."""
    seat, other, trade = state.seat, state.other, state.trade
    mine, theirs = trade.sides[seat], trade.sides[other]
    offered, asked = (
        for_telling(mine.promise, mine.named),
        for_telling(theirs.promise, theirs.named),
    )
    tell(dice, seat, "offers {:items} to {:seat} for {:items}", offered, other, asked)
    replies = bit(PASS)
    if not rules.cheating.none or can_honour(state, other):
        replies |= bit(ACCEPT)
    if trade.counters < rules.counter_offers:
        replies |= bit(COUNTER)
    state.other = seat
    await_decision(state, other, REPLY, replies)


@kernel
def for_telling(items: Array, listed: int) -> int:
    """The first few of a list of items in one number: each, plus 1, is a digit in base 64."""
    digits = 0
    for place in members(first_bits(listed)):
        digits = 64 * digits + items[place] + 1
    return digits


@kernel
def reply(state: State, rules: Rules, answer: int, dice: Rng) -> None:
    """Accept, make a whole new proposal, or decline."""
    if answer == ACCEPT:
        tell(dice, state.seat, "accepts")
        state.tally.trades += 1
        take_back_delivery(state, state.seat)
        take_back_delivery(state, state.other)
        await_delivery(state, rules, lowest_bit(state.undecided))
    elif answer == COUNTER:
        tell(dice, state.seat, "wants other terms")
        state.trade.counters += 1
        begin_proposal(state, rules)
    else:
        tell(dice, state.seat, "declines")


@kernel
def take_back_delivery(state: State, seat: int) -> None:
    """The trader has yet to choose what it hands over."""
    state.undecided |= bit(seat)
    wipe_delivery(state.trade.sides[seat])


@kernel
def wipe_delivery(side: Side) -> None:
    """Leave no trace of the faces, which the other seats never see."""
    side.delivered = 0
    fill(side.delivery, 0)


@kernel
def await_delivery(state: State, rules: Rules, seat: int) -> None:
    """What was promised or, as far as cheating is allowed, another card of its colour or none."""
    state.other += state.seat - seat  # whichever of the two it is not
    side = state.trade.sides[seat]
    promise = side.promise[side.delivered]
    items = bit(promise)
    if promise < SURVIVORS and not rules.cheating.none:
        gone = used_up(state, seat, side.delivery, side.delivered)
        items = held(state, seat, colour_of(promise)) & ~gone
    await_decision(state, seat, DELIVER, items | bit(PASS) if rules.cheating.free else items)


@kernel
def deliver(state: State, rules: Rules, item: int, dice: Rng) -> None:
    """Both choose in secret, item by item, and then they swap. There is no redress."""
    seat, side = state.seat, state.trade.sides[state.seat]
    side.delivery[side.delivered] = item
    side.delivered += 1
    if side.delivered == side.named:
        state.undecided &= ~bit(seat)
    if state.undecided != 0:
        await_delivery(state, rules, seat if has(state.undecided, seat) else state.other)
    else:
        for giver in (state.other, seat):
            swap(state, giver, state.other + seat - giver, dice)


@kernel
def keeps_promise(side: Side) -> bool:
    """Whether all the items come, in any order."""
    if side.named == 1:
        return bool(side.delivery[0] == side.promise[0])
    for item in members(side.items):
        if times(side.delivery, side.named, bit(item)) < times(side.promise, side.named, bit(item)):
            return False
    return True


@kernel
def swap(state: State, giver: int, taker: int, dice: Rng) -> None:
    """One side of the exchange."""
    side = state.trade.sides[giver]
    kept = keeps_promise(side)
    for place in members(first_bits(side.named)):
        hand_over(state, side.delivery[place], giver, taker)
        state.tally.items_traded += side.delivery[place] != PASS
    given, promise = for_telling(side.delivery, side.named), for_telling(side.promise, side.named)
    wipe_delivery(side)
    state.tally.cheats += not kept
    if kept:
        tell(dice, giver, "hands over {:items}, as promised", given)
    else:
        tell(dice, giver, "cheats, handing over {:items} in place of {:items}", given, promise)
