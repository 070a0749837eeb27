"""Waste Wars' default volley in vectorised NumPy: seven shooters at seven targets, at rest.

Each of the 49 attack dice hits on 4 or more, and each hit is cancelled by a defence die of 4 or
more. Both functions roll those dice, in blocks that fit the cache, and give the hits left.
"""

import numpy as np

DICE = 7 * 7


def numpy_volley(trials: int, seed: int) -> np.ndarray:
    """The fastest form, with the kernel's own trick: an even chance is one random bit."""
    words, block = np.random.SFC64(seed).random_raw, 1 << 13
    left = np.empty(trials, np.uint8)
    for first in range(0, trials, block):
        size = min(block, trials - first)
        hits = words(size)
        hits &= words(size)
        hits &= np.uint64((1 << DICE) - 1)
        np.bitwise_count(hits, out=left[first : first + size])
    return left


def numpy_volley_by_die(trials: int, seed: int) -> np.ndarray:
    """The fastest form that holds each die's face in an array."""
    rng, block = np.random.Generator(np.random.SFC64(seed)), 1 << 11
    left = np.empty(trials, np.uint8)
    for first in range(0, trials, block):
        size = min(block, trials - first)
        attack, defence = rng.integers(1, 7, (2, DICE, size), np.uint16)
        through = (attack > 3) & (defence <= 3)
        through.view(np.uint8).sum(axis=0, dtype=np.uint8, out=left[first : first + size])
    return left
