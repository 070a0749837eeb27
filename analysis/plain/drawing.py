"""A picture of any table: a panel for what is shared, and one for each seat."""

import textwrap

from ludometry.analysis.plain.showing import Shown
from ludometry.analysis.plain.telling import heading
from ludometry.kernels.kit.canvas import Canvas

_WIDTH, _GAP, _LINE, _LETTER = 100.0, 1.5, 3.6, 2.6
_LETTER_WIDTH = 0.56 * _LETTER
_MOST_LINES = 6


def picture(things: list[Shown], seats: int, mover: int) -> Canvas:
    """The things on a table. The mover's panel is marked."""
    canvas, top = Canvas(), -_GAP / 2
    if shared := [it for it in things if it.seat is None]:
        top = _panel(canvas, "Table", "ink", shared, 0, top, _WIDTH) - _GAP
    across = min(seats, 2)
    width = (_WIDTH - _GAP * (across - 1)) / across
    for first in range(0, seats, across):
        bottoms = []
        for seat in range(first, min(first + across, seats)):
            title = f"Seat {seat + 1}" + " to choose" * (seat == mover)
            own, left = [it for it in things if it.seat == seat], (seat - first) * (width + _GAP)
            bottoms.append(_panel(canvas, title, f"seat-{seat + 1}", own, left, top, width))
        top = min(bottoms) - _GAP
    canvas.frame(-_GAP / 2, top, _WIDTH + _GAP / 2, 0)
    return canvas


def _panel(
    canvas: Canvas,
    title: str,
    colour: str,
    things: list[Shown],
    left: float,
    top: float,
    width: float,
) -> float:
    """Draws a panel downwards from `top`, and gives its bottom."""
    canvas.rect(left, top - 1.2 * _LINE, width, 1.2 * _LINE, colour, opacity=0.18)
    canvas.text(left + _GAP, top - 0.6 * _LINE, title, _LETTER, align="left")
    names = [heading(it.name)[:16] for it in things]
    indent = 2 * _GAP + _LETTER_WIDTH * (max(map(len, names), default=0) + 1)
    room, y = width - indent - _GAP, top - 1.9 * _LINE
    for name, thing in zip(names, things, strict=True):
        canvas.text(left + _GAP, y, name, _LETTER, "muted", "left")
        if thing.grid:
            y = _grid(canvas, thing.grid, left + indent, y, room)
            continue
        letters = int(room / _LETTER_WIDTH)
        lines = textwrap.wrap(thing.text, letters, max_lines=_MOST_LINES, placeholder=" ...")
        for line in lines or [""]:
            canvas.text(left + indent, y, line, _LETTER, align="left")
            y -= _LINE
    bottom = y + 0.3 * _LINE
    canvas.rect(left, bottom, width, top - bottom, edge=colour)
    return bottom


def _grid(
    canvas: Canvas, rows: tuple[tuple[str, ...], ...], left: float, y: float, room: float
) -> float:
    longest = max(len(cell) for row in rows for cell in row)
    width = min(room / len(rows[0]), max(_LINE, (longest + 1) * _LETTER_WIDTH))
    size = max(min(_LETTER, _LETTER * width / _LETTER_WIDTH / (longest + 1)), 0.6 * _LETTER)
    for row in rows:
        for column, cell in enumerate(row):
            x = left + column * width
            canvas.rect(x, y - _LINE / 2, width, _LINE, edge="faint")
            canvas.text(x + width / 2, y, cell[: max(int(width / size / 0.56), 1)], size)
        y -= _LINE
    return y - 0.2 * _LINE
