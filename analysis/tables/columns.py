"""Tables of components: the columns that a game asks for, under whatever headers they have."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ludometry.analysis.base.errors import HeaderError, InputError, unknown
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.numbers import is_ambiguous, parse_number, spell
from ludometry.analysis.tables.sheet import Sheet, key, without_unit
from ludometry.analysis.tables.table import (
    FileTable,
    check_width,
    is_summary,
    is_total,
    own_columns,
    pick_sheet,
    quoted,
    read_sheets,
    table_at,
)
from ludometry.analysis.tables.text import read_bytes
from ludometry.analysis.tables.workbook import NO_RESULT, not_calculated

_COUNTED = re.compile(r"(\d+) ?[xX×] (.+)|(.+?) \(?[xX×] ?(\d+)\)?")


@dataclass
class Row:
    where: str
    """Like "deck.csv, row 7"."""
    cells: dict[str, str]
    """Trimmed text by role, "" when blank. A role without a column is absent."""


@dataclass
class _Header:
    sheet: Sheet
    index: int
    matches: dict[str, list[int]]
    """The columns that could have each role."""

    @property
    def cells(self) -> list[str]:
        return self.sheet.lines[self.index][1]


def read_columns(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str],
    overrides: Mapping[str, str] | None = None,
    count: str | None = None,
) -> list[Row]:
    """The rows of a CSV file or a workbook, without its titles, blank rows and totals.

    `columns` maps each role to the other headers that mean it. `overrides` gives a role its one
    header ("" for none), and under `sheet` it may choose among a workbook's sheets. `count` is
    the role, if any, that may be left out to mean one of each row.
    """
    chosen = dict(overrides or {})
    sheets = read_sheets(read_bytes(path, limits.RULES_BYTES), str(path))
    if "sheet" in chosen and "sheet" not in columns:
        sheets = [pick_sheet(sheets, chosen.pop("sheet"))]
    for role in chosen:
        if role not in columns:
            raise unknown("role", role, columns, f"--column for {path}")
    needed = [*required, *(role for role, header in chosen.items() if header)]
    header = _best_header(sheets, _spellings(columns, chosen), needed)
    _check_header(header, needed, chosen)
    check_width(header.sheet, header.index)
    table = table_at(header.sheet, header.index)
    roles = {role: found[0] for role, found in header.matches.items()}
    rows = _rows(table, roles)
    if count and chosen.get(count) != "":
        _count_from_names(rows, count)
    if count and count not in chosen and not any(count in row.cells for row in rows):
        _check_uncounted(table, roles, rows, count)
    return rows


def _count_from_names(rows: list[Row], count: str) -> None:
    """In a list without counts, `3x Gull` and `Gull (x3)` are three of a card."""
    if not rows or any(row.cells.get(count) for row in rows):
        return
    for role in [role for role in rows[0].cells if role != count][:1]:
        for row in rows:
            if found := _COUNTED.fullmatch(row.cells[role]):
                row.cells |= {role: found[2] or found[3], count: found[1] or found[4]}
        if len(rows) > 1 and all(re.match(r"\d+ \D", row.cells[role]) for row in rows):
            raise HeaderError(
                f"{rows[0].where}: `{rows[0].cells[role]}` may begin with a count. If so, give "
                f"the counts a `{count}` column. If not, add --column {count}=."
            )


def _check_uncounted(
    table: FileTable, roles: Mapping[str, int], rows: list[Row], count: str
) -> None:
    """Where no row repeats, a spare column of whole numbers may be the count by another name."""
    if len({tuple(row.cells.values()) for row in rows}) < len(rows):
        return
    for index, header in enumerate(table.headers):
        texts = [text for text in table.column(index) if text]
        numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 5]
        numbering = len(numbers) > 2 and all(b - a == 1 for a, b in pairwise(numbers))
        if index not in roles.values() and 0 < len(numbers) == len(texts) and not numbering:
            raise HeaderError(
                f"{table.sheet.place} has no `{count}` column. If `{header}` is it, rename it or "
                f"add --column '{count}={header}'. For one of each row, add an empty `{count}` "
                f"column or --column {count}=."
            )


def _spellings(
    columns: Mapping[str, Sequence[str]], chosen: Mapping[str, str]
) -> dict[str, set[str]]:
    """A header that is a role's own name, or was given to a role, means no other role."""
    given = {key(header) for header in chosen.values()}
    names = {key(role) for role in columns if role not in chosen}
    return {
        role: {key(chosen[role])} - {""}
        if role in chosen
        else ({key(other) for other in others} - names | {key(role)}) - given
        for role, others in columns.items()
    }


