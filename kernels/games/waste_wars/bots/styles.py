"""How the bots play. Every style is this one policy with its own weights."""

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    Weights,
    bit,
    count_bits,
    has,
    kernel,
    lowest_bit,
    members,
    offered_set,
    pick_member,
)

from ..choices import options
from ..state import (
    DRIVE,
    FIRE,
    STAY,
    STEP,
    State,
    is_wrecked,
    pieces_of,
    seat_of,
    units_left,
)
from ..streets import EAST, NORTH, SIDE, SOUTH, STOP, STRIDE, WEST, cell_of, distance
from .planner import among_the_best, choose_card


@kernel
def choose(state: State, rules: Rules, weights: Weights, actions: Array, n: int, mind: Rng) -> int:
    """What the policy wants among the actions that it is offered."""
    if n == 1:
        return actions[0]
    allowed = offered_set(actions, n, options(state, rules))
    if state.planning:
        action = choose_card(state, rules, weights, allowed, mind)
    else:
        action = choose_order(state, rules, weights, allowed, mind)
    return action if has(allowed, action) else pick_member(mind, allowed)


@kernel
def choose_order(state: State, rules: Rules, weights: Weights, allowed: int, mind: Rng) -> int:
    """The first of the policy's rules that applies."""
    figure, ways = state.piece, allowed >> STEP
    seat = seat_of(figure)
    crew = state.crews[seat]
    pausing = crew.plan.cards[state.unit + 1] == STOP
    if has(allowed, DRIVE):
        return DRIVE
    if weights.guns_first and has(allowed, FIRE):
        return FIRE
    if has(state.aboard, figure):
        if pausing and rules.beside[cell_of(crew.pose)] & state.stocked != 0:
            best = richest_bins(state, seat, ways)
            if best == 0 and is_lookout(state, rules, weights, figure, cell_of(crew.pose)):
                best = best_posts(state, rules, cell_of(crew.pose), ways)
            if best != 0:
                return STEP + any_of(mind, best)
        return FIRE if has(allowed, FIRE) else STAY
    cell = state.cell[figure]
    posted = is_lookout(state, rules, weights, figure, cell) and view(state, rules, cell) > 0
    if has(allowed, FIRE) & (pausing | posted | (state.harm[figure] > 0)):
        return FIRE
    ways &= towards(cell, crew.home if is_wrecked(state, seat) else cell_of(crew.pose))
    return STAY if posted or ways == 0 else STEP + any_of(mind, ways)


@kernel
def any_of(mind: Rng, ways: int) -> int:
    """One of some directions, at random if there is a choice."""
    return lowest_bit(ways) if ways & ways - 1 == 0 else pick_member(mind, ways)


@kernel
def richest_bins(state: State, seat: int, ways: int) -> int:
    """The directions of the bins with the most bags that no rider has been sent for."""
    here, riders = cell_of(state.crews[seat].pose), state.aboard & pieces_of(seat)
    best, most = 0, 1
    for way in range(4):
        cell = here + STRIDE[way] if has(ways, way) else here
        unclaimed = state.bags[cell] - count_bits(state.ordered[STEP + way] & riders)
        best = among_the_best(best, way, unclaimed - most)
        most = max(most, unclaimed)
    return best


@kernel
def towards(cell: int, goal: int) -> int:
    """The directions that shorten the distance."""
    down, across = goal // SIDE - cell // SIDE, goal % SIDE - cell % SIDE
    along_columns = bit(NORTH) if down < 0 else bit(SOUTH) if down > 0 else 0
    return along_columns | (bit(WEST) if across < 0 else bit(EAST) if across > 0 else 0)


@kernel
def is_lookout(state: State, rules: Rules, weights: Weights, figure: int, cell: int) -> bool:
    """The last helpers keep watch while they have ammunition, and ample time to walk home."""
    if weights.lookouts == 0:
        return False
    seat = seat_of(figure)
    number = figure - lowest_bit(pieces_of(seat))
    spare = units_left(state, rules) - distance(cell, state.crews[seat].home)
    on_duty = has(state.armed, figure) and spare > 2 * weights.spare_units
    return on_duty and number > rules.helpers - weights.lookouts


@kernel
def view(state: State, rules: Rules, cell: int) -> int:
    """The bags in the other bins that a building overlooks."""
    bags = 0
    if has(rules.buildings, cell):
        for other in members(rules.sight[cell] & state.stocked & ~bit(cell)):
            bags += state.bags[other]
    return bags


@kernel
def best_posts(state: State, rules: Rules, here: int, ways: int) -> int:
    """The directions of the buildings that overlook the most bags."""
    best, most = 0, 1
    for way in members(ways):
        bags = view(state, rules, here + STRIDE[way])
        best = among_the_best(best, way, bags - most)
        most = max(most, bags)
    return best
