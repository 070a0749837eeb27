"""The figures that go with an answer, as sentences and charts. What does not apply is left out."""

import math
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes
from ludometry.analysis.display.wording import listed, sentence
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import Statistic
from ludometry.analysis.stats.bands import Band
from ludometry.analysis.stats.estimates import NOTHING, Estimate
from ludometry.analysis.studies.charts import mark_today

_MOST_SAID = 4


@dataclass(frozen=True)
class Shown:
    """What a view found. `draw` is also given the question's band."""

    text: str = ""
    evidence: Mapping[str, Estimate] = field(default_factory=dict)
    draw: Callable[[Axes, Band], None] | None = None
    height: float = 3.6


class Say:
    """A sentence with a `{}` for each figure."""

    def __init__(self, text: str, *statistics: Statistic) -> None:
        self.text, self.statistics = text, statistics

    def show(self, scenario: Scenario) -> Shown:
        """The sentence, if all its figures apply."""
        found = _measured(scenario, dict(enumerate(self.statistics)))
        if len(found) < len(self.statistics):
            return Shown()
        words = [self.statistics[at].words(scenario.game, it) for at, it in found.items()]
        text = _whose(scenario, self.statistics) + fill(self.text, *words)
        return Shown(sentence(text), _evidence(self.statistics, found))


@dataclass(frozen=True)
class Among:
    """Figures side by side, each by the words that follow it in `text`'s list.

    With an `axis` they are drawn, over the question's band if they are `banded`.
    """

    text: str
    statistics: Mapping[str, Statistic]
    axis: str = ""
    banded: bool = False

    def show(self, scenario: Scenario) -> Shown:
        """The list, or the two ends of a long one, and a dot for each."""
        if not (found := _measured(scenario, self.statistics)):
            return Shown()
        words = {it: f"{self.statistics[it].words(scenario.game, found[it])} {it}" for it in found}
        ranked = sorted(found, key=lambda it: found[it].mean)
        ends = f"from {words[ranked[0]]} to {words[ranked[-1]]}"
        said = listed(words.values()) if len(words) <= _MOST_SAID else ends
        first = next(iter(self.statistics.values()))

        def draw(ax: Axes, band: Band) -> None:
            rows = {_label(it + self._today(scenario, it)): found[it] for it in found}
            dots(ax, scenario.game, first, rows, self.axis, band if self.banded else None)

        text = (
            sentence(_whose(scenario, self.statistics.values()) + fill(self.text, said))
            if self.text
            else ""
        )
        height = 1.9 + 0.5 * len(found)
        return Shown(text, _evidence(self.statistics, found), draw if self.axis else None, height)

    def _today(self, scenario: Scenario, row: str) -> str:
        sets = self.statistics[row].sets
        same = sets and all(scenario.rules.get(name) == it for name, it in sets.items())
        return " (today)" if same and "today" not in row.lower() else ""


@dataclass(frozen=True)
class Over:
    """Figures as one rule varies, each by its name in `text`, which has `{}` for their list.

    `link` gives the other rules that must move with it, so that no side effect wins the sweep.
    """

    text: str
    rule: str
    values: Iterable[Any]
    statistics: Mapping[str, Statistic]
    axes: tuple[str, str] | None = None
    banded: bool = False
    link: Callable[[Any], Changes] = lambda _: {}

    def show(self, scenario: Scenario) -> Shown:
        """Each figure from end to end, and as a line. `text` may hold `{first}` and `{last}`."""
        today = scenario.rules.get(self.rule)
        points = {
            (name, value): statistic.under({self.rule: value, **self.link(value)})
            for name, statistic in self.statistics.items()
            for value in sorted({*self.values, *([] if today is None else [today])})
        }
        found = _measured(scenario.smaller(0.5), points)
        xs = sorted({value for _, value in found})
        series = {
            name: [found.get((name, x), NOTHING) for x in xs]
            for name in self.statistics
            if len(xs) > 1 and (name, xs[0]) in found and (name, xs[-1]) in found
        }
        if not series:
            return Shown()
        courses = listed(self._course(scenario, name, xs, line) for name, line in series.items())
        text = self.text.replace("{first}", str(xs[0])).replace("{last}", str(xs[-1]))

        def draw(ax: Axes, band: Band) -> None:
            assert self.axes is not None
            metric = next(iter(self.statistics.values())).metric(scenario.game)
            named = {_label(name): line for name, line in series.items()}
            _curves(ax, xs, named, self.axes, metric, band if self.banded else None)
            mark_today(ax, today or 0)

        said = sentence(fill(text, courses)) if text else ""
        return Shown(said, _evidence(points, found), draw if self.axes else None, 4.0)

    def _course(
        self, scenario: Scenario, name: str, xs: Sequence[Any], line: Sequence[Estimate]
    ) -> str:
        statistic, game, ends = self.statistics[name], scenario.game, (line[0], line[-1])
        first, last = (statistic.words(game, it) for it in ends)
        margin = statistic.metric(game).margin
        top, bottom = max(it.high for it in ends) + margin, min(it.low for it in ends) - margin
        turns = [(max(it.low - top, bottom - it.high), at) for at, it in enumerate(line) if it.n]
        beyond, at = max(turns)
        turn = f", by way of {statistic.words(game, line[at])} at {xs[at]}" * (beyond > 0)
        return f"{name} from {first} to {last}{turn}"


