"""What the authors' unsettled ideas, and larger trades, would do to the game's faults and aims."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ludometry.analysis.display.wording import counted, listed
from ludometry.analysis.games.fallout_war.resources import COLOURS, DECK, LOSES_BADLY, Extremes
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.questions import all_questions
from ludometry.analysis.questions.criteria import Criterion, Fact, shown
from ludometry.analysis.questions.judging import band_of
from ludometry.analysis.questions.rankings import pick
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import Statistic, metric, rate
from ludometry.analysis.questions.views import Among, Say, View
from ludometry.analysis.stats.bands import HIGH, LOW, WITHIN, Band
from ludometry.analysis.studies.telling import rules_words

IDEAS: dict[str, Changes] = {
    "the doomsday card": {"doomsday": True},
    "two cards of spoiled food": {"spoiled_cards": 2},
    "losing two survivors for having no food": {"famine": 2},
    "starting with two piles": {"first_piles": 2},
    "being attacked only once a round": {"max_attacked": 1},
    "a winning defender keeping their weapons": {"defender_keeps": True},
    "losing at zero survivors": {"at_zero": "eliminated"},
    "discarding everything": {"discard_hands": True},
}
"""The numbers are ours, and within what the shipped learners have practised."""
_FIGURES = {
    "monuments": "wins with the most monuments",
    "runaway": "the early leader's wins",
    "pile-sizes": "the top bidder's wins",
    "passive-play": "a peaceful player's wins",
    "intimidation": "demands paid",
    "equal-resources": "the gap between resources",
}
"""The questions whose figures are shares, and so can be added up."""
_EMPTY_TRADES = "these players hand over almost nothing, so the size of a promise means little"
_SHORTLIST = 3
_FIRST, _SECOND = (1, 1 / 4), (2, 1 / 2)
"""Each trial's luck, and its part of the games."""


@dataclass(frozen=True)
class Aim:
    """A figure, and what is healthy for it."""

    statistic: Statistic
    band: Band

    def miss(self, scenario: Scenario) -> Any:
        """A value for each deal, whose mean is how far the figure lies outside its band."""
        values = self.statistic.values(scenario)
        side = self.band.side(values.mean())
        return side * (values - {LOW: self.band.low, WITHIN: 0, HIGH: self.band.high}[side])


def aims_of(scenario: Scenario) -> dict[str, Aim]:
    """What the game is judged by, as far as it applies to these rules."""
    questions, found = all_questions(scenario.game), {}
    for name, words in _FIGURES.items():
        with suppress(Inapplicable):
            criterion = questions[name].fit(scenario)
            if criterion.own_band:  # `equal-resources` has turned to amassing, which is added below
                criterion = replace(criterion, statistic=Extremes.of(scenario).gap)
                criterion = replace(criterion, band=Band(), own_band=False)
            found[words] = Aim(criterion.statistic, band_of(scenario.game, name, criterion))
    with suppress(Inapplicable):
        ends = Extremes.of(scenario)
        found[f"wins by amassing {COLOURS[ends.amassed]}"] = Aim(ends.amasser, LOSES_BADLY)
    if peaceful := found.get(words := _FIGURES["passive-play"]):  # it needs games of its own
        found[words] = replace(peaceful, statistic=peaceful.statistic.smaller(1 / 4))
    return {
        words: replace(it, statistic=it.statistic.called(words))
        for words, it in found.items()
        if _on_trial(it.statistic, *_FIRST).find(scenario)
    }


