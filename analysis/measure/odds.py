"""`odds`: one piece of chance, exactly and as the game's own kernels sample it."""

import importlib
import math
import textwrap
import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import (
    DEFAULT_SEED,
    MOST_GAMES,
    by_effort,
    checked_seed,
    thread_count,
    whole,
)
from ludometry.analysis.base.progress import progress
from ludometry.analysis.base.threads import in_order
from ludometry.analysis.display import plots
from ludometry.analysis.display.bars import bar
from ludometry.analysis.display.results import Block, Result, TextTable
from ludometry.analysis.display.wording import figures, phrase, titled
from ludometry.analysis.measure.borrowing import Outgrown, borrowing
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.listings import mechanics
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.rules.packing import fields_of, pack
from ludometry.analysis.model.rules.spec import Derived, Mechanic
from ludometry.analysis.model.rules.values import checked, find, spell, under_rules
from ludometry.analysis.play.compiling import compiled
from ludometry.analysis.stats.estimates import Estimate, Moments, wilson
from ludometry.kernels.engine.sampling import WIDEST_OUTCOME, sampling_entry
from ludometry.kernels.kit.language import is_kernel
from ludometry.kernels.kit.records import layout

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_SMALLEST_BLOCK, _LARGEST_BLOCK = 1 << 19, 1 << 23
_RAREST_SHOWN = 5e-6
_FALSE_ALARMS = 1e-6


@dataclass(frozen=True)
class Outcome:
    """One value's chance, and that of it or more. The exact ones may be unknown: None."""

    value: int
    exact: float | None
    simulated: Estimate
    at_least: float | None
    simulated_at_least: Estimate


