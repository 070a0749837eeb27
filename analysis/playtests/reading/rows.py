"""Which rows of a table are plays, and which of them make one play."""

import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests.reading import cells, headers
from ludometry.analysis.playtests.reading.grid import repeats
from ludometry.analysis.playtests.reading.layout import Layout
from ludometry.analysis.playtests.reading.plays import Reading
from ludometry.analysis.tables.dates import is_date, parse_dates
from ludometry.analysis.tables.numbers import parse_number, spell
from ludometry.analysis.tables.sheet import Line, key
from ludometry.analysis.tables.table import is_summary, is_total


def play_rows(layout: Layout, reading: Reading) -> list[Line]:
    """The rows that hold players. Totals, tables below the plays and the like are set aside."""
    grid = layout.grid
    anchors = layout.columns("play", "date")
    names = set(layout.columns("player", "game", "winner"))
    labels = {*anchors, *layout.columns("game"), *layout.columns("player")[:1], grid.own[0]}
    labelled = cache(lambda text: is_total(text) or is_summary(text))
    people = _telling_columns(layout)
    kept: list[Line] = []
    previous, below, after_total = 0, False, False
    for number, row in grid.table.lines:
        if previous and number > previous + 1:
            below, after_total = _heads_a_side_table([row[at] for at in grid.own if row[at]]), False
        previous = number
        if not any(row[index] for index in grid.own):
            continue
        if (marks := [index for index in labels if labelled(row[index])]) or after_total:
            anchored = any(re.search(r"\d", row[at]) and not labelled(row[at]) for at in anchors)
            go_on = not anchored if anchors else after_total and bool(marks)
            after_total = go_on or any(at not in names or is_total(row[at]) for at in marks)
        played = any(not cells.is_nothing(row[at]) for at in people) or _has_a_result(row, layout)
        if played and not (below or after_total):
            kept.append((number, row))
        else:
            why = "a side table" if below else "a row of totals" if after_total else "no players"
            reading.leave(grid.sheet.where(number), why)
    if layout.headed and _ends_in_sums(kept, layout, people):
        reading.leave(grid.sheet.where(kept.pop()[0]), "a row of totals")
    return kept


def _telling_columns(layout: Layout) -> list[int]:
    """The columns in which any text shows that somebody played."""
    own = [index for slot in layout.slots for index in slot.columns.values()]
    nameless = layout.columns("seat", "faction") if layout.long else []
    return own if layout.says("versus") else layout.columns("player", "players") or nameless or own


def _has_a_result(row: list[str], layout: Layout) -> bool:
    """A winner without scores is still a play, and a result without a name still a player's."""
    marks = [row[index] for index in layout.columns("winner") if not cells.is_nothing(row[index])]
    if not layout.long:
        return bool(marks) and not layout.columns("player") and cells.parse_score(marks[0]) != 0
    told = any(row[index] for index in layout.columns("score", "rank"))
    told = told or any(cells.parse_flag(mark) or mark == "0" for mark in marks)
    placed = any(row[at] for at in layout.columns("play", "date", "seat"))
    return (told and placed) or any(row[at].startswith("?") for at in layout.columns("player"))


def _heads_a_side_table(texts: list[str]) -> bool:
    if any(parse_number(text) is not None or is_date(text) for text in texts):
        return False
    known = len(texts) > 1 and all(headers.role_of(text)[0] for text in texts)
    return known or any(cells.says("summary", key(text)) for text in texts)


def _ends_in_sums(lines: list[Line], layout: Layout, people: list[int]) -> bool:
    """An unlabelled last row in which every player has the sum of their column."""
    if len(lines) < 3 or any(lines[-1][1][at] for at in (*layout.shared.values(), *layout.ids)):
        return False
    columns = ([cells.parse_score(row[at], ".") or 0 for _, row in lines] for at in people)
    return all(math.isclose(column[-1], sum(column[:-1])) for column in columns)


