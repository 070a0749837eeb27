"""The command that opens the app."""

from typing import Annotated

from typer import Argument, Option

from ludometry.cli import options


def app(
    game: Annotated[
        str | None,
        Argument(metavar="[GAME]", help="A built-in id or a folder. By default, a list of them."),
    ] = None,
    port: Annotated[int | None, Option(metavar="N", help="Any free one by default.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    sets: options.Sets = None,
    players: Annotated[
        str, Option(metavar="NAME", help="Who plays at first: learned, a style, search:N, random.")
    ] = "learned",
    effort: options.Effort = "quick",
    threads: options.Threads = None,
) -> None:
    """Play a game, change its rules and see what moves, in your browser."""
    from ludometry.analysis.model.rules.values import assignments
    from ludometry.web.launch import Launch

    launch = Launch(game, assignments(sets or (), "--set"), port, players, effort, threads)
    from ludometry.web.server import serve

    serve(launch, browser=not no_browser)
