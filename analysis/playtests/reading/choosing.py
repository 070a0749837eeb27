"""Choosing among a table's readings: the one that its data bear out, or else a question."""

import re
import shlex
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import count_words
from ludometry.analysis.playtests.reading import cells
from ludometry.analysis.playtests.reading.grid import Grid, Open, Options
from ludometry.analysis.playtests.reading.layout import WHO_PLAYED, Layout, lay_out
from ludometry.analysis.playtests.reading.plays import Reading, told
from ludometry.analysis.playtests.reading.proof import Doubt, Proof
from ludometry.analysis.playtests.reading.records import read_table
from ludometry.analysis.tables.dates import is_date
from ludometry.analysis.tables.sheet import key
from ludometry.analysis.tables.table import quoted

_MOST_CANDIDATES = 30
_A_PLAY = re.compile(r"(game|play|match)\d+")


class NotALog(InputError):
    """A sheet that holds no plays, such as a workbook's notes."""


class Candidate(NamedTuple):
    layout: Layout
    reading: Reading
    questions: list[str]
    """What was left open on the way to it."""
    doubts: list[Doubt]

    def options(self, given: Options) -> str:
        """What to add to the command to get this reading, whatever speaks against it."""
        overruled = {doubt.role: self.layout.header(doubt.role) for doubt in self.doubts}
        options = overruled | dict(self.layout.options)
        words = [f"{role}={text}" for role, text in options.items() if given.get(role) != text]
        return " ".join("--column " + (shlex.quote(it) if "'" in it else f"'{it}'") for it in words)


def choose(grid: Grid, given: Options) -> Candidate:
    """The one candidate that passes. Only if none does are the doubts' suggestions tried."""
    if sum(bool(_A_PLAY.fullmatch(key(it))) or is_date(it) for it in grid.headers) > 1:
        fix = "Swap its rows and columns (Paste Special, Transpose)."
        raise NotALog(f"{grid.sheet.place} has a column per play, which is not read. {fix}")
    tried = list(islice(_candidates(grid, given, given, []), _MOST_CANDIDATES))
    for one in tried[:] if all(one.doubts for one in tried) else ():
        _, cause, instead = one.doubts[0]
        for change in instead[:_MOST_CANDIDATES]:
            for other in _candidates(grid, _joined(one.layout.options, change), given, [cause]):
                note = f"{grid.sheet.place}: {cause}, so it is read with {other.options(given)}."
                other.reading.notes.insert(0, note)
                tried.append(other)
    passed = [one for one in tried if not one.doubts]
    if len(passed) > 1:  # readings that give the same plays are one
        distinct = {tuple(map(told, one.reading.plays)): one for one in reversed(passed)}
        passed = [*reversed(distinct.values())]
    if len(passed) != 1:
        raise _several(grid, given, passed) if passed else _none(grid, given, tried)
    return passed[0]


def _candidates(
    grid: Grid, options: Options, given: Options, asked: list[str]
) -> Iterator[Candidate]:
    try:
        reading = read_table(layout := lay_out(grid, options))
    except Open as left:
        for answer in left.answers:
            if (more := _joined(options, answer)) != options:
                yield from _candidates(grid, more, given, [*asked, left.question])
        return
    said = {{"low-score": "score", "rows": "play"}.get(role, role) for role in given} | set(given)
    doubts = [doubt for doubt in Proof(layout, reading).doubts() if doubt.role not in said]
    yield Candidate(layout, reading, asked, doubts)


def _joined(options: Options, change: Options) -> Options:
    if not (skip := change.get("skip")):
        return {**options, **change}
    skips = ",".join(dict.fromkeys(filter(None, (*options.get("skip", "").split(","), skip))))
    return {role: text for role, text in options.items() if text != skip} | {"skip": skips}


def _several(grid: Grid, given: Options, passed: list[Candidate]) -> InputError:
    asked = "; ".join(dict.fromkeys(question for one in passed for question in one.questions))
    lines = [f"{grid.sheet.place} can be read in {len(passed)} ways: {asked}. Add one of these:"]
    for one in passed:
        count = count_words(len(plays := one.reading.plays), "play")
        first = f" In the first, {told(plays[0])}." if plays else ""
        lines.append(f"  {one.options(given)}\n      {count}.{first}")
    return InputError("\n".join(lines))


def _none(grid: Grid, given: Options, tried: list[Candidate]) -> InputError:
    marked = {"date", "winner"} & set(map(grid.role, grid.own))
    cards = not marked and cells.WORDS["card"] & set(map(key, grid.headers))
    what = "fits no reading"
    if cards:
        what = f"looks like a list of cards, not a log of plays: it has {quoted(grid.headers)}"
    elif all(one.questions[:1] == [WHO_PLAYED] for one in tried):
        what = f"has no players that the data bear out, among {quoted(grid.headers)}"
    fix = "Say which it is with --column player=HEADER, or with --column players=Ann,Bo."
    fix = "If one of these is right, add it:" if tried else fix
    lines = [f"{grid.sheet.place} {what}. {fix}"]
    lines += [f"  {one.options(given)}\n      But {one.doubts[0].cause}." for one in tried[:8]]
    results = [one.reading.plays for one in tried if one.layout.has_results]
    plays = not cards and any(marked or plays[1:] for plays in results)
    return (InputError if plays else NotALog)("\n".join(lines))
