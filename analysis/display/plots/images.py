"""A finished chart as an image, at a page's width and at a phone's."""

import io
import textwrap
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ludometry.analysis.display.plots.style import gathering, set_title, styled

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PHONE_INCHES = 4.2
_LETTERS_AN_INCH = 11
_LINE_INCHES = 0.17
_SVG = {"svg.fonttype": "none", "svg.hashsalt": "ludometry"}


@dataclass(frozen=True, eq=False)
class Chart:
    """A figure for a report. `instead` is HTML that takes its place wherever HTML is shown.

    `form` is `png`, or `svg`, whose text the reader's browser can set in any script.
    """

    figure: Any
    form: str = "png"
    instead: str = ""

    @classmethod
    def of(cls, draw: Callable[[], "Axes"], form: str = "png", instead: str = "") -> "Chart":
        """What `draw` draws, which then opens no window and is not shown by itself."""
        with gathering():
            return cls(draw().figure, form, instead)

    @property
    def title(self) -> str:
        """What it claims, on one line."""
        return " ".join(self.figure.get_suptitle().split())

    @property
    def media_type(self) -> str:
        """The images' type."""
        return "image/png" if self.form == "png" else "image/svg+xml"

    @cached_property
    def wide(self) -> bytes:
        """The image as it was drawn."""
        return self._image(140)

    @cached_property
    def narrow(self) -> bytes:
        """The image laid out again for a phone, so that its text keeps its size."""
        _ = self.wide  # before the figure is changed
        with styled():
            _narrow(self.figure, self.title)
        return self._image(175)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        image = self.wide if self.form == "png" else self.wide.decode()
        forms = {"text/plain": self.title, self.media_type: image}
        return forms | ({"text/html": self.instead} if self.instead else {})

    def _image(self, dpi: int) -> bytes:
        from PIL import Image

        drawn, small = io.BytesIO(), io.BytesIO()
        with styled(_SVG), warnings.catch_warnings():
            if self.form == "svg":
                warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
                self.figure.savefig(drawn, format="svg", metadata={"Date": None})
                return drawn.getvalue()
            self.figure.savefig(drawn, format="png", dpi=dpi, pil_kwargs={"compress_level": 0})
        # A chart needs few colours, and is a third of the size with a palette.
        image = Image.open(drawn).convert("RGB").quantize(255, dither=Image.Dither.NONE)
        image.save(small, "png", dpi=(dpi, dpi))
        return small.getvalue()


def _narrow(figure: Any, title: str) -> None:
    """Put the panels in one column, fold long labels, and move legends beneath."""
    for ax in [it for it in figure.axes if not it.has_data() and not it.axison][1:]:
        ax.remove()
    panels = [ax for ax in figure.axes if ax.get_subplotspec()]
    rows, columns = panels[0].get_subplotspec().get_gridspec().get_geometry()
    height = figure.get_figheight()
    if columns > 1:
        grid = figure.add_gridspec(len(panels), 1)
        for place, ax in enumerate(panels):
            ax.set_subplotspec(grid[place])
        height *= 0.85 * len(panels) / rows
    elif panels[0].get_aspect() != "auto":
        height *= 0.75
    for ax in panels:  # a grid whose cells hold their values needs only its scale's name
        if ax.texts and ax.images and (scale := ax.images[0].colorbar):
            ax.set_title(textwrap.fill(scale.ax.get_ylabel(), 32), size=10.5, weight="normal")
            scale.remove()
    figure.set_size_inches(PHONE_INCHES, height)
    set_title(panels[0], title, whole_figure=True)
    lines = figure.get_suptitle().count("\n") + sum(map(_fold_labels, panels))
    lines += sum(map(_lower_legend, panels))
    figure.set_size_inches(PHONE_INCHES, height + _LINE_INCHES * lines)


def _fold_labels(ax: Any) -> int:
    """Gives the lines of height that this needs."""
    names = [it.get_text() for it in ax.get_yticklabels()]
    folded = [textwrap.fill(it, 18, break_long_words=False) for it in names]
    beside = max((len(line) for it in folded for line in it.splitlines()), default=0)
    room = int(PHONE_INCHES * _LETTERS_AN_INCH) - beside
    ax.set_xlabel(textwrap.fill(ax.get_xlabel(), room))
    lines = int(ax.get_xlabel().count("\n"))
    if folded != names:
        ax.set_yticks(ax.get_yticks(), folded)
        lines += len(names) * max(max(it.count("\n") for it in folded) - 1, 0)
    marks = [len(line) for it in ax.get_xticklabels() for line in it.get_text().splitlines()]
    if marks and (max(marks) + 0.5) * len(ax.get_xticks()) > room:
        if hasattr(ax.xaxis.get_major_locator(), "locs"):  # each was chosen, so all must stay
            ax.tick_params(axis="x", labelrotation=90)
            return lines + max(marks) // 2
        ax.locator_params(axis="x", nbins=4)
    return lines


def _lower_legend(ax: Any) -> int:
    """Gives the lines of height that this needs."""
    if (legend := ax.get_legend()) is None:
        return 0
    labels = [it.get_text() for it in legend.get_texts()]
    columns = 2 if max(map(len, labels), default=0) < 20 else 1
    ax.figure.legend(legend.legend_handles, labels, loc="outside lower center", ncols=columns)
    legend.remove()
    return 1 + len(labels) // columns
