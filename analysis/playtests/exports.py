"""The exports of two apps: BG Stats (JSON) and BoardGameGeek (XML)."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests import cells
from ludometry.analysis.playtests.outcomes import find_cooperation
from ludometry.analysis.playtests.plays import (
    ANONYMOUS,
    MOST_PLAYERS,
    MOST_REPEATS,
    Entry,
    Play,
    Reading,
    Understood,
    keep_apart,
    settle_seats,
)
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.dates import parse_dates
from ludometry.analysis.tables.numbers import decimal_mark, spell, terms
from ludometry.analysis.tables.text import tidy

Fields = dict[str, Any]

_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BGG_PREAMBLE = re.compile(r"<\?xml[^<>]*\?>|\A\s*This XML file does not appear[^<]*")


def read_bg_stats(text: str, name: str, reading: Reading) -> None:
    """Add the plays of a BG Stats export, or of a play shared from the app."""
    export = _load_json(text, name)
    if not isinstance(export, dict) or not isinstance(export.get("plays"), list):
        raise InputError(
            f"{name} is JSON, but not a BG Stats export: it has no list of `plays`. "
            "Export again from the app, or keep the log as CSV."
        )
    games = {_text(game.get("id")): game for game in _records(export.get("games"))}
    people = _people(_records(export.get("players")))
    batch = _Batch(reading)
    for number, record in enumerate(export["plays"], start=1):
        where = f"{name}, play {number}"
        if not isinstance(record, dict):
            reading.leave(where, "not a play")
            continue
        game = games.get(_text(record.get("gameRefId")))
        results = _records(record.get("playerScores"))
        if flagged := [flag for flag in ("ignored", "incomplete") if _flag(record.get(flag))]:
            reading.leave(where, f"flagged {flagged[0]}")
        elif game is None:
            reading.leave(where, "its game is not in the export's list of games")
        else:
            entries = [_bg_stats_entry(result, people, len(results)) for result in results]
            play = Play(where, _text(game.get("name")) or None, entries)
            play.date, play.identity = _text(record.get("playDate")), _text(record.get("uuid"))
            play.cooperative = _flag(game.get("cooperative"))
            play.minutes = _positive(record.get("durationMin"))
            play.rounds = _positive(record.get("rounds"))
            _start_with_the_starter(entries, results)
            batch.add(play, [_text(result.get("score")) for result in results])
    batch.finish(Understood(name, "a BG Stats export"))


def _load_json(text: str, name: str) -> object:
    if text.count("{") > 2 * limits.ROWS:
        raise limits.too_large(name, f"{2 * limits.ROWS:,} records")
    depth = 0
    for bracket in re.sub(r"[^\[\]{}]+", "", _JSON_STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > limits.NESTING:
            raise limits.too_large(name, f"{limits.NESTING} levels of nesting")
    try:
        return json.loads(text, strict=False, parse_int=float)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: broken JSON ({error.msg}). Export it again."
        ) from None


def _people(records: list[Fields]) -> dict[str, Entry]:
    """The players by id. Two of one name are two people."""
    people = {}
    for record in records:
        name = _text(record.get("name"))
        anonymous = _flag(record.get("isAnonymous")) or not name
        people[_text(record.get("id"))] = Entry(name or ANONYMOUS, anonymous=anonymous)
    keep_apart(list(people.values()))
    return people


def _bg_stats_entry(result: Fields, people: dict[str, Entry], players: int) -> Entry:
    person = people.get(_text(result.get("playerRefId"))) or Entry(ANONYMOUS, anonymous=True)
    seats = (_text(result.get(field)) for field in ("startPosition", "seatOrder"))
    return Entry(
        person.name,
        won=_flag(result.get("winner")),
        seat=next(filter(None, (cells.place_among(seat, players) for seat in seats)), None),
        faction=_text(result.get("role")),
        team=_text(result.get("team")),
        anonymous=person.anonymous,
    )


def _start_with_the_starter(entries: list[Entry], results: list[Fields]) -> None:
    """Turn order goes round the table from whoever went first."""
    starters = [at for at, result in enumerate(results) if _flag(result.get("startPlayer"))]
    if len(starters) != 1:
        return
    starter = entries[starters[0]]
    if starter.seat and settle_seats(entries):
        offset = starter.seat
        for entry in entries:
            entry.seat = entry.seat and (entry.seat - offset) % len(entries) + 1
    starter.seat = 1


def read_bgg(text: str, name: str, reading: Reading) -> None:
    """Add the plays of one or more pages of BoardGameGeek's plays XML."""
    batch = _Batch(reading)
    seen: set[str] = set()
    total = 0.0
    for element in _elements(text, name):
        if element.tag == "plays":
            total = max(total, _positive(element.get("total")) or 0)
            continue
        identity = _text(element.get("id"))
        where = f"{name}, play {identity or len(seen) + 1}"
        seen.add(identity or where)
        quantity = cells.parse_ordinal(_text(element.get("quantity")) or "1") or 0
        if flagged := [flag for flag in ("incomplete", "nowinstats") if _flag(element.get(flag))]:
            reading.leave(where, f"flagged {flagged[0]}")
        elif not 0 < quantity <= MOST_REPEATS:
            reading.leave(where, f"its quantity is not from 1 to {MOST_REPEATS:,}")
        else:
            players = element.findall("players/player")
            item = element.find("item")
            title = None if item is None else _text(item.get("name")) or None
            play = Play(where, title, [_bgg_entry(player, len(players)) for player in players])
            play.date, play.minutes = _text(element.get("date")), _positive(element.get("length"))
            play.quantity, play.identity = quantity, identity and f"BGG {identity}"
            batch.add(play, [_text(player.get("score")) for player in players])
    if not seen:
        raise InputError(
            f"{name} holds no <play>. Save the answer of BoardGameGeek's xmlapi2/plays, "
            "and check that it lists plays and not an error."
        )
    if total > len(seen):
        reading.notes.append(
            f"{name} holds {len(seen):,} of {total:,.0f} logged plays. The rest are on other pages."
        )
    batch.finish(Understood(name, "BoardGameGeek plays"))
    reading.note_cooperation(find_cooperation(batch.plays, every_table=True))


