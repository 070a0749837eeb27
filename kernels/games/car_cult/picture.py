"""The words and the picture of a replay."""

from ludometry.kernels.kit import Canvas, Rules, count_bits, has, members

from .scoring import score
from .state import ARMOUR, BLOCKING, EDGE, ENGINE, OVER, TRACKS, State, cult, owner
from .table import UNIT_X, UNIT_Y

ROUGH_COLOUR = "#e3cf9f"
PANEL = 0.5
"""The width of the cars' cards, as a share of the table's."""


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
    return {EDGE: "the table's edge", BLOCKING: "blocking terrain"}.get(met) or car_name(rules, met)


WORDS = {
    "car": car_name,
    "track": track_name,
    "obstacle": obstacle_name,
    "weapon": lambda rules, weapon: rules.weapons[weapon].name,
    "side": lambda rules, side: "left" if side > 0 else "right",
    "inches": lambda rules, length: f"{round(length, 1):g} inch{'es' * (round(length, 1) != 1)}",
}


def draw(state: State, rules: Rules, canvas: Canvas) -> None:
    """The table, and beside it each car's tracks with their speed and damage tokens."""
    size = rules.table_size
    canvas.frame(-0.01 * size, -0.01 * size, (1.01 + PANEL) * size, 1.01 * size)
    canvas.rect(0, 0, size, size, fill="paper", edge="muted")
    for index in [*members(rules.rough), *members(rules.blocks)]:
        piece, rough = rules.pieces[index], has(rules.rough, index)
        canvas.circle(piece.x, piece.y, piece.radius, fill=ROUGH_COLOUR if rough else "muted")
        words, ink = ("rough", "ink") if rough else ("blocking", "paper")
        canvas.text(piece.x, piece.y, words, min(0.42 * piece.radius, size / 44), ink)
    for index in members(state.mined):
        mine = state.mines[index]
        colour = f"seat-{mine.seat + 1}"
        canvas.circle(mine.x, mine.y, rules.weapons[mine.weapon].range, fill=colour, opacity=0.1)
        canvas.circle(mine.x, mine.y, 0.35, fill=colour, edge="ink")
    if state.shot:
        canvas.line([(state.cars[car].x, state.cars[car].y) for car in members(state.shot)], "ink")
    for car in [*members(rules.cars & ~state.alive), *members(state.alive)]:
        _car(state, rules, canvas, car)
    for seat in (0, 1):
        _cards(state, rules, canvas, seat)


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


def _cards(state: State, rules: Rules, canvas: Canvas, seat: int) -> None:
    size, colour, cars = rules.table_size, f"seat-{seat + 1}", rules.cars & cult(seat)
    lines = 1.5 + sum(count_bits(rules.builds[car].tracks) + 0.3 for car in members(cars))
    line = min(0.49 * size / lines, size / 30)
    left, y = 1.025 * size, (0.49 + 0.51 * seat) * size - line / 2
    heading = f"Seat {seat + 1}: score {score(state, rules, seat)}  (● speed, × damage)"
    canvas.text(left, y, heading, 0.8 * line, colour, "left")
    for number in members(cars):
        car, build, y = state.cars[number], rules.builds[number], y - 0.3 * line
        ink = colour if has(state.alive, number) else "muted"
        canvas.text(left, y - line, rules.builds[number].name, 0.75 * line, ink, "left")
        for track in members(build.tracks):
            y -= line
            name = track_name(rules, number * TRACKS + track)
            canvas.text(1.3 * size, y, name, 0.65 * line, "muted", "right")
            width = min(0.9 * line, size / 37)
            for zone in range(build.zones[track]):
                x = 1.31 * size + zone * width
                canvas.rect(x, y - 0.45 * width, 0.9 * width, 0.9 * width, fill="faint")
                if zone >= car.undamaged[track]:
                    canvas.text(x + 0.45 * width, y, "×", 1.1 * width)
                elif zone < car.tokens[track]:
                    canvas.circle(x + 0.45 * width, y, 0.33 * width, fill=colour)
