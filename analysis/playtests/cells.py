"""What people type into a log's cells: ticks, seats, scores and durations."""

import re
from functools import lru_cache

from ludometry.analysis.tables.numbers import parse_number, parse_sum


def words(text: str) -> frozenset[str]:
    """A vocabulary, written with spaces between its words and `_` for a space within one."""
    return frozenset(word.replace("_", " ") for word in text.split())


_YES = words(
    "x y yes true t w win wins won winner victory success ✓ ✔ ✔️ ✅ ☑ 🏆 * ★ ⭐ × "
    "j ja wahr waar sieg o oui vrai si sí sì sim verdadero vero tak prawda да истина"
)
_NO = words(
    "n no false f l loss lose lost loser defeat fail failed ✗ ✘ ❌ ☐ "
    "nein nee falsch onwaar non faux falso não nie fałsz нет ложь"
)
_DRAW = words("d draw drawn drew tie tied shared ½ = unentschieden remis égalité empate")
_NOTHING = words("- -- – — ? ?? n/a n.a. #n/a null dnp absent") | {""}
_MISSING_NUMBER = words("na nan none #div/0! #value! #ref! #name? #num!")
_NOBODY = words("none nobody no_one no-one noone no_winner game the_game board")
_EVERYONE = words("all everyone everybody both players the_players team")
_CHESS = {"1-0": (1,), "0-1": (2,)} | dict.fromkeys(("½-½", "1/2-1/2", "0.5-0.5"), (1, 2))
_ANONYMOUS = re.compile(r"\?+|(anon(ymous|yme?)?|guest|unknown|gast)( player)?", re.IGNORECASE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ORDINAL = re.compile(
    r"(?:#|p|t-?|=|seat|player|position)? ?(\d{1,4})(?:[.,]0*|st|nd|rd|th|er|e|º|°)?"
    r"=?(?: (?:place|seat|player))?"
)
_SCORE_UNIT = re.compile(r"\s*(?:pts?\.?|points?|vps?|\*)$", re.IGNORECASE)
_CLOCK = re.compile(r"(\d{1,3}):(\d\d)(?::(\d\d))?")
_DURATION = re.compile(
    r"~? ?(?:([\d.,]+) ?(?:h|hrs?|hours?) ?)?(?:([\d.,]+) ?(?:m|mins?\.?|minutes?|')?)?"
)

LAST = -1
"""The seat or place that `last` stands for, until the number of players is known."""


@lru_cache(maxsize=4096)
def is_nothing(text: str) -> bool:
    """Blank, or a sign that stands for blank."""
    return text.casefold() in _NOTHING


@lru_cache(maxsize=4096)
def is_missing(text: str) -> bool:
    """Nothing, where a number belongs. Nan is a fine name, so this is not for names."""
    return is_nothing(text) or text.casefold() in _MISSING_NUMBER


def is_anonymous(name: str) -> bool:
    return _ANONYMOUS.fullmatch(name) is not None


def is_draw(text: str) -> bool:
    return text.casefold() in _DRAW


def chess_result(text: str) -> tuple[int, ...]:
    """Which of two players `1-0`, `0-1` or `½-½` says won."""
    return _CHESS.get(re.sub(r"\s*[-–:]\s*", "-", text), ())


def is_nobody(text: str) -> bool:
    return text.casefold() in _NOBODY


def is_everyone(text: str) -> bool:
    return text.casefold() in _EVERYONE


@lru_cache(maxsize=4096)
def parse_flag(text: str) -> bool | None:
    """Yes or no, or None if it is neither. A share of a win, like 0.5, is a yes."""
    word = text.casefold().rstrip(".!")
    if word in _YES:
        return True
    if word in _NO or word in _NOTHING:
        return False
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
    if word == "last":
        return LAST
    number = parse_number(text)
    return int(number) if number is not None and number >= 0 and number.is_integer() else None


def place_among(text: str, players: int) -> int | None:
    """A seat or a finishing place at a table of this size."""
    place = parse_ordinal(text)
    return players if place == LAST else place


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
        hours, minutes = (parse_number(part or "0") for part in found.groups())
        return None if hours is None or minutes is None else 60 * hours + minutes
    return parse_score(text)
