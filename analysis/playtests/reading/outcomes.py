"""Who won, and who began. Marked winners outrank places, and places outrank scores."""

import math
import re

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests.reading import cells, headers
from ludometry.analysis.playtests.reading.building import settle_seats
from ludometry.analysis.playtests.reading.layout import Layout
from ludometry.analysis.playtests.reading.merging import once_from_both_sides
from ludometry.analysis.playtests.reading.plays import ANONYMOUS, Entry, Play, Reading, by_game
from ludometry.analysis.tables.numbers import parse_number
from ludometry.analysis.tables.sheet import key

UNKNOWN_WINNER = "is none of its players, nor a yes or a no"


def decide(plays: list[Play], layout: Layout, reading: Reading) -> list[Play]:
    """The plays that count, with their winners and seats."""
    _seat(plays, layout, reading)
    if marked := bool(layout.columns("winner")):
        plays = _mark_winners(plays, layout, reading)
    if not (layout.long or layout.headed) and len(layout.slots) == 2:
        plays = once_from_both_sides(plays, layout, reading)
    if marked and "cooperative" not in layout.shared:
        find_cooperation(plays, reading, every_table=False)
    lowest = "low-score" in layout.options
    for play in () if marked else plays:
        for entry in _first_placed(play.entries) or best(play.entries, lowest):
            entry.won = True
        play.marked, play.no_result = False, len(play.entries) == 1 and not play.winners
    if not marked and layout.columns("score") and not lowest:
        rule = "first place wins, or else " * bool(layout.columns("rank") or layout.says("rank"))
        note = f"no column names a winner, so {rule}the highest score wins"
        reading.notes.append(f"{layout.grid.sheet.place}: {note}.")
    return plays


def _seat(plays: list[Play], layout: Layout, reading: Reading) -> None:
    """A column for who began holds a name or a number, or a mark beside a player."""
    one_sided = layout.is_one_sided("first")
    by_number = not (layout.columns("player", "players", "first", "seat") or layout.says("player"))
    for play in plays:
        for number, entry in enumerate(entries := play.entries, start=1):
            entry.seat = entry.seat or (entry.number if by_number and not entry.rank else None)
            entry.number = entry.seat if layout.long else entry.number or number
        for entry in () if any(entry.seat for entry in entries) else entries:
            if cells.is_nothing(text := entry.said.get("first", play.said.get("first", ""))):
                continue
            flag = {"play": True, "draw": False}.get(text.casefold(), cells.parse_flag(text))
            if "first" in entry.said and (flag is not None or cells.parse_ordinal(text)):
                second = flag is False and one_sided and len(entries) == 2
                entry.seat = 1 if flag else 2 if second else cells.parse_ordinal(text) or None
            elif len(found := named(entries, text) or []) == 1:
                found[0].seat = 1
            elif entry is entries[0]:
                reading.miss("who began", play.where, text)
        if not settle_seats(entries):
            seats = ", ".join(entry.said.get("seat", "1") for entry in entries)
            reading.miss("one seat for each player", play.where, seats)


def _mark_winners(plays: list[Play], layout: Layout, reading: Reading) -> list[Play]:
    shared, one_sided = "winner" in layout.shared, layout.is_one_sided("winner")
    names = {entry.name for play in plays for entry in play.entries}
    marks = {mark for play in plays for mark in play.marks()}
    who = shared and key(layout.header("winner")) == "winner"
    names |= {short.upper() for name in names for short in _short_names(name) if who}
    by_name = {1, 2} <= set(map(cells.parse_ordinal, marks)) or marks <= names
    if who and "0" in marks and marks <= {"0", "1"}:
        raise InputError(
            f"{layout.grid.sheet.place}: `Winner` holds only 0 and 1, which could count "
            "players from 0 or from 1. Write the winners' names, and `draw` for a draw."
        )
    only_ticks = one_sided and not by_name and all(map(cells.parse_flag, marks))
    kept = []
    for play in plays:
        if shared or one_sided:
            text = (play if shared else play.entries[0]).said.get("winner") or "no" * only_ticks
            unknown = _mark_all(play.entries, text, by_name or marks == {"1"}, one_sided)
        else:
            unknown = _mark_each(play.entries, by_name)
        if unknown:
            reading.leave(play.where, f"the winner `{unknown[:40]}` {UNKNOWN_WINNER}")
        else:
            kept.append(play)
    return kept


def _mark_each(entries: list[Entry], by_name: bool) -> str:
    """Read the mark beside each player. Gives back a mark that means nothing, if there is one."""
    drawn = []
    for entry in entries:
        word = cells.without_remark(mark := entry.said.get("winner", ""))
        if not by_name and (flag := cells.parse_flag(word)) is not None:
            entry.won = entry.won or flag
        elif not by_name and cells.says("draw", word):
            drawn.append(entry)
        elif mark.casefold() != "dnf" and _mark_all(entries, mark, True, False):
            return mark
    if not any(entry.won for entry in entries):
        for entry in (best(entries) or entries) if len(drawn) == 1 else drawn:
            entry.won = True
    return ""


