"""Commands that set players against each other."""

import ludometry as lm
from ludometry.analysis.limits import DEFAULT_SEED
from ludometry.cli import options
from ludometry.cli.inputs import game_with
from ludometry.cli.output import show


def exploit(
    game: options.GameName,
    sets: options.Sets = None,
    columns: options.Columns = None,
    players: options.Players = "baseline",
    seed: options.Seed = DEFAULT_SEED,
    games: options.Games = None,
    effort: options.Effort = "standard",
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
) -> None:
    """Search for simple ways to win, and to stall."""
    found = lm.exploit(
        game_with(game, sets, columns),
        players=players,
        seed=seed,
        games=games,
        effort=effort,
        threads=threads,
        cluster=cluster,
    )
    show(found, as_json)
