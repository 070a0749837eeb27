"""What a change does to each metric, with a verdict."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ludometry.analysis.measure.games import Summary
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.stats.bands import FEWEST_GAMES
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.stats.verdicts import Key, against, games_needed, holm, p_value

LENGTHS = ("rounds", "turns", "decisions")
"""The metrics that say how long a game is."""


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


def effects_of(summary: Summary) -> dict[str, Effect]:
    """The verdicts on one match against its reference, whose metrics give the margins."""
    differences = {name: (summary.paired[name], it) for name, it in summary.differences.items()}
    return judged(differences, summary.games)


def side_effects(effects: Iterable[Effect], but: Iterable[str] = ()) -> list[Effect]:
    """The noticeable effects on other metrics: the game's length first, then the largest."""
    known = set(but)
    moved = [it for it in effects if it.noticeable and it.metric.name not in known]
    return sorted(moved, key=lambda it: (it.metric.name not in LENGTHS, -it.margins))
