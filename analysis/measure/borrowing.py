"""A built-in game's questions, odds and findings, as far as they fit a designer's copy of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from ludometry.analysis.base.errors import GameError, InputError
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.model.game import Game


class Outgrown(Inapplicable):
    """What was written for the installed game needs something that a copy lacks."""


@contextmanager
def borrowing(game: Game, passing: type[Exception] = GameError) -> Iterator[None]:
    """Where such code runs. An older or edited copy may lack any rule, column or field it reads.

    An error of the kind `passing` is about the copy itself, and is raised as it is.
    """
    try:
        yield
    except (LookupError, AttributeError, TypeError, ValueError) as error:
        if game.base is None or game.code_file is None or isinstance(error, passing):
            raise
        cause = f"{type(error).__name__}: " * (not isinstance(error, InputError)) + str(error)
        raise Outgrown(
            f"it was written for {game.base} as it is installed, and does not fit this copy "
            f"({cause.rstrip('.')})"
        ) from error
