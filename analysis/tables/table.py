"""Finding the table in a sheet: its header, and which rows below it are data."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import multimode

from ludometry.analysis.base.errors import HeaderError, InputError, unknown
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.dates import is_date
from ludometry.analysis.tables.delimited import read_delimited
from ludometry.analysis.tables.numbers import parse_number
from ludometry.analysis.tables.sheet import Line, Sheet, key
from ludometry.analysis.tables.text import decode, read_bytes
from ludometry.analysis.tables.workbook import read_workbook

WORKBOOKS = XLSX_START, XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
"""How their files start."""
_TOTAL = re.compile(
    r"(?:grand |sub ?-?)?(?:totals?|totale|totaal|totalt|gesamt|summe|razem|итого|всего|合計|合计)"
    r"(?: (?:cards?|count|deck|points|scores?|wins|plays|games))?\W*(?:\d+(?: cards)?)?",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"(?:sum|average|avg|mean|median|count|wins)(?: scores?)?\W*", re.IGNORECASE)
_DECORATION = re.compile(
    r"|[-=_:+—–]+|\([^()]*\)|\[[^\[\]]*\]|[$€£¥%]|pts|points|pcs|cards|mins?|minutes"
)


@dataclass
class FileTable:
    sheet: Sheet
    where: str
    """The header's place."""
    headers: list[str]
    lines: list[Line]
    """The rows below the header, each exactly as wide as it."""


def read_sheets(content: bytes, name: str) -> list[Sheet]:
    """The filled sheets of a workbook or a text file, told apart by content and not by name."""
    if content.startswith(XLS_START):
        raise InputError(
            f"{name} is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV."
        )
    if content.startswith(XLSX_START):
        sheets = read_workbook(content, name)
    else:
        text, notes = decode(content, name)
        sheets = [read_delimited(text, name)]
        sheets[0].notes = notes
    if not (filled := [sheet for sheet in sheets if sheet.lines]):
        raise InputError(f"{name} is empty. Save or export it again.")
    return filled


def find_header(sheet: Sheet, is_known: Callable[[str], bool]) -> tuple[int, int]:
    """Which filled row looks most like the header, and how many known headers it has."""
    top = [row for _, row in sheet.lines[: limits.HEADER_ROWS]]
    usual = max(multimode(map(len, top)))
    seen = Counter(text for row in set(map(tuple, top)) for text in set(row))  # data comes again

    def merit(index: int) -> tuple[bool, int, int]:
        row = [text for text in top[index] if text]
        data = sum(parse_number(it) is not None or is_date(it) or it in "WLXwlx" for it in row)
        data += sum(text[0].isdecimal() and text[-1].isalpha() and seen[text] > 1 for text in row)
        known = sum(is_known(text) and seen[text] == 1 for text in row)
        wide = usual > 1 < len(row) and (len(row) > usual / 2 or known > 1)
        return wide, known - data, 0 if data else min(len(row), usual)

    best = max(range(len(top)), key=merit)
    return best, sum(map(is_known, filter(None, top[best])))


def table_at(sheet: Sheet, header: int) -> FileTable:
    """The table under the sheet's `header`-th filled row.

    Rules, rows of units, comments and repeats of the header are left out.
    """
    _check_width(sheet, header)
    headers = sheet.lines[header][1]
    width = max(len(cells) for _, cells in sheet.lines[header:])
    keys = [key(text) for text in headers]
    first = next(index for index, text in enumerate(headers) if text)
    lines: list[Line] = []
    for number, cells in sheet.lines[header + 1 :]:
        repeat = len(cells) == len(keys) and key(cells[first]) == keys[first]
        if repeat and [key(text) for text in cells] == keys:
            continue
        if len(cells) == 1 and cells[0].startswith(("# ", "//")):
            continue
        if not lines and all(_DECORATION.fullmatch(text) for text in cells):
            continue
        lines.append((number, cells + [""] * (width - len(cells)) if len(cells) < width else cells))
    where = sheet.where(sheet.lines[header][0])
    return FileTable(sheet, where, headers + [""] * (width - len(headers)), lines)


def _check_width(sheet: Sheet, header: int) -> None:
    """Refuse a row of a text file whose last cell was pushed past the header, as by `1,5`."""
    number, headers = sheet.lines[header]
    if sheet.padded is None or number in sheet.padded:
        return
    width, rows = len(headers), sheet.lines[header + 1 :]
    if long := [line for line in rows if len(line[1]) > width and line[1][width]]:
        last = {cells[-1] for _, cells in rows if len(cells) == width}
        prose = bool(last) and not any(parse_number(text, ".") is not None for text in last)
        for number, cells in long:
            if cells[-1] in last or (not prose and parse_number(cells[-1], ".") is not None):
                raise InputError(
                    f"{sheet.where(number)} has more cells than the header. Put quotes around a "
                    "cell with the separator in it, or give the last column a header."
                )


def own_columns(table: FileTable, known: Collection[int]) -> range:
    """The columns from gap to gap around the `known` ones. What lies beyond is a side table."""
    unnamed = (index for index, header in enumerate(table.headers) if not header)
    gaps = [index for index in unnamed if not any(cells[index] for _, cells in table.lines)]
    start = max((gap + 1 for gap in gaps if gap < min(known)), default=0)
    return range(start, min((gap for gap in gaps if gap > max(known)), default=len(table.headers)))


def is_total(text: str) -> bool:
    """Whether a cell labels a row of totals."""
    return _TOTAL.fullmatch(text) is not None


def is_summary(text: str) -> bool:
    """Whether a cell may label a row of sums or averages, though it could also be a name."""
    return _SUMMARY.fullmatch(text) is not None


def parse_overrides(options: Iterable[str]) -> dict[str, str]:
    """`--column role=header` options. An empty header says that no column has the role."""
    overrides: dict[str, str] = {}
    for option in options:
        role, equals, header = (part.strip() for part in option.partition("="))
        if not equals or not role:
            raise InputError(f"--column {option}: write role=header, as in --column score=Points.")
        if overrides.setdefault(role.lower(), header) != header:
            raise InputError(f"--column gives `{role}` twice. Keep one of them.")
    return overrides


def find_table(path: Path, sheet: str | None, is_known: Callable[[str], bool]) -> FileTable:
    """The table with the most known headers in a file of components, or in one of its sheets."""
    sheets = read_sheets(read_bytes(path, limits.RULES_BYTES), str(path))
    sheets = sheets if sheet is None else [pick_sheet(sheets, sheet)]
    found = [(it, *find_header(it, is_known)) for it in sheets]
    merits = [(known, len(it.lines[at][1]) > 1) for it, at, known in found]
    best = [one for one, merit in zip(found, merits, strict=True) if merit == max(merits)]
    if len(best) > 1:
        raise InputError(
            f"{path}: the sheets {quoted(it.name for it, _, _ in best)} could each hold the table. "
            f"Choose one with --column 'sheet={best[0][0].name}'."
        )
    return table_at(*best[0][:2])


def pick_sheet(sheets: list[Sheet], name: str) -> Sheet:
    """The sheet that `--column sheet=NAME` asks for."""
    for sheet in sheets:
        if key(sheet.name) == key(name):
            return sheet
    names = [sheet.name for sheet in sheets if sheet.name]
    raise HeaderError(*unknown("sheet", name, names, sheets[0].file).args)


def quoted(headers: Iterable[str]) -> str:
    """Headers for a message, cut short if there are many."""
    names = [f"`{header[:40]}`" for header in headers if header]
    return ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
