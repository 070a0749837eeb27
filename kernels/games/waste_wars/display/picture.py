"""The words and the picture of a replay."""

from collections.abc import Callable

from ludometry.kernels.kit import Canvas, Rules, count_bits, has, lowest_bit, members

from ..scoring import score
from ..state import (
    TRUCK,
    TRUCKS,
    WALKING,
    State,
    crippled,
    figures,
    has_driver,
    is_wrecked,
    on_foot,
    seat_of,
    truck_of,
)
from ..streets import CELLS, NOWHERE, SIDE, STOP, cell_of, heading_of, speed_of

CARD_NAMES = ("stop", "half", "full", "left", "right", "reverse", "reverse-left", "reverse-right")
SPEED_NAMES = ("stationary", "half speed", "full speed", "reversing")
FACING = ((0, 1), (1, 0), (0, -1), (-1, 0))
BUILDING, BAG = "#d9d2c3", "#4d3b1f"
CARD_WIDTH, CARD_HEIGHT = 4.5, 1.45


def cell_name(rules: Rules, cell: int) -> str:
    """A letter for the column, and the row counted from the north."""
    return f"{'abcdefgh'[cell % SIDE]}{cell // SIDE + 1}"


def counted(one: str, many: str) -> Callable[[Rules, int], str]:
    """Words for a number of things."""
    return lambda rules, count: f"{count or 'no'} {one if count == 1 else many}"


def figure_names(rules: Rules, pieces: int) -> str:
    """For example `the driver and helpers 2, 5`."""
    numbers = [piece % 16 for piece in members(pieces)]
    others = [str(number) for number in numbers if number]
    named = [f"helper{'s' * (len(others) > 1)} {', '.join(others)}"] if others else []
    return " and ".join(["the driver"] * (0 in numbers) + named)


def group_name(rules: Rules, pieces: int) -> str:
    """For example `seat 2's truck and 5 figures`, or `seat 1's 2 walkers`."""
    noun, pieces = "walker" if pieces & WALKING else "figure", pieces & ~WALKING
    people = count_bits(pieces & ~TRUCKS)
    parts = ["truck"] * bool(pieces & TRUCKS)
    parts += [counted(noun, f"{noun}s")(rules, people)] * bool(people)
    return f"seat {seat_of(lowest_bit(pieces)) + 1}'s {' and '.join(parts)}"


WORDS = {
    "card": lambda rules, card: CARD_NAMES[card],
    "plan": lambda rules, digits: ", ".join(CARD_NAMES[int(it)] for it in f"{digits:o}"[1:]),
    "cell": cell_name,
    "figures": figure_names,
    "group": group_name,
    "extra": lambda rules, dice: f" (defence +{dice})" if dice else "",
    "bags": counted("bag", "bags"),
    "guns": counted("gun", "guns"),
    "hits": counted("hit", "hits"),
    "injuries": counted("injury", "injuries"),
    "strikes": counted("strike", "strikes"),
}