@dataclass(frozen=True, repr=False, eq=False)
class Odds(Result):
    """The distribution of one mechanic's outcome."""

    mechanic: str
    arguments: dict[str, Any]
    declared: Mechanic
    outcomes: list[Outcome]
    mean: Estimate
    seconds: float

    @property
    def exact_mean(self) -> float | None:
        """The mean of the exact distribution."""
        if self.outcomes[0].exact is None:
            return None
        return math.fsum(it.value * (it.exact or 0) for it in self.outcomes)

    @property
    def agrees(self) -> bool:
        """False if the sample is too far from the exact odds for luck to explain."""
        from scipy.special import betainc

        trials = self.mean.n
        for it in self.outcomes if self.exact_mean is not None else ():
            count, chance = round(it.simulated.mean * trials), min(it.exact or 0.0, 1.0)
            at_least = betainc(count, trials - count + 1, chance) if count else 1.0
            at_most = betainc(trials - count, count + 1, 1 - chance) if count < trials else 1.0
            if 2 * min(at_least, at_most) < _FALSE_ALARMS / len(self.outcomes):
                return False
        return True

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each outcome."""
        import pandas as pd

        rows = [
            {
                "value": it.value,
                "exact": it.exact,
                **it.simulated.to_dict(),
                "at_least": it.at_least,
            }
            for it in self.outcomes
        ]
        return pd.DataFrame(rows).rename(columns={"mean": "simulated"})

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        return {
            "mechanic": self.mechanic,
            "arguments": self.arguments,
            "outcomes": [vars(it) for it in self.outcomes],
            "mean": {"exact": self.exact_mean, "simulated": self.mean},
            "timing": {"seconds": self.seconds, "trials": self.mean.n},
        }

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        shown = self._listed()
        tallest = max(map(_chance, shown))
        rows = [
            [
                self._label(it.value),
                "" if it.exact is None else f"{it.exact:.4%}",
                *figures(it.simulated, share=True),
                phrase(it.simulated_at_least, share=True)
                if it.at_least is None
                else f"{it.at_least:.4%}",
                bar(_chance(it) / tallest),
            ]
            for it in shown
        ]
        given = " ".join(f"{name}={spell(value)}" for name, value in self.arguments.items())
        header = ["Outcome", "Exact", "Sampled", "95% interval", "At least", ""]
        exact = "" if self.exact_mean is None else f"exactly {self.exact_mean:z.6f}, "
        blocks: list[Block] = [
            f"{self.declared.meaning}{f' ({given})' if given else ''}.",
            TextTable(self.declared.outcome, header, rows, [*header[:3], "At least"]),
            f"Mean: {exact}sampled {phrase(self.mean)} in {self.mean.n:,} trials.",
        ]
        if len(shown) < len(self.outcomes):
            blocks.append(f"{len(self.outcomes) - len(shown)} very rare outcomes are not listed.")
        if not self.agrees:
            blocks.append(
                "Warning: the sample and the exact odds differ by more than luck. If you have "
                "edited this rule, trust the sample: the exact column is for the rule as it was."
            )
        return blocks

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The exact chances as bars, and the sampled ones as dots with their intervals."""
        with plots.chart(ax, self.declared.meaning) as ax:
            self.draw(ax)
        return ax

    def draw(self, ax: "Axes", small: bool = False) -> None:
        """The chart without its title. A small one is named, and has no legend."""
        from matplotlib.ticker import MaxNLocator

        shown = self._listed()
        values = [it.value for it in shown]
        means, lows, highs = np.transpose(
            [(it.simulated.mean, it.simulated.low, it.simulated.high) for it in shown]
        )
        if self.exact_mean is not None:
            ax.bar(values, [_chance(it) for it in shown], color=plots.COLOURS[5], label="Exact")
        label = f"{self.mean.n:,} trials"
        ax.errorbar(values, means, [means - lows, highs - means], fmt="k.", label=label)
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        if self.declared.labels:
            ax.set_xticks(values, [self._label(value).replace(" ", "\n") for value in values])
        ax.set(xlabel=textwrap.fill(self.declared.outcome, 36 if small else 80), ylabel="Chance")
        ax.set_ylim(0, max(highs) * (1.05 if small else 1.2))
        plots.percent_axis(ax.yaxis)
        if small:
            ax.set_title(titled(self.mechanic), size=10.5)
        else:
            ax.legend(ncols=2, loc="upper right")

    def _listed(self) -> list[Outcome]:
        return [
            it for it in self.outcomes if it.simulated.mean or not 0 < _chance(it) < _RAREST_SHOWN
        ]

    def _label(self, value: int) -> str:
        labels = self.declared.labels
        return f"{labels[value]} ({value})" if 0 <= value < len(labels) else str(value)


def _chance(outcome: Outcome) -> float:
    return outcome.simulated.mean if outcome.exact is None else outcome.exact


@overload
def odds(game: GameLike, /) -> Result: ...
@overload
def odds(
    game: GameLike, mechanic: str, arguments: Mapping[str, Any] | None = None, /, **options: Any
) -> Odds: ...
def odds(
    game: GameLike,
    mechanic: str | None = None,
    arguments: Mapping[str, Any] | None = None,
    /,
    *,
    trials: int | None = None,
    seed: int = DEFAULT_SEED,
    effort: str = "standard",
    threads: int | None = None,
    **more: Any,
) -> Result:
    """The odds of one of a game's mechanics, or without one a list of them.

    Its arguments go in a mapping, or as keywords.
    """
    game = load(game)
    if mechanic is None:
        return mechanics(game)
    name = find("mechanic", mechanic, game.spec.odds)
    given = checked_arguments(game, name, {**(arguments or {}), **more})
    usual = by_effort(effort, 100_000, 1_000_000, 10_000_000)
    trials = whole("trials", usual if trials is None else trials, 1, MOST_GAMES)
    seed, threads = checked_seed(seed), thread_count(threads)
    exact = exact_odds(game, name, given)
    counts, seconds = _sample(game, name, given, trials, seed, threads, exact is not None)
    outcomes = _outcomes(exact, counts, trials)
    total = sum(value * count for value, count in counts.items())
    squares = sum(count * (value - total / trials) ** 2 for value, count in counts.items())
    moments = Moments([trials], [total], [squares], [set(counts) <= {0, 1}])
    return Odds(name, given, game.spec.odds[name], outcomes, moments.estimate(0), seconds)


