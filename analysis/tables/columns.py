"""Tables of components: the columns that a game asks for, under whatever headers they have."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ludometry.analysis.base.errors import HeaderError, InputError, unknown
from ludometry.analysis.tables import table as tables
from ludometry.analysis.tables.numbers import decimal_mark, is_ambiguous, parse_number, spell
from ludometry.analysis.tables.sheet import key, without_unit
from ludometry.analysis.tables.table import FileTable, is_summary, is_total, quoted
from ludometry.analysis.tables.workbook import NO_RESULT, not_calculated

_COUNTED = re.compile(r"(\d+) ?[xX×] (.+)|(.+?) \(?[xX×] ?(\d+)\)?")


@dataclass
class Row:
    where: str
    """Like "deck.csv, row 7"."""
    cells: dict[str, str]
    """Trimmed text by role, "" when blank. A role without a column is absent."""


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
    table, roles = find_columns(path, columns, required, overrides or {})
    if not roles:
        raise InputError(f"{table.where}: none of the columns {quoted(table.headers)} is known.")
    rows = list(rows_of(table, roles))
    if count and (overrides or {}).get(count) != "":
        count_from_names(rows, next((it for it in roles if it != count), count), count)
        if not any(count in row.cells for row in rows):
            _check_uncounted(table, roles, rows, count)
    return rows


def find_columns(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str],
    overrides: Mapping[str, str],
) -> tuple[FileTable, dict[str, int]]:
    """The table, and each role's column. A header that is one role's name means no other role."""
    chosen = dict(overrides)
    sheet = None if "sheet" in columns else chosen.pop("sheet", None)
    for role in chosen.keys() - columns.keys():
        raise unknown("role", role, columns, f"--column for {path}")
    given, names = set(map(key, chosen.values())), set(map(key, columns.keys() - chosen.keys()))
    spellings = {it: (set(map(key, columns[it])) - names | {key(it)}) - given for it in columns}
    spellings |= {role: {key(header)} - {""} for role, header in chosen.items()}
    known = set().union(*spellings.values())
    table = tables.find_table(path, sheet, lambda header: not known.isdisjoint(_keys(header)))
    roles = {}
    for role, keys in spellings.items():
        ways = ([at for at, it in enumerate(table.headers) if _keys(it)[n] in keys] for n in (0, 1))
        found: list[int] = next(filter(None, ways), [])
        if role == "name":  # beside `Name`, a `Card` is something else
            found = [at for at in found if key(table.headers[at]) == role][:1] or found
        if len(found) > 1:
            raise InputError(
                f"{table.where}: the columns {quoted(table.headers[at] for at in found)} could "
                f"each be the {role}. Rename one, or choose with --column {role}=HEADER."
            )
        if found:
            roles[role] = found[0]
        elif role in required or chosen.get(role):
            raise HeaderError(
                f"{table.where}: no `{chosen.get(role) or role}` column among "
                f"{quoted(table.headers)}. Add one, or say which it is with --column {role}=HEADER."
            )
    return table, roles


def _keys(header: str) -> tuple[str, str]:
    return key(header), key(without_unit(header))


def rows_of(table: FileTable, roles: Mapping[str, int]) -> Iterator[Row]:
    """Each row that is no total, with its ambiguous numbers settled by the others."""
    spare = set(tables.own_columns(table, roles.values())) - set(roles.values())
    shown = decimal_mark({line[index] for _, line in table.lines for index in roles.values()})
    sums, kept, named = dict.fromkeys(roles, 0.0), 0, False
    for number, line in table.lines:
        cells = {role: line[index] for role, index in roles.items()}
        numbers = {it: parse_number(cells[it], shown or table.sheet.decimal) for it in cells}
        words = [text for role, text in cells.items() if text and numbers[role] is None]
        others = [line[index] for index in spare if line[index]]
        adds_up = kept > 1 and any(n and math.isclose(n, sums[it]) for it, n in numbers.items())
        if adds_up and named and kept > 3:  # too many for a card, so any other text is a remark
            others = []
        if not (others or any(cells.values())) or _is_totals_row(words, others, adds_up, named):
            continue
        if NO_RESULT in words:
            raise not_calculated(table.sheet.where(number))
        for role, value in numbers.items():
            sums[role] += value or 0
            if value is not None and is_ambiguous(cells[role]):
                cells[role] = spell(value)
        kept, named = kept + 1, named or bool(words)
        yield Row(table.sheet.where(number), cells)


def _is_totals_row(words: list[str], others: list[str], adds_up: bool, named: bool) -> bool:
    """It says so, or it has no name where cards have one and it adds up the rows above it."""
    if labels := [word for word in words if word != NO_RESULT]:
        return all(is_total(label) or (adds_up and is_summary(label)) for label in labels)
    if texts := [text for text in others if parse_number(text) is None]:
        return any(is_total(text) or (adds_up and is_summary(text)) for text in texts)
    return adds_up and named


def count_from_names(rows: list[Row], name: str, count: str) -> None:
    """In a list without counts, `3x Gull` and `Gull (x3)` are three of a card."""
    if any(row.cells.get(count) for row in rows):
        return
    if len(rows) > 1 and all(re.match(r"\d+ (?![xX×] )\D", row.cells[name]) for row in rows):
        raise HeaderError(
            f"{rows[0].where}: `{rows[0].cells[name]}` may begin with a count. If so, give the "
            f"counts a `{count}` column. If not, add --column {count}=."
        )
    for row in rows:
        if found := _COUNTED.fullmatch(row.cells[name]):
            row.cells |= {name: found[2] or found[3], count: found[1] or found[4]}


def _check_uncounted(table: FileTable, roles: dict[str, int], rows: list[Row], count: str) -> None:
    """Where no row repeats, a spare column of whole numbers may be the count by another name."""
    distinct = len({tuple(row.cells.values()) for row in rows}) == len(rows)
    for index, header in enumerate(table.headers if distinct else ()):
        texts = [line[index] for _, line in table.lines if line[index]]
        numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 5]
        numbering = len(numbers) > 2 and all(b - a == 1 for a, b in pairwise(numbers))
        if index not in roles.values() and 0 < len(numbers) == len(texts) and not numbering:
            raise HeaderError(
                f"{table.sheet.place} has no `{count}` column. If `{header}` is it, rename it or "
                f"add --column '{count}={header}'. For one of each row, add an empty `{count}` "
                f"column or --column {count}=."
            )
