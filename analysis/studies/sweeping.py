"""`sweep`: a game's metrics over a grid of rule values."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes, Block, DataFrame, TextTable
from ludometry.analysis.display.wording import count_words, figures, phrase
from ludometry.analysis.measure.effects import Effect, side_effects
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import compared
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.studies import sweep_charts, telling
from ludometry.analysis.studies.points import Point, Points, games_for_each
from ludometry.analysis.studies.ranking import Ranking, ranked
from ludometry.analysis.studies.space import (
    MOST_LISTED,
    Skipped,
    Space,
    Texts,
    Vary,
    nothing_to_play,
    texts,
)

_MOST_RETRAINED = 12
MOST_POINTS = 2000
_SHOWN_UNASKED = 3
_SCREEN = 100


def sweep(
    game: GameLike,
    vary: Vary | None = None,
    metrics: Texts = None,
    *,
    where: Texts = None,
    link: Texts | Mapping[str, str] = None,
    columns: Mapping[str, str] | None = None,
    games: int | None = None,
    players: Players = "baseline",
    seed: int = DEFAULT_SEED,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    store: bool = True,
) -> "Sweep | Ranking":
    """Play every mix of the values in `vary`, such as `{"turns": range(4, 9), "ties": None}`.

    None stands for a parameter's whole range. With nothing to vary, rank all the parameters by how
    far one step moves `metrics`. `columns` names the headers of varied files.
    """
    study = Study(load(game), players, seed, effort, games, threads, cluster, store)
    space = Space.parse(study.game, vary or (), where, link, columns)
    if space.axes:
        return study.with_caveats(_swept(study, space, texts(metrics)))
    if where or link:
        raise InputError("--where and --link need something to work on: add --vary NAME.")
    return study.with_caveats(ranked(replace(study, retrains=False), texts(metrics)))


def _swept(study: Study, space: Space, metrics: Sequence[str]) -> "Sweep":
    """Every setting of a space. `metrics` are those to show: by default, the most moved."""
    space = space.thinned()
    settings = list(islice(space, MOST_POINTS + 1)) if space.size <= MOST_LISTED else None
    if settings is None or len(settings) > MOST_POINTS:
        raise InputError(
            f"a sweep takes at most {MOST_POINTS:,} settings, out of {MOST_LISTED:,} before "
            "--where, and this one has more. Narrow a range, as in name=2..6, or use `tune`."
        )
    study = replace(study, retrains=len(settings) <= _MOST_RETRAINED)
    skipped: Skipped = []
    matches = {it: match for it in settings if (match := space.playable(study, it, skipped))}
    if not matches:
        raise nothing_to_play(skipped)
    known = [name for it in (study.match(), *matches.values()) for name in it.game.metrics]
    asked = list(dict.fromkeys(find("metric", name, dict.fromkeys(known)) for name in metrics))
    games = games_for_each(study, len(matches))
    today, *measured = compared(study, [*matches.values()], games, "Sweeping")
    points = [Point(space.rules(it), found) for it, found in zip(matches, measured, strict=True)]
    return Sweep(today, points, skipped, space, asked)


@dataclass(frozen=True, repr=False, eq=False)
class Sweep(Points):
    """Every metric at each point of a grid."""

    space: Space
    asked: Sequence[str]

    @cached_property
    def shown(self) -> list[str]:
        """The metrics asked for, or else the win share and those that move most, one of a kind."""
        if self.asked:
            return list(self.asked)
        first = next(name for name in self.declared if name in ("win", "win_1"))
        kinds: dict[str, str] = {}
        for name in (first, *sorted(self.declared, key=self._spread, reverse=True)):
            # What the rules simply dictate, such as a fixed number of rounds, is no finding.
            by_chance = any(point.estimate(name).se > 0 for point in self.points)
            if name == first or (by_chance and name != "decisions" and self._spread(name) > 0):
                kinds.setdefault(re.sub(r"\d+$", "", name), name)
        return list(kinds.values())[:_SHOWN_UNASKED]

    @cached_property
    def side_effects(self) -> list[tuple[Point, Effect]]:
        """For each metric that is not shown and moves noticeably, the point that moves it most."""
        largest: dict[str, tuple[Point, Effect]] = {}
        for (number, name), effect in self.effects.items():
            if effect.noticeable and (
                name not in largest or effect.margins > largest[name][1].margins
            ):
                largest[name] = self.points[number], effect
        moved = side_effects((effect for _, effect in largest.values()), but=self.shown)
        return [largest[effect.metric.name] for effect in moved]

    def headline(self, name: str | None = None) -> str:
        """What happens to a metric, by default the first shown one that moves."""
        metric = self.declared[name or self._leading(self.shown)]
        known = [point for point in self.points if point.estimate(metric.name).n]
        if not known:
            return f"None of these games has a value for {metric.name}."
        ordered = sorted(known, key=lambda point: point.estimate(metric.name).mean)
        low, high = (
            f"{figures(it.estimate(metric.name), metric.share)[0]} at {self.label(it, True)}"
            for it in (ordered[0], ordered[-1])
        )
        if len(known) == 1:
            return f"{metric.label}: {low}."
        found = [point.estimate(metric.name) for point in known]
        if max(it.high for it in found) - min(it.low for it in found) <= metric.margin:
            return f"{metric.label}: no setting makes a noticeable difference."
        if max(it.low for it in found) <= min(it.high for it in found):
            return f"{metric.label}: these games do not tell the settings apart."
        return f"{metric.label}: from {low} to {high}."

    def label(self, point: Point, named: bool = False) -> str:
        """A point's varied values, without the linked ones."""
        rules = {axis.key: point.rules[axis.key] for axis in self.space.axes}
        if named:
            return telling.rules_words(rules)
        return " / ".join(map(telling.value_words, rules.values()))

    def is_today(self, point: Point) -> bool:
        """Whether a point's rules are today's."""
        mine, todays = point.measured.match.game.ruleset, self.today.match.game.ruleset
        return mine.values == todays.values and mine.components == todays.components

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        moved = [
            {"metric": effect.metric.name, "rules": point.rules, "difference": effect.difference}
            for point, effect in self.side_effects
        ]
        return {**super().content(), "side_effects": moved}

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        each = f"each of {count_words(len(self.points), 'setting')}"
        return [
            telling.titled(self.space.game, self.headline()),
            telling.games_words(self.today, each),
            *self._tables(),
            *self._side_effects_table(),
            *telling.skipped_words(self.skipped),
            *telling.capped_words(point.measured for point in self.points),
        ]

    @property
    def frame(self) -> DataFrame:
        """One row for each point and metric. A list is written as it is typed: `6,4,4,2`."""
        return self.tidy([telling.flat(point.rules) for point in self.points])

    def plot(self, ax: Axes | None = None, metric: str | None = None) -> Axes:
        """Lines with bands over one number, a heat map over two parameters, or else intervals.

        Each shown metric gets a panel, unless `ax` or `metric` is given.
        """
        names = self.shown if metric is None else [find("metric", metric, self.declared)]
        names = names[: 4 if ax is None else 1]
        title = self.headline(self._leading(names)).rstrip(".")
        with plots.chart(ax, title, sweep_charts.height(self, len(names))) as ax:
            return sweep_charts.draw(ax, self, names)

    def _spread(self, name: str) -> float:
        """How far a metric is known to move over the points, in margins."""
        found = [it for point in self.points if (it := point.estimate(name)).n > 1]
        gap = max(it.low for it in found) - min(it.high for it in found) if found else 0
        margin = self.declared[name].margin
        return 0.0 if gap <= 1e-12 else gap / margin if margin else math.inf

    def _leading(self, names: Sequence[str]) -> str:
        """The first of some metrics that moves noticeably, or else just the first."""
        return next((name for name in names if self._spread(name) > 1), names[0])

    def _tables(self) -> list[Block]:
        """A row for each point and for today, in as many tables as it takes to fit a screen."""
        keys, points = list(self.points[0].rules), list(self.points)
        marks = ["today" * self.is_today(point) for point in points]
        if not any(marks):
            todays = {key: telling.value_today(self.space.game, key) for key in keys}
            points, marks = [*points, Point(todays, self.today)], [*marks, "today"]
        columns = {key: [telling.value_words(it.rules[key]) for it in points] for key in keys}
        groups: list[list[tuple[str, list[str]]]] = []
        for name in self.shown:
            cells = name, [phrase(it.estimate(name), self.declared[name].share) for it in points]
            wider = [*columns.items(), *groups[-1], cells, ("", marks)] if groups else []
            if wider and sum(3 + max(map(len, [head, *it])) for head, it in wider) <= _SCREEN:
                groups[-1].append(cells)
            else:
                groups.append([cells])
        tables: list[Block] = []
        for group in groups:
            header, body = zip(*columns.items(), *group, ("", marks), strict=True)
            tables.append(
                TextTable("", header, list(zip(*body, strict=True)), header[len(keys) : -1])
            )
        return [*tables, "; ".join(f"{it}: {self.declared[it].label}" for it in self.shown) + "."]

    def _side_effects_table(self) -> list[Block]:
        rows = [
            [
                effect.metric.name,
                effect.metric.label,
                figures(self.today.metrics[effect.metric.name], effect.metric.share)[0],
                phrase(effect.difference, effect.metric.share, signed=True),
                self.label(point),
            ]
            for point, effect in self.side_effects
        ]
        if not rows:
            return [telling.no_side_effects(self.effects.values())]
        header = ["Metric", "Meaning", "Today", "Largest change", "At"]
        return ["", TextTable(telling.SIDE_EFFECTS, header, rows, header[2:4])]
