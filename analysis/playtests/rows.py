"""Which rows of a table are plays, and which of them make one play."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests import cells, headers
from ludometry.analysis.playtests.layout import COLUMN_PER_PLAYER, ROW_PER_PLAYER, Layout
from ludometry.analysis.playtests.plays import Reading
from ludometry.analysis.playtests.roles import Columns
from ludometry.analysis.tables.dates import is_date, parse_dates
from ludometry.analysis.tables.numbers import parse_number, spell
from ludometry.analysis.tables.sheet import Line, key
from ludometry.analysis.tables.table import is_summary, is_total


@dataclass(slots=True)
class Group:
    """The rows of one play."""

    lines: list[Line]
    play: str
    date: str
    game: str


def play_rows(columns: Columns, layout: Layout, reading: Reading) -> list[Line]:
    """The rows that hold players. Totals, tables below the plays and the like are set aside."""
    table = columns.table
    own = [index for index, meaning in columns.meanings.items() if "side table" not in meaning]
    own = sorted({*own, *columns.free})
    anchors = [layout.shared[role] for role in ("play", "date") if role in layout.shared]
    people = _telling_columns(layout)
    labels = {*anchors, *layout.columns("game"), *layout.columns("player")[:1], own[0]}
    names = set(layout.columns("player") + layout.columns("game") + layout.columns("winner"))
    labelled = cache(lambda text: is_total(text) or is_summary(text))
    kept: list[Line] = []
    previous, below, after_total = 0, False, False
    for number, row in table.lines:
        if previous and number > previous + 1:
            below, after_total = _heads_a_side_table([row[index] for index in own]), False
        previous = number
        if not any(row[index] for index in own):
            continue
        marks = [index for index in labels if labelled(row[index])]
        if marks or after_total:
            anchored = any(_is_anchor(row[index]) for index in anchors)
            could_be_names = names.issuperset(marks) and not any(is_total(row[i]) for i in marks)
            if not could_be_names:
                after_total = True
            elif anchors:
                after_total = not anchored
            else:
                after_total = after_total and bool(marks)
        if below or after_total:
            reading.leave(table.sheet.where(number), "a side table" if below else "a row of totals")
        elif any(not cells.is_nothing(row[index]) for index in people) or _is_a_guest(row, layout):
            kept.append((number, row))
        else:
            reading.leave(table.sheet.where(number), "no players")
    if layout.shape == COLUMN_PER_PLAYER and _ends_in_sums(kept, layout, people):
        reading.leave(table.sheet.where(kept.pop()[0]), "a row of totals")
    return kept


def _telling_columns(layout: Layout) -> list[int]:
    """The columns in which any text shows that somebody played."""
    if layout.shape == ROW_PER_PLAYER:
        return layout.columns("player") or layout.columns("seat") + layout.columns("faction")
    own = [index for slot in layout.slots for index in slot.columns.values()]
    return layout.columns("player") or own or layout.columns("players")


def _is_a_guest(row: list[str], layout: Layout) -> bool:
    """A result without a name is still a player's, if the row belongs to a play."""
    if layout.shape != ROW_PER_PLAYER:
        return False
    if any(row[index].startswith("?") for index in layout.columns("player")):
        return True
    results = layout.columns("score") + layout.columns("rank") + layout.columns("position")
    has_result = any(row[index] for index in results) or any(
        cells.parse_flag(row[index]) or row[index] == "0" for index in layout.columns("winner")
    )
    anchors = layout.columns("play") + layout.columns("date") + layout.columns("seat")
    return has_result and any(row[index] for index in anchors)


def _is_anchor(text: str) -> bool:
    return any(sign.isdigit() for sign in text) and not is_total(text)


def _heads_a_side_table(row: list[str]) -> bool:
    texts = [text for text in row if text]
    if any(parse_number(text) is not None or is_date(text) for text in texts):
        return False
    known = sum(headers.role_of(text) is not None for text in texts)
    return any(map(headers.is_of_a_summary, texts)) or 1 < known == len(texts)


def _ends_in_sums(lines: list[Line], layout: Layout, people: list[int]) -> bool:
    """An unlabelled last row in which every player has the sum of their column."""
    if len(lines) < 3 or any(lines[-1][1][index] for index in layout.shared.values()):
        return False
    return all(
        math.isclose(
            cells.parse_score(lines[-1][1][index], ".") or 0,
            sum(cells.parse_score(row[index], ".") or 0 for _, row in lines[:-1]),
        )
        for index in people
    )


def group_rows(
    lines: list[Line], columns: Columns, layout: Layout, reading: Reading
) -> list[Group]:
    """A play is the rows that share an id, a date and a game."""

    def column(role: str) -> list[str]:
        index = layout.shared.get(role)
        return [""] * len(lines) if index is None else [row[index] for _, row in lines]

    days = parse_dates(column("date"))
    dates = ["" if cells.is_nothing(text) else days[text] for text in column("date")]
    games = column("game")
    if layout.shape != ROW_PER_PLAYER:
        groups = [Group([line], "", *rest) for line, *rest in zip(lines, dates, games, strict=True)]
        return _with_dittos(groups, assumed=False)
    ids = _play_ids(column("play"), lines, columns, layout)
    if not any(ids):
        ids = _rounds(lines, columns) or _blocks(lines, layout) or _starts(column("date"), dates)
    runs = list(_runs(lines, ids, dates, games))
    sparse = any(
        not game and one == other
        for game, (one, other) in zip(games[1:], pairwise(ids), strict=True)
    )
    runs = _with_dittos(runs, assumed=sparse)
    if "play" in layout.shared:
        groups = _merged(runs)
        parts = [list(_split(group, layout)) for group in groups]
        if 2 * sum(len(part) > 1 for part in parts) <= len(parts):
            return groups
        _check_not_rounds(columns, layout)
    else:
        parts = [list(_split(run, layout)) for run in runs]
    reading.notes.append(
        f"{columns.table.sheet.place}: no column tells the plays apart, so a play starts when the "
        "date or the game changes or a player comes again. --column play=HEADER names one."
    )
    return [group for part in parts for group in part]


