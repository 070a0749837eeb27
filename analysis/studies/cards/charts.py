"""The cards in order of effect, and their worth against their cost."""

from collections.abc import Mapping, Sequence
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes
from ludometry.analysis.display.wording import spaced
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.cards.appraising import FAIR, OPEN, STRONG, WEAK, Appraisal
from ludometry.analysis.studies.cards.readings import moved

MOST_ROWS = 40
_COLOURS = {STRONG: "alert", WEAK: "seat-1", FAIR: "ink", OPEN: "muted"}
_WITHOUT = "What doing without it costs"


def label_text(text: str) -> str:
    """Text that a chart will not take for mathematics."""
    return text.replace("$", r"\$")


def label(name: str) -> str:
    """A name that is short enough for a chart."""
    return label_text(name if len(name) <= 34 else f"{name[:33]}…")


def shown(cards: Sequence[Appraisal]) -> list[Appraisal]:
    """The strongest first. Of a long table, the unfair cards and those that lean furthest."""
    tried = [it for it in cards if it.tried]
    notable = sorted(tried, key=lambda it: (it.verdict not in (STRONG, WEAK), -abs(it.worth)))
    return sorted(notable[:MOST_ROWS], key=lambda it: -it.worth)


def effects(ax: Axes, cards: Sequence[Appraisal], band: float) -> None:
    """A row for each card. Further right is stronger."""
    from matplotlib.lines import Line2D

    ax.axvspan(-band, band, color=plots.colour_code("faint"), zorder=0)
    ax.axvline(0, color=plots.colour_code("muted"), linewidth=1, zorder=1)
    marks: dict[str, str] = {}
    rows = shown(cards)
    for row, it in enumerate(rows):
        series, colour = _series(it), plots.colour_code(_COLOURS[it.verdict])
        for at, (name, found) in enumerate(series.items()):
            y = row + 0.3 * (at - (len(series) - 1) / 2)
            marker = marks.setdefault(
                name, "s" if name == _WITHOUT else "D" if "dealt" in name else "o"
            )
            ax.plot([found.low, found.high], [y, y], color=colour, linewidth=1.4)
            ax.plot(found.mean, y, marker, color=colour, markersize=5)
        place: Any = {"xycoords": ("axes fraction", "data"), "va": "center", "color": colour}
        ax.annotate(_verdict(it, band), (1.02, row), **place)
    ax.set_yticks(range(len(rows)), [label(it.card.name) for it in rows])
    ax.set_ylim(len(rows) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    left = sum(it.tried for it in cards) - len(rows)
    more = f"\n{left} cards with smaller effects are left out" * (left > 0)
    ax.set_xlabel(f"Points of win share, with 95% intervals and the fair band{more}")
    plots.percent_axis(ax.xaxis, signed=True)
    ink = plots.colour_code("ink")
    handles = [Line2D([], [], marker=it, color=ink, label=name) for name, it in marks.items()]
    ax.legend(handles=handles, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)


def _verdict(it: Appraisal, band: float) -> str:
    """With the reason, where a fair card lies outside the band."""
    if it.verdict == FAIR and it.without and it.forced and not it.against_mix:
        if it.without.mean < -band:
            return "fair: often left"
        if it.forced.mean < -band and not it.shunned():
            return "fair: often taken"
    return it.verdict.replace("-", " ")


def _series(it: Appraisal) -> Mapping[str, Estimate]:
    if it.against_mix:
        return {"Its edge over the best mix": it.against_mix.estimate}
    series = {}
    if it.without and it.forced:
        series[_WITHOUT] = moved(it.without.estimate, 0, -1)
        series["What taking it at once gains"] = it.forced.estimate
    return series | ({"What being dealt it gains": it.dealt.estimate} if it.dealt else {})


def worth_against_cost(ax: Axes, costs: Sequence[tuple[Appraisal, float]], column: str) -> None:
    """Fair cards lie on the diagonal. An unfair one with no fair value is a cross there."""
    from matplotlib.ticker import MaxNLocator

    values = [x for it, cost in costs for x in (cost, it.price) if x is not None]
    room = (max(values) - min(values)) / 8 or 1
    low, high = min(values) - room, max(values) + room
    ax.plot([low, high], [low, high], color=plots.colour_code("muted"), linewidth=1, zorder=0)
    named: dict[tuple[float, float, str], list[str]] = {}
    for it, cost in costs:
        colour = plots.colour_code(_COLOURS[it.verdict])
        if it.price is not None:
            ax.plot([cost, cost], [cost, it.price], color=colour, linewidth=1, linestyle=":")
            ax.plot(cost, it.price, "o", color=colour)
        elif it.verdict != OPEN:
            ax.plot(cost, cost, "x", color=colour, markersize=9)
        if it.verdict in (STRONG, WEAK):
            text = label(it.card.name) + ": no fair value" * (it.price is None)
            named.setdefault((cost, cost if it.price is None else it.price, colour), []).append(
                text
            )
    for (x, y, colour), names in named.items():
        side = -1 if x > (low + high) / 2 else 1
        place: Any = {"textcoords": "offset points", "ha": "left" if side > 0 else "right"}
        ax.annotate("\n".join(names), (x, y), (8 * side, 0), va="center", color=colour, **place)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(integer=all(it % 1 == 0 for it in values)))
    ax.set(xlim=(low, high), ylim=(low, high), xlabel=f"Its {spaced(column)} today")
    ax.set_ylabel(f"The {spaced(column)} at which it is fair")
