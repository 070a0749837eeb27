"""`table-time`: a game's decisions, rolls and moved pieces, turned into minutes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ludometry.analysis.display.wording import count_words, listed
from ludometry.analysis.measure.games import Games
from ludometry.analysis.model.game import Game
from ludometry.analysis.questions.criteria import Criterion
from ludometry.analysis.questions.nudges import any_small_change
from ludometry.analysis.questions.origins import SECONDS, is_stand_in
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import Statistic, per_game
from ludometry.analysis.questions.views import Among, Say, View
from ludometry.analysis.stats.bands import Band

STEPS = {
    "decision": ("decisions", "decision"),
    "roll": ("rolls", "roll"),
    "piece": ("pieces_moved", "moved piece"),
}
"""For each key of `[seconds]`, the metric that counts such steps, and the word for one."""

Pace = Callable[[tuple[float, float]], float]
"""Picks a step's seconds from its range."""


def middling(seconds: tuple[float, float]) -> float:
    """Halfway between a quick table's seconds and a slow one's."""
    return sum(seconds) / 2


def counted_steps(game: Game) -> list[str]:
    """The kinds of step that the game counts. Every game counts its decisions."""
    return [step for step, (name, _) in STEPS.items() if name in game.metrics]


def minutes_of(games: Games, pace: Pace = middling) -> Any:
    """How long each game would take. Steps are taken one after another."""
    seconds = games.game.spec.seconds
    steps = counted_steps(games.game)
    return sum(_count(games, it) * pace(getattr(seconds, it)) for it in steps) / 60


def span_words(quick: float, slow: float) -> str:
    """For example `25 to 70 minutes`, with no more digits than a clock on the wall gives."""
    if slow < 1:
        return "under a minute"
    low, high = (max(round(it), 1) if it < 30 else 5 * round(it / 5) for it in (quick, slow))
    return f"about {f'{low:,} to ' * (low < high)}{count_words(high, 'minute')}"


def table_time(scenario: Scenario) -> Criterion:
    """The range runs from a quick table to a slow one, and the band judges a middling one."""
    game, asked = scenario.game, scenario.game.spec.questions.get("table-time")

    def figure(name: str, column: Callable[[Games], Any], margin: float) -> Statistic:
        found, fitted_with = per_game(name, column, margin), game.spec.seconds.players
        return found.by(fitted_with).called(name) if fitted_with else found

    def minutes(table: str, pace: Pace, margin: float = 1.0) -> Statistic:
        return figure(f"minutes at a {table} table", lambda it: minutes_of(it, pace), margin)

    usual = minutes("middling", middling).estimate(scenario).mean
    paces: dict[str, Pace] = {"quick": min, "middling": middling, "slow": max}
    tables = {name: minutes(name, it, max(usual / 10, 0.1)) for name, it in paces.items()}
    quick, slow = (tables[it].estimate(scenario).mean for it in ("quick", "slow"))
    takes = f"A game takes {span_words(quick, slow)} at the table"
    steps = counted_steps(game)
    counts = [figure(STEPS[it][0], lambda games, it=it: _count(games, it), 1.0) for it in steps]  # type: ignore[misc]
    rows = {f"a {name} table": it for name, it in tables.items()}
    return Criterion(
        statistic=tables["middling"],
        reads="at a middling pace, the mean is {} minutes",
        within=takes + (_fit_words(asked.low, asked.high, quick, slow) if asked else ""),
        low=f"{takes}, which is too short",
        high=f"{takes}, which is too long",
        neutral=not asked,
        band=Band() if asked else Band(min(quick, 0.8 * usual), max(slow, 1.2 * usual)),
        invented=[SECONDS],
        views=[
            Say(f"a game has {listed(f'{{}} {STEPS[it][1]}s' for it in steps)}", *counts),
            *_allowances(game),
            Among("", rows, "Minutes in a game, on average", banded=bool(asked)),
        ],
        fixes=() if is_stand_in(game, SECONDS) else any_small_change(game),
        keep=(),
    )


def _count(games: Games, step: str) -> Any:
    return np.nan_to_num(games[STEPS[step][0]])


def _fit_words(low: float | None, high: float | None, quick: float, slow: float) -> str:
    doubts = [f"a quick table may finish in under {low:g}"] if low and quick < low else []
    doubts += [f"a slow table may take over {high:g}"] if high and slow > high else []
    return f", though {listed(doubts)}" if doubts else ", which is within the time asked for"


def _allowances(game: Game) -> list[View]:
    """The seconds, where they come from, and what they leave out."""
    seconds, steps = game.spec.seconds, counted_steps(game)
    each = listed(
        f"{' to '.join(dict.fromkeys(f'{end:.3g}' for end in getattr(seconds, it)))} "
        f"{'seconds ' * (it == steps[0])}for a {STEPS[it][1]}"
        for it in steps
    )
    guessed = [STEPS[it][1] for it in steps if it not in seconds.model_fields_set]
    if seconds.plays:
        whose = (
            f"these are fitted to the minutes of {count_words(seconds.plays, 'logged play')}, "
            "though their proportions to each other are not"
        )
    elif guessed:
        which = "these" if len(guessed) == len(steps) else f"those for a {listed(guessed)}"
        whose = (
            f"{which} are stand-ins, which leave out setting up and teaching: to fit them, log "
            "each play's minutes and run `playtest` with `--game`"
        )
    else:
        whose = "these are the seconds that you set"
    said: list[View] = [Say(f"that allows {each}, with no two at once"), Say(whose)]
    if missing := [STEPS[it] for it in STEPS if it not in steps]:
        words, names = listed(f"{it}s" for _, it in missing), listed(f"`{it}`" for it, _ in missing)
        said.append(Say(f"{words} add no time of their own until the game records {names}"))
    return said
