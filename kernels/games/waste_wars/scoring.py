"""Scores, prospects and metrics."""

import math

from ludometry.kernels.kit import (
    Metrics,
    Rules,
    count_bits,
    has,
    kernel,
    members,
    scratch,
    squash,
    win_share,
)

from .state import (
    MOST_SEATS,
    TRUCK,
    State,
    crippled,
    figures,
    has_driver,
    helpers,
    is_wrecked,
    on_foot,
    truck_of,
    units_left,
)
from .streets import NO_ROUTE, STATIONARY, cell_of, distance, speed_of

BAGS_A_UNIT = 0.2
"""What a fit helper fetches in a unit, roughly."""


@kernel
def banked(state: State, rules: Rules, seat: int) -> int:
    """The points for bags delivered, less those for injuries and strikes."""
    truck, injuries = truck_of(seat), 0
    for number in range(TRUCK):
        injuries += int(state.harm[truck - TRUCK + number])
    harm = rules.injury_cost * injuries + rules.strike_cost * int(state.harm[truck])
    return rules.bag_points * state.crews[seat].delivered - harm


@kernel
def stranded(state: State, seat: int) -> int:
    """The seat's figures that are on the board outside its shed."""
    return figures(state, seat) & ~state.at[state.crews[seat].home]


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    """The seat's score if the game ended now."""
    return banked(state, rules, seat) - rules.stranded_cost * count_bits(stranded(state, seat))


@kernel
def result(state: State, rules: Rules, seat: int) -> float:
    """The highest score wins, and equal scores share the win."""
    scores = scratch(MOST_SEATS)
    for each in range(rules.seats):
        scores[each] = score(state, rules, each)
    return win_share(scores, rules.seats, seat)


@kernel
def in_time(spare_units: int) -> float:
    """A rough chance of finishing a journey that leaves so many units to spare."""
    return 0.0 if spare_units < 0 else (spare_units + 1.5) / (spare_units + 2.5)


@kernel
def units_to_deliver(state: State, rules: Rules, seat: int) -> int:
    """To find a driver, drive home and stop. A truck that cannot gives more than any game has."""
    crew = state.crews[seat]
    route = rules.cost[crippled(state, rules, seat), crew.pose, crew.home]
    if is_wrecked(state, seat) or figures(state, seat) == 0 or route == NO_ROUTE:
        return 1000
    stopping = 1 if route > 0 or speed_of(crew.pose) != STATIONARY else 0
    return route + stopping + (0 if has_driver(state, seat) else 2)


@kernel
def fitness(state: State, pieces: int) -> float:
    """A count in which a badly hurt piece is worth little."""
    total = 0.0
    for piece in members(pieces):
        total += 1 - state.harm[piece] / state.limit[piece]
    return total


@kernel
def fetching_power(state: State, rules: Rules, seat: int) -> float:
    """The bags that the crew could still fetch, with the bins to itself."""
    spare = units_left(state, rules) - units_to_deliver(state, rules, seat) - 2
    return BAGS_A_UNIT * max(spare, 0) * fitness(state, helpers(state, seat))


@kernel
def prospects(state: State, rules: Rules, seat: int) -> float:
    """The score, with the bags and figures that may yet get home."""
    crew, left = state.crews[seat], units_left(state, rules)
    spare = left - units_to_deliver(state, rules, seat)
    wear = state.harm[truck_of(seat)] / rules.wreck_strikes
    hands = fitness(state, figures(state, seat))
    safety = 1 - (0.4 * wear * wear + 0.3 / (1 + hands * hands)) if spare < left - 1 else 1.0
    bags = crew.load * in_time(spare) * safety
    saved = count_bits(stranded(state, seat) & state.aboard) * (
        in_time(spare + 1) if left > 0 else 0.0
    )
    for figure in members(on_foot(state, seat)):
        cell = state.cell[figure]
        walk = max(distance(cell, cell_of(crew.pose)), 1)
        if has(state.carrying, figure):
            bags += in_time(spare - walk) * safety / (1 + 0.25 * walk)
        if cell != crew.home:
            saved += in_time(left - distance(cell, crew.home))
    return score(state, rules, seat) + rules.bag_points * bags + rules.stranded_cost * saved


@kernel
def standing(state: State, rules: Rules, seat: int) -> float:
    """The lead over the best rival, with a share of the bins. It counts for more near the end."""
    bags, power = 0, 1e-9
    for cell in members(state.stocked):
        bags += state.bags[cell]
    for each in range(rules.seats):
        power += fetching_power(state, rules, each)
    worth_of_power = rules.bag_points * bags / math.sqrt(bags * bags + power * power)
    own, best_rival = 0.0, -math.inf
    for each in range(rules.seats):
        hopes = prospects(state, rules, each) + worth_of_power * fetching_power(state, rules, each)
        if each == seat:
            own = hopes
        else:
            best_rival = max(best_rival, hopes)
    stake = max(rules.bag_points + rules.injury_cost, rules.strike_cost, rules.stranded_cost, 1)
    return squash(own - best_rival, stake * (0.5 + 0.3 * math.sqrt(units_left(state, rules))))


@kernel
def measure(state: State, rules: Rules, out: Metrics) -> None:
    """Fill in the metrics."""
    tally = state.tally
    out.rounds = state.turn
    out.bags_delivered = out.truck_damage = 0
    out.crew_lost = rules.seats * (1 + rules.helpers) - count_bits(state.hitched)
    for seat in range(rules.seats):
        out.score[seat] = score(state, rules, seat)
        out.bags_delivered += state.crews[seat].delivered
        out.truck_damage += state.harm[truck_of(seat)]
        out.crew_lost -= count_bits(figures(state, seat))
    out.bags_collected = tally.bags_collected
    out.distance = tally.distance / rules.seats
    if tally.cards > 0:
        out.stopped_share = tally.stop_cards / tally.cards
    out.forced_stops = tally.forced_stops
    out.cards_lost = tally.cards_lost
    out.hard_stops = tally.hard_stops
    out.encounters = tally.encounters
    out.wrecks = count_bits(state.wrecks)
    out.isolations = tally.isolations
    out.driver_changes = tally.driver_changes
    out.rolls = tally.rolls + 2 * tally.hard_stops
    out.pieces_moved = (
        tally.cards + tally.distance + tally.steps + tally.bags_collected + tally.harmed
    )
