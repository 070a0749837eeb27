"""The words and the picture of a replay."""

from ludometry.kernels.kit import Canvas, Rules, count_bits, has, highest_bit, members

from ..scoring import score
from ..state import TRENCH, State, colour, owner, rank

SIDES = ("red", "black")
FACES = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
COLOURS = ("#c2401f", "#22262b")
SHELLED = "#f6dda6"


def card_name(rules: Rules, card: int) -> str:
    """For example `red queen`."""
    return f"{SIDES[owner(card)]} {FACES.get(rank(card), rank(card))}"


def cell_name(rules: Rules, cell: int) -> str:
    """A letter for the column, and the row counted from seat 1's trench."""
    return (
        "the trench" if cell == TRENCH else f"{'abcdef'[rules.column[cell]]}{rules.row[cell] + 1}"
    )


def place_name(rules: Rules, cell: int) -> str:
    """For example `at b2`."""
    return f"{'in' if cell == TRENCH else 'at'} {cell_name(rules, cell)}"


def group_name(rules: Rules, group: int) -> str:
    """A group goes by its leader."""
    leader, size = card_name(rules, highest_bit(group)), count_bits(group)
    return leader if size == 1 else f"{leader}'s stack of {size}"


WORDS = {
    "card": card_name,
    "cell": cell_name,
    "place": place_name,
    "wounded": lambda rules, cards: "1 wounded card dies" if cards == 1 else f"{cards} wounded die",
    "group": group_name,
    "side": lambda rules, seat: SIDES[seat],
}


def draw(state: State, rules: Rules, canvas: Canvas) -> None:
    """The field between the two trenches, with each pile's height and the last shells."""
    size = rules.field_size
    canvas.frame(-0.4, -1.45, size + 0.1, size + 1.2)
    for cell in range(size * size):
        x, y = cell % size, cell // size
        canvas.rect(x, y, 1, 1, fill="paper", edge="muted")
        if has(state.shelled, cell):
            canvas.circle(x + 0.5, y + 0.5, 0.46, fill=SHELLED)
        if wounded := count_bits(state.pile[cell]):
            canvas.rect(x + 0.06, y + 0.06, 0.88, 0.22, fill="faint")
            canvas.text(x + 0.5, y + 0.17, f"{wounded} wounded", 0.14)
        _soldiers(state, canvas, state.soldiers_at[cell], x + 0.5, y + 0.62, 0.92)
    for line in range(size):
        canvas.text(-0.2, line + 0.5, line + 1, 0.18, "muted")
        canvas.text(line + 0.5, -0.14, "abcdef"[line], 0.18, "muted")
    for seat, (bottom, caption) in enumerate(((-1.0, -1.22), (size + 0.1, size + 1.0))):
        canvas.rect(0, bottom, size, 0.7, fill="faint")
        home = state.soldiers_at[TRENCH] & colour(seat)
        _soldiers(state, canvas, home, size / 2, bottom + 0.35, size - 0.2)
        words = f"Seat {seat + 1}, {SIDES[seat]}: score {score(state, rules, seat)}"
        words += f", {count_bits(state.infirmary[seat])} in the infirmary"
        canvas.text(size / 2, caption, words, 0.045 * size, COLOURS[seat])
        canvas.explain(f"Seat {seat + 1}'s soldiers, by rank", COLOURS[seat])
    canvas.explain("A bar over a soldier: he carries a wounded card", "muted")
    canvas.explain("A circle: a shell has just fallen here", SHELLED)


def _soldiers(state: State, canvas: Canvas, cards: int, x: float, y: float, room: float) -> None:
    count = count_bits(cards)
    width = min(0.36, room / max(count, 1))
    for place, card in enumerate(members(cards)):
        middle = x + (place - (count - 1) / 2) * width
        if has(state.loaded, card):
            canvas.rect(middle - 0.45 * width, y + 0.2, 0.9 * width, 0.12, fill="muted")
        canvas.rect(middle - 0.45 * width, y - 0.22, 0.9 * width, 0.44, fill=COLOURS[owner(card)])
        face = FACES[rank(card)][0].upper() if rank(card) in FACES else rank(card)
        canvas.text(middle, y, face, 0.62 * width, "paper")
