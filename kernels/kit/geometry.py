"""Straight paths and discs on a table with no grid.

A path starts at the origin and follows the unit vector (`ux`, `uy`). A disc is given by its centre
(`x`, `y`), measured from that start. For a round model that moves, add its radius to the disc's.
"""

import math

from ludometry.kernels.kit.language import kernel

_GRAZE = 1e-6
"""A path that comes no further than this into a disc slides past it."""


@kernel
def distance_to_disc(x: float, y: float, ux: float, uy: float, radius: float) -> float:
    """How far the path goes before it closes on the disc's rim, or infinity if it never does.

    From the rim or from inside, that is 0 when heading inwards and infinity otherwise.
    """
    ahead, aside = x * ux + y * uy, x * uy - y * ux
    if (ahead > _GRAZE) & (abs(aside) < radius - _GRAZE):
        return max(ahead - math.sqrt(radius * radius - aside * aside), 0.0)
    return math.inf


@kernel
def length_in_disc(x: float, y: float, ux: float, uy: float, length: float, radius: float) -> float:
    """How much of a path of this length lies inside the disc."""
    ahead, aside = x * ux + y * uy, x * uy - y * ux
    half = math.sqrt(max(radius * radius - aside * aside, 0.0))
    return max(min(ahead + half, length) - max(ahead - half, 0.0), 0.0)


@kernel
def passes_within(x: float, y: float, ux: float, uy: float, length: float, radius: float) -> bool:
    """Whether any point of a path of this length is nearer than `radius` to (`x`, `y`)."""
    ahead, aside = x * ux + y * uy, x * uy - y * ux
    beyond = ahead - min(max(ahead, 0.0), length)
    return (radius > 0) & (beyond * beyond + aside * aside < radius * radius)
