"""The command line. A command imports what it needs when it runs, so that `--help` is quick."""

import signal
import sys
from typing import Annotated, Any

import typer

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.garbage import collect_seldom
from ludometry.cli import (
    authoring,
    balancing,
    cards,
    dice,
    learning,
    looking,
    making,
    playing,
    playtesting,
    studying,
    web,
)

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# An expression may begin with a minus.
app.command(context_settings={"ignore_unknown_options": True})(dice.dice)
for command in (
    looking.games,
    looking.rules,
    authoring.new,
    playing.odds,
    playing.simulate,
    playing.replay,
    learning.learn,
    studying.compare,
    studying.sweep,
    studying.tune,
    studying.ask,
    balancing.balance,
    playtesting.playtest,
    studying.exploit,
    cards.cards,
    making.report,
    making.lab,
    web.app,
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


def _tidy_up_when_stopped() -> None:
    """Treat `kill` and a closed terminal as Ctrl-C. What `nohup` ignores stays ignored."""
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)


def main(arguments: list[str] | None = None) -> None:
    """Run a command. Bad input exits with 2, and one message."""
    stream: Any
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a console that lacks a letter still gets the rest
            stream.reconfigure(errors="replace")
    if arguments is None:
        _tidy_up_when_stopped()
        collect_seldom()
    try:
        app(arguments, prog_name="ludometry")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
