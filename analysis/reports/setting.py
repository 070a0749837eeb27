"""Setting a notebook's text and results as HTML or as Markdown."""

import base64
import html
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from ludometry.analysis.base.files import STAMP, is_stamped
from ludometry.analysis.display import pages
from ludometry.analysis.display.results import markdown_text
from ludometry.analysis.measure.study import Study

_MARK = "<!-- design report: {} {} -->"


@dataclass(frozen=True)
class Part:
    """A piece of a report: Markdown with, if it has a better form, HTML; or a titled figure."""

    markdown: str
    html: str = ""
    png: bytes = b""
    svg: bytes = b""


def report_files(
    study: Study, cells: list[Any], form: str, more: Sequence[Part] = ()
) -> dict[str, bytes]:
    """The files of one report, by their paths. The notebook's conclusion is moved to the top."""
    game = study.game
    opening = list(_parts(cell for cell in cells if _tagged(cell, "conclusion")))
    body = [*_parts(cell for cell in cells if not _tagged(cell, "conclusion")), *more]
    parts = [*opening, _contents(body), *body]
    title = game.title if game.name == game.base else f"{game.title} ({game.name})"
    claims = (re.search(r"\[(.*?)\]\(#", part.markdown) for part in opening)
    mark = _MARK.format(quote(title), quote(next((found[1] for found in claims if found), "")))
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
    """Every report in the folder with its first finding, whichever command wrote it."""
    links = []
    for path in sorted(folder.glob(f"*.{form}")):
        text = path.read_text("utf-8", "replace") if path.is_file() and is_stamped(path) else ""
        if marked := re.search(_MARK.format(r"(\S*)", r"(\S*)"), text[-5000:]):
            title, claim = map(unquote, marked.groups())
            links.append(f"- **[{markdown_text(title)}]({quote(path.name)})**. {claim}".rstrip())
    if form == "html":
        return pages.page("Design reports", as_html(Part("\n".join(links))))
    return "\n".join([f"<!-- {STAMP} -->", "", "# Design reports", "", *links, ""])


def slug(heading: str) -> str:
    """A heading's anchor, as GitHub would make it."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def _contents(parts: Sequence[Part]) -> Part:
    headings = [it for part in parts for it in re.findall(r"^## (.*)", part.markdown, re.MULTILINE)]
    return Part("Contents: " + " · ".join(f"[{it}](#{slug(it)})" for it in headings))


def _tagged(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", ())


def _parts(cells: Iterable[Any]) -> Iterator[Part]:
    padded: list[Any] = [*cells, {}]
    for cell, following in pairwise(padded):
        idle = _tagged(cell, "if-results") and not following.get("outputs")
        if idle or _tagged(cell, "notebook-only"):
            continue
        if anchor := cell.metadata.get("anchor"):
            yield Part(link := f'<a id="{anchor}"></a>', link)
        if cell.cell_type == "markdown":
            yield Part(cell.source)
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            png = _smaller(base64.b64decode(data["image/png"])) if "image/png" in data else b""
            words = data["text/plain"] if png else data.get("text/markdown", data.get("text/html"))
            if words is not None:
                yield Part(words, data.get("text/html", ""), png)


def _smaller(png: bytes) -> bytes:
    """A chart needs few colours, and is a third of the size with a palette."""
    from PIL import Image

    out = io.BytesIO()
    Image.open(io.BytesIO(png)).convert("RGB").quantize(255, dither=Image.Dither.NONE).save(
        out, "png"
    )
    return out.getvalue()


def as_html(part: Part) -> str:
    """One part, for a page."""
    from markdown_it import MarkdownIt

    if part.html:
        return part.html
    if image := part.png or part.svg:
        kind = "png" if part.png else "svg+xml"
        source = f"data:image/{kind};base64,{base64.b64encode(image).decode()}"
        return f'<img alt="{html.escape(" ".join(part.markdown.split()))}" src="{source}">'
    return re.sub(
        r"<h2>(.*?)</h2>",
        lambda found: f'<h2 id="{slug(html.unescape(found[1]))}">{found[1]}</h2>',
        MarkdownIt("js-default").render(part.markdown),
    )
