"""What a learned player sees, and what each of its actions would do."""

import math

from ludometry.kernels.kit import (
    Rules,
    View,
    begin_part,
    count_bits,
    has,
    kernel,
    members,
    see,
    see_amount,
    see_one,
)

from ..decisions import drift_side
from ..driving import shortfall
from ..scoring import lead, standing
from ..state import (
    AFTER_MOVE,
    ALLOCATE,
    ARMOUR,
    CARS,
    DONE,
    DOWNSHIFT,
    DRIFT_LEFT,
    DRIFT_RIGHT,
    ENGINE,
    FAR,
    FIRE,
    MOVE,
    START,
    TARGET,
    TURBO,
    TURN_LEFT,
    TURN_RIGHT,
    State,
    cult,
    enemies,
    owner,
)
from ..table import UNIT_X, UNIT_Y, gap_across, gap_to, run_ahead, run_from_here, turned
from ..tracks import defence

PLACING = AFTER_MOVE + 1
"""Beside the phases in which somebody decides."""
AN_ENGINE, A_DRIVER, A_GUNNER, A_FIXER, SOME_ARMOUR = range(TURBO + 1, TURBO + 6)
"""Beside the kinds of weapon."""


@kernel
def describe_state(state: State, rules: Rules, view: View) -> None:
    """The score, the car that acts or is hit, its nearest enemy and its move so far."""
    placing, seat = state.blow.unsettled, state.seat
    me = state.blow.car if placing else state.active
    car, act = state.cars[me], state.act
    see_one(view, PLACING if placing else state.phase, PLACING + 1)
    see_one(view, rules.max_rounds - state.round, 4)
    see(view, state.round / rules.max_rounds)
    see_amount(view, standing(state, rules, seat), 0, 1)
    see(view, lead(state, rules, seat) / 8)
    for cars in (state.alive & cult(seat), state.alive & cult(1 - seat)):
        see_one(view, count_bits(cars), 5)
        see(view, count_bits(cars & state.waiting) / 2)
    see(view, owner(me) != seat)
    describe_car(state, rules, me, view)
    if placing:
        begin_part(view, 1)
        see_one(view, state.blow.left, 6)
        see_one(view, state.blow.each, 4)
        return
    begin_part(view, 2)
    enemy = nearest_enemy(state, car.x, car.y)
    describe_car(state, rules, enemy, view)
    describe_place(state, rules, car.x, car.y, car.heading, view)
    if state.phase == MOVE:
        begin_part(view, 3)
        see(view, act.inches_left / 6)
        see_one(view, shortfall(state), 6)
        see_one(view, act.turns - act.turned, 4)
        see(view, act.moved > 0)
        see(view, act.drifted < act.drifts)
        see(view, act.nearest_seen < FAR)
    elif state.phase == ALLOCATE:
        begin_part(view, 4)
        see_one(view, act.income, 6)


@kernel
def describe_action(state: State, rules: Rules, action: int, view: View) -> None:
    """A track, a gear, a target, a shot or a part of a move."""
    me, phase = state.active, state.phase
    if state.blow.unsettled:
        begin_part(view, 1 if owner(state.blow.car) == state.seat else 2)
        describe_track(state, rules, state.blow.car, action, view)
    elif action >= FIRE:
        begin_part(view, 3)
        describe_track(state, rules, me, action - FIRE, view)
        see_amount(view, rules.builds[me].range[action - FIRE] - state.act.nearest_seen, -2, 5)
    elif phase == MOVE:
        describe_move(state, rules, action, view)
    elif action == DONE:
        see_one(view, phase, PLACING)
    elif phase in (START, DOWNSHIFT):
        begin_part(view, 4 + phase)
        gear = action if phase == START else state.cars[me].tokens[ENGINE] - action
        see_one(view, action, 5)
        describe_gear(state, rules, gear, view)
    elif phase == TARGET:
        begin_part(view, 6)
        describe_car(state, rules, action, view)
        see_amount(view, rules.builds[me].range[state.act.gun] - gap_to(state, action), -2, 5)
    else:
        begin_part(view, 5 + phase)
        describe_track(state, rules, me, action, view)
        car = state.cars[me]
        if action == ENGINE:
            describe_gear(state, rules, car.tokens[ENGINE] + 1, view)
        elif action < ENGINE:
            reach = rules.builds[me].range[action] + rules.builds[me].maximum[car.tokens[ENGINE]]
            gap = gap_from(state, rules, car.x, car.y, nearest_enemy(state, car.x, car.y))
            begin_part(view, 10)
            see_amount(view, reach - gap, -4, 10)


