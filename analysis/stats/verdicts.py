"""What many differences, judged together, allow us to say."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import TypeVar

from ludometry.analysis.measure.findings import against
from ludometry.analysis.measure.measuring import Measured
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.stats.estimates import Estimate, Z

FALSE_ALARMS = 0.05
"""The chance of any false `higher` or `lower` among all the verdicts of one study."""
FEWEST_GAMES = 30
"""With fewer, a spread is too poorly known for any verdict."""
LENGTHS = ("rounds", "turns", "decisions")
"""The metrics that say how long a game is."""

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Effect:
    """A difference in one metric, with its verdict: `higher`, `lower`, `same` or `cannot-tell`."""

    metric: Metric
    difference: Estimate
    verdict: str
    games_needed: int | None = None
    """For `cannot-tell`: the games that would resolve one margin, if that can be known."""

    @property
    def margins(self) -> float:
        """How large the difference is, in the metric's margins."""
        size = abs(self.difference.mean)
        return size / self.metric.margin if self.metric.margin else math.inf if size else 0.0

    @property
    def noticeable(self) -> bool:
        """Whether the metric has moved, and by more than its margin."""
        return self.verdict in ("higher", "lower") and self.margins > 1


def judged(differences: Mapping[Key, tuple[Metric, Estimate]], games: int) -> dict[Key, Effect]:
    """A verdict on each of the differences that `games` games gave, corrected for their number."""
    real = holm({key: p_value(found) for key, (_, found) in differences.items()})
    effects = {}
    for key, (metric, found) in differences.items():
        verdict = against(found, 0.0, metric.margin)
        if found.n < FEWEST_GAMES or (verdict != "same" and key not in real):
            needed = games_needed(found, metric.margin, games, len(differences))
            effects[key] = Effect(metric, found, "cannot-tell", needed)
        else:
            effects[key] = Effect(metric, found, verdict)
    return effects


def effects_of(measured: Measured, metrics: Mapping[str, Metric]) -> dict[str, Effect]:
    """The verdicts on one match against its reference, whose `metrics` give the margins."""
    differences = {name: (metrics[name], it) for name, it in measured.differences.items()}
    return judged(differences, measured.games)


def side_effects(effects: Iterable[Effect], but: Iterable[str] = ()) -> list[Effect]:
    """The noticeable effects on other metrics: the game's length first, then the largest."""
    known = set(but)
    moved = [it for it in effects if it.noticeable and it.metric.name not in known]
    return sorted(moved, key=lambda it: (it.metric.name not in LENGTHS, -it.margins))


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
