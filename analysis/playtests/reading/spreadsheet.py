"""Logs kept in CSV files and workbooks, with an account of how each table was read."""

import re

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests.reading import cells, headers
from ludometry.analysis.playtests.reading.choosing import Candidate, NotALog, choose
from ludometry.analysis.playtests.reading.grid import Grid, Hints, Options
from ludometry.analysis.playtests.reading.plays import Reading, Understood
from ludometry.analysis.tables.dates import is_date
from ludometry.analysis.tables.sheet import Sheet, key
from ludometry.analysis.tables.table import pick_sheet

NOT_PLAYS = "not a table of plays"
_NOT_A_TITLE = re.compile(
    r"(sheet|tabelle|feuil|hoja|blad|foglio|лист|plays?|log|data|week|session)? ?\d*|"
    r"(19|20)\d\d.*|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)? ?\d*",
    re.IGNORECASE,
)


def read_spreadsheet(
    sheets: list[Sheet], options: Options, hints: Hints, used: set[str]
) -> Reading:
    """Where several have no game column, a sheet is a game. Options that suit go into `used`."""
    if options.get("sheet") and sheets[0].name:
        sheets = [pick_sheet(sheets, options["sheet"])]
        used.add("sheet")
    reading, logs, refusals = Reading(), [], []
    for sheet in sheets:
        grid = Grid(sheet, options, hints)
        given = {role: text for role, text in options.items() if _suits(grid, role, text)}
        used.update(given)
        extra = len(sheets) > 1 and not any(grid.role(at) in ("date", "play") for at in grid.own)
        names = [sheet.name, *(grid.headers[index] for index in grid.own if not grid.role(index))]
        try:
            summary = extra and any(cells.says("summary", key(name)) for name in names)
            if summary or (not (found := choose(grid, given)).layout.has_results and extra):
                raise NotALog(f"{sheet.place} holds standings or a list of names, not plays.")
            logs.append(found)
        except NotALog as refusal:
            refusals.append((len(sheet.lines), str(refusal)))
            reading.leave(sheet.place, NOT_PLAYS)
    if not logs:
        raise InputError(max(refusals)[1])
    for log in logs:
        name = log.layout.grid.sheet.name
        titled = len(logs) > 1 and not _NOT_A_TITLE.fullmatch(name) and not is_date(name)
        for play in log.reading.plays if titled and "game" not in log.layout.shared else ():
            play.game = name
        log.reading.understood.append(_understood(log, options))
        log.reading.notes += _advice(log)
        reading.add(log.reading)
    return reading


def _suits(grid: Grid, role: str, text: str) -> bool:
    setting = role in headers.SETTINGS or (role, text) == ("seat", "order")
    return role != "sheet" and bool(setting or not text or grid.named(text))


def _understood(log: Candidate, given: Options) -> Understood:
    layout, grid, meanings = log.layout, log.layout.grid, log.layout.meanings()
    named = {at for it in given if it not in headers.SETTINGS for at in grid.named(given[it])}
    wide = "a column per player" if layout.headed else "a row per play"
    found = Understood(grid.sheet.place, "a row per player" if layout.long else wide)
    for index, header in enumerate(grid.headers):
        known = None if index in layout.skipped else grid.hints.known.get(key(header))
        use = " and ".join(dict.fromkeys(filter(None, (meanings.get(index), known))))
        found.unused += [header] * bool(grid.texts[index] and not use)
        use = use or ("not used" if index in grid.own else "a side table, not read")
        if grid.table.headers[index] or grid.texts[index]:
            found.columns.append((header, use + ", as --column says" * (index in named)))
    return found


def _advice(log: Candidate) -> list[str]:
    """What the log may say about winners and turn order, if only we were told."""
    layout, grid, notes = log.layout, log.layout.grid, []
    entries = [entry for play in log.reading.plays[:200] for entry in play.entries]
    names, seated = {entry.name for entry in entries}, any(entry.seat for entry in entries)
    lacking = ["winner"] * (not layout.columns("winner")) + ["first"] * (not seated)
    for index in layout.spare() if lacking else ():
        ticks = layout.long and grid.flags(index)
        if ticks or grid.mostly(index, names.__contains__):
            options = " or ".join(f"--column '{role}={grid.headers[index]}'" for role in lacking)
            notes.append(f"`{grid.headers[index]}` picks out a player. To use it, add {options}.")
    if not (layout.long or layout.headed or seated or layout.says("versus") or layout.says("rank")):
        notes.append("if the players are listed in turn order, add --column seat=order.")
    return [f"{grid.sheet.place}: {note}" for note in notes]
