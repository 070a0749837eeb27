"""Running a designer's code: one thread at a time, quietly, and never for ever."""

import ctypes
import io
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ludometry.analysis.plain.sitting import Sitting

MOST_SECONDS = 5.0
"""Of processor time between two choices. It stops a fault, and never changes a result."""
PULSE = [0]
"""Goes up with each game and each choice."""
_lock = threading.RLock()
_watched: list[tuple[int, float]] = []


class Stuck(BaseException):
    """Raised inside a game that runs on without asking anyone."""


class Mistake(Exception):
    """A game has failed. Its `__cause__` is what the designer's code raised."""

    def __init__(self, sitting: "Sitting") -> None:
        super().__init__(f"game {sitting.index} of seed {sitting.seed} failed")
        self.sitting = sitting


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def guarded(aloud: bool = False, seconds: float | None = None) -> Iterator[None]:
    """Where games are played. `print` and `breakpoint()` do nothing there, unless `aloud`."""
    with _lock, nullcontext() if aloud else redirect_stdout(_Nowhere()):
        hook = sys.breakpointhook
        if not aloud:
            sys.breakpointhook = lambda *_, **__: None
        _start_watching()
        _watched.append((threading.get_ident(), seconds or MOST_SECONDS))
        PULSE[0] += 1
        try:
            yield
        finally:
            _watched.pop()
            sys.breakpointhook = hook


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="ludometry-watch", daemon=True).start()


def _watch() -> None:
    """Tracing would slow every game, so a thread looks in from time to time."""
    pulse, since = PULSE[0], time.process_time()
    while True:
        time.sleep(0.1)
        watched = _watched[-1:]
        if not watched or pulse != PULSE[0]:
            pulse, since = PULSE[0], time.process_time()
        elif time.process_time() - since > watched[0][1] and _in_a_game(watched[0][0]):
            thread, error = ctypes.c_ulong(watched[0][0]), ctypes.py_object(Stuck)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
            since = time.process_time()


def _in_a_game(thread: int) -> bool:
    """Whether a thread is in the designer's code, and not held there by a debugger."""
    stack = traceback.walk_stack(sys._current_frames().get(thread))
    places = [frame.f_code.co_qualname for frame, _ in stack]
    return "Sitting.consult" in places and "Bdb.trace_dispatch" not in places
