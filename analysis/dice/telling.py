"""Odds as tables and sentences."""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from ludometry.analysis.dice import limits
from ludometry.analysis.dice.distributions import Distribution, plain
from ludometry.analysis.dice.notation import Number
from ludometry.analysis.display.bars import bar
from ludometry.analysis.display.results import Block, TextTable

_RAREST_TAIL = 5e-6
_ALWAYS_LISTED = 30
_LONGEST_HEADER = 14
_MOST_COLUMNS = 7


def percent(chance: Fraction) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    if chance < 5e-7:
        return "<0.0001%"
    if chance >= 0.99995:
        return ">99.99%"
    return f"{chance + 1e-15:.{2 if chance >= 0.001 else 4}%}"  # 3.125% rounds up


def one_in(result: Distribution) -> str:
    """The chance of a yes, as in `about 1 in 7` or `about 2 in 3`."""
    chance = result.mean
    rarer = chance if chance < 0.5 else 1 - chance
    if result.cut_short and rarer < limits.EXPLOSION_ERROR:
        return f"{'all but ' * (chance > 0.5)}under 1 in a million"
    if not rarer:
        return "always" if chance else "never"
    among = round(1 / rarer)
    if among > 1000:
        said = f"about 1 in {among:,}" if among < 10**12 else f"about 1 in {Decimal(among):.2g}"
        return f"all but {said}" if chance > 0.5 else said
    near = chance.limit_denominator(10) if among < 6 else Fraction(1, among)
    if among >= 6 and chance > 0.5:
        near = 1 - near
    return f"{'about ' * (near != chance)}{near.numerator} in {near.denominator:,}"


def number(value: Number) -> str:
    """A mean, to two decimals, or to three figures if it is small."""
    if -1 < value < 1:
        return f"{float(value):.3g}"
    return f"{float(value):,.2f}".rstrip("0").rstrip(".")


def verdict(result: Distribution) -> str:
    """The chance of a yes, or else the mean."""
    if result.yes_or_no:
        return f"{percent(result.mean)}, {one_in(result)}"
    return f"mean {number(result.mean)}"


def told(results: Sequence[Distribution]) -> Iterator[Block]:
    """The tables for some expressions: numbers side by side, then ranges, then yes or no."""
    questions = [it for it in results if it.yes_or_no]
    ranges = [it for it in results if it.from_range and not it.yes_or_no]
    numbers = [it for it in results if not it.from_range and not it.yes_or_no]
    if numbers:
        yield from _outcomes(numbers)
    if ranges:
        yield _row_each(ranges)
    if len(questions) == 1:
        (it,) = questions
        rows = [
            [
                word,
                percent(it.chance(value)),
                percent(it.at_least(value)),
                bar(float(it.chance(value))),
            ]
            for value, word in enumerate(["no", "yes"])
        ]
        yield _table(it.expression, ["Outcome", "Chance", "At least", ""], rows)
        yield f"Yes: {verdict(it)}."
    elif questions:
        rows = [
            [it.expression, percent(it.mean), one_in(it), bar(float(it.mean), 16)]
            for it in questions
        ]
        yield TextTable("", ["Expression", "Chance", "Yes", ""], rows, ["Chance"])


def _outcomes(results: list[Distribution]) -> Iterator[Block]:
    every = {value for it in results for value in it.values}
    values = sorted(every)
    if len(every) > _ALWAYS_LISTED:
        values = sorted({value for it in results for value in it.usual(_RAREST_TAIL)})
    labels = [str(plain(value)) for value in values]
    lettered = max(len(it.expression) for it in results) > _LONGEST_HEADER
    names = [f"#{at}" if lettered else it.expression for at, it in enumerate(results, 1)]
    if len(results) <= 2:
        chances = [[it.chance(value) for value in values] for it in results]
        tallest, width = max(map(max, chances)), 24 if len(results) == 1 else 8
        header, columns = ["Outcome"], [labels]
        for name, it, own in zip(names, results, chances, strict=True):
            header += [name if len(results) > 1 else "Chance", "At least", ""]
            columns.append([percent(chance) if chance else "" for chance in own])
            columns.append([percent(it.at_least(value)) for value in values])
            columns.append([bar(float(chance / tallest), width) for chance in own])
        title = results[0].expression if len(results) == 1 else ""
        yield _table(title, header, list(zip(*columns, strict=True)))
    else:
        figures: dict[str, Callable[[Distribution, Number], Fraction]] = {
            "Chance": Distribution.chance,
            "At least": Distribution.at_least,
        }
        across = min(_MOST_COLUMNS, 70 // (max(8, *map(len, names)) + 3))
        for title, figure in figures.items():
            for start in range(0, len(results), across):
                some = slice(start, start + across)
                columns = [[percent(figure(it, value)) for value in values] for it in results[some]]
                rows = list(zip(labels, *columns, strict=True))
                yield _table(title, ["Outcome", *names[some]], rows)
    if len(results) == 1:
        yield f"Mean: {number(results[0].mean)}."
    else:
        for name, it in zip(names, results, strict=True):
            yield f"Mean of {f'{name}, ' * lettered}{it.expression}: {number(it.mean)}."
    if left := len(every) - len(values):
        yield f"Very rare outcomes not listed: {left:,}. --json has them all."


def _row_each(results: list[Distribution]) -> TextTable:
    values = sorted({value for it in results for value in it.usual(0.005)})
    values = [it for it in values if it > min(result.values[0] for result in results)]
    room = max((64 - max(len(it.expression) for it in results)) // 9, 3)
    stride = math.ceil(len(values) / room) or 1
    if stride > 1 and len(round_ones := _round_ones(values, room)) > 1:
        values = round_ones
    else:
        values = values[::stride]
    header = ["Expression", "Mean", *(f"{plain(value)}+" for value in values)]
    rows = [
        [it.expression, number(it.mean), *(percent(it.at_least(value)) for value in values)]
        for it in results
    ]
    return TextTable("The mean, and the chance of at least so much", header, rows, header[1:])


def _round_ones(values: list[Number], most: int) -> list[Number]:
    """The multiples of the smallest round number that has no more than `most` among them."""
    for step in (digit * 10**power for power in range(13) for digit in (1, 2, 5)):
        if len(found := [it for it in values if it % step == 0]) <= most:
            return found
    return []


def _table(title: str, header: list[str], rows: Sequence[Sequence[str]]) -> TextTable:
    return TextTable(title, header, rows, [name for name in header if name])
