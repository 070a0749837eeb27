"""Commands that roll dice and play games."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import ludometry as lm
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.cli import options
from ludometry.cli.inputs import game_with
from ludometry.cli.output import show


def odds(
    game: options.GameName,
    mechanic: Annotated[str | None, Argument(help="Leave it out to list them.")] = None,
    arguments: Annotated[list[str] | None, Argument(metavar="[ARG=VALUE]...")] = None,
    trials: Annotated[int | None, Option(metavar="N", help="How many to sample.")] = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    seed: options.Seed = DEFAULT_SEED,
    effort: options.Effort = "standard",
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Show a mechanic's exact odds beside the sampled ones."""
    from ludometry.analysis.model.listings import mechanics
    from ludometry.analysis.model.rules.values import assignments

    loaded = game_with(game, sets, columns)
    if mechanic is None:
        show(mechanics(loaded), as_json)
        return
    given = assignments(arguments or (), "a mechanic")
    found = lm.odds(
        loaded, mechanic, given, trials=trials, seed=seed, effort=effort, threads=threads
    )
    show(found, as_json)


def simulate(
    game: options.GameName,
    games: options.Games = None,
    precision: Annotated[
        list[str] | None,
        Option(metavar="METRIC=HALFWIDTH", help="Play until this interval is so narrow. Repeats."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Save a row a game, as .parquet or .csv.")
    ] = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    players: options.Players = "baseline",
    seed: options.Seed = DEFAULT_SEED,
    effort: options.Effort = "standard",
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play many whole games, and estimate every metric."""
    from ludometry.analysis.model.rules.values import assignments

    run = lm.simulate(
        game_with(game, sets, columns),
        games,
        players=players,
        seed=seed,
        precision=assignments(precision or (), "--precision"),
        effort=effort,
        threads=threads,
        cluster=cluster,
        out=out,
        force=force,
    )
    show(run, as_json)


def replay(
    game: options.GameName,
    index: Annotated[int, Option(metavar="I", help="Which game of the simulation, from 0.")] = 0,
    out: Annotated[
        Path | None, Option(metavar="FILE.html", help="Draw it on a page with a slider.")
    ] = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    players: options.Players = "baseline",
    seed: options.Seed = DEFAULT_SEED,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Tell one game, event by event."""
    with redirect_stdout(sys.stderr if as_json else sys.stdout):  # the game's own `print`
        told = lm.replay(
            game_with(game, sets, columns), index, players=players, seed=seed, out=out, force=force
        )
    show(told, as_json)
