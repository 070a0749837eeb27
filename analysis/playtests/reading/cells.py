"""What people type into a log's cells: ticks, seats, scores and durations."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from ludometry.analysis.tables.numbers import parse_number, parse_sum

VOCABULARY = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
WORDS = {
    kind: frozenset(word.replace("_", " ") for word in text.split())
    for kind, text in (VOCABULARY["cells"] | VOCABULARY["headers"]).items()
}
_CHESS = {"1-0": (1,), "0-1": (2,)} | dict.fromkeys(("½-½", "1/2-1/2", "0.5-0.5"), (1, 2))
_ANONYMOUS = re.compile(
    r"\?+|(anon(ymous|yme?)?|guest|opponent|unknown|gast)( player)?", re.IGNORECASE
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ORDINAL = re.compile(
    r"(?:#|p|t-?|=|seat|player|position)? ?(\d{1,4})(?:[.,]0*|st|nd|rd|th|er|e|º|°)?"
    r"=?(?: (?:place|seat|player))?"
)
_SCORE_UNIT = re.compile(r"\s*(?:pts?\.?|points?|vps?|\*|(?<=\d) \(\D+\))$", re.IGNORECASE)
_REMARK = re.compile(r"(?<=.)(?:[(\[*!:]| [-–—] | (?:by|on|via|with|won|wins|after|in)\b).*", re.I)
_CLOCK = re.compile(r"(\d{1,3}):(\d\d)(?::(\d\d))?")
_DURATION = re.compile(
    r"~? ?(?:([\d.,]+) ?(?:h|hrs?|hours?) ?)?(?:([\d.,]+) ?(m|mins?\.?|minutes?|'|s)?)?"
)


@lru_cache(maxsize=65536)
def says(kind: str, text: str) -> bool:
    """Whether a cell is one of the words for a `draw`, for `nobody`, and so on."""
    return text.casefold() in WORDS[kind]


def is_nothing(text: str) -> bool:
    return not text or says("nothing", text)


def is_missing(text: str) -> bool:
    """Nothing, where a number belongs. Nan is a fine name, so this is not for names."""
    return is_nothing(text) or says("no_number", text)


@lru_cache(maxsize=4096)
def is_anonymous(name: str) -> bool:
    return is_nothing(name) or _ANONYMOUS.fullmatch(name) is not None


def chess_result(text: str) -> tuple[int, ...]:
    """Which of two players `1-0`, `0-1` or `½-½` says won."""
    return _CHESS.get(re.sub(r"\s*[-–:]\s*", "-", text), ())


@lru_cache(maxsize=4096)
def without_remark(text: str) -> str:
    """`Ann (on a tiebreak)` and `Ann by resignation` are Ann."""
    return _REMARK.sub("", text).strip()


def split_names(text: str) -> list[str]:
    """`Ann, Bo & Cy` as three names."""
    names = re.split(r"[,;/&+|、]| (?:and|und|et|y|vs?\.?) ", text, flags=re.IGNORECASE)
    return [name.strip() for name in names if name.strip()]


@lru_cache(maxsize=4096)
def parse_flag(text: str) -> bool | None:
    """Yes or no, or None if it is neither. A share of a win, like 0.5, is a yes."""
    word = text.casefold().rstrip(".!")
    if says("yes", word) or says("no", word) or is_nothing(word):
        return says("yes", word)
    number = parse_number(text)
    return None if number is None or not 0 <= number <= 1 else number > 0


@lru_cache(maxsize=4096)
def parse_ordinal(text: str) -> int | None:
    """`2`, `2nd`, `second` or `P2`."""
    word = text.casefold()
    if found := _ORDINAL.fullmatch(word):
        return int(found[1])
    word = word.removesuffix(" place")
    if word in _ORDINALS:
        return _ORDINALS.index(word) + 1
    number = parse_number(text)
    return int(number) if number is not None and number >= 0 and number.is_integer() else None


@lru_cache(maxsize=65536)
def parse_score(text: str, decimal: str = "") -> float | None:
    score = parse_sum(_SCORE_UNIT.sub("", text), decimal) if len(text) <= 500 else None
    return score if score is not None and abs(score) < 1e15 else None


@lru_cache(maxsize=4096)
def parse_minutes(text: str) -> float | None:
    """`45`, `45 min`, `1h 20m` or `1:20`. Nobody plays for 45:00 hours, so that is minutes."""
    if clock := _CLOCK.fullmatch(text):
        first, second, third = (int(part or 0) for part in clock.groups())
        return first + second / 60 if first > 12 else 60 * first + second + third / 60
    if found := _DURATION.fullmatch(text.casefold()[:40]):
        hours, minutes = (parse_number(part or "0") for part in found.groups()[:2])
        each = 1 / 60 if found[3] == "s" else 1
        return None if hours is None or minutes is None else 60 * hours + each * minutes
    return parse_score(text)
