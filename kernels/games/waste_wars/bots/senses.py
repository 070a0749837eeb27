"""What a learned player sees, and what each of its actions would do."""

from ludometry.kernels.kit import (
    Rules,
    View,
    begin_part,
    bit,
    count_bits,
    has,
    kernel,
    members,
    see,
    see_amount,
    see_one,
)

from ..driving import jolts
from ..scoring import banked
from ..state import (
    FIRE,
    STEP,
    TRUCKS,
    State,
    crippled,
    figures,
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
from ..streets import CELLS, STOP, STRIDE, cell_of, distance, speed_of


@kernel
def describe_state(state: State, rules: Rules, view: View) -> None:
    """The race, the crew and its nearest rival, and then the plan or the figure."""
    seat, left = seat_of(state.piece), units_left(state, rules)
    crew, rival = state.crews[seat], nearest_rival(state, rules)
    best = -1000
    for other in range(rules.seats):
        if other != seat:
            best = max(best, hopes(state, rules, other))
    see_amount(view, (hopes(state, rules, seat) - best) / max(rules.bag_points, 1), -7, 7)
    see_amount(view, left, 0, 42)
    bags = 0
    for cell in members(state.stocked):
        bags += state.bags[cell]
    see(view, bags / 10)
    describe_crew(state, rules, seat, view)
    describe_crew(state, rules, rival, view)
    see_one(view, distance(cell_of(crew.pose), cell_of(state.crews[rival].pose)), 8)
    if state.planning:
        begin_part(view, 1)
        see_one(view, crew.plan.laid, 8)
        see_one(view, speed_of(crew.plan.pose), 4)
        see_one(view, stops_in_a_row(state, seat), 4)
        see_one(view, furthest_walker(state, seat, cell_of(crew.plan.pose)), 5)
        describe_pose(state, rules, crew.plan.pose, view)
        begin_part(view, 2)
        see_one(view, cell_of(crew.plan.pose), CELLS)
    else:
        begin_part(view, 3)
        figure = state.piece
        see_one(view, has(state.aboard, figure) + has(state.drivers, figure), 3)
        see_one(view, state.limit[figure] - state.harm[figure], 5)
        see(view, has(state.carrying, figure))
        see(view, has(state.armed, figure))
        see(view, state.fired[figure] / 2)
        see_one(view, speed_of(crew.pose), 4)
        see_one(view, stops_ahead(state, rules, seat), 4)
        see_one(view, rules.travel_units - state.unit - 1, 4)
        see_one(view, count_bits(state.ordered[FIRE] & pieces_of(seat)), 3)
        describe_cell(state, rules, place_of(state, figure), view)


@kernel
def describe_action(state: State, rules: Rules, action: int, view: View) -> None:
    """A card with the pose that it leads to, or an order with the cell."""
    seat = seat_of(state.piece)
    if state.planning:
        pose = state.crews[seat].plan.pose
        see_one(view, action, 8)
        see(view, jolts(pose, action))
        begin_part(view, 1 if action == STOP else 2)
        describe_pose(state, rules, rules.after[pose, action], view)
        return
    begin_part(view, 3)
    see_one(view, action - 8, 4)
    if action >= STEP:
        aboard, cell = has(state.aboard, state.piece), place_of(state, state.piece)
        cell += STRIDE[action - STEP]
        sent = count_bits(state.ordered[action] & state.aboard & pieces_of(seat)) * aboard
        see_one(view, max(state.bags[cell] - sent, 0), 3)
        see_one(view, sent, 2)
        begin_part(view, 4 + aboard)
        describe_cell(state, rules, cell, view)


@kernel
def hopes(state: State, rules: Rules, seat: int) -> int:
    """The points that are banked, and those in the truck."""
    return banked(state, rules, seat) + rules.bag_points * state.crews[seat].load


@kernel
def nearest_rival(state: State, rules: Rules) -> int:
    """The seat whose truck is nearest."""
    seat, nearest, least = seat_of(state.piece), 0, 1000
    for other in range(rules.seats):
        apart = distance(cell_of(state.crews[seat].pose), cell_of(state.crews[other].pose))
        if other != seat and apart < least:
            nearest, least = other, apart
    return nearest


@kernel
def describe_crew(state: State, rules: Rules, seat: int, view: View) -> None:
    """Its load, its hands and their injuries, and its truck."""
    crew, injuries = state.crews[seat], 0
    for figure in members(figures(state, seat)):
        injuries += state.harm[figure]
    see(view, crew.load / 4)
    see_one(view, count_bits(helpers(state, seat)), 5)
    see(view, injuries / 3)
    see(view, count_bits(on_foot(state, seat)) / 2)
    see(view, count_bits(on_foot(state, seat) & state.carrying) / 2)
    see(view, not has_driver(state, seat))
    see(view, 2 * state.harm[truck_of(seat)] / rules.wreck_strikes)
    see_one(view, 1 if is_wrecked(state, seat) else crippled(state, rules, seat) - 1, 2)
    see(view, distance(cell_of(crew.pose), crew.home) / 6)


@kernel
def describe_pose(state: State, rules: Rules, pose: int, view: View) -> None:
    """The ways home and to the bins from a planned pose, and the rivals that overlook it."""
    seat, cell = seat_of(state.piece), cell_of(pose)
    crew, slow = state.crews[seat], crippled(state, rules, seat)
    home, bins = rules.cost[slow, pose, crew.home], state.stocked & ~bins_visited(state, rules)
    see(view, min(home, 15) / 3)
    see(view, cell == crew.home)
    see_one(view, max(home + crew.plan.laid - units_left(state, rules) + 7, -1), 9)
    nearest, best, beside = 12, 12, 0
    for bin_ in members(bins):
        cost = rules.cost[slow, pose, bin_]
        nearest, best = min(nearest, cost), min(best, cost - state.bags[bin_])
    for bin_ in members(state.stocked & rules.beside[cell]):
        beside += state.bags[bin_]
    see_one(view, nearest, 5)
    see(view, best / 3)
    see_one(view, beside - 1, 5)
    see(view, bins & rules.beside[cell] != 0)
    see(view, furthest_walker(state, seat, cell) / 2)
    describe_threat(state, rules, cell, view)


@kernel
def describe_cell(state: State, rules: Rules, cell: int, view: View) -> None:
    """For a figure there: its bags, and the ways to its truck, to where that is going, and home."""
    seat = seat_of(state.piece)
    crew = state.crews[seat]
    see_one(view, state.bags[cell] - 1, 2)
    see(view, has(rules.buildings, cell))
    see_one(view, distance(cell, cell_of(crew.pose)), 5)
    see_one(view, distance(cell, cell_of(crew.plan.pose)), 5)
    see(view, distance(cell, crew.home) / 3)
    see_one(view, max(distance(cell, crew.home) - units_left(state, rules) + 3, -1), 5)
    see(view, state.stocked & rules.beside[cell] != 0)
    describe_threat(state, rules, cell, view)


@kernel
def describe_threat(state: State, rules: Rules, cell: int, view: View) -> None:
    """The rivals in sight of a cell, and the nearest of all."""
    riders = walkers = 0
    nearest = 12
    for piece in members(state.in_play & ~TRUCKS & ~pieces_of(seat_of(state.piece))):
        there = place_of(state, piece)
        nearest = min(nearest, distance(cell, there))
        if has(rules.sight[cell] | bit(cell), there):
            riders += has(state.aboard, piece)
            walkers += not has(state.aboard, piece)
    see(view, riders / 3)
    see(view, walkers / 2)
    see(view, nearest / 3)


@kernel
def furthest_walker(state: State, seat: int, cell: int) -> int:
    """The steps from a cell to the furthest of the crew on foot."""
    furthest = 0
    for figure in members(on_foot(state, seat)):
        furthest = max(furthest, distance(state.cell[figure], cell))
    return furthest


@kernel
def bins_visited(state: State, rules: Rules) -> int:
    """The cells that the plan so far stops beside."""
    crew, visited = state.crews[seat_of(state.piece)], 0
    pose = crew.pose
    for unit in range(crew.plan.laid):
        if crew.plan.cards[unit] == STOP:
            visited |= rules.beside[cell_of(pose)]
        pose = rules.after[pose, crew.plan.cards[unit]]
    return visited


@kernel
def stops_in_a_row(state: State, seat: int) -> int:
    """How many stops the plan so far ends with."""
    plan, stops = state.crews[seat].plan, 0
    while stops < plan.laid and plan.cards[plan.laid - 1 - stops] == STOP:
        stops += 1
    return stops


@kernel
def stops_ahead(state: State, rules: Rules, seat: int) -> int:
    """How many stops follow this unit's card, up to the turn's end."""
    unit = state.unit + 1
    while unit < rules.travel_units and state.crews[seat].plan.cards[unit] == STOP:
        unit += 1
    return unit - state.unit - 1
