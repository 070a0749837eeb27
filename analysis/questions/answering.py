"""From a question's declaration to its answer."""

import math
from dataclasses import replace

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import sentence
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.trials import Inapplicable, Trial
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.game import Game
from ludometry.analysis.questions.answers import Answer
from ludometry.analysis.questions.fixes import Fix, smallest_fix
from ludometry.analysis.questions.probes import Probe, Question, Questions
from ludometry.analysis.questions.support import Support, support_of, unsettled
from ludometry.analysis.questions.views import Among, fill
from ludometry.analysis.stats.bands import HIGH, LOW, WITHIN, Band


def answer(trial: Trial, question: Question, book: Questions) -> Answer:
    """Measure the question's gauge, word the claim, check it, and look for a fix."""
    repeat = _command(trial.lab.study, question.id)
    try:
        probe = question.fit(trial)
        found = probe.gauge.estimate(trial)
    except Inapplicable as why:
        claim = "This question does not apply to these rules."
        nothing = Support("not-checked", "There is nothing to check.")
        return Answer(question.id, question.text, claim, sentence(str(why)), repeat, nothing)

    def band_in(other: Trial) -> Band:
        return band_of(other.game, question.id, probe)

    band, metric = band_in(trial), probe.gauge.metric(trial.game)
    side = band.side(found.mean)
    claim, sure, fix = _claim(probe, side), band.stretch(side).holds(found), Fix()
    if sure:
        support = support_of(
            trial, probe, lambda it: band_in(it).stretch(side), question.headline, book
        )
    else:
        claim = f"Too close to call, but leaning to “{claim.removesuffix('.')}”."
        support = unsettled(trial, probe, found, band)
    if sure and not probe.neutral:
        fix = smallest_fix(trial, probe, band_in, book) if side else Fix(probe.leave, probe.leave)
    reads = probe.reads and fill(probe.reads, probe.gauge.words(trial.game, found))
    if not probe.neutral:
        reads += f"; healthy is {band.words(metric.share, probe.gauge.signed)}"
    alone = Among("", {"today": probe.gauge}, "The figure that settles it", not probe.neutral)
    shown = [view.show(trial) for view in (*probe.views, alone)]
    draw, height = next((it.draw, it.height) for it in shown if it.draw)
    evidence = {probe.gauge.name: found}
    for more in (*(it.evidence for it in shown), support.evidence, fix.evidence):
        evidence |= {name: it for name, it in more.items() if name not in evidence}
    return Answer(
        question.id,
        question.text,
        claim,
        " ".join(filter(None, [reads and sentence(reads), *(it.text for it in shown)])),
        repeat,
        support,
        fix,
        side == WITHIN if sure and not probe.neutral else None,
        band.distance(found.mean) / (metric.margin or 1.0) * sure,
        evidence,
        lambda ax: draw(ax, band),
        height,
        probe.covers,
    )


def band_of(game: Game, question: str, probe: Probe) -> Band:
    """The band that `rules.toml` gives a question, or else the question's own."""
    band = probe.band
    if (declared := game.spec.questions.get(question)) and not probe.own_band:
        band = replace(band, **declared.model_dump(exclude_none=True))
    ends = [end for end in (band.low, band.high) if 1 < abs(end) < math.inf]
    if ends and probe.gauge.metric(game).share and not probe.own_band and declared:
        raise InputError(
            f"rules.toml, [questions.{question}]: this figure is a share, from 0 to 1: "
            f"write {ends[0] / 100:g} for {ends[0]:g}%."
        )
    even = 1 / game.seats if probe.from_even else 0.0
    return Band(band.low + even, band.high + even)


def _claim(probe: Probe, side: int) -> str:
    claims = {
        LOW: probe.low or "the figure is below the band that you set",
        WITHIN: probe.within,
        HIGH: probe.high or "the figure is above the band that you set",
    }
    return sentence(claims[side])


def _command(study: Study, question: str) -> str:
    budget = ["--effort", study.effort] * (study.effort != "standard")
    budget += ["--games", str(study.games)] * (study.games is not None)
    players = study.match().players
    return command("ask", study.game, question, *budget, players=players, seed=study.seed)
