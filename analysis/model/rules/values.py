"""Turning what a person typed into a checked value, and back."""

import math
import numbers
import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from ludometry.analysis.base.errors import InputError, unknown
from ludometry.analysis.model.rules.arithmetic import evaluate
from ludometry.analysis.model.rules.spec import Column, Derived, Value
from ludometry.analysis.tables import parse_number

TRUTH = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "n", "0"), False
)


def plain(name: object) -> str:
    """A name without the differences that do not count: case, padding, and `_` or space for `-`."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", str(name)).strip().lower())


def find(what: str, name: object, known: Iterable[str], place: str = "") -> str:
    """The one of `known` that `name` spells."""
    names = list(known)
    if name in names:
        return str(name)
    for candidate in names:
        if plain(candidate) == plain(name):
            return candidate
    raise unknown(what, str(name), names, place)


def checked(name: str, given: Any, declared: Value) -> Any:
    """`given`, as text or as Python, in the declared form and within the declared limits."""
    if declared.length is None:
        return _entry(name, given, declared)
    if isinstance(given, str):
        separators = r"[,;+|/]" if declared.kind == "choice" else r"[,;|/\s]"
        parts = re.split(separators, given.strip().strip("[]()"))
        given = [part.strip("'\" ") for part in parts if part.strip()]
    entries = list(given) if isinstance(given, Iterable) else [given]
    fewest, most = declared.length
    if not fewest <= len(entries) <= most:
        wanted = fewest if fewest == most else f"{fewest} to {most}"
        raise InputError(
            f"`{name}` takes {wanted} entries separated by commas, not {len(entries)}."
        )
    values = [_entry(name, entry, declared) for entry in entries]
    if declared.rising and any(a >= b for a, b in pairwise(values)):
        raise InputError(f"`{name}` must rise from each entry to the next, unlike {spell(values)}.")
    return values


def _entry(name: str, given: Any, declared: Value) -> Any:
    if declared.kind == "text":
        return str(given).strip()
    word = plain(given)
    word = next((to for spelt, to in declared.spellings.items() if plain(spelt) == word), given)
    if declared.kind == "choice":
        if declared.options is None:  # they come from a component, and are checked against it later
            return str(word).strip()
        return find("option", word, declared.options, f"`{name}`")
    if declared.kind == "bool":
        if plain(word) not in TRUTH:
            raise InputError(f"`{name}` is true or false, not `{given}`.")
        return TRUTH[plain(word)]
    words = declared.words if isinstance(declared, Column) else []
    if plain(word) in map(plain, words):
        return find("word", word, words)
    return _number(name, word, declared)


def _number(name: str, given: Any, declared: Value) -> int | float:
    number: Any = parse_number(given) if isinstance(given, str) else given
    low, high = bounds(declared)
    wanted = f"a {'whole ' * (declared.kind == 'int')}number from {low} to {high}"
    if isinstance(declared, Column) and declared.words:
        wanted += f" or `{'`, `'.join(declared.words)}`"
    real = isinstance(number, numbers.Real) and not isinstance(number, bool)
    if not real or not low <= number <= high or (declared.kind == "int" and number != int(number)):
        raise InputError(f"`{name}` must be {wanted}, not `{given}`.")
    return int(number) if declared.kind == "int" else float(number)


def bounds(declared: Value) -> tuple[float, float]:
    """The range of a number whose limits have been worked out."""
    low, high = declared.range or (-math.inf, math.inf)
    if isinstance(low, str) or isinstance(high, str):
        raise InputError(f"the range {low} to {high} must be two numbers.")
    return low, high


def span(declared: Value, today: Any) -> tuple[float, float]:
    """Where to look when no values are named: the range or, if that was guessed, near today's."""
    low, high = bounds(declared)
    values = [
        it for it in (today if isinstance(today, list | tuple) else [today]) if it is not None
    ]
    if not (declared.guessed and values):
        return low, high
    least, most = min(values), max(values)
    if declared.kind == "float":
        top = most + (abs(most) or 1)
        return max(least - abs(least) / 2, low), min(min(top, 1.0) if 0 < most < 1 else top, high)
    floor = low if least < 0 else min(least - 1, 1) if least else 0
    return max(least - max(abs(least) // 2, 2), floor, low), min(most + max(abs(most), 3), high)


def under_rules(declared: Derived, rules: Mapping[str, Any]) -> Derived:
    """A weight or argument with its default and range worked out for these rules."""
    worked: dict[str, Any] = {}
    if declared.range is not None:
        worked["range"] = tuple(evaluate(bound, rules) for bound in declared.range)
    if declared.default_from is not None:
        worked["default"] = evaluate(declared.default_from, rules)
    elif worked and declared.length is None and isinstance(declared.default, int | float):
        low, high = worked["range"]  # the rules may have moved the range past the usual default
        worked["default"] = type(declared.default)(min(max(declared.default, low), high))
    return declared.model_copy(update=worked)


def spell(value: Any) -> str:
    """A value as it is typed on the command line."""
    if isinstance(value, list | tuple):
        return ",".join(map(spell, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def spell_range(declared: Value) -> str:
    """What a value may be, in a few words."""
    if declared.kind == "choice":
        each = ", ".join(declared.options or [f"rows of {declared.options_from}"])
    elif declared.kind == "bool":
        each = "true, false"
    else:
        each = "{} to {}".format(*declared.range or "??")
    if declared.length is None:
        return each
    fewest, most = declared.length
    return f"{fewest if fewest == most else f'{fewest} to {most}'} of {each}"


def assignments(pairs: Iterable[str], option: str) -> dict[str, str]:
    """`name=value` words as a mapping. Giving one name two values is refused."""
    found: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals):
            raise InputError(f"{option} takes name=value, not `{pair}`.")
        if found.setdefault(name, value) != value:
            raise InputError(f"{option} gives `{name}` both `{found[name]}` and `{value}`.")
    return found
