"""A log's table in a sheet: where it is, and what each of its columns holds."""

import csv
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from ludometry.analysis.playtests.reading import cells, headers
from ludometry.analysis.tables.dates import is_date
from ludometry.analysis.tables.numbers import parse_number
from ludometry.analysis.tables.sheet import Sheet, key
from ludometry.analysis.tables.table import find_header, quoted, table_at

Options = Mapping[str, str]
"""`--column role=header`. A candidate reading is nothing but a set of these."""

ROUNDS = ("round", "turn", "hand")
_SAMPLE_ROWS = 2000


@dataclass(frozen=True)
class Hints:
    """What a game says about the columns."""

    known: Mapping[str, str] = field(default_factory=dict)
    """The meaning of each header, by key, that is one of the game's metrics."""
    rule_of: Callable[[str, list[str]], str] = lambda header, texts: ""
    """The game's parameter that a column sets, if any."""


@dataclass
class Open(Exception):
    """A question that the headers leave open. Each answer is a candidate for the data to test."""

    question: str
    answers: Sequence[Options]


class Grid:
    """The table under the row that looks most like a header."""

    def __init__(self, sheet: Sheet, options: Options, hints: Hints) -> None:
        self.sheet, self.hints = sheet, hints
        given = {key(name) for text in options.values() for name in [text, *text.split(",")]}
        given |= set(hints.known)
        at, _ = find_header(sheet, lambda it: key(it) in given or headers.is_known(it))
        self.table = table_at(sheet, at)
        self.headers = [text or f"column {n}" for n, text in enumerate(self.table.headers, start=1)]
        self.above = dict(enumerate(sheet.lines[at - 1][1] if at else []))
        self.rows = [row for _, row in self.table.lines[:_SAMPLE_ROWS]]
        columns = ([row[index] for row in self.rows] for index in range(len(self.headers)))
        self.texts = [[text for text in texts if not cells.is_missing(text)] for texts in columns]
        self.own = self._without_side_tables()
        self.roles = {index: self._role(index) for index in self.own}

    def named(self, text: str) -> list[int]:
        """The columns that an option names: a header, a list of them, or `P` for `P1`, `P2`."""
        keys = [key(header) for header in self.headers]
        for names in ([text], next(csv.reader([text.replace("\n", " ")]), [])):
            found = [[at for at, it in enumerate(keys) if it == key(name)] for name in names]
            if text and all(found):
                named = list(dict.fromkeys(at for same in found for at in same))
                return [at for at in named if at in self.own] or named
        stem = re.compile(re.escape(key(text)) + r"\d\d?")
        return [at for at, it in enumerate(keys) if text and stem.fullmatch(it)]

    def spell(self, columns: Iterable[int]) -> str:
        """The option's text that names these columns."""
        names = dict.fromkeys(self.headers[index] for index in columns)
        return ",".join(f'"{name}"' if "," in name else name for name in names)

    def mostly(self, index: int, test: Callable[[str], object], share: float = 0.5) -> bool:
        """Whether the test gives an answer, other than False, for most filled cells."""
        answers = [test(text) for text in self.texts[index]]
        return sum(it is not None and it is not False for it in answers) > share * len(answers)

    def numeric(self, index: int) -> bool:
        def is_a_score(text: str) -> bool:
            return cells.parse_score(text, ".") is not None or text.casefold() == "dnf"

        return self.mostly(index, is_a_score) and not self.mostly(index, is_date)

    def flags(self, index: int) -> bool:
        def is_a_mark(text: str) -> bool:
            word = cells.without_remark(text)
            return cells.says("draw", word) or cells.parse_flag(word) is not None

        return self.mostly(index, is_a_mark, 0.89)

    def ordinal(self, index: int) -> bool:
        return self.numeric(index) or self.mostly(index, cells.parse_ordinal)

    def wordy(self, index: int) -> bool:
        return bool(self.texts[index]) and not (self.ordinal(index) or self.flags(index))

    def role(self, index: int) -> str:
        return self.roles.get(index, ("", 0))[0]

    def lists_scores(self, index: int) -> bool:
        several = re.compile(r"\d+(?:(?: ?[-–:/;] ?|, |,(?=\d+,))\d++(?:,\d++)*+)++")
        return self.mostly(index, several.fullmatch)

    def across(self, columns: Sequence[int]) -> list[list[float | None]]:
        """Each row's numbers in these columns."""
        return [[cells.parse_score(row[at], ".") for at in columns] for row in self.rows]

    def choice(self, role: str, rivals: list[int]) -> Open:
        names = quoted(self.headers[index] for index in rivals)
        answers = [{role: self.spell([index])} for index in rivals]
        return Open(f"the columns {names} could each be the {role}", answers)

    def _without_side_tables(self) -> list[int]:
        """Past an empty column, a block with its own names or with standings is another table."""
        table = self.table

        def is_gap(index: int) -> bool:
            return not table.headers[index] and not any(row[index] for _, row in table.lines)

        runs = groupby(range(len(self.headers)), is_gap)
        own, *blocks = (list(block) for gap, block in runs if not gap)
        for block in blocks:
            main, names = ([table.headers[index] for index in it] for it in (own, block))
            named = any(headers.personal_role(it) == "player" or headers.part_of(it) for it in main)
            again = named and "player" in map(headers.personal_role, names)
            aside = again or not any(names) or cells.WORDS["summary"] & set(map(key, names))
            own += block if not aside or main[-len(names) :] == names else []
        return own

    def _role(self, index: int) -> tuple[str, int]:
        """The header's role, unless the cells say otherwise: `Game` may hold 1, 2, 3."""
        role, tier = headers.role_of(header := self.headers[index])
        if not (texts := self.texts[index]):
            return ("", 0) if role in ("players", "position", "first") else (role, tier)
        if not role:
            counter = [text for text, _ in groupby(texts)]  # 1, 2, 3 numbers the plays
            if counter[2:] and counter == [str(n + 1) for n in range(len(counter))]:
                return ("play", 2) if index < 2 and key(header) not in ROUNDS else ("", 0)
            return ("date", 9) if self.mostly(index, is_date) else ("", 0)
        if role == "game" and _counts_plays(texts):
            return "play", 1
        marks = self.flags(index) or self.mostly(index, lambda it: bool(cells.chess_result(it)))
        if role == "winner" and tier % headers.TIERS == 2 and not marks and self.numeric(index):
            if cells.says("summary", header):
                return "", 0
            places = {cells.parse_ordinal(text) for text in texts}
            return ("rank", 1) if places == set(range(1, len(places) + 1)) else ("score", 2)
        if role in ("rank", "position"):
            fits = self.ordinal(index)
        elif role in ("ignored", "incomplete", "complete", "cooperative"):
            fits = marks
        elif role == "first" or key(header) == "time":  # it may be the time of day
            fits = ":" not in texts[0] and not self.mostly(index, is_date)
        else:
            fits = not (role == "players" or "deck" in key(header)) or not self.numeric(index)
        return (role, tier) if fits else ("", 0)


def repeats(items: Sequence[object]) -> bool:
    """Whether neighbours are often the same, as the rows of one play are."""
    return 3 * sum(one == other for one, other in pairwise(items)) > len(items)


def _counts_plays(texts: list[str]) -> bool:
    numbers = {parse_number(text.casefold().lstrip("game #")) for text in texts}
    counts = [number for number in numbers if number is not None]
    if len(counts) < len(numbers) - 1 or not counts or (len(counts) == 1 and None in numbers):
        return False
    return min(counts) <= 1 or 0 < max(counts) - min(counts) < 2 * len(counts)
