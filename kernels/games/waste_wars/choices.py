"""The cards that may be laid, and the orders that may be given."""

from ludometry.kernels.kit import Array, Rules, bit, has, kernel, offer_set

from .driving import jolts
from .state import (
    DRIVE,
    FIRE,
    STAY,
    STEP,
    State,
    crippled,
    figures,
    pace,
    place_of,
    seat_of,
)
from .streets import FULL, REVERSE, STATIONARY, STOP

(
    AT_FULL, JOLTING, REVERSING_STRAIGHT, REVERSING_TURN,
    FIRING_ABOARD, FIRING_ON_FOOT, STEPPING_OFF, JUMPING, DRIVING,
) = range(9)  # fmt: skip
UNAVOIDABLE = -1


@kernel
def legal(state: State, rules: Rules, out: Array) -> int:
    """List the options."""
    return offer_set(out, options(state, rules))


@kernel
def options(state: State, rules: Rules) -> int:
    """The next card of a plan, or the next figure's order, as a set."""
    if state.planning:
        seat = seat_of(state.piece)
        return rules.cards[crippled(state, rules, seat), state.crews[seat].plan.pose]
    return legal_orders(state, rules, state.piece)


@kernel
def legal_orders(state: State, rules: Rules, figure: int) -> int:
    """The orders open to a figure, as a set."""
    seat, cell = seat_of(figure), place_of(state, figure)
    crew, aboard = state.crews[seat], has(state.aboard, figure)
    may_fire = has(state.able_to_fire, figure) & (rules.sight[cell] & crew.rival_cells != 0)
    wheel_is_free = figures(state, seat) & (state.drivers | state.ordered[DRIVE]) == 0
    may_drive = aboard & wheel_is_free & (pace(state, seat) == STATIONARY)
    riding, walking = rules.steps_off[crew.pose], rules.steps[cell]
    ways = int(riding if aboard else walking)
    orders = bit(STAY) if has(state.drivers, figure) else bit(STAY) | ways << STEP
    return orders | (bit(FIRE) if may_fire else 0) | (bit(DRIVE) if may_drive else 0)


@kernel
def kind_of(state: State, rules: Rules, action: int) -> int:
    """The action's place under `[actions]`. Stopping, staying and walking are always allowed."""
    seat, aboard = seat_of(state.piece), has(state.aboard, state.piece)
    if action in (STOP, STAY):
        return UNAVOIDABLE
    if action < STAY:
        if jolts(state.crews[seat].plan.pose, action):
            return JOLTING
        if action >= REVERSE:
            return REVERSING_STRAIGHT if action == REVERSE else REVERSING_TURN
        return AT_FULL if action == FULL else UNAVOIDABLE
    if action == FIRE:
        return FIRING_ABOARD if aboard else FIRING_ON_FOOT
    if action == DRIVE:
        return DRIVING
    if not aboard:
        return UNAVOIDABLE
    return STEPPING_OFF if pace(state, seat) == STATIONARY else JUMPING
