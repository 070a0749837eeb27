"""Cells, poses and travel cards, and the sight lines and routes that follow from a map.

A cell is `SIDE * row + column`, from the north-west corner, whatever the map's size. A set of cells
uses all 64 bits of its integer, so it may be negative. A pose is a truck's cell, heading and speed.
"""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from ludometry.kernels.kit import Array, kernel

SIDE = 8
CELLS = SIDE * SIDE
POSES = 16 * CELLS
NOWHERE = -1
NO_ROUTE = 99

NORTH, EAST, SOUTH, WEST = range(4)
STRIDE = np.array([-SIDE, 1, SIDE, -1])
SHED_HEADINGS = (EAST, WEST, SOUTH, NORTH)
STATIONARY, HALF_SPEED, FULL_SPEED, REVERSING = range(4)

STOP, HALF, FULL, LEFT, RIGHT, REVERSE, REVERSE_LEFT, REVERSE_RIGHT = range(8)
SMOOTH_AT_FULL_SPEED = 1 << HALF | 1 << FULL
BARRED_WHEN_CRIPPLED = 1 << FULL | 1 << REVERSE_LEFT | 1 << REVERSE_RIGHT

AHEAD, TO_THE_RIGHT, BEHIND, TO_THE_LEFT = range(4)
CARDS = {  # the steps, the new heading and the new speed
    STOP: ((), AHEAD, STATIONARY),
    HALF: ((AHEAD,), AHEAD, HALF_SPEED),
    FULL: ((AHEAD, AHEAD), AHEAD, FULL_SPEED),
    LEFT: ((AHEAD, TO_THE_LEFT), TO_THE_LEFT, HALF_SPEED),
    RIGHT: ((AHEAD, TO_THE_RIGHT), TO_THE_RIGHT, HALF_SPEED),
    REVERSE: ((BEHIND,), AHEAD, REVERSING),
    REVERSE_LEFT: ((BEHIND, TO_THE_LEFT), TO_THE_RIGHT, REVERSING),
    REVERSE_RIGHT: ((BEHIND, TO_THE_RIGHT), TO_THE_LEFT, REVERSING),
}

BLOCKADE = CELLS
"""A route's goal is a cell, or `BLOCKADE + shed`: parked across the road out of that shed."""
GOALS = BLOCKADE + len(SHED_HEADINGS)

Grid = tuple[str, ...]


@kernel
def pose_at(cell: int, heading: int, speed: int) -> int:
    """The three in one number."""
    return cell << 4 | heading << 2 | speed


@kernel
def cell_of(pose: int) -> int:
    """Where the truck is."""
    return pose >> 4


@kernel
def heading_of(pose: int) -> int:
    """The way that it faces."""
    return pose >> 2 & 3


@kernel
def speed_of(pose: int) -> int:
    """The speed of its last card."""
    return pose & 3


@kernel
def distance(cell: int, other: int) -> int:
    """Rows plus columns."""
    return abs((cell >> 3) - (other >> 3)) + abs((cell & 7) - (other & 7))


def cells_marked(grid: Grid, marks: str) -> list[int]:
    """The cells that show any of these characters."""
    return [
        SIDE * row + column
        for row, text in enumerate(grid)
        for column, mark in enumerate(text)
        if mark in marks
    ]


@lru_cache(maxsize=32)
def street_tables(grid: Grid, pivot: bool) -> dict[str, Array]:
    """The fields of `Tables` that depend on the map, worked out once for all rule sets."""
    cells = np.arange(CELLS)
    road = np.isin(cells, cells_marked(grid, ".1234"))
    building = np.isin(cells, cells_marked(grid, "g#"))
    apart = distance(cells[:, None], cells)  # type: ignore[arg-type]
    beside = (apart == 1) & (road | building)
    blocked, grazed = _sight_lines(building)
    steps = sum(
        beside[cells, (cells + stride) % CELLS] << way for way, stride in enumerate(STRIDE.tolist())
    )
    after, via = _moves(road, beside, pivot)
    cards = _as_sets(after != NOWHERE)
    cards = np.array([cards, cards & ~BARRED_WHEN_CRIPPLED])
    sheds = [(cells_marked(grid, mark) or [NOWHERE])[0] for mark in "1234"]
    arrived = _arrivals(road, beside, sheds)
    return {
        "rows": len(grid),
        "columns": len(grid[0]),
        "sheds": sheds,
        "buildings": _as_sets(building),
        "bins": _as_sets(np.isin(cells, cells_marked(grid, "g"))),
        "beside": _as_sets(beside),
        "sight": _as_sets(~blocked & (road | building)),
        "grazed": _as_sets(grazed),
        "steps": steps,
        "steps_off": _steps_off(steps),
        "cards": cards,
        "after": after,
        "via": via,
        "cost": np.array([_route_costs(after, legal, arrived) for legal in cards]),
    }


