"""The barrage."""

from ludometry.kit import Rng, Rules, bit, count_bits, has, kernel, members, roll, tell

from .state import NOBODY, State, colour, in_retreat, lay_on_pile, on_the_field


@kernel
def roll_line(rules: Rules, dice: Rng) -> int:
    """A row or column. A face that names none is rolled again."""
    line = NOBODY
    while line == NOBODY:
        line = rules.line_named_by[roll(dice, rules.die_sides)]
    return line


@kernel
def shell_cell(rules: Rules, dice: Rng) -> int:
    """One roll for the column, then one for the row."""
    column = roll_line(rules, dice)
    return roll_line(rules, dice) * rules.field_size + column


@kernel
def barrage(state: State, rules: Rules, dice: Rng) -> None:
    """The number of shells is fixed before the first one lands."""
    shells = rules.shells_drawn_by[count_bits(on_the_field(state))]
    state.tally.shells += shells
    state.shelled = 0
    for _ in range(shells):
        cell = shell_cell(rules, dice)
        state.shelled |= bit(cell)
        tell(dice, NOBODY, "a shell lands on {:cell}", cell)
        if state.soldiers_at[cell] != 0:
            wound_everyone_at(state, rules, cell, dice)


@kernel
def wound_everyone_at(state: State, rules: Rules, cell: int, dice: Rng) -> None:
    """The first mover's soldiers fall first, lowest first, each on top of his load."""
    for turn in range(2):
        seat = (state.first + turn) % 2
        for soldier in members(state.soldiers_at[cell] & colour(seat)):
            state.tally.hits[seat] += 1
            if in_retreat(state, rules):
                state.dead |= bit(soldier)
                tell(dice, seat, "{:card} is hit and dies", soldier)
                continue
            if has(state.loaded, soldier):
                lay_on_pile(state, cell, state.load[soldier])
            lay_on_pile(state, cell, soldier)
            tell(dice, seat, "{:card} is hit and lies wounded", soldier)
    state.soldiers &= ~state.soldiers_at[cell]
    state.loaded &= ~state.soldiers_at[cell]
    state.soldiers_at[cell] = 0
