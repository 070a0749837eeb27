"""Finished batches of games, kept on disk so that a study resumes, or repeats at once."""

import hashlib
import os
import struct
import threading
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.files import whole_file
from ludometry.analysis.display.listing import Listing
from ludometry.analysis.play.compiling import cache_folder
from ludometry.analysis.play.match import Match

FORMAT = 1
USUAL_MEGABYTES = 1000
_HEAD = struct.Struct("<4sII")
"""A mark, the format, and a checksum of the entry's name and contents."""
_MARK = b"ludo"
_keys: WeakKeyDictionary[Match, str] = WeakKeyDictionary()


def match_key(match: Match) -> str:
    """A fingerprint of everything that a match's rows depend on: code, rules, players and seed."""
    if match not in _keys:
        parts = (
            FORMAT,
            match.fingerprint(),
            [brain.fingerprint for brain in match.brains.values()],
            [(name, metric.column) for name, metric in match.game.metrics.items()],
            [str(player) for player in match.players],
            *["tallies"] * match.counts,
        )
        _keys[match] = hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
    return _keys[match]


class Store:
    """A folder of batches. Past `most_bytes`, those unused for longest go.

    Trouble with the disk costs time, never results: the batch is played again.
    """

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self.folder, self.most_bytes = folder, most_bytes
        self._size: int | None = None
        self._lock = threading.Lock()

    def read(self, match: Match, games: range) -> Any:
        """The batch's rows, or None if they are missing or damaged."""
        import pyarrow as pa

        path, shape = self._path(match, games), (match.width, len(games))
        try:
            saved = path.read_bytes()
        except OSError:
            return None
        body = saved[_HEAD.size :]
        if saved[: _HEAD.size] != _head(path, body):
            return None
        with suppress(OSError):
            os.utime(path)
        columns = pa.decompress(body, 8 * shape[0] * shape[1], "zstd")
        return np.frombuffer(columns, "<f8").reshape(shape).T.copy(order="F")

    def write(self, match: Match, games: range, rows: Any) -> None:
        """Keep a batch."""
        import pyarrow as pa

        path = self._path(match, games)
        body = pa.compress(rows.astype("<f8").T.tobytes(), "zstd", asbytes=True)
        with suppress(InputError), whole_file(path) as scratch:
            scratch.write_bytes(_head(path, body) + body)
        with self._lock:
            self._size = self.size() if self._size is None else self._size + _on_disk(len(body))
            if self._size > self.most_bytes:
                self._size = self.trim(self.most_bytes * 3 // 4)

    def size(self) -> int:
        """The bytes in use."""
        return sum(size for _, size, _ in self._entries())

    def trim(self, most_bytes: int) -> int:
        """Remove the stalest batches until the rest fit, and say how many bytes are left."""
        entries = sorted(self._entries())
        left = sum(size for _, size, _ in entries)
        for _, size, path in entries:
            if left <= most_bytes:
                break
            with suppress(OSError):
                path.unlink()
                left -= size
        return left

    def _entries(self) -> list[tuple[int, int, Path]]:
        found = []
        for path in self.folder.glob("*/*.rows*"):
            with suppress(OSError):  # another process may be trimming too
                about = path.stat()
                found.append((about.st_mtime_ns, _on_disk(about.st_size), path))
        return found

    def _path(self, match: Match, games: range) -> Path:
        key = match_key(match)
        return self.folder / key[:2] / f"{key}-{games.start}-{games.stop}.rows"


def _head(path: Path, body: bytes) -> bytes:
    return _HEAD.pack(_MARK, FORMAT, zlib.crc32(body, zlib.crc32(path.name.encode())))


def _on_disk(size: int) -> int:
    """Even a tiny file takes a whole block."""
    return (size // 4096 + 1) * 4096


def users_store() -> Store:
    """The store in the user's cache folder. `LUDOMETRY_STORE_MB` is its cap, and 0 turns it off."""
    given = os.environ.get("LUDOMETRY_STORE_MB", "").strip() or str(USUAL_MEGABYTES)
    if not given.isdecimal():
        raise InputError(
            f"LUDOMETRY_STORE_MB is a whole number of megabytes, or 0 for no store, not `{given}`."
        )
    return _store_at(cache_folder() / "batches", int(given) * 10**6)


_store_at = cache(Store)


def stored(clear: bool = False) -> Listing:
    """Where the store is and how full, after emptying it if asked."""
    store = users_store()
    size = store.trim(0) if clear else store.size()
    about = {"folder": store.folder, "bytes": size, "most_bytes": store.most_bytes}
    cap = f"Its cap is {store.most_bytes / 1e6:,.0f} MB" if store.most_bytes else "It is turned off"
    text = f"{store.folder} holds {size / 1e6:,.1f} MB of games. {cap} (LUDOMETRY_STORE_MB)."
    return Listing(about, [about], [text])
