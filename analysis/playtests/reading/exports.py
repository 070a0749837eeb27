"""The exports of two apps: BG Stats (JSON) and BoardGameGeek (XML)."""

import io
import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests.reading import cells
from ludometry.analysis.playtests.reading.building import fill_in, settle_seats
from ludometry.analysis.playtests.reading.merging import keep_apart
from ludometry.analysis.playtests.reading.outcomes import find_cooperation
from ludometry.analysis.playtests.reading.plays import Entry, Play, Reading, Said, Understood
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.numbers import spell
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
    records = []
    for number, record in enumerate(export["plays"], start=1):
        where = f"{name}, play {number}"
        if isinstance(record, dict) and (game := games.get(_text(record.get("gameRefId")))):
            records.append(_bg_stats_play(where, record, game, people))
        else:
            reading.leave(where, "its game is not in the export's list of games")
    for play in fill_in(records, reading):
        starters = [entry for entry in play.entries if cells.parse_flag(entry.said["first"])]
        settle_seats(play.entries)
        if len(starters) == 1:  # turn order goes round the table from whoever went first
            offset = starters[0].seat or 1
            for entry in play.entries:
                entry.seat = entry.seat and (entry.seat - offset) % len(play.entries) + 1
            starters[0].seat = 1
            settle_seats(play.entries)
        reading.plays.append(play)
    reading.understood.append(Understood(name, "a BG Stats export"))


def _bg_stats_play(where: str, record: Fields, game: Fields, people: dict[str, Entry]) -> Play:
    entries = []
    for result in _records(record.get("playerScores")):
        person = people.get(_text(result.get("playerRefId"))) or Entry("")
        said = _said(result, "score team", faction="role", first="startPlayer") | person.said
        seats = (_text(result.get(field)) for field in ("startPosition", "seatOrder"))
        said["seat"] = next((it for it in seats if cells.parse_ordinal(it) or it == "last"), "")
        said["team"] *= record.get("usesTeams") is not False  # it may be left from another play
        won = _flag(result.get("winner"))
        entries.append(Entry(person.name, won=won, anonymous=person.anonymous, said=said))
    said = _said(record, "ignored incomplete rounds", date="playDate", minutes="durationMin")
    synced = _number(record.get("bggId"))
    said |= {"id": _text(record.get("uuid")) or where, "synced": f"BGG {synced:.0f}" * (synced > 0)}
    # 0 is the game's own way, 1 to 3 competitive and 4 to 6 cooperative. 8 more is no result.
    no_result, scoring = divmod(_number(record.get("scoringSetting")), 8)
    said["cooperative"] = str(scoring > 3) if scoring else _text(game.get("cooperative"))
    undecided = bool(no_result) and not any(entry.won for entry in entries)
    return Play(where, _text(game.get("name")) or None, entries, said=said, no_result=undecided)


def _load_json(text: str, name: str) -> object:
    brackets = re.sub(r"[^\[\]{}]+", "", _JSON_STRING.sub("", text))
    if any(it > limits.NESTING for it in accumulate(1 if it in "[{" else -1 for it in brackets)):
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
        person = Entry(_text(record.get("name")), anonymous=_flag(record.get("isAnonymous")))
        if person.name and not person.anonymous:
            account = _account(record.get("bggUsername"))
            person.said["account"] = account or _text(record.get("uuid"))
        people[_text(record.get("id"))] = person
    keep_apart([person for person in people.values() if person.name])
    return people


def read_bgg(text: str, name: str, reading: Reading) -> tuple[float, set[str]]:
    """Add the plays of pages of BoardGameGeek's XML. Gives how many there are in all, and these."""
    records, totals = list[Play](), list[float]()
    for element in _elements(text, name):
        if element.tag == "plays":
            totals.append(_number(element.get("total")))
        else:
            records.append(_bgg_play(element, name, len(records) + 1))
    if not records and not totals:
        raise InputError(
            f"{name} holds no <play>. Save the answer of BoardGameGeek's xmlapi2/plays, "
            "and check that it lists plays and not an error."
        )
    for play in (plays := fill_in(records, reading)):
        settle_seats(play.entries)
        play.minutes = play.minutes and play.minutes / play.quantity
        sides = {(entry.faction, entry.won) for entry in play.entries}
        if 1 < len(sides) == len({colour for colour, _ in sides if colour}) < len(play.entries):
            for entry in play.entries:  # those who share a colour win and lose together
                entry.team = entry.faction
    find_cooperation(plays, reading, every_table=True)
    reading.add(Reading(plays, understood=[Understood(name, "BoardGameGeek plays")]))
    return max(totals, default=0), {play.said["id"] for play in records}


def _bgg_play(element: Element, name: str, number: int) -> Play:
    entries = []
    for player in element.findall("players/player"):
        said = _said(player.attrib, "score name username", seat="startposition", faction="color")
        said["account"], won = _account(said["username"]), _flag(player.get("win"))
        entries.append(Entry(said["name"] or said["username"], won=won, said=said))
    said = _said(element.attrib, "id date quantity incomplete nowinstats", minutes="length")
    where = f"{name}, play {said['id'] or number}"
    said["id"] = f"BGG {said['id'] or where}"
    title = next((_text(item.get("name")) for item in element.findall("item")), "")
    return Play(where, title or None, entries, said=said)


def _elements(text: str, name: str) -> Iterator[Element]:
    """Each <play> and <plays>, from pages that may have been pasted one after another."""
    if re.search(r"<!(?:ENTITY|DOCTYPE[^<>\[]*\[)", text):
        raise InputError(
            f"{name} declares XML entities, which are never read. Remove its <!DOCTYPE ...>."
        )
    if re.search(r"<html|<!doctype html", text[:1000], re.IGNORECASE):
        raise InputError(f"{name} is a web page. Save the XML itself, or save a table as CSV.")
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


def _said(record: Fields, same: str, **fields: str) -> Said:
    """Each role's text. The app calls some roles the `same`, and others as `fields` say."""
    fields |= {role: role for role in same.split()}
    return {role: _text(record.get(field)) for role, field in fields.items()}


def _account(username: object) -> str:
    return f"@{name.casefold()}" if (name := _text(username)) else ""


def _records(value: object) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(value: object) -> str:
    if isinstance(value, float):
        return spell(value)
    return tidy(str(value)) if isinstance(value, str | bool) else ""


def _flag(value: object) -> bool:
    return bool(cells.parse_flag(_text(value)))


def _number(value: object) -> float:
    return cells.parse_score(_text(value)) or 0
