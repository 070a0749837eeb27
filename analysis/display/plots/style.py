"""The look that every chart shares."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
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
_gathered: ContextVar[list[Any] | None] = ContextVar("gathered", default=None)


def colour_code(name: str) -> str:
    """The code for one of the canvas's colour names."""
    return _NAMED.get(name, name)


def styled(*more: dict[str, Any]) -> AbstractContextManager[None]:
    """Our style, for as long as the block lasts."""
    import matplotlib.style

    return matplotlib.style.context([Path(__file__).with_name("ludometry.mplstyle"), *more])


@contextmanager
def gathering() -> Iterator[list[Any]]:
    """Gives a list that takes the block's new figures. pyplot never sees them, nor shows them."""
    figures: list[Any] = []
    token = _gathered.set(figures)
    try:
        yield figures
    finally:
        _gathered.reset(token)


@contextmanager
def chart(ax: "Axes | None", title: str = "", height: float = 3.6) -> Iterator["Axes"]:
    """Axes to draw on in our style, under a title that states the finding."""
    import matplotlib.pyplot as plt
    from matplotlib.figure import Figure

    gathered = _gathered.get()
    if ax is None and gathered is None:
        # Loads the backend. A notebook's turns on interactive mode, which the style would undo.
        plt.draw_if_interactive()  # type: ignore[no-untyped-call]
    with styled():
        if ax is None:
            figure = (plt.figure if gathered is None else Figure)(figsize=(7.2, height))
            if gathered is not None:
                gathered.append(figure)
            set_title(ax := figure.add_subplot(), title, whole_figure=True)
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
