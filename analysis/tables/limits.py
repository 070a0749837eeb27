"""How much we read. Anything larger is refused before it is parsed."""

from ludometry.analysis.base.errors import InputError

MEGABYTE = 1_000_000
RULES_BYTES = 10 * MEGABYTE
"""A rules file, a map or a table of components."""
LOG_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 300 * MEGABYTE
"""A workbook, once unzipped."""
ROWS = 2_000_000
COLUMNS = 1_000
CELLS = 50_000_000
RECORDS = 4_000_000
"""Objects of JSON, or elements of XML."""
NESTING = 50
"""Levels of JSON or XML."""
HEADER_ROWS = 100
"""The header is looked for among this many filled rows."""


def too_large(place: str, what: str) -> InputError:
    """The error for input past a limit, where `what` reads like "1,000 columns"."""
    return InputError(
        f"{place} is over the limit of {what}. Check that it is the right file, or split it."
    )
