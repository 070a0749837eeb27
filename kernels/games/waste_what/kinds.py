"""The kinds of action that a study can forbid, in the order of `[actions]`."""

from ludometry.kernels.kit import Rules, count_bits, kernel

from .money import rise
from .state import (
    BUILDING,
    BURN,
    COMMUNITY,
    HELPED_JOB,
    PICKING,
    PLACING,
    RAISING,
    RECYCLE,
    SELL,
    SKILL,
    STORE,
    USING,
    State,
    is_card,
)

COMBINING, GROWING, HELPING, RECYCLING, STORING, HOARDING, SHEDDING, SALE, GIFT, ORGANISING = range(
    10
)
UNAVOIDABLE = -1


@kernel
def kind_of(state: State, rules: Rules, action: int) -> int:
    """Picking a card, reusing it alone and unaided, or burning it off the table is always open."""
    if state.phase == PICKING and action >= RECYCLE:
        return HELPING if action == HELPED_JOB else SHEDDING if action == BURN else RECYCLING
    if state.phase == USING and STORE <= action < BURN:
        return HOARDING if rise(state, rules, action - STORE) > 0 else STORING
    if state.phase == BUILDING and is_card(action):
        return COMBINING if count_bits(state.job.cards) == 1 else GROWING
    if state.phase == PLACING:
        return SALE if action == SELL else GIFT
    return ORGANISING if state.phase == RAISING and action == SKILL + COMMUNITY else UNAVOIDABLE