def _play_ids(texts: list[str], lines: list[Line], columns: Columns, layout: Layout) -> list[str]:
    """Each row's play. An id may be written once, on its play's first row."""
    if "play" not in layout.shared:
        return texts
    index = layout.shared["play"]
    plain = {text: _plain_id(text) for text in set(texts)}
    ids = [plain[text] for text in texts]
    filled = [one for one in ids if one]
    once = len(set(filled)) == len(filled) or not any(a and a == b for a, b in pairwise(ids))
    weak = headers.role_of(columns.header(index)) == ("play", 2)
    counts_rows = weak and len(set(filled)) == len(ids) and columns.meanings[index] == "play"
    if not filled or counts_rows:
        del columns.meanings[layout.shared.pop("play")]
        return [""] * len(ids)
    for at, one in enumerate(ids):
        if not one:
            between = 0 < at < len(ids) - 1 and ids[at - 1] == ids[at + 1]
            if not at or not (once or between):
                raise InputError(
                    f"{columns.table.sheet.where(lines[at][0])}: `{columns.header(index)}` does "
                    "not say which play this row belongs to. Fill it in."
                )
            ids[at] = ids[at - 1]
    return ids


def _plain_id(text: str) -> str:
    """`7`, `7.0` and `07` are one play, but `1.1` and `1.10` are two."""
    number = parse_number(text) if len(text) < 15 else None
    if number is not None and number.is_integer():
        return spell(number)
    return "" if cells.is_missing(text) else text.casefold()


def _rounds(lines: list[Line], columns: Columns) -> list[str]:
    """Without ids: a `Round` that neighbouring rows share, as in a tournament."""
    for index in columns.free:
        if key(columns.header(index)) == "round":
            texts = [row[index] for _, row in lines]
            if 3 * sum(one == other for one, other in pairwise(texts)) > len(texts):
                return texts
    return []


def _blocks(lines: list[Line], layout: Layout) -> list[str]:
    """Without ids: empty rows between the plays, if no player comes twice between two of them."""
    index = _telling_columns(layout)[0]
    ids, names, block = [], set[str](), 0
    for at, (number, row) in enumerate(lines):
        if at and number > lines[at - 1][0] + 1:
            names, block = set(), block + 1
        if row[index] in names and not cells.is_anonymous(row[index]):
            return []
        names.add(row[index])
        ids.append(str(block))
    return ids if block and min(Counter(ids).values()) > 1 else []


def _starts(times: list[str], dates: list[str]) -> list[str]:
    """Without ids: a date that is written once, or a time that rows share, starts a play."""
    same = sum(one == other for one, other in pairwise(times))
    if all(times):
        timed = any(":" in time for time in times) and 3 * same > len(times)
        return times if timed else [""] * len(times)
    if any(one and one == other for one, other in pairwise(dates)):
        return [""] * len(times)
    starts, start = [], 0
    for time in times:
        start += bool(time)
        starts.append(str(start))
    return starts


def _runs(lines: list[Line], ids: list[str], dates: list[str], games: list[str]) -> Iterator[Group]:
    """Neighbouring rows that agree, where a blank agrees with anything."""
    run = None
    for line, play, date, game in zip(lines, ids, dates, games, strict=True):
        if (
            run is None
            or play != run.play
            or (date and run.date and date != run.date)
            or (game and run.game and game != run.game and game.casefold() != run.game.casefold())
        ):
            if run:
                yield run
            run = Group([], play, date, game)
        run.lines.append(line)
        run.date, run.game = run.date or date, run.game or game
    if run:
        yield run


def _with_dittos(groups: list[Group], assumed: bool) -> list[Group]:
    """A blank game is the one above, in a log that writes a title only when it changes."""
    if assumed or not any(a.game and a.game == b.game for a, b in pairwise(groups)):
        for above, group in pairwise(groups):
            group.game = group.game or above.game
    return groups


def _merged(runs: list[Group]) -> list[Group]:
    groups: dict[tuple[str, str, str], Group] = {}
    for run in runs:
        group = groups.setdefault((run.play, run.date, run.game.casefold()), run)
        if group is not run:
            group.lines += run.lines
    return list(groups.values())


def _split(group: Group, layout: Layout) -> Iterator[Group]:
    """Start a new play whenever a named player comes again, or else a seat or a faction."""
    index = (layout.columns("player") or _telling_columns(layout))[0]
    seats = layout.columns("seat")
    names: set[str] = set()
    taken: set[str] = set()
    start = 0
    for at, (_, row) in enumerate(group.lines):
        name, seat = row[index].casefold(), row[seats[0]] if seats else ""
        again = name in names and bool(name) and not cells.is_anonymous(name)
        if again or (seat in taken and cells.parse_ordinal(seat) and "play" not in layout.shared):
            yield Group(group.lines[start:at], group.play, group.date, group.game)
            names, taken, start = set(), set(), at
        names.add(name)
        taken.add(seat)
    yield Group(group.lines[start:], group.play, group.date, group.game) if start else group


def _check_not_rounds(columns: Columns, layout: Layout) -> None:
    for header in columns.table.headers:
        if key(header) in ("round", "turn", "hand"):
            raise InputError(
                f"{columns.table.sheet.place}: players come several times in a play, once per "
                f"`{header}`. Keep one row per player with the final score, or count each as a "
                f"play with --column 'play={header}'."
            )
