"""Reading a designer's map, and refusing one that cannot be played."""

from itertools import pairwise
from typing import Any

from ludometry.kernels.kit import Array, Record, Rules, RulesError, field

from .streets import (
    CARDS,
    CELLS,
    GOALS,
    NO_ROUTE,
    POSES,
    SHED_HEADINGS,
    SIDE,
    STATIONARY,
    Grid,
    cells_marked,
    pose_at,
    street_tables,
)

MARKS = ".1234g#"
KEY = "`.` for road, `1` to `4` for a shed, `g` for a building with a bin and `#` for one without"
WAYS = ("north", "east", "south", "west")


class Tables(Record):
    """What follows from the map. `cards` and `cost` are for a sound truck, then a crippled one."""

    rows: int
    columns: int
    sheds: Array = field(int, len(SHED_HEADINGS))
    buildings: int
    bins: int
    beside: Array = field(int, CELLS)
    sight: Array = field(int, CELLS)
    grazed: Array = field(int, CELLS)  # the cells whose line from here touches a corner
    steps: Array = field("u1", CELLS)  # the directions that stay on the map
    steps_off: Array = field("u1", POSES)
    cards: Array = field("u1", 2, POSES)
    after: Array = field("i2", POSES, len(CARDS))
    via: Array = field("i1", POSES, len(CARDS))
    cost: Array = field("i1", 2, POSES, GOALS)


def prepare(rules: Rules, components: Any) -> None:
    """Check the map, and fill in its tables."""
    grid, places = _read(components["map"])
    _check_shape(grid, places)
    _check_sheds_and_bins(grid, places, rules.seats)
    for name, table in street_tables(grid, rules.turn_shape.pivot).items():
        setattr(rules, name, table)
    _check_routes(grid, places, rules)


def _read(rows: list[Any]) -> tuple[Grid, list[str]]:
    """The grid's lines, below any title, and where each is written."""
    lines: list[str] = []
    places = []
    for row in rows:
        if not isinstance(row.get("row"), str):
            raise RulesError(f"{row.where}: a map's row is text, as in {{'row': '1..g.2'}}.")
        line = "".join(row["row"].lower().split())
        if line and (lines or not _is_title(line)):
            lines.append(line)
            places.append(row.where)
    if not lines:
        raise RulesError(f"{rows[0].where if rows else '`map`'}: the map has no grid. Use {KEY}.")
    return tuple(lines), places


def _is_title(line: str) -> bool:
    """Mostly words, unlike a row with a slip in it or one drawn with other marks."""
    letters = [mark for mark in line if mark.isalpha() and mark not in MARKS]
    return len(set(letters)) >= 3 and 2 * len(letters) >= len(line)


def _place(places: list[str], cell: int) -> str:
    return f"{places[cell // SIDE]}, column {cell % SIDE + 1}"


def _check_shape(grid: Grid, places: list[str]) -> None:
    limit = f"a map is at most {SIDE} by {SIDE} cells"
    for line, place in zip(grid, places, strict=True):
        for column, mark in enumerate(line, 1):
            if mark not in MARKS:
                raise RulesError(
                    f"{place}, column {column}: `{mark}` is not a map cell. Use {KEY}, "
                    "and remove any line that is not part of the grid."
                )
        if len(line) > SIDE:
            raise RulesError(f"{place}: this row has {len(line)} cells, but {limit}.")
    if len(grid) > SIDE:
        raise RulesError(f"{places[SIDE]}: the map has {len(grid)} rows, but {limit}.")
    widths = [len(line) for line in grid]
    usual = max(widths, key=widths.count)
    for width, place in zip(widths, places, strict=True):
        if width != usual:
            raise RulesError(
                f"{place}: the map is ragged: this row has {width} cells where others have "
                f"{usual}. Make all the rows the same length."
            )


def _check_sheds_and_bins(grid: Grid, places: list[str], seats: int) -> None:
    for shed in range(1, len(SHED_HEADINGS) + 1):
        cells = cells_marked(grid, str(shed))
        for first, second in pairwise(cells):
            raise RulesError(
                f"{_place(places, second)}: shed {shed} is also at {_place(places, first)}. "
                "Keep one of them."
            )
        if shed <= seats and not cells:
            raise RulesError(
                f"{places[0]}: the map has no shed {shed}, and {seats} seats need sheds 1 to "
                f"{seats}. Mark a road cell `{shed}`."
            )
    if not cells_marked(grid, "g"):
        raise RulesError(f"{places[0]}: the map has no bin. Mark a building `g`.")


def _check_routes(grid: Grid, places: list[str], rules: Rules) -> None:
    """Every truck can get beside every bin. It can always come back the way that it went."""
    for shed in range(rules.seats):
        cell, heading = int(rules.sheds[shed]), SHED_HEADINGS[shed]
        start = pose_at(cell, heading, STATIONARY)
        if rules.cards[0, start] == 1:
            raise RulesError(
                f"{_place(places, cell)}: every road is unreachable from shed {shed + 1}, whose "
                f"truck starts facing {WAYS[heading]}. Put road ahead of it or behind it."
            )
        for goal in cells_marked(grid, "g"):
            if rules.cost[0, start, goal] == NO_ROUTE:
                raise RulesError(
                    f"{_place(places, goal)}: this bin is unreachable from shed {shed + 1}: no "
                    "truck can drive from there to a cell beside it. Join it to the roads, with "
                    "room to turn, or mark it `#`."
                )