def _outcomes(
    exact: Mapping[int, float] | None, counts: Mapping[int, int], trials: int
) -> list[Outcome]:
    outcomes = []
    tail, seen = 0.0, 0
    for value in sorted({*counts, *(exact or ())}, reverse=True):
        chance, count = exact.get(value, 0.0) if exact else None, counts.get(value, 0)
        tail, seen = min(tail + (chance or 0), 1.0), seen + count
        at_least = tail if exact else None
        outcomes.append(
            Outcome(value, chance, wilson(count, trials), at_least, wilson(seen, trials))
        )
    return outcomes[::-1]


def arguments_under(game: Game, mechanic: str) -> dict[str, Derived]:
    """A mechanic's arguments, with their defaults and ranges under the game's rules."""
    return {
        name: game.ruleset.with_options(under_rules(declared, game.ruleset.values))
        for name, declared in game.spec.odds[mechanic].arguments.items()
    }


def checked_arguments(game: Game, mechanic: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The value of each of a mechanic's arguments."""
    declared = arguments_under(game, mechanic)
    values = {name: argument.default for name, argument in declared.items()}
    values |= {find("argument", key, declared, f"`{mechanic}`"): it for key, it in given.items()}
    return {name: checked(name, value, declared[name]) for name, value in values.items()}


def exact_odds(game: Game, mechanic: str, given: Mapping[str, Any]) -> dict[int, float] | None:
    """The chance of each outcome, from the game's own `EXACT` or that of its built-in game."""
    calculation = own = game.code.hook("EXACT", {}).get(mechanic)
    if calculation is None and game.base is not None:
        module = f"ludometry.analysis.games.{game.base.replace('-', '_')}.odds"
        calculation = importlib.import_module(module).EXACT.get(mechanic)
    if calculation is None:
        return None
    arguments = checked_arguments(game, mechanic, given)
    try:
        with game.code.running(), nullcontext() if own else borrowing(game, passing=InputError):
            found = calculation(game, arguments)
    except Outgrown:
        return None
    if abs(sum(map(float, found.values())) - 1) > 1e-9:
        raise InputError(f"the exact chances of `{mechanic}` do not add up to 1.")
    return {int(value): float(found[value]) for value in sorted(found)}


def _sample(
    game: Game,
    name: str,
    given: Mapping[str, Any],
    trials: int,
    seed: int,
    threads: int,
    backed: bool,
) -> tuple[dict[int, int], float]:
    mechanic = game.code.hook("ODDS", {}).get(name)
    if not is_kernel(mechanic):
        raise InputError(f"{game.code.module.__file__}: `ODDS` needs a kernel for `{name}`.")
    declared = arguments_under(game, name)
    packed = np.zeros(1, layout(fields_of(declared)))
    pack(packed[0], declared, given)
    total = np.zeros(2 * WIDEST_OUTCOME + 1, np.int64)
    examples = (0, 0, 0, game.packed, packed, total)
    entry = compiled(
        game, f"the odds of `{name}`", lambda: sampling_entry(mechanic, backed), examples
    )

    size = min(max(trials // 16, _SMALLEST_BLOCK), _LARGEST_BLOCK)

    def work(block: int) -> Any:
        counts = np.zeros_like(total)
        with game.code.lending(game.packed, packed) as lent:
            entry(seed, block, min(size, trials - block * size), *lent, counts)
        return counts

    blocks = range(-(-trials // size))
    with game.code.running(), progress(f"Sampling {name}", len(blocks)) as advance:
        began = time.perf_counter()
        for done, counts in enumerate(in_order(work, blocks, threads), 1):
            total += counts
            advance(done)
        seconds = time.perf_counter() - began
    return {int(at) - WIDEST_OUTCOME: int(total[at]) for at in total.nonzero()[0]}, seconds
