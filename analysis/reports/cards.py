"""A report's section on the cards of a game that has a table of them."""

from ludometry.analysis.display.pages.document import Section
from ludometry.analysis.display.plots.images import Chart
from ludometry.analysis.display.wording import count_words
from ludometry.analysis.measure.findings import Finding
from ludometry.analysis.measure.study import FailedGames, Study
from ludometry.analysis.questions.origins import is_stand_in
from ludometry.analysis.reports.budgets import once, saving, scripted, smaller
from ludometry.analysis.studies.cards import cards_in_brief
from ludometry.analysis.studies.cards.appraising import WEAK, Appraisal
from ludometry.analysis.studies.cards.result import Cards


def _lesser(study: Study) -> Study:
    """Learners take minutes to practise a built-in game's cards, most of which are stand-ins."""
    return scripted(study) if study.game.base else smaller(study)


@once
def _tried(study: Study) -> tuple[Cards, Chart] | None:
    found = cards_in_brief(_lesser(study))
    return (found, Chart.of(found.plot)) if found else None


def in_full(study: Study) -> Section:
    """Each card's verdict, and why."""
    if not (tried := _tried(study)):
        return Section()
    found, chart = tried
    _, *blocks = found.blocks()
    return Section("", [Finding(found.headline, ""), chart, *blocks, saving(study, _lesser(study))])


def finding(study: Study) -> tuple[str, str, Chart] | None:
    """A claim, a figure and a chart, if the report's own players find the author's cards unfair."""
    try:
        tried = _lesser(study).lineup == study.lineup and _tried(study)
    except FailedGames:  # the section on cards says how
        return None
    if not tried or not (faults := tried[0].faults):
        return None
    if any(is_stand_in(study.game, it.card.table) for it in faults):
        return None
    return tried[0].headline, _figure(faults[0]), tried[1]


def _figure(it: Appraisal) -> str:
    if it.against_mix:
        how, gain = "picks", it.against_mix.mean
    elif it.forced and it.verdict == WEAK:
        how, gain = "must take", it.forced.mean
    elif it.without and it.sought():
        how, gain = "must do without", it.without.mean
    else:
        how, gain = "is dealt", it.dealt.mean if it.dealt else it.worth
    points = count_words(round(100 * abs(gain)), "point")
    way = "gains" if gain > 0 else "loses"
    return f"A player who {how} {it.card.name} {way} {points} of their chance of winning."
