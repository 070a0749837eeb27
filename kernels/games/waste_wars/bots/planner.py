"""How the bots lay travel cards."""

from ludometry.kernels.kit import (
    Record,
    Rng,
    Rules,
    Weights,
    bit,
    chance,
    has,
    kernel,
    members,
    pick_member,
)

from ..driving import is_blocked
from ..state import (
    TRUCKS,
    State,
    at_full_speed,
    crippled,
    has_driver,
    helpers,
    is_wrecked,
    on_foot,
    pieces_of,
    place_of,
    seat_of,
    truck_of,
    units_left,
)
from ..streets import (
    BLOCKADE,
    FULL,
    HALF_SPEED,
    NO_ROUTE,
    NOWHERE,
    SMOOTH_AT_FULL_SPEED,
    STOP,
    cell_of,
    distance,
    heading_of,
    pose_at,
)

FAR = 1 << 20


class Aim(Record):
    """Where a plan is heading: the best of some bins or, if there are none, one goal."""

    bins: int
    goal: int
    hunting: bool
    watched: int  # the cells that a cautious crew avoids
    crippled: int


@kernel
def choose_card(state: State, rules: Rules, weights: Weights, allowed: int, mind: Rng) -> int:
    """Wait for the crew, stop at the goal, or else drive towards it."""
    seat = seat_of(state.piece)
    pose = state.crews[seat].plan.pose
    if waits_for_crew(state, weights, seat):
        return STOP
    aim = Aim()
    set_aim(state, rules, weights, seat, aim)
    if has_arrived(state, rules, weights, seat, aim):
        return STOP
    cards = candidates(state, rules, weights, seat, allowed)
    if cards == 0:
        return STOP
    if has(cards, FULL) and chance(mind, weights.haste, 6):
        return FULL
    best, least = 0, FAR
    for card in members(cards):
        after = rules.after[pose, card]
        value = value_of(state, rules, weights, aim, after) >> 1
        value += danger(weights, aim, cell_of(after))
        best = among_the_best(best, card, least - value)
        least = min(least, value)
    return pick_member(mind, best)


@kernel
def among_the_best(best: int, option: int, better_by: int) -> int:
    """The best options so far, after one more is weighed against them."""
    kept = best if better_by <= 0 else 0
    return kept | bit(option) if better_by >= 0 else kept


@kernel
def danger(weights: Weights, aim: Aim, cell: int) -> int:
    """What a cautious crew holds against a cell that a rival can see."""
    return weights.caution if has(aim.watched, cell) else 0


@kernel
def waits_for_crew(state: State, weights: Weights, seat: int) -> bool:
    """The first cards are stops while a driver is found, or helpers nearby walk back."""
    crew = state.crews[seat]
    waits = (crew.plan.laid == 0) & (not has_driver(state, seat))
    for figure in members(on_foot(state, seat)):
        away = distance(state.cell[figure], cell_of(crew.pose))
        waits |= (crew.plan.laid < max(away, 1)) & (away <= weights.wait_within)
    return waits


@kernel
def set_aim(state: State, rules: Rules, weights: Weights, seat: int, aim: Aim) -> None:
    """The shed when it is time. Before that, a rival if the style says so, or else the bins."""
    crew = state.crews[seat]
    aim.goal, aim.crippled = crew.home, crippled(state, rules, seat)
    if weights.caution > 0:
        for truck in members(state.in_play & TRUCKS & ~pieces_of(seat)):
            aim.watched |= rules.sight[place_of(state, truck)]
    left = units_left(state, rules) - crew.plan.laid
    is_late = left <= rules.cost[aim.crippled, crew.plan.pose, crew.home] + weights.spare_units
    has_enough = 100 * crew.delivered >= weights.quit_share * state.tally.bags
    emptied, unloaded = stops_planned(state, rules, weights, seat)
    is_laden = (crew.load >= weights.bank_load) & (not unloaded)
    if is_late | has_enough | is_laden | (helpers(state, seat) == 0):
        return
    units = rules.turns * rules.travel_units
    if 100 * (units - left) < max(weights.hunt, weights.blockade) * units:
        prey = nearest_rival(state, rules, seat)
        if prey != NOWHERE:
            aim.hunting = 100 * (units - left) < weights.hunt * units
            shed = state.crews[seat_of(prey)].shed
            aim.goal = place_of(state, prey) if aim.hunting else BLOCKADE + shed
            return
    aim.bins = state.stocked & ~emptied