def group_rows(lines: list[Line], layout: Layout, reading: Reading) -> list[list[Line]]:
    """A play is the rows that share an id, a date and a game, until a player comes again."""
    if not layout.long:
        return [[line] for line in lines]
    if size := int(layout.options.get("rows") or 0):
        return [lines[start : start + size] for start in range(0, len(lines), size)]

    def column(role: str) -> list[str]:
        return [row[index] for index in layout.columns(role) for _, row in lines]

    times, winners = column("date"), column("winner")
    ids = [_ids(lines, index, layout) for index in layout.ids]
    days = parse_dates(time for time in times if not cells.is_nothing(time))
    labels = [
        *(ids or [_blocks(lines, layout) or _starts(times)]),
        _carried([days.get(time, "") for time in times]),
        _carried([title.casefold() for title in column("game")]),
        [] if ids or not set(winners) <= set(column("player")) else winners,
    ]
    rows = zip(lines, *filter(None, labels), strict=True)
    runs = [(label, [it[0] for it in run]) for label, run in groupby(rows, lambda it: it[1:])]
    if layout.ids:
        merged: dict[tuple[str, ...], list[Line]] = {}
        for label, run in runs:
            merged.setdefault(label, []).extend(run)
        parts = [list(_split(group, layout)) for group in merged.values()]
        if 2 * sum(len(part) > 1 for part in parts) <= len(parts):
            return list(merged.values())
    reading.notes.append(
        f"{layout.grid.sheet.place}: no column tells the plays apart, so a play starts when the "
        "date or the game changes or a player comes again. --column play=HEADER names one."
    )
    return [part for _, run in runs for part in _split(run, layout)]


def _carried(texts: list[str]) -> list[str]:
    """A blank is the text above it."""
    last = next(filter(None, texts), "")
    return [last := text or last for text in texts]


def _ids(lines: list[Line], index: int, layout: Layout) -> list[str]:
    """Each row's play. An id may be written once, on its play's first row."""
    plain = cache(_plain_id)
    ids = [plain(row[index]) for _, row in lines]
    once = not any(one and one == other for one, other in pairwise(ids))
    for at, one in enumerate(ids):
        between = 0 < at < len(ids) - 1 and ids[at - 1] == ids[at + 1]
        if not one and not (at and (once or between)) and len(layout.ids) == 1:
            raise InputError(
                f"{layout.grid.sheet.where(lines[at][0])}: `{layout.grid.headers[index]}` does "
                "not say which play this row belongs to. Fill it in."
            )
    return _carried(ids)


def _plain_id(text: str) -> str:
    """`7`, `7.0` and `07` are one play, but `1.1` and `1.10` are two."""
    number = parse_number(text) if len(text) < 15 else None
    if number is not None and number.is_integer():
        return spell(number)
    return "" if cells.is_missing(text) else text.casefold()


def _blocks(lines: list[Line], layout: Layout) -> list[str]:
    """Without ids: empty rows between the plays, if no player comes twice between two of them."""
    blocks = [list(run) for _, run in groupby(enumerate(lines), lambda it: it[1][0] - it[0])]
    parts = (list(_split([line for _, line in block], layout)) for block in blocks)
    whole = len(blocks) > 1 and all(len(part) == 1 < len(part[0]) for part in parts)
    return [str(block[0][0]) for block in blocks for _ in block] if whole else []


def _starts(times: list[str]) -> list[str]:
    """Without ids: a date that is written once, or a time that rows share, starts a play."""
    if all(times):
        return times if any(":" in time for time in times) and repeats(times) else []
    twice = any(one and one == other for one, other in pairwise(times))
    return [] if twice else _carried([time and str(at) for at, time in enumerate(times)])


def _split(lines: list[Line], layout: Layout) -> Iterator[list[Line]]:
    """Start a new play whenever a named player comes again, or else a seat or a faction."""
    unique = _telling_columns(layout)[:1] + ([] if layout.ids else layout.columns("seat"))
    seen: set[tuple[int, str]] = set()
    start = 0
    for at, (_, row) in enumerate(lines):
        own = {(index, row[index].casefold()) for index in unique}
        if any(not cells.is_anonymous(it) for _, it in own & seen):
            yield lines[start:at]
            seen, start = set(), at
        seen |= own
    yield lines[start:]
