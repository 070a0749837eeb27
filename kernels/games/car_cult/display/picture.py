"""The words and the picture of a replay."""

from ludometry.kernels.kit import Canvas, Rules, count_bits, has, members

from ..scoring import score
from ..state import (
    ARMOUR,
    BLOCKING,
    EDGE,
    ENGINE,
    OVER,
    SPILLED_CALTROPS,
    TRACKS,
    State,
    cult,
    owner,
)
from ..table import UNIT_X, UNIT_Y

ROUGH_COLOUR = "#e3cf9f"
BLOCKING_COLOUR = "#b9bec4"
OIL_COLOUR = "#4a3b63"
CALTROPS_COLOUR = "#8a5a2b"
CARDS_A_ROW = 3
LINE = 1 / 31
"""The height of a line on a car's card, as a share of the table's side."""


def car_name(rules: Rules, car: int) -> str:
    """For example `gunship 2`, with the seat if the other cult has one too."""
    name = str(rules.builds[car].name)
    shared = any(rules.builds[other].name == name for other in members(cult(1 - owner(car))))
    return f"seat {owner(car) + 1}'s {name}" if shared else name


def track_name(rules: Rules, car_and_track: int) -> str:
    """The name of track `t` of car `c`, given as `c << 4 | t`."""
    car, track = divmod(car_and_track, TRACKS)
    build = rules.builds[car]
    if track < ENGINE:
        return str(rules.weapons[build.weapon[track]].name)
    crew = {build.driver: "driver", build.gunner: "gunner", build.fixer: "fixer"}
    return {ENGINE: "engine", ARMOUR: "armour", **crew}[track]


def obstacle_name(rules: Rules, met: int) -> str:
    """What a car has run into."""
    names = {EDGE: "the table's edge", BLOCKING: "blocking terrain", SPILLED_CALTROPS: "caltrops"}
    return names.get(met) or car_name(rules, met)


def inches_in_words(rules: Rules, length: float) -> str:
    """A length to a tenth of an inch. One that rounds to nothing is still a movement."""
    shown = round(length, 1)
    return f"{shown:g} inch{'' if shown == 1 else 'es'}" if shown else "under an inch"


WORDS = {
    "car": car_name,
    "track": track_name,
    "obstacle": obstacle_name,
    "weapon": lambda rules, weapon: rules.weapons[weapon].name,
    "side": lambda rules, side: "left" if side > 0 else "right",
    "inches": inches_in_words,
}


def draw(state: State, rules: Rules, canvas: Canvas) -> None:
    """The table, and behind each seat's edge its cars' tracks and tokens."""
    size = rules.table_size
    top = size + _panel_height(rules, 1)
    canvas.frame(-0.01 * size, -_panel_height(rules, 0), 1.01 * size, top)
    canvas.rect(0, 0, size, size, fill="paper", edge="muted")
    for index in [*members(rules.rough), *members(rules.blocks)]:
        piece, rough = rules.pieces[index], has(rules.rough, index)
        words, fill = ("rough", ROUGH_COLOUR) if rough else ("blocking", BLOCKING_COLOUR)
        canvas.circle(piece.x, piece.y, piece.radius, fill=fill)
        canvas.text(piece.x, piece.y, words, min(0.42 * piece.radius, size / 44))
    for pieces, words, fill in (
        (state.slicks, "Oil slick", OIL_COLOUR),
        (state.caltrops, "Caltrops", CALTROPS_COLOUR),
    ):
        for index in members(pieces):
            marker = state.pieces[index]
            canvas.circle(marker.x, marker.y, rules.marker_radius, fill=fill, opacity=0.75)
            canvas.explain(words, fill)
    for index in members(state.mined):
        mine = state.mines[index]
        colour = f"seat-{mine.seat + 1}"
        canvas.circle(mine.x, mine.y, rules.weapons[mine.weapon].range, fill=colour, opacity=0.1)
        canvas.circle(mine.x, mine.y, 0.35, fill=colour, edge="ink")
    if state.shot:
        canvas.line([(state.cars[car].x, state.cars[car].y) for car in members(state.shot)], "ink")
    for car in [*members(rules.cars & ~state.alive), *members(state.alive)]:
        _car(state, rules, canvas, car)
    _panel(state, rules, canvas, 0, 0)
    _panel(state, rules, canvas, 1, top)
    canvas.explain("A ring marks the car that is acting, a black line its shot, a cross a wreck.")
    canvas.explain("A dot in a pale circle is a mine and its reach.")


