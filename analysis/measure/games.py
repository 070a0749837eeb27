"""Played games, in two forms: a row for each, or totals that take no room however many."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.play.match import Match
from ludometry.analysis.stats.estimates import Estimate, Moments, Pairs, widened


class Inapplicable(Exception):
    """These rules leave nothing to measure. The message says why, as a clause."""


@dataclass(frozen=True, eq=False)
class Games:
    """Some games of a match: `games["rounds"]` has a value for each."""

    match: Match
    rows: Any

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, metric: str) -> Any:
        if metric not in self.game.metrics:
            raise Inapplicable(f"these rules have no metric `{metric}`")
        return self.rows[:, list(self.game.metrics).index(metric)]

    @property
    def game(self) -> Game:
        """The game, under the rules that they were played by."""
        return self.match.game

    @property
    def rules(self) -> Mapping[str, Any]:
        """The value of each parameter."""
        return self.game.ruleset.values

    def summary(self, reference: "Games | None" = None) -> "Summary":
        """Their totals, paired with those of a `reference` that met the same luck."""
        if reference is None:
            return Summary(self.match, len(self), Moments.of(self.rows))
        own = list(self.game.metrics)
        paired = {name: it for name, it in reference.game.metrics.items() if name in own}
        pairs = Pairs.of(reference._columns(paired), self._columns(paired))
        moments = pairs.after if list(paired) == own else Moments.of(self.rows)
        return Summary(self.match, len(self), moments, pairs, paired)

    def _columns(self, metrics: Iterable[str]) -> Any:
        return self.rows[:, list(map(list(self.game.metrics).index, metrics))]


@dataclass(frozen=True, eq=False)
class Summary:
    """The totals of a match's games. Those of further games are added with `+`."""

    match: Match
    games: int
    moments: Moments
    pairs: Pairs | None = None
    paired: Mapping[str, Metric] = field(default_factory=dict)
    """The reference's metrics that this match has too."""
    learners: tuple["Summary", ...] = ()
    """The parts that independent learners played. The intervals show the gap between them."""

    def __add__(self, more: "Summary") -> "Summary":
        pairs = self.pairs + more.pairs if self.pairs and more.pairs else None
        games, moments = self.games + more.games, self.moments + more.moments
        return replace(self, games=games, moments=moments, pairs=pairs)

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        """Each metric's mean."""
        metrics = enumerate(self.match.game.metrics.values())
        found = {it.name: self.moments.estimate(column, it.share) for column, it in metrics}
        return self._widened(found, [it.metrics for it in self.learners], 0)

    @cached_property
    def differences(self) -> dict[str, Estimate]:
        """How far each metric lies from the reference's, where both have a value for it."""
        gaps = {
            metric.name: found
            for column, metric in enumerate(self.paired.values())
            if self.pairs and (found := self.pairs.difference(column, metric.share)).n
        }
        return self._widened(gaps, [it.differences for it in self.learners], -1)

    def _widened(
        self, whole: dict[str, Estimate], parts: list[dict[str, Estimate]], lowest_share: int
    ) -> dict[str, Estimate]:
        for name, found in whole.items() if parts else ():
            limits = (lowest_share, 1) if self.match.game.metrics[name].share else (-np.inf, np.inf)
            whole[name] = widened(found, [it[name].mean for it in parts if name in it], limits)
        return whole

    def known(self, names: Iterable[str]) -> dict[str, Estimate | None]:
        """Some metrics, with None for one that these rules lack or that no game had."""
        return {name: it if (it := self.metrics.get(name)) and it.n else None for name in names}
