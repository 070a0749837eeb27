"""Random streams: SplitMix64 (Steele, Lea and Flood, 2014), with Lemire's bounded draws."""

from typing import Any

import numpy as np

from ludometry.kernels.kit.bits import high_product
from ludometry.kernels.kit.language import kernel, needs
from ludometry.kernels.kit.records import Record, field

U: Any = np.uint64
GAMMA = U(0x9E3779B97F4A7C15)


class Rng(Record):
    """One stream of random numbers. The stream of chance also carries the replay's log."""

    position: int = field("u8")
    key: int = field("u8")
    round: int
    log: int
    told: int


@kernel
def mix(x: int) -> int:
    """SplitMix64's output function: a one-to-one scramble of 64 bits."""
    z = U(x)
    z = (z ^ (z >> U(30))) * U(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> U(27))) * U(0x94D049BB133111EB)
    return z ^ (z >> U(31))


@kernel
def derive(key: int, label: int) -> int:
    """The key of the stream that `label` names under `key`."""
    return mix(U(key) ^ mix((U(label) + U(1)) * GAMMA))


@kernel
def start(rng: Rng, key: int) -> None:
    """Put the stream at the beginning of the one that `key` names."""
    rng.key = rng.position = U(key)
    rng.round = 0


@kernel
def begin_round(rng: Rng, number: int) -> None:
    """Give round `number` luck of its own, whatever earlier rounds drew.

    Two rule sets then meet the same dice again in each round. Call it once for each number.
    """
    needs(number != rng.round or number == 0, "a new number: the same one repeats the same dice")
    rng.round = number
    begin_phase(rng, 0)


@kernel
def begin_phase(rng: Rng, number: int) -> None:
    """Do the same for a part of the round. Call it once a round for each number, from 1."""
    rng.position = derive(rng.key, (rng.round << 24) + number)


@kernel
def random_bits(rng: Rng) -> int:
    """64 fair coins, as a set."""
    rng.position += GAMMA
    return np.int64(mix(rng.position))  # type: ignore[return-value]


@kernel
def below(rng: Rng, n: int) -> int:
    """One of 0 to `n` - 1, each exactly as likely."""
    needs(n > 0, "at least one outcome")
    word = random_bits(rng)
    while U(word * n) < U(n) and U(word * n) < U(-n) % U(n):
        word = random_bits(rng)
    return high_product(word, n)


@kernel
def uniform(rng: Rng, low: float, high: float) -> float:
    """A real number from `low` up to `high`."""
    return low + (high - low) * ((random_bits(rng) >> 11 & (1 << 53) - 1) / (1 << 53))
