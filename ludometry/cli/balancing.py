"""The command that turns a game's faults into one patch."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

import ludometry as lm
from ludometry.analysis.base.progress import note
from ludometry.cli import options
from ludometry.cli.inputs import game_with
from ludometry.cli.output import present


@options.advice
def balance(
    game: options.GameName,
    keep: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A rule, table or row that must not change. Repeats."),
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Write the patched game, and a page for its next playtest."),
    ] = None,
    plot: options.Plot = None,
    sets: options.Sets = None,
    columns: options.Columns = None,
    force: options.Force = False,
    as_json: options.Json = False,
    **how: Any,
) -> None:
    """Find a few changes that mend a game's faults together."""
    loaded = game_with(game, sets, columns)
    how |= {"keep": keep, "out": out, "force": force}
    present(lambda: lm.balance(loaded, **how), plot, force, as_json)
    if out is not None:
        note(f"Wrote {out}. Take {out / 'next-playtest.md'} to the table.")
