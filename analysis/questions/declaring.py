"""All that a game's `questions.py` is written with."""

from ludometry.analysis.display.wording import counted
from ludometry.analysis.measure.games import Games, Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.questions.criteria import Criterion, Questions
from ludometry.analysis.questions.nudges import nearby
from ludometry.analysis.questions.rankings import pick, round_robin, safest
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.statistics import (
    Statistic,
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
from ludometry.analysis.questions.views import Along, Among, Drawn, Over, Say

__all__ = [
    "Along",
    "Among",
    "Budget",
    "Changes",
    "Criterion",
    "Drawn",
    "Games",
    "Inapplicable",
    "Over",
    "Questions",
    "Say",
    "Scenario",
    "Statistic",
    "chances",
    "counted",
    "duel",
    "exact",
    "expected",
    "mean_of",
    "metric",
    "nearby",
    "per_game",
    "pick",
    "rate",
    "ratio_of",
    "round_robin",
    "safest",
    "seat_share",
    "worst_of",
]  # fmt: skip
