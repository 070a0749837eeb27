"""The playtest report's charts."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ludometry.analysis.display import plots
from ludometry.analysis.display.plots.fonts import find_fonts
from ludometry.analysis.display.wording import count_words
from ludometry.analysis.playtests import telling
from ludometry.analysis.playtests.inference.model import Agreement, ModelCheck
from ludometry.analysis.playtests.inference.statistics import Pattern

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_NAMES = 16
_LONGEST_NAME = 24
_PANELS_A_ROW = 3


def wins(findings: Sequence[Pattern], what: str, ax: "Axes | None" = None) -> "Axes":
    """Each share of wins with its interval, and a mark at its fair share."""
    shown = findings[:_MOST_NAMES]
    title = telling.claim(findings, what)
    with plots.chart(ax, title, 1.6 + 0.42 * len(shown)) as ax:
        plots.intervals(ax, {it.name: it.estimate for it in shown}, "Share of wins", True)
        ax.set_yticks(range(len(shown)), [_short(it.label) for it in shown])
        if fair := [(it.fair, row) for row, it in enumerate(shown) if it.fair is not None]:
            colour = plots.colour_code("alert")
            ax.plot(*zip(*fair, strict=True), "D", color=colour, mfc="none", label="Fair share")
            ax.legend(loc="lower right", bbox_to_anchor=(1, 0.97), borderpad=0)
        ax.set_xlim(-0.04, 1.04)
        find_fonts(ax)
    return ax


def measure(finding: Pattern, values: Sequence[float], ax: "Axes | None" = None) -> "Axes":
    """How one measure is spread over the plays."""
    with plots.chart(ax, f"{finding.label}, in {count_words(len(values), 'play')}", 2.8) as ax:
        plots.histogram(ax, values, finding.label)
        ax.set_ylabel("Share of plays")
    return ax


def against_model(found: ModelCheck) -> "Axes":
    """A panel for each logged metric: the real plays on its simulated distribution."""
    shown = [it for it in found.metrics.values() if len(it.logged)]
    columns = max(min(len(shown), _PANELS_A_ROW), 1)
    rows = max(math.ceil(len(shown) / columns), 1)
    with plots.chart(None, telling.model_claim(found), 1.1 + 1.7 * rows) as first:
        figure: Any = first.figure
        first.remove()
        panels = figure.subplots(rows, columns, squeeze=False).ravel()
        for ax, agreement in zip(panels, shown, strict=False):
            _panel(ax, agreement)
        for ax in panels[len(shown) :]:
            ax.set_axis_off()
        for ax in panels[::columns]:
            ax.set_ylabel("Share of games")
        handles, _ = panels[0].get_legend_handles_labels()
        labels = [f"Simulated, {found.players} bots", "Logged plays"]
        figure.legend(handles, labels[: len(handles)], loc="outside lower center", ncols=2)
    return figure.axes[0]  # type: ignore[no-any-return]


def _panel(ax: "Axes", it: Agreement) -> None:
    both = np.concatenate([it.logged, it.simulated])
    # Means and shared wins come in halves, thirds and quarters, which uneven bars would split.
    parts = next((n for n in (1, 2, 3, 4, 12) if np.allclose(both * n, np.round(both * n))), 0)
    bins = plots.bins_for(np.round(both * parts), 20) / parts if parts else plots.bins_for(both, 20)
    simulated, logged = (np.histogram(v, bins)[0] / len(v) for v in (it.simulated, it.logged))
    middles = (bins[1:] + bins[:-1]) / 2
    ax.stairs(simulated, bins, fill=True, color=plots.COLOURS[5], alpha=0.6, label="model")
    seen = logged > 0
    ax.vlines(middles[seen], 0, logged[seen], color=plots.COLOURS[1], linewidth=1)
    ax.plot(middles[seen], logged[seen], "o", color=plots.COLOURS[1], markersize=3.5, label="table")
    strays = it.verdict in ("higher", "lower")
    ax.set_xlabel(
        _short(it.metric.label, 30) + f"\n(table is {it.verdict})" * strays,
        fontsize=9,
        fontweight="bold" if strays else "normal",
    )
    ax.tick_params(labelsize=8.5)
    ax.locator_params(nbins=4, integer=bool((it.simulated % 1 == 0).all()), axis="x")
    plots.percent_axis(ax.yaxis)


def _short(name: str, longest: int = _LONGEST_NAME) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1]}…"