def _car(state: State, rules: Rules, canvas: Canvas, number: int) -> None:
    car, radius, size = state.cars[number], rules.car_radius, rules.table_size
    colour, x, y = f"seat-{owner(number) + 1}", car.x, car.y
    if not has(state.alive, number):
        for lean in (-radius, radius):
            canvas.line([(x - radius, y - lean), (x + radius, y + lean)], colour)
        return
    canvas.line([(car.from_x, car.from_y), (x, y)], colour, opacity=0.35)
    if number == state.active and state.phase != OVER:
        canvas.circle(x, y, radius + 0.4, edge="ink")
    canvas.circle(x, y, radius, fill=colour)
    ux, uy = radius * UNIT_X[car.heading], radius * UNIT_Y[car.heading]
    nose = [(0.9, 0.0), (-0.5, 0.5), (-0.2, 0.0), (-0.5, -0.5)]
    canvas.polygon([(x + a * ux - b * uy, y + a * uy + b * ux) for a, b in nose], fill="paper")
    label = y + (radius + size / 44) * (1 if y < size / 2 else -1)
    canvas.text(min(max(x, 3.0), size - 3.0), label, rules.builds[number].name, size / 40, colour)


def _card_rows(rules: Rules, seat: int) -> list[list[int]]:
    cars = list(members(rules.cars & cult(seat)))
    return [cars[first : first + CARDS_A_ROW] for first in range(0, len(cars), CARDS_A_ROW)]


def _lines(rules: Rules, row: list[int]) -> float:
    return 1.2 + max(count_bits(rules.builds[car].tracks) for car in row)


def _panel_height(rules: Rules, seat: int) -> float:
    lines = 1.3 + sum(_lines(rules, row) for row in _card_rows(rules, seat))
    return lines * LINE * rules.table_size


def _panel(state: State, rules: Rules, canvas: Canvas, seat: int, top: float) -> None:
    size, line = rules.table_size, LINE * rules.table_size
    y = top - 0.8 * line
    heading = f"Seat {seat + 1}: score {score(state, rules, seat)}"
    canvas.text(0, y, heading, 0.95 * line, f"seat-{seat + 1}", "left")
    canvas.text(size, y, "● speed token, × damage", 0.8 * line, "muted", "right")
    for row in _card_rows(rules, seat):
        for place, number in enumerate(row):
            _card(state, rules, canvas, number, place * size / CARDS_A_ROW, y - 1.1 * line)
        y -= line * _lines(rules, row)


def _card(state: State, rules: Rules, canvas: Canvas, number: int, left: float, y: float) -> None:
    car, build, line = state.cars[number], rules.builds[number], LINE * rules.table_size
    colour, side = f"seat-{owner(number) + 1}", 0.62 * line
    title = build.name if has(state.alive, number) else f"{build.name} (exploded)"
    canvas.text(left, y, title, 0.85 * line, colour, "left")
    for track in members(build.tracks):
        y -= line
        name = track_name(rules, number * TRACKS + track)
        canvas.text(left, y, name[:12], 0.76 * line, "ink", "left")
        for zone in range(build.zones[track]):
            x = left + 5.5 * line + zone * 1.1 * side
            canvas.rect(x - side / 2, y - side / 2, side, side, fill="faint")
            if zone >= car.undamaged[track]:
                canvas.text(x, y, "×", 1.5 * side)
            elif zone < car.tokens[track]:
                canvas.circle(x, y, 0.4 * side, fill=colour)
