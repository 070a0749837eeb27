"""The studies, which play many matches, and the store that keeps their games."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import ludometry as lm
from ludometry.analysis.base.progress import note
from ludometry.cli import options
from ludometry.cli.inputs import Games, game_to_vary, game_with
from ludometry.cli.output import present, show

Vary = Annotated[
    list[str] | None,
    Option(
        metavar="SPEC",
        help="NAME for its whole range, NAME=2..6, or NAME=VALUE repeated. piles.1 is the first "
        "entry of a list. Repeats.",
    ),
]
Where = Annotated[
    list[str] | None,
    Option(metavar="CONDITION", help="Keep only settings where, say, 'sum(piles) == 16'. Repeats."),
]
Link = Annotated[
    list[str] | None,
    Option(metavar="NAME=SUM", help="Set one rule from others: 'turns = 30 // speed'. Repeats."),
]


@options.study
def compare(
    game: options.GameName,
    other: Annotated[
        str | None, Argument(metavar="[OTHER]", help="A second game or folder.")
    ] = None,
    change: Annotated[
        list[str] | None,
        Option(metavar="NAME=VALUE", help="A rule that differs on the second side. Repeats."),
    ] = None,
    plot: options.Plot = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    force: options.Force = False,
    as_json: options.Json = False,
    **how: Any,
) -> None:
    """Play two rule sets on the same luck, and judge each difference."""
    from ludometry.analysis.model.rules.values import assignments

    games, changes = Games(sets, columns), assignments(change or (), "--change")
    before = games.load(game)
    second = games.changed(before if other is None else games.load(other), changes)
    games.columns.check_used()
    after = second if other or changes else changes  # `compare` refuses an empty mapping
    present(lambda: lm.compare(before, after, **how), plot, force, as_json)


@options.study
def sweep(
    game: options.GameName,
    vary: Vary = None,
    metric: Annotated[
        list[str] | None, Option(metavar="NAME", help="A metric to show, or to rank by. Repeats.")
    ] = None,
    where: Where = None,
    link: Link = None,
    plot: options.Plot = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    force: options.Force = False,
    as_json: options.Json = False,
    **how: Any,
) -> None:
    """Vary some rules or, with no --vary, rank them all by effect."""
    loaded, headers = game_to_vary(game, sets, columns, vary)
    how |= {"where": where, "link": link, "columns": headers}
    present(lambda: lm.sweep(loaded, vary, metric, **how), plot, force, as_json)


@options.study
def tune(
    game: options.GameName,
    vary: Vary = None,
    target: Annotated[
        list[str] | None,
        Option(
            metavar="GOAL",
            help="METRIC=0.5, METRIC=3..8, METRIC=3.., METRIC=..8, min:METRIC or max:METRIC. "
            "Repeats.",
        ),
    ] = None,
    where: Where = None,
    link: Link = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write the best rules as a designer's folder.")
    ] = None,
    plot: options.Plot = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    force: options.Force = False,
    as_json: options.Json = False,
    **how: Any,
) -> None:
    """Find the smallest change that meets your targets."""
    loaded, headers = game_to_vary(game, sets, columns, vary)
    how |= {"where": where, "link": link, "columns": headers, "out": out, "force": force}
    present(lambda: lm.tune(loaded, vary or (), target or (), **how), plot, force, as_json)
    if out is not None:
        note(f"Wrote {out}. Next: ludometry report {out}")


@options.advice
def ask(
    game: options.GameName,
    question: Annotated[
        list[str] | None,
        Argument(metavar="[QUESTION]...", help="Such as seat, length or skill. All by default."),
    ] = None,
    plot: options.Plot = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    force: options.Force = False,
    as_json: options.Json = False,
    **how: Any,
) -> None:
    """Answer a game's design questions, and check each answer."""
    loaded = game_with(game, sets, columns)
    present(lambda: lm.ask(loaded, question, **how), plot, force, as_json)


@options.study
def exploit(
    game: options.GameName,
    learning: Annotated[
        bool, Option(help="Also train a player to beat them, and tell what it does differently.")
    ] = True,
    sets: options.Sets = None,
    columns: options.Columns = None,
    as_json: options.Json = False,
    **how: Any,
) -> None:
    """Search for ways to win, and to stall."""
    show(lm.exploit(game_with(game, sets, columns), learning=learning, **how), as_json)


def store(
    clear: Annotated[bool, Option("--clear", help="Delete them all.")] = False,
    as_json: options.Json = False,
) -> None:
    """Show, or clear, the finished games that studies keep on disk."""
    from ludometry.analysis.play.store import stored

    show(stored(clear), as_json)
