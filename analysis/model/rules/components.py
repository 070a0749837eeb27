"""Components: the tables and maps that a designer replaces with their own files."""

import itertools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import HeaderError, InputError, NoTableError, unknown
from ludometry.analysis.model.rules.spec import Column, Component, Parameter
from ludometry.analysis.model.rules.values import checked, plain, spell
from ludometry.analysis.tables import read_columns, read_text

_COUNTS = ("count", "qty", "quantity", "copies", "duplication")
DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")


class Row(dict[str, Any]):
    """A component's row. `where` is its file and line, and `typed` its name as it stands there."""

    where = typed = ""

    def but(self, **cells: Any) -> "Row":
        """A copy with some cells changed."""
        return row_at(self.where, self | cells, self.typed)


def row_at(where: str, cells: Mapping[str, Any], typed: str = "") -> Row:
    """A row that knows its place."""
    row = Row(cells)
    row.where, row.typed = where, typed
    return row


def read_component(
    name: str, declared: Component, given: Any, headers: Mapping[str, str] | None = None
) -> list[Row]:
    """The checked rows in a file, a list of mappings or a DataFrame."""
    if isinstance(given, str | Path):
        place, raw = Path(given).name, _read_file(declared, Path(given).expanduser(), headers)
    else:
        place, raw = name, _python_rows(name, given)
    if not declared.columns:
        rows = raw
    else:
        rows = [_checked_row(row, declared) for row in raw]
        rows = counted(rows, declared) if declared.count else rows
    if len(rows) > declared.max_rows:
        raise InputError(f"{place}: `{name}` takes at most {declared.max_rows} rows: {len(rows)}.")
    _refuse_repeated_keys(rows, declared)
    return rows


def _python_rows(name: str, given: Any) -> list[Row]:
    if hasattr(given, "to_dict") and hasattr(given, "notna"):
        given = given.astype(object).where(given.notna(), None).to_dict("records")
    rows: list[Any] = list(given) if isinstance(given, Iterable) else [None]
    if not all(isinstance(row, Mapping) for row in rows):
        raise InputError(f"`{name}` takes a file, or a list with a mapping for each row.")
    return [
        row_at(getattr(row, "where", f"{name}, row {number}"), row, getattr(row, "typed", ""))
        for number, row in enumerate(rows, 1)
    ]


def _read_file(declared: Component, path: Path, headers: Mapping[str, str] | None) -> list[Row]:
    if not declared.columns:
        lines = (re.sub(r'[\s,;"]', "", line) for line in read_text(path).split("\n"))
        return [
            row_at(f"{path.name}, line {number}", {"row": line})
            for number, line in enumerate(lines, 1)
            if line
        ]
    spellings = {name: column.headers for name, column in declared.columns.items()}
    # Only the count may be left out: a column under another header must not read as blank.
    required = [name for name in declared.columns if name != declared.count]
    if declared.count:
        spellings[declared.count] = [*spellings[declared.count], *_COUNTS]
    if declared.sheet and path.name == Path(declared.file).name:
        headers = {"sheet": declared.sheet, **(headers or {})}
    rows = read_columns(path, spellings, required, headers, count=declared.count)
    return [row_at(row.where, row.cells) for row in rows]


def headers_for(
    tables: Mapping[str, Component], headers: Mapping[str, str]
) -> dict[str, dict[str, str]]:
    """Share out `--column role=header` among the tables given. `table.role` says whose it is."""
    roles = {
        f"{name}.{role}": (name, role)
        for name, declared in tables.items()
        for role in [*declared.columns, *["sheet"] * bool(declared.columns)]
    }
    own: dict[str, dict[str, str]] = {name: {} for name in tables}
    for given, header in headers.items():
        if not roles:
            raise NoTableError(
                f"--column {given}={header} is for a table of your own, and none is given. "
                "Give one as in --set COMPONENT=FILE."
            )
        found = [
            full for full, (_, role) in roles.items() if plain(given) in map(plain, (full, role))
        ]
        if not found:
            known = dict.fromkeys(role for _, role in roles.values())
            raise HeaderError(*unknown("role", given, known, "--column").args)
        if len(found) > 1:
            raise InputError(
                f"--column {given}= could be {' or '.join(found)}. Write one of those."
            )
        name, role = roles[found[0]]
        own[name][role] = header
    return own


