"""All that a game's `questions.py` is written with."""

from ludometry.analysis.display.wording import counted
from ludometry.analysis.measure.trials import Budget, Changes, Games, Inapplicable, Trial
from ludometry.analysis.questions.figures import (
    Figure,
    chances,
    duel,
    exact,
    expected,
    mean_of,
    metric,
    per_game,
    rate,
    ratio_of,
    seat_share,
    worst_of,
)
from ludometry.analysis.questions.levers import nearby
from ludometry.analysis.questions.probes import Probe, Questions
from ludometry.analysis.questions.rankings import pick, round_robin, safest
from ludometry.analysis.questions.views import Along, Among, Drawn, Over, Say

__all__ = [
    "Along", "Among", "Budget", "Changes", "Drawn", "Figure", "Games", "Inapplicable", "Over",
    "Probe", "Questions", "Say", "Trial", "chances", "counted", "duel", "exact", "expected",
    "mean_of", "metric", "nearby", "per_game", "pick", "rate", "ratio_of", "round_robin",
    "safest", "seat_share", "worst_of",
]  # fmt: skip
