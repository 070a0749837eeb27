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
    empty, None or False are left out, and so is a section that has no others. A page shows only
    the title of one that is `folded`, until it is clicked.
    """

    title: str = ""
    parts: list[Any] = field(default_factory=list)
    anchor: str = ""
    claim: str = ""
    folded: bool = False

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
        heading = f"{'#' * self.level} {markdown_text(self.section.title)}"
        if self.section.folded:
            return f"<details><summary>\n\n{heading}\n\n</summary>\n\n{anchor}".rstrip()
        return anchor + heading

    def _repr_html_(self) -> str:
        linked = self.section.anchor or self.level == 2
        name = f' id="{html.escape(self.section.link)}"' if linked else ""
        tag, title = f"h{self.level}", html.escape(self.section.title)
        if self.section.folded:  # a browser unfolds what a link points into
            return f"<details><summary><{tag}>{title}</{tag}></summary><div{name}></div>"
        return f"<{tag}{name}>{title}</{tag}>"


class _EndOfFold:
    def _repr_html_(self) -> str:
        return "</details>"

    _repr_markdown_ = _repr_html_


def show(*parts: Any) -> None:
    """Display results in a notebook, as if each were the last line of a cell."""
    from IPython.display import display

    display(*_in_order(parts, 2))


def as_html(parts: Iterable[Any]) -> str:
    """The body of a page."""
    return "\n".join(map(_html, _in_order(parts, 2)))


def as_markdown(parts: Iterable[Any], folder: str) -> tuple[str, dict[str, bytes]]:
    """The text, and the images that it expects in `folder`, by their paths."""
    text, paths = [], dict[Chart, str]()
    for part in _in_order(parts, 2):
        if isinstance(part, Chart):
            path = paths.setdefault(part, f"{folder}/{len(paths) + 1}.{part.form}")
            text.append(f"![{markdown_text(part.title)}]({quote(path)})")
        else:
            text.append(part._repr_markdown_())
    return "\n\n".join(text), {path: chart.wide for chart, path in paths.items()}


def _in_order(parts: Iterable[Any], level: int) -> Iterator[Any]:
    for part in parts:
        if isinstance(part, Section):
            if part and part.title:
                yield _Heading(part, level)
            yield from _in_order(part.parts, level + bool(part.title))
            if part and part.title and part.folded:
                yield _EndOfFold()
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
