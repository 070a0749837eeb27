"""Commands that describe games without playing them."""

import ludometry as lm
from ludometry.cli.options import Columns, GameName, Json, Sets, game_with, show


def games(as_json: Json = False) -> None:
    """List the built-in games."""
    show(lm.games(), as_json)


def rules(
    game: GameName, sets: Sets = None, columns: Columns = None, as_json: Json = False
) -> None:
    """Show a game's parameters, components and styles."""
    show(lm.rules(game_with(game, sets, columns)), as_json)
