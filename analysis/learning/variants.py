"""The rule sets near a game's own that a player also practises, so that it follows a change."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.brain import Brain, rule_differences
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.spec import Parameter
from ludometry.analysis.model.rules.values import bounds

_MOST_AT_ONCE = 4


def variants_of(game: Game, luck: np.random.Generator, most: int = 96) -> list[Game]:
    """Playable rule sets with a few changes each, which between them try each near value."""
    parameters, values = game.ruleset.parameters, game.ruleset.values
    singles = [(name, it) for name in values for it in _near(parameters[name], values[name])]
    count = min(most, 2 * len(singles))
    at_once = min(-(-len(singles) // max(count, 1)) + (len(values) > 3), _MOST_AT_ONCE)
    order = np.concatenate([luck.permutation(len(singles)) for _ in range(2 * _MOST_AT_ONCE)])
    found = []
    for places in order[: count * at_once].reshape(count, at_once):
        changes = dict(singles[place] for place in places)
        for attempt in (changes, dict([singles[places[0]]])):
            with suppress(InputError):
                found.append(game.with_rules(attempt))
                break
    return found


def _near(declared: Parameter, value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for place, entry in enumerate(value):
            near = list(_near(declared, entry))
            for other in near if declared.kind == "choice" else near[::3] + near[-1:]:
                yield [*value[:place], other, *value[place + 1 :]]
    elif declared.kind in ("choice", "bool"):
        yield from (it for it in declared.options or (False, True) if it != value)
    elif isinstance(value, int | float):
        low, high = bounds(declared)
        step = max(round(abs(value) / 4), 1) if declared.kind == "int" else abs(value) / 4
        step = step or (high - low) / 10
        moved = (min(max(value + by * step, low), high) for by in (-2, -1, 1, 2))
        yield from dict.fromkeys(round(it, 6) for it in moved if it != value)


def reach_of(home: Mapping[str, Any], games: Sequence[Game]) -> dict[str, list[float]]:
    """For each input that tells of a changed rule, the least and the most that was practised."""
    tried = [rule_differences(home, it.ruleset.values) for it in games]
    names = dict.fromkeys(name for it in tried for name in it)
    sizes = {name: [it.get(name, 0.0) for it in tried] for name in names}
    return {name: [min(values), max(values)] for name, values in sizes.items()}


def covers(brain: Brain, centre: Game, game: Game) -> bool:
    """Whether a brain that was trained on `centre` has practised every change that `game` makes."""
    values = game.ruleset.values
    changes = {name: it for name, it in values.items() if it != centre.ruleset.values.get(name)}
    try:
        same_tables = centre.ruleset.changed(changes).components == game.ruleset.components
    except InputError:
        return False
    reach, differences = brain.facts["reach"], rule_differences(brain.home, values)
    limits = {name: reach.get(name, (0, 0)) for name in (*reach, *differences)}
    inside = (low <= differences.get(name, 0) <= high for name, (low, high) in limits.items())
    return same_tables and all(inside)
