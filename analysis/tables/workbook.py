"""Workbooks (.xlsx), with the results that their formulas had when they were saved."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.numbers import spell
from ludometry.analysis.tables.sheet import Sheet, filled_lines

NO_RESULT = "#NOT CALCULATED"
"""Stands for a formula that was saved without its result, which is not the same as a blank."""

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,3})(\d+)"(?![^<>]*t="str")[^<>]*>'
    rb"<f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)
_ZERO = re.compile(rb'<c r="([A-Z]{1,3})(\d+)"[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)<v>0</v>')
_RESULT = re.compile(rb"(?:</f>|<f[^<>]*/>)<v>(?!0?</v>)")


def read_workbook(content: bytes, name: str) -> list[Sheet]:
    """Every visible sheet. A cell merged down several rows counts in each of them."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            _check_parts(archive, name)
            warnings.simplefilter("ignore")  # about styles and extensions that we do not read
            book = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            shown = [page for page in book.worksheets if page.sheet_state == "visible"]
            # A program that cannot calculate writes 0 for each result, and asks for a calculation.
            asks = any(b'fullCalcOnLoad="1"' in archive.read(part) for part in _books(archive))
            sources = (archive.read(page._worksheet_path) for page in book.worksheets)
            zeros = asks and not any(map(_RESULT.search, sources))
            return [_sheet(page, archive, name, zeros) for page in shown]
    except InputError:
        raise
    except Exception as error:  # a damaged part can fail in any way, deep inside the library
        raise InputError(
            f"{name} is a damaged workbook ({type(error).__name__}). "
            "Open it in a spreadsheet and save it again as .xlsx or CSV."
        ) from None


def not_calculated(where: str) -> InputError:
    """The error for a needed cell that holds NO_RESULT."""
    return InputError(
        f"{where}: a formula was saved without its result. "
        "Open the workbook in a spreadsheet and save it again."
    )


def _books(archive: zipfile.ZipFile) -> list[str]:
    return [part for part in archive.namelist() if re.fullmatch(r"xl/workbook\d*\.xml", part)]


def _check_parts(archive: zipfile.ZipFile, name: str) -> None:
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        raise limits.too_large(name, f"{limits.UNPACKED_BYTES // limits.MEGABYTE} MB unpacked")
    if not _books(archive):
        raise InputError(f"{name} is not an .xlsx workbook. Save it as .xlsx or CSV.")
    for part in parts:
        if part.filename.endswith((".xml", ".rels")):
            with archive.open(part) as file:
                start = file.read(4096)
            if b"<!ENTITY" in start:  # further down, defusedxml refuses them
                raise InputError(f"{name} declares XML entities. Save it again from a spreadsheet.")
            if b"purl.oclc.org/ooxml/spreadsheetml" in start:
                raise InputError(f"{name} is Strict Open XML. Save it as a plain .xlsx or CSV.")


def _sheet(page: Any, archive: zipfile.ZipFile, name: str, zeros: bool) -> Sheet:
    sheet = Sheet(name, page.title, [])
    source = archive.read(page._worksheet_path)
    if source.count(b"<row") > limits.ROWS:
        raise limits.too_large(sheet.place, f"{limits.ROWS:,} rows")
    page.reset_dimensions()  # some programs state a wrong size
    sheet.lines = filled_lines(_rows(page, source, zeros), sheet.place)
    return sheet


def _rows(page: Any, source: bytes, zeros: bool) -> Iterator[list[str]]:
    """The read-only reader shows neither merges nor formulas, so both come from the XML."""
    from openpyxl.utils import column_index_from_string

    merges: dict[int, list[tuple[int, int]]] = {}
    for letters, top, bottom in _MERGED.findall(source) if b"mergeCell" in source else ():
        column = column_index_from_string(letters.decode()) - 1
        merges.setdefault(int(top), []).append((column, int(bottom)))
    missing: dict[int, list[int]] = {}
    patterns = (_UNCALCULATED, _ZERO)[: 1 + zeros] if b"<f" in source else ()
    for letters, row in (cell for pattern in patterns for cell in pattern.findall(source)):
        missing.setdefault(int(row), []).append(column_index_from_string(letters.decode()) - 1)
    carried: dict[int, tuple[str, int]] = {}
    for number, values in enumerate(page.iter_rows(values_only=True), start=1):
        cells = ["" if value is None else _text(value) for value in values]
        for column in missing.get(number, ()):
            _put(cells, column, NO_RESULT)
        if any(cells):
            for column, (text, bottom) in carried.items():
                if number <= bottom:
                    _put(cells, column, text)
        for column, bottom in merges.get(number, ()):
            if column < len(cells):
                carried[column] = cells[column], bottom
        yield cells


def _put(cells: list[str], column: int, text: str) -> None:
    cells.extend([""] * (column + 1 - len(cells)))
    cells[column] = text


def _text(value: object) -> str:
    if isinstance(value, float):
        return spell(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).replace("_x000D_", " ")
