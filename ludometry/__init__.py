"""A balance lab for tabletop game designers.

The names in `__all__` and in `ludometry.kit` are public. Each is imported when it is first used.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ludometry.analysis.errors import InputError as InputError
    from ludometry.analysis.exploits import exploit as exploit
    from ludometry.analysis.exploring import explore as explore
    from ludometry.analysis.folders import new as new
    from ludometry.analysis.game import Game as Game
    from ludometry.analysis.lab import lab as lab
    from ludometry.analysis.listings import games as games
    from ludometry.analysis.listings import rules as rules
    from ludometry.analysis.loading import load as load
    from ludometry.analysis.odds import odds as odds
    from ludometry.analysis.playtests.result import playtest as playtest
    from ludometry.analysis.questions import ask as ask
    from ludometry.analysis.replays import replay as replay
    from ludometry.analysis.reports import report as report
    from ludometry.analysis.runs import read_run as read_run
    from ludometry.analysis.runs import simulate as simulate
    from ludometry.analysis.skill import measure as measure
    from ludometry.analysis.studies.comparing import compare as compare
    from ludometry.analysis.studies.sweeping import sweep as sweep
    from ludometry.analysis.studies.tuning import tune as tune

_HOMES = {
    "Game": "game",
    "InputError": "errors",
    "ask": "questions",
    "compare": "studies.comparing",
    "exploit": "exploits",
    "explore": "exploring",
    "games": "listings",
    "lab": "lab",
    "load": "loading",
    "measure": "skill",
    "new": "folders",
    "odds": "odds",
    "playtest": "playtests.result",
    "read_run": "runs",
    "replay": "replays",
    "report": "reports",
    "rules": "listings",
    "simulate": "runs",
    "sweep": "studies.sweeping",
    "tune": "studies.tuning",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("ludometry")
    if name == "kit":
        return importlib.import_module("ludometry.kit")
    if name not in _HOMES:
        raise AttributeError(f"module 'ludometry' has no attribute '{name}'")
    return getattr(importlib.import_module(f"ludometry.analysis.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "kit"]
