"""Who won. Marked winners outrank places and scores, and places are checked before they count."""

import math
from collections.abc import Iterable
from itertools import pairwise

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests import cells, headers
from ludometry.analysis.playtests.layout import Layout, split_names
from ludometry.analysis.playtests.plays import Entry, Play, Reading
from ludometry.analysis.playtests.roles import Columns
from ludometry.analysis.tables.numbers import parse_number
from ludometry.analysis.tables.sheet import key

BELIEVED = 0.8
"""The share of plays in which a column of places must agree with the winners and scores."""


def mark_winners(
    plays: list[Play], layout: Layout, columns: Columns, reading: Reading
) -> list[Play]:
    """The plays whose winner column can be read, with their winners marked."""
    own = any("winner" in slot.columns for slot in layout.slots)
    entries = [entry for play in plays for entry in play.entries]
    for entry in () if own else entries:
        entry.mark = entry.cells[layout.shared["winner"]]
    marks = {entry.mark for entry in entries} - {""}
    by_number = {1, 2} <= {cells.parse_ordinal(mark) for mark in marks}
    by_name = by_number or marks <= {entry.name for entry in entries}
    yes_or_no = not own and "0" in marks and marks <= {"0", "1"}
    header = columns.header(layout.columns("winner")[0])
    if yes_or_no and key(header) == "winner":
        raise InputError(
            f"{columns.table.sheet.place}: `{header}` holds only 0 and 1, which could count "
            "players from 0 or from 1. Write the winners' names, and `draw` for a draw."
        )
    kept = []
    for play in plays:
        text = play.entries[0].mark
        flag = None if cells.is_nothing(text) or by_number else cells.parse_flag(text)
        if own:
            unknown = _mark_own_winners(play.entries, by_name)
        else:
            if flag is not None and layout.versus and not cells.is_draw(text):
                text = "1" if flag else "2"
            elif flag and yes_or_no:
                text = "all"
            unknown = "" if _mark_named_winners(play.entries, text) else text
        if unknown:
            why = f"the winner `{unknown[:40]}` is none of its players, nor a yes or a no"
            reading.leave(play.where, why)
        else:
            kept.append(play)
    return kept


def _mark_own_winners(entries: list[Entry], by_name: bool) -> str:
    """Read the mark beside each player. Gives back a mark that means nothing, if there is one."""
    drawn = []
    for entry in entries:
        flag = None if by_name else cells.parse_flag(entry.mark)
        if flag is not None:
            entry.won = entry.won or flag
        elif not by_name and cells.is_draw(entry.mark):
            drawn.append(entry)
        elif entry.mark.casefold() != "dnf" and not _mark_named_winners(entries, entry.mark):
            return entry.mark
    if not any(entry.won for entry in entries):
        for entry in (_best(entries) or entries) if len(drawn) == 1 else drawn:
            entry.won = True
    return ""


def _mark_named_winners(entries: list[Entry], text: str) -> bool:
    """Read a cell that says who won the play. False if it names someone who did not play."""
    winners = named(entries, text)
    if winners is None and len(entries) == 2 and (numbers := cells.chess_result(text)):
        winners = [entries[number - 1] for number in numbers]
    if winners is None and cells.is_draw(text):
        winners = _best(entries) or entries
    elif winners is None and (cells.is_everyone(text) or cells.parse_flag(text)):
        winners = entries
    elif winners is None and (cells.is_nobody(text) or cells.parse_flag(text) is False):
        winners = []
    for entry in winners or ():
        entry.won = True
    return winners is not None


def named(entries: list[Entry], text: str) -> list[Entry] | None:
    """The players that a cell names, by name, team, faction or number. None if any is unknown."""
    if not text:
        return []
    if whole := _called(entries, text):
        return whole
    rest, found = text.casefold(), []
    for entry in sorted(entries, key=lambda entry: -len(entry.name)):
        if len(split_names(entry.name)) > 1 and entry.name.casefold() in rest:
            rest = rest.replace(entry.name.casefold(), ",")
            found.append(entry)
    parts = [_called(entries, name) for name in split_names(rest)]
    found += [entry for part in parts for entry in part]
    return found if found and all(parts) else None


