"""Small samples: one value a play, its interval, and how many more plays a margin takes."""

import math
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import betainc, stdtr, stdtrit

from ludometry.analysis.stats.estimates import NOTHING, Estimate, Z, student, wilson


@dataclass
class Sample:
    """One value for each entry of a log, weighted by the number of plays that it stands for."""

    share: bool = False
    values: list[float] = field(default_factory=list)
    weights: list[int] = field(default_factory=list)

    def add(self, value: float | None, weight: int) -> None:
        if value is not None:
            self.values.append(value)
            self.weights.append(weight)

    @property
    def size(self) -> int:
        """How many independent plays it is worth (Kish): copies of one record add nothing."""
        weights = np.array(self.weights, float)
        return int(weights.sum() ** 2 / (weights @ weights) + 1e-9) if self.values else 0

    def estimate(self) -> Estimate:
        """A share takes Wilson's interval even with ties, where t would be too sure of itself."""
        if not self.values:
            return NOTHING
        values, size = np.array(self.values), self.size
        mean = float(np.average(values, weights=self.weights))
        if self.share:
            found = wilson(mean * size, size)
        else:
            variance = float(np.average((values - mean) ** 2, weights=self.weights))
            found = student(mean, variance * size, size)
            if values.min() >= 0 > found.low:
                found = replace(found, low=0.0)
        return replace(found, n=sum(self.weights))


def plays_for_share(share: float, margin: float) -> int:
    """The plays at which a share near this one is known to within the margin."""
    return math.ceil(Z * Z * max(share * (1 - share), margin * (1 - margin)) / margin**2)


def plays_for_mean(spread: float, margin: float) -> int:
    """The plays at which a mean with this standard deviation is known to within the margin."""
    plays = max(2, math.ceil((Z * spread / margin) ** 2))
    while plays < 10_000 and stdtrit(plays - 1, 0.975) * spread / math.sqrt(plays) > margin:
        plays += 1
    return plays


def round_margin(mean: float, spread: float) -> float:
    """A margin for a number that has none declared: about a tenth of its mean, to one digit."""
    return float(f"{max(abs(mean) / 10, spread / 4) or 1:.1g}")


def chance_of_share(share: float, plays: int, fair: float) -> float:
    """The exact two-sided binomial p-value. Ties and tables of mixed size make it cautious."""
    wins = share * plays
    upper = betainc(wins, plays - wins + 1, fair) if wins > 0 else 1.0
    lower = betainc(plays - wins, wins + 1, 1 - fair) if wins < plays else 1.0
    return min(1.0, 2 * float(min(upper, lower)))


def difference(before: Sample, after: Sample) -> tuple[Estimate, float]:
    """The change between two separate sets of plays, and its p-value."""
    one, other = before.estimate(), after.estimate()
    change, n = other.mean - one.mean, one.n + other.n
    se = math.hypot(one.se, other.se)
    if before.share:  # Newcombe's interval and Fisher's exact test
        from scipy.stats import fisher_exact

        low = change - math.hypot(other.mean - other.low, one.high - one.mean)
        high = change + math.hypot(other.high - other.mean, one.mean - one.low)
        sides = ((one.mean, before.size), (other.mean, after.size))
        counts = [[round(mean * size), size - round(mean * size)] for mean, size in sides]
        return Estimate(change, low, high, se, n), float(fisher_exact(counts).pvalue)
    if not se > 0:  # too few plays to show any spread
        return Estimate(change, math.nan, math.nan, math.nan, n), 1.0
    freedom = se**4 / (one.se**4 / (before.size - 1) + other.se**4 / (after.size - 1))  # Welch
    spread = float(stdtrit(freedom, 0.975)) * se
    chance = 2 * float(stdtr(freedom, -abs(change) / se))
    return Estimate(change, change - spread, change + spread, se, n), chance


def verdict(gap: Estimate, margin: float, stands: bool) -> str:
    """`same` takes the whole interval of the gap inside the margin."""
    if -margin <= gap.low and gap.high <= margin:
        return "same"
    if stands:
        return "higher" if gap.mean > 0 else "lower"
    return "cannot-tell"
