"""Numbers and lists as a person would write them, with no more digits than are known."""

import math
from collections.abc import Iterable, Sequence

from ludometry.analysis.stats.estimates import Estimate


def decimals(halfwidth: float) -> int:
    """The decimal places that show the first digit of an interval's half-width."""
    if not halfwidth > 1e-9:
        return 2 if math.isnan(halfwidth) else 0
    return min(max(math.ceil(-math.log10(halfwidth)), 0), 6)


def figures(found: Estimate, share: bool = False, signed: bool = False) -> tuple[str, str]:
    """The mean and the interval as text. A share is a percentage; a signed one, in points."""
    if found.n == 0:
        return "none", ""
    scale, unit = (100, " points" if signed else "%") if share else (1, "")
    places = decimals(found.halfwidth * scale)
    if signed and found.low * found.high > 0:  # an interval clear of 0 must not seem to reach it
        nearest = min(abs(found.low), abs(found.high)) * scale
        if round(nearest, places) == 0:
            places = min(decimals(nearest), places + 2)
    mean, low, high = (
        f"{value * scale:{'+' * signed}z,.{places}f}"
        for value in (found.mean, found.low, found.high)
    )
    if not found.halfwidth > 1e-9:
        return f"{found.mean * scale:{'+' * signed}z,.6g}{unit}", "" if found.n < 2 else "constant"
    return f"{mean}{unit}", f"{low} to {high}{'' if signed else unit}"


def phrase(found: Estimate, share: bool = False, signed: bool = False) -> str:
    """For example `61.7% (61.5 to 61.9%)`."""
    return _bracketed(*figures(found, share, signed))


def round_figures(found: Estimate, share: bool = False, signed: bool = False) -> tuple[str, str]:
    """As `figures`, with no more digits than a reader can use, however many are known.

    That is a tenth of a point for a share, and otherwise three digits, or two below 1. An interval
    that loses digits is rounded outwards, so that it never claims more than it did.
    """
    if not found.halfwidth > 1e-9:
        return figures(found, share, signed)
    scale, unit = (100, " points" if signed else "%") if share else (1, "")
    mean, low, high = (scale * it for it in (found.mean, found.low, found.high))
    nearest, furthest = sorted([abs(low), abs(high)])
    size = math.floor(math.log10(furthest))
    places = 1 if share else max(2 - size if size >= 0 else 1 - size, 0)
    if signed and low * high > 0:  # an interval clear of 0 must not seem to reach it
        places = max(places, decimals(nearest))
    if decimals(found.halfwidth * scale) <= places:
        return figures(found, share, signed)
    step, form = 10**places, f"{'+' * signed}z,.{places}f"
    low, high = math.floor(low * step + 1e-9) / step, math.ceil(high * step - 1e-9) / step
    return f"{mean:{form}}{unit}", f"{low:{form}} to {high:{form}}{'' if signed else unit}"


def rounded(found: Estimate, share: bool = False, signed: bool = False) -> str:
    """A `phrase` for a report's sentences: `0.77 (0.77 to 0.78)`, not `0.772 (0.771 to 0.773)`."""
    return _bracketed(*round_figures(found, share, signed))


def _bracketed(mean: str, interval: str) -> str:
    mean = mean.removesuffix("s") if mean in ("+1 points", "-1 points") else mean
    return f"{mean} ({interval})" if " to " in interval else mean


def counted(number: int, thing: str, things: str = "") -> str:
    """For example `five turns` or `16 turns`."""
    names = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    word = names[number] if 0 <= number < len(names) else f"{number:,}"
    return f"{word} {thing if number == 1 else things or f'{thing}s'}"


def sentence(text: str) -> str:
    """With a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '?')) else '.'}"


def uncapitalised(text: str) -> str:
    """A label as it stands within a sentence."""
    return text[:1].lower() + text[1:]


def spaced(name: str) -> str:
    """An identifier as words."""
    return name.replace("_", " ")


def titled(name: str) -> str:
    """An identifier as a heading. A word with a digit is a formula, such as CO2."""
    words = " ".join(it if it.isalpha() else it.upper() for it in spaced(name).split())
    return words[:1].upper() + words[1:]


def listed(items: Iterable[object], last: str = "and") -> str:
    """For example `a, b and c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def count_words(count: int, thing: str) -> str:
    """For example `1 setting` or `1,200 settings`."""
    return f"{count:,} {thing}{'s' * (count != 1)}"


def who_played(players: Sequence[object]) -> str:
    """Which bots produced a result."""
    names = [str(player) for player in players]
    if len(set(names)) == 1:
        return f"{names[0]} bots in every seat"
    return listed(f"{name} in seat {seat}" for seat, name in enumerate(names, 1))
