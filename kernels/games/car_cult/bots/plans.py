"""How every style picks a heading and a distance for its move.

A player keeps no memory between decisions, so a plan is always worked out from where the move
began. That gives the same plan again at each of its turns.
"""

from ludometry.kernels.kit import (
    Record,
    Rules,
    Weights,
    count_bits,
    has,
    kernel,
    length_in_disc,
    lowest_bit,
    members,
)

from ..state import FAR, HAIR, State, enemies, whole_inches
from ..table import UNIT_X, UNIT_Y, gap_across, mines_tripped, run_ahead, turned
from ..tracks import has_ram
from ..upgrades import passed_closely

DECISIVE = 100.0
"""What a charge gains and a blocked way loses, in inches of position."""
SWIPE = 12.0
"""What passing an enemy with wheel spikes gains."""
HALF_CIRCLE = 4


class Plan(Record):
    """Turn so many times to the left, then go straight."""

    turns: int
    distance: int
    charge: bool
    cost: float


@kernel
def main_range(state: State, rules: Rules) -> int:
    """The range of the first gun that works, or -1 if none does."""
    build = rules.builds[state.active]
    guns = state.cars[state.active].working & build.guns
    return build.range[lowest_bit(guns)] if guns != 0 else -1


@kernel
def wanted_gap(state: State, rules: Rules, weights: Weights) -> float:
    """How far from its quarry the car would like to stop."""
    if has_ram(state, rules):
        return 0.0
    return max(main_range(state, rules), 0) * weights.standoff * 0.01


@kernel
def would_charge(
    state: State, rules: Rules, weights: Weights, enemy: int, run: float, gear: tuple[int, int]
) -> bool:
    """Whether to drive into an enemy this far ahead, with this minimum and maximum speed."""
    minimum, maximum = gear
    if has_ram(state, rules):
        return run < maximum - HAIR
    short = whole_inches(minimum - run)
    if main_range(state, rules) < 0:
        return short > 0
    damage = min(short, rules.crash_cap)
    dealt = min(damage, state.cars[enemy].zones_left)
    return dealt >= max(weights.crash_at, min(damage, state.cars[state.active].zones_left))


@kernel
def offer_plan(best: Plan, turns: int, distance: int, cost: float, charge: bool) -> None:
    """Keep the cheaper plan, and the earlier one on a tie."""
    if cost < best.cost - HAIR:
        best.turns, best.distance, best.cost, best.charge = turns, distance, cost, charge


@kernel
def hazards(state: State, rules: Rules, heading: int, distance: float) -> int:
    """The rough pieces and mines on a straight move."""
    x, y = state.cars[state.active].from_x, state.cars[state.active].from_y
    count = count_bits(mines_tripped(state, rules, x, y, heading, distance))
    ux, uy = UNIT_X[heading], UNIT_Y[heading]
    for index in members(state.act.rough_near):
        piece = state.pieces[index]
        count += length_in_disc(piece.x - x, piece.y - y, ux, uy, distance, piece.radius) > HAIR
    return count


@kernel
def try_heading(
    state: State, rules: Rules, weights: Weights, turns: int, wanted: float, best: Plan
) -> None:
    """Weigh the plans that begin with so many turns: a charge, a blocked way, or a clear one."""
    act, car, quarry = state.act, state.cars[state.active], state.cars[state.act.quarry]
    x, y, heading = car.from_x, car.from_y, turned(act.first_heading, turns)
    run, met = run_ahead(state, rules, x, y, heading, act.blocks_near, act.cars_near)
    gear = (act.minimum, act.maximum)
    if has(enemies(state), met) and would_charge(state, rules, weights, met, run, gear):
        offer_plan(best, turns, act.maximum, run - DECISIVE, True)
    elif run < act.minimum - HAIR:
        distance = whole_inches(run) if run <= act.minimum - 1 + HAIR else act.minimum
        offer_plan(best, turns, distance, DECISIVE - run, False)
    else:
        for distance in (act.minimum, min(act.maximum, whole_inches(run))):
            across = quarry.x - x - distance * UNIT_X[heading]
            up = quarry.y - y - distance * UNIT_Y[heading]
            cost = abs(gap_across(rules, across, up) - wanted)
            if act.within_spikes != 0:
                passed = passed_closely(state, rules, x, y, heading, float(distance))
                cost -= SWIPE * count_bits(passed)
            if cost < best.cost:
                cost += weights.caution * hazards(state, rules, heading, float(distance))
                offer_plan(best, turns, distance, cost, False)


@kernel
def plan_move(state: State, rules: Rules, weights: Weights, most_turns: int, best: Plan) -> None:
    """Try 0 turns, 1 left, 1 right, 2 left and so on. One turn made rules out the other side."""
    wanted, best.cost = wanted_gap(state, rules, weights), FAR
    side = state.act.first_turn
    most = min(most_turns, HALF_CIRCLE - 1 if side < 0 else HALF_CIRCLE)
    for attempt in range(min(2 * most + 1, 2 * HALF_CIRCLE) if side == 0 else most + 1):
        alternating = (attempt + 1 >> 1) * (2 * (attempt & 1) - 1)
        turns = alternating if side == 0 else attempt * side
        try_heading(state, rules, weights, turns, wanted, best)


@kernel
def plan_straight(state: State, rules: Rules, weights: Weights, heading: int, best: Plan) -> None:
    """The best plan along a heading that is already settled."""
    best.cost, turns = FAR, heading - state.act.first_heading
    try_heading(state, rules, weights, turns, wanted_gap(state, rules, weights), best)
