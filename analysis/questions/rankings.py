"""Choosing what an answer is about: the extreme of some figures, or a round robin's winner."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ludometry.analysis.measure.trials import Inapplicable, Trial
from ludometry.analysis.questions.figures import Figure, worst_of

_PILOT = 1 / 4


@dataclass(frozen=True)
class Ranking:
    """The entrant whose worst match is best, and its `rivals`, the toughest first."""

    best: str
    rivals: list[str]
    meeting: Callable[[str, str], Figure]

    def worst_match(self, level: Callable[[Trial], float]) -> Figure:
        """The best entrant's lowest result. It stops at one that is no more than `level`."""
        matches = [self.meeting(self.best, rival) for rival in self.rivals]
        return worst_of(f"{self.best} in its worst match", matches, level)


def safest(name: str, entrants: Sequence[str], meeting: Callable[[str, str], Figure]) -> Figure:
    """The worst match of whichever entrant is safest in the trial."""

    def values(trial: Trial) -> Any:
        ranking = round_robin(trial, entrants, meeting)
        return ranking.worst_match(lambda _: -math.inf).values(trial)

    return replace(meeting(entrants[0], entrants[1]), name=name, values=values)


def pick(trial: Trial, figures: Mapping[str, Figure], score: Callable[[float], float]) -> str:
    """The figure whose mean scores highest, on luck of its own."""
    pilot = trial.afresh().smaller(_PILOT)
    found = trial.each(lambda it: it.find(pilot), figures.values())
    scores = {name: score(it.mean) for name, it in zip(figures, found, strict=True) if it}
    if not scores:
        raise Inapplicable("none of the cases that it compares can be played")
    return max(scores, key=scores.__getitem__)


def round_robin(
    trial: Trial, entrants: Sequence[str], meeting: Callable[[str, str], Figure]
) -> Ranking:
    """Rank on luck of its own, so that the winner's figures are not flattered by the choice."""
    pilot = trial.afresh().smaller(_PILOT)
    pairs = [(one, other) for one in entrants for other in entrants if one != other]
    found = trial.each(lambda pair: meeting(*pair).find(pilot), pairs)
    means = {pair: it.mean for pair, it in zip(pairs, found, strict=True) if it}
    if not means:
        raise Inapplicable("there are not two to compare")
    rivals = {
        one: sorted((b for a, b in means if a == one), key=lambda other: means[one, other])
        for one in dict.fromkeys(one for one, _ in means)
    }
    best = max(rivals, key=lambda one: means[one, rivals[one][0]])
    return Ranking(best, rivals[best], meeting)
