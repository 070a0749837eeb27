"""A grid of text cells, which is what a CSV file and a workbook's sheet both become."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache

from ludometry.analysis.tables import limits
from ludometry.analysis.tables.numbers import parse_number
from ludometry.analysis.tables.text import tidy

Line = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""

_SHIELDED = re.compile(r"'([=+\-@].*)|=\"([^\"]*)\"")


@dataclass
class Sheet:
    file: str
    name: str
    """Empty for a text file."""
    lines: list[Line]
    """Only the rows that hold something, each without its trailing blanks."""
    decimal: str = ""
    """The decimal mark that the format implies, for numbers that do not show it."""
    notes: list[str] = field(default_factory=list)
    padded: set[int] | None = None
    """In a text file, the rows near the top that end in blank cells."""

    @property
    def place(self) -> str:
        return f"{self.file}, sheet {self.name}" if self.name else self.file

    def where(self, row: int) -> str:
        return f"{self.place}, row {row}"


def _cell(raw: str) -> str:
    shielded = _SHIELDED.fullmatch(text := tidy(raw))  # how text is kept from becoming a formula
    return shielded[1] or shielded[2] if shielded else text


def as_text(cell: str) -> str:
    """A cell for a CSV file that we write, which a spreadsheet must not take for a formula."""
    risky = cell.startswith(("=", "+", "-", "@")) and parse_number(cell, ".") is None
    return f"'{cell}" if risky else cell


def filled_lines(rows: Iterable[list[str]], place: str) -> list[Line]:
    """Number and tidy raw rows, leaving out the empty ones."""
    tidied = cache(_cell)  # which also keeps one copy of each text
    lines = []
    seen = 0
    for number, row in enumerate(rows, start=1):
        seen += len(row)
        if number > limits.ROWS:
            raise limits.too_large(place, f"{limits.ROWS:,} rows")
        if seen > limits.CELLS:
            raise limits.too_large(place, f"{limits.CELLS:,} cells")
        if not any(row):
            continue
        cells = list(map(tidied, row))
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > limits.COLUMNS:
            raise limits.too_large(f"{place}, row {number}", f"{limits.COLUMNS:,} columns")
        if cells:
            lines.append((number, cells))
    return lines


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    """A header without its letter case, spaces and punctuation."""
    folded = unicodedata.normalize("NFKC", header).casefold()
    return re.sub(r"[\s_\-@#.:?*'’]", "", folded) or folded.strip()


def without_unit(header: str) -> str:
    """`Length (min)` is a length."""
    return re.sub(r"[(\[][^()\[\]]*[)\]]$", "", header).strip()
