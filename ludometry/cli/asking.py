"""The command that answers a game's design questions."""

from typing import Annotated

from typer import Argument

import ludometry as lm
from ludometry.analysis.limits import DEFAULT_SEED
from ludometry.cli import options, studying
from ludometry.cli.options import game_with


def ask(
    game: options.GameName,
    question: Annotated[
        list[str] | None,
        Argument(metavar="[QUESTION]", help="Such as seat, length or skill. All by default."),
    ] = None,
    plot: studying.Plot = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    players: options.Players = "baseline",
    seed: options.Seed = DEFAULT_SEED,
    games: options.Games = None,
    effort: options.Effort = "standard",
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    no_store: studying.NoStore = False,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Answer a game's design questions, and check each answer."""
    loaded = game_with(game, sets, columns)
    how = studying._how(players, seed, games, effort, threads, cluster, no_store)
    studying._present(lambda: lm.ask(loaded, question, **how), plot, force, as_json)
