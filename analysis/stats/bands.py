"""Bands: what is healthy, on target or too small to notice, and where an estimate falls."""

import math
from dataclasses import dataclass

from ludometry.analysis.stats.estimates import Estimate

LOW, WITHIN, HIGH = -1, 0, 1
FEWEST_GAMES = 30
"""With fewer, a spread is too poorly known for any verdict."""
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Band:
    """Values from `low` to `high`. Either end may be open."""

    low: float = -math.inf
    high: float = math.inf

    @staticmethod
    def around(centre: float, reach: float) -> "Band":
        """So far to either side."""
        return Band(centre - reach, centre + reach)

    def side(self, value: float) -> int:
        """`LOW`, `WITHIN` or `HIGH`."""
        return int(value > self.high + _ROUNDING) - int(value < self.low - _ROUNDING)

    def stretch(self, side: int) -> "Band":
        """All the values on one side."""
        return {LOW: Band(high=self.low), WITHIN: self, HIGH: Band(low=self.high)}[side]

    def widened(self, by: float) -> "Band":
        """With both ends moved outwards."""
        return Band(self.low - by, self.high + by)

    def contains(self, found: Estimate) -> bool:
        """Whether the whole interval is inside."""
        return self.low - _ROUNDING <= found.low and found.high <= self.high + _ROUNDING

    def excludes(self, found: Estimate) -> bool:
        """Whether the whole interval is outside."""
        return self.side(found.high) == LOW or self.side(found.low) == HIGH

    def holds(self, found: Estimate) -> bool:
        """Whether the whole interval is inside, and comes from enough games to be trusted."""
        return is_trusted(found) and self.contains(found)

    def distance(self, value: float) -> float:
        """How far outside a value is."""
        return max(self.low - value, value - self.high, 0.0)

    def words(self, share: bool, signed: bool) -> str:
        """For example `48 to 52%`, or `at most 3`."""
        unit = (" points" if signed else "%") * share
        low, high = (f"{end * 100**share:{'+' * signed}z,.3g}" for end in (self.low, self.high))
        if math.isinf(self.low) or math.isinf(self.high):
            return f"at most {high}{unit}" if math.isinf(self.low) else f"at least {low}{unit}"
        return f"{low} to {high}{unit}"


def is_trusted(found: Estimate) -> bool:
    """Whether a figure is exact, or is from enough games for a verdict."""
    return found.n >= FEWEST_GAMES or (found.n == 1 and found.low == found.high)
