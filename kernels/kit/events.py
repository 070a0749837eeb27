"""The log that `tell` writes during a replay."""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np

MOST_VALUES = 12
MOST_EVENTS = 4096
"""Lines that one step may tell."""

EVENT = np.dtype(
    [
        ("text", "i8"),  # the address of a constant in the compiled code
        ("round", "i8"),
        ("seat", "i8"),
        ("count", "i8"),
        ("reals", "i8"),  # the set of values that are floats
        ("values", "i8", (MOST_VALUES,)),
    ]
)


@dataclass(frozen=True)
class Told:
    """One call of `tell`, not yet put into words."""

    round: int
    seat: int
    text: str
    values: tuple[float, ...]


def read_event(event: Any) -> Told:
    """Decode one entry of the log."""
    address, round_number, seat, count, reals, raw = event.item()
    values = tuple(
        (raw.view("f8") if reals >> place & 1 else raw)[place].item() for place in range(count)
    )
    return Told(round_number, seat, ctypes.string_at(address).decode(), values)
