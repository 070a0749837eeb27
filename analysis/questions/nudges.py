"""Small changes to a game's rules: what a check varies, and what a fix may try."""

from collections.abc import Iterable
from typing import Any

from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import plain, span
from ludometry.analysis.studies.axes import declaration, interleaved

_FIRST_COLUMNS = ("cost", "price", "count", "copies")


def nearby(game: Game, *names: str, steps: int = 3, entries: bool = False) -> list[Changes]:
    """Changes to one rule each, the nearest first: other options, or some steps either way.

    A step is 1, or a tenth of a larger value. A list moves as a whole, or else by its `entries`.
    Rules that the game lacks are passed over.
    """
    rules = game.ruleset.values
    known = [name for name in names if name.partition(".")[0] in rules or name in rules]
    if entries:
        known = [key for name in known for key in _entries(name, rules.get(name))]
    rings = (_rings(game, name, steps, 0.1) for name in known)
    return [it for ring in interleaved(rings) for it in ring]


def _entries(name: str, value: Any) -> list[str]:
    return [f"{name}.{n + 1}" for n in range(len(value))] if isinstance(value, list) else [name]


def rules_named(game: Game, typed: str) -> list[str]:
    """A rule by its proper name, or every number in a table or in one of its rows."""
    if cells := [it for it in game.rules if plain(it).startswith(f"{plain(typed)}.")]:
        return cells
    name, declared, _ = declaration(game, typed)
    if declared is not None:
        return [name]
    counts = game.spec.parameters.items()
    return [key for key, it in counts if it.cells and it.cells.component == name]


def any_small_change(game: Game) -> list[Changes]:
    """Other readings, then steps in the other rules, then in the numbers of the game's tables."""
    declared = game.spec.parameters.items()
    rules = [name for name, it in declared if it.origin != "reading" and name != game.spec.seats]
    filled = (name for name, value in game.ruleset.values.items() if value)
    cells = [name for name in filled if name not in game.spec.parameters]
    cells.sort(key=lambda name: plain(name.rpartition(".")[2]) not in _FIRST_COLUMNS)
    near = nearby(game, *rules, steps=3), nearby(game, *cells, steps=2, entries=True)
    return [*other_readings(game), *near[0], *near[1]]


def other_readings(game: Game) -> list[Changes]:
    """Each reading that is not today's, alone."""
    declared = game.spec.parameters.items()
    names = [name for name, it in declared if it.origin == "reading"]
    return [it for name in names for it in nudges(game, name)]


def nudges(game: Game, name: str) -> list[Changes]:
    """A rule's other options, or its numbers a quarter lower and higher. A table has none."""
    return next(iter(_rings(game, name, 1, 0.25)), [])


def _rings(game: Game, name: str, steps: int, part: float) -> Iterable[list[Changes]]:
    """The values one step from today's, then two, and so on."""
    _, declared, today = declaration(game, name)
    if declared is None or (declared.kind == "choice" and declared.length):
        return
    if declared.kind in ("choice", "bool"):
        options: list[Any] = [] if declared.length else declared.options or [False, True]
        yield [{name: it} for it in options if it != today]
        return
    low, high = span(declared, today)
    seen = [list(today) if declared.length else today]

    def moved(value: Any, by: int) -> Any:
        if declared.kind == "int":
            return int(min(max(value + by * max(round(abs(value) * part), 1), low), high))
        return round(min(max(value + by * part * (abs(value) or high - low), low), high), 6)

    for step in range(1, steps + 1):
        ring: list[Changes] = []
        for by in (-step, step):
            value = [moved(it, by) for it in today] if declared.length else moved(today, by)
            if value not in seen:
                seen.append(value)
                ring.append({name: value})
        yield ring
