"""From what any kind of log says, as text, to plays with scores, seats, dates and lengths."""

from collections.abc import Iterable

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests.reading import cells
from ludometry.analysis.playtests.reading.plays import ANONYMOUS, Entry, Play, Reading
from ludometry.analysis.tables.dates import parse_dates
from ludometry.analysis.tables.numbers import decimal_mark, is_ambiguous, parse_number, terms

MOST_PLAYERS = 200
MOST_REPEATS = 10_000
"""The largest quantity: how many plays one entry of a log may stand for."""


def fill_in(records: Iterable[Play], reading: Reading) -> list[Play]:
    """The plays that count. It takes all of a log's scores and dates to show their spelling."""
    plays = []
    for play in records:
        play.quantity = cells.parse_ordinal(play.said.get("quantity") or "1") or 0
        if why := _fault(play):
            reading.leave(play.where, why)
        else:
            plays.append(play)
    scores = {entry.said.get("score", "") for play in plays for entry in play.entries}
    decimal = decimal_mark(term for text in scores for term in terms(text))
    days = parse_dates(play.said.get("date", "") for play in plays)
    for play in plays:
        said = {role: text for role, text in play.said.items() if not cells.is_nothing(text)}
        play.date, play.version = days.get(said.get("date", ""), ""), said.get("version", "")
        play.decimal = decimal or play.decimal
        play.cooperative = bool(cells.parse_flag(said.get("cooperative", "")))
        bots = said.get("bots", "")
        play.bots = cells.parse_flag(bots) is not False and not cells.says("nobody", bots)
        for role, parse in (("minutes", cells.parse_minutes), ("rounds", cells.parse_score)):
            if role in said and ((length := parse(said[role])) is None or length < 0):
                reading.miss(f"a number of {role}", play.where, said[role])
            elif role in said:
                setattr(play, role, length or None)
        if "score" in said:
            _share_out(said["score"], play, reading)
        for entry in play.entries:
            _fill_in_entry(entry, play, reading)
    for field in ("seat", "rank"):
        _count_from_one(plays, field)
    return plays


def _fault(play: Play) -> str:
    for role in ("ignored", "incomplete", "nowinstats"):
        if cells.parse_flag(play.said.get(role, "")):
            return f"flagged {role}"
    if cells.parse_flag(play.said.get("complete") or "yes") is False:
        return "flagged incomplete"
    if not 0 < play.quantity <= MOST_REPEATS:
        return f"its quantity is not from 1 to {MOST_REPEATS:,}"
    if len(play.entries) > MOST_PLAYERS:
        return f"more than {MOST_PLAYERS} players in one play"
    return "" if play.entries else "no players"


def _share_out(text: str, play: Play, reading: Reading) -> None:
    """All the scores in one cell, like `5-3`."""
    splits = (text.split(separator) for separator in (";", "/", ", ", ":", "–", "-", ","))
    if not (scores := next((it for it in splits if len(it) == len(play.entries)), [])):
        reading.miss("a score for each player", play.where, text)
    for entry, score in zip(play.entries, scores, strict=False):
        entry.said = entry.said | {"score": score.strip()}


def _fill_in_entry(entry: Entry, play: Play, reading: Reading) -> None:
    entry.anonymous = entry.anonymous or cells.is_anonymous(entry.name)
    entry.name = ANONYMOUS if cells.is_nothing(entry.name) else entry.name
    for role, text in entry.said.items():
        if role not in ("score", "seat", "rank", "faction", "team") or cells.is_nothing(text):
            continue
        value: object = text
        if role == "score":
            value = cells.parse_score(text, play.decimal)
            if value is None and play.columns and any(map(is_ambiguous, terms(text))):
                raise InputError(
                    f"{play.where}: the score `{text}` is ambiguous: its mark could be for "
                    "thousands or for decimals. Save the scores without thousands marks."
                )
        elif role in ("seat", "rank"):
            value = len(play.entries) if text.casefold() == "last" else cells.parse_ordinal(text)
            value = parse_number(text) if value is None and role == "rank" else value
        if value is None:
            reading.miss(f"a {role}", play.where, text)
        setattr(entry, role, value)


def _count_from_one(plays: list[Play], field: str) -> None:
    """Programmers count seats and places from 0. For anyone else, 0 is not recorded."""
    used = ({getattr(entry, field) for entry in play.entries} - {None} for play in plays)
    from_zero = all(0 in places and len(places) > 1 for places in used if places)
    for entry in (entry for play in plays for entry in play.entries):
        if (place := getattr(entry, field)) is not None:
            setattr(entry, field, place + from_zero or None)


def settle_seats(entries: list[Entry]) -> bool:
    """Fill in the one seat left over. Seats that cannot be true are dropped, which gives False."""
    seats = [entry.seat for entry in entries if entry.seat is not None]
    free = set(range(1, len(entries) + 1)).difference(seats)
    possible = len(free) + len(seats) == len(entries)
    for entry in entries if seats else ():
        if not possible:
            entry.seat = None
        elif entry.seat is None and len(free) == 1:
            entry.seat = min(free)
    return possible
