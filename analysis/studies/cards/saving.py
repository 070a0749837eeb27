"""The designer's own table, written to a new file with our columns beside theirs."""

import csv
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.files import check_writable, whole_file
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.components import as_typed
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.plain.box import table_name
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.sheet import Sheet, as_text, key
from ludometry.analysis.tables.table import find_header, read_sheets
from ludometry.analysis.tables.text import read_bytes

_WHERE = re.compile(r"(.+?\.\w+)(?:, sheet .+)?, row \d+")
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{0,8}[1-9])?")
_OUR_HEADERS = ("with_it low", "forced high")


def check_out(game: Game, path: Path, force: bool) -> None:
    """Refuse a file that we cannot write, or that the game reads. `force` does not lift that."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"a table is saved as .csv or .xlsx, not as `{path.name}`.")
    for source in filter(None, (_source(game, it) for it in game.spec.components)):
        twin = game.plain and table_name(path.name) == table_name(source.name)
        if (path.exists() and path.samefile(source)) or (
            twin and path.resolve().parent == source.resolve().parent
        ):
            raise InputError(f"{path} would take the place of the game's own table. Rename it.")
    check_writable(path, force, _is_ours)


def write_table(game: Game, table: str, ours: Sequence[Mapping[str, Any]], path: Path) -> None:
    """`ours` has our cells for each row of the table."""
    lines, header, places = _their_lines(game, table)
    width = max(map(len, lines.values()))
    theirs = set(map(key, lines[header]))
    added = {number: list(ours[index].values()) for number, index in places.items()}
    added[header] = [f"{it} (simulated)" if key(it) in theirs else it for it in ours[0]]
    rows = [
        [*(cells := lines.get(number, [])), *[""] * (width - len(cells)), *added.get(number, ())]
        for number in range(1, max(lines) + 1)
    ]
    with whole_file(path) as scratch:
        (_write_csv if path.suffix.lower() == ".csv" else _write_workbook)(rows, scratch)


def _source(game: Game, table: str) -> Path | None:
    found = filter(None, (_WHERE.fullmatch(it.where) for it in game.ruleset.components[table]))
    return next((Path(it[1]) for it in found if Path(it[1]).is_file()), None)


def _sheets(path: Path) -> list[Sheet]:
    return read_sheets(read_bytes(path, limits.RULES_BYTES), str(path))


def _is_ours(path: Path) -> bool:
    with suppress(InputError):
        return any(set(_OUR_HEADERS) <= set(cells) for _, cells in _sheets(path)[0].lines)
    return False


def _their_lines(game: Game, table: str) -> tuple[dict[int, list[str]], int, dict[int, int]]:
    """The cells by line, the header's line, and for each card's line its row of the table."""
    declared, rows = game.spec.components[table], game.ruleset.components[table]
    source, wanted = _source(game, table), {it.where: index for index, it in enumerate(rows)}
    for sheet in _sheets(source) if source else ():
        lines = dict(sheet.lines)
        places = {it: wanted[sheet.where(it)] for it in lines if sheet.where(it) in wanted}
        if len(places) == len(rows):
            known = {
                key(it) for name, own in declared.columns.items() for it in (name, *own.headers)
            }
            header = sheet.lines[find_header(sheet, lambda it: key(it) in known)[0]][0]  # noqa: B023
            alike = {tuple(lines[number]): index for number, index in places.items()}
            return (
                lines,
                header,
                {n: alike[tuple(it)] for n, it in lines.items() if tuple(it) in alike},
            )
    typed = [[spell(it) for it in row.values()] for row in as_typed(declared, rows)]
    lines = dict(enumerate([list(declared.columns), *typed], 1))
    return lines, 1, {index + 2: index for index in range(len(rows))}


def _write_csv(rows: list[list[Any]], path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [as_text(it) if isinstance(it, str) else it for it in row] for row in rows
        )


def _write_workbook(rows: list[list[Any]], path: Path) -> None:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = openpyxl.Workbook()
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str) and not _NUMBER.fullmatch(value):
                text = ILLEGAL_CHARACTERS_RE.sub("", value)
                if text:
                    book.active.cell(number, column, text).data_type = "s"
            elif value is not None:
                book.active.cell(number, column, float(value))
    book.save(path)
