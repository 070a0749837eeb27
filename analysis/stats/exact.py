"""Exact distributions, which the sampled ones are checked against."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

Chances = Mapping[int, Fraction | float]
"""The chance of each outcome."""


def chances(die: Any) -> dict[int, Fraction]:
    """The chances of an icepool die."""
    return {int(value): Fraction(count, die.denominator()) for value, count in die.items()}
