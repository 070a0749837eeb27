"""Lists that stay short, however much a game gives them, as a report's opening must."""

from collections.abc import Sequence
from textwrap import shorten

from ludometry.analysis.display.pages.document import Prose
from ludometry.analysis.display.results import markdown_text

_LETTERS = 200


def few(items: Sequence[str], most: int = 4, rest: str = "{} more") -> list[str]:
    """At most so many items, of which the last may count those that are left out."""
    if len(items) <= most:
        return [*items]
    return [*items[: most - 1], rest.format(len(items) - most + 1)]


def bullets(items: Sequence[str], numbered: bool = False, letters: int = _LETTERS) -> Prose | None:
    """A few plain sentences, each on a line."""
    lines = (markdown_text(shorten(it, letters)) for it in few(items, rest="And {} more."))
    marked = [f"{f'{at}.' if numbered else '-'} {it}" for at, it in enumerate(lines, 1)]
    return Prose("\n".join(marked)) if marked else None


def links(lead: str, targets: Sequence[tuple[str, str]]) -> Prose | None:
    """A few titles after some words, each linked to its anchor."""
    items = [f"[{markdown_text(shorten(text, _LETTERS // 2))}](#{at})" for text, at in targets]
    return Prose(f"{lead}: {' · '.join(few(items))}") if items else None
