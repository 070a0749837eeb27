"""The bidding phase: piles, sealed bids, picks and ties."""

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    begin_phase,
    bit,
    count_bits,
    first_bits,
    has,
    kernel,
    lowest_bit,
    members,
    scratch,
    shuffle,
    tell,
)

from .cards import COLOURS, FOOD, MONUMENTS, TECH, WEAPON
from .state import (
    BID,
    CHOOSE,
    CUT,
    DECK,
    DISCARDS,
    NOBODY,
    PICK,
    PILE,
    PILES,
    POOL,
    SEATS,
    SHARE_A,
    SHARE_B,
    State,
    await_decision,
    count,
    count_all,
    deal,
    deal_colour,
    move_all,
    spendable,
)

RANKING_LUCK = 1
CUT_BASE = 32
"""A cut has a digit in this base for each colour: its cards in share A. Unseen, they are one."""


@kernel
def fill_pile(state: State, rules: Rules, pile: int, dice: Rng) -> None:
    """When the deck runs out the discards become the deck. If both do, the pile stays short."""
    cards = min(rules.piles[pile], count_all(state, DECK))
    deal(state, cards, DECK, PILE + pile, dice)
    if cards < rules.piles[pile]:
        move_all(state, DISCARDS, DECK)
        tell(dice, NOBODY, "the deck runs out, and any discards take its place")
        cards = min(rules.piles[pile] - cards, count_all(state, DECK))
        deal(state, cards, DECK, PILE + pile, dice)


@kernel
def begin_bidding(state: State, rules: Rules, dice: Rng) -> None:
    """Lay out the piles, one more each round until all are in use, and call for bids."""
    if rules.reshuffle_discards:
        move_all(state, DISCARDS, DECK)
    for pile in range(min(rules.first_piles + state.round - 1, PILES)):
        fill_pile(state, rules, pile, dice)
        state.tally.pieces_moved += count_all(state, PILE + pile)
        tell(dice, NOBODY, "pile {} holds {:backs}", pile + 1, whole_cut(state, PILE + pile))
    state.untaken = first_bits(PILES)
    take_back_bids(state)
    await_bid(state, rules)


@kernel
def take_back_bids(state: State) -> None:
    """Every seat that is in has yet to bid."""
    state.undecided = state.playing
    for seat in range(SEATS):
        state.bid[seat] = NOBODY


@kernel
def await_bid(state: State, rules: Rules) -> None:
    """A seat too poor for the lowest bid bids what it can."""
    seat = lowest_bit(state.undecided)
    top = min(rules.max_bid, spendable(state, rules, seat))
    await_decision(state, seat, BID, first_bits(top + 1) & ~first_bits(min(rules.min_bid, top)))


@kernel
def place_bid(state: State, rules: Rules, bid: int, dice: Rng) -> None:
    """Bids stay sealed until all are in. Then all are paid."""
    state.bid[state.seat] = bid
    state.undecided &= ~bit(state.seat)
    if state.undecided != 0:
        await_bid(state, rules)
        return
    begin_phase(dice, RANKING_LUCK)
    rank_seats(state, dice)
    state.tally.top_bids[state.ranked[0]] += 1
    for place in range(count_bits(state.playing)):
        seat = state.ranked[place]
        sent = state.bid[seat]
        state.survivors[seat] -= (sent + 1) // 2 if rules.bid_cost.half else sent
        state.tally.bids += 1
        state.tally.bid_total += sent
        tell(dice, seat, "bids {}, and has {:survivors} left", sent, state.survivors[seat])


@kernel
def rank_seats(state: State, dice: Rng) -> None:
    """High bids first, and equal ones by lot. Seats that are out come last."""
    lots = scratch(SEATS)
    for seat in range(SEATS):
        lots[seat] = seat
    shuffle(dice, lots, SEATS)
    for seat in range(SEATS):
        lots[seat] += SEATS * state.bid[seat]
    for seat in range(SEATS):
        ahead = 0
        for other in range(SEATS):
            ahead += lots[other] > lots[seat]
        state.ranked[ahead] = seat


