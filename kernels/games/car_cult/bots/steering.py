"""How every style carries out its plan, one action at a time."""

from ludometry.kernels.kit import (
    Rules,
    Weights,
    bit,
    first_bits,
    has,
    highest_bit,
    kernel,
    lowest_bit,
)

from ..attacks import loaded_guns
from ..state import (
    DONE,
    DRIFT_LEFT,
    DRIFT_RIGHT,
    DROP_CALTROPS,
    DROP_OIL,
    HAIR,
    LAY_MINE,
    TURN_LEFT,
    TURN_RIGHT,
    State,
    whole_inches,
)
from ..table import DIAGONAL, UNIT_X, UNIT_Y, run_from_here, turned
from .plans import Plan, main_range, plan_move, plan_straight


@kernel
def quarry_along(state: State, heading: int) -> float:
    """How far the quarry's centre lies in the direction of a heading."""
    car, quarry = state.cars[state.active], state.cars[state.act.quarry]
    return (quarry.x - car.x) * UNIT_X[heading] + (quarry.y - car.y) * UNIT_Y[heading]


@kernel
def steer(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """Turn, lay a mine or a marker, drive, drift, face the quarry and stop."""
    act, heading, plan = state.act, state.cars[state.active].heading, Plan()
    if act.first_step > 1 and not weights.passing_shots:
        plan.distance = act.first_step + act.drifts  # the first step leaves room for each drift
    elif act.first_step > 0:
        plan_straight(state, rules, weights, act.course, plan)
    elif act.maximum > 0 and not holds_still(state, rules, weights, allowed):
        may_turn = has(allowed, TURN_LEFT) or act.turned > 0
        plan_move(state, rules, weights, act.turns if may_turn else 0, plan)
        action = TURN_LEFT if plan.turns > 0 else TURN_RIGHT
        if act.turned < abs(plan.turns) and has(allowed, action):
            return action
        if plan.distance > 0 and heading != turned(act.first_heading, plan.turns):
            plan_straight(state, rules, weights, heading, plan)
        if has(allowed, LAY_MINE) and outruns_mine(state, rules, plan.distance):
            return LAY_MINE
        markers = allowed & (bit(DROP_OIL) | bit(DROP_CALTROPS))
        if markers != 0 and plan.distance > rules.marker_radius + rules.car_radius:
            return lowest_bit(markers)
    to_go = min(plan.distance - (act.maximum - act.inches_left), act.inches_left)
    if to_go > 0:
        return next_step(state, rules, weights, to_go, plan.charge, allowed)
    return face_quarry(state, allowed)


@kernel
def holds_still(state: State, rules: Rules, weights: Weights, allowed: int) -> bool:
    """Whether to pull the handbrake: there is a target for the main gun."""
    if not (weights.handbrake and has(allowed, DONE)):
        return False
    return state.act.nearest_seen <= main_range(state, rules) + HAIR


@kernel
def outruns_mine(state: State, rules: Rules, distance: int) -> bool:
    """Whether the move ends clear of a mine laid at its start."""
    build = rules.builds[state.active]
    return distance > build.range[lowest_bit(build.mines)] + rules.car_radius + HAIR


@kernel
def next_step(
    state: State, rules: Rules, weights: Weights, to_go: int, charge: bool, allowed: int
) -> int:
    """One long step, and then an inch at a time, drifting towards the quarry where it can."""
    heading = state.cars[state.active].heading
    straight = to_go if charge else to_go - state.act.drifts
    if straight > 0:
        if weights.passing_shots and loaded_guns(state, rules) != 0:
            abreast = whole_inches(quarry_along(state, heading))
            straight = abreast if 0 < abreast < straight else straight
        return straight
    leftwards = quarry_along(state, turned(heading, 2))
    action, side = (DRIFT_LEFT, 1) if leftwards > 0 else (DRIFT_RIGHT, -1)
    if abs(leftwards) > 1 + HAIR and has(allowed, action):
        run, _ = run_from_here(state, rules, turned(heading, side))
        if run >= DIAGONAL - HAIR:
            return action
    return 1


@kernel
def face_quarry(state: State, allowed: int) -> int:
    """Turn while that points more nearly at the quarry, and then stop."""
    heading = state.cars[state.active].heading
    left, right = quarry_along(state, turned(heading, 1)), quarry_along(state, turned(heading, -1))
    action = TURN_LEFT if left >= right - HAIR else TURN_RIGHT
    better = max(left, right) > quarry_along(state, heading) + HAIR
    return action if better & has(allowed, action) else DONE


@kernel
def instead_of(state: State, action: int, allowed: int) -> int:
    """The nearest thing to a forbidden step or stop: a shorter step, or one to the minimum."""
    act = state.act
    wanted = action if action < DONE else max(act.minimum - whole_inches(act.moved), 0)
    shorter = allowed & first_bits(wanted + 1)
    if shorter != 0:
        return highest_bit(shorter)
    return DONE if has(allowed, DONE) else lowest_bit(allowed)
