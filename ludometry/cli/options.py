"""The options that commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ludometry.analysis.base.limits import DEFAULT_SEED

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
        metavar="A,B",
        help="A player for each seat, or one for all: learned, a style, search:N, random.",
    ),
]
Advisers = Annotated[
    str | None,
    Option(
        metavar="A,B",
        help="A player for each seat, or one for all: learned (the default), a style such as "
        "baseline, search:N, random.",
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
Plot = Annotated[Path | None, Option(metavar="FILE", help="Save the chart, as .png or .svg.")]
Force = Annotated[bool, Option("--force", help="Replace a file that ludometry did not write.")]


NoStore = Annotated[bool, Option("--no-store", help="Neither reuse nor keep finished games.")]

_OF_A_STUDY = {
    "players": (Players, "baseline"),
    "seed": (Seed, DEFAULT_SEED),
    "games": (Games, None),
    "effort": (Effort, "standard"),
    "threads": (Threads, None),
    "cluster": (Cluster, None),
    "no_store": (NoStore, False),
}


def advice(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of every study, with learned players unless others are named."""
    return study(command, players=(Advisers, None))


def study(command: Callable[..., None], **other: tuple[Any, Any]) -> Callable[..., None]:
    """Add the options of every study. They reach `**how` as the Python twin's keywords."""

    @wraps(command)
    def run(no_store: bool, **given: Any) -> None:
        command(**given, store=not no_store)

    *own, _how = inspect.signature(command).parameters.values()
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        for name, (kind, default) in (_OF_A_STUDY | other).items()
    ]
    vars(run)["__signature__"] = inspect.Signature([*own, *shared])
    run.__annotations__ = {it.name: it.annotation for it in (*own, *shared)}
    return run
