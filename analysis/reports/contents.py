"""What a report can show of any game. Each function gives a section, which displays itself."""

from collections.abc import Callable
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.pages.document import Prose, Section
from ludometry.analysis.display.plots.images import Chart
from ludometry.analysis.display.results import Aside, Command, TextTable, markdown_text
from ludometry.analysis.display.wording import listed, round_figures, titled
from ludometry.analysis.measure.findings import Finding
from ludometry.analysis.measure.replays import replay
from ludometry.analysis.measure.study import FailedGames, Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.questions.answers import Answer
from ludometry.analysis.reports.budgets import once, saving, scripted, smaller
from ludometry.analysis.reports.headlines import answer_to, study_for
from ludometry.analysis.studies.exploits import Exploits, find_exploits
from ludometry.analysis.studies.skill import MEASURES
from ludometry.analysis.studies.skill.result import Measure

_GAMES_LOOKED_THROUGH = 2000


def or_failure(make: Callable[..., Any], *arguments: Any) -> Any:
    """What `make` gives or, if the game's code fails in some of its games, a section on that."""
    try:
        return make(*arguments)
    except FailedGames as failure:
        return _failed(failure)


def _failed(failure: FailedGames) -> Section:
    return Section("", [Finding("This could not be checked.", failure.text, failure.command)])


def answer(study: Study, question: str, chart: bool = True) -> Section:
    """One question's answer, its chart, and how far it can be trusted."""
    found = answer_to(study, question)
    study.shared.setdefault("placed", set()).add(found.id)
    return answered(study, found, chart)


def answered(study: Study, found: Answer, chart: bool = True) -> Section:
    """The section for an answer."""
    if found.footing is None and not found.failures:
        return Section("", [f"{found.claim} {found.detail}"], found.id, found.claim)
    parts = [
        Finding(found.claim, found.detail),
        chart and chart_of(study, found),
        found.footing and Aside(f"{found.footing.text} {found.support_text}"),
        saving(study, study_for(study, found.id)),
        Command(found.command),
        *map(_failed, found.failures),
    ]
    return Section("", parts, found.id, found.claim)


@once
def chart_of(study: Study, found: Answer) -> Chart | None:
    """An answer's chart, if it has one."""
    return Chart.of(found.plot) if found.draw else None


@once
def measure_of(study: Study, what: str) -> Measure:
    """One of the measures that any game has, on a smaller budget."""
    return MEASURES[what](smaller(study))


def measured(study: Study, what: str, claim: bool = True, table: bool = True) -> Section:
    """A measure's claim, its chart and its table."""
    found = measure_of(study, what)
    parts = [
        claim and Finding(found.claim, found.detail),
        found.draw and Chart.of(found.plot),
        table and found.table,
        found.evidence and saving(study, smaller(study)),
    ]
    return Section("", [*filter(None, parts)], claim=found.claim)


def exact_odds(study: Study) -> Section:
    """Every mechanic at its default arguments, exactly and as sampled."""
    study = smaller(study)
    found = [study.odds(name) for name in study.game.spec.odds]
    if not found:
        return Section()
    differing = [it.mechanic for it in found if not it.agrees]
    unknown = [it.mechanic for it in found if it.exact_mean is None]
    claim = "The game's own dice agree with the exact odds"
    if differing:
        claim = f"The game's own dice differ from the exact odds for {listed(differing)}"
    elif len(unknown) == len(found):
        claim = "These odds are sampled, since the game gives no exact ones"
    lines = -(-len(found) // 2)
    with plots.gathering(), plots.chart(None, claim, 0.5 + 2.5 * lines) as first:
        figure: Any = first.figure
        first.remove()
        for place, odds in enumerate(found, 1):
            odds.draw(figure.add_subplot(lines, 2, place), small=True)
    rows = [
        [
            titled(it.mechanic),
            it.declared.meaning,
            ", ".join(f"{key}={spell(value)}" for key, value in it.arguments.items()),
        ]
        for it in found
    ]
    bars = "Bars are exact, and each" if len(unknown) < len(found) else "Each"
    evidence = f"{bars} dot is from {found[0].mean.n:,} trials."
    table = TextTable("", ["Chart", "What it shows", "Drawn for"], rows)
    again = Command(study.odds_command(found[0].mechanic))
    return Section("", [Finding(f"{claim}.", evidence), Chart(figure), table, again], claim=claim)


@once
def tricks_in(study: Study) -> Exploits:
    """What the exploit search finds against scripted players."""
    return find_exploits(scripted(study))


def exploits(study: Study) -> Section:
    """The tricks, each with a game that shows it."""
    if scripted(study).lineup[0].learns:
        return Section()  # a trick is a change to a script
    found = tricks_in(study)
    if not (found.findings or any(it for key, it in found.looked.items() if key != "games")):
        return Section()  # there was nothing to try
    items = [
        f"{number}. {markdown_text(it.text)}\n\n{' ' * len(str(number))}      {it.command}"
        for number, it in enumerate(found.findings, 1)
    ]
    parts: list[Any] = [Finding(found.claim, found.effort)]
    parts += [Chart.of(found.plot)] if found.wins else []
    parts += [Prose("\n\n".join(items))] * bool(items)
    lesser, words = found.study, found.study.budget_words()
    again = command("exploit", study.game, *words, players=lesser.lineup, seed=study.seed)
    parts += [saving(study, lesser), Aside("To repeat the search:"), Command(again)]
    return Section("", parts, claim=found.claim)


def typical_game(study: Study) -> Section:
    """Of the first games played, the one whose metrics are nearest to their means."""
    return _game(study, int((_oddness(study) ** 2).sum(axis=1).idxmin()))


def extreme_game(study: Study) -> Section:
    """The one that is furthest from them, and what makes it so."""
    run, oddness = smaller(study).simulate(), _oddness(study)
    index = int((oddness**2).sum(axis=1).idxmax())
    traits = " ".join(
        f"{run.declared[name].label}: {run.frame[name][index]:.3g}, "
        f"against a mean of {round_figures(run.metrics[name])[0]}."
        for name in oddness.loc[index].abs().dropna().nlargest(2).index
    )
    why = traits and f"Game {index} stands out most of {len(oddness):,}. {traits}"
    return Section("", [why, _game(study, index)])


def _oddness(study: Study) -> Any:
    """How far each game is from each count's mean, in deviations or, if larger, in margins."""
    run = smaller(study).simulate()
    counts = [name for name, metric in run.declared.items() if not metric.share]
    rows = run.frame.head(_GAMES_LOOKED_THROUGH)[counts]
    unit = rows.std().clip(lower=[run.declared[name].margin for name in counts])
    return (rows - rows.mean()) / unit.where(unit > 0)


def _game(study: Study, index: int) -> Section:
    """A viewer with a slider where HTML is shown, and a picture of the middle elsewhere."""
    game = replay(study.game, index, players=study.players, seed=study.seed)
    picture = Chart.of(game.plot, instead=game.viewer(0.5))
    return Section("", [picture, Command(f"{game.command} --out game.html")])
