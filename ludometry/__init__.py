"""A balance lab for tabletop game designers.

The names in `__all__` and in `ludometry.kit` are public. Each is imported when it is first used.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ludometry.analysis.authoring.starting import new as new
    from ludometry.analysis.base.errors import InputError as InputError
    from ludometry.analysis.dice.result import DiceOdds as DiceOdds
    from ludometry.analysis.dice.result import dice as dice
    from ludometry.analysis.display.listing import Listing as Listing
    from ludometry.analysis.display.results import Result as Result
    from ludometry.analysis.measure.odds import Odds as Odds
    from ludometry.analysis.measure.odds import odds as odds
    from ludometry.analysis.measure.replays import Replay as Replay
    from ludometry.analysis.measure.replays import replay as replay
    from ludometry.analysis.measure.runs import Run as Run
    from ludometry.analysis.measure.runs import read_run as read_run
    from ludometry.analysis.measure.simulating import simulate as simulate
    from ludometry.analysis.model.game import Game as Game
    from ludometry.analysis.model.listings import games as games
    from ludometry.analysis.model.listings import rules as rules
    from ludometry.analysis.model.loading import load as load
    from ludometry.analysis.playtests.result import Playtest as Playtest
    from ludometry.analysis.playtests.result import playtest as playtest
    from ludometry.analysis.questions import ask as ask
    from ludometry.analysis.questions.answers import Answer as Answer
    from ludometry.analysis.questions.answers import Answers as Answers
    from ludometry.analysis.questions.balancing import balance as balance
    from ludometry.analysis.questions.balancing.result import Balance as Balance
    from ludometry.analysis.reports import report as report
    from ludometry.analysis.reports.lab import lab as lab
    from ludometry.analysis.stats.estimates import Estimate as Estimate
    from ludometry.analysis.studies.cards import cards as cards
    from ludometry.analysis.studies.cards.result import Cards as Cards
    from ludometry.analysis.studies.comparing import Comparison as Comparison
    from ludometry.analysis.studies.comparing import compare as compare
    from ludometry.analysis.studies.exploits import Exploits as Exploits
    from ludometry.analysis.studies.exploits import exploit as exploit
    from ludometry.analysis.studies.exploring import explore as explore
    from ludometry.analysis.studies.learning import Learning as Learning
    from ludometry.analysis.studies.learning import learn as learn
    from ludometry.analysis.studies.ranking import Ranking as Ranking
    from ludometry.analysis.studies.skill import measure as measure
    from ludometry.analysis.studies.skill.result import Measure as Measure
    from ludometry.analysis.studies.sweeping import Sweep as Sweep
    from ludometry.analysis.studies.sweeping import sweep as sweep
    from ludometry.analysis.studies.tuned import Tuning as Tuning
    from ludometry.analysis.studies.tuning import tune as tune
    from ludometry.web import app as app

_HOMES = {
    "Answer": "questions.answers",
    "Answers": "questions.answers",
    "Balance": "questions.balancing.result",
    "Cards": "studies.cards.result",
    "Comparison": "studies.comparing",
    "DiceOdds": "dice.result",
    "Estimate": "stats.estimates",
    "Exploits": "studies.exploits",
    "Game": "model.game",
    "InputError": "base.errors",
    "Learning": "studies.learning",
    "Listing": "display.listing",
    "Measure": "studies.skill.result",
    "Odds": "measure.odds",
    "Playtest": "playtests.result",
    "Ranking": "studies.ranking",
    "Replay": "measure.replays",
    "Result": "display.results",
    "Run": "measure.runs",
    "Sweep": "studies.sweeping",
    "Tuning": "studies.tuned",
    "ask": "questions",
    "balance": "questions.balancing",
    "cards": "studies.cards",
    "compare": "studies.comparing",
    "dice": "dice.result",
    "exploit": "studies.exploits",
    "explore": "studies.exploring",
    "games": "model.listings",
    "lab": "reports.lab",
    "learn": "studies.learning",
    "load": "model.loading",
    "measure": "studies.skill",
    "new": "authoring.starting",
    "odds": "measure.odds",
    "playtest": "playtests.result",
    "read_run": "measure.runs",
    "replay": "measure.replays",
    "report": "reports",
    "rules": "model.listings",
    "simulate": "measure.simulating",
    "sweep": "studies.sweeping",
    "tune": "studies.tuning",
}

__all__ = [*_HOMES, "app"]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("ludometry")
    if name == "kit":
        return importlib.import_module("ludometry.kit")
    if name == "app":
        return importlib.import_module("ludometry.web").app
    if name not in _HOMES:
        raise AttributeError(f"module 'ludometry' has no attribute '{name}'")
    return getattr(importlib.import_module(f"ludometry.analysis.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "kit"]
