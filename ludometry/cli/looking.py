"""Commands that describe games without playing them."""

import ludometry as lm
from ludometry.cli import options
from ludometry.cli.inputs import game_with
from ludometry.cli.output import show


def games(as_json: options.Json = False) -> None:
    """List the built-in games."""
    show(lm.games(), as_json)


def rules(
    game: options.GameName,
    sets: options.Sets = None,
    columns: options.Columns = None,
    as_json: options.Json = False,
) -> None:
    """Show a game's parameters, components and styles."""
    show(lm.rules(game_with(game, sets, columns)), as_json)
