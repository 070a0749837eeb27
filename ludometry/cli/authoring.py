"""The command that starts a designer's folder."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import ludometry as lm
from ludometry.cli import options
from ludometry.cli.output import show

_TEMPLATE = (
    "A small game in ordinary Python: push-your-luck, deck-builder, auction, trick-taking, "
    "drafting, duel or cooperative."
)


def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder to make.")],
    template: Annotated[str | None, Option(metavar="NAME", help=_TEMPLATE)] = None,
    source: Annotated[
        str | None, Option("--from", metavar="GAME", help="Start from a built-in game's rules.")
    ] = None,
    code: Annotated[bool, Option("--code", help="Copy its kernels too, for house rules.")] = False,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Start a designer's folder: from a template, a built-in game, or a compiled game of Pig."""
    show(lm.new(folder, source, template=template, code=code, force=force), as_json)
