"""`dice`: the exact odds of some expressions, side by side."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.dice import anydice, limits, telling
from ludometry.analysis.dice.decks import Deck
from ludometry.analysis.dice.distributions import Distribution, plain
from ludometry.analysis.dice.notation import read
from ludometry.analysis.dice.rolls import Roll
from ludometry.analysis.display.results import Block, Result

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

Source = str | PathLike[str]


@dataclass(frozen=True, repr=False, eq=False)
class DiceOdds(Result):
    """A distribution for each expression, and notes on how they were read."""

    results: list[Distribution]
    notes: list[str]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each outcome of each expression."""
        import pandas as pd

        return pd.DataFrame(
            {"expression": it.expression, **row} for it in self.results for row in _outcomes(it)
        )

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        results = [
            {"expression": it.expression, "mean": float(it.mean), "outcomes": _outcomes(it)}
            for it in self.results
        ]
        return {"results": results, "notes": self.notes}

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        return [*telling.told(self.results), *self.notes]

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The chance of each outcome, or of each yes."""
        from ludometry.analysis.dice.charts import draw

        return draw(self.results, ax)


def _outcomes(result: Distribution) -> list[dict[str, float]]:
    return [
        {
            "value": plain(value),
            "chance": float(result.chance(value)),
            "at_least": float(result.at_least(value)),
        }
        for value in result.values
    ]


def dice(
    *expressions: Source | Iterable[Source],
    deck: Source | None = None,
    columns: Mapping[str, str] | None = None,
) -> DiceOdds:
    """The exact odds of expressions such as `3d6+2 > 2d8`, or of the outputs of AnyDice files.

    `deck` is a table of cards to draw from, and `columns` names its `count`, `name` or `sheet`.
    """
    sources = [it for given in expressions for it in (given if _is_many(given) else [given])]
    if not sources:
        raise InputError("give an expression, such as 3d6+2.")
    if columns and deck is None:
        raise InputError("--column is for a table of your own. Give one with --deck FILE.")
    cards = None if deck is None else Deck(Path(deck), columns)
    jobs: list[Roll | anydice.Program] = []
    steps = 0.0
    for source in map(str, sources):
        if anydice.is_a_file(source):
            jobs.append(anydice.Program(Path(source)))
            continue
        for expression in read(source):
            if len(jobs) == limits.ROWS:
                raise InputError(f"that is over the limit of {limits.ROWS} expressions at a time.")
            jobs.append(roll := Roll(expression, cards, steps))
            steps = roll.plan.steps
    results = [result for job in jobs for result in job.compute()]
    notes = [cards.note] if cards else []
    return DiceOdds(results, list(dict.fromkeys(notes + [it for job in jobs for it in job.notes])))


def _is_many(given: object) -> TypeGuard[Iterable[Source]]:
    return isinstance(given, Iterable) and not isinstance(given, str)
