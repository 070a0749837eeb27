"""The answer to one expression."""

import itertools
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ludometry.analysis.dice.notation import Number


@dataclass(frozen=True)
class Distribution:
    """The exact odds of an expression. Yes is 1 and no is 0."""

    expression: str
    ways: dict[Number, int]
    """How many of all the equally likely ways give each outcome."""
    yes_or_no: bool = False
    from_range: bool = False
    cut_short: bool = False
    """Whether it has explosions, which are followed only so deep."""

    @cached_property
    def values(self) -> list[Number]:
        """The outcomes that can happen, from the lowest. A yes or no always has both."""
        return [0, 1] if self.yes_or_no else sorted(it for it in self.ways if self.ways[it])

    @cached_property
    def mean(self) -> Fraction:
        """The average outcome."""
        return Fraction(sum(value * ways for value, ways in self.ways.items()), self._tails[0])

    def chance(self, value: Number) -> Fraction:
        """The chance of exactly this outcome."""
        return Fraction(self.ways.get(value, 0), self._tails[0])

    def at_least(self, value: Number) -> Fraction:
        """The chance of this outcome or a higher one."""
        return Fraction(self._tails[bisect_left(self.values, value)], self._tails[0])

    def usual(self, tail: float) -> list[Number]:
        """The outcomes, without those at either end that together are rarer than `tail`."""
        total = self._tails[0]
        return [
            value
            for value, (onwards, beyond) in zip(
                self.values, itertools.pairwise(self._tails), strict=True
            )
            if min(onwards, total - beyond) / total >= tail
        ]

    @cached_property
    def _tails(self) -> list[int]:
        downwards = (self.ways.get(value, 0) for value in reversed(self.values))
        return list(itertools.accumulate(downwards, initial=0))[::-1]


def plain(value: Number) -> int | float:
    """An outcome for JSON, a frame or a chart."""
    return int(value) if value.denominator == 1 else float(value)
