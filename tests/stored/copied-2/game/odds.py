"""The game's pieces of chance, each played alone with the game's own kernels."""

from ludometry.kit import Arguments, Rng, Rules, below, bit, kernel, pick_member

from .moves import fate, redraw
from .rounds import draw_the_wounded, recruit
from .shells import barrage, shell_cell
from .state import State, cell_at, colour, rank


@kernel
def one_shell(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The cell that it lands on."""
    return shell_cell(rules, dice)


@kernel
def is_hit(rules: Rules, given: Arguments, depth: int, dice: Rng) -> bool:
    """Whether the shells that follow a move find a group at this depth."""
    cell = cell_at(rules, given.seat - 1, depth, given.column)
    barrages = 2 if rules.shell_timing.after_each else 1
    for _ in range(barrages * rules.shells_drawn_by[given.stack + given.others]):
        if shell_cell(rules, dice) == cell:
            return True
    return False


@kernel
def crossing(rules: Rules, given: Arguments, dice: Rng) -> int:
    """1 if the group walks out, waits, lifts and gets home unhit."""
    depth = 0
    while depth < given.depth:
        depth = min(depth + given.stack, given.depth)
        if is_hit(rules, given, depth, dice):
            return 0
    for _ in range(given.wait + rules.lifting.own_move):
        if is_hit(rules, given, depth, dice):
            return 0
    while depth > given.stack:
        depth -= given.stack
        if is_hit(rules, given, depth, dice):
            return 0
    return 1


@kernel
def one_rescue(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The fate of a card of either colour, other than the soldier himself."""
    soldier = 2 * (given.rank - 2)
    return fate(soldier, pick_member(dice, colour(below(dice, 2)) & ~bit(soldier)))


@kernel
def one_barrage(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The soldiers hit."""
    state = State()
    for soldier in range(given.cells_count):
        state.soldiers |= bit(soldier)
        state.soldiers_at[given.cells[soldier]] |= bit(soldier)
    barrage(state, rules, dice)
    return state.tally.hits[0]


@kernel
def redrawing(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The rank that a starting soldier ends with."""
    state = State()
    draw_the_wounded(state, rules, dice)
    soldier = 0
    for _ in range(rules.starting_soldiers):
        soldier = recruit(state, 0, dice)
    for _ in range(given.tries):
        if rank(soldier) < given.keep:
            soldier = redraw(state, soldier, dice)
    return rank(soldier)


ODDS = {
    "shell": one_shell,
    "crossing": crossing,
    "rescue": one_rescue,
    "barrage": one_barrage,
    "redraw": redrawing,
}
