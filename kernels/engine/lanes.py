"""Many trials of an odds mechanic side by side, in the processor's vector registers.

Given `DiceAbreast` in place of an `Rng`, `below` draws a number for each of `LANES` trials. The
game's own kernels are compiled again for such values, with sums, comparisons and table look-ups
done on all of them at once.

Each value carries the least and the most that it could be, whatever the dice show. The attempt is
given up if those do not fit 16 bits or an array, or if they leave an `if` open. So it is given up
at the first trial or never, and never because of what was rolled, which would bias the odds.

The plain functions here exist only in compiled code: see `compiler/lanes.py`.
"""

from typing import Any, TypeAlias

from ludometry.kernels.kit.language import Array, kernel, scratch
from ludometry.kernels.kit.records import Record
from ludometry.kernels.kit.rng import Rng, random_bits

LANES = 128
MOST_SIDES = 256
WIDEST_SPAN = 256
"""A look-up or a count takes one pass for each value between the least and the most."""
_WORDS = LANES // 4

Lanes: TypeAlias = Any
"""A small whole number for each trial."""


class DiceAbreast(Record):
    """A stream that rolls for every lane at once."""

    stream: Rng


@kernel
def below_abreast(rng: DiceAbreast, n: int) -> Lanes:
    """`below` on 16 bits for each lane. If any lane must be drawn again, all are."""
    words = scratch(_WORDS)
    while True:
        for place in range(_WORDS):
            words[place] = random_bits(rng.stream)
        fair, drawn = scaled(words, n)
        if fair:
            return drawn


def scaled(words: Array, n: int) -> tuple[bool, Lanes]:
    """Whether Lemire's method accepts every 16 bits of `words`, and the numbers that it gives."""
    raise NotImplementedError


def count_lanes(places: Lanes, counts: Array) -> None:
    """Add one to `counts[place]` for each lane."""
    raise NotImplementedError


def succeeds(attempt: Any, *arguments: Any) -> bool:
    """Call a kernel. False if it cannot be compiled for these arguments, or if it gives up."""
    raise NotImplementedError
