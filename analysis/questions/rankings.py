"""Choosing what an answer is about: the extreme of some figures, or a round robin's winner."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import Statistic, worst_of

_PILOT = 1 / 4


@dataclass(frozen=True)
class RoundRobin:
    """The entrant whose worst match is best, and its `rivals`, the toughest first."""

    best: str
    rivals: list[str]
    meeting: Callable[[str, str], Statistic]

    def worst_match(self, level: Callable[[Scenario], float]) -> Statistic:
        """The best entrant's lowest result. It stops at one that is no more than `level`."""
        matches = [self.meeting(self.best, rival) for rival in self.rivals]
        return worst_of(f"{self.best} in its worst match", matches, level)


def safest(
    name: str, entrants: Sequence[str], meeting: Callable[[str, str], Statistic]
) -> Statistic:
    """The worst match of whichever entrant is safest in the scenario."""

    def values(scenario: Scenario) -> Any:
        ranking = round_robin(scenario, entrants, meeting)
        return ranking.worst_match(lambda _: -math.inf).values(scenario)

    return replace(meeting(entrants[0], entrants[1]), name=name, values=values)


def pick(
    scenario: Scenario, statistics: Mapping[str, Statistic], score: Callable[[float], float]
) -> str:
    """The figure whose mean scores highest, on luck of its own."""
    pilot = scenario.afresh().smaller(_PILOT)
    found = scenario.each(lambda it: it.find(pilot), statistics.values())
    scores = {name: score(it.mean) for name, it in zip(statistics, found, strict=True) if it}
    if not scores:
        raise Inapplicable("none of the cases that it compares can be played")
    return max(scores, key=scores.__getitem__)


def round_robin(
    scenario: Scenario, entrants: Sequence[str], meeting: Callable[[str, str], Statistic]
) -> RoundRobin:
    """Rank on luck of its own, so that the winner's figures are not flattered by the choice."""
    pilot = scenario.afresh().smaller(_PILOT)
    pairs = [(one, other) for one in entrants for other in entrants if one != other]
    found = scenario.each(lambda pair: meeting(*pair).find(pilot), pairs)
    means = {pair: it.mean for pair, it in zip(pairs, found, strict=True) if it}
    if not means:
        raise Inapplicable("there are not two to compare")
    rivals = {
        one: sorted((b for a, b in means if a == one), key=lambda other: means[one, other])
        for one in dict.fromkeys(one for one, _ in means)
    }
    best = max(rivals, key=lambda one: means[one, rivals[one][0]])
    return RoundRobin(best, rivals[best], meeting)