def _as_sets(flags: Array) -> Array:
    """The last axis of some yes-or-no values, as sets."""
    return (flags.astype(np.int64) << np.arange(flags.shape[-1])).sum(axis=-1)


def _sight_lines(building: Array) -> tuple[Array, Array]:
    """For each two cells, whether a building blocks the line between them, or grazes it."""
    start, end, wall = np.ix_(range(CELLS), range(CELLS), np.flatnonzero(building).tolist())
    down, across = end // SIDE - start // SIDE, end % SIDE - start % SIDE
    row, column = wall // SIDE - start // SIDE, wall % SIDE - start % SIDE
    in_the_box = (row * (down - row) >= 0) & (column * (across - column) >= 0)
    between = in_the_box & (wall != start) & (wall != end)
    clearance = 2 * abs(down * column - across * row) - abs(down) - abs(across)
    return (between & (clearance < 0)).any(axis=2), (between & (clearance == 0)).any(axis=2)


def _steps_off(steps: Array) -> Array:
    """The directions in which a rider may leave a truck in each pose."""
    poses: Any = np.arange(POSES)
    sideways = np.where(heading_of(poses) % 2, 1 << NORTH | 1 << SOUTH, 1 << EAST | 1 << WEST)
    by_speed = np.choose(speed_of(poses), [0b1111, sideways, 0, sideways])
    return steps[cell_of(poses)] & by_speed


def _moves(road: Array, beside: Array, pivot: bool) -> tuple[Array, Array]:
    """The pose that each card leads to if it is legal, and any cell that it passes through."""
    after, via = np.full((2, POSES, len(CARDS)), NOWHERE)
    for cell, heading, card in product(np.flatnonzero(road).tolist(), range(4), CARDS):
        steps, turn, speed = CARDS[card]
        path = [cell]
        for side in steps[1:] if pivot and turn != AHEAD else steps:
            entered = (path[-1] + STRIDE[(heading + side) % 4]) % CELLS
            if not (beside[path[-1], entered] and road[entered]):
                break
            path.append(entered)
        else:
            speeds = (HALF_SPEED, FULL_SPEED) if card == FULL else range(4)
            poses = [pose_at(cell, heading, before) for before in speeds]
            after[poses, card] = pose_at(path[-1], (heading + turn) % 4, speed)
            via[poses, card] = path[1] if len(path) == 3 else NOWHERE
    return after, via


def _arrivals(road: Array, beside: Array, sheds: list[int]) -> Array:
    """Whether a pose meets a goal: below full speed, in a road cell or beside a building."""
    poses: Any = np.arange(POSES)
    arrived = np.zeros((POSES, GOALS), bool)
    arrived[:, :CELLS] = np.where(road, np.eye(CELLS, dtype=bool), beside)[cell_of(poses)]
    for shed, (cell, heading) in enumerate(zip(sheds, SHED_HEADINGS, strict=True)):
        if cell != NOWHERE:
            spot, has_room = _first_junction(road, beside, cell, heading)
            crosswise = heading_of(poses) % 2 != heading % 2
            arrived[:, BLOCKADE + shed] = (cell_of(poses) == spot) & (crosswise | (not has_room))
    return arrived & (speed_of(poses[:, None]) != FULL_SPEED)


def _first_junction(road: Array, beside: Array, cell: int, heading: int) -> tuple[int, bool]:
    """The first cell ahead with room to lie across the road, or else the road's end."""

    def leads_on(side: int) -> bool:
        entered = (cell + STRIDE[(heading + side) % 4]) % CELLS
        return bool(beside[cell, entered] and road[entered])

    while leads_on(AHEAD):
        cell += STRIDE[heading]
        if leads_on(TO_THE_LEFT) or leads_on(TO_THE_RIGHT):
            return cell, True
    return cell, False


def _route_costs(after: Array, legal: Array, arrived: Array) -> Array:
    """The fewest cards, with no jolt, from each pose to each goal."""
    poses: Any = np.arange(POSES)
    smooth = np.where(speed_of(poses) == FULL_SPEED, legal & SMOOTH_AT_FULL_SPEED, legal)
    onward = np.where(smooth[:, None] >> np.arange(len(CARDS)) & 1, after, poses[:, None])
    cost = np.where(arrived, 0, NO_ROUTE).astype(np.int8)
    while ((better := np.minimum(cost, cost[onward.T].min(axis=0) + 1)) < cost).any():
        cost = better
    return cost
