"""Measuring on the table: gaps, sight, and what lies in a car's way."""

import math

import numpy as np

from ludometry.kernels.kit import Rules, bit, distance_to_disc, kernel, members, passes_within

from .state import (
    BLOCKING,
    EDGE,
    FAR,
    HAIR,
    PIECES,
    SPILLED_CALTROPS,
    State,
    enemies,
    owner,
    place_in_cult,
)

# By heading: the step on a square grid, its length, and the unit vector.
STEP_X = np.array([1.0, 1, 0, -1, -1, -1, 0, 1])
STEP_Y = np.array([0.0, 1, 1, 1, 0, -1, -1, -1])
STRETCH = np.hypot(STEP_X, STEP_Y)
UNIT_X, UNIT_Y = STEP_X / STRETCH, STEP_Y / STRETCH
DIAGONAL = math.sqrt(2)


@kernel
def turned(heading: int, turns: int) -> int:
    """The heading after so many turns to the left."""
    return heading + turns & 7


@kernel
def gap_across(rules: Rules, x: float, y: float) -> float:
    """The gap between two cars whose centres are this far apart."""
    return max(math.sqrt(x * x + y * y) - 2 * rules.car_radius, 0.0)


@kernel
def gap_to(state: State, enemy: int) -> float:
    """The active car's gap to an enemy, as last measured."""
    return state.gap[place_in_cult(enemy)]


@kernel
def measure_gaps(state: State, rules: Rules) -> int:
    """Measure from the active car to each enemy, and return the nearest."""
    car = state.cars[state.active]
    nearest, least = 0, FAR
    for enemy in members(enemies(state)):
        gap = gap_across(rules, state.cars[enemy].x - car.x, state.cars[enemy].y - car.y)
        state.gap[place_in_cult(enemy)] = gap
        if gap < least - HAIR:
            nearest, least = enemy, gap
    return nearest


@kernel
def in_sight(state: State, rules: Rules, enemy: int) -> bool:
    """Whether some line from the active car to the enemy clears each blocking piece."""
    car = state.cars[state.active]
    x, y = state.cars[enemy].x - car.x, state.cars[enemy].y - car.y
    length = max(math.sqrt(x * x + y * y), HAIR)
    ux, uy, hidden = x / length, y / length, False
    for index in members(rules.blocks):
        piece = state.pieces[index]
        core = piece.radius - rules.car_radius - HAIR
        hidden |= passes_within(piece.x - car.x, piece.y - car.y, ux, uy, length, core)
    return not hidden


@kernel
def look_around(state: State, rules: Rules) -> None:
    """Find the enemies in sight that a gun might reach. The gaps must be up to date."""
    reach = rules.builds[state.active].longest_range + rules.range_error + HAIR
    seen, nearest = 0, FAR
    for enemy in members(enemies(state)):
        gap = gap_to(state, enemy)
        if gap <= reach and in_sight(state, rules, enemy):
            seen |= bit(enemy)
            nearest = min(nearest, gap)
    state.act.seen, state.act.nearest_seen = seen, nearest


@kernel
def is_within(x: float, y: float, reach: float) -> bool:
    """Whether the offset is no longer than `reach`."""
    return x * x + y * y <= reach * reach


@kernel
def survey(state: State, rules: Rules) -> None:
    """List all that this move could reach, so that its steps need test nothing else.

    Mines and markers left later in the move are not listed, which is why they are not yet armed.
    """
    act, car = state.act, state.cars[state.active]
    reach = act.maximum + act.drifts * (DIAGONAL - 1) + rules.car_radius + 2 * HAIR
    reach += rules.builds[state.active].extra_reach
    blocks, rough = rules.blocks | state.caltrops, rules.rough | state.slicks
    cars = pieces = mines = 0
    for index in members(state.alive & ~bit(state.active)):
        other = state.cars[index]
        if is_within(other.x - car.x, other.y - car.y, reach + rules.car_radius):
            cars |= bit(index)
    for index in members(blocks | rough):
        piece = state.pieces[index]
        if is_within(piece.x - car.x, piece.y - car.y, reach + piece.radius):
            pieces |= bit(index)
    for index in members(state.mined):
        mine = state.mines[index]
        if rules.mine_trigger.anyone or mine.seat != owner(state.active):
            span = reach + rules.weapons[mine.weapon].range
            if is_within(mine.x - car.x, mine.y - car.y, span):
                mines |= bit(index)
    act.cars_near, act.mines_near = cars, mines
    act.blocks_near, act.rough_near = pieces & blocks, pieces & rough


@kernel
def distance_to_car(
    state: State, rules: Rules, x: float, y: float, heading: int, other: int
) -> float:
    """How far a car goes from here before it closes on another and touches it."""
    car, ux, uy = state.cars[other], UNIT_X[heading], UNIT_Y[heading]
    return distance_to_disc(car.x - x, car.y - y, ux, uy, 2 * rules.car_radius)


@kernel
def run_ahead(
    state: State, rules: Rules, x: float, y: float, heading: int, blocks: int, cars: int
) -> tuple[float, int]:
    """The distance from here to the edge or the first of these blocks and cars, and which it is."""
    across = rules.edge_x[heading] - x * STEP_X[heading]
    up = rules.edge_y[heading] - y * STEP_Y[heading]
    run, met = max(min(across, up), 0.0) * STRETCH[heading], EDGE
    ux, uy = UNIT_X[heading], UNIT_Y[heading]
    for index in members(blocks):
        piece = state.pieces[index]
        length = distance_to_disc(piece.x - x, piece.y - y, ux, uy, piece.radius + rules.car_radius)
        if length < run - HAIR:
            run, met = length, BLOCKING if index < PIECES else SPILLED_CALTROPS
    for other in members(cars):
        length = distance_to_car(state, rules, x, y, heading, other)
        if length < run - HAIR:
            run, met = length, other
    return run, met


@kernel
def run_from_here(state: State, rules: Rules, heading: int) -> tuple[float, int]:
    """The active car's run in mid-move. It is right as far as the move can reach."""
    act, car = state.act, state.cars[state.active]
    return run_ahead(state, rules, car.x, car.y, heading, act.blocks_near, act.cars_near)


@kernel
def mines_tripped(
    state: State, rules: Rules, x: float, y: float, heading: int, length: float
) -> int:
    """The armed mines that a straight step from here would set off."""
    tripped, ux, uy = 0, UNIT_X[heading], UNIT_Y[heading]
    for index in members(state.act.mines_near):
        mine = state.mines[index]
        reach = rules.weapons[mine.weapon].range + rules.car_radius + HAIR
        if passes_within(mine.x - x, mine.y - y, ux, uy, length, reach):
            tripped |= bit(index)
    return tripped if length > HAIR else 0
