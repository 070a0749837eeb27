"""What a game records and offers, found by reading its source and playing it a little."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ludometry.analysis.plain.bots import at_random, kind_of
from ludometry.analysis.plain.box import Bot, Box
from ludometry.analysis.plain.cards import Card
from ludometry.analysis.plain.guarding import Mistake, guarded
from ludometry.analysis.plain.piles import Pile
from ludometry.analysis.plain.sitting import Sitting
from ludometry.analysis.plain.stepping import in_step, wait
from ludometry.analysis.plain.table import Player, Table

_GAMES, _DECISIONS = 200, 4000
"""Each bot plays until it has had so many of either."""
_PILE = 8


@dataclass
class Survey:
    """`records` has the values seen for a name, and whether it is a player's."""

    records: dict[tuple[str, bool], list[Any]] = field(default_factory=lambda: defaultdict(list))
    lengths: list[int] = field(default_factory=list)
    rounds: list[int] = field(default_factory=list)
    words: Counter[str] = field(default_factory=Counter)
    cards: Counter[str] = field(default_factory=Counter)
    """How often each word and card was the kind of an option."""


def surveyed(box: Box, bots: Iterable[Bot]) -> Survey:
    """A few games of random players, and of each bot. A mistake is left for a real run to show."""
    found, offered = Survey(), Counter[Any]()

    def noting(table: Table, player: Player, question: str, options: list[Any]) -> Any:
        offered.update(options)
        return at_random(table, player, question, options)

    for bot in (noting, *bots):
        for sitting in samples(box, [bot] * box.seats):
            for (name, seat), value in sitting.records.items():
                found.records[name, seat is not None].append(value)
            found.lengths.append(len(sitting.choices))
            found.rounds.append(sitting.table.round)
    for option, times in offered.items():
        parts = option if isinstance(option, tuple) else (option,)
        for part in [it for it in parts if kind_of(it) and kind_of(it) == kind_of(option)][:1]:
            kinds = found.cards if isinstance(part, Card) else found.words
            kinds["pass" if part is None else str(part)] += times
    return found


def samples(box: Box, bots: Sequence[Bot], watched: bool = False, part: float = 1) -> list[Sitting]:
    """The first games of seed 0, up to the first that fails."""
    played, left = [], part * _DECISIONS
    with guarded(seconds=1):
        for index in range(int(part * _GAMES)):
            try:
                played.append(Sitting(box, 0, index, bots, watched).run())
            except Mistake:
                break
            if (left := left - len(played[-1].choices)) <= 0:
                break
    return played


def clutter(box: Box) -> int:
    """About how many numbers a game ends with on the table, which is what a decision costs."""

    def size(value: Any, depth: int) -> int:
        if isinstance(value, Pile):
            return _PILE
        inside = value.values() if isinstance(value, Mapping) else value
        if depth > 3 or not isinstance(value, Mapping | list | tuple | set):
            return 1
        return 2 + sum(size(it, depth + 1) for it in inside)

    ends = samples(box, [at_random] * box.seats, part=0.05)
    tables = ([vars(it) for it in (end.table, *end.players)] for end in ends)
    return max(
        (sum(size(it, 0) for each in table for it in each.values()) for table in tables), default=0
    )


def repeats(box: Box, at_once: int) -> bool:
    """Whether some games go the same way a second time, when so many are played at once."""

    def waiting(table: Table, player: Player, question: str, options: list[Any]) -> Any:
        return wait([at_random(table, player, question, options)])[0]

    def trace(sitting: Sitting) -> str:
        return repr((sitting.index, sitting.choices, sitting.shares, sitting.records))

    first = samples(box, [at_random] * box.seats, part=0.25)
    again = (Sitting(box, 0, it.index, [waiting] * box.seats) for it in first)
    with guarded(), suppress(Mistake):
        return {*map(trace, in_step(again, list, at_once))} == {*map(trace, first)}
    return False


def calls(
    sources: Iterable[bytes], method: str, arguments: int
) -> Iterator[tuple[str, str | None]]:
    """Each call of a method: what it is called on, and its first argument if that is a word."""
    for node in _nodes(sources):
        match node:
            case ast.Call(ast.Attribute(holder, name), [first, *more]) if (name, len(more) + 1) == (
                method,
                arguments,
            ):
                word = first.value if isinstance(first, ast.Constant) else None
                yield ast.unparse(holder), word if isinstance(word, str) else None


def counts_rounds(sources: Iterable[bytes]) -> bool:
    """Whether the code ever sets `round` on something."""
    return any(
        isinstance(node, ast.Attribute) and node.attr == "round" and type(node.ctx) is ast.Store
        for node in _nodes(sources)
    )


def _nodes(sources: Iterable[bytes]) -> Iterator[ast.AST]:
    for source in sources:
        try:
            yield from ast.walk(ast.parse(source))
        except (SyntaxError, ValueError):  # a file that the game does not import
            continue
