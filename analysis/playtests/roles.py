"""Pattern a log's table in a sheet, and giving its columns their roles by header and content."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests import cells, headers
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.dates import is_date
from ludometry.analysis.tables.numbers import parse_number
from ludometry.analysis.tables.sheet import Sheet, key
from ludometry.analysis.tables.table import FileTable, quoted, table_at

_SAMPLE_ROWS = 2000
OPTIONS = (*headers.ROLES, "low-score", "cells", "skip", "sheet")
"""All that may stand before the `=` of `--column`."""


class NotALog(InputError):
    """A sheet that holds no plays, such as a workbook's notes."""


@dataclass
class Hints:
    """What the user, and the game if there is one, say about the columns."""

    overrides: Mapping[str, str] = field(default_factory=dict)
    known: Mapping[str, str] = field(default_factory=dict)
    """The meaning of each header, by key, that is one of the game's metrics."""
    rule_of: Callable[[str, list[str]], str] = lambda header, texts: ""
    """The game's parameter that a column sets, if any."""
    used: set[str] = field(default_factory=set)
    """The overrides that have found their column in some table."""

    def named(self, role: str, row: list[str]) -> list[int]:
        """The columns that `--column role=` names, with one header or a list of them."""
        given = self.overrides.get(role, "")
        for names in ([given], given.split(",")):
            keys = {key(name) for name in names} - {""}
            found = [index for index, header in enumerate(row) if key(header) in keys]
            if keys and keys == {key(row[index]) for index in found}:
                return found
        return []


@dataclass
class Columns:
    """A table whose columns are being given roles."""

    table: FileTable
    above: list[str]
    """The row above the header, which may name groups of columns."""
    free: list[int]
    """The columns that have no role yet."""
    meanings: dict[int, str] = field(default_factory=dict)

    def header(self, index: int) -> str:
        return self.table.headers[index]

    def sample(self, index: int) -> list[str]:
        rows = self.table.lines[:_SAMPLE_ROWS]
        return [row[index] for _, row in rows if not cells.is_missing(row[index])]

    def mostly(self, index: int, test: Callable[[str], object]) -> bool:
        """Whether the test gives an answer, other than False, for most filled cells."""
        answers = [test(text) for text in self.sample(index)]
        return 2 * sum(answer is not None and answer is not False for answer in answers) > len(
            answers
        )

    def numeric(self, index: int) -> bool:
        return self.mostly(index, _is_a_score) and not self.mostly(index, is_date)

    def flags(self, index: int) -> bool:
        texts = self.sample(index)
        known = sum(cells.parse_flag(text) is not None or cells.is_draw(text) for text in texts)
        return known >= 0.9 * len(texts)

    def take(self, index: int, meaning: str) -> int:
        if index in self.free:
            self.free.remove(index)
        self.meanings[index] = meaning
        return index


def _is_a_score(text: str) -> bool:
    return cells.parse_score(text, ".") is not None or text.casefold() == "dnf"


def find_table(sheet: Sheet, hints: Hints) -> Columns:
    """The table under the row that looks most like a header, less any side table."""
    top = [row for _, row in sheet.lines[: limits.HEADER_ROWS]]
    usual = Counter(map(len, top)).most_common(1)[0][0]
    given = {key(name) for text in hints.overrides.values() for name in [text, *text.split(",")]}

    def merit(index: int) -> tuple[bool, int, int]:
        filled = [text for text in top[index] if text]
        named = sum(
            bool(headers.role_of(text) or key(text) in given or key(text) in hints.known)
            or (parse_number(text) is None and headers.numbered(text) is not None)
            for text in filled
        )
        data = sum(
            parse_number(text) is not None or is_date(text) or text.casefold() in ("w", "l", "x")
            for text in filled
        )
        wide = len(filled) > 1 and (len(filled) > usual / 2 or named > 1)
        return wide, named - data, len(filled) if not data else 0

    best = max(range(len(top)), key=merit)
    table = table_at(sheet, best)
    columns = Columns(table, top[best - 1] if best else [], list(range(len(table.headers))))
    _leave_side_tables(columns)
    return columns


def _leave_side_tables(columns: Columns) -> None:
    """Past an empty column, a block with its own names or with standings is another table."""
    table = columns.table

    def is_gap(index: int) -> bool:
        return not table.headers[index] and not any(row[index] for _, row in table.lines)

    blocks = [list(block) for gap, block in groupby(list(columns.free), is_gap) if not gap]
    columns.free = [index for block in blocks for index in block]
    main = [key(columns.header(index)) for index in blocks[0]]
    for block in blocks[1:]:
        names = [columns.header(index) for index in block]
        if main[-len(names) :] == [key(name) for name in names]:
            continue
        has_players = any(
            headers.personal_role(name) == "player" or headers.numbered(name) for name in main
        )
        own_names = has_players and "player" in map(headers.personal_role, names)
        if own_names or not any(names) or any(map(headers.is_of_a_summary, names)):
            for index in block:
                columns.take(index, "a side table, not read")
        else:
            main += [key(name) for name in names]


