"""The shape of a game: its length, lead changes, comebacks, and how early the winner is known."""

from typing import Any

import numpy as np

from ludometry.analysis.base.limits import thread_count
from ludometry.analysis.base.threads import in_order
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes, TextTable
from ludometry.analysis.display.wording import rounded
from ludometry.analysis.measure.seating import win_metric
from ludometry.analysis.measure.study import Study
from ludometry.analysis.play.match import COURSE_MARKS
from ludometry.analysis.stats.estimates import estimate
from ludometry.analysis.studies.skill.result import Measure

MOST_GAMES = 20_000
KNOWN = 0.8
"""The winner counts as known once the leader goes on to win this often."""

_LABELS = {
    "rounds": "Rounds",
    "decisions": "Decisions",
    "lead_changes": "Changes of lead, looking every twentieth of the game",
    "comebacks": "Wins by a side that trailed at halfway",
    "decided_at": "Part of the game played when the last change of lead comes",
}


def game_shape(study: Study) -> Measure:
    """How the lead moves, going by the game's `standing` at each twentieth of its decisions."""
    game, match = study.game, study.match()
    games = min(study.count(), max(study.count() // 5, 1000), MOST_GAMES)
    if not game.has_standing:
        (played,) = study.play([(match, games)])
        evidence = {name: estimate(played[name]) for name in _LABELS if name in game.metrics}
        advice = "Lead changes and comebacks take a compiled game with a kernel named standing."
        return Measure("shape", "Who leads is not known.", advice, evidence)
    parts = list(in_order(match.courses, match.batches(games), thread_count(study.threads)))
    rows, courses = (np.concatenate(part) for part in zip(*parts, strict=True))
    column = dict(zip(game.metrics, rows.T, strict=True))
    evidence = {name: estimate(column[name]) for name in _LABELS if name in column}
    wins = np.transpose([column[win_metric(game, seat).name] for seat in range(game.seats)])
    if not game.contested:
        courses, wins = _against_the_game(courses[:, :, 0], wins[:, 0])
    leaders = courses == courses.max(axis=2, keepdims=True)
    leaders[:, -1] = wins == wins.max(axis=1, keepdims=True)
    foretold = (
        (leaders * wins[:, None]).sum(axis=2) / leaders.sum(axis=2) / wins.max(axis=1)[:, None]
    )
    changes, last_change = lead_changes(leaders)
    evidence["lead_changes"] = estimate(changes)
    came_back = (wins == 1) & ~leaders[:, COURSE_MARKS // 2]
    evidence["comebacks"] = estimate(came_back.any(axis=1), True)
    evidence["decided_at"] = estimate(last_change / (COURSE_MARKS - 1), True)
    curve = [estimate(foretold[:, mark], True) for mark in range(COURSE_MARKS)]
    known = max((mark + 1 for mark, it in enumerate(curve) if it.mean < KNOWN), default=0)
    percents = [100 * mark // (COURSE_MARKS - 1) for mark in range(COURSE_MARKS)]
    outcome = "winner" if game.contested else "result"
    claim = f"The {outcome} cannot be foretold four times in five until the very end."
    if known < COURSE_MARKS - 1:
        after = f"after {percents[known]}% of the game"
        claim = f"The {outcome} can be foretold four times in five {after}."
    foregone = not game.contested and abs(wins[:, 0].mean() - 0.5) > KNOWN - 0.5
    if foregone:  # a guess would do as well as the lead
        claim = f"The result is seldom in doubt: the team wins {wins[:, 0].mean():.0%} of games."
    detail = (
        f"The lead changes {rounded(evidence['lead_changes'])} times a game, and "
        f"{rounded(evidence['comebacks'], True)} of games go to a side that trailed at halfway."
    )
    if not game.contested:
        detail += " The team leads when it stands as well as the winning share of teams do by then."
    shown = [
        [_LABELS[name], rounded(it, name in ("comebacks", "decided_at"))]
        for name, it in evidence.items()
    ]
    evidence |= {
        f"leader_wins_at_{percent}": it for percent, it in zip(percents, curve, strict=True)
    }

    def draw(ax: Axes) -> None:
        labels = ("Percentage of the game played", "The leader goes on to win")
        plots.lines(ax, percents, {"": curve}, labels, True)
        ax.axhline(KNOWN, color=plots.colour_code("muted"), linewidth=1, linestyle=":")
        ax.set_ylim(0, 1.03)

    return Measure(
        "shape",
        claim,
        detail,
        evidence,
        None if foregone else draw,
        3.4,
        TextTable("", ["Per game", "Mean"], shown),
    )


def lead_changes(leaders: Any) -> tuple[Any, Any]:
    """For each game, how often the sole lead changes hands, and the mark at which it last did."""
    games, marks, _ = leaders.shape
    holder, changes, last = np.full(games, -1), np.zeros(games), np.zeros(games)
    for mark in range(marks):
        sole = np.where(leaders[:, mark].sum(axis=1) == 1, leaders[:, mark].argmax(axis=1), holder)
        changes += (sole != holder) & (holder >= 0)
        last[sole != holder] = mark
        holder = sole
    return changes, last


def _against_the_game(standings: Any, won: Any) -> tuple[Any, Any]:
    """A team and the game as two sides. The game's standing is the bar that winners clear."""
    bar = np.quantile(standings, 1 - won.mean(), axis=0)
    sides = np.stack([standings, np.broadcast_to(bar, standings.shape)], axis=2)
    return sides, np.stack([won, 1 - won], axis=1)
