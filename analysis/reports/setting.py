"""Setting a notebook's text and results as HTML or as Markdown."""

import base64
import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from ludometry.analysis import pages
from ludometry.analysis.bench import Bench
from ludometry.analysis.files import STAMP, is_stamped
from ludometry.analysis.results import markdown_text

_MARK = "<!-- design report: {} -->"


@dataclass(frozen=True)
class Part:
    """A piece of a report: Markdown with, if it has a better form, HTML; or a titled figure."""

    markdown: str
    html: str = ""
    png: bytes = b""
    svg: bytes = b""


def report_files(
    bench: Bench, cells: list[Any], form: str, more: Sequence[Part] = ()
) -> dict[str, bytes]:
    """The files of one report, by their paths inside the reports' folder."""
    game, parts = bench.game, [*_parts(cells), *more]
    title = game.title if game.name == game.base else f"{game.title} ({game.name})"
    mark = _MARK.format(quote(title))
    if form == "html":
        page = pages.page(title, "\n".join(map(as_html, parts)), game.spec.credit)
        return {f"{game.name}.html": f"{page}\n{mark}\n".encode()}
    files: dict[str, bytes] = {}
    text = [f"<!-- {STAMP} -->", f"# {markdown_text(title)}", markdown_text(game.spec.credit)]
    for part in parts:
        if part.png or part.svg:
            name = f"{game.name}-figures/{len(files) + 1}.{'png' if part.png else 'svg'}"
            files[name] = part.png or part.svg
            text.append(f"![{markdown_text(part.markdown)}]({quote(name)})")
        else:
            text.append(part.markdown)
    return files | {f"{game.name}.md": ("\n\n".join([*filter(None, text), mark]) + "\n").encode()}


def index_page(folder: Path, form: str) -> str:
    """Links to every report in the folder, whichever command wrote it."""
    links = []
    for path in sorted(folder.glob(f"*.{form}")):
        text = path.read_text("utf-8", "replace") if path.is_file() and is_stamped(path) else ""
        if marked := re.search(_MARK.format(r"(\S*)"), text[-1000:]):
            links.append(f"- [{markdown_text(unquote(marked[1]))}]({quote(path.name)})")
    if form == "html":
        return pages.page("Design reports", as_html(Part("\n".join(links))))
    return "\n".join([f"<!-- {STAMP} -->", "", "# Design reports", "", *links, ""])


def _parts(cells: list[Any]) -> Iterator[Part]:
    for cell in cells:
        if "notebook-only" in cell.metadata.get("tags", ()):
            continue
        if cell.cell_type == "markdown":
            yield Part(cell.source)
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            if "image/png" in data:
                yield Part(data["text/plain"], png=base64.b64decode(data["image/png"]))
            elif "text/markdown" in data or "text/html" in data:
                yield Part(
                    data.get("text/markdown") or data["text/html"], data.get("text/html", "")
                )


def as_html(part: Part) -> str:
    """One part, for a page."""
    from markdown_it import MarkdownIt

    if image := part.png or part.svg:
        kind = "png" if part.png else "svg+xml"
        source = f"data:image/{kind};base64,{base64.b64encode(image).decode()}"
        return f'<img alt="{html.escape(" ".join(part.markdown.split()))}" src="{source}">'
    return part.html or MarkdownIt("js-default").render(part.markdown)
