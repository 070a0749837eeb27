"""A table of cards that nothing declares: its own headers say what a card has."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ludometry.analysis.base.errors import HeaderError, InputError
from ludometry.analysis.tables.columns import Row, count_from_names, find_columns, rows_of
from ludometry.analysis.tables.numbers import parse_number
from ludometry.analysis.tables.table import own_columns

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
    table, found = find_columns(path, {"count": COUNTS, "name": _NAMES}, (), chosen)
    if not found and any(parse_number(header) is not None for header in table.headers):
        raise HeaderError(
            f"{table.sheet.place} has no header. Add a first row such as `name,count`."
        )
    first = next(index for index, header in enumerate(table.headers) if header)
    own = {table.headers[at]: at for at in own_columns(table, [first]) if table.headers[at]}
    count = table.headers[found["count"]] if "count" in found else None
    rows, columns = list(rows_of(table, own)), [header for header in own if header != count]
    if not rows or not columns:
        raise InputError(
            f"{table.sheet.place} has no cards. It needs a header, and a row for each."
        )
    numeric = {header for header in columns if _holds_numbers(rows, header)}
    name = next((header for header in columns if header not in numeric), columns[0])
    name = table.headers[found["name"]] if "name" in found else name
    if chosen.get("count") != "":
        count_from_names(rows, name, count or "count")
    cards = []
    for row in rows:
        cells = {it: _number(row.cells[it]) if it in numeric else row.cells[it] for it in columns}
        counted = count or "count" * ("count" not in columns)
        cards.append(CardRow(row.where, cells, _copies(row, counted)))
    return CardTable(name, count, columns, numeric, cards)


def _holds_numbers(rows: list[Row], header: str) -> bool:
    texts = [row.cells[header] for row in rows if row.cells[header] not in _BLANKS]
    return bool(texts) and all(parse_number(it) is not None and not is_code(it) for it in texts)


def is_code(cell: object) -> bool:
    """Whether a cell is digits that start with 0, which no number would."""
    return isinstance(cell, str) and len(cell) > 1 and cell[0] == "0" and cell.isdecimal()


def _number(text: str) -> int | float:
    number = parse_number(text) or 0.0
    return int(number) if number.is_integer() else number


def _copies(row: Row, header: str) -> int:
    if not row.cells.get(header):
        return 1
    number = parse_number(row.cells[header])
    if number is None or number < 0 or not number.is_integer():
        raise InputError(
            f"{row.where}: `{header}` must be a whole number of copies, not `{row.cells[header]}`."
        )
    return int(number)
