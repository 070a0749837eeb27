"""The parts that every report has. Each function shows its part in the notebook that calls it."""

import io
from dataclasses import replace
from typing import Any

from ludometry.analysis import plots
from ludometry.analysis.bench import Bench
from ludometry.analysis.exploits import Exploits, find_exploits
from ludometry.analysis.findings import Finding
from ludometry.analysis.questions import answer_all
from ludometry.analysis.replays import Replay, replay
from ludometry.analysis.reports.headlines import curb, headlines, untold_trick
from ludometry.analysis.results import Aside, Command, Table, markdown_text
from ludometry.analysis.rules.values import spell
from ludometry.analysis.skill import MEASURES
from ludometry.analysis.wording import command, listed, round_figures, titled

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


def answer(bench: Bench, question: str, chart: bool = True) -> None:
    """One question's answer, its chart, what to do about it, and how far it can be trusted."""
    (found,) = answer_all(bench, [question]).answers
    show(
        Finding(found.claim, found.detail),
        chart and found.draw and found.plot(),
        found.fix and f"**What to do.** {markdown_text(found.fix)}",
        Aside(found.support_text),
        Command(found.command),
    )


def measured(bench: Bench, what: str, claim: bool = True, table: bool = True) -> None:
    """One of the measures that any game has: its claim, its chart and its table."""
    found = MEASURES[what](bench)
    # A team's styles have been charted already, under `dominant-style`.
    chart = found.draw and (what != "styles" or bench.game.contested)
    show(claim and Finding(found.claim, found.detail), chart and found.plot())
    show(table and found.table)


def exact_odds(bench: Bench) -> None:
    """Every mechanic at its default arguments, exactly and as sampled."""
    found = [bench.odds(name) for name in bench.game.spec.odds]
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
    table = Table("", ["Chart", "What it shows", "Drawn for"], rows)
    show(Finding(f"{claim}.", evidence), figure.axes[0], table)
    show(Command(bench.odds_command(found[0].mechanic)))


def exploits(bench: Bench) -> Exploits:
    """What the exploit search finds against `baseline`."""
    found = find_exploits(replace(bench, players="baseline"))
    items = [
        f"{number}. {markdown_text(it.text)}\n\n{' ' * len(str(number))}      {it.command}"
        for number, it in enumerate(found.findings, 1)
    ]
    again = command("exploit", bench.game, *bench.budget_words(), seed=bench.seed)
    show(Finding(found.claim, found.effort), found.wins and found.plot())
    show("\n\n".join(items))
    if (trick := untold_trick(bench, found)) and (fix := curb(bench, trick)):
        show(f"**What to do about trick {found.findings.index(trick) + 1}.** {markdown_text(fix)}")
    show(Aside("To repeat the search:"), Command(again))
    return found


def typical_game(bench: Bench) -> None:
    """Of the first games played, the one whose metrics are nearest to their means."""
    _show_game(_replay(bench, int((_oddness(bench) ** 2).sum(axis=1).idxmin())))


def extreme_game(bench: Bench) -> None:
    """The one that is furthest from them, and what makes it so."""
    run, oddness = bench.simulate(), _oddness(bench)
    index = int((oddness**2).sum(axis=1).idxmax())
    traits = [
        f"{run.declared[name].label}: {run.frame[name][index]:.3g}, "
        f"against a mean of {round_figures(run.metrics[name])[0]}."
        for name in oddness.loc[index].abs().dropna().nlargest(2).index
    ]
    if traits:
        show(markdown_text(f"Game {index} stands out most of {len(oddness):,}. {' '.join(traits)}"))
    _show_game(_replay(bench, index))


def _oddness(bench: Bench) -> Any:
    """How far each game is from each count's mean, in deviations or, if larger, in margins."""
    run = bench.simulate()
    counts = [name for name, metric in run.declared.items() if not metric.share]
    rows = run.frame.head(_GAMES_LOOKED_THROUGH)[counts]
    unit = rows.std().clip(lower=[run.declared[name].margin for name in counts])
    return (rows - rows.mean()) / unit.where(unit > 0)


def _replay(bench: Bench, index: int) -> Replay:
    return replay(bench.game, index, players=bench.players, seed=bench.seed)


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


def conclusion(bench: Bench, tricks: Exploits) -> None:
    """The findings that matter most, each with what to do about it."""
    found = headlines(bench, tricks)
    show("\n".join(f"{number}. {it.markdown()}" for number, it in enumerate(found, 1)))
