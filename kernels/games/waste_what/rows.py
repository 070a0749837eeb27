"""Which rows of `waste_cards` an action reuses.

A set of rows holds places in the list that `components.cards` gives. A Combo card counts as the
row with the same face, if there is one.
"""

from ludometry.kernels.kit import Rules, bit, has, kernel, members

from .cards import face_of
from .components import MOST_ROWS
from .state import (
    BUILDING,
    FETCHING,
    HELPED_JOB,
    PICKING,
    START_JOB,
    TABLE,
    USING,
    State,
    is_card,
)


@kernel
def rows_with(state: State, rules: Rules, cards: int) -> int:
    """The rows of some open cards."""
    rows = 0
    for card in members(cards):
        for row in range(MOST_ROWS):
            if rules.row_faces[row] == face_of(state.cards[card]):
                rows |= bit(row)
    return rows


@kernel
def row_of(state: State, rules: Rules, action: int) -> int:
    """The card that an action commits to a job. Recycling, storing and burning use none."""
    phase = state.phase
    if phase == USING and action == START_JOB:
        return rows_with(state, rules, bit(state.picked))
    from_storage = phase == PICKING and not has(state.at[TABLE], action)
    helped = phase == FETCHING and state.purpose == HELPED_JOB
    if is_card(action) and (from_storage or helped or phase == BUILDING):
        return rows_with(state, rules, bit(action))
    return 0