def given_roles(columns: Columns, hints: Hints) -> dict[str, int]:
    """The roles that `--column` gives to this table's columns."""
    roles = {}
    for role in hints.overrides:
        found = hints.named(role, columns.table.headers)
        if found and role == "skip":
            hints.used.add(role)
            for index in found:
                columns.take(index, "skipped, as --column says")
        elif found and role not in ("cells", "sheet"):
            own = [index for index in found if index in columns.free] or found
            if len(own) == 1 and not (role == "players" and columns.numeric(own[0])):
                hints.used.add(role)
                name = "score" if role == "low-score" else role
                roles[name] = columns.take(own[0], f"{role}, as --column says")
    return roles


def rule_columns(columns: Columns, hints: Hints) -> dict[str, int]:
    """The columns that set the game's parameters, play by play."""
    return {
        name: columns.take(index, f"sets the rule `{name}`")
        for index in list(columns.free)
        if (name := hints.rule_of(columns.header(index), columns.sample(index)))
    }


def infer_roles(columns: Columns, roles: dict[str, int], hints: Hints) -> None:
    """Give each remaining role its plainest column. Two equally plain ones need a choice."""
    candidates: dict[str, list[tuple[int, int]]] = {}
    for index in columns.free:
        if found := _role_by_content(columns, index):
            candidates.setdefault(found[0], []).append((found[1], index))
    for role, ranked in candidates.items():
        if role in roles or hints.overrides.get(role) == "":
            continue
        ranked = [pair for pair in ranked if columns.sample(pair[1])] or ranked[:1]
        rivals = [index for tier, index in ranked if tier == min(ranked)[0]]
        if role == "score" and len(rivals) > 1:
            rivals = [index for index in rivals if _adds_up(columns, index)] or rivals
        if any(columns.sample(index) != columns.sample(rivals[0]) for index in rivals[1:]):
            if role in ("player", "score", "winner", "seat", "rank", "play", "game"):
                raise choice_needed(columns, role, rivals)
            for index in rivals[1:]:
                columns.meanings[index] = f"not used: --column {role}= would choose it"
        roles[role] = columns.take(rivals[0], role)


def choice_needed(columns: Columns, role: str, rivals: list[int]) -> InputError:
    return InputError(
        f"{columns.table.sheet.place}: the columns {quoted(map(columns.header, rivals))} could "
        f"each be the {role}. Choose one with --column {role}=HEADER."
    )


def _role_by_content(columns: Columns, index: int) -> tuple[str, int] | None:
    """The header's role, unless the cells say otherwise: `Game` may hold 1, 2, 3."""
    found = headers.role_of(columns.header(index))
    texts = columns.sample(index)
    if not found:
        return ("date", 9) if texts and columns.mostly(index, is_date) else None
    role, tier = found
    if not texts:
        return None if role in ("players", "position") else found
    if role == "game" and _counts_plays(texts):
        return "play", 1
    if role == "winner" and columns.mostly(index, lambda text: cells.chess_result(text) or None):
        return found
    if (
        role == "winner"
        and tier % headers.TIERS == 2
        and columns.numeric(index)
        and not columns.flags(index)
    ):
        return None if headers.is_of_a_summary(columns.header(index)) else _result(texts)
    if role in ("rank", "position") and not columns.mostly(index, cells.parse_ordinal):
        return None
    if role == "players" and columns.numeric(index):
        return None
    if role == "minutes" and key(columns.header(index)) == "time":
        return None if any(":" in text for text in texts) else found  # it may be the time of day
    if role in ("ignored", "incomplete", "complete", "cooperative") and not columns.flags(index):
        return None
    if role == "first" and (columns.mostly(index, is_date) or ":" in texts[0]):
        return None
    return found


def _counts_plays(texts: list[str]) -> bool:
    numbers = {parse_number(text.casefold().lstrip("game #")) for text in texts}
    counts = [number for number in numbers if number is not None]
    if len(counts) < len(numbers) - 1 or not counts or (len(counts) == 1 and None in numbers):
        return False
    return min(counts) <= 1 or 0 < max(counts) - min(counts) < 2 * len(counts)


def _result(texts: list[str]) -> tuple[str, int]:
    """A `Result` of small whole numbers is a finishing place, and any other is a score."""
    places = {cells.parse_ordinal(text) for text in texts}
    return ("rank", 1) if places == set(range(1, len(places) + 1)) else ("score", 2)


def _adds_up(columns: Columns, total: int) -> bool:
    """Whether a column is the sum of the numeric columns just before it."""
    rows = [row for _, row in columns.table.lines[:50] if row[total]]
    sums = [0.0] * len(rows)
    for index in range(total - 1, -1, -1):
        sums = [
            so_far + (cells.parse_score(row[index], ".") or 0)
            for so_far, row in zip(sums, rows, strict=True)
        ]
        if index < total - 1 and all(
            math.isclose(value, cells.parse_score(row[total], ".") or 0)
            for value, row in zip(sums, rows, strict=True)
        ):
            return True
    return False
