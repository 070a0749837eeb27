"""Putting off Python's search for garbage."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """For a whole command. Searching the libraries as they load, and at exit, costs it a fifth."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


@contextmanager
def without_collection() -> Iterator[None]:
    """For work that makes millions of objects and keeps most, which searching only slows."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.freeze()  # and thaw: the new objects count as old, and are not searched at once
            gc.unfreeze()
            gc.enable()