@kernel
def equal_bidders(state: State, seat: int) -> int:
    """The seats that bid what this one did, itself included."""
    seats = 0
    for other in range(SEATS):
        seats |= bit(other) if state.bid[other] == state.bid[seat] else 0
    return seats


@kernel
def next_pick(state: State) -> bool:
    """Turn to the next seat in rank. If all have picked, discard the piles that are left."""
    if state.turn < count_bits(state.playing):
        await_decision(state, state.ranked[state.turn], PICK, state.untaken)
        state.turn += 1
        return True
    for pile in members(state.untaken):
        move_all(state, PILE + pile, DISCARDS)
    state.untaken = 0
    return False


@kernel
def pick_pile(state: State, rules: Rules, pile: int, dice: Rng) -> None:
    """Equal bidders pool their picks, and share them when the last has picked."""
    seat = state.seat
    tied = equal_bidders(state, seat)
    state.untaken &= ~bit(pile)
    if tied == bit(seat) or rules.ties.random_order:
        tell(dice, seat, "takes pile {}", pile + 1)
        move_all(state, PILE + pile, seat)
        return
    tell(dice, seat, "is in a tie, and puts pile {} in the pool", pile + 1)
    move_all(state, PILE + pile, POOL)
    if state.turn < SEATS and has(tied, state.ranked[state.turn]):
        return
    if rules.ties.cake_cut and count_bits(tied) == 2:
        state.other = seat
        await_decision(state, state.ranked[state.turn - 2], CUT, 0)
    else:
        deal_pool(state, tied, dice)


@kernel
def deal_pool(state: State, tied: int, dice: Rng) -> None:
    """Equal numbers of cards to each, and the rest to the discards."""
    state.tally.pieces_moved += count_all(state, POOL)
    each = count_all(state, POOL) // count_bits(tied)
    for seat in members(tied):
        deal(state, each, POOL, seat, dice)
        tell(dice, seat, "is dealt {:cards} from the pool", each)
    move_all(state, POOL, DISCARDS)
    state.tally.deals += 1


@kernel
def cut_of(food: int, weapons: int, tech: int, monuments: int) -> int:
    """The cut that puts these cards in share A."""
    return food + CUT_BASE * (weapons + CUT_BASE * (tech + CUT_BASE * monuments))


@kernel
def whole_cut(state: State, place: int) -> int:
    """The colours in a place, written as a cut is."""
    food, weapons = count(state, place, FOOD), count(state, place, WEAPON)
    return cut_of(food, weapons, count(state, place, TECH), count(state, place, MONUMENTS))


@kernel
def list_cuts(state: State, rules: Rules, out: Array) -> int:
    """Every way to split the pool that the cutter can tell from the others."""
    if rules.pile_view.size_only:
        for cards in range(count_all(state, POOL) + 1):
            out[cards] = cards
        return count_all(state, POOL) + 1
    out[0], n, digit = 0, 1, 1
    for colour in range(COLOURS):
        more = n * count(state, POOL, colour)
        for earlier in range(more):
            out[n + earlier] = out[earlier] + digit
        n, digit = n + more, digit * CUT_BASE
    return n


@kernel
def cut_pool(state: State, rules: Rules, cut: int, dice: Rng) -> None:
    """The cutter sees no faces, so which cards go into share A is luck."""
    if rules.pile_view.size_only:
        deal(state, cut, POOL, SHARE_A, dice)
    else:
        for colour in range(COLOURS):
            deal_colour(state, colour, cut % CUT_BASE, POOL, SHARE_A, dice)
            cut //= CUT_BASE
    state.tally.cuts += 1
    state.tally.pieces_moved += count_all(state, SHARE_A)
    cutter, first, second = state.seat, whole_cut(state, SHARE_A), whole_cut(state, SHARE_B)
    tell(dice, cutter, "cuts the pool into share A ({:backs}) and B ({:backs})", first, second)
    await_decision(state, state.other, CHOOSE, bit(SHARE_A) | bit(SHARE_B))
    state.other = cutter


@kernel
def choose_share(state: State, share: int, dice: Rng) -> None:
    """The cutter gets the other one."""
    tell(dice, state.seat, "chooses share {:share}", share)
    move_all(state, share, state.seat)
    move_all(state, SHARE_A + SHARE_B - share, state.other)
