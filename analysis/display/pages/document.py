"""A report as data: sections of parts, shown in a notebook or set as HTML or Markdown."""

import base64
import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from ludometry.analysis.display.plots.images import Chart
from ludometry.analysis.display.results import markdown_text


@dataclass(frozen=True)
class Prose:
    """Text that is Markdown already."""

    markdown: str

    def _repr_markdown_(self) -> str:
        return self.markdown


@dataclass
class Section:
    """Parts under a title, which may be blank. `claim` is what they show, in one sentence.

    A part is a section, a chart, plain text, or anything with `_repr_markdown_`. Those that are
    empty, None or False are left out, and so is a section that has no others.
    """

    title: str = ""
    parts: list[Any] = field(default_factory=list)
    anchor: str = ""
    claim: str = ""

    def __bool__(self) -> bool:
        return any(self.parts)

    @property
    def link(self) -> str:
        """The anchor that it was given, or the one that GitHub makes of its title."""
        return self.anchor or re.sub(r"[^\w\- ]", "", self.title.lower()).replace(" ", "-")

    def add(self, part: Any) -> None:
        """Put a part last. The first untitled section with an anchor or a claim lends it."""
        self.parts.append(part)
        if isinstance(part, Section) and not part.title:
            self.anchor, self.claim = self.anchor or part.anchor, self.claim or part.claim

    def _ipython_display_(self) -> None:
        show(self)


@dataclass(frozen=True)
class _Heading:
    section: Section
    level: int

    def _repr_markdown_(self) -> str:
        anchor = f'<a id="{html.escape(self.section.anchor)}"></a>\n\n' * bool(self.section.anchor)
        return f"{anchor}{'#' * self.level} {markdown_text(self.section.title)}"

    def _repr_html_(self) -> str:
        linked = self.section.anchor or self.level == 2
        name = f' id="{html.escape(self.section.link)}"' if linked else ""
        return f"<h{self.level}{name}>{html.escape(self.section.title)}</h{self.level}>"


def show(*parts: Any) -> None:
    """Display results in a notebook, as if each were the last line of a cell."""
    from IPython.display import display

    display(*_in_order(parts, 2))


def as_html(parts: Iterable[Any]) -> str:
    """The body of a page."""
    return "\n".join(map(_html, _in_order(parts, 2)))


def as_markdown(parts: Iterable[Any], folder: str) -> tuple[str, dict[str, bytes]]:
    """The text, and the images that it expects in `folder`, by their paths."""
    text, images = [], dict[str, bytes]()
    for part in _in_order(parts, 2):
        if isinstance(part, Chart):
            path = f"{folder}/{len(images) + 1}.{part.form}"
            images[path] = part.wide
            text.append(f"![{markdown_text(part.title)}]({quote(path)})")
        else:
            text.append(part._repr_markdown_())
    return "\n\n".join(text), images


def _in_order(parts: Iterable[Any], level: int) -> Iterator[Any]:
    for part in parts:
        if isinstance(part, Section):
            if part and part.title:
                yield _Heading(part, level)
            yield from _in_order(part.parts, level + bool(part.title))
        elif isinstance(part, str):
            yield from [_Words(part)] * bool(part)
        elif part is not None and part is not False:
            yield part


@dataclass(frozen=True)
class _Words:
    text: str

    def _repr_markdown_(self) -> str:
        return markdown_text(self.text)

    def _repr_html_(self) -> str:
        return f"<p>{html.escape(self.text)}</p>"


def _html(part: Any) -> str:
    from markdown_it import MarkdownIt

    if isinstance(part, Chart):
        return part.instead or _picture(part)
    if hasattr(part, "_repr_html_"):
        return str(part._repr_html_())
    return str(MarkdownIt("js-default").render(part._repr_markdown_()))


def _picture(chart: Chart) -> str:
    wide, narrow = (
        f"data:{chart.media_type};base64,{base64.b64encode(image).decode()}"
        for image in (chart.wide, chart.narrow)
    )
    return (
        f'<picture><source media="screen and (max-width: 34rem)" srcset="{narrow}">'
        f'<img alt="{html.escape(chart.title)}" src="{wide}"></picture>'
    )
