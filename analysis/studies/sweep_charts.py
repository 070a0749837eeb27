"""The chart that suits a sweep's shape."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes
from ludometry.analysis.display.wording import decimals
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.studies import charts
from ludometry.analysis.studies.axes import Values
from ludometry.analysis.studies.telling import value_words

if TYPE_CHECKING:
    from ludometry.analysis.studies.sweeping import Sweep

_MOST_ROWS = 16
_MOST_CELLS_A_SIDE = 30


def height(sweep: "Sweep", panels: int) -> float:
    """The inches that the chart needs."""
    kind = _kind(sweep)
    if kind is _intervals:
        return 1.8 + 0.4 * min(len(sweep.points), _MOST_ROWS)
    each = 2.0 if kind is _line else 1.0 + 0.25 * min(len(_values(sweep, 1)), 12)
    return max(0.8 + each * panels, 3.6)


def draw(ax: Axes, sweep: "Sweep", names: Sequence[str]) -> Axes:
    """A panel for each metric. The first is returned."""
    kind = _kind(sweep)
    columns = len(names) if kind is _intervals else 1
    panels = charts.panels(ax, len(names), columns) if len(names) > 1 else [ax]
    for panel, name in zip(panels, names, strict=True):
        kind(panel, sweep, sweep.declared[name])
        panel.label_outer()
    return panels[0]


def _kind(sweep: "Sweep") -> Any:
    first, *others = sweep.space.axes
    if not others and isinstance(first, Values) and first.unit is not None:
        return _line
    if len(others) == 1 and max(len(_values(sweep, n)) for n in (0, 1)) <= _MOST_CELLS_A_SIDE:
        return _heat_map
    return _intervals


def _values(sweep: "Sweep", place: int) -> list[str]:
    """The values of one axis that were played, in its own order."""
    axis = sweep.space.axes[place]
    played = {value_words(point.rules[axis.key]) for point in sweep.points}
    return [words for value in axis if (words := value_words(value)) in played]


def _line(ax: Axes, sweep: "Sweep", metric: Metric) -> None:
    axis = sweep.space.axes[0]
    xs = [point.rules[axis.key] for point in sweep.points]
    series = {metric.label: [point.estimate(metric.name) for point in sweep.points]}
    linked = f", with {' and '.join(sweep.space.links)} linked" if sweep.space.links else ""
    labels = f"{axis.key}{linked} (bands are 95% intervals)", textwrap.fill(metric.label, 22)
    plots.lines(ax, xs, series, labels, metric.share)
    if min(np.diff(xs), default=np.inf) < np.ptp(xs) / 20:  # their labels would run together
        from matplotlib.ticker import MaxNLocator

        ax.xaxis.set_major_locator(MaxNLocator(integer=isinstance(xs[0], int)))
    low, high = ax.get_ylim()
    # Zoomed in any further, noise would look like an effect.
    spare = max(2 * metric.margin - (high - low), 0) / 2
    ax.set_ylim(low - spare, high + spare)
    for x, point in zip(xs, sweep.points, strict=True):
        if sweep.is_today(point):
            charts.mark_today(ax, x)


def _heat_map(ax: Axes, sweep: "Sweep", metric: Metric) -> None:
    from matplotlib.patches import Rectangle

    across, up = (axis.key for axis in sweep.space.axes)
    columns, rows = _values(sweep, 0), _values(sweep, 1)
    cells, widths = np.full((len(rows), len(columns)), np.nan), []
    for point in sweep.points:
        row = rows.index(value_words(point.rules[up]))
        column = columns.index(value_words(point.rules[across]))
        found = point.estimate(metric.name)
        cells[row, column] = found.mean
        widths += [found.halfwidth] * (found.n > 1)
        if sweep.is_today(point):
            corner, ink = (column - 0.5, row - 0.5), plots.COLOURS[0]
            ax.add_patch(Rectangle(corner, 1, 1, fill=False, color=ink, lw=2.5, clip_on=False))
    widest = max(widths, default=0.0) * (100 if metric.share else 1)
    places = min(decimals(widest), 0 if metric.share and len(columns) > 9 else 2)
    text = f"{{:.{places}{'%' if metric.share else 'f'}}}"
    low, high = (np.nanmin(cells), np.nanmax(cells)) if np.isfinite(cells).any() else (0, 1)
    limits = low, max(high, low + 2 * (metric.margin or 1e-9))
    label = f"{textwrap.fill(metric.label, 22)}\n(±{widest:.2g}{' points' * metric.share} at most)"
    plots.heat_map(ax, cells, columns, rows, label, text, limits)
    if len(columns) * max(map(len, columns)) > 50:
        ax.set_xticks(range(len(columns)), columns, rotation=45, ha="right")
    outlined = " (today's rules are outlined)" * any(map(sweep.is_today, sweep.points))
    ax.set(xlabel=across + outlined, ylabel=up)


def _intervals(ax: Axes, sweep: "Sweep", metric: Metric) -> None:
    points, label = list(sweep.points), " / ".join(axis.key for axis in sweep.space.axes)
    if len(points) > _MOST_ROWS:
        by = sweep.shown[0] if metric.name in sweep.shown else metric.name
        points.sort(key=lambda point: np.nan_to_num(point.estimate(by).mean))
        points = points[: _MOST_ROWS // 2] + points[-_MOST_ROWS // 2 :]
        label += f"\n(the {_MOST_ROWS // 2} lowest and highest in {by})"
    label += "\n(grey: within a margin of today)"
    named = {
        sweep.label(point) + " (today)" * sweep.is_today(point): point.estimate(metric.name)
        for point in points
    }
    today = sweep.today.metrics.get(metric.name)
    reference = today.mean if today and today.n else None
    plots.intervals(ax, named, metric.label, metric.share, reference, metric.margin)
    ax.set(xlabel=textwrap.fill(metric.label, 22), ylabel=label)
    ax.margins(x=0.2)
    ax.locator_params(axis="x", nbins=3)
