"""The command line. A command imports what it needs when it runs, so that `--help` is quick."""

import signal
import sys
from typing import Annotated, Any

import typer

from ludometry.analysis.base.errors import InputError
from ludometry.cli import looking, making, playing, playtesting, studying

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    looking.games,
    looking.rules,
    making.new,
    playing.odds,
    playing.simulate,
    playing.replay,
    studying.compare,
    studying.sweep,
    studying.tune,
    studying.ask,
    playtesting.playtest,
    studying.exploit,
    making.report,
    making.lab,
    studying.store,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"ludometry {version('ludometry')}")
        raise typer.Exit


@app.callback()
def ludometry(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A balance lab for tabletop game designers."""


def main(arguments: list[str] | None = None) -> None:
    """Run a command. Bad input exits with 2, and one message."""
    stream: Any
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a console that lacks a letter still gets the rest
            stream.reconfigure(errors="replace")
    if arguments is None:  # so that being stopped tidies up, as Ctrl-C does
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(arguments, prog_name="ludometry")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
