"""The options that commands share, and how a result is printed."""

import re
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from ludometry.analysis.game import Game
    from ludometry.analysis.results import Result

GameName = Annotated[
    str, Argument(metavar="GAME", help="A built-in id (see `games`) or a designer's folder.")
]
Sets = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="NAME=VALUE",
        help="Change a rule (see `rules`). A list is 6,4,4,2; a component takes a file. Repeats.",
    ),
]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="ROLE=HEADER",
        help="Say which column of your table is which, where its header is unusual. Repeats.",
    ),
]
Players = Annotated[
    str,
    Option(
        metavar="A,B", help="A player for each seat, or one for all: random, a style, search:N."
    ),
]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same result.")]
Games = Annotated[int | None, Option("--games", metavar="N", help="Games behind each estimate.")]
Threads = Annotated[int | None, Option(metavar="N", help="One for each core by default.")]
Cluster = Annotated[
    str | None, Option(metavar="local|ADDRESS", help="Play on Dask workers, with the same result.")
]
Effort = Annotated[str, Option(metavar="quick|standard|thorough", help="How much to sample.")]
Json = Annotated[bool, Option("--json", help="Print JSON instead of tables.")]
Force = Annotated[bool, Option("--force", help="Replace a file that ludometry did not write.")]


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


def show(result: "Result", as_json: bool) -> None:
    """Print a result on stdout."""
    from rich.console import Console

    console = Console(highlight=False)
    if as_json:
        print(result.to_json())
    elif console.is_terminal:
        console.print(result, crop=False)
    else:
        print(result)
