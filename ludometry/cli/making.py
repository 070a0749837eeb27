"""Commands that write reports and open notebooks."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import ludometry as lm
from ludometry.cli import options
from ludometry.cli.inputs import games_with, split_columns
from ludometry.cli.output import show


@options.advice
def report(
    names: Annotated[
        list[str] | None, Argument(metavar="[GAME]...", help="Every built-in game by default.")
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where to write.")] = Path("reports"),
    form: Annotated[str, Option("--format", metavar="html|md", help="The kind of file.")] = "html",
    playtest: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Add a section on these real plays. Repeats."),
    ] = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    force: options.Force = False,
    as_json: options.Json = False,
    **how: Any,
) -> None:
    """Write a design report for each game, and an index."""
    from ludometry.analysis.reports import smallest_first

    for_logs, for_components = split_columns(columns, sets) if playtest else ({}, columns)
    written = lm.report(
        games_with(names or smallest_first(), sets, for_components),
        out,
        format=form,
        playtest=playtest,
        columns=for_logs,
        force=force,
        **how,
    )
    show(written, as_json)


def lab(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="Open this game's notebook, not the tour.")
    ] = None,
) -> None:
    """Copy any missing notebooks here, and open JupyterLab."""
    raise Exit(lm.lab(game))
