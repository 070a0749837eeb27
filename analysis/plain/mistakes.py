"""A failed game, explained: the designer's own lines, and what had just happened at the table."""

import linecache
import traceback
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from ludometry.analysis.plain import guarding
from ludometry.analysis.plain.bots import repeating
from ludometry.analysis.plain.cards import Card, Rules
from ludometry.analysis.plain.guarding import Mistake, Stuck, guarded
from ludometry.analysis.plain.sitting import Sitting
from ludometry.analysis.plain.table import Player, Table
from ludometry.analysis.plain.telling import Line, Story

_MOST_CALLS = 6
_MOST_LINES = 6
_LONGEST_LINE = 160


def explained(mistake: Mistake, again: str = "") -> str:
    """The message for a mistake. `again` is the command that repeats it."""
    sitting, error = mistake.sitting, mistake.__cause__
    assert error is not None
    calls = _own_calls(error, sitting.box.folder)
    code = sitting.box.play.__code__
    file, line = calls[-1][:2] if calls else (code.co_filename, code.co_firstlineno)
    parts = [f"{file}, line {line}: {_cause(error).rstrip('.')}."]
    for file, line, function in calls[-_MOST_CALLS:]:
        linecache.checkcache(file)
        source = linecache.getline(file, line).strip()
        parts += [f"  {Path(file).name}, line {line}, in {function}", f"    {source}"]
    parts.append(f"This was game {sitting.index} of seed {sitting.seed}.")
    if lines := _last_lines(sitting, isinstance(error, Stuck)):
        parts[-1] += " The last things that happened:"
        parts += [f"  {_spelt(it)}" for it in lines]
    return "\n".join(
        parts + [f"To play it again, with `print` and `breakpoint()`: {again}"] * bool(again)
    )


def _own_calls(error: BaseException, folder: Path) -> list[tuple[str, int, str]]:
    frames = traceback.extract_tb(error.__traceback__)
    calls = [
        (it.filename, it.lineno or 1, it.name)
        for it in frames
        if Path(it.filename).is_relative_to(folder)
        and "site-packages" not in Path(it.filename).relative_to(folder).parts
        and not Path(it.filename).is_relative_to(Path(__file__).parents[1])
    ]
    return [call for call, _ in groupby(calls)]


def _cause(error: BaseException) -> str:
    if isinstance(error, Stuck):
        return (
            f"the game ran for {guarding.MOST_SECONDS:g} seconds, which is the limit, without "
            "asking anyone to choose. Look for a loop that never ends"
        )
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    holder = error.obj if isinstance(error, AttributeError) else None
    if isinstance(holder, Card | Rules | Table | Player) and "has no attribute" in text:
        names = ", ".join(name for name in vars(holder) if not name.startswith("_")) or "nothing"
        has = {Card: "Its columns are", Rules: "rules.toml has, under [parameters],"}
        text += f". {has.get(type(holder), 'So far the game has set')} {names}"
    return text


def _last_lines(failed: Sitting, stuck: bool) -> list[Line]:
    """Nobody listens to a game that is played in bulk, so its choices are made again."""
    box, choices = failed.box, failed.choices
    again = Sitting(box, failed.seed, failed.index, [repeating(choices)] * box.seats)
    story = Story(again, skipping=len(choices) - 2 * _MOST_LINES)
    with guarded(seconds=0.2 if stuck else None):
        with suppress(Mistake):
            again.run()
        if not stuck:
            with suppress(Exception):  # the table may hold what made the game fail
                story.catch_up()
    return story.lines[-_MOST_LINES:]


def _spelt(line: Line) -> str:
    place = [f"Round {line.round}"] * bool(line.round)
    place += [] if line.seat is None else [f"Seat {line.seat + 1}"]
    text = line.text if len(line.text) <= _LONGEST_LINE else f"{line.text[:_LONGEST_LINE]}..."
    return f"{', '.join(place)}: {text}" if place else text
