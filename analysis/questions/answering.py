"""From a question's declaration to its answer."""

import math
from dataclasses import replace

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import sentence
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.game import Game
from ludometry.analysis.questions.answers import Answer
from ludometry.analysis.questions.criteria import Criterion, Question
from ludometry.analysis.questions.fixes import Fix, smallest_fix
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.support import Support, support_of, unsettled
from ludometry.analysis.questions.views import Among, fill
from ludometry.analysis.stats.bands import HIGH, LOW, WITHIN, Band


def answer(study: Study, budget: Budget, question: Question) -> Answer:
    """The answer, with the first failure under each set of rules and players that had one."""
    scenario = Scenario(study, budget)
    found = _answer(scenario, question)
    failures = sorted(scenario.failures, key=lambda it: (it.match.seed, it.command), reverse=True)
    first = {it.setting: it for it in failures}
    return replace(found, failures=[first[setting] for setting in sorted(first)])


def _answer(scenario: Scenario, question: Question) -> Answer:
    """Measure the question's statistic, word the claim, check it, and look for a fix."""
    repeat = _command(scenario.study, question.id)
    try:
        criterion = question.fit(scenario)
        statistic = criterion.statistic
        found = statistic.estimate(scenario)
    except Inapplicable as why:
        claim = "This question does not apply to these rules."
        claim = "This question could not be answered." if scenario.failures else claim
        why_not, nothing = sentence(str(why)), Support("not-checked", "There is nothing to check.")
        return Answer(question.id, question.text, claim, why_not, repeat, nothing, gist=why_not)

    def band_in(other: Scenario) -> Band:
        return band_of(other.game, question.id, criterion)

    band, metric = band_in(scenario), statistic.metric(scenario.game)
    side = band.side(found.mean)
    claim, sure, fix = _claim(criterion, side), band.stretch(side).holds(found), Fix()
    if sure:
        support = support_of(
            scenario, criterion, lambda it: band_in(it).stretch(side), question.headline
        )
    else:
        claim = f"Too close to call, but leaning to “{claim.removesuffix('.')}”."
        support = unsettled(scenario, statistic, found, band)
    if sure and not criterion.neutral:
        leave = Fix(criterion.leave, criterion.leave)
        fix = smallest_fix(scenario, criterion, band_in) if side else leave
    reads = criterion.reads and fill(criterion.reads, statistic.words(scenario.game, found))
    if not criterion.neutral:
        reads += f"; healthy is {band.words(metric.share, statistic.signed)}"
    alone = Among("", {"today": statistic}, "The figure that settles it", not criterion.neutral)
    shown = [view.show(scenario) for view in (*criterion.views, alone)]
    draw, height = next((it.draw, it.height) for it in shown if it.draw)
    evidence = {statistic.name: found}
    for more in (*(it.evidence for it in shown), support.evidence, fix.evidence):
        evidence |= {name: it for name, it in more.items() if name not in evidence}
    said = list(filter(None, [reads and sentence(reads), *(it.text for it in shown)]))
    return Answer(
        question.id,
        question.text,
        claim,
        " ".join(said),
        repeat,
        support,
        fix,
        side == WITHIN if sure and not criterion.neutral else None,
        band.distance(found.mean) / (metric.margin or 1.0) * sure,
        evidence,
        lambda ax: draw(ax, band),
        height,
        criterion.covers,
        "".join(said[:1]),
    )


def band_of(game: Game, question: str, criterion: Criterion) -> Band:
    """The band that `rules.toml` gives a question, or else the question's own."""
    band = criterion.band
    if (declared := game.spec.questions.get(question)) and not criterion.own_band:
        band = replace(band, **declared.model_dump(exclude_none=True))
    ends = [end for end in (band.low, band.high) if 1 < abs(end) < math.inf]
    if ends and criterion.statistic.metric(game).share and not criterion.own_band and declared:
        raise InputError(
            f"rules.toml, [questions.{question}]: this figure is a share, from 0 to 1: "
            f"write {ends[0] / 100:g} for {ends[0]:g}%."
        )
    even = 1 / game.seats if criterion.from_even else 0.0
    return Band(band.low + even, band.high + even)


def _claim(criterion: Criterion, side: int) -> str:
    claims = {
        LOW: criterion.low or "the figure is below the band that you set",
        WITHIN: criterion.within,
        HIGH: criterion.high or "the figure is above the band that you set",
    }
    return sentence(claims[side])


def _command(study: Study, question: str) -> str:
    budget = ["--effort", study.effort] * (study.effort != "standard")
    budget += ["--games", str(study.games)] * (study.games is not None)
    return command("ask", study.game, question, *budget, players=study.lineup, seed=study.seed)
