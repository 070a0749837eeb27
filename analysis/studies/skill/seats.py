"""Seat advantage, with the players rotated so that it is the seats that are compared."""

from functools import partial
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.wording import listed, rounded
from ludometry.analysis.measure.games import Games
from ludometry.analysis.measure.seating import Changes, brought, seat_shares, win_metric
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import pooled, twin_studies
from ludometry.analysis.model.players import Players
from ludometry.analysis.stats.estimates import estimate
from ludometry.analysis.stats.verdicts import against, clear_of
from ludometry.analysis.studies.skill.result import Measure


def seat_advantage(study: Study) -> Measure:
    """Each seat's share of the wins, or the team's."""
    game, players = study.game, study.lineup
    margin, metric = win_metric(game).margin, win_metric(game).name
    if not game.contested:
        team = study.simulate().metrics[metric]
        claim = f"The players win {rounded(team, True)} of their games."
        return Measure("seats", claim, "No seat plays against another.", {metric: team})

    learners = [_seat_shares(it) for it in twin_studies(study)]
    evidence = {
        win_metric(game, seat).name: pooled(shares, partial(estimate, share=True), (0, 1))
        for seat, shares in enumerate(zip(*learners, strict=True))
    }
    shares = {f"Seat {seat}": found for seat, found in enumerate(evidence.values(), 1)}
    fair, best = 1 / game.seats, max(shares, key=lambda name: shares[name].mean)
    uneven = [it for it in shares.values() if against(it, fair, margin) != "same"]
    sides = [clear_of(it, fair, game.seats if game.seats > 2 else 1) for it in uneven]
    if not uneven:
        claim = f"Every seat is within {100 * margin:g} points of an even share."
    elif 1 in sides:
        claim = f"The seats are uneven: {best.lower()} wins most."
    elif -1 in sides:
        worst = min(shares, key=lambda name: shares[name].mean)
        claim = f"The seats are uneven: {worst.lower()} wins least."
    else:
        claim = "These games are too few to tell whether the seats are even."
    detail = "Shares of the wins: "
    detail += listed(f"{name.lower()} {rounded(it, True)}" for name, it in shares.items())
    detail += ". Each player took each seat." if brought(game) or len(set(players)) > 1 else "."
    return Measure(
        "seats",
        claim,
        detail,
        evidence,
        lambda ax: plots.intervals(ax, shares, "Share of wins", True, fair, margin, from_zero=True),
        1.5 + 0.5 * game.seats,
    )


def _seat_shares(study: Study) -> list[Any]:
    def play(changes: Changes, lineup: Players) -> Games:
        return study.play([(study.match(changes, lineup), study.count())])[0]

    return seat_shares(study.game, study.lineup, play)
