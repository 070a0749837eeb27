"""The look that every chart shares."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#6b6b6b")
"""Mostly Okabe and Ito's, which colour-blind readers can tell apart. Seat k has the kth."""

_NAMED = {
    "ink": "#22262b",
    "muted": "#7d848c",
    "faint": "#e6e8eb",
    "paper": "#ffffff",
    "alert": "#d55e00",
    "good": "#009e73",
    **{f"seat-{seat}": code for seat, code in enumerate(COLOURS, 1)},
}
_TITLE_LETTERS_AN_INCH = 9.2


def colour_code(name: str) -> str:
    """The code for one of the canvas's colour names."""
    return _NAMED.get(name, name)


@contextmanager
def chart(ax: "Axes | None", title: str = "", height: float = 3.6) -> Iterator["Axes"]:
    """Axes to draw on in our style, under a title that states the finding."""
    import matplotlib.pyplot as plt

    with plt.style.context(Path(__file__).with_name("ludometry.mplstyle")):
        if ax is None:
            _, ax = plt.subplots(figsize=(7.2, height))
            set_title(ax, title, whole_figure=True)
        else:
            set_title(ax, title)
        yield ax


def under_claim(
    ax: "Axes | None", claim: str, height: float, draw: Callable[["Axes"], None] | None
) -> "Axes":
    """A chart whose title is a claim. With nothing to draw, it is the title alone."""
    with chart(ax, claim.rstrip("."), height) as ax:
        if draw is None:
            ax.set_axis_off()
        else:
            draw(ax)
    return ax


def set_title(ax: "Axes", title: str, whole_figure: bool = False) -> None:
    """A title that is wrapped to fit. One over the whole figure starts at its left edge."""
    figure: Any = ax.figure
    inches = figure.get_figwidth() * (1 if whole_figure else 0.9 * ax.get_position().width)
    text = textwrap.fill(title, max(int(inches * _TITLE_LETTERS_AN_INCH), 20))
    if not whole_figure:
        ax.set_title(text)
    elif text:
        figure.suptitle(text, x=0.01, ha="left")


def percent_axis(axis: Any, signed: bool = False) -> None:
    """Label an axis of shares as percentages, or one of their differences in points."""
    from matplotlib.ticker import FuncFormatter

    form = "{:+z.6g}" if signed else "{:z.6g}%"
    axis.set_major_formatter(FuncFormatter(lambda share, _: form.format(round(100 * share, 9))))
