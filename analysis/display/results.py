"""What every result can do: a frame, a plot, JSON, and a display for terminals and notebooks."""

import html
import json
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from pandas import DataFrame as DataFrame
else:  # both are slow to import, and most commands need neither
    Axes = DataFrame = Any

JSON_FORMAT = 1
_LETTERS_ON_A_PHONE = 64


@dataclass(frozen=True)
class TextTable:
    """Rows of plain text under a title. The columns named in `right` are aligned right."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    right: Sequence[str] = ()

    def html(self) -> str:
        """The table for a page, with all of its text escaped."""

        def line(tag: str, cells: Sequence[str]) -> str:
            sides = ("right" if name in self.right else "left" for name in self.header)
            return "".join(
                f'<{tag} style="text-align:{side}" data-column="{html.escape(name)}">'
                f"{html.escape(cell)}</{tag}>"
                for name, cell, side in zip(self.header, cells, sides, strict=True)
            )

        caption = f"<caption>{html.escape(self.title)}</caption>" if self.title else ""
        body = "".join(f"<tr>{line('td', row)}</tr>" for row in self.rows)
        head = f"<thead><tr>{line('th', self.header)}</tr></thead>"
        letters = sum(max(map(len, it)) + 2 for it in zip(self.header, *self.rows, strict=True))
        kind = "table wide" if len(self.header) > 2 and letters > _LETTERS_ON_A_PHONE else "table"
        return f'<div class="{kind}"><table>{caption}{head}<tbody>{body}</tbody></table></div>'

    def __rich__(self) -> Any:
        from rich import box, table
        from rich.text import Text

        title = Text(self.title, style="bold") if self.title else None
        shown = table.Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
        shown.min_width = min(len(self.title), 60)  # a narrow table would fold its title
        for name in self.header:
            side: Any = "right" if name in self.right else "left"
            shown.add_column(Text(name), justify=side, overflow="fold", no_wrap=name in self.right)
        for row in self.rows:
            shown.add_row(*map(Text, row))
        return shown

    def _repr_html_(self) -> str:
        return self.html()

    def _repr_markdown_(self) -> str:
        rule = "|" + "".join(" ---: |" if name in self.right else " --- |" for name in self.header)
        head, *body = (
            f"| {' | '.join(map(markdown_text, row))} |" for row in (self.header, *self.rows)
        )
        title = f"**{markdown_text(self.title)}**\n\n" if self.title else ""
        return title + "\n".join([head, rule, *body])


def markdown_text(text: str) -> str:
    """Plain text that stays plain in Markdown."""
    text = re.sub(r"[\\`*\[\]<>|&$~#]|(?<!\w)_|_(?!\w)", r"\\\g<0>", text)
    return " ".join(text.split())


@dataclass(frozen=True)
class Command:
    """A command line. It is never wrapped, so that it can be copied."""

    text: str

    def html(self) -> str:
        """The command for a page."""
        return f'<pre class="command">{html.escape(self.text)}</pre>'

    def __rich_console__(self, console: Any, options: Any) -> Any:
        from rich.segment import Segment

        yield Segment(f"  {self.text}\n")

    def _repr_html_(self) -> str:
        return self.html()

    def _repr_markdown_(self) -> str:
        return f"    {' '.join(self.text.splitlines())}"


@dataclass(frozen=True)
class Aside:
    """A paragraph in small print."""

    text: str

    def _repr_html_(self) -> str:
        return f'<p class="aside"><small>{html.escape(self.text)}</small></p>'

    def _repr_markdown_(self) -> str:
        return f"*{markdown_text(self.text)}*"


Block = TextTable | Command | str
"""A table, a command, or a paragraph of plain text."""


class Result(ABC):
    """The answer to one command."""

    caveats: Sequence[str] = ()
    """What to know of its players before believing it."""

    @abstractmethod
    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""

    @abstractmethod
    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""

    @property
    @abstractmethod
    def frame(self) -> DataFrame:
        """The result as a tidy table."""

    @abstractmethod
    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the result, on a new figure unless `ax` is given."""

    def to_json(self) -> str:
        """The text that `--json` prints."""
        caveats = {"caveats": self.caveats} if self.caveats else {}
        return json.dumps(jsonable({"format": JSON_FORMAT, **self.content(), **caveats}), indent=2)

    def _shown(self) -> Sequence[Block]:
        return [*self.blocks(), *self.caveats]

    def __rich__(self) -> Any:
        from rich.console import Group
        from rich.text import Text

        return Group(*(Text(it) if isinstance(it, str) else it for it in self._shown()))

    def __repr__(self) -> str:
        from rich.console import Console

        console = Console(width=100, color_system=None, force_jupyter=False)
        with console.capture() as captured:
            console.print(self, crop=False)
        return "\n".join(line.rstrip() for line in captured.get().splitlines())

    def _repr_html_(self) -> str:
        return html_of(self._shown())

    def _repr_markdown_(self) -> str:
        return markdown_of(self._shown())


def frame_of(rows: Any, columns: Sequence[str] | None = None) -> DataFrame:
    """Some rows as a pandas table."""
    import pandas as pd

    return pd.DataFrame(rows, columns=columns)


def html_of(blocks: Sequence[Block]) -> str:
    """Some blocks for a page."""
    return "\n".join(
        f"<p>{html.escape(it)}</p>" if isinstance(it, str) else it.html() for it in blocks
    )


def markdown_of(blocks: Sequence[Block]) -> str:
    """Some blocks as Markdown."""
    return "\n\n".join(
        markdown_text(it) if isinstance(it, str) else it._repr_markdown_() for it in blocks
    )


def jsonable(value: Any) -> Any:
    """Plain lists, dicts and numbers, with null for a number that is not known."""
    if hasattr(value, "to_dict") and not isinstance(value, Mapping):
        value = value.to_dict()
    if hasattr(value, "tolist"):  # NumPy's, which `dice` starts without
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [jsonable(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if isinstance(value, str | int | float | None) else str(value)
