"""A question's figure against its band, with no checks and no fix."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import sentence, uncapitalised
from ludometry.analysis.measure.borrowing import borrowing
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.questions.criteria import Criterion, Question
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import Measured
from ludometry.analysis.questions.views import fill
from ludometry.analysis.stats.bands import HIGH, LOW, WITHIN, Band
from ludometry.analysis.stats.estimates import Estimate

TOO_CLOSE = "Too close to call"
_GLANCE = 1 / 4
_LEANING = 0.5
"""In half-widths of its interval: a figure that is nearer to its band's edge leans neither way."""
_LEARNED_LOOKS = (1, 3)
"""Learned players' games are dear, so they play more only while the verdict is open."""


@dataclass(frozen=True, eq=False)
class Verdict:
    """What one question comes to in a `scenario`. Its figure is from the games of `settled`."""

    question: Question
    scenario: Scenario
    criterion: Criterion
    measured: Measured
    settled: Scenario

    def band_in(self, scenario: Scenario) -> Band:
        """What is healthy under some rules."""
        return band_of(scenario.game, self.question.id, self.criterion)

    @property
    def band(self) -> Band:
        """What is healthy."""
        return self.band_in(self.scenario)

    @property
    def figure(self) -> Estimate:
        """The figure that settles the question."""
        return self.measured.found

    @property
    def metric(self) -> Metric:
        """The figure's margin, and whether it is a share."""
        return self.criterion.statistic.metric(self.scenario.game)

    @property
    def side(self) -> int:
        """Where the figure's mean lies against the band."""
        return self.band.side(self.figure.mean)

    @property
    def sure(self) -> bool:
        """Whether its whole interval lies there."""
        return self.measured.settles(self.band)

    @property
    def healthy(self) -> bool | None:
        """None where the games cannot tell, or where no answer would be a fault."""
        return self.side == WITHIN if self.sure and not self.criterion.neutral else None

    @property
    def miss(self) -> float:
        """How far the figure is outside its band, in margins."""
        return self.band.distance(self.figure.mean) / (self.metric.margin or 1.0)

    def least_move(self, after: "Verdict") -> float:
        """How far the figure must move to count: beyond luck, the learners' spread and a margin."""
        return max(math.hypot(self.figure.halfwidth, after.figure.halfwidth), after.metric.margin)

    @property
    def unlearned(self) -> bool:
        """Whether it calls something useless, whose use the learners may only have missed."""
        return self.criterion.disuse and self.played_by == "practised"

    @property
    def played_by(self) -> str:
        """Where learned players were asked for, whether `practised` or `casual` ones played."""
        if self.measured.learners:
            return "practised"
        return "casual" if self.scenario.learned and self.measured.trace.games else ""

    @property
    def claim(self) -> str:
        """The verdict in a sentence."""
        claims = {
            LOW: self.criterion.low or "the figure is below the band that you set",
            WITHIN: self.criterion.within,
            HIGH: self.criterion.high or "the figure is above the band that you set",
        }
        claim = sentence(claims[self.side] + " (for casual players)" * (self.played_by == "casual"))
        if self.sure:
            return claim
        edge = min(abs(self.figure.mean - it) for it in (self.band.low, self.band.high))
        if edge < _LEANING * self.figure.halfwidth:
            return f"{TOO_CLOSE}."
        return f"{TOO_CLOSE}, but leaning to “{claim[:-1]}”."

    @property
    def rough(self) -> str:
        """The figure as one round number."""
        return self.criterion.statistic.roughly(self.scenario.game, self.figure)

    @property
    def one_figure(self) -> str:
        """That number in a sentence."""
        if self.criterion.in_100:
            gap = round(100 * self.figure.mean)
            games = f"{abs(gap) or 'no'} {'fewer' if gap < 0 else 'more'} game"
            return sentence(fill(self.criterion.in_100, f"{games}{'s' * (abs(gap) != 1)} in 100"))
        return self.criterion.reads and sentence(fill(self.criterion.reads, self.rough))

    def beside(self, later: "Verdict") -> str:
        """Today's figure. It has its own sentence if the later verdict is about another case."""
        if self.criterion.reads == later.criterion.reads and not self.criterion.in_100:
            return f"today {self.rough}"
        return f"today {uncapitalised(self.one_figure)[:-1]}"

    def to_dict(self) -> dict[str, Any]:
        """The verdict in the JSON output."""
        return {"healthy": self.healthy, "figure": self.figure, "claim": self.claim}


def looks_in(scenario: Scenario) -> Sequence[float]:
    """The parts of the usual games that a verdict plays in turn, for as long as it is open."""
    return _LEARNED_LOOKS if scenario.learned and not scenario.study.games else (1,)


def verdict_on(scenario: Scenario, question: Question, glance: bool = False) -> Verdict:
    """Measure a question, or raise `Inapplicable`. A `glance` may settle one that is no fault."""
    scenario = scenario.casual() if question.casual else scenario
    criterion = question.fit(scenario)
    band, statistic = band_of(scenario.game, question.id, criterion), criterion.statistic
    if glance and not scenario.study.games:
        first = statistic.measure(few := scenario.smaller(_GLANCE))
        no_fault = criterion.neutral or not band.side(first.found.mean)
        if no_fault and first.settles(band, early=True):
            return Verdict(question, scenario, criterion, first, few)
    looks = (1,) if criterion.neutral else looks_in(scenario)
    return Verdict(question, scenario, criterion, *statistic.settle(scenario, band, looks))


def verdict_if_any(scenario: Scenario, question: Question, glance: bool = True) -> Verdict | None:
    """The same, or None for a question that does not apply, or is not about these rules."""
    if question.proposes:
        return None
    try:
        with borrowing(scenario.study.game, passing=InputError):
            return verdict_on(scenario, question, glance)
    except Inapplicable:
        return None


def band_of(game: Game, question: str, criterion: Criterion) -> Band:
    """The band that `rules.toml` gives a question, or else the question's own."""
    band = criterion.band
    if (declared := game.spec.questions.get(question)) and not criterion.own_band:
        band = replace(band, **declared.model_dump(include={"low", "high"}, exclude_none=True))
    ends = [end for end in (band.low, band.high) if 1 < abs(end) < math.inf]
    if ends and criterion.statistic.metric(game).share and not criterion.own_band and declared:
        raise InputError(
            f"rules.toml, [questions.{question}]: this figure is a share, from 0 to 1: "
            f"write {ends[0] / 100:g} for {ends[0]:g}%."
        )
    even = 1 / game.seats if criterion.from_even else 0.0
    return Band(band.low + even, band.high + even)
