"""Two sides take turns at the same work, and a row of a table gives the ratio of their speeds."""

import statistics
import time
from collections.abc import Callable, Sequence

TURNS = 7
SECONDS = 0.3
Work = Callable[[int], float]
"""Does about so many units of work, and says how many were done."""


def rate(work: Work, size: int) -> float:
    began = time.perf_counter()
    return work(size) / (time.perf_counter() - began)


def sized(work: Work, seconds: float) -> int:
    """How much work takes about so long. The first call compiles."""
    work(1)
    size = 16
    while True:
        began = time.perf_counter()
        work(size)
        if (took := time.perf_counter() - began) > seconds / 4:
            return int(size * seconds / took)
        size *= 4


def _rounded(count: float) -> str:
    count = float(f"{count:.3g}")
    return f"{count / 1e6:,g} M" if count >= 1e6 else f"{count:,.0f}"


def spread(ratios: Sequence[float]) -> str:
    """The median, with the lowest and the highest if there are several."""
    ends = f" ({min(ratios):.3g} to {max(ratios):.3g})" * (len(ratios) > 1)
    return f"{statistics.median(ratios):.3g}{ends}"


def row(name: str, ratios: Sequence[float], ours: str) -> None:
    print(f"| {name} | {spread(ratios)} | {ours} |", flush=True)


def race(
    name: str,
    ours: Work,
    theirs: Work,
    units: dict[str, float],
    seconds: float = SECONDS,
    turns: int = TURNS,
) -> None:
    """One row: the median ratio of several turns, with its range, and our rate in some units."""
    sizes = sized(ours, seconds), sized(theirs, seconds)
    pairs = [(rate(ours, sizes[0]), rate(theirs, sizes[1])) for _ in range(turns)]
    usual = statistics.median(mine for mine, _ in pairs)
    rates = ", ".join(f"{_rounded(usual / size)} {unit}" for unit, size in units.items())
    row(name, [mine / peer for mine, peer in pairs], rates)
