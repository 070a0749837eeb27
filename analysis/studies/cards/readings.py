"""A figure as each of several independent learners gives it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Any

import numpy as np

from ludometry.analysis.stats.estimates import NOTHING, Estimate, Z, wilson
from ludometry.analysis.stats.verdicts import clear_of


@dataclass(frozen=True)
class Reading:
    """The interval reaches from the lowest learner to the highest, and the luck further still."""

    each: tuple[Estimate, ...]
    least: float = -1.0
    most: float = 1.0

    @classmethod
    def of(cls, each: Iterable[Estimate], least: float = -1.0) -> "Reading | None":
        """From the learners that have a figure, if any has."""
        known = tuple(it for it in each if it.n and not math.isnan(it.low))
        return cls(known, least) if known else None

    @property
    def mean(self) -> float:
        """Over the learners."""
        return fmean(it.mean for it in self.each)

    @property
    def means(self) -> list[float]:
        """Each learner's."""
        return [it.mean for it in self.each]

    @cached_property
    def estimate(self) -> Estimate:
        """What is shown."""
        low = max(self._around(min(self.means)).low, self.least)
        high = min(self._around(max(self.means)).high, self.most)
        se = (high - low) / 2 / Z if self.each[1:] else self.each[0].se
        return Estimate(self.mean, low, high, se, sum(it.n for it in self.each))

    def clear_of(self, reference: float, tests: int) -> int:
        """1 if every learner is clearly above `reference`, -1 if below, and otherwise 0."""
        lowest, highest = (self._around(it(self.means)) for it in (min, max))
        return (clear_of(lowest, reference, tests) > 0) - (clear_of(highest, reference, tests) < 0)

    def to_dict(self) -> dict[str, Any]:
        """The `E` of the JSON output."""
        return self.estimate.to_dict()

    def _around(self, mean: float) -> Estimate:
        below = math.hypot(*(it.mean - it.low for it in self.each)) / len(self.each)
        above = math.hypot(*(it.high - it.mean for it in self.each)) / len(self.each)
        return replace(self.each[0], mean=mean, low=mean - below, high=mean + above)


def ratio(parts: Any, wholes: Any, share: bool = True) -> Estimate:
    """One total over another, each given game by game. Its count is of games with some whole."""
    n, total = int(np.count_nonzero(wholes)), float(wholes.sum())
    if n == 0:
        return NOTHING
    mean = float(parts.sum()) / total
    se = float(np.linalg.norm(parts - mean * wholes)) / total * math.sqrt(n / max(n - 1, 1))
    if share:  # as many yes-or-no outcomes as would be this precise
        alike = max(round(mean * (1 - mean) / se**2), 1) if se > 1e-9 else n
        return replace(wilson(mean * alike, alike), mean=mean, se=se, n=n)
    spread = max(Z * se, Z * Z / (n + Z * Z))
    return Estimate(mean, max(mean - spread, -1.0), min(mean + spread, 1.0), se, n)


def moved(found: Estimate, by: float, times: float = 1.0) -> Estimate:
    """An estimate multiplied by something, and then with something added."""
    low, high = sorted((found.low * times + by, found.high * times + by))
    return Estimate(found.mean * times + by, low, high, found.se * abs(times), found.n)
