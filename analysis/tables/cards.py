"""A table of cards that nothing declares: its own headers say what a card has."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ludometry.analysis.base.errors import HeaderError, InputError, unknown
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.columns import Row, read_columns
from ludometry.analysis.tables.numbers import parse_number
from ludometry.analysis.tables.sheet import Sheet, key, without_unit
from ludometry.analysis.tables.table import own_columns, pick_sheet, quoted, read_sheets, table_at
from ludometry.analysis.tables.text import read_bytes

COUNTS = ("count", "qty", "quantity", "copies", "duplication")
_NAMES = ("name", "card", "cardname")
_BLANKS = ("", "-", "–", "—")


@dataclass(frozen=True)
class CardRow:
    where: str
    cells: dict[str, str | int | float]
    """By header. A blank in a column of numbers is 0."""
    count: int


@dataclass(frozen=True)
class CardTable:
    name: str
    """The header of the column that names a card."""
    count: str | None
    """The header of the column of copies. Without one, each row is one card."""
    columns: list[str]
    """The other headers, as typed."""
    numeric: set[str]
    rows: list[CardRow]


def read_cards(path: Path, overrides: Mapping[str, str] | None = None) -> CardTable:
    """Every column of a table of cards. `overrides` may give `name`, `count` and `sheet`."""
    chosen = {role.lower(): header for role, header in (overrides or {}).items()}
    for role in chosen.keys() - {"name", "count", "sheet"}:
        raise unknown("role", role, ("name", "count", "sheet"), f"--column for {path}")
    sheets = read_sheets(read_bytes(path, limits.RULES_BYTES), str(path))
    sheet = pick_sheet(sheets, chosen["sheet"]) if "sheet" in chosen else _sheet_of_cards(sheets)
    headers = _headers(sheet)
    count = _column(sheet, headers, "count", COUNTS, chosen)
    roles = {f"column {at}": header for at, header in enumerate(headers)}
    found = read_columns(path, dict.fromkeys(roles, ()), roles, {**roles, "sheet": sheet.name})
    rows = [Row(it.where, {roles[role]: text for role, text in it.cells.items()}) for it in found]
    columns = [header for header in headers if header != count]
    if not rows or not columns:
        raise InputError(f"{sheet.place} has no cards. It needs a header, and a row for each card.")
    numeric = {header for header in columns if _holds_numbers(rows, header)}
    name = _column(sheet, columns, "name", _NAMES, chosen)
    name = name or next((header for header in columns if header not in numeric), columns[0])
    cards = [
        CardRow(
            row.where,
            {it: _number(row.cells[it]) if it in numeric else row.cells[it] for it in columns},
            _copies(row, count),
        )
        for row in rows
    ]
    return CardTable(name, count, columns, numeric, cards)


def _header_row(sheet: Sheet) -> tuple[tuple[bool, int], int] | None:
    """The merit and index of the first among the widest rows that could be a header."""
    found: list[tuple[tuple[bool, int], int]] = []
    for index, (_, cells) in enumerate(sheet.lines[: limits.HEADER_ROWS]):
        texts = [text for text in cells if text]
        known = any(key(without_unit(text)) in (*_NAMES, *COUNTS) for text in texts)
        words = sum(parse_number(text) is None for text in texts)
        as_wide = any(width >= max(len(texts), 2) for (_, width), _ in found)
        if as_wide and not (known and words == len(texts) and len(found) < 3):
            break  # the cards have begun
        if words == len(texts) or (known and words > 1):
            found.append(((known, len(texts)), index))
    return max(found, key=lambda it: it[0], default=None)


def _sheet_of_cards(sheets: list[Sheet]) -> Sheet:
    merits = [(_header_row(sheet) or [(False, 0)])[0] for sheet in sheets]
    likely = [(known, width > 1) for known, width in merits]
    best = [sheet for sheet, it in zip(sheets, likely, strict=True) if it == max(likely)]
    if len(best) > 1:
        raise InputError(
            f"{best[0].file}: the sheets {quoted(it.name for it in best)} could each hold the "
            f"cards. Choose one with --column 'sheet={best[0].name}'."
        )
    return best[0]


def _headers(sheet: Sheet) -> list[str]:
    if (found := _header_row(sheet)) is None:
        raise HeaderError(f"{sheet.place} has no header. Add a first row such as `name,count`.")
    table = table_at(sheet, found[1])
    first = next(index for index, header in enumerate(table.headers) if header)
    return [table.headers[index] for index in own_columns(table, [first]) if table.headers[index]]


def _column(
    sheet: Sheet, headers: list[str], role: str, usual: tuple[str, ...], chosen: Mapping[str, str]
) -> str | None:
    wanted = (key(chosen[role]),) if role in chosen else usual
    found = [it for it in headers if key(it) in wanted or key(without_unit(it)) in wanted]
    if chosen.get(role) and not found:
        raise HeaderError(f"{sheet.place}: no `{chosen[role]}` column among {quoted(headers)}.")
    if role == "count" and len(found) > 1:
        raise InputError(
            f"{sheet.place}: the columns {quoted(found)} could each be the count. "
            "Rename one, or choose with --column count=HEADER."
        )
    return found[0] if found else None


def _holds_numbers(rows: list[Row], header: str) -> bool:
    texts = [row.cells[header] for row in rows if row.cells[header] not in _BLANKS]
    return bool(texts) and all(parse_number(text) is not None for text in texts)


def _number(text: str) -> int | float:
    number = parse_number(text) or 0.0
    return int(number) if number.is_integer() else number


def _copies(row: Row, header: str | None) -> int:
    if header is None or not row.cells[header]:
        return 1
    number = parse_number(row.cells[header])
    if number is None or number < 0 or not number.is_integer():
        raise InputError(
            f"{row.where}: `{header}` must be a whole number of copies, not `{row.cells[header]}`."
        )
    return int(number)
