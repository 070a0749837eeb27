"""From a command's GAME, `--set` and `--column` to the game that it is about."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ludometry.analysis.game import Game


def game_with(name: str, sets: list[str] | None, columns: list[str] | None = None) -> "Game":
    """The game that a command names, with its `--set` and `--column` options applied."""
    from ludometry.analysis.loading import load
    from ludometry.analysis.rules.values import assignments
    from ludometry.analysis.tables.table import parse_overrides

    changes = assignments(sets or (), "--set")
    headers = parse_overrides(columns or ())
    if gives_a_file(sets):
        return load(name).with_rules(changes, headers)
    return load(name, headers).with_rules(changes)


def gives_a_file(options: list[str] | None) -> bool:
    """Whether some `name=value` option names a file, which `--column` is then about."""
    return any(re.search(r"=.*(\.[A-Za-z]+\s*$|/\D)", option) for option in options or ())


def split_columns(
    columns: list[str] | None, sets: list[str] | None
) -> tuple[dict[str, str], list[str]]:
    """The `--column` options for logs of plays, and the rest, which are for components."""
    from ludometry.analysis.playtests.roles import OPTIONS
    from ludometry.analysis.tables.table import parse_overrides

    given = parse_overrides(columns or ())
    own = {
        role: it
        for role, it in given.items()
        if role in OPTIONS or not (gives_a_file(sets) or "." in role)
    }
    return own, [f"{role}={header}" for role, header in given.items() if role not in own]
