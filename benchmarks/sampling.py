"""Four more mechanics in vectorised NumPy, at their default arguments and in cache-sized blocks."""

from collections.abc import Callable
from typing import Any

import numpy as np

BLOCK = 1 << 15


def _in_blocks(one_block: Callable[[Any, int], Any]) -> Callable[[int, int], np.ndarray]:
    def sample(trials: int, seed: int) -> np.ndarray:
        rng, outcomes = np.random.Generator(np.random.SFC64(seed)), np.empty(trials, np.uint8)
        for first in range(0, trials, BLOCK):
            outcomes[first : first + BLOCK] = one_block(rng, min(BLOCK, trials - first))
        return outcomes

    return sample


@_in_blocks
def attack(rng: Any, size: int) -> Any:
    """A cannon at speed 9: a d20 of 13 or more does 2 damage."""
    return (rng.integers(1, 21, size, np.uint16) >= 13).view(np.uint8) << 1


@_in_blocks
def shell(rng: Any, size: int) -> Any:
    """Two d6, each wrapped round a field of four."""
    column, row = rng.integers(0, 6, (2, size), np.uint16) & 3
    return row << 2 | column


@_in_blocks
def combo(rng: Any, size: int) -> Any:
    """A d6 over 2."""
    return rng.integers(1, 7, size, np.uint16) > 2


@_in_blocks
def rent(rng: Any, size: int) -> Any:
    """Six rounds of two offers, a card leaving, a card arriving, and the rent."""
    cash, stored = np.full(size, 2, np.int8), np.zeros(size, np.int8)
    paying, paid = np.ones(size, bool), np.zeros(size, np.uint8)
    for _ in range(6):
        first, second, clear, store = rng.integers(0, 100, (4, size), np.uint16)
        cash += (first < 45).view(np.int8) + (second < 45).view(np.int8)
        np.minimum(cash, 10, out=cash)
        stored -= (clear < 40) & (stored > 0)
        stored += store < 50
        cash -= np.maximum(stored, 1)
        paying &= cash >= 0
        paid += paying
    return paid