@kernel
def stops_planned(state: State, rules: Rules, weights: Weights, seat: int) -> tuple[int, bool]:
    """The cells that the plan has stopped beside often enough, and whether it stops at home."""
    crew = state.crews[seat]
    pose, once, twice, thrice, at_home = crew.pose, 0, 0, 0, False
    for unit in range(crew.plan.laid):
        card = crew.plan.cards[unit]
        beside = rules.beside[cell_of(pose)] if card == STOP else 0
        once, twice, thrice = once | beside, twice | once & beside, thrice | twice & beside
        at_home |= (card == STOP) & (cell_of(pose) == crew.home)
        pose = rules.after[pose, card]
    return (once, twice, thrice)[weights.bin_stops - 1], at_home


@kernel
def nearest_rival(state: State, rules: Rules, seat: int) -> int:
    """The nearest helper of a rival who can still collect, if there is one."""
    here, nearest, least = cell_of(state.crews[seat].plan.pose), NOWHERE, FAR
    for rival in range(rules.seats):
        if rival != seat and not is_wrecked(state, rival):
            for figure in members(helpers(state, rival)):
                away = distance(here, place_of(state, figure))
                if away < least:
                    nearest, least = figure, away
    return nearest


@kernel
def value_of(state: State, rules: Rules, weights: Weights, aim: Aim, pose: int) -> int:
    """Twice the least of cost minus worth, in tenths of a card, and 1 more unless it is there."""
    if weights.reckless and at_full_speed(pose):
        pose = pose_at(cell_of(pose), heading_of(pose), HALF_SPEED)
    if aim.bins == 0:
        cost = rules.cost[aim.crippled, pose, aim.goal]
        return 20 * cost + (cost > 0)
    least = FAR
    for cell in members(aim.bins):
        cost = rules.cost[aim.crippled, pose, cell]
        worth = weights.greed * state.bags[cell] - danger(weights, aim, cell)
        least = min(least, 2 * (10 * cost - worth) + (cost > 0))
    return least


@kernel
def has_arrived(state: State, rules: Rules, weights: Weights, seat: int, aim: Aim) -> bool:
    """At one of the best goals or, for a hunter, out of the shed and in sight of its prey."""
    crew = state.crews[seat]
    pose = crew.plan.pose
    if aim.hunting and cell_of(pose) != crew.home and not at_full_speed(pose):
        out_of_reach = rules.cost[aim.crippled, pose, aim.goal] == NO_ROUTE
        if out_of_reach or has(rules.sight[cell_of(pose)], aim.goal):
            return True
    return value_of(state, rules, weights, aim, pose) & 1 == 0


@kernel
def candidates(state: State, rules: Rules, weights: Weights, seat: int, allowed: int) -> int:
    """The moving cards that do not jolt, and that no truck without a driver would block."""
    pose = state.crews[seat].plan.pose
    cards = allowed & ~bit(STOP) & ~(bit(FULL) if weights.haste == 0 else 0)
    if at_full_speed(pose) and not weights.reckless:
        cards &= SMOOTH_AT_FULL_SPEED
    parked = 0
    for rival in range(rules.seats):
        parked |= bit(truck_of(rival)) if rival != seat and not has_driver(state, rival) else 0
    if parked != 0:
        for card in members(cards):
            if is_blocked(state, rules, seat, pose, card, parked):
                cards &= ~bit(card)
    return cards