def _mark_all(entries: list[Entry], text: str, by_name: bool, one_sided: bool) -> str:
    """Read a cell that says who won the play, or give it back."""
    flag = cells.parse_flag(word := cells.without_remark(text))
    if (winners := named(entries, text) if by_name or flag is None else None) is None:
        if len(entries) == 2 and (numbers := cells.chess_result(text)):
            winners = [entries[number - 1] for number in numbers]
        elif cells.says("draw", word) or (one_sided and parse_number(word) == 0.5):
            winners = best(entries) or entries
        elif cells.is_nothing(word) or cells.says("nobody", word):
            winners = []
        elif one_sided and flag is not None:
            winners = entries[:1] if flag else entries[1:]
        elif flag is not None or cells.says("everyone", word):
            winners = [] if flag is False else entries
    for entry in winners or ():
        entry.won = True
    return text if winners is None else ""


def named(entries: list[Entry], text: str) -> list[Entry] | None:
    """The players that a cell names, by name, team, faction or number. None if any is unknown."""
    if not (text := text[:300]):
        return []
    remarks = (cells.without_remark(text), re.sub(r"[,;] .*\b[a-z].*|(?: [a-z]+)+$", "", text))
    for plain in (text, *remarks):
        if whole := _called(entries, plain):
            return whole
        rest, found = plain.casefold(), []
        for entry in sorted(entries, key=lambda entry: -len(entry.name)):
            if len(cells.split_names(entry.name)) > 1 and entry.name.casefold() in rest:
                rest = rest.replace(entry.name.casefold(), ",")
                found.append(entry)
        parts = [_called(entries, name) for name in cells.split_names(rest)]
        if all(parts) and (found := found + [entry for part in parts for entry in part]):
            return found
    return None


def _called(entries: list[Entry], text: str) -> list[Entry]:
    word = text.casefold()
    for field in ("name", "team", "faction") if word else ():
        if found := [entry for entry in entries if getattr(entry, field).casefold() == word]:
            return found
    short = [entry for entry in entries if word in _short_names(entry.name)]
    if len(short) == 1 and not cells.says("draw", word):
        return short
    side = headers.part_of(text)
    number = side.number if side and side.counts != "rank" else cells.parse_ordinal(text)
    return [entry for entry in entries if number and entry.number == number]


def _short_names(name: str) -> set[str]:
    """Ann Lee may be written as Ann, as AL or as A."""
    words = name.casefold().split() if name[:1].isalpha() and name != ANONYMOUS else []
    return {words[0], words[0][0], "".join(word[0] for word in words)} if words else set()


def _first_placed(entries: list[Entry]) -> list[Entry]:
    """Two who tie for first may each be written as 1, as 1.5 or as 2."""
    top = min((entry.rank for entry in entries if entry.rank), default=math.nan)
    first = [entry for entry in entries if entry.rank == top]
    return first if top <= len(first) else []


def best(entries: list[Entry], lowest: bool = False) -> list[Entry]:
    """Those with the best score. A lone score beats only those who did not finish."""
    scores = [entry.score for entry in entries if entry.score is not None]
    rivals = sum(not cells.is_missing(entry.said.get("score", "")) for entry in entries) > 1
    top = (min if lowest else max)(scores, default=math.nan)
    return [entry for entry in entries if entry.score == top and (rivals or scores[1:])]


def find_cooperation(plays: list[Play], reading: Reading, every_table: bool) -> None:
    """Mark as cooperative the games in which all win or lose together.

    With `every_table`, so is a single play that all won, unless it looks like a tie.
    """

    def is_drawn(play: Play) -> bool:
        marks = set(map(cells.without_remark, play.marks()))
        half = any(0 < (parse_number(mark) or 0) < 1 for mark in marks)
        return half or any(cells.says("draw", it) or cells.chess_result(it) for it in marks)

    for title, tables in by_game(play for play in plays if len(play.entries) > 1).items():
        all_won = [it for it in tables if it.winners == len(it.entries) and not is_drawn(it)]
        contested = any(0 < play.winners < len(play.entries) for play in tables)
        untied = [play for play in all_won if len(best(play.entries)) < len(play.entries)]
        together = untied if every_table else []
        if all_won and not contested and (every_table or untied or len(tables) > 1):
            together = tables
        for play in together:
            play.cooperative = True
        if together:
            game = title or "the game"
            reading.notes.append(f"Where all won together, {game} is read as cooperative.")
