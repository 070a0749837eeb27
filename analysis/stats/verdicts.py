"""What many differences, judged together, allow us to say."""

import math
from collections.abc import Hashable, Mapping
from statistics import NormalDist
from typing import TypeVar

from ludometry.analysis.stats.bands import FEWEST_GAMES, Band
from ludometry.analysis.stats.estimates import Estimate, Z

FALSE_ALARMS = 0.05
"""The chance of any false `higher` or `lower` among all the verdicts of one study."""

Key = TypeVar("Key", bound=Hashable)


def against(found: Estimate, reference: float, margin: float) -> str:
    """`same` if all the interval is within the margin, else `higher`, `lower` or `cannot-tell`."""
    if Band.around(reference, margin).contains(found):
        return "same"
    if found.low > reference:
        return "higher"
    return "lower" if found.high < reference else "cannot-tell"


def holm(p_values: Mapping[Key, float]) -> set[Key]:
    """The tests that stand under Holm's step-down correction."""
    standing: set[Key] = set()
    for key in sorted(p_values, key=p_values.__getitem__):
        if p_values[key] > FALSE_ALARMS / (len(p_values) - len(standing)):
            break
        standing.add(key)
    return standing


def clear_of(found: Estimate, reference: float, tests: int) -> int:
    """1 above `reference`, -1 below, else 0, wrong one time in 20 over so many tests together."""
    widening = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / max(tests, 1)) / Z
    above = found.mean - widening * (found.mean - found.low) > reference
    below = found.mean + widening * (found.high - found.mean) < reference
    return int(above) - int(below)


def p_value(difference: Estimate) -> float:
    """The chance of a difference so far from 0 by luck alone. It agrees with the interval."""
    from scipy.special import stdtr, stdtrit

    if difference.n < 2 or difference.mean == 0:
        return 1.0
    if difference.halfwidth == 0:
        return 0.0
    t = abs(difference.mean) / difference.halfwidth * stdtrit(difference.n - 1, 0.975)
    return float(2 * stdtr(difference.n - 1, -t))


def games_needed(found: Estimate, margin: float, games: int, tests: int = 1) -> int | None:
    """The games after which any result is within the margin or a real difference, rounded up.

    `found` came from `games` games, and is one of `tests` that are judged together.
    """
    from scipy.special import ndtri

    if not margin > 0 or math.isnan(found.halfwidth):
        return None
    needed = games * max(FEWEST_GAMES / max(found.n, 1), 1.0)
    if found.halfwidth > 0:
        errors = Z + float(ndtri(1 - FALSE_ALARMS / 2 / tests))
        needed = max(needed, games * min(errors * found.halfwidth / Z / margin, 1e9) ** 2)
    unit: int = 10 ** max(int(math.log10(needed)) - 1, 0)
    return math.ceil(needed / unit) * unit
