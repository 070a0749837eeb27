"""How machine code, which cannot hear a signal, learns that time has passed or that it must stop.

A thread beats ten times a second. A game's loops count the beats that they live through, and
after each beat the engine lets Python look for a Ctrl-C.
"""

import ctypes
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

BEATS_A_SECOND = 10
MOST_LOOP_SECONDS = 3


class Pulse(ctypes.Structure):
    """The memory that machine code reads. `due` and `halt` are tested as one word."""

    _fields_ = (("due", ctypes.c_uint8), ("halt", ctypes.c_uint8), ("beats", ctypes.c_uint16))


PULSE = Pulse()


def heed() -> None:
    """End the run here if it has been interrupted. It costs one read of memory."""


@contextmanager
def halting() -> Iterator[None]:
    """Meanwhile, machine code on any thread gives up at its next `heed`."""
    PULSE.halt = 1
    try:
        yield
    finally:
        PULSE.halt = 0


@cache
def keep_beating() -> None:
    """Start the beat, once."""
    _start()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_start)


def _start() -> None:
    threading.Thread(target=_beat, name="ludometry pulse", daemon=True).start()


def _beat() -> None:
    while True:
        time.sleep(1 / BEATS_A_SECOND)
        PULSE.beats += 1
        PULSE.due = 1
