"""What chance alone does to a log: the model's own games, dealt into thousands of mock logs.

Each mock log has the real one's plays, rule sets and blank cells. So the test needs no bell curve,
holds for a dozen plays, and allows for metrics that move together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

MOCK_LOGS = 4000
_MOST_DEALT = 200
"""A longer run of like plays is dealt at this length and scaled, as its mean is bell-shaped."""


@dataclass(frozen=True)
class Fit:
    """A log against one kind of player. The arrays have an entry for each metric."""

    chance: float
    """How often the model's own logs stray as far on any metric."""
    chances: Any
    """The same for each metric, corrected for there being several."""
    expected: Any
    low: Any
    high: Any
    """The model's mean, and the range that holds the means of 95% of its logs."""


class Chance:
    """The mock logs for one kind of player.

    `logged` and `simulated` hold a matrix for each rule set, with a row for each play or game, a
    column for each metric, and NaN where there is no value.
    """

    def __init__(self, logged: Sequence[Any], simulated: Sequence[Any], seed: int) -> None:
        rng = np.random.default_rng(seed)
        self._kept = [~np.isnan(games).all(axis=0) for games in simulated]
        width = len(self._kept[0])
        self._counts, sums = np.zeros(width), np.zeros(width)
        strays = np.zeros((MOCK_LOGS, width))
        for plays, games, kept in zip(logged, simulated, self._kept, strict=True):
            defined = ~np.isnan(games)
            means = np.nansum(games, axis=0) / np.maximum(defined.sum(axis=0), 1)
            # A metric that only some games have strays as if all of them had it.
            spread = np.where(defined, games - means, 0) / np.sqrt(defined.mean(axis=0) + 1e-300)
            filled = ~np.isnan(plays) & kept
            counts = filled.sum(axis=0)
            unsure = np.sqrt(1 + counts / np.maximum(defined.sum(axis=0), 1))  # of the means
            for pattern, times in zip(*np.unique(filled, axis=0, return_counts=True), strict=True):
                strays += _deal(spread, int(times), rng) * pattern * unsure
            self._counts += counts
            sums += counts * means
        self._counts[self._counts == 0] = np.nan
        self._expected = sums / self._counts
        self._sorted = np.sort(strays / self._counts, axis=0)
        self._extremes = np.sort(self._tails(strays / self._counts).min(axis=1))

    def fit(self, logged: Sequence[Any]) -> Fit:
        """Test a log that has the same plays and blanks (Westfall and Young's least p-value)."""
        sums = sum(
            np.nansum(plays, axis=0) * kept for plays, kept in zip(logged, self._kept, strict=True)
        )
        tails = self._tails((sums / self._counts - self._expected)[None, :], own=1)[0]
        chances = (1 + np.searchsorted(self._extremes, tails, side="right")) / (MOCK_LOGS + 1)
        edge = int(0.025 * MOCK_LOGS)
        low, high = self._expected + self._sorted[[edge, -1 - edge]]
        return Fit(float(chances.min()), chances, self._expected, low, high)

    def _tails(self, strays: Any, own: int = 0) -> Any:
        """How many logs, itself included, stray at least as far to the same side.

        A fraction breaks ties by distance, so that a log beyond all the mock ones stands out even
        among many metrics, each of which has a most extreme mock log.
        """
        tails = np.full(strays.shape, MOCK_LOGS + 2.0)
        for column in np.flatnonzero(~np.isnan(self._counts)):
            mock, slack = self._sorted[:, column], 1e-9 * (1 + abs(self._expected[column]))
            below = np.searchsorted(mock, strays[:, column] + slack, side="right")
            above = MOCK_LOGS - np.searchsorted(mock, strays[:, column] - slack)
            distance = np.round(abs(strays[:, column]) / (mock.std() + slack), 3)
            tails[:, column] = own + np.minimum(below, above) + 1 / (2 + distance)
        return tails


def _deal(games: Any, plays: int, rng: np.random.Generator) -> Any:
    """For each mock log, the sum over this many games."""
    dealt = min(plays, _MOST_DEALT)
    total = np.zeros((MOCK_LOGS, games.shape[1]))
    for _ in range(dealt):
        total += games[rng.integers(len(games), size=MOCK_LOGS)]
    return total * np.sqrt(plays / dealt)
