"""The command for dice and draws."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ludometry.analysis.base.errors import unknown
from ludometry.cli import options
from ludometry.cli.output import present


def dice(
    expressions: Annotated[
        list[str],
        Argument(metavar="EXPRESSION...", help="Each in quotes; or an AnyDice file, *.anydice."),
    ],
    deck: Annotated[
        Path | None, Option(metavar="FILE", help="Your table of cards, as CSV or .xlsx.")
    ] = None,
    columns: options.Columns = None,
    plot: options.Plot = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Show the exact odds of dice and draws.

    \b
    3d6+2  d%  4dF  3d{0,0,1,1,2}   sums, and custom faces
    3d6+2 > 2d8 and d4 = 1          yes or no; also or, not, min, max and brackets
    4d6kh3  2d20kl1                 keep the highest or the lowest
    d10!  4d6r1                     explode on the top face; reroll ones, once
    hits(7d8, 6)                    how many dice show at least 6
    beats(3d6, 2d6)                 pairs won, highest against highest, as in Risk
    {1..6}d6                        a row for each
    draw(6, 10, 40) >= 2            draw 6 cards, with 10 wanted in a deck of 40
    draw(5, food >= 1 and weapon >= 1)   with --deck: conditions on one hand
    draw(5, total(value))                with --deck: a column, added up
    """
    from ludometry.analysis.dice.result import dice as odds_of
    from ludometry.analysis.tables.table import parse_overrides

    for word in expressions:
        if word.startswith("--"):
            raise unknown("option", word, ("--deck", "--column", "--plot", "--force", "--json"))
    headers = parse_overrides(columns or ())
    present(lambda: odds_of(expressions, deck=deck, columns=headers), plot, force, as_json)
