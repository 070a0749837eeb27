"""The counts and seeds that a user gives, checked."""

import numbers
import os
from typing import Any

from ludometry.analysis.base.errors import InputError, unknown

DEFAULT_SEED = 1
MOST_GAMES = 10**12
MOST_THREADS = 1024
EFFORTS = ("quick", "standard", "thorough")


def whole(name: str, value: Any, lowest: int, highest: int) -> int:
    """A count or seed that a user gave, checked."""
    real = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not (real and lowest <= value <= highest and value == int(value)):
        raise InputError(
            f"`{name}` must be a whole number from {lowest:,} to {highest:,}, not {value}."
        )
    return int(value)


def checked_seed(seed: Any) -> int:
    """A seed that fits the streams."""
    return whole("seed", seed, 0, 2**63 - 1)


def thread_count(threads: int | None) -> int:
    """The threads asked for, or one for each core that this process may use."""
    if threads is not None:
        return whole("threads", threads, 1, MOST_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checked_effort(effort: str) -> str:
    """One of `EFFORTS`."""
    if str(effort).lower() not in EFFORTS:
        raise unknown("effort", str(effort), EFFORTS)
    return effort.lower()


def by_effort(effort: str, quick: int, standard: int, thorough: int) -> int:
    """The budget that an effort names. Budgets are counts, so that results can be repeated."""
    return (quick, standard, thorough)[EFFORTS.index(checked_effort(effort))]
