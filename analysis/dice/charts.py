"""One chart for all of a question's expressions."""

import math
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ludometry.analysis.dice.distributions import Distribution, plain
from ludometry.analysis.dice.notation import Number
from ludometry.analysis.dice.telling import number, percent, verdict
from ludometry.analysis.display import plots

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_RAREST_TAIL = 1e-4
_MARKERS = "osD^vPX*"
_MOST_MARKED = 60
_MOST_BARS = 150
_MOST_NAMED = 12


def draw(results: Sequence[Distribution], ax: "Axes | None") -> "Axes":
    """The chance of each outcome, or a bar for each expression if all are yes or no."""
    numbers = [it for it in results if not it.yes_or_no]
    height = 3.6 if numbers else min(1.3 + 0.36 * len(results), 40)
    with plots.chart(ax, _finding(numbers or results), height) as ax:
        if numbers:
            _outcomes(ax, numbers, [it for it in results if it.yes_or_no])
        else:
            _questions(ax, results)
    return ax


def _finding(results: Sequence[Distribution]) -> str:
    low, high = (pick(results, key=lambda it: it.mean) for pick in (min, max))
    if len(results) == 1:
        return f"{low.expression}: {verdict(low)}"
    what, say = ("chance", percent) if low.yes_or_no else ("mean", number)
    if low.mean == high.mean:
        return f"The {what} is {say(low.mean)} for each"
    return (
        f"The {what} runs from {say(low.mean)} for {low.expression} "
        f"to {say(high.mean)} for {high.expression}"
    )


def _questions(ax: "Axes", results: Sequence[Distribution]) -> None:
    rows = range(len(results))
    bars = ax.barh(rows, [float(it.mean) for it in results], 0.65, color=plots.COLOURS[0])
    ax.bar_label(bars, [percent(it.mean) for it in results], padding=4)
    ax.set_yticks(rows, [textwrap.fill(it.expression, 34, max_lines=2) for it in results])
    ax.set(xlabel="Chance of yes", xlim=(0, 1), ylim=(len(results) - 0.4, -0.6))
    ax.tick_params(axis="y", length=0)
    plots.percent_axis(ax.xaxis)


def _outcomes(ax: "Axes", results: list[Distribution], questions: list[Distribution]) -> None:
    from matplotlib import colormaps
    from matplotlib.ticker import MaxNLocator

    usual = [it.usual(_RAREST_TAIL) for it in results]
    whole = all(value.denominator == 1 for values in usual for value in values)
    dots = max(map(len, usual)) <= _MOST_MARKED
    named = results[:: -(-len(results) // _MOST_NAMED)]
    for at, (result, values) in enumerate(zip(results, usual, strict=True)):
        values = _with_gaps(values) if whole and len(results) > 1 else values
        xs = [plain(value) for value in values]
        ys = [float(result.chance(value)) for value in values]
        label = _label(result) if any(result is it for it in named) else ""
        colour: Any = colormaps["viridis"](0.9 * at / len(results))
        colour = colour if len(results) > len(plots.COLOURS) else plots.COLOURS[at]
        if len(results) == 1 and whole and xs[-1] - xs[0] <= _MOST_BARS:
            ax.bar(xs, ys, color=colour, label=label)
        elif len(results) == 1:
            ax.vlines(xs, 0, ys, color=colour, label=label)
        else:
            marker = _MARKERS[at % len(_MARKERS)] if dots else ""
            ax.plot(xs, ys, color=colour, marker=marker, ms=4.5, lw=1.3, label=label, clip_on=False)
    for result in questions[:_MOST_NAMED]:
        ax.plot([], [], " ", label=_label(result))
    if len(results) > 1 or questions:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    if whole:
        ax.xaxis.set_major_locator(
            MaxNLocator(16, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
        )
    ax.set(xlabel="Outcome", ylabel="Chance", ylim=(0, None))
    ax.grid(axis="y")
    plots.percent_axis(ax.yaxis)


def _with_gaps(values: list[Number]) -> list[Number]:
    """A line must dip to 0 where an outcome is skipped, as 10 is by an exploding d10."""
    step = math.gcd(*(int(value - values[0]) for value in values)) or 1
    beside = (value + gap for value in values for gap in (-step, step))
    return sorted({*values, *(it for it in beside if values[0] < it < values[-1])})


def _label(result: Distribution) -> str:
    return textwrap.fill(f"{result.expression}: {verdict(result)}", 28, max_lines=4)
