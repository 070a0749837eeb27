"""The charts that only studies draw."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes
from ludometry.analysis.display.wording import figures
from ludometry.analysis.measure.effects import Effect
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.goals import Goal

MOST_EFFECTS = 14
"""As many as one chart has room for."""
_LOOKS = {
    "higher": (plots.COLOURS[0], ">"),
    "lower": (plots.COLOURS[1], "<"),
    "same": (plots.colour_code("muted"), "o"),
    "cannot-tell": (plots.colour_code("ink"), "x"),
}


def effects(ax: Axes, named: Sequence[tuple[str, Effect]]) -> None:
    """Differences in margins, so that all share one axis. Each one's own figure is on the right."""
    ax.axvspan(-1, 1, color=plots.colour_code("faint"), zorder=0)
    ax.axvline(0, color=plots.colour_code("muted"), linewidth=1, zorder=1)
    for row, (_, effect) in enumerate(named):
        found, (colour, marker) = effect.difference, _LOOKS[effect.verdict]
        if margin := effect.metric.margin:
            ax.plot([found.low / margin, found.high / margin], [row, row], color=colour)
            ax.plot(found.mean / margin, row, marker, color=colour, markersize=6)
        text = f"{figures(found, effect.metric.share, signed=True)[0]}, {effect.verdict}"
        place: Any = {"xycoords": ("axes fraction", "data"), "textcoords": "offset points"}
        ax.annotate(text, (1, row), (6, 0), va="center", color=colour, fontsize=9.5, **place)
    ax.set_yticks(range(len(named)), [shortened(name) for name, _ in named], fontsize=9.5)
    ax.set_ylim(len(named) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="y")
    ax.set_xlabel("Difference in margins, with 95% intervals\n(grey: too small to notice)")


def against_goal(ax: Axes, found: Mapping[str, Estimate], goal: Goal) -> None:
    """Estimates with their intervals, over the band of a target."""
    plots.intervals(ax, found, goal.metric.label, goal.metric.share)
    ax.margins(x=0.2)
    if not goal.direction:
        ends = [end for end in (goal.low, goal.high) if math.isfinite(end)]
        left, right = min(*ax.get_xlim(), *ends), max(*ax.get_xlim(), *ends)
        left, right = left - (right - left) / 12, right + (right - left) / 12
        good = plots.colour_code("good")
        ax.axvspan(max(goal.low, left), min(goal.high, right), color=good, alpha=0.15, lw=0)
        ax.set_xlim(left, right)
    ax.locator_params(axis="x", nbins=5)
    ax.set_xlabel(f"{textwrap.fill(goal.metric.label, 30)}\n{textwrap.fill(f'Target: {goal}', 30)}")


def shortened(label: str) -> str:
    """A label on at most two short lines."""
    if "\n" in label:
        return "\n".join(it if len(it) <= 40 else f"{it[:39]}…" for it in label.split("\n"))
    return textwrap.fill(label, 34, max_lines=2, placeholder="…")


def panels(ax: Axes, count: int, columns: int = 1) -> list[Axes]:
    """`count` axes in place of a new figure's only one."""
    figure: Any = ax.figure
    ax.remove()
    rows = -(-count // columns)
    return [figure.add_subplot(rows, columns, number + 1) for number in range(count)]


def mark_today(ax: Axes, x: float) -> None:
    """A dotted line at today's value of the rule that is varied."""
    muted = plots.colour_code("muted")
    ax.axvline(x, color=muted, linewidth=1, linestyle=":", zorder=0)
    place: Any = {"xycoords": ("data", "axes fraction"), "textcoords": "offset points"}
    ax.annotate("today", (x, 1), (0, 2), ha="center", color=muted, fontsize=9, **place)
