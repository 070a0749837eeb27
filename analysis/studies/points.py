"""Rule sets that were played on the same luck as today's: what every kind of sweep gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ludometry.analysis.display.results import DataFrame, Result, frame_of
from ludometry.analysis.measure.effects import Effect, judged
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.stats.estimates import NOTHING, Estimate
from ludometry.analysis.studies.space import Skipped

_FULL_SHARES = 12
"""A sweep of more points than this divides that many budgets among them."""


@dataclass(frozen=True)
class Point:
    """The varied values, and what came of them."""

    rules: dict[str, Any]
    measured: Summary

    def estimate(self, name: str) -> Estimate:
        """One metric, which is of no games if these rules lack it."""
        return self.measured.metrics.get(name, NOTHING)


def games_for_each(study: Study, points: int) -> int:
    """The games behind each point: those asked for, or else its share of the effort."""
    usual = study.count()
    if study.games is not None or points <= _FULL_SHARES:
        return usual
    share = max(usual * _FULL_SHARES // points, usual // 50, min(usual, 100))
    return round(share, 2 - len(str(share)))


@dataclass(frozen=True, repr=False, eq=False)
class Points(Result):
    """Some rule sets, each measured against today's."""

    today: Summary
    points: Sequence[Point]
    skipped: Skipped

    @cached_property
    def declared(self) -> dict[str, Metric]:
        """Every metric that any of the rule sets has."""
        sides = (self.today, *(point.measured for point in self.points))
        return {name: it for side in sides for name, it in side.match.game.metrics.items()}

    @cached_property
    def effects(self) -> dict[tuple[int, str], Effect]:
        """By point number and metric: the differences from today, all judged together."""
        differences = {
            (number, name): (self.declared[name], found)
            for number, point in enumerate(self.points)
            for name, found in point.measured.differences.items()
        }
        return judged(differences, self.today.games)

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        match = self.today.match
        return {
            "game": match.game.name,
            "seed": match.seed,
            "games": self.today.games,
            "players": match.players,
            "today": {"metrics": self.today.known(self.declared)},
            "points": [
                {"rules": it.rules, "metrics": it.measured.known(self.declared)}
                for it in self.points
            ],
            "skipped": [{"rules": rules, "why": why} for rules, why in self.skipped],
        }

    def tidy(self, leading: Sequence[Mapping[str, Any]]) -> DataFrame:
        """A row for each point and metric, which starts with that point's `leading` cells."""
        return frame_of(
            {**cells, "metric": name, **point.estimate(name).to_dict()}
            for cells, point in zip(leading, self.points, strict=True)
            for name in self.declared
        )
