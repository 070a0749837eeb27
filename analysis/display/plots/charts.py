"""The kinds of chart that reports are made of. Each draws on axes from `chart`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ludometry.analysis.display.plots.style import COLOURS, colour_code, percent_axis
from ludometry.analysis.display.wording import round_figures
from ludometry.analysis.stats.estimates import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKERS = "osD^vPX*"
_BACKING = {"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 0.5}


def intervals(
    ax: "Axes",
    estimates: Mapping[str, Estimate],
    label: str,
    share: bool = False,
    reference: float | None = None,
    margin: float = 0.0,
    signed: bool = False,
    from_zero: bool = False,
) -> None:
    """A dot with its interval for each name, against a band of `margin` about `reference`.

    Shares that are `signed` are differences, and are marked in points.
    """
    if reference is not None:
        ax.axvspan(reference - margin, reference + margin, color=colour_code("faint"), zorder=0)
        ax.axvline(reference, color=colour_code("muted"), linewidth=1, zorder=1)
    for row, found in enumerate(estimates.values()):
        ax.plot([found.low, found.high], [row, row], color=COLOURS[0], marker="|", markersize=11)
        ax.plot(found.mean, row, "o", color=COLOURS[0], markersize=5)
        text = round_figures(found, share, signed)[0].removesuffix(" points")
        place: Any = {"textcoords": "offset points", "ha": "center", "bbox": _BACKING}
        ax.annotate(text, (found.mean, row), (0, 8), **place)
    ax.set_yticks(range(len(estimates)), list(estimates))
    ax.set_ylim(len(estimates) - 0.5, -0.8)
    ax.tick_params(axis="y", length=0)
    ax.set_xlabel(f"{label}, with 95% intervals")
    ax.margins(x=0.08)
    if from_zero:
        ax.set_xlim(left=0)
    if share:
        percent_axis(ax.xaxis, signed)


def lines(
    ax: "Axes",
    xs: Sequence[Any],
    series: Mapping[str, Sequence[Estimate]],
    labels: tuple[str, str],
    share: bool = False,
) -> None:
    """A line with its 95% band for each name. `labels` are those of the two axes."""
    for number, (name, points) in enumerate(series.items()):
        colour = COLOURS[number % len(COLOURS)]
        means, lows, highs = zip(*((it.mean, it.low, it.high) for it in points), strict=True)
        marker = _MARKERS[number % len(_MARKERS)]
        ax.plot(xs, means, color=colour, marker=marker, markersize=4.5, label=name)
        ax.fill_between(xs, lows, highs, color=colour, alpha=0.2, linewidth=0)
    if len(xs) <= 16:
        ax.set_xticks(xs)
    ax.set(xlabel=labels[0], ylabel=labels[1])
    ax.grid(axis="y")
    if len(series) > 2 and any("\n" in name for name in series):  # too large to lie among the lines
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    elif len(series) > 1:
        ax.legend()
    if share:
        percent_axis(ax.yaxis)


def bins_for(values: Any, most: int) -> Any:
    """The edges of at most about `most` bars, none of which splits a whole number."""
    if len(values) and (values == values.round()).all():
        width = np.ceil((np.ptp(values) + 1) / most)
        return np.arange(values.min() - 0.5, values.max() + width, width)
    return np.histogram_bin_edges(values, most * 4 // 5)


def histogram(ax: "Axes", values: Any, label: str) -> None:
    """The share of games at each value. Whole numbers get a bar each, where they fit."""
    from matplotlib.ticker import MaxNLocator

    values = np.asarray(values, dtype=float)
    values = values[~np.isnan(values)]
    bins = bins_for(values, 50)
    if len(values) and (values == values.round()).all():
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    weights = np.full(len(values), 1 / max(len(values), 1))
    ax.hist(values, bins, weights=weights, color=COLOURS[0], rwidth=0.88)
    ax.set(xlabel=label, ylabel="Share of games")
    ax.grid(axis="y")
    percent_axis(ax.yaxis)


def heat_map(
    ax: "Axes",
    cells: Any,
    columns: Sequence[object],
    rows: Sequence[object],
    label: str,
    text: str = "{:.1%}",
    limits: tuple[float, float] | None = None,
) -> None:
    """A grid with its first row at the bottom, and each value written in its cell."""
    from matplotlib.ticker import FuncFormatter

    cells = np.asarray(cells, dtype=float)
    low, high = limits or (min(np.nanmin(cells), 0), np.nanmax(cells))
    image = ax.imshow(cells, cmap="YlOrBr", vmin=low, vmax=high, origin="lower", aspect="auto")
    for (row, column), value in np.ndenumerate(cells):
        if cells.size <= 144 and not np.isnan(value):
            ink = colour_code("paper" if value > low + 0.6 * (high - low) else "ink")
            ax.text(column, row, text.format(value), ha="center", va="center", color=ink)
    ax.set_xticks(range(len(columns)), [str(name) for name in columns])
    ax.set_yticks(range(len(rows)), [str(name) for name in rows])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    marks = FuncFormatter(lambda value, _: text.format(value))
    bar: Any = ax.figure.colorbar(image, ax=ax, label=label, format=marks)
    bar.outline.set_visible(False)
