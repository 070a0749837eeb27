"""The app: a local page on which to play a game, change its rules and ask about it.

The server draws `pages` and never runs a game's code. That is left to `jobs`, in `workers`.
"""

import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import GameLike
from ludometry.analysis.model.rules.values import spell
from ludometry.web.jobs.rules import changes_in
from ludometry.web.launch import Launch


@dataclass(frozen=True)
class App:
    """A running app. As a context manager, it stops at the end of the block."""

    url: str
    """Its address, with the token."""
    process: "subprocess.Popen[str]" = field(repr=False)

    def stop(self) -> None:
        """End the app and any work that it is doing."""
        self.process.terminate()
        self.process.communicate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def app(
    game: GameLike | None = None,
    *,
    port: int | None = None,
    browser: bool = True,
    players: str = "learned",
    effort: str = "quick",
    threads: int | None = None,
    wait: bool = True,
) -> App:
    """Open the app, and print its address. It runs until Ctrl-C or, if not `wait`, until `stop`."""
    changes = changes_in(game) if isinstance(game, Game) else {}
    source = game.source if isinstance(game, Game) else str(game) if game else None
    Launch(source, changes, port, players, effort, threads).listen().close()  # errors come here
    given = {"port": port, "players": players, "effort": effort, "threads": threads}
    words = [f"--{name}={value}" for name, value in given.items() if value is not None]
    words += [f"--set={name}={spell(value)}" for name, value in changes.items()]
    words += ["--no-browser"] * (not browser) + (["--", source] if source else [])
    # The server can be started only once in a process, and not within a notebook's event loop.
    command = [sys.executable, "-m", "ludometry", "app", *words]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert process.stdout is not None
    running = App(process.stdout.readline().strip(), process)
    if not running.url:
        raise InputError("the app did not start. Run `ludometry app` in a terminal to see why.")
    print(running.url, flush=True)
    if wait:
        with running, suppress(KeyboardInterrupt):
            process.wait()
    return running
