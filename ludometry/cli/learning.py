"""The command that trains a player."""

from typing import Annotated

from typer import Option

import ludometry as lm
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.cli import options
from ludometry.cli.inputs import game_with
from ludometry.cli.output import present


def learn(
    game: options.GameName,
    decisions: Annotated[
        int | None, Option(metavar="N", help="How long to train. By default it suits the game.")
    ] = None,
    plot: options.Plot = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    seed: options.Seed = DEFAULT_SEED,
    games: options.Games = None,
    effort: options.Effort = "standard",
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    no_store: options.NoStore = False,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Let a player teach itself the game, and say how good it is."""
    loaded = game_with(game, sets, columns)

    def study() -> lm.Learning:
        return lm.learn(
            loaded,
            decisions,
            seed=seed,
            games=games,
            effort=effort,
            threads=threads,
            cluster=cluster,
            store=not no_store,
        )

    present(study, plot, force, as_json)