@kernel
def describe_move(state: State, rules: Rules, action: int, view: View) -> None:
    """Where a step or a turn would leave the car, and what it would run into."""
    car, act = state.cars[state.active], state.act
    if action in (TURN_LEFT, TURN_RIGHT):
        begin_part(view, 11)
        side = 1 if action == TURN_LEFT else -1
        see(view, act.first_turn == -side and act.turned > 0)
        see(view, 1.0)
        enemy = nearest_enemy(state, car.x, car.y)
        describe_heading(state, rules, car.x, car.y, turned(car.heading, side), enemy, view)
    elif action < DONE or action in (DRIFT_LEFT, DRIFT_RIGHT):
        begin_part(view, 12)
        way, inches = turned(car.heading, drift_side(action)), action if action < DONE else 1
        run, met = run_from_here(state, rules, way)
        length, hits = min(run, float(inches)), run < inches
        see(view, action > DONE)
        see(view, inches / 6)
        see(view, inches == act.inches_left)
        see_one(view, max(shortfall(state) - inches, 0), 3)
        see_one(view, -1 if not hits else 0 if met < CARS and has(enemies(state), met) else 1, 2)
        x, y = car.x + length * UNIT_X[way], car.y + length * UNIT_Y[way]
        describe_place(state, rules, x, y, car.heading, view)
    else:
        begin_part(view, 13)
        see_one(view, action - DONE, FIRE - DONE)
        see_one(view, shortfall(state) if action == DONE else -1, 5)


@kernel
def nearest_enemy(state: State, x: float, y: float) -> int:
    """The active car's enemy that is nearest to a place."""
    nearest, least = state.active, FAR * FAR
    for enemy in members(enemies(state)):
        apart = (state.cars[enemy].x - x) ** 2 + (state.cars[enemy].y - y) ** 2
        if apart < least:
            nearest, least = enemy, apart
    return nearest


@kernel
def gap_from(state: State, rules: Rules, x: float, y: float, other: int) -> float:
    """The gap between a car at this place and another."""
    return gap_across(rules, state.cars[other].x - x, state.cars[other].y - y)


@kernel
def reach_of(state: State, rules: Rules, number: int) -> int:
    """The longest range of the car's guns that work, or 0."""
    reach = 0
    for gun in members(state.cars[number].working & rules.builds[number].guns):
        reach = max(reach, rules.builds[number].range[gun])
    return reach


@kernel
def in_line(x: float, y: float, heading: int, radius: float) -> int:
    """1 if a disc at this offset lies on the way ahead, and otherwise 0."""
    ux, uy = UNIT_X[heading], UNIT_Y[heading]
    return int(min(x * ux + y * uy, radius - abs(x * uy - y * ux)) > 0)


@kernel
def clear_run(
    state: State, rules: Rules, x: float, y: float, heading: int, among: int
) -> tuple[float, int]:
    """`run_ahead` over the whole table. Sifting out what is not in line saves it most branches."""
    blocks = cars = 0
    for index in members(rules.blocks):
        piece = state.pieces[index]
        radius = piece.radius + rules.car_radius
        blocks |= in_line(piece.x - x, piece.y - y, heading, radius) << index
    for index in members(among):
        car = state.cars[index]
        cars |= in_line(car.x - x, car.y - y, heading, 2 * rules.car_radius) << index
    return run_ahead(state, rules, x, y, heading, blocks, cars)


