"""What the app was started with, and the games that it may open."""

import socket
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import checked_effort, thread_count, whole
from ludometry.analysis.model.loading import built_in_ids, load, rules_file

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Launch:
    """The options of `app`. `changes` are the unsaved changes that `game` opens with."""

    game: str | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)
    port: int | None = None
    players: str = "learned"
    effort: str = "quick"
    threads: int | None = None

    def __post_init__(self) -> None:
        thread_count(self.threads)
        if self.changes and self.game is None:
            raise InputError("--set changes the rules of one game: name it.")
        game = self.game and _source(self.game)
        vars(self).update(game=game, effort=checked_effort(self.effort))

    def games(self) -> list[str]:
        """The one that was named, the designer's folders here, and the built-in games."""
        here = [it for it in (Path(), *sorted(Path().iterdir())) if _holds_a_game(it)]
        folders = [f"./{it}" if str(it) in built_in_ids() else str(it) for it in here]
        return list(dict.fromkeys([*filter(None, [self.game]), *folders, *built_in_ids()]))

    def listen(self) -> socket.socket:
        """A socket that only this machine can reach: on the port that was asked for, or on any."""
        port = whole("port", self.port or 0, 0, 65_535)
        try:
            return socket.create_server((LOOPBACK, port))
        except OSError as error:
            cause = "not open to you" if isinstance(error, PermissionError) else "already in use"
            raise InputError(
                f"port {port} is {cause}. Choose another with --port, or leave that out."
            ) from None


def _source(game: str) -> str:
    """A folder is not loaded here: a mistake in it is for the page to show."""
    path = Path(game).expanduser()
    folder = path.parent if path.name.lower() in ("rules.toml", "game.py") else path
    if game in built_in_ids():
        return game
    if not _holds_a_game(folder):
        return load(game).source
    return f"./{folder}" if str(folder) in built_in_ids() else str(folder)


def _holds_a_game(folder: Path) -> bool:
    try:
        return rules_file(folder).is_file()
    except OSError:
        return False
