"""Getting a game's machine code, from the disk cache or by compiling it."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ludometry.analysis.base.garbage import without_collection
from ludometry.analysis.base.progress import note
from ludometry.analysis.model.game import Game

MOST_CODE_BYTES = 500_000_000
_entries: dict[tuple[Any, ...], Any] = {}
_lock = threading.RLock()


def cache_folder() -> Path:
    """Where ludometry keeps what it can make again. It is safe to delete."""
    if chosen := os.environ.get("LUDOMETRY_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("ludometry", appauthor=False)


def compiled(game: Game, purpose: str, make: Callable[[], Any], examples: Sequence[Any]) -> Any:
    """The entry point that `make` builds, for arguments of the same types as `examples`."""
    key = (game.code, purpose, _kind(tuple(examples)))

    @contextmanager
    def waiting() -> Iterator[None]:
        note(f"Compiling {game.title} for {purpose}. This is done once, and kept for next time.")
        with without_collection():
            yield
        _trim(cache_folder() / "code")

    with _lock:
        if key not in _entries:
            from ludometry.kernels.compiler import compile_entry

            with game.code.running():
                _entries[key] = compile_entry(make(), examples, cache_folder() / "code", waiting)
        return _entries[key]


def compiled_once(function: Any, examples: Sequence[Any]) -> Any:
    """An entry point that is the same for every game, and always takes the same types."""
    if (key := (function,)) not in _entries:
        from ludometry.kernels.compiler import compile_entry

        with _lock:
            folder = cache_folder() / "code"
            _entries[key] = compile_entry(function, examples, folder, without_collection)
    return _entries[key]


def _kind(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_kind, value))
    return getattr(value, "dtype", type(value))


def _trim(folder: Path) -> None:
    """Every edit of a kernel leaves its old machine code behind, so the oldest is dropped."""
    with suppress(OSError):
        files = sorted(
            ((it.stat(), it) for it in folder.rglob("*.nb?")), key=lambda it: -it[0].st_mtime
        )
        total = 0
        for stat, path in files:
            total += stat.st_size
            if total > MOST_CODE_BYTES:
                path.unlink()
