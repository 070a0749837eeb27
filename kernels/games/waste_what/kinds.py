"""The kinds of action that a study can forbid, in the order of `[actions]`."""

from ludometry.kernels.kit import Rules, count_bits, has, kernel

from .leftovers import may_recycle
from .money import rise, spare
from .skills import easy_cards
from .state import (
    BUILDING,
    BURN,
    COMMUNITY,
    MOST_OPEN,
    PICKING,
    PLACING,
    RAISING,
    SELL,
    SKILL,
    START_JOB,
    STORE,
    TABLE,
    USING,
    State,
)

COMBINING, GROWING, HELPING, RECYCLING, STORING, HOARDING, SHEDDING, SALE, GIFT, ORGANISING = range(
    10
)
UNAVOIDABLE = -1


@kernel
def kind_of(state: State, rules: Rules, action: int) -> int:
    """Picking or burning a card on the table can never be forbidden."""
    if state.phase == PICKING and has(state.at[0] | state.at[1], action):
        return kind_of_fetching(state, rules, action)
    if state.phase == USING:
        return kind_of_use(state, rules, state.picked, action)
    if state.phase == BUILDING and action < MOST_OPEN:
        return COMBINING if count_bits(state.job.cards) == 1 else GROWING
    if state.phase == PLACING:
        return SALE if action == SELL else GIFT
    return ORGANISING if state.phase == RAISING and action == SKILL + COMMUNITY else UNAVOIDABLE


@kernel
def kind_of_use(state: State, rules: Rules, card: int, action: int) -> int:
    """The kind of one use of a card."""
    if action == START_JOB:
        return UNAVOIDABLE if has(easy_cards(state), card) else HELPING
    if action < STORE:
        return RECYCLING
    if action < BURN:
        return HOARDING if rise(state, rules, action - STORE) > 0 else STORING
    return UNAVOIDABLE if has(state.at[TABLE], card) else SHEDDING


@kernel
def kind_of_fetching(state: State, rules: Rules, card: int) -> int:
    """A stored card cannot be put down again, so picking it counts as its likely use."""
    if has(state.reusable, card):
        return kind_of_use(state, rules, card, START_JOB)
    if not (may_recycle(state, rules, card, 0) or may_recycle(state, rules, card, 1)):
        return SHEDDING
    return RECYCLING if spare(state, rules, int(has(state.at[1], card))) >= 0 else UNAVOIDABLE
