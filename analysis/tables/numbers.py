"""Numbers as people spell them: 12,5 and 1 234.5 and 3+20-5. Nothing is ever evaluated."""

import math
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

_LONGEST = 200
_SIGNS = str.maketrans({"−": "-", "–": "-", "‐": "-", "’": "'", "٫": ".", "٬": "'"})
_NUMBER = re.compile(r"[+-]?[.,]?\d[\d.,' ]*(?:[eE][+-]?\d{1,3})?")
_GROUPED = re.compile(r"[.,' ]\d{3}(?!\d)")
_LOCALES = ((".", ",", "en"), (".", ",", "en_IN"), (",", ".", "de"))
"""Each way to write a number: its decimal mark, its thousands mark, and who writes so."""
_TERM = re.compile(r"(?<![eE])(?=[+-])")
_ACCOUNTANTS_MINUS = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")
_CURRENCY = re.compile(r"^[$€£¥] ?|(?<=^-)[$€£¥]|(?<=\d) ?[$€£¥]$")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?-\d\d?-\d{4}")


def parse_number(text: str, decimal: str = "") -> float | None:
    """The finite number that `text` spells, or None.

    `1,234` may be a thousand or one and a bit, so it is None unless `decimal` gives the mark.
    """
    readings = _readings(text)
    if len(set(readings.values())) > 1:
        return readings.get(decimal)
    return next(iter(readings.values()), None)


def is_ambiguous(text: str) -> bool:
    """Whether the number depends on which mark is the decimal one."""
    return len(set(_readings(text).values())) > 1


def decimal_mark(texts: Iterable[str]) -> str:
    """The decimal mark that these cells agree on, or "" if they show none or both."""
    marks: set[str] = set()
    for text in texts:
        if ("." in text or "," in text) and len(readings := _readings(text)) == 1:
            marks.update(readings)
    return marks.pop() if len(marks) == 1 else ""


def terms(text: str) -> list[str]:
    """The signed terms of a sum like `3+20-5`, which may start with `=` and end with `+`."""
    plain = _plain(text).removeprefix("=").rstrip("+ ")
    if _DATE.fullmatch(plain):
        return [plain]
    return [re.sub(r"^([+-]) ", r"\1", term.strip()) for term in _TERM.split(plain) if term.strip()]


def parse_sum(text: str, decimal: str = "") -> float | None:
    """A number, or the total of a sum like `3+20-5`."""
    values = [parse_number(term, decimal) for term in terms(text)]
    if not values or None in values:
        return None
    total = sum(value for value in values if value is not None)
    return float(f"{total:.15g}") if math.isfinite(total) else None  # 0.1+0.2 ties with 0.3


def spell(number: float) -> str:
    """Text that reads back as this very number, whatever the decimal mark of its neighbours."""
    text = f"{number:.15g}"
    return text + "0" if text[-4:-3] == "." and is_ambiguous(text) else text


@lru_cache(maxsize=65536)
def _readings(text: str) -> dict[str, float]:
    """The value under each decimal mark that makes `text` a number."""
    if len(text) > _LONGEST or not _NUMBER.fullmatch(plain := _plain(text).removeprefix("+")):
        return {}
    readings = {}
    for mark, group, locale in _LOCALES:
        with suppress(ValueError, ArithmeticError):
            if _GROUPED.search(plain):
                from babel.numbers import parse_decimal

                value = float(parse_decimal(re.sub("[ ']", group, plain), locale, strict=True))
            else:
                value = math.nan if group in plain else float(plain.replace(mark, "."))
            if math.isfinite(value):
                readings[mark] = value + 0.0
    return readings


def _plain(text: str) -> str:
    if not text.isascii() and not any(unicodedata.category(sign) == "No" for sign in text):
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)  # but 2² is not 22
    text = _CURRENCY.sub("", text.strip())
    if negative := _ACCOUNTANTS_MINUS.fullmatch(text.strip()):
        return f"-{negative[1] or negative[2]}"
    return text.strip()
