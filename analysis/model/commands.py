"""The command line that repeats a result, and the rules that it changes."""

import shlex
from collections.abc import Sequence
from os import PathLike
from typing import Any

from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import LEARNED, Players
from ludometry.analysis.model.rules.values import spell

_ADVISING = ("ask", "balance", "report", "cards")


def for_advice(game: Game, players: Players | None = None) -> Players:
    """The players that were named, or else learned ones, unless a style has taken that name."""
    if players is not None:
        return players
    return "baseline" if LEARNED in game.spec.styles else LEARNED


def command(
    name: str,
    game: Game,
    *words: Any,
    players: Sequence[object] = (),
    seed: int = DEFAULT_SEED,
) -> str:
    """The command line that repeats a result."""
    parts = ["ludometry", name, game.source, *map(str, words)]
    for key, value in game.changes.items():
        in_memory = key in game.spec.components and not isinstance(value, str | PathLike)
        parts += ["--set", f"{key}={'FILE' if in_memory else spell(value)}"]
    for role, header in game.columns.items():
        parts += ["--column", f"{role}={header}"]
    names = [str(player) for player in players]
    if set(names) - {str(for_advice(game)) if name in _ADVISING else "baseline"}:
        parts += ["--players", names[0] if len(set(names)) == 1 else ",".join(names)]
    if seed != DEFAULT_SEED:
        parts += ["--seed", str(seed)]
    return shlex.join(parts)


def changed_rules(before: Game, after: Game) -> dict[str, Any]:
    """The parameters of `after` whose values are not those of `before`."""
    old = before.ruleset.values
    return {name: value for name, value in after.rules.items() if old.get(name) != value}
