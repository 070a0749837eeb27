"""The parts that every report has. Each function shows its part in the notebook that calls it."""

import io
from dataclasses import replace
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Aside, Command, TextTable, markdown_text
from ludometry.analysis.display.wording import listed, round_figures, titled
from ludometry.analysis.measure.findings import Finding
from ludometry.analysis.measure.replays import Replay, replay
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.questions import answer_all
from ludometry.analysis.reports.headlines import curb, headlines, untold_trick
from ludometry.analysis.studies.exploits import Exploits, find_exploits
from ludometry.analysis.studies.skill import MEASURES

_GAMES_LOOKED_THROUGH = 2000


def show(*things: Any) -> None:
    """Display results in order. Text is Markdown, and axes stand for their figure."""
    import matplotlib.pyplot as plt
    from IPython.display import Markdown, display
    from matplotlib.axes import Axes

    for thing in things:
        if isinstance(thing, Axes):
            display(thing.figure)
            plt.close(thing.figure)  # type: ignore[arg-type]
        elif thing:
            display(Markdown(thing) if isinstance(thing, str) else thing)


def answer(study: Study, question: str, chart: bool = True) -> None:
    """One question's answer, its chart, what to do about it, and how far it can be trusted."""
    (found,) = answer_all(study, [question]).answers
    show(
        Finding(found.claim, found.detail),
        chart and found.draw and found.plot(),
        found.fix and f"**What to do.** {markdown_text(found.fix)}",
        Aside(found.support_text),
        Command(found.command),
    )


def measured(study: Study, what: str, claim: bool = True, table: bool = True) -> None:
    """One of the measures that any game has: its claim, its chart and its table."""
    found = MEASURES[what](study)
    # A team's styles have been charted already, under `dominant-style`.
    chart = found.draw and (what != "styles" or study.game.contested)
    show(claim and Finding(found.claim, found.detail), chart and found.plot())
    show(table and found.table)


def exact_odds(study: Study) -> None:
    """Every mechanic at its default arguments, exactly and as sampled."""
    found = [study.odds(name) for name in study.game.spec.odds]
    if not found:
        return
    differing = [it.mechanic for it in found if not it.agrees]
    unknown = [it.mechanic for it in found if it.exact_mean is None]
    claim = "The game's own dice agree with the exact odds"
    if differing:
        claim = f"The game's own dice differ from the exact odds for {listed(differing)}"
    elif len(unknown) == len(found):
        claim = "These odds are sampled, since the game gives no exact ones"
    lines = -(-len(found) // 2)
    with plots.chart(None, claim, 0.5 + 2.5 * lines) as first:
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
    show(Finding(f"{claim}.", evidence), figure.axes[0], table)
    show(Command(study.odds_command(found[0].mechanic)))


def exploits(study: Study) -> Exploits:
    """What the exploit search finds against `baseline`."""
    found = find_exploits(replace(study, players="baseline"))
    items = [
        f"{number}. {markdown_text(it.text)}\n\n{' ' * len(str(number))}      {it.command}"
        for number, it in enumerate(found.findings, 1)
    ]
    again = command("exploit", study.game, *study.budget_words(), seed=study.seed)
    show(Finding(found.claim, found.effort), found.wins and found.plot())
    show("\n\n".join(items))
    if (trick := untold_trick(study, found)) and (fix := curb(study, trick)):
        show(f"**What to do about trick {found.findings.index(trick) + 1}.** {markdown_text(fix)}")
    show(Aside("To repeat the search:"), Command(again))
    return found


def typical_game(study: Study) -> None:
    """Of the first games played, the one whose metrics are nearest to their means."""
    _show_game(_replay(study, int((_oddness(study) ** 2).sum(axis=1).idxmin())))


def extreme_game(study: Study) -> None:
    """The one that is furthest from them, and what makes it so."""
    run, oddness = study.simulate(), _oddness(study)
    index = int((oddness**2).sum(axis=1).idxmax())
    traits = [
        f"{run.declared[name].label}: {run.frame[name][index]:.3g}, "
        f"against a mean of {round_figures(run.metrics[name])[0]}."
        for name in oddness.loc[index].abs().dropna().nlargest(2).index
    ]
    if traits:
        show(markdown_text(f"Game {index} stands out most of {len(oddness):,}. {' '.join(traits)}"))
    _show_game(_replay(study, index))


def _oddness(study: Study) -> Any:
    """How far each game is from each count's mean, in deviations or, if larger, in margins."""
    run = study.simulate()
    counts = [name for name, metric in run.declared.items() if not metric.share]
    rows = run.frame.head(_GAMES_LOOKED_THROUGH)[counts]
    unit = rows.std().clip(lower=[run.declared[name].margin for name in counts])
    return (rows - rows.mean()) / unit.where(unit > 0)


def _replay(study: Study, index: int) -> Replay:
    return replay(study.game, index, players=study.players, seed=study.seed)


def _show_game(game: Replay) -> None:
    """A viewer with a slider where HTML is shown, and a picture of the middle elsewhere."""
    import matplotlib.pyplot as plt
    from IPython.display import display

    figure, png = game.plot().figure, io.BytesIO()
    figure.savefig(png, format="png")  # type: ignore[union-attr]
    plt.close(figure)  # type: ignore[arg-type]
    forms = {"text/html": game.viewer(0.5), "image/png": png.getvalue(), "text/plain": game.heading}
    display(forms, raw=True)
    show(Command(f"{game.command} --out game.html"))


def conclusion(study: Study, tricks: Exploits) -> None:
    """The findings that matter most, each with what to do about it."""
    found = headlines(study, tricks)
    show("\n".join(f"{number}. {it.markdown()}" for number, it in enumerate(found, 1)))
