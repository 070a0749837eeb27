"""Sentences computed from results."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version

from ludometry.analysis.display.results import markdown_text
from ludometry.analysis.display.wording import listed, who_played
from ludometry.analysis.measure.odds import Odds
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.rules.values import spell


@dataclass(frozen=True)
class Finding:
    """A claim, its evidence in words, and the command that repeats it."""

    claim: str
    evidence: str
    command: str = ""

    def __repr__(self) -> str:
        return f"{self.claim} {self.evidence}"

    def _repr_markdown_(self) -> str:
        text = f"> **{markdown_text(self.claim)}** {markdown_text(self.evidence)}"
        return f"{text}\n\n    {' '.join(self.command.splitlines())}" if self.command else text


def chances_in(odds: Odds) -> dict[int, float]:
    """The exact chances, unless there are none or a house rule has left them behind."""
    exact = odds.agrees and odds.exact_mean is not None
    return {it.value: (it.exact or 0.0) if exact else it.simulated.mean for it in odds.outcomes}


def mean_in(odds: Odds) -> float:
    """The mean outcome, by those chances."""
    return math.fsum(value * chance for value, chance in chances_in(odds).items())


def how_known(cases: Sequence[Odds]) -> str:
    """Where those chances come from."""
    trials = f"{cases[0].mean.n:,} trials of each case"
    if all(odds.agrees for odds in cases):
        return f"These chances are exact, and {trials} agree with them."
    return f"Where the exact odds do not fit the code, the chances are from {trials}."


def setting(study: Study) -> Finding:
    """What the report's figures come from."""
    game, players = study.game, study.lineup
    values, tables = game.defaults.values, game.defaults.components
    yours = [f"{key} = {spell(it)}" for key, it in game.rules.items() if it != values.get(key)]
    yours += [f"your own {key}" for key, it in game.components.items() if it != tables[key]]
    rules = f"the rules with {listed(yours)}" if yours else "the default rules"
    return Finding(
        "These are simulated games, and bots are not people.",
        f"Unless a finding says otherwise, it is for {rules}, with {who_played(players)}. "
        "Brackets hold 95% intervals.",
    )


def repeat(study: Study) -> Finding:
    """How to make the same report again."""
    again = command(
        "report", study.game, *study.budget_words(), players=study.lineup, seed=study.seed
    )
    made = f"This report was made by ludometry {version('ludometry')} with seed {study.seed}."
    return Finding("The same command gives the same figures.", made, again)
