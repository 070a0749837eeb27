"""`simulate`: so many whole games, or as many as a precision takes."""

import math
from collections.abc import Mapping
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED, MOST_GAMES
from ludometry.analysis.measure import run_files
from ludometry.analysis.measure.games import Games, Summary
from ludometry.analysis.measure.runs import Run, description
from ludometry.analysis.measure.study import FailedGames, Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.model.rules.values import assignments
from ludometry.analysis.tables import parse_number

MOST_GAMES_FOR_PRECISION = 10**10
_FEWEST_VALUES = 100
"""A metric that few games have needs so many values before its width may stop a run."""


def simulate(
    game: GameLike,
    games: int | None = None,
    *,
    players: Players = "baseline",
    seed: int = DEFAULT_SEED,
    precision: Mapping[str, float | str] | str | None = None,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    out: str | PathLike[str] | None = None,
    force: bool = False,
) -> Run:
    """Play whole games with bots, and estimate every metric.

    Give a number of `games`, or a `precision` such as `{"win_1": 0.005}` to play until those
    intervals are that wide on either side. `out` is a Parquet or CSV file for a row a game.
    """
    study = Study(load(game), players, seed, effort, games, threads, cluster, store=False)
    widths = _widths(study.game, precision)
    if widths and games is not None:
        raise InputError("give either a number of games or a precision, not both.")
    writer = None if out is None else run_files.writer(Path(out), list(study.game.metrics), force)
    games = MOST_GAMES if widths else study.count()
    study.runner.ready(study.match())

    def watch(batch: Games, total: Summary) -> int:
        if writer:
            writer.write(batch.rows)
        return _needed(total, widths) if widths else games

    with writer or nullcontext():
        try:
            run = study.run(study.match(), games, watch)
        except FailedGames as failure:  # this command is the one that repeats it
            raise failure.cause from None
        if writer:
            writer.describe(description(run))
    return study.with_caveats(run)


def _widths(game: Game, precision: Mapping[str, Any] | str | None) -> dict[str, float]:
    given = assignments([precision], "precision") if isinstance(precision, str) else precision
    widths = {}
    for name, width in (given or {}).items():
        number = parse_number(width) if isinstance(width, str) else width
        if not (isinstance(number, int | float) and 0 < number < math.inf):
            raise InputError(f"a precision is a number above 0, as in {name}=0.005, not `{width}`.")
        widths[game.metric(name).name] = float(number)
    return widths


def _needed(total: Summary, widths: Mapping[str, float]) -> int:
    """How many games the precision will take, going by those so far.

    The rule looks at widths alone, and only after enough games to trust them, which is why
    stopping by it keeps the intervals' coverage.
    """
    needed = fewest = total.match.fewest_for_precision
    for name, width in widths.items() if total.games >= fewest else ():
        found = total.metrics[name]
        if found.n < 2 and total.games >= 100 * fewest:
            raise InputError(f"`{name}` has no value in {total.games:,} games: pick another.")
        ratio = found.halfwidth / width if found.n >= _FEWEST_VALUES else 1.5
        if total.games * min(ratio, 1e9) ** 2 > MOST_GAMES_FOR_PRECISION:
            raise InputError(
                f"a precision of {width:g} on `{name}` would take over "
                f"{MOST_GAMES_FOR_PRECISION:,} games. Ask for a wider one."
            )
        needed = max(needed, math.ceil(total.games * ratio**2))
    return needed
