"""What a table says of each play and player, under one layout."""

import re
from itertools import pairwise

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests.reading import building, cells, outcomes
from ludometry.analysis.playtests.reading.grid import ROUNDS
from ludometry.analysis.playtests.reading.layout import Layout
from ludometry.analysis.playtests.reading.plays import ANONYMOUS, Entry, Play, Reading, Said
from ludometry.analysis.playtests.reading.rows import group_rows, play_rows
from ludometry.analysis.tables.sheet import Line, key
from ludometry.analysis.tables.workbook import NO_RESULT, not_calculated

TWICE = "is in this play twice"


def read_table(layout: Layout) -> Reading:
    grid, sheet = layout.grid, layout.grid.sheet
    reading = Reading(notes=list(sheet.notes))
    keys = {key(grid.headers[at]): at for at in reversed(grid.own) if at not in layout.skipped}
    lines, used, plays = play_rows(layout, reading), layout.meanings(), []
    for number, row in lines if sheet.name else ():
        if any(row[index] == NO_RESULT for index in used):
            raise not_calculated(sheet.where(number))
    for group in group_rows(lines, layout, reading) if lines else ():
        play = _play(group, layout)
        play.columns, play.decimal = keys, sheet.decimal
        if why := _fault(play, layout):
            for number, _ in group:
                reading.leave(sheet.where(number), why)
        else:
            plays.append(play)
    sparse = any(it.game and not it.entries[-1].cells[layout.shared["game"]] for it in plays)
    if sparse or not any(a.game and a.game == b.game for a, b in pairwise(plays)):
        for above, play in pairwise(plays):  # a title is written only when it changes
            play.game = play.game or above.game
    reading.plays = outcomes.decide(building.fill_in(plays, reading), layout, reading)
    nameless = not layout.columns("player", "players")
    by_seat = layout.long or not layout.columns("first")
    for entry in (entry for play in reading.plays for entry in play.entries) if nameless else ():
        if entry.name == ANONYMOUS and entry.number:
            seated = by_seat and entry.seat
            entry.name = f"Seat {entry.seat}" if seated else f"Player {entry.number}"
    return reading


def _play(lines: list[Line], layout: Layout) -> Play:
    sheet, first, last = layout.grid.sheet, lines[0][0], lines[-1][0]
    whole = last - first == len(lines) - 1 > 0
    where = f"{sheet.place}, rows {first} to {last}" if whole else sheet.where(first)
    said = {}
    for role, index in layout.shared.items():
        texts = [row[index] for _, row in lines if row[index]] or [""]
        said[role] = min(texts, key=lambda text: cells.parse_flag(text) is False)  # one tick counts
    if "minutes" in said and cells.parse_score(said["minutes"]):  # the header may give the unit
        unit = re.search(r"\b(h|hrs?|hours?|s|secs?|seconds)\b", layout.header("minutes").lower())
        said["minutes"] += unit[1][0] if unit else ""
    rules: Said = {}
    for name, index in layout.rules.items():
        if len(values := {row[index] for _, row in lines if not cells.is_nothing(row[index])}) > 1:
            raise InputError(f"{where}: one play has several values of `{name}`. Keep one.")
        rules |= {name: values.pop()} if values else {}
    entries = [entry for _, row in lines for entry in _entries(row, layout, said)]
    for seat, entry in enumerate(entries if layout.options.get("seat") == "order" else (), start=1):
        entry.said["seat"] = str(seat)
    return Play(where, said.get("game") or None, entries, said=said, rules=rules or None)


def _entries(row: list[str], layout: Layout, shared: Said) -> list[Entry]:
    entries = []
    for slot in layout.slots:
        said = slot.said | {role: row[index] for role, index in slot.columns.items()}
        names = (
            cells.split_names(said["players"]) if "players" in said else [said.get("player", "")]
        )
        entries += [Entry(name, number=slot.number or None, said=said, cells=row) for name in names]
    if layout.long or any("players" in slot.columns for slot in layout.slots):
        return entries
    absent = [
        it.number
        for it, slot in zip(entries, layout.slots, strict=True)
        if _is_absent(it, slot.columns)
    ]
    if absent and shared.get("winner") and not layout.columns("player"):  # a win without scores
        won = [entry.number for entry in outcomes.named(entries, shared["winner"]) or ()]
        if len(absent) == len(entries) or set(won) & set(absent):
            texts = layout.grid.texts
            filled = [sum(len(texts[at]) for at in slot.columns.values()) for slot in layout.slots]
            usual = [it.number for it, n in zip(entries, filled, strict=True) if n == max(filled)]
            absent = [it for it in absent if it not in won + usual and len(entries) > 2]
    return [entry for entry in entries if entry.number not in absent]


def _is_absent(entry: Entry, columns: dict[str, int]) -> bool:
    """A blank is an absent player. Beside a blank name, so is the 0 that a formula leaves."""
    if entry.said.get("versus") in ("1", "2"):
        return False
    if "player" not in columns:
        return all(cells.is_missing(entry.said[role]) for role in columns)
    blank = cells.is_nothing(entry.name) and not entry.name.startswith("?")
    return blank and not cells.parse_score(entry.said.get("score", ""), ".")


def _fault(play: Play, layout: Layout) -> str:
    texts = [text for it in play.entries for text in (it.name, it.said.get("winner", ""))]
    unpaired = (
        len(play.entries) == 1 and len(layout.slots) == 2 and key(layout.header("play")) in ROUNDS
    )
    if unpaired or any(text.strip("()-* ").casefold() == "bye" for text in texts):
        return "a bye"
    seen = set()
    for entry in play.entries if layout.long else ():
        if (who := (entry.name.casefold(), entry.said.get("seat"))) in seen:
            return f"{entry.name} {TWICE}"
        seen |= set() if cells.is_anonymous(entry.name) else {who}
    return "" if play.entries else "no players"
