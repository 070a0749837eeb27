"""From a command's GAME, `--set` and `--column` to the games that it is about."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import ludometry as lm

if TYPE_CHECKING:
    from ludometry.analysis.model.game import Game


class Games:
    """Loads a command's games. `--column` applies to each of their tables that has its headers."""

    def __init__(self, sets: list[str] | None, columns: list[str] | None) -> None:
        from ludometry.analysis.model.rules.values import assignments
        from ludometry.analysis.tables.sharing import SharedHeaders
        from ludometry.analysis.tables.table import parse_overrides

        self.changes = assignments(sets or (), "--set")
        self.columns = SharedHeaders(parse_overrides(columns or ()))

    def load(self, name: str) -> "Game":
        """A game with the `--set` options applied."""
        return self.changed(self.columns.read(partial(lm.load, name)), self.changes)

    def changed(self, game: "Game", changes: dict[str, str]) -> "Game":
        """A game with further changes."""
        return self.columns.read(partial(game.with_rules, changes)) if changes else game


def games_with(
    names: Iterable[str], sets: list[str] | None, columns: list[str] | None
) -> list["Game"]:
    """The games that a command names, with its `--set` and `--column` options applied."""
    games = Games(sets, columns)
    loaded = [games.load(name) for name in names]
    games.columns.check_used()
    return loaded


def game_with(name: str, sets: list[str] | None, columns: list[str] | None) -> "Game":
    """The same, for one game."""
    return games_with([name], sets, columns)[0]


def game_to_vary(
    name: str, sets: list[str] | None, columns: list[str] | None, vary: list[str] | None
) -> tuple["Game", Mapping[str, str]]:
    """The game, and the `--column` options if `--vary` gives files that they may be for."""
    if not _gives_a_file(vary):
        return game_with(name, sets, columns), {}
    games = Games(sets, columns)
    return games.load(name), games.columns.headers


def split_columns(
    columns: list[str] | None, sets: list[str] | None
) -> tuple[dict[str, str], list[str]]:
    """The `--column` options for logs of plays, and the rest, which are for components."""
    from ludometry.analysis.playtests.reading.headers import OPTIONS
    from ludometry.analysis.tables.table import parse_overrides

    given = parse_overrides(columns or ())
    own = {
        role: it
        for role, it in given.items()
        if role in OPTIONS or not (_gives_a_file(sets) or "." in role)
    }
    return own, [f"{role}={header}" for role, header in given.items() if role not in own]


def _gives_a_file(options: list[str] | None) -> bool:
    """Whether some `name=value` option names a file."""
    return any(re.search(r"=.*(\.[A-Za-z]+\s*$|/\D)", option) for option in options or ())
