"""Dates as people spell them. A column is read as a whole, since 03/06 alone could be either."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"[T ,]+\d{1,2}:\d\d.*$")
_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)


def parse_dates(texts: Iterable[str]) -> dict[str, str]:
    """Each spelling's day as `2025-03-06`.

    Text that is no date stays as it is, and so does a date whose order of day and month the
    column never settles: it still tells one day from another.
    """
    readings = {text: _readings(text) for text in set(texts)}
    shown = {order for days in readings.values() if len(days) == 1 for order in days} - {"plain"}
    order = shown.pop() if len(shown) == 1 else ""
    parsed = {}
    for text, days in readings.items():
        day = next(iter(days.values())) if len(set(days.values())) == 1 else days.get(order)
        parsed[text] = day.isoformat() if day else _TIME.sub("", text)
    return parsed


def is_date(text: str) -> bool:
    """Whether this spells a day, in either order. A bare number does not."""
    return not _SERIAL.fullmatch(text) and bool(_readings(text))


def _readings(text: str) -> dict[str, date]:
    if len(text) > 60:
        return {}
    plain = _TIME.sub("", unicodedata.normalize("NFKC", text)).strip().lower()
    if _SERIAL.fullmatch(plain):
        return {"plain": _SERIAL_ZERO + timedelta(days=int(plain[:5]))}
    if re.fullmatch(r"(19|20)\d{6}", plain):
        return _valid(plain=(int(plain[:4]), int(plain[4:6]), int(plain[6:])))
    parts = re.findall(r"\d+", plain)
    numbers = [int(part) for part in parts]
    named = [word[:3] for word in re.findall(r"[a-z]{3,}", plain) if word[:3] in _MONTHS]
    if named and len(numbers) == 2:
        day, year = numbers[::-1] if len(parts[0]) == 4 else numbers
        return _valid(plain=(year, _MONTHS.index(named[0]) + 1, day))
    if len(numbers) != 3 or not re.fullmatch(r"\D*\d+[-/.年년] ?\d+[-/.月월] ?\d+\D*", plain):
        return {}
    first, second, last = numbers
    if len(parts[0]) == 4:
        return _valid(plain=(first, second, last))
    if len(parts[2]) not in (2, 4):
        return {}
    if "." in plain:
        return _valid(plain=(last, second, first))
    return _valid(day_first=(last, second, first), month_first=(last, first, second))


def _valid(**readings: tuple[int, int, int]) -> dict[str, date]:
    days = {}
    for order, (year, month, day) in readings.items():
        try:
            days[order] = date(year + 2000 if year < 100 else year, month, day)
        except (ValueError, OverflowError):
            continue
    return days
