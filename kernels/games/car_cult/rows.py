"""Which rows of the components each seat has, and which an action uses.

A set of rows holds places in the list that `garage.cards` gives.
"""

from ludometry.kernels.kit import Rules, kernel, lowest_bit, members

from .decisions import COLLIDE, kind_of_move
from .state import ALLOCATE, BOOST, DONE, DROP_CALTROPS, DROP_OIL, FIRE, LAY_MINE, MOVE, State, cult
from .tracks import has_ram


@kernel
def rows_held(state: State, rules: Rules, seat: int) -> int:
    """The parts that the seat's cars were built with."""
    rows = 0
    for number in members(rules.cars & cult(seat)):
        for track in members(rules.builds[number].tracks):
            rows |= rules.builds[number].row[track]
    return rows


@kernel
def row_of(state: State, rules: Rules, action: int) -> int:
    """The part that an action puts a speed token on, or uses. Placing damage uses none."""
    build = rules.builds[state.active]
    if state.blow.unsettled or action == DONE:
        return 0
    if action >= FIRE:
        return int(build.row[action - FIRE])
    if state.phase == ALLOCATE:
        return int(build.row[action])
    tracks = tracks_used(state, rules, action) if state.phase == MOVE else 0
    return int(build.row[lowest_bit(tracks)]) if tracks != 0 else 0


@kernel
def tracks_used(state: State, rules: Rules, action: int) -> int:
    """The track behind a part of a move, if any. A step into an enemy uses a working ram."""
    build = rules.builds[state.active]
    if action == LAY_MINE:
        return build.mines
    if action == DROP_OIL:
        return build.oil
    if action == DROP_CALTROPS:
        return build.caltrops
    if action == BOOST:
        return build.turbo
    if has_ram(state, rules) and kind_of_move(state, rules, action) == COLLIDE:
        return build.ram
    return 0
