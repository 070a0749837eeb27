"""Work shared among threads. Kernels release Python's lock, so threads are enough."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import TypeVar

from ludometry.kernels.kit.pulse import PULSE, halting

Job = TypeVar("Job")
Done = TypeVar("Done")


def in_order(work: Callable[[Job], Done], jobs: Iterable[Job], threads: int) -> Iterator[Done]:
    """`map` on several threads, with only a few results waiting at any time."""
    if threads == 1:
        yield from map(work, jobs)
        return
    waiting: deque[Future[Done]] = deque()
    with workers(threads) as pool:
        for job in jobs:
            waiting.append(pool.submit(work, job))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def heed() -> None:
    """For a long loop on one of the `workers`, which cannot hear Ctrl-C itself."""
    if PULSE.halt:
        raise KeyboardInterrupt


@contextmanager
def workers(threads: int) -> Iterator[ThreadPoolExecutor]:
    """A pool whose kernels stop at Ctrl-C."""
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool
    except KeyboardInterrupt:
        with nullcontext() if PULSE.halt else halting():  # an outer pool may have begun it
            pool.shutdown(cancel_futures=True)
        raise
    finally:
        pool.shutdown(cancel_futures=True)