def _best_header(
    sheets: list[Sheet], spellings: Mapping[str, set[str]], needed: Collection[str]
) -> _Header:
    def merit(header: _Header) -> tuple[int, int]:
        return sum(role in header.matches for role in needed), len(header.matches)

    def best_of(sheet: Sheet) -> _Header:
        top = enumerate(sheet.lines[: limits.HEADER_ROWS])
        headers = [_Header(sheet, index, _matches(cells, spellings)) for index, (_, cells) in top]
        return max(headers, key=lambda header: (merit(header), len(header.cells)))

    headers = [best_of(sheet) for sheet in sheets]
    best = max(headers, key=merit)
    rivals = [header.sheet.name for header in headers if merit(header) == merit(best)]
    if len(rivals) > 1 and best.matches and merit(best)[0] == len(needed):
        raise InputError(
            f"{best.sheet.file}: the sheets {quoted(rivals)} all have these columns. "
            f"Choose one with --column 'sheet={rivals[0]}'."
        )
    return best


def _matches(headers: list[str], spellings: Mapping[str, set[str]]) -> dict[str, list[int]]:
    matches = {}
    for role, keys in spellings.items():
        exact = [index for index, header in enumerate(headers) if key(header) in keys]
        near = [index for index, header in enumerate(headers) if key(without_unit(header)) in keys]
        if exact or near:
            matches[role] = exact or near
    return matches


def _check_header(header: _Header, needed: Collection[str], chosen: Mapping[str, str]) -> None:
    place = header.sheet.where(header.sheet.lines[header.index][0])
    for role in needed:
        if role not in header.matches:
            raise HeaderError(
                f"{place}: no `{chosen.get(role) or role}` column among {quoted(header.cells)}. "
                f"Add one, or say which it is with --column {role}=HEADER."
            )
    if not header.matches:
        raise InputError(
            f"{place}: none of the columns {quoted(header.cells)} is known. "
            "Say what they are with --column ROLE=HEADER."
        )
    for role, found in header.matches.items():
        if len(found) > 1:
            raise InputError(
                f"{place}: the columns {quoted(header.cells[index] for index in found)} could "
                f"each be the {role}. Rename one, or choose with --column {role}=HEADER."
            )


def _rows(table: FileTable, roles: Mapping[str, int]) -> list[Row]:
    own = own_columns(table, roles.values())
    decimal = table.decimal(roles.values())
    rows: list[Row] = []
    sums = dict.fromkeys(roles, 0.0)
    named = False
    for number, line in table.lines:
        cells = {role: line[index] for role, index in roles.items()}
        row = Row(table.sheet.where(number), cells)
        numbers = {role: parse_number(text, decimal) for role, text in cells.items()}
        words = [text for role, text in cells.items() if text and numbers[role] is None]
        others = [line[index] for index in own if line[index] and index not in roles.values()]
        if not others and not any(cells.values()):
            continue
        adds_up = len(rows) > 1 and any(
            value and math.isclose(value, sums[role]) for role, value in numbers.items()
        )
        if adds_up and named and len(rows) > 3:  # too many for a card, so any text is a remark
            others = []
        if _is_totals_row(words, others, adds_up, named):
            continue
        if NO_RESULT in words:
            raise not_calculated(row.where)
        for role, value in numbers.items():
            sums[role] += value or 0
            if value is not None and is_ambiguous(cells[role]):
                cells[role] = spell(value)
        named = named or bool(words)
        rows.append(row)
    return rows


def _is_totals_row(words: list[str], others: list[str], adds_up: bool, named: bool) -> bool:
    """It says so, or it has no name where cards have one and it adds up the rows above it."""
    labels = [word for word in words if word != NO_RESULT]
    if labels:
        return all(is_total(label) or (adds_up and is_summary(label)) for label in labels)
    texts = [text for text in others if parse_number(text) is None]
    if texts:
        return any(is_total(text) or (adds_up and is_summary(text)) for text in texts)
    return adds_up and named
