"""How the bots play. Every style is this one policy with its own weights."""

from ludometry.kit import (
    Array,
    Rng,
    Rules,
    Weights,
    bit,
    count_bits,
    has,
    kernel,
    members,
    offered_set,
    pick_member,
)

from ..moves import BACK, DROP, ENTER, FORWARD, JOIN, LEFT, LIFT, LOOK, REDRAW, RIGHT, STOP, options
from ..scoring import lead
from ..state import FARTHEST, TRENCH, State, colour, in_retreat, on_the_field, rank, ranked_above


@kernel
def choose(state: State, rules: Rules, weights: Weights, actions: Array, n: int, mind: Rng) -> int:
    """What the policy wants or, if that has been forbidden, the nearest thing to it."""
    allowed = offered_set(actions, n, options(state, rules))
    action = wanted(state, rules, weights, allowed, mind)
    if has(allowed, action):
        return action
    return BACK if has(allowed, BACK) else pick_member(mind, allowed)


@kernel
def wanted(state: State, rules: Rules, weights: Weights, allowed: int, mind: Rng) -> int:
    """The first of the policy's rules that applies."""
    move, seat = state.move, state.seat
    leader, here = rank(move.leader), move.place
    heavy = state.seen[seat] & ranked_above(leader)
    if has(allowed, DROP) and has(heavy, state.load[move.leader]) and state.pile[here] == 0:
        return DROP
    if in_retreat(state, rules):
        if weights.linger and has(allowed, STOP) and lead(state, rules, seat) < 0:
            return STOP
        return head_for(state, rules, weights, allowed, TRENCH)
    if has(state.loaded, move.leader):
        return head_for(state, rules, weights, allowed, TRENCH)
    early = 100 * state.round <= weights.redraw_until * rules.turn_limit
    if has(allowed, REDRAW) and leader <= weights.redraw_up_to and early:
        return REDRAW
    if state.pile[here] & ~heavy != 0:
        unsure = leader <= weights.look_up_to and rules.depth[seat, here] >= weights.look_depth
        if has(allowed, LOOK) and unsure:
            return LOOK
        return LIFT if has(allowed, LIFT) else STOP
    cells = open_cells(state, heavy)
    if here == TRENCH and (cells == 0 or stays_home(state, rules, weights)):
        return STOP
    goal = TRENCH if cells == 0 else pick_member(mind, best_cells(state, rules, weights, cells))
    return head_for(state, rules, weights, allowed, goal)


@kernel
def open_cells(state: State, heavy: int) -> int:
    """Cells with a card not known to be too heavy, and no soldier of this seat."""
    cells = state.piled
    for soldier in members(on_the_field(state) & colour(state.seat)):
        cells &= ~bit(state.place[soldier])
    if heavy & ~(state.soldiers | state.decks | state.infirmary[0] | state.infirmary[1]) != 0:
        for cell in members(cells):
            cells &= ~((state.pile[cell] & ~heavy == 0) << cell)
    return cells


@kernel
def stays_home(state: State, rules: Rules, weights: Weights) -> bool:
    """In the last round, late on with a lead, or when the field is crowded."""
    rounds_after = rules.turn_limit - state.round
    if rounds_after == 0 or count_bits(on_the_field(state)) >= weights.crowd:
        return True
    return rounds_after < weights.home_rounds and lead(state, rules, state.seat) > 0


@kernel
def best_cells(state: State, rules: Rules, weights: Weights, cells: int) -> int:
    """The nearest of some cells. Caution adds the shellfire on the way home to the distance."""
    best, least = 0, 1e9
    for distance in range(1, FARTHEST + 1):
        ring = cells & rules.cells_at_distance[state.seat, state.move.place, distance]
        if ring != 0 and weights.caution == 0:
            return ring
        for cell in members(ring):
            cost = distance + weights.caution * rules.exposure[state.seat, cell] / 10
            if cost < least:
                best, least = 0, cost
            best |= (cost == least) << cell
    return best


@kernel
def head_for(state: State, rules: Rules, weights: Weights, allowed: int, goal: int) -> int:
    """Stack up for a long walk. Then reach the goal's row, and after that its column."""
    move = state.move
    deeper = rules.depth[state.seat, goal] - rules.depth[state.seat, move.place]
    across = rules.column[goal] - rules.column[move.place]
    distance = abs(deeper) + (0 if TRENCH in (goal, move.place) else abs(across))
    if has(allowed, JOIN) and move.size < weights.stack_size and distance >= weights.stack_distance:
        return JOIN
    if move.place == TRENCH:
        return ENTER + rules.column[goal]
    if deeper != 0:
        return FORWARD if deeper > 0 else BACK
    return RIGHT if across > 0 else LEFT
