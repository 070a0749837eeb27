"""Numbers and lists as a person would write them, with no more digits than are known."""

import math
import shlex
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

from ludometry.analysis.estimates import Estimate
from ludometry.analysis.game import Game
from ludometry.analysis.limits import DEFAULT_SEED
from ludometry.analysis.rules.values import spell


def decimals(halfwidth: float) -> int:
    """The decimal places that show the first digit of an interval's half-width."""
    if not halfwidth > 1e-9:
        return 2 if math.isnan(halfwidth) else 0
    return min(max(math.ceil(-math.log10(halfwidth)), 0), 6)


def figures(found: Estimate, share: bool = False, signed: bool = False) -> tuple[str, str]:
    """The mean and the interval as text. A share is a percentage; a signed one, in points."""
    if found.n == 0:
        return "none", ""
    scale, unit = (100, " points" if signed else "%") if share else (1, "")
    places = decimals(found.halfwidth * scale)
    if signed and found.low * found.high > 0:  # an interval clear of 0 must not seem to reach it
        nearest = min(abs(found.low), abs(found.high)) * scale
        if round(nearest, places) == 0:
            places = min(decimals(nearest), places + 2)
    mean, low, high = (
        f"{value * scale:{'+' * signed}z,.{places}f}"
        for value in (found.mean, found.low, found.high)
    )
    if not found.halfwidth > 1e-9:
        return f"{found.mean * scale:{'+' * signed}z,.6g}{unit}", "" if found.n < 2 else "constant"
    return f"{mean}{unit}", f"{low} to {high}{'' if signed else unit}"


def phrase(found: Estimate, share: bool = False, signed: bool = False) -> str:
    """For example `61.7% (61.5 to 61.9%)`."""
    mean, interval = figures(found, share, signed)
    return f"{mean} ({interval})" if " to " in interval else mean


def listed(items: Iterable[object], last: str = "and") -> str:
    """For example `a, b and c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def who_played(players: Sequence[object]) -> str:
    """Which bots produced a result."""
    names = [str(player) for player in players]
    if len(set(names)) == 1:
        return f"{names[0]} bots in every seat"
    return listed(f"{name} in seat {seat}" for seat, name in enumerate(names, 1))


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
    if set(names) - {"baseline"}:
        parts += ["--players", names[0] if len(set(names)) == 1 else ",".join(names)]
    if seed != DEFAULT_SEED:
        parts += ["--seed", str(seed)]
    return shlex.join(parts)
