"""From a question's declaration to its answer."""

from dataclasses import replace

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import sentence
from ludometry.analysis.measure.borrowing import Outgrown, borrowing
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.questions.answers import Answer
from ludometry.analysis.questions.criteria import Question
from ludometry.analysis.questions.fixes import Fix, smallest_fix
from ludometry.analysis.questions.judging import Verdict, verdict_on
from ludometry.analysis.questions.origins import footing
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.support import Support, support_of, unsettled
from ludometry.analysis.questions.views import Among, fill, held
from ludometry.analysis.stats.bands import HIGH, LOW, WITHIN

_SIDES = {LOW: "too low", WITHIN: "healthy", HIGH: "too high"}
_SIDE_FIGURES = 1 / 2
"""With learned players, the part of the games for a figure that settles nothing."""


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


def _answer(asked: Scenario, question: Question, fixes: bool) -> Answer:
    """Measure the question's statistic, word the claim, check it, and look for a fix."""
    try:
        verdict = verdict_on(asked, question)
    except Inapplicable as why:
        return _unanswered(asked, question, why)
    scenario, criterion, band = verdict.scenario, verdict.criterion, verdict.band
    game, statistic, fix = scenario.game, criterion.statistic, Fix()
    support = support_of(verdict) if verdict.sure else unsettled(verdict)
    if verdict.healthy:
        fix = Fix(criterion.leave, criterion.leave)
    elif verdict.healthy is False and fixes:
        fix = smallest_fix(scenario, criterion, verdict.band_in)
    reads = criterion.reads and fill(criterion.reads, statistic.words(game, verdict.figure))
    if not criterion.neutral:
        reads += f"; healthy is {band.words(verdict.metric.share, statistic.signed)}"
    alone = Among("", {"today": statistic}, "The figure that settles it", not criterion.neutral)
    strict = not verdict.measured.trace.unpractised
    side = scenario.smaller(_SIDE_FIGURES if scenario.learned and not asked.study.games else 1)
    usual, settled = (replace(it, strict=strict) for it in (side, verdict.settled))
    # A figure that is both charted and printed must come from the same games.
    views = (*criterion.views, alone)
    charted = {
        id(it) for view in views if isinstance(view, Among) and view.axis for it in held(view)
    }
    shown = [
        view.show(usual if charted.isdisjoint(map(id, held(view))) else settled) for view in views
    ]
    draw, height = next((it.draw, it.height) for it in shown if it.draw)
    evidence = {statistic.name: verdict.figure}
    learners = enumerate(verdict.measured.learners, 1)
    each = {f"{statistic.name}, learner {number}": it for number, it in learners}
    for more in (each, *(it.evidence for it in shown), support.evidence, fix.evidence):
        evidence |= {name: it for name, it in more.items() if name not in evidence}
    contrast = _contrast(verdict, support)
    said = list(filter(None, [reads and sentence(reads), contrast, *(it.text for it in shown)]))
    return Answer(
        question.id,
        question.text,
        verdict.claim,
        " ".join(said),
        _command(asked.study, question.id),
        support,
        fix,
        verdict.healthy,
        verdict.miss * verdict.sure,
        evidence,
        lambda ax: draw(ax, band),
        height,
        gist="".join(said[:1]),
        one_figure=verdict.one_figure,
        contrast=contrast,
        played_by=verdict.played_by,
        unlearned=verdict.unlearned,
        footing=footing(
            game, [*criterion.invented, *support.stand_ins], support.depends_on, verdict.sure
        ),
    )


def _unanswered(scenario: Scenario, question: Question, why: Inapplicable) -> Answer:
    claim = "This question does not apply to these rules."
    claim = "This question could not be answered." if scenario.failures else claim
    why_not, nothing = sentence(str(why)), Support("not-checked", "There is nothing to check.")
    repeat = _command(scenario.study, question.id)
    return Answer(question.id, question.text, claim, why_not, repeat, nothing, gist=why_not)


def _contrast(verdict: Verdict, support: Support) -> str:
    if (found := support.casual) is None:
        return ""
    side = f", which is {_SIDES[verdict.band.side(found.mean)]}" * (not verdict.criterion.neutral)
    figure = verdict.criterion.statistic.roughly(verdict.scenario.game, found)
    return f"That is for practised players; for casual ones it is {figure}{side}."


def _command(study: Study, question: str) -> str:
    budget = ["--effort", study.effort] * (study.effort != "standard")
    budget += ["--games", str(study.games)] * (study.games is not None)
    return command("ask", study.game, question, *budget, players=study.lineup, seed=study.seed)
