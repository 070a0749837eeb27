"""What No Man's Land's report finds. Each function draws its own chart."""

import numpy as np

from ludometry.analysis import plots
from ludometry.analysis.bench import Bench
from ludometry.analysis.estimates import Estimate, estimate
from ludometry.analysis.findings import Finding, against
from ludometry.analysis.results import Table
from ludometry.analysis.wording import listed, phrase

WRAPS = {
    "from-one": "wrapping round from 1",
    "from-zero": "wrapping round from 0",
    "reroll": "rolling again",
}


def shell_map(bench: Bench) -> Finding:
    """Where one shell lands, exactly."""
    size, odds = bench.game.rules["field_size"], bench.odds("shell")
    cells = np.reshape([outcome.exact for outcome in odds.outcomes], (size, size))
    if not odds.agrees:  # a house rule has moved the shells
        cells = np.reshape([outcome.simulated.mean for outcome in odds.outcomes], (size, size))
    most, least = cells.max(), cells.min()
    if most - least < 1e-12:
        claim = "Shells fall evenly."
    elif least == 0:
        claim = f"Shells never reach {np.sum(cells == 0)} of the {size * size} cells."
    else:
        claim = f"The worst cell is shelled {most / least:.3g} times as often as the safest."
    with plots.chart(None, claim.rstrip("."), 4.6) as ax:
        plots.heat_map(ax, cells, "abcdef"[:size], range(1, size + 1), "Chance that a shell lands")
        ax.set_aspect("equal")
        ax.set(xlabel="Seat 1's trench (red)", ylabel="Row")
        ax.set_title("Seat 2's trench (black)", loc="center", weight="normal", size=10.5)
    near, far = cells[: size // 2].sum(), cells[size - size // 2 :].sum()
    how = (
        f"These chances are exact, and {odds.mean.n:,} simulated shells agree with them."
        if odds.agrees
        else f"These chances are from {odds.mean.n:,} simulated shells."
    )
    evidence = f"Seat 1's half of the field takes {near:.1%} of the shells, and seat 2's {far:.1%}."
    return Finding(claim, f"{evidence} {how}", bench.odds_command("shell"))


def _far_wins(bench: Bench) -> dict[str, Estimate]:
    return {wrap: bench.simulate({"shell_wrap": wrap}).metrics["win_2"] for wrap in WRAPS}


def trench_bias(bench: Bench) -> Finding:
    """Which seat wins more, and whether another way to read the shell die evens them."""
    wins, today = _far_wins(bench), bench.game.rules["shell_wrap"]
    margin = bench.game.metrics["win_2"].margin
    verdicts = {wrap: against(found, 0.5, margin) for wrap, found in wins.items()}
    side = {"higher": 2, "lower": 1}.get(verdicts[today])
    metrics = bench.simulate().metrics
    alike = len(set(bench.match().players)) == 1
    if side:
        claim = f"Seat {side}'s trench is the better one." if alike else f"Seat {side} wins more."
        evidence = f"That seat takes {phrase(metrics[f'win_{side}'], True)} of the wins."
    else:
        level = verdicts[today] == "same"
        claim = "The two seats are even." if level else "Too few games to tell the seats apart."
        evidence = f"Seat 2 takes {phrase(wins[today], True)} of the wins."
    evidence += (
        f" Shells hit {phrase(metrics['hits_1'])} of seat 1's soldiers in a game, and "
        f"{phrase(metrics['hits_2'])} of seat 2's."
    )
    if side and (fixes := [f"shell_wrap={it}" for it in WRAPS if verdicts[it] == "same"]):
        evidence += (
            f" With {listed(fixes, 'or')}, the seats are within {100 * margin:g} points of even."
        )
    with plots.chart(None, claim.rstrip("."), 2.9) as ax:
        labels = {_label(bench, wrap).replace(" (", "\n("): it for wrap, it in wins.items()}
        plots.intervals(ax, labels, "Seat 2's share of wins", True, 0.5, margin)
    return Finding(claim, evidence, bench.simulate_command())


def trench_table(bench: Bench) -> Table:
    """Wins, hits and the gap in scores under each reading of the shell die."""
    rows = []
    for wrap in WRAPS:
        run = bench.simulate({"shell_wrap": wrap})
        gap = estimate(run.frame["score_2"] - run.frame["score_1"])
        hits = estimate(run.frame["hits_1"] - run.frame["hits_2"])
        cells = [
            phrase(run.metrics["win_2"], True),
            *(phrase(it, signed=True) for it in (gap, hits)),
        ]
        rows.append([_label(bench, wrap), *cells])
    header = ["A roll that is too high", "Seat 2 wins", "Its lead in score", "Extra hits on seat 1"]
    return Table("", header, rows)


def _label(bench: Bench, wrap: str) -> str:
    today = ", today" if wrap == bench.game.rules["shell_wrap"] else ""
    return f"{WRAPS[wrap].capitalize()} ({wrap}{today})"
