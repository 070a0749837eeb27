"""The command that tries each card."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import ludometry as lm
from ludometry.analysis.base.progress import note
from ludometry.cli import options
from ludometry.cli.inputs import game_with
from ludometry.cli.output import present


@options.advice
def cards(
    game: options.GameName,
    table: Annotated[
        str | None, Argument(metavar="[TABLE]", help="By default, each table that seats take from.")
    ] = None,
    price: Annotated[
        str | None, Option(metavar="COLUMN", help="Find the value at which each card is fair.")
    ] = None,
    matchups: Annotated[
        bool, Option("--matchups", help="For things picked once: play each against each.")
    ] = False,
    band: Annotated[
        float | None, Option(metavar="POINTS", help="The win share that is fair. 5 by default.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Save your table with our columns: .csv or .xlsx.")
    ] = None,
    plot: options.Plot = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    force: options.Force = False,
    as_json: options.Json = False,
    **how: Any,
) -> None:
    """Say which cards are too strong or too weak, and what they should cost."""
    loaded = game_with(game, sets, columns)
    asked: Any = {"price": price, "matchups": matchups, "band": band, "out": out, "force": force}
    present(lambda: lm.cards(loaded, table, **asked, **how), plot, force, as_json)
    if out is not None:
        note(f"Wrote {out}")