@kernel
def describe_car(state: State, rules: Rules, number: int, view: View) -> None:
    """What is left of it, its speed, and what it can fight with."""
    car, build = state.cars[number], rules.builds[number]
    see(view, car.zones_left / 8)
    see_one(view, car.tokens[ENGINE], 6)
    see(view, car.undamaged[ENGINE] / 4)
    see(view, defence(state, rules, number) / 8)
    see(view, reach_of(state, rules, number) / 12)
    see(view, count_bits(car.working & build.guns))
    see(view, car.loaded & build.guns != 0)
    see(view, car.working & build.ram != 0)
    see(view, car.working & build.mines != 0)
    see(view, has(state.waiting, number))


@kernel
def describe_place(
    state: State, rules: Rules, x: float, y: float, heading: int, view: View
) -> None:
    """For the active car there: whom it could shoot, who could shoot it, and what lies ahead."""
    enemy = nearest_enemy(state, x, y)
    gap, reach = gap_from(state, rules, x, y, enemy), reach_of(state, rules, state.active)
    guns = rams = 0
    for other in members(enemies(state)):
        apart, build = gap_from(state, rules, x, y, other), rules.builds[other]
        speed = build.maximum[state.cars[other].tokens[ENGINE]]
        guns += apart <= reach_of(state, rules, other) + speed / 2
        rams += (apart <= speed) & (state.cars[other].working & build.ram != 0)
    see_amount(view, gap, 0, 28)
    see(view, gap < reach - rules.range_error)
    see(view, guns / 2)
    see(view, rams)
    describe_heading(state, rules, x, y, heading, enemy, view)


@kernel
def describe_heading(
    state: State, rules: Rules, x: float, y: float, heading: int, enemy: int, view: View
) -> None:
    """How nearly it points at an enemy, and the clear run along it."""
    across, up = state.cars[enemy].x - x, state.cars[enemy].y - y
    along = across * UNIT_X[heading] + up * UNIT_Y[heading]
    aim = along / max(math.sqrt(across * across + up * up), 0.1)
    run, met = clear_run(state, rules, x, y, heading, enemies(state))
    see(view, aim)
    see(view, met < CARS)
    see_amount(view, run - state.act.minimum, -6, 15)


@kernel
def describe_gear(state: State, rules: Rules, gear: int, view: View) -> None:
    """Its speeds, beside the run ahead and the gap to the nearest enemy."""
    car, build = state.cars[state.active], rules.builds[state.active]
    gear = min(gear, build.zones[ENGINE])
    run, _ = clear_run(state, rules, car.x, car.y, car.heading, 0)
    gap = gap_from(state, rules, car.x, car.y, nearest_enemy(state, car.x, car.y))
    see_one(view, gear, 7)
    see(view, build.minimum[gear] / 6)
    see(view, run < build.minimum[gear])
    see(view, gap < build.maximum[gear])
    see(view, gap < build.maximum[gear] + reach_of(state, rules, state.active))


@kernel
def describe_track(state: State, rules: Rules, number: int, track: int, view: View) -> None:
    """What is on it, and its tokens and undamaged zones."""
    car, build = state.cars[number], rules.builds[number]
    if track < ENGINE:
        weapon = rules.weapons[build.weapon[track]]
        role, punch = weapon.kind, weapon.punch
    else:
        crew = A_DRIVER if track == build.driver else A_GUNNER if track == build.gunner else A_FIXER
        role, punch = (
            AN_ENGINE if track == ENGINE else SOME_ARMOUR if track == ARMOUR else crew,
            0.0,
        )
    see_one(view, role, SOME_ARMOUR + 1)
    see_one(view, 3 * role + min(car.undamaged[track], 2), 3 * SOME_ARMOUR + 3)
    see_one(view, car.tokens[track], 3)
    see(view, car.tokens[track] == car.undamaged[track])
    see(view, punch)
