"""Sentences computed from results, and the findings that any game's report has."""

from dataclasses import dataclass
from importlib.metadata import version

import numpy as np

from ludometry.analysis import plots
from ludometry.analysis.bench import Bench
from ludometry.analysis.estimates import Estimate
from ludometry.analysis.replays import Replay, replay
from ludometry.analysis.results import Table, markdown_text
from ludometry.analysis.rules.values import spell
from ludometry.analysis.runs import Run
from ludometry.analysis.wording import command, listed, phrase, who_played


@dataclass(frozen=True)
class Finding:
    """A claim, its evidence in words, and the command that repeats it."""

    claim: str
    evidence: str
    command: str = ""

    def __repr__(self) -> str:
        return f"{self.claim} {self.evidence}"

    def _repr_markdown_(self) -> str:
        text = f"> **{markdown_text(self.claim)}** {markdown_text(self.evidence)}"
        return f"{text}\n\n    {' '.join(self.command.splitlines())}" if self.command else text


def against(found: Estimate, reference: float, margin: float) -> str:
    """`same` if all the interval is within the margin, else `higher`, `lower` or `cannot-tell`."""
    if reference - margin <= found.low and found.high <= reference + margin:
        return "same"
    if found.low > reference:
        return "higher"
    return "lower" if found.high < reference else "cannot-tell"


def setting(bench: Bench) -> Finding:
    """What the report's figures come from."""
    game, players = bench.game, bench.match().players
    yours = [
        f"{name} = {spell(it)}" for name, it in game.rules.items() if game.origin(name) == "yours"
    ]
    yours += [f"your own {name}" for name in game.components if game.origin(name) == "yours"]
    rules = f"the rules with {listed(yours)}" if yours else "the default rules"
    return Finding(
        "These are simulated games, and bots are not people.",
        f"Unless it says otherwise, a figure comes from {bench.count():,} games under {rules}, "
        f"with {who_played(players)}. Brackets hold 95% intervals.",
    )


def who_wins(bench: Bench) -> Finding:
    """Whether the seats win equally often, or how often the team wins. Draws its chart."""
    run = bench.simulate()
    shares = listed(f"{name.lower()} {phrase(it, True)}" for name, it in run.wins.items())
    if len(run.wins) == 1:
        team = next(iter(run.wins.values()))
        return Finding(
            f"The team wins {phrase(team, True)} of games.", "", bench.simulate_command()
        )
    fair, margin = 1 / len(run.wins), bench.game.metrics["win_1"].margin
    verdicts = {against(found, fair, margin) for found in run.wins.values()}
    best = max(run.wins, key=lambda name: run.wins[name].mean)
    if verdicts == {"same"}:
        claim = f"Every seat is within {100 * margin:g} points of an even share."
    elif verdicts & {"higher", "lower"}:
        claim = f"The seats do not win equally often: {best.lower()} wins most."
    else:
        claim = "These games are too few to tell whether the seats are even."
    with plots.chart(None, claim.rstrip("."), 1.5 + 0.5 * len(run.wins)) as ax:
        plots.intervals(ax, run.wins, "Share of wins", True, fair, margin)
    return Finding(claim, f"Shares of the wins: {shares}.", bench.simulate_command())


def _length_metric(run: Run) -> str:
    return "rounds" if "rounds" in run.metrics and run.metrics["rounds"].n else "decisions"


def game_length(bench: Bench) -> Finding:
    """How long a game lasts: in rounds, where they vary, or else in decisions. Draws its chart."""
    run = bench.simulate()
    unit, fixed = _length_metric(run), ""
    if unit == "rounds" and run.frame[unit].nunique() == 1:
        unit, fixed = "decisions", f"Every game has {run.metrics[unit].mean:g} rounds. "
    lengths = run.frame[unit].dropna()
    low, middle, high = np.quantile(lengths, [0.05, 0.5, 0.95], method="inverted_cdf")
    claim = f"A typical game lasts {middle:g} {unit}."
    with plots.chart(None, claim.rstrip("."), 3.0) as ax:
        plots.histogram(ax, lengths, run.declared[unit].label)
    evidence = (
        f"{fixed}The mean is {phrase(run.metrics[unit])} {unit}. At least nine games in ten last "
        f"{low:g} to {high:g}, and the longest of {run.games:,} took {lengths.max():g}."
    )
    if capped := round(run.metrics["capped"].mean * run.games):
        evidence += f" {capped:,} games never ended, and were cut short."
    return Finding(claim, evidence, bench.simulate_command())


def typical_game(bench: Bench) -> Replay:
    """Of the first games played, the one whose metrics are nearest to their means."""
    rows = bench.simulate().frame.head(2000)
    spread = rows.std().where(lambda deviation: deviation > 0)
    index = int((((rows - rows.mean()) / spread) ** 2).sum(axis=1).idxmin())
    return replay(bench.game, index, players=bench.players, seed=bench.seed)


def all_metrics(bench: Bench) -> Table:
    """Every metric's mean, by its label."""
    table = bench.simulate().table()
    return Table("", ["Per game", *table.header[2:]], [row[1:] for row in table.rows], table.right)


def assumptions(bench: Bench) -> Table:
    """The readings and stand-ins that the figures rest on."""
    game = bench.game
    rows = [
        [declared.meaning, f"{name} = {spell(game.rules[name])}", game.origin(name)]
        for name, declared in game.spec.parameters.items()
        if game.origin(name) != "rulebook" and declared.cells is None
    ]
    rows += [
        [declared.meaning, name, game.origin(name)]
        for name, declared in game.spec.components.items()
        if game.origin(name) != "rulebook"
    ]
    return Table("", ["What was open", "Setting", "Origin"], rows)


def repeat(bench: Bench) -> Finding:
    """How to make the same report again."""
    budget = ["--effort", bench.effort] + ["--games", str(bench.games)] * (bench.games is not None)
    return Finding(
        "The same command gives the same figures.",
        f"This report was made by ludometry {version('ludometry')} with seed {bench.seed}.",
        command("report", bench.game, *budget, players=bench.match().players, seed=bench.seed),
    )
