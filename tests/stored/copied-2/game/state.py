"""The cards, the field and where everything stands.

Cards 0 to 25 are red and 26 to 51 black, each colour in rising order. A group of cards or of cells
is a set held in one integer. Cell numbers run along each row, from seat 1's trench.
"""

from typing import Any

from ludometry.kit import Array, Record, Rules, bit, field, first_bits, kernel

CARDS = 52
PER_COLOUR = 26
MOST_CELLS = 36
TRENCH = MOST_CELLS
"""The place of a soldier in his own trench."""
FARTHEST = 10
NOBODY = -1


class Move(Record):
    """The group that is moving now."""

    leader: int
    group: int
    size: int
    place: int
    steps: int
    lifted: bool
    dropped: bool


class Tally(Record):
    """What has happened so far."""

    hits: Array = field(int, 2)
    rescues: Array = field(int, 2)
    shells: int
    revived: int
    redraws: int
    looks: int
    drops: int
    stack_moves: int


class State(Record):
    """A game in progress."""

    round: int
    seat: int
    first: int
    move: Move
    soldiers: int
    ready: int
    loaded: int
    decks: int
    dead: int
    infirmary: Array = field(int, 2)
    seen: Array = field(int, 2)
    soldiers_at: Array = field(int, MOST_CELLS + 1)
    place: Array = field("i1", CARDS)
    load: Array = field("i1", CARDS)  # of each loaded soldier
    piled: int  # the cells that have a pile
    pile: Array = field(int, MOST_CELLS + 1)
    top: Array = field("i1", MOST_CELLS + 1)
    under: Array = field("i1", CARDS)  # the card beneath each one in a pile
    shelled: int  # the cells that the last barrage hit
    tally: Tally


class Tables(Record):
    """The field's geometry, by seat and place, and the shells."""

    row: Array = field("i1", MOST_CELLS + 1)
    column: Array = field("i1", MOST_CELLS + 1)
    depth: Array = field("i1", 2, MOST_CELLS + 1)
    cells_at_distance: Array = field(int, 2, MOST_CELLS + 1, FARTHEST + 1)
    shells_drawn_by: Array = field(int, CARDS + 1)
    line_named_by: Array = field("i1", 13)
    exposure: Array = field(float, 2, MOST_CELLS)


@kernel
def rank(card: int) -> int:
    """2 to 14, two cards of each in either colour."""
    return 2 + card % PER_COLOUR // 2


@kernel
def owner(card: int) -> int:
    """The seat whose colour the card is."""
    return card // PER_COLOUR


@kernel
def colour(seat: int) -> int:
    """All the cards of the seat's colour."""
    return first_bits(PER_COLOUR) << PER_COLOUR * seat


@kernel
def ranked_above(limit: int) -> int:
    """All the cards of a rank above `limit`."""
    red = colour(0) & ~first_bits(2 * (limit - 1))
    return red | red << PER_COLOUR


@kernel
def cell_at(rules: Rules, seat: int, depth: int, column: int) -> int:
    """The cell `depth` rows out from the seat's trench."""
    row = depth - 1 if seat == 0 else rules.field_size - depth
    return row * rules.field_size + column


@kernel
def on_the_field(state: State) -> int:
    """Both seats' soldiers who are out of their trench."""
    return state.soldiers & ~state.soldiers_at[TRENCH]


@kernel
def in_retreat(state: State, rules: Rules) -> bool:
    """Whether the turn limit has passed."""
    return state.round > rules.turn_limit


@kernel
def lay_on_pile(state: State, cell: int, card: int) -> None:
    """Put a wounded card on top of a cell's pile."""
    state.under[card] = state.top[cell] if state.pile[cell] != 0 else NOBODY
    state.top[cell] = card
    state.pile[cell] |= bit(card)
    state.piled |= bit(cell)


@kernel
def take_from_pile(state: State, cell: int) -> int:
    """Take the top card of a cell's pile."""
    card = state.top[cell]
    state.top[cell] = state.under[card]
    state.pile[cell] &= ~bit(card)
    if state.pile[cell] == 0:
        state.piled &= ~bit(cell)
    return card + 0


def shells_drawn_by(rules: Rules, soldiers: int) -> int:
    """One shell falls for every so many soldiers in the open."""
    if rules.shell_count.round_up:
        return (soldiers + rules.soldiers_per_shell - 1) // rules.soldiers_per_shell
    if rules.shell_count.at_least_one and 0 < soldiers < rules.soldiers_per_shell:
        return 1
    return soldiers // rules.soldiers_per_shell


def prepare(rules: Rules, components: Any) -> None:
    """Work out the geometry, how many shells fall, and which line each face of the die names."""
    size = rules.field_size
    cells = range(size * size)
    rules.row[: len(cells)] = rows = [cell // size for cell in cells]
    rules.column[: len(cells)] = columns = [cell % size for cell in cells]
    rules.depth[:, : len(cells)] = [[row + 1 for row in rows], [size - row for row in rows]]
    for cell in cells:
        for seat in (0, 1):
            rules.cells_at_distance[seat, TRENCH, rules.depth[seat, cell]] |= bit(cell)
        for other in cells:
            distance = abs(rows[cell] - rows[other]) + abs(columns[cell] - columns[other])
            rules.cells_at_distance[:, cell, distance] |= bit(other)

    rules.shells_drawn_by[:] = [shells_drawn_by(rules, out) for out in range(CARDS + 1)]
    for face in range(1, rules.die_sides + 1):
        line = face % size if rules.shell_wrap.from_zero else (face - 1) % size
        rules.line_named_by[face] = NOBODY if rules.shell_wrap.reroll and face > size else line

    # What a cautious player knows: the shellfire on each way home, where an average cell is 1.
    lines = [line for line in rules.line_named_by[1 : rules.die_sides + 1] if line != NOBODY]
    danger = [size * lines.count(line) / len(lines) for line in range(size)]
    for cell in cells:
        for seat, way in enumerate((danger[: rows[cell] + 1], danger[rows[cell] :])):
            rules.exposure[seat, cell] = danger[columns[cell]] * sum(way)