@dataclass(frozen=True)
class Along:
    """A chart of lines, each with a figure for every one of `xs`."""

    xs: Sequence[int]
    lines: Mapping[str, Callable[[int], Statistic]]
    axes: tuple[str, str]
    banded: bool = False

    def show(self, scenario: Scenario) -> Shown:
        """The chart, and its points as evidence."""
        points = {(name, x): at(x) for name, at in self.lines.items() for x in self.xs}
        if not (found := _measured(scenario, points)):
            return Shown()
        series = {name: [found.get((name, x), NOTHING) for x in self.xs] for name, _ in found}
        metric = next(iter(points.values())).metric(scenario.game)

        def draw(ax: Axes, band: Band) -> None:
            _curves(ax, self.xs, series, self.axes, metric, band if self.banded else None)

        return Shown("", _evidence(points, found), draw, 4.0)


@dataclass(frozen=True)
class Drawn:
    """A chart of a question's own."""

    draw: Callable[[Axes], None]
    height: float = 3.6
    statistics: Sequence[Statistic] = ()

    def show(self, scenario: Scenario) -> Shown:
        """The chart, and its figures as evidence."""
        found = _measured(scenario, dict(enumerate(self.statistics)))
        return Shown(
            "", _evidence(self.statistics, found), lambda ax, _: self.draw(ax), self.height
        )


View = Say | Among | Over | Along | Drawn


def held(view: View) -> Iterable[Statistic]:
    """The figures that a view gives one by one, and not along a line."""
    if isinstance(view, Among):
        return view.statistics.values()
    return view.statistics if isinstance(view, Say) else ()


def dots(
    ax: Axes, game: Game, of: Statistic, rows: Mapping[str, Estimate], axis: str, band: Band | None
) -> None:
    """A dot with its interval for each row, over the healthy band if there is one."""
    metric = of.metric(game)
    plots.intervals(ax, rows, axis, metric.share, signed=of.signed)
    for text, each in zip(ax.texts, rows.values(), strict=True):
        text.set_text(of.roughly(game, each))
    low, high = _limits(ax.get_xlim(), metric, band or Band())
    # A share of 0 needs room for its label, but no mark below 0.
    ax.set_xlim(max(low, -high / 30) if metric.share and not of.signed else low, high)
    if band is not None:
        _shade(ax.axvspan, ax.get_xlim(), band)
    ax.locator_params(axis="x", nbins=6)
    ax.set_xlabel(f"{textwrap.fill(axis, 60)}\n{_key(rows.values(), band is not None)}")


def _curves(
    ax: Axes,
    xs: Sequence[Any],
    series: Mapping[str, Sequence[Estimate]],
    axes: tuple[str, str],
    metric: Metric,
    band: Band | None = None,
) -> None:
    """Lines with their intervals, never so close up that noise looks like an effect."""
    key = _key((it for line in series.values() for it in line), band is not None)
    plots.lines(ax, xs, series, (f"{axes[0]}\n{key}", textwrap.fill(axes[1], 30)), metric.share)
    ax.set_ylim(_limits(ax.get_ylim(), metric, band or Band()))
    if band is not None:
        _shade(ax.axhspan, ax.get_ylim(), band)


def fill(text: str, *words: str) -> str:
    """`text` with each `{}` filled in turn. A designer's names may hold other braces."""
    first, *rest = text.split("{}", len(words))
    return first + "".join(word + part for word, part in zip(words, rest, strict=True))


def _whose(scenario: Scenario, statistics: Iterable[Statistic]) -> str:
    """A lead for figures of scripted habits, in an answer that is about learned players."""
    return "among casual players, " * (scenario.learns and any(it.casual for it in statistics))


def _measured(scenario: Scenario, statistics: Mapping[Any, Statistic]) -> dict[Any, Estimate]:
    def find(statistic: Statistic) -> Estimate | None:
        try:
            measured = statistic.measure(scenario)
        except Inapplicable:
            return None
        return None if scenario.strict and measured.trace.unpractised else measured.found

    found = scenario.each(find, statistics.values())
    return {key: it for key, it in zip(statistics, found, strict=True) if it is not None}


def _evidence(statistics: Any, found: Mapping[Any, Estimate]) -> dict[str, Estimate]:
    return {statistics[key].name: it for key, it in found.items()}


def _label(words: str) -> str:
    for lead in ("when ", "for ", "with ", "the "):
        words = words.removeprefix(lead)
    return textwrap.fill(words[:1].upper() + words[1:], 32)


def _key(estimates: Iterable[Estimate], banded: bool) -> str:
    sampled = any(it.n > 1 for it in estimates)
    return f"({'with 95% intervals' if sampled else 'exact'}{'; green is healthy' * banded})"


def _limits(shown: tuple[float, float], metric: Metric, band: Band) -> tuple[float, float]:
    """An axis that reaches 0, so that no gap looks larger than it is."""
    ends = [0, *shown, *(end for end in (band.low, band.high) if math.isfinite(end))]
    low, high = min(ends), max(ends)
    spare = max(4 * metric.margin - (high - low), (high - low) / 8) / 2
    top = min(high + spare, max(high, 1.02)) if metric.share else high + spare
    return low - spare if low < 0 else 0, top


def _shade(span: Callable[..., Any], limits: tuple[float, float], band: Band) -> None:
    low, high = max(band.low, limits[0]), min(band.high, limits[1])
    span(low, high, color=plots.colour_code("good"), alpha=0.13, linewidth=0, zorder=0)