def draw(state: State, rules: Rules, canvas: Canvas) -> None:
    """The streets, with what is left of each plan, above a card for each crew."""
    width = max(rules.columns, 6)
    scale, top = width / (2 * CARD_WIDTH), -rules.rows - 0.3
    bottom = top - scale * CARD_HEIGHT * ((rules.seats + 1) // 2)
    canvas.frame(-0.45, bottom - 0.2, width + 0.1, 0.85)
    _streets(state, rules, canvas)
    for seat in range(rules.seats):
        _route(state, rules, canvas, seat)
    for seat in range(rules.seats):
        _truck(state, canvas, seat)
        corner = scale * CARD_WIDTH * (seat % 2), top - scale * CARD_HEIGHT * (seat // 2)
        _crew_card(state, rules, canvas, seat, corner, scale)
    for cell in range(CELLS):
        afoot = sum(on_foot(state, seat) for seat in range(rules.seats)) & int(state.at[cell])
        x, y = _centre(cell)
        pitch = min(0.23, 0.86 / max(count_bits(afoot), 1))
        for place, figure in enumerate(members(afoot)):
            across = (place - (count_bits(afoot) - 1) / 2) * pitch
            _figure(state, canvas, figure, x + across, y - 0.33, 0.105)
    when = "planning" if state.planning else f"unit {state.unit + 1} of {rules.travel_units}"
    title = "The end" if state.piece < 0 else f"Turn {state.turn} of {rules.turns}, {when}"
    canvas.text(0, 0.6, title, 0.24, align="left")
    canvas.explain("Building", BUILDING)
    canvas.explain("Bag", BAG)
    canvas.explain("A dot is a figure with its injuries. A truck shows the number aboard.")
    canvas.explain("A line is the rest of a crew's plan, and a tinted cell its home.")


def _centre(cell: int) -> tuple[float, float]:
    return cell % SIDE + 0.5, -(cell // SIDE) - 0.5


def _colour(seat: int) -> str:
    return f"seat-{seat + 1}"


def _streets(state: State, rules: Rules, canvas: Canvas) -> None:
    for row in range(rules.rows):
        canvas.text(-0.22, -row - 0.5, row + 1, 0.22, "muted")
        for column in range(rules.columns):
            cell = SIDE * row + column
            ground = BUILDING if has(rules.buildings, cell) else "paper"
            canvas.rect(column, -row - 1, 1, 1, fill=ground, edge="faint")
            if has(rules.bins, cell):
                words = WORDS["bags"](rules, state.bags[cell])
                colour = BAG if state.bags[cell] else "muted"
                canvas.text(column + 0.5, -row - 0.35, words, 0.2, colour)
    for column in range(rules.columns):
        canvas.text(column + 0.5, 0.2, "abcdefgh"[column], 0.22, "muted")
    canvas.rect(0, -rules.rows, rules.columns, rules.rows, edge="muted")
    for seat in range(rules.seats):
        x, y = _centre(state.crews[seat].home)
        canvas.rect(x - 0.5, y - 0.5, 1, 1, fill=_colour(seat), opacity=0.2)


def _route(state: State, rules: Rules, canvas: Canvas, seat: int) -> None:
    """The cards still to be played, as a line with a ring at each stop."""
    plan, pose = state.crews[seat].plan, state.crews[seat].pose
    cells, shift = [cell_of(pose)], 0.07 * (seat - (rules.seats - 1) / 2)
    for card in plan.cards[0 if state.planning else state.unit + 1 : plan.laid]:
        via, pose = int(rules.via[pose, card]), int(rules.after[pose, card])
        cells += [cell_of(pose)] if via == NOWHERE else [via, cell_of(pose)]
        if card == STOP:
            x, y = _centre(cell_of(pose))
            canvas.circle(x + shift, y + shift, 0.09, edge=_colour(seat))
    canvas.line([(x + shift, y + shift) for x, y in map(_centre, cells)], _colour(seat))


def _truck(state: State, canvas: Canvas, seat: int) -> None:
    """A pointed box with the number aboard. Trucks that share a cell lie side by side."""
    pose = state.crews[seat].pose
    (x, y), (east, north) = _centre(cell_of(pose)), FACING[heading_of(pose)]
    here = list(members(state.at[cell_of(pose)] & TRUCKS))
    aside = 0.42 * (here.index(truck_of(seat)) - (len(here) - 1) / 2)
    x, y = x + aside * abs(north), y + aside * abs(east)
    outline = ((-0.4, -0.19), (0.22, -0.19), (0.42, 0), (0.22, 0.19), (-0.4, 0.19))
    corners = [(x + on * east - off * north, y + on * north + off * east) for on, off in outline]
    wrecked = is_wrecked(state, seat)
    canvas.polygon(corners, "muted" if wrecked else _colour(seat), _colour(seat))
    aboard = count_bits(figures(state, seat) & state.aboard)
    canvas.text(x, y, "X" if wrecked else aboard, 0.24, "paper")


def _figure(state: State, canvas: Canvas, figure: int, x: float, y: float, size: float) -> None:
    if has(state.carrying, figure):
        canvas.rect(x - size / 2, y + size, size, size, fill=BAG)
    canvas.circle(x, y, size, fill=_colour(seat_of(figure)), edge="paper")
    if state.harm[figure]:
        canvas.text(x, y, state.harm[figure], 1.4 * size, "paper")


def _crew_card(
    state: State, rules: Rules, canvas: Canvas, seat: int, corner: tuple[float, float], scale: float
) -> None:
    """The score, the truck, the plan, and each figure: X if it is lost, H if it has hitched."""
    crew, (x, top) = state.crews[seat], corner
    heading = f"Seat {seat + 1}: score {score(state, rules, seat)}"
    heading += f", load {crew.load}, delivered {crew.delivered}"
    canvas.text(x, top, heading, 0.22 * scale, _colour(seat), "left")
    lines = _truck_words(state, rules, seat), _plan_words(state, seat)
    for number, line in enumerate(lines, 1):
        size = min(0.2, 1.8 * CARD_WIDTH / len(line))
        canvas.text(x, top - 0.27 * scale * number, line, size * scale, align="left")
    for number in range(1 + rules.helpers):
        figure = truck_of(seat) - TRUCK + number
        spot = x + (0.16 + 0.37 * number) * scale, top - scale
        if has(state.in_play, figure):
            _figure(state, canvas, figure, *spot, 0.16 * scale)
        else:
            canvas.circle(*spot, 0.15 * scale, edge="muted")
            canvas.text(*spot, "H" if has(state.hitched, figure) else "X", 0.2 * scale, "muted")


def _truck_words(state: State, rules: Rules, seat: int) -> str:
    facts = [SPEED_NAMES[speed_of(state.crews[seat].pose)]]
    facts += ["crippled"] * crippled(state, rules, seat)
    facts += ["no driver"] * (not has_driver(state, seat))
    strikes = WORDS["strikes"](rules, state.harm[truck_of(seat)])
    return f"Truck: {'wrecked' if is_wrecked(state, seat) else ', '.join(facts)}, {strikes}"


def _plan_words(state: State, seat: int) -> str:
    plan = state.crews[seat].plan
    cards = [CARD_NAMES[card] for card in plan.cards]
    if not state.planning:
        cards[state.unit] = f"[{cards[state.unit]}]"
    return f"Plan: {' '.join(cards[: plan.laid]) or 'none'}"