def total_miss(aims: Mapping[str, Aim]) -> Statistic:
    """How far the figures lie outside their bands, in all."""

    def values(scenario: Scenario) -> Any:
        misses = [it.miss(scenario) for it in aims.values()]
        deals = min(map(len, misses))  # a figure with more deals has them folded into as many
        return sum(it[: len(it) // deals * deals].reshape(-1, deals).mean(axis=0) for it in misses)

    return Statistic("the distance from healthy", values)


def possible_ideas(scenario: Scenario) -> Criterion:
    """Every idea has a trial, the best few a second, and the winner is measured on other luck."""
    aims = aims_of(scenario)
    miss = total_miss(aims)
    new = {name: it for name, it in IDEAS.items() if not it.items() <= scenario.rules.items()}
    scores = {name: (miss - miss.under(it)).called(f"score of {name}") for name, it in new.items()}
    first = _ranked(scenario, scores, _FIRST)
    second = _ranked(scenario, {name: scores[name] for name in [*first][:_SHORTLIST]}, _SECOND)
    if not second:
        raise Inapplicable("none of the ideas is left to try")
    best, *others = second
    latest = _in_order(scenario, first | second | {best: scores[best]})
    ideas = counted(len(first), "idea")
    criterion = Criterion(
        statistic=scores[best],
        reads=f"{best}, the best in two trials, scores {{}}: that is how much nearer to healthy it "
        f"brings {counted(len(aims), 'figure')} of the game's faults and its authors' aims, in all",
        within=f"Of {ideas}, none is shown to do much for the game's faults, so playtest a fix "
        "for those first",
        neutral=True,
        checks=["style"],
    )
    clear = band_of(scenario.game, "possible-ideas", criterion).stretch(HIGH)
    also = {name: shown(scenario, second[name], clear, HIGH) for name in others}
    picks = [best, *(name for name in others if also[name])]
    rest = {name: it for name, it in latest.items() if name != best}
    scored = "; ".join(f"{name}, {{}}" for name in rest)
    thorough = scenario.study.effort == "thorough"
    return replace(
        criterion,
        high=f"Playtest {listed(picks)}: of {ideas}, {'they do' if picks[1:] else 'it does'} most "
        "for the game's faults",
        facts=[fact for facts in also.values() for fact in facts],
        invented=[*(rule for name in picks for rule in new[name]), *DECK],
        views=[
            *(it for name in picks for it in _effects(scenario, aims, name)),
            *[Say(f"in their trials, the others score: {scored}", *rest.values())] * bool(rest),
            *_largest_fault(scenario, aims, list(first)),
            *(_retrained(miss, name) for name in picks if thorough),
            Among("", latest, "How much nearer to healthy it brings the figures, in all"),
        ],
        unchecked=[
            *(f"{name} ({rules_words(new[name])})" for name in new if name not in first),
            "ideas together, or with other details than ours",
            *["players retrained for each idea alone (at thorough effort)"]
            * (scenario.learns and not thorough),
        ],
    )


def _on_trial(figure: Statistic, luck: int, part: float) -> Statistic:
    return replace(figure, values=lambda it: figure.values(it.afresh(luck).smaller(part)))


def _ranked(
    scenario: Scenario, scores: Mapping[str, Statistic], trial: tuple[int, float]
) -> dict[str, Statistic]:
    return _in_order(scenario, {name: _on_trial(it, *trial) for name, it in scores.items()})


def _in_order(scenario: Scenario, scores: Mapping[str, Statistic]) -> dict[str, Statistic]:
    """Those that apply, the highest first."""
    found = scenario.each(lambda it: it.find(scenario), scores.values())
    means = {name: it.mean for name, it in zip(scores, found, strict=True) if it}
    return {name: scores[name] for name in sorted(means, key=lambda name: -means[name])}


def _largest_fault(scenario: Scenario, aims: Mapping[str, Aim], ideas: list[str]) -> list[View]:
    words = max(aims, key=lambda it: aims[it].miss(scenario).mean())
    aim = aims[words]
    figures = {f"with {it}": _on_trial(aim.statistic.under(IDEAS[it]), *_FIRST) for it in ideas}
    text = f"the largest fault is in {words}, which should be {aim.band.words(True, False)}"
    return [Among(f"{text}; across the ideas, that figure is {{}}", figures)] * bool(
        aim.miss(scenario).mean()
    )


def _effects(scenario: Scenario, aims: Mapping[str, Aim], idea: str) -> list[View]:
    """The figures that an idea surely moves, and on which side of healthy it leaves them."""
    game, before, after = scenario.game, scenario, scenario.under(IDEAS[idea])
    said = []
    for words, aim in aims.items():
        change = (aim.statistic.under(IDEAS[idea]) - aim.statistic).find(before)
        noticed = Band.around(0, aim.statistic.metric(game).margin)
        if change and Band(0, 0).excludes(change) and noticed.side(change.mean):
            old, new = (aim.statistic.estimate(it) for it in (before, after))
            worse = aim.band.distance(new.mean) > aim.band.distance(old.mean)
            state = "still unhealthy" if aim.band.side(new.mean) else "healthy"
            course = " to ".join(aim.statistic.roughly(game, it) for it in (old, new))
            said.append(f"{words} from {course} ({'worse' if worse else state})")
    moves = f"takes {listed(said)}" if said else "was not seen to move any one of them"
    return [Say(f"{idea} {moves}")]


def _retrained(miss: Statistic, idea: str) -> View:
    score = (miss - miss.retrained(IDEAS[idea])).called(f"score of {idea}, retrained")
    return Say(f"among players retrained for it, {idea} scores {{}}", score)


def larger_trades(scenario: Scenario) -> Criterion:
    """The figure that the reading moves most settles it."""
    single, several = {"trade_size": "single"}, {"trade_size": "several"}
    aims = {
        words: replace(it, statistic=it.statistic.smaller(1 / 2))
        for words, it in aims_of(scenario).items()
    }
    moves = {
        words: (it.statistic.under(several) - it.statistic.under(single)).called(
            f"change in {words}"
        )
        for words, it in aims.items()
    }
    most = pick(scenario, moves, abs)
    turned: dict[str, list[Fact]] = {}
    for words, aim in aims.items():
        old, new = (aim.statistic.under(it) for it in (single, several))
        sides = [aim.band.side(it.estimate(scenario).mean) for it in (old, new)]
        facts = [
            fact
            for it, side in zip((old, new), sides, strict=True)
            for fact in shown(scenario, it, aim.band.stretch(side))
        ]
        if len(set(sides)) == len(facts) == 2:
            turned[words] = facts
    verdicts = f"change the verdict on {listed(turned)}" if turned else ""
    verdicts = verdicts or "were not seen to change a verdict"
    items = rate("items in a trade", "items_traded", "trades", 0.1)
    return Criterion(
        statistic=moves[most],
        reads=f"of {counted(len(aims), 'figure')} that judge the game, trading up to four items a "
        f"side does most to {most}, a change of {{}}",
        within=f"Larger trades move no figure by much, and {verdicts}",
        low=f"Larger trades lower {most}, and {verdicts}",
        high=f"Larger trades raise {most}, and {verdicts}",
        facts=[fact for facts in turned.values() for fact in facts],
        neutral=True,
        checks=["style"],
        views=[
            Say(
                "a game then has {} trades in place of {}, with {} items handed over in place of "
                "{}",
                *(
                    metric(name).under(size)
                    for name in ("trades", "items_traded")
                    for size in (several, single)
                ),
            ),
            *[Say(_EMPTY_TRADES)] * bool(shown(scenario, items.under(several), Band(high=0.25))),
            Among(
                "when promises bind (cheating=none), the changes are {}",
                {f"for {words}": it.under(cheating="none") for words, it in moves.items()},
            ),
            Among("", moves, "Change with larger trades"),
        ],
    )
