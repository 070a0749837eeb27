"""Playing batches on Dask workers, which are sent a designer's folder with the work."""

import atexit
import logging
import pickle
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import thread_count
from ludometry.analysis.model.code import Code, code_files
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.store import match_key

SECONDS_TO_CONNECT = 5
SECONDS_WITHOUT_WORKERS = 30.0
_MOST_AT_ONCE = 256
_SAME_VERSION = "Install the same ludometry and Python on the scheduler and on every worker."
_clusters: dict[tuple[str, int | None], "Cluster"] = {}
_lock = threading.RLock()


def connected(address: str, threads: int | None) -> "Cluster":
    """The cluster at an address, or `local` with a worker for each thread. It stays open."""
    with _lock:
        known = _clusters.get((address, threads))
        if known is None or known.client.status != "running":
            _clusters[address, threads] = Cluster(address, threads)
        return _clusters[address, threads]


def disconnect() -> None:
    """Leave every cluster, and stop the local ones."""
    with _lock:
        while _clusters:
            _clusters.popitem()[1].close()


class Cluster:
    """A connection to a scheduler. Dask gives a lost worker's batches to the others."""

    def __init__(self, address: str, threads: int | None) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "--cluster needs Dask: install ludometry with its `cluster` extra."
            ) from None
        self.address = address
        self.local = _local_cluster(threads) if address.strip().lower() == "local" else None
        try:
            self.client = distributed.Client(
                self.local or address, timeout=SECONDS_TO_CONNECT, set_as_default=False
            )
        except (OSError, ValueError, TypeError, OverflowError) as error:
            raise InputError(
                f"cannot reach a Dask scheduler at `{address}` ({error}). Give --cluster the "
                "address that `dask scheduler` prints, such as tcp://127.0.0.1:8786, or `local`."
            ) from None
        atexit.register(disconnect)

    def close(self) -> None:
        """Leave the scheduler."""
        self.client.close()
        if self.local is not None:
            self.local.close()

    def width(self) -> int:
        """How many batches to have under way: two for each of the workers' threads."""
        with self._explained():
            return min(2 * sum(self._workers().values()), _MOST_AT_ONCE)

    def ready(self, match: Match) -> None:
        """Have every worker check its code against ours, and compile."""
        with self._explained():
            for future in [self._submit(match, range(1), worker) for worker in self._workers()]:
                self._result(future)

    def play(self, match: Match, games: range) -> Any:
        """The rows of one batch."""
        with self._explained():
            return self._result(self._submit(match, games))

    def _submit(self, match: Match, games: range, worker: str | None = None) -> Any:
        where = {"workers": [worker], "allow_other_workers": True} if worker else {}
        job = (_parcel(match), match_key(match), games.start, games.stop)
        return self.client.submit(play_parcel, *job, pure=False, **where)

    def _result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=2)
            except TimeoutError:
                self._workers()

    def _workers(self) -> dict[str, int]:
        """Each worker's threads, once there is a worker."""
        deadline = time.monotonic() + SECONDS_WITHOUT_WORKERS
        while not (threads := self.client.nthreads()):
            if time.monotonic() > deadline:
                raise InputError(
                    f"the scheduler at `{self.address}` has no workers. "
                    f"Start some with `dask worker {self.address}`."
                )
            time.sleep(0.2)
        return dict(threads)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".")
            raise InputError(
                f"the cluster at `{self.address}` failed ({cause}). Check that it is still "
                f"running. {_SAME_VERSION}"
            ) from error


def _local_cluster(threads: int | None) -> Any:
    import distributed

    return distributed.LocalCluster(
        n_workers=thread_count(threads),
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
        silence_logs=logging.CRITICAL,
    )


@lru_cache(maxsize=256)
def _parcel(match: Match) -> bytes:
    """A match with the designer's files. Its rules and components travel as values."""
    game, folder = match.game, match.game.code.folder
    start = game.code_file.relative_to(folder).as_posix() if game.code_file and folder else None
    bare = replace(game, changes={}, code_file=None)
    return pickle.dumps((bare, match.players, match.seed, match.counts, start, _files(game.code)))


@cache
def _files(code: Code) -> tuple[tuple[str, bytes], ...]:
    return tuple(code_files(code.folder).items()) if code.folder else ()


def play_parcel(parcel: bytes, key: str, start: int, stop: int) -> Any:
    """On a worker: play a batch, unless the code here would play it differently."""
    with _lock:
        match = _unpacked(parcel)
    if match_key(match) != key:
        from distributed import get_worker

        raise InputError(
            f"the worker at {get_worker().address} has other code for {match.game.title} than "
            f"this machine. {_SAME_VERSION}"
        )
    return match.play(range(start, stop))


@lru_cache(maxsize=256)
def _unpacked(parcel: bytes) -> Match:
    game, players, seed, counts, start, files = pickle.loads(parcel)
    if start is not None:
        game = replace(game, code_file=Path(_folder_of(files).name).resolve() / start)
    match = Match(game, players, seed)
    return match.counting() if counts else match


@cache
def _folder_of(files: tuple[tuple[str, bytes], ...]) -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="ludometry-")
    for name, contents in files:
        path = Path(folder.name, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
    return folder
