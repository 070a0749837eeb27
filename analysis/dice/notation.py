"""From the text of an expression to its tree, with its ranges written out."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, Protocol

from lark import Lark, Token, Tree, UnexpectedInput

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.dice import limits

Number = int | Fraction

_GRAMMAR = r"""
?either: both | either OR both -> operation
?both: denial | both AND denial -> operation
?denial: test | NOT denial -> negation
?test: sum | sum COMPARE sum -> operation | sum COMPARE sum COMPARE sum -> between
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product TIMES signed -> operation
?signed: atom | MINUS signed -> negation
?atom: amount | call | dice | NAME -> name | QUOTED -> name
?amount: plain | "(" either ")" -> group
?plain: number | "{" values "}" -> range
number: NUMBER
call: NAME "(" either ("," either)* ")"
dice: [amount | call] _D sides modifier*
?sides: number | "(" either ")" -> group | "{" values "}" -> faces | SPECIAL -> special
modifier: (KEEP [plain]) | (REROLL plain) | EXPLODE
values: span ("," span)*
span: WHOLE [".." WHOLE]

_D: /d/i
SPECIAL: /%|f/i
KEEP: /k\s*[hl]|d\s*[hl]|k/i
REROLL: /ro?(\s*<=)?/i
EXPLODE: /!(?!=(?!=))/
COMPARE: /[<>=!]=|[<>=≤≥≠]/
OR: /or/i
AND: /and/i
NOT.2: /not(?![^\W\d])/i
PLUS: "+"
MINUS: /[-−–]/
TIMES: /[*x×\/÷]/i
NUMBER: /[0-9]+(\.[0-9]+)?/
WHOLE: /[-+−]?\s*[0-9]+/
NAME.1: /(?!d\s*([^\w\s]|[0-9]|$|f(\b|[kr0-9x]|d[hl])))[^\W\d]\w*(\s+(?!(and|or)\b)\w+)*/i
QUOTED: /"[^"]*"|'[^']*'|“[^”]*”/
%ignore /\s+/
"""
_SHOWN_AROUND = 40


class Node(Protocol):
    """A lark tree. The grammar says which children each kind has: nodes, tokens or None."""

    data: str
    children: list[Any]

    @property
    def meta(self) -> Any: ...

    def find_data(self, data: str) -> Iterator["Node"]: ...


@dataclass(frozen=True)
class Expression:
    """What was typed, with one value chosen for each of its ranges."""

    typed: str
    tree: Node
    ranges: dict[tuple[int, int], int]
    """The values, by where their ranges start and end."""

    @property
    def text(self) -> str:
        """The expression with those values in place."""
        text = self.typed
        for (start, end), value in sorted(self.ranges.items(), reverse=True):
            text = f"{text[:start]}{value}{text[end:]}"
        return text

    def words(self, node: Node) -> str:
        """A part of the expression, as it was typed."""
        return self.typed[slice(*_place(node))]

    def value(self, node: Node) -> Number:
        """That of a number or a range."""
        if node.data == "range":
            return self.ranges[_place(node)]
        return exact(str(node.children[0]))

    def error(self, part: Node | Token, message: str) -> InputError:
        """An error that points at a part of the expression."""
        return _pointing(self.typed, *_place(part), message)


def exact(text: str) -> Number:
    """A decimal number without rounding."""
    number = Fraction(text)
    return int(number) if number.denominator == 1 else number


def read(typed: str) -> list[Expression]:
    """An expression for each combination of the values of the ranges in a text."""
    typed = re.sub(r"\s", " ", typed.strip())
    tree = _parsed(typed)
    whole = Expression(typed, tree, {})
    ranges = sorted(tree.find_data("range"), key=_place)
    values = [listed(whole, node, limits.ROWS, "values") for node in ranges]
    if math.prod(map(len, values)) > limits.ROWS:
        raise whole.error(ranges[-1], f"the ranges are over the limit of {limits.ROWS} rows.")
    return [
        Expression(typed, tree, dict(zip(map(_place, ranges), chosen, strict=True)))
        for chosen in itertools.product(*values)
    ]


def listed(expression: Expression, node: Node, most: int, things: str) -> list[int]:
    """The numbers between a pair of braces."""
    numbers: list[int] = []
    for span in node.children[0].children:
        ends = [int(it.replace(" ", "").replace("−", "-")) for it in span.children if it]
        if ends[-1] < ends[0]:
            raise expression.error(span, f"a range goes upwards: write {ends[-1]}..{ends[0]}.")
        if len(numbers) + ends[-1] - ends[0] >= most:
            raise expression.error(node, f"this is over the limit of {most:,} {things}.")
        numbers += range(ends[0], ends[-1] + 1)
    return numbers


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", start="either", propagate_positions=True)


def _parsed(typed: str) -> Node:
    if not typed:
        raise InputError("an expression is empty. Write one such as 3d6+2.")
    if len(typed) > limits.LETTERS:
        message = f"the expression is over the limit of {limits.LETTERS:,} characters."
        raise _pointing(typed, limits.LETTERS, limits.LETTERS + 1, message)
    try:
        tree = _parser().parse(typed)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        at = len(typed) if ended else error.pos_in_stream or 0
        raise _pointing(typed, at, at + 1, _complaint(typed[:at].rstrip(), typed[at:])) from None
    level = [tree]
    for _ in range(limits.DEPTH):
        level = [it for node in level for it in node.children if isinstance(it, Tree)]
    if level:
        message = f"this is nested over the limit of {limits.DEPTH} brackets and operations deep."
        raise _pointing(typed, *_place(level[0]), message)
    return tree


def _complaint(before: str, after: str) -> str:
    if re.search(r"(^|[\W\d])d$", before, re.IGNORECASE):
        return "a die needs its sides, as in 3d6, d%, 4dF or 3d{0,0,1,1,2}."
    if re.search(r"[\d}%f!]\s*ro?$", before, re.IGNORECASE):
        return "say which face is rerolled, as in 4d6r1 or 2d6r<=2."
    if before.count("{") > before.count("}"):
        return "braces hold whole numbers, as in {0,0,1,1,2} or {1..6}, and close with `}`."
    if not after and before.count("(") > before.count(")") and before[-1] not in "(,":
        return "a bracket is not closed."
    if not after:
        return "something is missing here. In a shell, put the whole expression in quotes."
    if not before:
        return f"`{after[0]}` cannot begin an expression. In a shell, put all of it in quotes."
    return f"`{after[0]}` is not expected here. Expressions look like 3d6+2, 4d6kh3 or 2d6 >= 7."


def _place(part: Node | Token) -> tuple[int, int]:
    place = part if isinstance(part, Token) else part.meta
    return place.start_pos or 0, place.end_pos or 0


def _pointing(typed: str, start: int, end: int, message: str) -> InputError:
    first = max(start - _SHOWN_AROUND, 0)
    last = start + _SHOWN_AROUND
    before = "..." * (first > 0) + typed[first:start]
    line = before + typed[start:last] + "..." * (last < len(typed))
    return InputError(f"{message}\n  {line}\n  {' ' * len(before)}{'^' * (min(end, last) - start)}")
