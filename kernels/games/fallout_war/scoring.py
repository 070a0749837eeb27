"""Who wins, who is likely to, and the metrics."""

import math

from ludometry.kernels.kit import (
    Array,
    Metrics,
    Record,
    Rules,
    bit,
    count_bits,
    field,
    has,
    kernel,
    members,
    win_share,
)

from .bidding import equal_bidders
from .bundles import best, copies, points, single
from .cards import FOOD, IRRIGATION, TECH, WEAPON, face_of
from .rounds import greatest_builders
from .state import (
    BID,
    BIDDING,
    FIGHTING,
    LAID,
    NOBODY,
    PILE,
    POOL,
    SEATS,
    SHARE_A,
    TRADING,
    State,
    count,
    monuments,
    rounds_ahead,
    spendable,
)

WEAPON_POINT, TECH_CARD = 0.6, 0.7
"""The survivors that each is likely to bring, while there is still a use for it."""
DOUBT_AT_THE_END, DOUBT_A_ROUND = 1.2, 3.0
"""The lead, in survivors, that makes a seat e times as likely to win as another."""


class Outlook(Record):
    """What each seat can expect to end with, beyond what future rounds bring to all alike."""

    survivors: Array = field(float, SEATS)
    monuments: Array = field(float, SEATS)


@kernel
def result(state: State, rules: Rules, seat: int) -> float:
    """The most survivors wins, and ties share the win."""
    return win_share(state.survivors, SEATS, seat)


@kernel
def standing(state: State, rules: Rules, seat: int) -> float:
    """The chance of winning that the seats' prospects suggest; at the end, mostly the result."""
    outlook = Outlook()
    for each in members(state.playing):
        outlook.survivors[each] = state.survivors[each]
    if state.seat == NOBODY:
        return 0.8 * result(state, rules, seat) + 0.2 * odds_on(state, outlook.survivors, seat, 4.0)
    for each in members(state.playing):
        add_cards(state, rules, outlook, each, each, 1.0)
        outlook.survivors[each] += WEAPON_POINT * points(state.cards[LAID + each, WEAPON])
        if state.phase in (TRADING, FIGHTING) and points(state.cards[each, FOOD]) == 0:
            outlook.survivors[each] -= min(rules.famine, spendable(state, rules, each))
    if state.phase == BIDDING and state.decision != BID:
        add_piles(state, rules, outlook)
    ahead = rounds_ahead(state, rules)
    to_play = ahead + (1.0 if state.decision == BID else 0.5 - 0.15 * state.phase)
    for each in members(state.playing):
        income = rules.monument_income * (ahead + 1) * outlook.monuments[each]
        bonus = odds_on(state, outlook.monuments, each, 0.1 + 0.7 * math.sqrt(to_play))
        outlook.survivors[each] += income + rules.monument_bonus * bonus
    doubt = DOUBT_AT_THE_END + DOUBT_A_ROUND * math.sqrt(to_play)
    return odds_on(state, outlook.survivors, seat, doubt)


@kernel
def odds_on(state: State, amounts: Array, seat: int, doubt: float) -> float:
    """The seat's chance to end with the most, among those that are in."""
    total = 0.0
    for other in members(state.playing):
        total += math.exp(min((amounts[other] - amounts[seat]) / doubt, 50.0))
    return 1 / total if has(state.playing, seat) else 0.0


@kernel
def prospects(state: State, rules: Rules, place: int) -> float:
    """The survivors that the cards in a place should bring, monuments apart."""
    food, total = state.cards[place, FOOD], 0.0 + points(state.cards[place, FOOD])
    tech = count(state, place, TECH)
    irrigations = copies(state.cards[place, TECH], face_of(IRRIGATION))
    for _ in range(min(irrigations, count(state, place, FOOD))):
        total, tech, food = total + best(food), tech - 1, food - single(best(food))
    if state.phase <= FIGHTING or (rounds_ahead(state, rules) > 0 and not rules.discard_hands):
        total += WEAPON_POINT * points(state.cards[place, WEAPON]) + TECH_CARD * tech
    return total


@kernel
def add_cards(
    state: State, rules: Rules, outlook: Outlook, seat: int, place: int, share: float
) -> None:
    """Credit a seat with a share of the cards in a place."""
    outlook.survivors[seat] += share * prospects(state, rules, place)
    outlook.monuments[seat] += share * monuments(state, place)


@kernel
def add_piles(state: State, rules: Rules, outlook: Outlook) -> None:
    """The bids are paid, so credit each seat with the cards that its rank should get it."""
    for place in (POOL, SHARE_A):
        share_among_equals(state, rules, outlook, state.seat, place)
    piles = state.untaken
    each = rules.monument_income * (rounds_ahead(state, rules) + 1) + rules.monument_bonus / 3
    for rank in range(SEATS - count_bits(piles), count_bits(state.playing)):
        found, most = 0, -1.0
        for pile in members(piles):
            value = prospects(state, rules, PILE + pile) + each * monuments(state, PILE + pile)
            if value > most:
                found, most = pile, value
        piles &= ~bit(found)
        share_among_equals(state, rules, outlook, state.ranked[rank], PILE + found)


@kernel
def share_among_equals(state: State, rules: Rules, outlook: Outlook, seat: int, place: int) -> None:
    """Credit the cards in a place to a seat, and to any that it pools its pick with."""
    seats = bit(seat) if rules.ties.random_order else equal_bidders(state, seat)
    for each in members(seats):
        add_cards(state, rules, outlook, each, place, 1 / count_bits(seats))


@kernel
def measure(state: State, rules: Rules, out: Metrics) -> None:
    """Fill in the metrics."""
    tally, builders = state.tally, greatest_builders(state)
    top = second = 0
    top_bid = built = led = 0.0
    for seat in range(SEATS):
        score, share = state.survivors[seat], result(state, rules, seat)
        out.score[seat] = score
        top, second = max(top, score), max(second, min(top, score))
        top_bid += share * tally.top_bids[seat]
        built += share if has(builders, seat) else 0.0
        led += share if has(tally.early_leaders, seat) else 0.0
    out.rounds = state.round
    out.margin = top - second
    out.cuts = tally.cuts
    out.deals = tally.deals
    out.trades = tally.trades
    out.cheats = tally.cheats
    out.demands = tally.demands
    out.fights = tally.fights
    out.fight_deaths = tally.fight_deaths
    out.wipeouts = tally.wipeouts
    out.items_traded = tally.items_traded
    out.starved = tally.starved
    out.rolls = state.round + tally.cuts + tally.deals
    payments = tally.demands - tally.fights
    out.pieces_moved = tally.pieces_moved + 2 * tally.bids + tally.items_traded + payments
    out.monument_win = built / count_bits(builders)
    if tally.early_leaders != 0:
        out.mean_bid = tally.bid_total / tally.bids
        out.top_bid_win = top_bid / state.round
        out.leader_win = led / count_bits(tally.early_leaders)
