"""The authors' aim for the four resources: each is worth the same, and amassing one loses badly."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ludometry.analysis.display.wording import listed
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.questions.criteria import Criterion, Fact, shown
from ludometry.analysis.questions.judging import band_of
from ludometry.analysis.questions.nudges import nearby
from ludometry.analysis.questions.rankings import pick
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import Statistic, highest_of, metric
from ludometry.analysis.questions.views import Among, Say, View
from ludometry.analysis.stats.bands import WITHIN, Band

COLOURS = {"food": "food", "weapon": "weapons", "technology": "technology", "monument": "monuments"}
CARDS = {
    "food": "food card",
    "weapon": "weapon",
    "technology": "technology card",
    "monument": "monument",
}
DECK = ("food_cards", "weapon_cards", "tech_cards")
EVEN = 1 / 4
LOSES_BADLY = Band(high=EVEN / 2)

WINS = metric("win_1").smaller(1 / 2)


def _extra(colour: str) -> Changes:
    return {f"handicap.{colour}.extra": 1}


def _amass(colour: str) -> Changes:
    return {f"handicap.{colour}.amass": True}


DEALT = {it: WINS.under(_extra(it)) for it in COLOURS}
AMASSING = {it: WINS.under(_amass(it)) for it in COLOURS}


@dataclass(frozen=True)
class Extremes:
    """The colours of which a card is worth most and least, and the one that is best to amass."""

    best: str
    worst: str
    amassed: str

    @classmethod
    def of(cls, scenario: Scenario) -> "Extremes":
        """They are picked on luck of their own."""
        best = pick(scenario, DEALT, float)
        rest = {colour: it for colour, it in DEALT.items() if colour != best}
        return cls(best, pick(scenario, rest, lambda it: -it), pick(scenario, AMASSING, float))

    @property
    def gap(self) -> Statistic:
        """How much more a seat wins with a card of the best colour than with one of the worst."""
        name = f"the lead of {COLOURS[self.best]} over {COLOURS[self.worst]}"
        return (DEALT[self.best] - DEALT[self.worst]).called(name)

    @property
    def amasser(self) -> Statistic:
        """The share of the seat that does best by amassing."""
        return AMASSING[self.amassed].called(f"the share for amassing {COLOURS[self.amassed]}")


def _spread(scenario: Scenario) -> Any:
    shares = [it.values(scenario) for it in DEALT.values()]
    return max(shares, key=np.mean) - min(shares, key=np.mean)


def equal_resources(scenario: Scenario) -> Criterion:
    """The first half settles it, unless that is met and the second is not."""
    ends = Extremes.of(scenario)
    best, worst = CARDS[ends.best], CARDS[ends.worst]
    spread = replace(ends.gap, name="the widest gap between two resources", values=_spread)
    highest = highest_of("the best share for amassing", list(AMASSING.values()))
    amassing, facts = _amassing(scenario, ends, highest)
    equal = "The four resources are about equally valuable"
    values = Criterion(
        statistic=ends.gap,
        reads=f"starting with one more {best}, in place of a {worst}, changes a seat's share of "
        "wins by {}",
        high=f"The resources are not equally valuable: a {worst} is worth less than a {best}. "
        + amassing,
        within=f"{equal}. {amassing}",
        invented=DECK,
        views=_views(scenario, ends),
        fixes=nearby(scenario.game, "monument_bonus", "monument_income", "loot_cards", steps=4),
        proof=spread,
        checks=["style", "reading"],
        unchecked=["cards that are gained later in the game", *_untrained(scenario)],
    )
    band = band_of(scenario.game, "equal-resources", values)
    if band.side(ends.gap.estimate(scenario).mean) or LOSES_BADLY.holds(highest.estimate(scenario)):
        return replace(values, facts=[*facts, Fact(spread, band, [WITHIN])])
    return replace(
        values,
        statistic=ends.amasser,
        reads=f"a seat that must amass {COLOURS[ends.amassed]} takes {{}} of the wins",
        high=f"{equal}, but amassing {COLOURS[ends.amassed]} does not lose badly",
        within=f"{equal}, and amassing one loses badly",
        facts=[Fact(spread, band)],
        band=LOSES_BADLY,
        own_band=True,
        proof=highest,
    )


def _amassing(scenario: Scenario, ends: Extremes, highest: Statistic) -> tuple[str, list[Fact]]:
    """The second half in a sentence, with what that states."""
    what, amasser = COLOURS[ends.amassed], ends.amasser
    cases = [
        ("Amassing any one loses badly", highest, LOSES_BADLY),
        (f"Amassing {what} loses, but not badly", amasser, Band(LOSES_BADLY.high, EVEN)),
        (f"Amassing {what} does not lose", amasser, Band(low=EVEN)),
        (f"Amassing {what} does not lose badly", amasser, Band(low=LOSES_BADLY.high)),
        ("Amassing any one loses", highest, Band(high=EVEN)),
    ]
    for words, statistic, band in cases:
        if facts := shown(scenario, statistic, band):
            return words, facts
    return "Whether amassing one loses badly is too close to call", []


def _views(scenario: Scenario, ends: Extremes) -> list[View]:
    dealt = {f"for {COLOURS[colour]}": it for colour, it in DEALT.items()}
    amassing = {f"for {COLOURS[colour]}": it for colour, it in AMASSING.items()}
    rows = {
        **{f"One more {CARDS[colour]}": it for colour, it in DEALT.items()},
        "Neither": WINS,
        **{f"Must amass {COLOURS[colour]}": it for colour, it in AMASSING.items()},
    }
    views: list[View] = [
        Among("with one more card, the seat takes {}", dealt),
        Among(
            "a seat that must always go for one resource, and never part with it, takes {}",
            amassing,
        ),
        Say(f"even is {EVEN:.0%}, and we count half of that as losing badly"),
        Among("", rows, f"Seat 1's share of wins, where {EVEN:.0%} is even"),
    ]
    if scenario.study.effort == "thorough":
        tried = _extra(ends.best), _extra(ends.worst), _amass(ends.amassed)
        cases = [f"{{}} with one more {CARDS[it]}" for it in (ends.best, ends.worst)]
        cases.append(f"{{}} by amassing {COLOURS[ends.amassed]}")
        text = f"among players retrained for each case, the seat takes {listed(cases)}"
        views.append(Say(text, *map(WINS.retrained, tried)))
    return views


def _untrained(scenario: Scenario) -> list[str]:
    waits = scenario.learns and scenario.study.effort != "thorough"
    return ["players retrained for each experiment alone (at thorough effort)"] * waits
