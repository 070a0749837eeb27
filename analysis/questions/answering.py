"""From a question's declaration to its answer."""

import math
from dataclasses import replace

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import sentence
from ludometry.analysis.measure.borrowing import Outgrown, borrowing
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.game import Game
from ludometry.analysis.questions.answers import Answer
from ludometry.analysis.questions.criteria import Criterion, Question
from ludometry.analysis.questions.fixes import Fix, smallest_fix
from ludometry.analysis.questions.origins import footing
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.statistics import Measured
from ludometry.analysis.questions.support import Support, support_of, unsettled
from ludometry.analysis.questions.views import Among, fill
from ludometry.analysis.stats.bands import HIGH, LOW, WITHIN, Band

_LEARNED_LOOKS = (1, 3)
"""Learned players' games are dear, so they play more only while the verdict is open."""
_SIDES = {LOW: "too low", WITHIN: "healthy", HIGH: "too high"}


def answer(study: Study, budget: Budget, question: Question, fixes: bool = True) -> Answer:
    """The answer, with the first failure under each set of rules and players that had one."""
    scenario = Scenario.of(study, budget)
    try:
        with borrowing(study.game, passing=InputError):
            found = _answer(scenario, question, fixes)
    except Outgrown as why:
        found = _unanswered(scenario, question, why)
    failures = sorted(scenario.failures, key=lambda it: (it.match.seed, it.command), reverse=True)
    first = {it.setting: it for it in failures}
    return study.with_caveats(replace(found, failures=[first[it] for it in sorted(first)]))


def _answer(scenario: Scenario, question: Question, fixes: bool) -> Answer:
    """Measure the question's statistic, word the claim, check it, and look for a fix."""
    asked, game = scenario, scenario.game

    def band_in(other: Scenario) -> Band:
        return band_of(other.game, question.id, criterion)

    try:
        scenario = scenario.casual() if question.casual else scenario
        criterion = question.fit(scenario)
        statistic, band = criterion.statistic, band_in(scenario)
        looks = _LEARNED_LOOKS if scenario.learns and not scenario.study.games else (1,)
        measured, settled = statistic.settle(scenario, band, looks)
    except Inapplicable as why:
        return _unanswered(asked, question, why)

    found, metric, who = measured.found, statistic.metric(game), played_by(scenario, measured)
    side = band.side(found.mean)
    claim, sure, fix = claim_of(criterion, side, who), measured.settles(band), Fix()
    if sure:
        support = support_of(scenario, criterion, measured, band_in, question.headline)
    else:
        claim = f"Too close to call, but leaning to “{claim.removesuffix('.')}”."
        support = unsettled(settled, statistic, measured, band)
    if sure and not criterion.neutral and not side:
        fix = Fix(criterion.leave, criterion.leave)
    elif sure and not criterion.neutral and fixes:
        fix = smallest_fix(scenario, criterion, band_in)
    reads = criterion.reads and fill(criterion.reads, statistic.words(game, found))
    if not criterion.neutral:
        reads += f"; healthy is {band.words(metric.share, statistic.signed)}"
    alone = Among("", {"today": statistic}, "The figure that settles it", not criterion.neutral)
    # A chart of figures side by side holds the main one, and must show it as it is printed.
    shown = [
        view.show(settled if isinstance(view, Among) and view.axis else scenario)
        for view in (*criterion.views, alone)
    ]
    draw, height = next((it.draw, it.height) for it in shown if it.draw)
    evidence = {statistic.name: found}
    learners = {f"{statistic.name}, learner {n}": it for n, it in enumerate(measured.learners, 1)}
    for more in (learners, *(it.evidence for it in shown), support.evidence, fix.evidence):
        evidence |= {name: it for name, it in more.items() if name not in evidence}
    contrast = _contrast(game, criterion, band, support)
    said = list(filter(None, [reads and sentence(reads), contrast, *(it.text for it in shown)]))
    rough = criterion.reads and sentence(fill(criterion.reads, statistic.roughly(game, found)))
    return Answer(
        question.id,
        question.text,
        claim,
        " ".join(said),
        _command(asked.study, question.id),
        support,
        fix,
        side == WITHIN if sure and not criterion.neutral else None,
        band.distance(found.mean) / (metric.margin or 1.0) * sure,
        evidence,
        lambda ax: draw(ax, band),
        height,
        gist="".join(said[:1]),
        one_figure=rough,
        contrast=contrast,
        played_by=who,
        footing=footing(game, [*criterion.invented, *support.stand_ins], support.depends_on),
    )


def _unanswered(scenario: Scenario, question: Question, why: Inapplicable) -> Answer:
    claim = "This question does not apply to these rules."
    claim = "This question could not be answered." if scenario.failures else claim
    why_not, nothing = sentence(str(why)), Support("not-checked", "There is nothing to check.")
    repeat = _command(scenario.study, question.id)
    return Answer(question.id, question.text, claim, why_not, repeat, nothing, gist=why_not)


def played_by(scenario: Scenario, measured: Measured) -> str:
    """Where learned players were asked for, whether they or `casual` ones made the figure."""
    if measured.learners:
        return "practised"
    return "casual" if scenario.learned and measured.trace.games else ""


def _contrast(game: Game, criterion: Criterion, band: Band, support: Support) -> str:
    if (found := support.casual) is None:
        return ""
    verdict = f", which is {_SIDES[band.side(found.mean)]}" * (not criterion.neutral)
    figure = criterion.statistic.roughly(game, found)
    return f"That is for practised players; for casual ones it is {figure}{verdict}."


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


def claim_of(criterion: Criterion, side: int, played_by: str) -> str:
    """The sentence for a figure on one side of its band."""
    claims = {
        LOW: criterion.low or "the figure is below the band that you set",
        WITHIN: criterion.within,
        HIGH: criterion.high or "the figure is above the band that you set",
    }
    return sentence(claims[side] + " (for casual players)" * (played_by == "casual"))


def _command(study: Study, question: str) -> str:
    budget = ["--effort", study.effort] * (study.effort != "standard")
    budget += ["--games", str(study.games)] * (study.games is not None)
    return command("ask", study.game, question, *budget, players=study.lineup, seed=study.seed)
