"""From the rows of one play to its players."""

from dataclasses import dataclass, field

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests import cells
from ludometry.analysis.playtests.layout import ROW_PER_PLAYER, Layout, split_names
from ludometry.analysis.playtests.plays import ANONYMOUS, Entry
from ludometry.analysis.playtests.slots import Slot
from ludometry.analysis.tables.numbers import decimal_mark, is_ambiguous, terms
from ludometry.analysis.tables.sheet import Line
from ludometry.analysis.tables.table import FileTable
from ludometry.analysis.tables.workbook import NO_RESULT, not_calculated


@dataclass
class EntryReader:
    table: FileTable
    layout: Layout
    unread: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    """The place and text of each cell that could not be read, by what it should have been."""

    def __post_init__(self) -> None:
        scores = {text for at in self.layout.columns("score") for text in self.table.column(at)}
        marked = (text for text in scores if "." in text or "," in text)
        shown = decimal_mark(term for text in marked for term in terms(text))
        self.decimal = shown or self.table.sheet.decimal

    def entries(self, lines: list[Line]) -> list[Entry]:
        row_number, row = lines[0]
        entries = self._in_slots(lines) if self.layout.slots else self._listed(row)
        if "score" in self.layout.shared:
            self._share_out_scores(entries, row_number, row[self.layout.shared["score"]])
        return entries

    def _in_slots(self, lines: list[Line]) -> list[Entry]:
        present = [
            (line, slot, number)
            for line in lines
            for number, slot in enumerate(self.layout.slots, start=1)
            if self.layout.shape == ROW_PER_PLAYER or _is_filled(line[1], slot)
        ]
        return [self._entry(*one, len(present)) for one in present]

    def _entry(self, line: Line, slot: Slot, number: int, players: int) -> Entry:
        row_number, row = line
        texts = {role: row[index] for role, index in slot.columns.items()}
        if NO_RESULT in texts.values():
            raise not_calculated(self.table.sheet.where(row_number))
        name = texts.get("player", slot.name)
        entry = Entry(name, seat=slot.seat, rank=slot.rank, number=number, cells=row)
        entry.score = self._score(texts.get("score", ""), row_number)
        entry.faction, entry.team = texts.get("faction", ""), texts.get("team", "")
        entry.mark = texts.get("winner", "")
        if "seat" in texts:
            entry.seat = self._place(texts["seat"], "a seat", players, row_number)
        if place := texts.get("rank") or texts.get("position"):
            entry.rank = self._place(place, "a place", players, row_number)
        if "first" in texts and "seat" not in texts and cells.parse_flag(texts["first"]):
            entry.seat = 1
        if cells.is_nothing(name):
            entry.name, entry.anonymous = ANONYMOUS, True
        else:
            entry.anonymous = cells.is_anonymous(name)
        return entry

    def _listed(self, row: list[str]) -> list[Entry]:
        """All the names in one cell."""
        return [
            Entry(name, anonymous=cells.is_anonymous(name), number=number, cells=row)
            for number, name in enumerate(split_names(row[self.layout.shared["players"]]), start=1)
        ]

    def _share_out_scores(self, entries: list[Entry], row_number: int, text: str) -> None:
        """All the scores in one cell, like `5-3`."""
        splits = (text.split(separator) for separator in (";", "/", ", ", ":", "–", "-", ","))
        scores = next((split for split in splits if len(split) == len(entries)), [])
        if text and not scores:
            self.miss("a score for each player", row_number, text)
        for entry, score in zip(entries, scores, strict=False):
            entry.score = self._score(score.strip(), row_number)

    def _score(self, text: str, row_number: int) -> float | None:
        score = cells.parse_score(text, self.decimal)
        if score is None and not cells.is_nothing(text):
            if any(map(is_ambiguous, terms(text))):
                raise InputError(
                    f"{self.table.sheet.where(row_number)}: the score `{text}` is ambiguous: its "
                    "mark could be for thousands or for decimals. Save the scores without "
                    "thousands marks, or with a number of decimals other than three."
                )
            self.miss("a score", row_number, text)
        return score

    def _place(self, text: str, what: str, players: int, row_number: int) -> int | None:
        place = cells.place_among(text, players)
        if place is None and not cells.is_nothing(text):
            self.miss(what, row_number, text)
        return place

    def miss(self, what: str, row_number: int, text: str) -> None:
        self.unread.setdefault(what, []).append((self.table.sheet.where(row_number), text))


def _is_filled(row: list[str], slot: Slot) -> bool:
    """A blank is an absent player. Beside a blank name, so is the 0 that a formula leaves."""
    if "player" not in slot.columns:
        return not all(cells.is_missing(row[index]) for index in slot.columns.values())
    name = row[slot.columns["player"]]
    score = row[slot.columns["score"]] if "score" in slot.columns else ""
    return not cells.is_nothing(name) or name.startswith("?") or bool(cells.parse_score(score, "."))
