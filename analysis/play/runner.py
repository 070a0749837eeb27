"""Where every study gets its games: from the store, from threads, or from a cluster."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import thread_count
from ludometry.analysis.base.threads import Done, Job, in_order
from ludometry.analysis.play.cluster import connected
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.store import users_store


@dataclass(frozen=True)
class Runner:
    """Plays numbered games. None of its settings ever changes a result."""

    threads: int | None = None
    cluster: str | None = None
    """`local`, or the address of a Dask scheduler."""
    store: bool = True

    def __post_init__(self) -> None:
        thread_count(self.threads)
        if self.cluster is not None and not (
            isinstance(self.cluster, str) and self.cluster.strip()
        ):
            raise InputError("--cluster takes `local`, or the address of a Dask scheduler.")

    def rows(self, match: Match, games: range) -> Any:
        """A matrix with a row for each game and a column for each of the game's metrics."""
        batches = self.map(lambda batch: self.batch(match, batch), batches_of(match, games))
        return np.concatenate([np.empty((0, match.width)), *batches])

    def map(self, work: Callable[[Job], Done], jobs: Iterable[Job]) -> Iterator[Done]:
        """Work that calls `batch`, with enough jobs at once to keep every core busy."""
        if self.cluster is None:
            return in_order(work, jobs, thread_count(self.threads))
        return in_order(work, jobs, connected(self.cluster, self.threads).width())

    def batch(self, match: Match, games: range) -> Any:
        """The rows of one of `batches_of`. It is played only if the store lacks it."""
        store = users_store() if self.store else None
        if store is None or not store.most_bytes:
            return self._play(match, games)
        rows = store.read(match, games)
        if rows is None:
            rows = self._play(match, games)
            store.write(match, games, rows)
        return rows

    def ready(self, match: Match) -> None:
        """Compile now, here or on the workers, so that playing does not wait for it."""
        if self.cluster is None:
            match.ready()
        else:
            connected(self.cluster, self.threads).ready(match)

    def _play(self, match: Match, games: range) -> Any:
        if self.cluster is None:
            return match.play_among(thread_count(self.threads), games)
        return connected(self.cluster, self.threads).play(match, games)


def batches_of(match: Match, games: range) -> Iterator[range]:
    """Some games, cut where the match cuts its own, so that different studies share batches."""
    for batch in match.batches(games.stop):
        if batch.stop > games.start:
            yield range(max(batch.start, games.start), batch.stop)
