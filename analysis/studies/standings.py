"""How a setting stands against the goals, on the games that it has had so far."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ludometry.analysis.stats.estimates import Estimate, Z
from ludometry.analysis.studies.goals import Goal

_HOPE = 2.5
"""Standard errors by which a setting may yet turn out better than it looks."""
_GUARD = 1.5
"""Standard errors by which it must clear a band, beyond the interval that is to confirm it."""
_MOST_GUARDED = 0.375
"""The share of a band that each end's guard may take, so that its middle always counts."""


@dataclass(frozen=True)
class Standing:
    """All in margins, and summed over the goals."""

    miss: float
    """How far it is from safely inside the bands."""
    miss_error: float
    least_miss: float
    """What `miss` may yet come down to."""
    most_miss: float
    score: float
    """How far it has gone in the wanted directions."""
    score_error: float
    most_score: float
    """What `score` may yet come up to."""
    off_centre: float


_HOPELESS = Standing(math.inf, 0.0, math.inf, math.inf, -math.inf, 0.0, -math.inf, 0.0)


def standing(
    goals: Sequence[Goal], metrics: Mapping[str, Estimate], games: int, full: int, confirming: int
) -> Standing:
    """After `games` games of a race that goes up to `full`, for a test of `confirming` games."""
    doubt = _HOPE * math.sqrt(max(1 - games / full, 0))
    guard = Z * math.sqrt(games / confirming) + _GUARD * math.sqrt(games / full)
    miss = miss_error = least_miss = most_miss = score = score_error = off_centre = 0.0
    for goal in goals:
        found = metrics.get(goal.metric.name)
        if found is None or math.isnan(found.halfwidth):
            return _HOPELESS
        error = found.halfwidth / Z / goal.scale
        if goal.direction:
            score += goal.direction * found.mean / goal.scale
            score_error += error
            continue
        most = _MOST_GUARDED * (goal.high - goal.low)
        low = goal.low + min(guard * (found.mean - found.low) / Z, most)
        high = goal.high - min(guard * (found.high - found.mean) / Z, most)
        outside = max(low - found.mean, found.mean - high) / goal.scale
        miss += max(outside, 0)
        most_miss += max(outside + doubt * error, 0)
        miss_error += error * (outside > 0)
        least_miss += max(outside - doubt * error, 0)
        if math.isfinite(most):
            off_centre += abs(found.mean - (goal.low + goal.high) / 2) / goal.scale
    most_score = score + doubt * score_error
    return Standing(
        miss, miss_error, least_miss, most_miss, score, score_error, most_score, off_centre
    )
