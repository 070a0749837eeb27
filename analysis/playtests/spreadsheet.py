"""Logs kept in CSV files and workbooks."""

import re
from dataclasses import dataclass

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests import cells, headers, outcomes
from ludometry.analysis.playtests.entries import EntryReader
from ludometry.analysis.playtests.layout import ROW_PER_PLAY, ROW_PER_PLAYER, Layout, lay_out
from ludometry.analysis.playtests.plays import (
    MOST_PLAYERS,
    MOST_REPEATS,
    Play,
    Reading,
    Understood,
    keep_apart,
    settle_seats,
)
from ludometry.analysis.playtests.roles import Columns, Hints, NotALog, find_table
from ludometry.analysis.playtests.rows import Group, group_rows, play_rows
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


def read_spreadsheet(sheets: list[Sheet], hints: Hints, reading: Reading) -> None:
    """Add the plays of every sheet. Where several have no game column, a sheet is a game."""
    if hints.overrides.get("sheet") and sheets[0].name:
        sheets = [pick_sheet(sheets, hints.overrides["sheet"])]
        hints.used.add("sheet")
    logs, refusals = [], []
    for sheet in sheets:
        try:
            columns = find_table(sheet, hints)
            layout = lay_out(columns, hints)
            if len(sheets) > 1 and _is_a_summary(columns, layout):
                raise NotALog(f"{sheet.place} holds standings or a list of names, not plays.")
            logs.append(_Log(columns, layout, hints, reading))
        except NotALog as refusal:
            refusals.append((len(sheet.lines), refusal))
            reading.leave(sheet.place, NOT_PLAYS)
    if not logs:
        raise InputError(str(max(refusals, key=lambda pair: pair[0])[1]))
    for log in logs:
        name = log.columns.table.sheet.name
        titled = len(logs) > 1 and not _NOT_A_TITLE.fullmatch(name) and not is_date(name)
        log.read(name if titled and "game" not in log.layout.shared else None)


def _is_a_summary(columns: Columns, layout: Layout) -> bool:
    if {"play", "date"} & set(layout.shared):
        return False
    named = [columns.table.sheet.name, *(columns.header(index) for index in columns.free)]
    results = [layout.columns(role) for role in ("score", "winner", "rank", "position")]
    ranked = any(slot.rank for slot in layout.slots)
    return any(map(headers.is_of_a_summary, named)) or not (any(results) or ranked)


