"""Means with their 95% intervals: Wilson's for yes-or-no outcomes, Student's t for the rest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Z = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    """A mean over `n` games. What cannot be known, such as one game's spread, is NaN."""

    mean: float
    low: float
    high: float
    se: float
    n: int

    @property
    def halfwidth(self) -> float:
        """Half the width of the interval."""
        return (self.high - self.low) / 2

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Estimate":
        """The estimate that was written as JSON."""
        values: Any = {key: math.nan if value is None else value for key, value in saved.items()}
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        """The `E` of the JSON output."""
        return {"mean": self.mean, "low": self.low, "high": self.high, "se": self.se, "n": self.n}


NOTHING = Estimate(math.nan, math.nan, math.nan, math.nan, 0)


def wilson(successes: float, n: int) -> Estimate:
    """A proportion."""
    if n == 0:
        return NOTHING
    p = successes / n
    centre = (successes + Z * Z / 2) / (n + Z * Z)
    spread = Z * math.sqrt(n * p * (1 - p) + Z * Z / 4) / (n + Z * Z)
    low = 0.0 if successes <= 0 else centre - spread
    high = 1.0 if successes >= n else centre + spread
    return Estimate(p, low, high, math.sqrt(p * (1 - p) / n), n)


def student(mean: float, squares: float, n: int) -> Estimate:
    """A mean, from the sum of the squared distances to it."""
    from scipy.special import stdtrit

    if n < 2:
        return Estimate(mean, math.nan, math.nan, math.nan, 1) if n else NOTHING
    se = math.sqrt(squares / (n - 1) / n)
    spread = float(stdtrit(n - 1, 0.975)) * se
    return Estimate(mean, mean - spread, mean + spread, se, n)


def _zeros_and_ones(values: Any) -> bool:
    return bool(np.count_nonzero(values == 0) + np.count_nonzero(values == 1) == len(values))


@dataclass(frozen=True)
class Moments:
    """All that an interval needs, for each column of a matrix. NaN cells are left out."""

    n: Any
    total: Any
    squares: Any
    binary: Any

    @classmethod
    def of(cls, matrix: Any) -> "Moments":
        """The moments of a matrix with a row for each game."""
        columns = np.transpose(matrix)
        if columns.dtype != float or columns.strides[1] != columns.itemsize:
            columns = np.ascontiguousarray(columns, float)
        n, total = np.full(len(columns), columns.shape[1]), columns.sum(axis=1)
        squares, binary = np.empty(len(columns)), np.empty(len(columns), bool)
        # Column by column: scratch arrays the size of the matrix cost more than the sums do.
        for place, values in enumerate(columns):
            if math.isnan(total[place]):
                values = values[~np.isnan(values)]
                n[place], total[place] = len(values), values.sum()
            distance = values - total[place] / max(len(values), 1)
            squares[place] = np.einsum("i,i", distance, distance)
            binary[place] = 0 <= total[place] <= len(values) and _zeros_and_ones(values)
        return cls(n, total, squares, binary)

    def __add__(self, other: "Moments") -> "Moments":
        n = self.n + other.n
        gap = other.total / np.maximum(other.n, 1) - self.total / np.maximum(self.n, 1)
        between = gap * gap * self.n * (other.n / np.maximum(n, 1))
        squares = self.squares + other.squares + between
        return Moments(n, self.total + other.total, squares, self.binary & other.binary)

    def mean(self, column: int) -> float:
        """One column's mean alone, or 0 if it is empty."""
        return float(self.total[column] / max(self.n[column], 1))

    def estimate(self, column: int, share: bool = False) -> Estimate:
        """One column's mean. The interval of a `share` stays within 0 to 1."""
        n, total, squares = int(self.n[column]), float(self.total[column]), self.squares[column]
        # A share that has not varied yet may still do so, and t would call it certain.
        if self.binary[column] or (share and squares < 1e-18):
            return wilson(total, n)
        found = student(total / n, float(squares), n)
        if not share:
            return found
        return Estimate(found.mean, max(found.low, 0.0), min(found.high, 1.0), found.se, n)


@dataclass(frozen=True)
class Pairs:
    """The moments of two matrices whose rows are the same games under different rules."""

    before: Moments
    after: Moments
    before_where_both: Moments
    after_where_both: Moments
    change: Moments

    @classmethod
    def of(cls, before: Any, after: Any) -> "Pairs":
        """The moments of two matrices of the same shape."""
        change = after - before
        whole = both = (Moments.of(before), Moments.of(after))
        if (lacking := np.isnan(change)).any():
            first, second = (np.where(lacking, np.nan, each) for each in (before, after))
            both = (Moments.of(first), Moments.of(second))
        return cls(*whole, *both, Moments.of(change))

    def __add__(self, other: "Pairs") -> "Pairs":
        return Pairs(*(mine + vars(other)[name] for name, mine in vars(self).items()))

    def difference(self, column: int, share: bool = False) -> Estimate:
        """One column's mean after, less its mean before, with the luck that they share taken out.

        Its `n` is that of the side where fewer games have a value.
        """
        counts = int(self.before.n[column]), int(self.after.n[column])
        n = min(counts)
        if n == 0:
            return NOTHING
        if self.change.n[column] == max(counts):
            found = student(self.change.mean(column), float(self.change.squares[column]), n)
        else:
            mean = self.after.mean(column) - self.before.mean(column)
            found = student(mean, self._variance(column) * n * n, n)
        if not share or n < 2:
            return found
        # As in Wilson's interval, games that have not differed yet may still do so.
        spread = max(found.halfwidth, Z * Z / (n + Z * Z))
        low, high = max(found.mean - spread, -1.0), min(found.mean + spread, 1.0)
        return Estimate(found.mean, low, high, found.se, n)

    def _variance(self, column: int) -> float:
        """Of the difference of two means that are over different games, by the delta method."""
        before, after = self.before, self.after
        first, second, change = self.before_where_both, self.after_where_both, self.change
        shared = (first.squares[column] + second.squares[column] - change.squares[column]) / 2
        offsets = first.mean(column) - before.mean(column), second.mean(column) - after.mean(column)
        shared += change.n[column] * offsets[0] * offsets[1]
        own = sum(side.squares[column] / float(side.n[column]) ** 2 for side in (before, after))
        return max(float(own - 2 * shared / before.n[column] / after.n[column]), 0.0)


def estimate(values: Any, share: bool = False) -> Estimate:
    """The mean of one value a game."""
    return Moments.of(np.asarray(values, dtype=float)[:, None]).estimate(0, share)


def difference(after: Any, before: Any) -> Estimate:
    """The paired difference of two shares, each given deal by deal."""
    before = np.broadcast_to(before, after.shape)
    return Pairs.of(before[:, None], after[:, None]).difference(0, share=True)


def widened(whole: Estimate, parts: Sequence[float], limits: tuple[float, float]) -> Estimate:
    """An estimate whose error is at least half the gap between the means of its parts."""
    apart = float(np.ptp(parts)) / 2 if len(parts) else 0.0
    if not apart > whole.se:
        return whole
    low = max(min(whole.low, whole.mean - Z * apart), limits[0])
    high = min(max(whole.high, whole.mean + Z * apart), limits[1])
    return Estimate(whole.mean, low, high, apart, whole.n)
