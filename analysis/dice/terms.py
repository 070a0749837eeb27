"""The parts of an expression, whose size is known before any of them is computed."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import icepool
from lark import Token

from ludometry.analysis.dice import limits
from ludometry.analysis.dice.notation import Expression, Node, Number

Hand = tuple[Number, ...]
"""All that an expression asks of the cards drawn from a designer's deck."""

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "min": min,
    "max": max,
}
YES_OR_NO: dict[str, Callable[[Any, Any], int]] = {
    "<": lambda a, b: int(a < b),
    "<=": lambda a, b: int(a <= b),
    ">": lambda a, b: int(a > b),
    ">=": lambda a, b: int(a >= b),
    "=": lambda a, b: int(a == b),
    "!=": lambda a, b: int(a != b),
    "and": min,
    "or": max,
}
_SIGNS = {
    "−": "-",
    "–": "-",
    "x": "*",
    "×": "*",
    "÷": "/",
    "==": "=",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}
_BITS_A_STEP = 3_000
_STEPS_A_FRACTION = 10
_STEPS_A_TERM = 30


def sign_of(token: str) -> str:
    """An operator under its usual spelling."""
    return _SIGNS.get(token.lower(), token.lower())


@dataclass(frozen=True)
class Term:
    """A number or an icepool die, yet to be computed, with bounds on what it will be."""

    roll: Callable[[Hand], Any]
    low: Number
    high: Number
    size: int
    """No fewer than its outcomes."""
    bits: float = 0.0
    """The length of its denominator."""
    grain: int = 1
    """Each outcome times this is whole."""
    yes_or_no: bool = False
    on_hand: bool = False


def constant(value: Number) -> Term:
    """A term that is certain."""
    return Term(lambda _: value, value, value, 1, grain=value.denominator)


def as_die(value: Any) -> Any:
    """A number as a die with one face."""
    return value if isinstance(value, icepool.Die) else icepool.Die([value])


def applied(function: Callable[..., Any], *values: Any) -> Any:
    """A function of numbers, applied to independent dice."""
    if not any(isinstance(value, icepool.Die) for value in values):
        return function(*values)
    if len(values) == 2:
        return as_die(values[0]).binary_operator(as_die(values[1]), function)
    return icepool.map(function, *values, star=False)


@dataclass
class Plan:
    """The work that one expression will take, and what its reader should be told."""

    expression: Expression
    steps: float
    """So far, with those of the expressions before it."""
    steps_a_hand: float = 0.0
    cut_short: bool = False
    notes: list[str] = field(default_factory=list)

    def refuse(self, part: Node | Token, message: str) -> Exception:
        """An error that points at a part of the expression."""
        return self.expression.error(part, message)

    def spend(self, node: Node, steps: float) -> None:
        """Count work towards the limit."""
        self.steps += steps
        if self.steps > limits.STEPS:
            raise self.refuse(
                node,
                f"this is too large to compute: it is over the limit of {limits.STEPS:,} steps. "
                "Ask about fewer dice, sides or cards at a time.",
            )

    def add(self, node: Node, term: Term, steps: int) -> Term:
        """Accept a term that takes so many steps, if it is within the limits."""
        if max(-term.low, term.high) > limits.NUMBER or term.grain > limits.NUMBER**2:
            raise self.refuse(node, f"this is over the limit of {limits.NUMBER:,} for a number.")
        term = replace(term, size=min(term.size, int((term.high - term.low) * term.grain) + 1))
        if term.size > limits.OUTCOMES:
            raise self.refuse(node, f"this is over the limit of {limits.OUTCOMES:,} outcomes.")
        each = (1 + term.bits / _BITS_A_STEP) * (_STEPS_A_FRACTION if term.grain > 1 else 1)
        if term.on_hand:
            self.steps_a_hand += steps * each + _STEPS_A_TERM * (term.size > 1)
            return term
        self.spend(node, steps * each)
        once = cache(lambda: term.roll(()))
        return replace(term, roll=lambda _: once())

    def combine(
        self,
        node: Node,
        function: Callable[..., Any],
        parts: list[Term],
        bounds: tuple[Number, Number] | None = None,
        grain: int = 1,
    ) -> Term:
        """A function of independent terms. Without `bounds` it gives yes or no."""
        size = math.prod(part.size for part in parts)
        term = Term(
            lambda hand: applied(function, *[part.roll(hand) for part in parts]),
            *(bounds or (0, 1)),
            size,
            sum(part.bits for part in parts),
            grain,
            yes_or_no=bounds is None,
            on_hand=any(part.on_hand for part in parts),
        )
        slow = len(parts) != 2 or any(part.grain > grain for part in parts)
        return self.add(node, term, size * (_STEPS_A_FRACTION if slow else 1))

    def operate(self, node: Node, sign: str, left: Term, right: Term) -> Term:
        """Two terms under one of `ARITHMETIC` or `YES_OR_NO`."""
        if sign in YES_OR_NO:
            return self.combine(node, YES_OR_NO[sign], [left, right])
        if sign == "/":
            return self._divide(node, left, right)
        function = ARITHMETIC[sign]
        ends = [function(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
        grain = left.grain * right.grain if sign == "*" else math.lcm(left.grain, right.grain)
        return self.combine(node, function, [left, right], (min(ends), max(ends)), grain)

    def _divide(self, node: Node, left: Term, right: Term) -> Term:
        def divide(a: Number, b: Number) -> int:
            if b == 0:
                raise self.refuse(node, "this can divide by zero.")
            return a // b

        self.notes.append("Division rounds down.")
        if right.low > 0 or right.high < 0:
            ends = [a // b for a in (left.low, left.high) for b in (right.low, right.high)]
        else:
            furthest = math.ceil(max(-left.low, left.high) * right.grain)
            ends = [-furthest * (min(left.low, right.low) < 0), furthest]
        return self.combine(node, divide, [left, right], (min(ends), max(ends)))

    def whole(self, node: Node, term: Term, what: str, lowest: int, highest: int) -> int:
        """The value of a term that must be a plain whole number."""
        if term.low != term.high or term.low != int(term.low) or term.low < lowest:
            raise self.refuse(node, f"{what} must be a whole number, {lowest} or more.")
        if term.low > highest:
            raise self.refuse(node, f"{what} is over the limit of {highest:,}.")
        return int(term.low)
