"""The command that reads logs of real plays."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import ludometry as lm
from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.cli import options
from ludometry.cli.inputs import game_with, split_columns
from ludometry.cli.output import show


def playtest(
    files: Annotated[
        list[Path],
        Argument(metavar="FILE...", help="CSV, TSV, .xlsx, a BG Stats export or BGG plays XML."),
    ],
    game: Annotated[
        str | None, Option("--game", metavar="GAME", help="Compare the plays with its simulation.")
    ] = None,
    columns: options.Columns = None,
    margin: Annotated[
        float, Option(metavar="SHARE", help="How closely a share of wins should be known.")
    ] = 0.1,
    out: Annotated[Path | None, Option(metavar="FILE.html", help="Write the report.")] = None,
    sets: options.Sets = None,
    players: options.Players = "baseline",
    seed: options.Seed = DEFAULT_SEED,
    games: options.Games = None,
    effort: options.Effort = "standard",
    threads: options.Threads = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Report on logs of real plays, alone or against a simulation."""
    if game is None and (sets or games is not None or players != "baseline"):
        raise InputError("--set, --players and --games are for the simulation: add --game GAME.")
    for_logs, for_components = split_columns(columns, sets)
    result = lm.playtest(
        files,
        None if game is None else game_with(game, sets, for_components),
        columns=for_logs,
        margin=margin,
        players=players,
        seed=seed,
        games=games,
        effort=effort,
        threads=threads,
        out=out,
        force=force,
    )
    show(result, as_json)