@dataclass
class _Log:
    """One table on its way to being plays."""

    columns: Columns
    layout: Layout
    hints: Hints
    reading: Reading

    def __post_init__(self) -> None:
        self.sheet = self.columns.table.sheet
        self.reader = EntryReader(self.columns.table, self.layout)
        skipped = self.hints.named("skip", self.columns.table.headers)
        own = {*self.columns.free, *self.columns.meanings}.difference(skipped)
        self.keys = {key(self.columns.header(index)): index for index in sorted(own, reverse=True)}

    def read(self, title: str | None) -> None:
        self.reading.notes += self.sheet.notes
        lines = play_rows(self.columns, self.layout, self.reading)
        groups = group_rows(lines, self.columns, self.layout, self.reading) if lines else []
        plays = [play for group in groups if (play := self._play(group, title))]
        self._seat(plays)
        if self.layout.columns("winner"):
            plays = outcomes.mark_winners(plays, self.layout, self.columns, self.reading)
        self._check_places(plays)
        self._finish(plays)
        for what, found in self.reader.unread.items():
            self.reading.note_unread(what, found)
        self.reading.plays += plays
        self.reading.understood.append(self._understood())

    def _play(self, group: Group, title: str | None) -> Play | None:
        first, last = group.lines[0][0], group.lines[-1][0]
        where = self.sheet.where(first)
        if last - first == len(group.lines) - 1 > 0:
            where = f"{self.sheet.place}, rows {first} to {last}"
        play = Play(where, group.game or title, self.reader.entries(group.lines), group.date)
        if why := self._fault(play, group):
            for number, _ in group.lines:
                self.reading.leave(self.sheet.where(number), why)
            return None
        play.columns, play.decimal = self.keys, self.reader.decimal
        play.version, play.rules = self._text(group, "version"), self._rules(group, where)
        play.cooperative = bool(cells.parse_flag(self._text(group, "cooperative")))
        play.quantity = cells.parse_ordinal(self._text(group, "quantity")) or 1
        play.minutes, play.rounds = self._length(group, "minutes"), self._length(group, "rounds")
        if self.layout.columns("first") and not any(entry.seat for entry in play.entries):
            texts = (row[self.layout.columns("first")[0]] for _, row in group.lines)
            for entry in outcomes.named(play.entries, next(filter(None, texts), "")) or ():
                entry.seat = 1
        return play

    def _text(self, group: Group, role: str) -> str:
        index = self.layout.shared.get(role)
        if index is None:
            return ""
        return next((row[index] for _, row in group.lines if row[index]), "")

    def _rules(self, group: Group, where: str) -> dict[str, str] | None:
        rules = {}
        for name, index in self.layout.rules.items():
            texts = {row[index] for _, row in group.lines if not cells.is_nothing(row[index])}
            if len(texts) > 1:
                raise InputError(f"{where}: one play has several values of `{name}`. Keep one.")
            if texts:
                rules[name] = texts.pop()
        return rules or None

    def _length(self, group: Group, role: str) -> float | None:
        if cells.is_nothing(text := self._text(group, role)):
            return None
        length = cells.parse_minutes(text) if role == "minutes" else cells.parse_score(text)
        if length is None or length < 0:
            self.reader.miss(f"a number of {role}", group.lines[0][0], text)
            return None
        header = self.columns.header(self.layout.shared[role]).casefold()
        if role == "minutes" and cells.parse_score(text) is not None:
            length *= 60 if re.search(r"\b(h|hrs?|hours?)\b", header) else 1
            length /= 60 if re.search(r"\b(s|secs?|seconds)\b", header) else 1
        return length or None

    def _fault(self, play: Play, group: Group) -> str:
        for role in ("ignored", "incomplete"):
            index = self.layout.shared.get(role)
            if index is not None and any(cells.parse_flag(row[index]) for _, row in group.lines):
                return f"flagged {role}"
        if (done := self._text(group, "complete")) and cells.parse_flag(done) is False:
            return "flagged incomplete"
        if not (quantity := cells.parse_ordinal(self._text(group, "quantity") or "1") or 0) > 0:
            return "its quantity is not a whole number of plays"
        if quantity > MOST_REPEATS:
            return f"its quantity is over the limit of {MOST_REPEATS:,}"
        if len(play.entries) > MOST_PLAYERS:
            return f"more than {MOST_PLAYERS} players in one play"
        if self.layout.shape == ROW_PER_PLAYER:
            seen = set()
            for entry in play.entries:
                if not entry.anonymous and (entry.name.casefold(), entry.seat) in seen:
                    return f"{entry.name} is in this play twice"
                seen.add((entry.name.casefold(), entry.seat))
        return "" if play.entries else "no players"

    def _seat(self, plays: list[Play]) -> None:
        in_order = self.hints.overrides.get("seat") == "order"
        if in_order:
            self.hints.used.add("seat")
        seats = [{entry.seat for entry in play.entries} - {None} for play in plays]
        from_zero = all(0 in used and len(used) > 1 for used in seats if used)
        for play in plays:
            for number, entry in enumerate(play.entries, start=1):
                if in_order:
                    entry.seat = number
                elif entry.seat is not None:
                    entry.seat = entry.seat + from_zero or None
                if self.layout.shape == ROW_PER_PLAYER:
                    entry.number = entry.seat
        listed = self.layout.shape == ROW_PER_PLAY and not any(seats) and not in_order
        if listed and not any(slot.rank for slot in self.layout.slots):
            self.reading.notes.append(
                f"{self.sheet.place}: nothing says who moved first. If the players are listed in "
                "turn order, add --column seat=order to see wins by seat."
            )

    def _check_places(self, plays: list[Play]) -> None:
        """Believe a column of places only if winners and scores bear it out."""
        role = "rank" if self.layout.columns("rank") else "position"
        indexes = self.layout.columns(role)
        if indexes and all(any(entry.rank == 0 for entry in play.entries) for play in plays):
            for entry in (entry for play in plays for entry in play.entries):
                entry.rank = None if entry.rank is None else entry.rank + 1
        if not indexes or not plays or self.hints.used & {"rank", "cells"}:
            return
        header = self.columns.header(indexes[0])
        tested, against, chance = outcomes.check_places(plays)
        agrees = len(against) <= (1 - outcomes.BELIEVED) * tested + 1e-9
        could_be_seats = role == "position" and not self.layout.columns("seat")
        told = any(play.winners or any(e.score is not None for e in play.entries) for play in plays)
        if could_be_seats and not told:
            raise InputError(
                f"{self.sheet.place}: `{header}` could be the seat or the finishing position, and "
                f"nothing else says who won. Say which with --column 'rank={header}' or "
                f"--column 'seat={header}'."
            )
        if agrees and not (could_be_seats and chance > 0.05):
            meaning = "rank, which the results bear out" if tested else "rank"
            if against:
                self.reading.notes.append(
                    f"{against[0].where}: `{header}` disagrees with the winner or the scores "
                    f"({len(against)} of {tested} plays do)."
                )
        else:
            seats = could_be_seats and len(against) > 0.3 * tested
            meaning = "seat, since it does not follow the results" if seats else "not used"
            for play in plays:
                for entry in play.entries:
                    entry.seat, entry.rank = entry.rank if seats else entry.seat, None
            self.reading.notes.append(
                f"{self.sheet.place}: `{header}` follows the results in {tested - len(against)} of "
                f"{tested} plays, so it is {'read as the seat' if seats else 'not used'}. "
                f"--column 'rank={header}' or --column 'seat={header}' settles it."
            )
        for index in indexes:
            self.columns.meanings[index] = meaning

    def _finish(self, plays: list[Play]) -> None:
        marked = bool(self.layout.columns("winner"))
        lowest = "low-score" in self.hints.used and "low-score" in self.hints.overrides
        impossible = []
        for play in plays:
            play.marked = marked
            if not marked:
                outcomes.mark_best(play, lowest)
            if not settle_seats(play.entries):
                impossible.append(play.where)
            for entry in play.entries:
                if entry.anonymous and entry.seat and not self.layout.columns("player"):
                    entry.name = f"Seat {entry.seat}"
            keep_apart(play.entries)
        if impossible:
            self.reading.notes.append(
                f"{impossible[0]}: the seats are not one for each player, so they are left out "
                f"({len(impossible):,} of {len(plays):,} plays)."
            )
        if marked and "cooperative" not in self.layout.shared:
            self.reading.note_cooperation(outcomes.find_cooperation(plays, every_table=False))
        elif not marked and self.layout.columns("score") and not lowest:
            ranked = any(entry.rank for play in plays for entry in play.entries)
            self.reading.notes.append(
                f"{self.sheet.place}: no column names the winner, so "
                + ("first place wins." if ranked else "the highest score wins.")
                + self._hint_at_ticks()
            )

    def _hint_at_ticks(self) -> str:
        for index in self.columns.free:
            header = self.columns.header(index)
            ticks = self.columns.sample(index) and self.columns.flags(index)
            if ticks and key(header) not in self.hints.known:
                return f" If `{header}` marks the winner, add --column 'winner={header}'."
        return ""

    def _understood(self) -> Understood:
        found = []
        for index, header in enumerate(self.columns.table.headers):
            meanings = [self.columns.meanings.get(index), self.hints.known.get(key(header))]
            if header or meanings[0]:
                meaning = " and ".join(dict.fromkeys(filter(None, meanings))) or "not used"
                found.append((header or f"column {index + 1}", meaning))
        return Understood(self.sheet.place, self.layout.shape, found)
