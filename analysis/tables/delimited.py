"""CSV, TSV and their relatives."""

import csv
import re
from collections.abc import Iterator

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.sheet import Sheet, filled_lines
from ludometry.analysis.tables.text import without_fence

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'\A\s*"?sep=([^\n])"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_SAMPLE_LINES = 100


def read_delimited(text: str, name: str) -> Sheet:
    """The table in a text file, whichever separator it uses."""
    if text.count("\n") > limits.ROWS:
        raise limits.too_large(name, f"{limits.ROWS:,} rows")
    text = without_fence(text).replace("\0", "")
    if declared := _DECLARED.match(text[:200]):
        text = text[declared.end() :]
    lines = [line + "\n" for line in text.split("\n")]
    separator = declared[1] if declared and declared[1] != '"' else _separator(lines)
    rows = filled_lines(_rows(lines, separator, name), name)
    padded = {
        number
        for number, _ in rows[: limits.HEADER_ROWS]
        if lines[number - 1].rstrip("\n ")[-1:] == separator
    }
    return Sheet(name, "", rows, "." * (separator == ","), padded=padded)


def _separator(lines: list[str]) -> str:
    """A space counts only where no other separator occurs, and it splits every row alike."""
    top = [line[:2000] for line in lines[: 10 * _SAMPLE_LINES] if line.strip()][:_SAMPLE_LINES]
    sample = "".join(top)
    present = [sign for sign in _SEPARATORS if sign in sample]
    if len(present) > 1:
        from clevercsv import Detector

        dialect = Detector().detect(sample, delimiters=present)
        return str(dialect.delimiter) if dialect and dialect.delimiter else ","
    aligned = len({len(line.split()) for line in top}) == 1
    return present[0] if present else " " if aligned else ","


def _rows(lines: list[str], separator: str, name: str) -> Iterator[list[str]]:
    """Parse strictly, so that a quote left open cannot swallow the rows below it."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        start = reader.line_num
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            place = f"{name}, line {start + 1}"
            if reader.line_num == start + 1 and "limit" in str(error):
                what = f"{csv.field_size_limit():,} characters in a cell"
                raise limits.too_large(place, what) from None
            if reader.line_num > start + 1 or "end of data" in str(error):
                raise InputError(
                    f'{place}: a quote (") opens a cell and is not closed. Close it or remove it.'
                ) from None
            # Text after a closing quote, like `"Big" Bob`, is read as a spreadsheet reads it.
            line = lines[start][: csv.field_size_limit()]
            yield next(csv.reader([line], delimiter=separator, skipinitialspace=True))
