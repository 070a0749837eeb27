"""A designer's targets: a band for a metric, or a direction to push it in."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.stats.bands import Band
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.space import texts
from ludometry.analysis.tables import parse_number

Targets = Mapping[str, Any] | Iterable[str] | str
"""GOALs as they are typed; or each metric with a number, `(low, high)`, `"min"` or `"max"`."""

_FORMS = "win=0.5, rounds=3..8, rounds=3.., rounds=..8, min:rounds or max:rounds"
_DIRECTIONS = {"max": 1, "min": -1}


@dataclass(frozen=True, kw_only=True)
class Goal(Band):
    """A metric is wanted from `low` to `high` or, with a `direction` of 1 or -1, high or low."""

    metric: Metric
    direction: int = 0

    @property
    def scale(self) -> float:
        """The unit in which goals on different metrics are weighed: the margin."""
        return self.metric.margin or 1.0

    def met(self, found: Estimate | None) -> bool:
        """Whether the whole interval is in the band. A direction has no band to miss."""
        if found is None or not found.n:
            return False
        return bool(self.direction or self.contains(found))

    def missed(self, found: Estimate | None) -> bool:
        """Whether the whole interval is outside the band."""
        return found is None or not found.n or self.excludes(found)

    def __str__(self) -> str:
        scale, unit = (100, "%") if self.metric.share else (1, "")
        low, high = (f"{end * scale:z,.10g}{unit}" for end in (self.low, self.high))
        if self.direction:
            wanted = f"as {'high' if self.direction > 0 else 'low'} as possible"
        elif math.isinf(self.low) or math.isinf(self.high):
            wanted = f"at most {high}" if math.isinf(self.low) else f"at least {low}"
        else:
            wanted = f"from {low} to {high}"
        return f"{self.metric.name} {wanted}"

    def to_dict(self) -> dict[str, Any]:
        """The goal in the JSON output."""
        aim = {1: "max", -1: "min", 0: "band"}[self.direction]
        return {"metric": self.metric.name, "aim": aim, "low": self.low, "high": self.high}


def goals_of(game: Game, targets: Targets) -> tuple[Goal, ...]:
    """The goals that a designer gave. A single number stands for a margin on either side of it."""
    pairs = targets.items() if isinstance(targets, Mapping) else map(_split, texts(targets))
    goals = tuple(dict.fromkeys(_goal(game.metric(name), wanted) for name, wanted in pairs))
    if not goals:
        raise InputError(f"say what to aim for with --target, as in {_FORMS}.")
    for goal in goals:
        if any(it.metric == goal.metric and it.direction * goal.direction < 0 for it in goals):
            raise InputError(f"`{goal.metric.name}` cannot be both min: and max:. Keep one.")
    return goals


def _split(text: str) -> tuple[str, str]:
    direction, colon, name = (part.strip() for part in str(text).partition(":"))
    if colon and direction.lower() in _DIRECTIONS:
        return name, direction
    name, equals, wanted = (part.strip() for part in str(text).partition("="))
    if not (name and equals) or {"<", ">"} & set(text):
        raise InputError(f"--target cannot read `{text}`. Write it like {_FORMS}.")
    return name, wanted


def _goal(metric: Metric, wanted: Any) -> Goal:
    if isinstance(wanted, str) and wanted.lower() in _DIRECTIONS:
        return Goal(metric=metric, direction=_DIRECTIONS[wanted.lower()])
    ends = wanted.split("..", 1) if isinstance(wanted, str) and ".." in wanted else wanted
    if not isinstance(ends, list | tuple):
        centre = _number(metric, wanted)
        return Goal(*(round(centre + side * metric.margin, 12) for side in (-1, 1)), metric=metric)
    if len(ends) == 2:
        if all(isinstance(end, str) for end in ends) and ends[1].strip().endswith("%"):
            ends = [ends[0].strip() and ends[0].strip(" %") + "%", ends[1]]  # as in 45..55%
        low, high = (
            no_end if end is None or not str(end).strip() else _number(metric, end)
            for end, no_end in zip(ends, (-math.inf, math.inf), strict=True)
        )
        if low == high:
            return _goal(metric, low)
        if low < high and (math.isfinite(low) or math.isfinite(high)):
            return Goal(low, high, metric=metric)
    raise InputError(f"the target for `{metric.name}` must run from low to high, not `{wanted}`.")


def _number(metric: Metric, given: Any) -> float:
    text = str(given).strip()
    number = parse_number(text.removesuffix("%"), decimal=".")
    if number is None:
        raise InputError(f"the target for `{metric.name}` is a number, not `{given}`: {_FORMS}.")
    number /= 100 if text.endswith("%") else 1
    if metric.share and not 0 <= number <= 1:
        raise InputError(f"`{metric.name}` is a share, from 0 to 1: write 0.5 or 50%, not {given}.")
    return number
