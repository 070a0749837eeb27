"""Work shared among processes, for games that hold Python's lock while they are played."""

import atexit
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import cache
from typing import Any, TypeVar

from ludometry.analysis.base.errors import InputError

Done = TypeVar("Done")

SECONDS_BEFORE_SHARING = 0.5
"""Starting processes takes about this long, so less work than that is done here."""
_IDLE_SECONDS = 120
_here = threading.Lock()
_spent = 0.0


def on_a_core(cores: int, here: Callable[[], Done], there: Callable[[], Done]) -> Done:
    """Do some work here or else, pickled, in one of so many processes. Call it from threads."""
    global _spent
    with _here:
        if _spent < SECONDS_BEFORE_SHARING:
            began = time.perf_counter()
            try:
                return here()
            finally:
                _spent += time.perf_counter() - began
        pool = _pool(cores)
    try:
        done: Done = pool.submit(there).result()
    except BrokenExecutor as error:
        _pool.cache_clear()
        raise InputError(
            "a process that was playing games has died, perhaps for lack of memory. "
            "Try again with --threads 1."
        ) from error
    return done


@cache
def _pool(cores: int) -> Any:
    """Unlike `multiprocessing`, loky does not run the user's own script again in each process."""
    import loky

    pool = loky.ProcessPoolExecutor(cores, timeout=_IDLE_SECONDS)
    atexit.register(pool.shutdown)
    return pool