def _elements(text: str, name: str) -> Iterator[Element]:
    """Each <play> and <plays>, from pages that may have been pasted one after another."""
    if re.search(r"<!(?:ENTITY|DOCTYPE[^<>\[]*\[)", text):
        raise InputError(
            f"{name} declares XML entities, which are never read. Remove its <!DOCTYPE ...>."
        )
    if re.search(r"<html|<!doctype html", text[:1000], re.IGNORECASE):
        raise InputError(f"{name} is a web page. Save the XML itself, or save a table as CSV.")
    if text.count("<player ") + text.count("<play ") > 2 * limits.ROWS:
        raise limits.too_large(name, f"{2 * limits.ROWS:,} records")
    pages = re.sub(r"<!DOCTYPE[^<>]*>", "", _BGG_PREAMBLE.sub("", text)).replace("\0", "")
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(f"<pages>{pages}</pages>"), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > limits.NESTING:
                raise limits.too_large(name, f"{limits.NESTING} levels of nesting")
            if event == "end" and element.tag in ("play", "plays"):
                yield element
                element.clear()
    except (ParseError, DefusedXmlException) as error:
        raise InputError(f"{name} is broken XML ({error}). Download it again.") from None


def _bgg_entry(player: Element, players: int) -> Entry:
    name = _text(player.get("name")) or _text(player.get("username"))
    return Entry(
        name or ANONYMOUS,
        won=_flag(player.get("win")),
        seat=cells.place_among(_text(player.get("startposition")), players) or None,
        faction=_text(player.get("color")),
        anonymous=not name or cells.is_anonymous(name),
    )


class _Batch:
    """An export's plays. Scores and dates wait for the end, since all of them show the spelling."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.plays: list[Play] = []
        self.scores: list[list[str]] = []

    def add(self, play: Play, scores: list[str]) -> None:
        if not play.entries:
            self.reading.leave(play.where, "no players")
        elif len(play.entries) > MOST_PLAYERS:
            self.reading.leave(play.where, f"more than {MOST_PLAYERS} players in one play")
        else:
            keep_apart(play.entries)
            settle_seats(play.entries)
            self.plays.append(play)
            self.scores.append(scores)

    def finish(self, understood: Understood) -> None:
        texts = {text for scores in self.scores for text in scores}
        decimal = decimal_mark(term for text in texts for term in terms(text))
        days = parse_dates(play.date for play in self.plays)
        unread = []
        for play, scores in zip(self.plays, self.scores, strict=True):
            play.date = days[play.date]
            for entry, text in zip(play.entries, scores, strict=True):
                entry.score = cells.parse_score(text, decimal)
                if entry.score is None and not cells.is_nothing(text):
                    unread.append((play.where, text))
        self.reading.note_unread("a score", unread)
        self.reading.plays += self.plays
        self.reading.understood.append(understood)


def _records(value: object) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(value: object) -> str:
    if isinstance(value, float):
        return spell(value)
    return tidy(str(value)) if isinstance(value, str | bool) else ""


def _flag(value: object) -> bool:
    return value is True or bool(cells.parse_flag(_text(value)))


def _positive(value: object) -> float | None:
    number = cells.parse_score(_text(value))
    return number if number and number > 0 else None