def _called(entries: list[Entry], text: str) -> list[Entry]:
    word = text.casefold()
    for field in ("name", "team", "faction"):
        if found := [entry for entry in entries if getattr(entry, field).casefold() == word]:
            return found
    side = headers.sided(text)
    number = side.number if side and side.counts != "rank" else cells.parse_ordinal(text)
    return [entry for entry in entries if number and entry.number == number]


def mark_best(play: Play, lowest: bool) -> None:
    """Without a winner column the first place wins, or else the best score."""
    first = [entry for entry in play.entries if entry.rank == 1]
    for entry in first or _best(play.entries, lowest):
        entry.won = True


def _best(entries: list[Entry], lowest: bool = False) -> list[Entry]:
    scores = [entry.score for entry in entries if entry.score is not None]
    best = (min if lowest else max)(scores, default=math.nan)
    return [entry for entry in entries if entry.score == best]


def check_places(plays: Iterable[Play]) -> tuple[int, list[Play], float]:
    """Test the entries' ranks against marked winners and scores.

    Gives the number of plays that could be tested, those that disagree, and the chance that
    seats would agree as well. In each game, either high or low scores may be the good ones.
    """
    games: dict[str | None, list[tuple[Play, bool, bool]]] = {}
    chance = 1.0
    for play in plays:
        ranked = sorted((entry.rank, at) for at, entry in enumerate(play.entries) if entry.rank)
        order = [play.entries[at] for _, at in ranked]
        scored = [(entry.rank, entry.score) for entry in order if entry.score is not None]
        steps = [one[1] - other[1] for one, other in pairwise(scored) if one[0] != other[0]]
        if len(order) < 2 or not (any(steps) or 0 < play.winners < len(play.entries)):
            continue
        if play.winners:
            high = low = all(entry.rank == 1 for entry in order if entry.won) or (
                order[0].won and all(one.won >= other.won for one, other in pairwise(order))
            )
        else:
            high, low = min(steps) >= 0, max(steps) <= 0
        games.setdefault(play.game, []).append((play, high, low))
        if high or low:
            in_order = any(steps) and (min(steps) >= 0 or max(steps) <= 0)
            chance /= math.factorial(min(len(scored), 10)) if in_order else len(order)
    against = []
    for tested in games.values():
        not_high = [play for play, high, _ in tested if not high]
        not_low = [play for play, _, low in tested if not low]
        against += not_high if len(not_high) <= len(not_low) else not_low
    return sum(map(len, games.values())), against, min(1.0, 2 * chance)


def _says_draw(entry: Entry) -> bool:
    """A draw, or half a win."""
    half = 0 < (parse_number(entry.mark) or 0) < 1
    return half or cells.is_draw(entry.mark) or bool(cells.chess_result(entry.mark))


def find_cooperation(plays: list[Play], every_table: bool) -> list[str]:
    """Mark as cooperative the games in which all win or lose together, and give their titles.

    With `every_table`, so is a single play that all won, unless it looks like a tie.
    """
    games: dict[str | None, list[Play]] = {}
    for play in plays:
        if len(play.entries) > 1:
            games.setdefault(play.game, []).append(play)
    titles = []
    for title, tables in games.items():
        all_won = [play for play in tables if play.winners == len(play.entries)]
        all_won = [play for play in all_won if not any(map(_says_draw, play.entries))]
        contested = any(0 < play.winners < len(play.entries) for play in tables)
        untied = [play for play in all_won if len(_best(play.entries)) < len(play.entries)]
        if all_won and not contested and (every_table or untied or len(tables) > 1):
            together = tables
        else:
            together = untied if every_table else []
        for play in together:
            play.cooperative = True
        if together:
            titles.append(title or "the game")
    return titles
