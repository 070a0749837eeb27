"""Setting a game's sections as a report, in HTML or Markdown, and the index of reports."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, unquote

from ludometry.analysis.base.files import STAMP, is_stamped
from ludometry.analysis.display import pages
from ludometry.analysis.display.pages.document import Prose, Section, as_html, as_markdown
from ludometry.analysis.display.results import markdown_text
from ludometry.analysis.model.game import Game

_ENTRY = "<!-- design report: "
"""Begins a report's last line, which holds its title and first claim for the index."""


def report_files(game: Game, sections: Sequence[Section], form: str) -> dict[str, bytes]:
    """The files of one report, by their paths. The index gets the first claim that it shows."""
    claim = next((it.claim for it in sections if it.claim and not it.folded), "")
    title = game.title if game.name == game.base else f"{game.title} ({game.name})"
    entry = f"{_ENTRY}{quote(title)} {quote(markdown_text(claim))} -->\n"
    if form == "html":
        page = pages.page(title, as_html(sections), game.spec.credit, "index.html")
        return {f"{game.name}.html": f"{page}\n{entry}".encode()}
    head = Prose(f"<!-- {STAMP} -->\n\n[← All reports](index.md)\n\n# {markdown_text(title)}")
    text, images = as_markdown([head, game.spec.credit, *sections], f"{game.name}-figures")
    return images | {f"{game.name}.md": f"{text}\n\n{entry}".encode()}


def index_page(folder: Path, form: str) -> str:
    """Every report in the folder with its first finding, whichever command wrote it."""
    links = []
    for path in sorted(folder.glob(f"*.{form}")):
        text = path.read_text("utf-8", "replace") if path.is_file() and is_stamped(path) else ""
        if _ENTRY in text:
            title, _, claim = text.rpartition(_ENTRY)[2].partition(" -->")[0].partition(" ")
            link = f"[{markdown_text(unquote(title))}]({quote(path.name)})"
            links.append(f"- **{link}**. {unquote(claim)}".rstrip())
    if form == "html":
        return pages.page("Design reports", as_html([Prose("\n".join(links))]))
    return "\n".join([f"<!-- {STAMP} -->", "", "# Design reports", "", *links, ""])
