"""Dates as people spell them. A column is read as a whole, since 03/06 alone could be either."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

_TIME = re.compile(r"[T ,]+\d{1,2}:\d\d.*$")
_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
_WHOLE = re.compile(
    r"\D*\d+[-/.] ?\d+[-/.] ?\d\d+\D*|\d{4}\W+\d+\W+\d\W*|(19|20)\d{6}|.*[a-z]{3}.*"
)


def parse_dates(texts: Iterable[str]) -> dict[str, str]:
    """Each spelling's day as `2025-03-06`.

    Text that is no date stays as it is, and so does a date whose order of day and month the
    column never settles: it still tells one day from another.
    """
    readings = {text: _readings(_TIME.sub("", text)) for text in set(texts)}
    shown = {order for days in readings.values() if len(days) == 1 for order in days} - {"plain"}
    order = shown.pop() if len(shown) == 1 else ""
    parsed = {}
    for text, days in readings.items():
        day = next(iter(days.values())) if len(set(days.values())) == 1 else days.get(order)
        parsed[text] = day.isoformat() if day else _TIME.sub("", text)
    return parsed


def is_date(text: str) -> bool:
    """Whether this spells a day, in either order. A bare number does not."""
    return not _SERIAL.fullmatch(text) and bool(_readings(_TIME.sub("", text)))


@lru_cache(maxsize=65536)
def _readings(text: str) -> dict[str, date]:
    """The day that each order of day and month gives."""
    from dateutil.parser import parse

    if _SERIAL.fullmatch(text):
        return {"plain": date(1899, 12, 30) + timedelta(days=int(text[:5]))}
    text = re.sub(r"[年년月월] ?", "-", text.lower()).rstrip("日일")
    if len(text) > 60 or not re.search(r"\d.*\d", text) or not _WHOLE.fullmatch(text):
        return {}
    try:  # what the text leaves out is taken from the default, so two defaults show it
        dotted = (
            bool(re.search(r"(?<!\d)\d\d?\. ?\d\d?\. ?\d\d", text)) and not text[:4].isdecimal()
        )
        one, other = (parse(text, dayfirst=dotted, default=datetime(n, n, n)) for n in (1, 2))
        if one != other:
            return {}
        if not (lead := re.match(r"\D*(\d\d?)[-/] ?\d", text)):
            return {"plain": one.date()}
        days = parse(text, dayfirst=True).date(), one.date()
    except (ValueError, OverflowError):
        return {}
    leads = {"day_first": days[0].day, "month_first": days[1].month}
    return {
        order: day for (order, n), day in zip(leads.items(), days, strict=True) if n == int(lead[1])
    }