def _checked_row(row: Row, declared: Component) -> Row:
    try:
        cells = {name: _cell(name, row.get(name), it) for name, it in declared.columns.items()}
    except InputError as error:
        raise InputError(f"{row.where}: {error}") from None
    if not declared.key:
        return row_at(row.where, cells)
    typed = spell(cells[declared.key])
    if not declared.as_typed:
        cells[declared.key] = _key(typed)
    return row_at(row.where, cells, row.typed if _key(row.typed) == typed else typed)


def _key(name: str) -> str:
    return plain(name).replace("-", "_")


def keys_of(declared: Component, rows: list[Row]) -> list[str]:
    """What each row is called in parameters. A name that repeats gets `_2`, `_3` and so on."""
    keys: dict[str, str] = {}
    for row in rows:
        stem = re.sub(r"\s+", "_", spell(row[declared.key or ""]).lower())
        numbered = (f"{stem}_{number}" for number in itertools.count(2))
        key = next(it for it in itertools.chain([stem], numbered) if plain(it) not in keys)
        keys[plain(key)] = key
    return list(keys.values())


def as_typed(declared: Component, rows: list[Row]) -> list[Row]:
    """The rows, to be shown: with their names as the designer wrote them."""
    renamed = declared.key and not declared.as_typed
    return [it.but(**{declared.key or "": it.typed}) if renamed and it.typed else it for it in rows]


def _cell(name: str, given: Any, column: Column) -> Any:
    if given is not None and not _is_blank(spell(given), column):
        return checked(name, given, column)
    if column.length is not None and column.length[0] == 0:
        return []
    if column.default is None and not column.optional:
        raise InputError(f"`{name}` is blank. Fill it in.")
    return column.default


def _is_blank(text: str, column: Column) -> bool:
    """A dash says "none", so it is a blank only where a blank says that too: not in a count."""
    is_a_word = column.text or text in (*(column.options or ()), *(column.words or ()))
    return not text or (text in DASHES and not column.default and not is_a_word)


def counted(rows: Iterable[Row], declared: Component) -> list[Row]:
    """Rows for the same thing added up. Unless `as_typed`, they are sorted, and none counts 0."""
    count = declared.count or ""
    merged: dict[tuple[Any, ...], Row] = {}
    for row in rows:
        order = tuple(
            _order(row[name], column) for name, column in declared.columns.items() if name != count
        )
        earlier = merged.get(order)
        merged[order] = earlier.but(**{count: earlier[count] + row[count]}) if earlier else row
    if declared.as_typed:
        return list(merged.values())
    return [merged[order] for order in sorted(merged) if merged[order][count]]


def _order(value: Any, column: Column) -> tuple[float, str]:
    if column.options is not None and value in column.options:
        return column.options.index(value), ""
    return (value, "") if isinstance(value, int | float) else (float("inf"), spell(value))


def _refuse_repeated_keys(rows: list[Row], declared: Component) -> None:
    seen: dict[str, Row] = {}
    for row in rows if declared.key and not declared.as_typed else ():
        key = row[declared.key or ""]
        if seen.setdefault(key, row) is not row:
            raise InputError(f"{row.where}: `{key}` is also at {seen[key].where}. Rename one.")


def read_counts(parameter: Parameter, declared: Component, rows: list[Row]) -> Any:
    """The value of a parameter that stands for some rows' counts."""
    assert parameter.cells is not None
    counts = [
        sum(row[declared.count or ""] for row in rows if wanted.items() <= row.items())
        for wanted in parameter.cells.rows
    ]
    if parameter.length is None:
        return counts[0]
    while len(counts) > parameter.length[0] and counts[-1] == 0:
        counts.pop()
    return counts


def write_counts(
    name: str, parameter: Parameter, declared: Component, rows: list[Row], value: Any
) -> list[Row]:
    """The rows after such a parameter is set."""
    assert parameter.cells is not None
    wanted = parameter.cells.rows
    kept = [row for row in rows if not any(each.items() <= row.items() for each in wanted)]
    blank = {key: column.default for key, column in declared.columns.items()}
    added = [
        row_at(f"`{name}`", blank | cells | {declared.count or "": count})
        for cells, count in zip(wanted, value if parameter.length else [value], strict=False)
    ]
    return counted(kept + added, declared)
