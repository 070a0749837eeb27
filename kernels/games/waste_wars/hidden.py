"""What a seat cannot know: the plans and orders that its rivals have yet to show."""

from ludometry.kernels.kit import Rng, Rules, kernel

from .state import ACTIONS, STAY, State, pieces_of, truck_of
from .turns import choosers, clear_plan


@kernel
def redeal(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """Rivals take back their cards or orders, and choose again when `seat` has finished."""
    state.waiting |= choosers(state, rules) & ~pieces_of(seat)
    for order in range(STAY, ACTIONS):
        state.ordered[order] &= pieces_of(seat)
    for rival in range(rules.seats):
        if state.planning and rival != seat:
            clear_plan(state.crews[rival])


def forget(state: State, rules: Rules, seat: int) -> None:
    """Undo each rival's choices, one by one."""
    for rival in set(range(rules.seats)) - {seat}:
        for order, given in enumerate(state.ordered & pieces_of(rival)):
            state.ordered[order] -= given
            state.waiting |= given
        plan = state.crews[rival].plan
        while state.planning and plan.laid:
            plan.laid -= 1
            plan.cards[plan.laid] = 0
            plan.pose = state.crews[rival].pose
            state.waiting |= 1 << truck_of(rival)
