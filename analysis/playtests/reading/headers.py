"""What a log's headers say: a role, and perhaps whose it is."""

import re
from functools import lru_cache
from typing import NamedTuple

from ludometry.analysis.playtests.reading.cells import VOCABULARY, WORDS, parse_ordinal
from ludometry.analysis.tables.sheet import key, without_unit

_ROLES, _SIDES = (
    {
        word: (meaning, tier)
        for meaning, text in VOCABULARY[part].items()
        for tier, spellings in enumerate(text.split("|"))
        for word in spellings.split()
    }
    for part in ("roles", "sides")
)
_NOT_A_NAME = WORDS["not_a_name"] | WORDS["summary"] | WORDS["card"]
SETTINGS = ("cells", "side", "rows", "sheet")
OPTIONS = (*(it for it in VOCABULARY["roles"] if it != "position"), "low-score", "skip", *SETTINGS)
"""All that may stand before the `=` of `--column`. Settings name no column."""
PERSONAL = ("player", "score", "winner", "seat", "first", "rank", "position", "faction", "team")
"""The roles that may differ between the players of one play."""
TIERS = 4
"""A header that names a role only once its filler words are dropped ranks below all of these."""


class Part(NamedTuple):
    """A header like `Player 2`, `P2 score` or `Loser's deck`, in a table with a row per play."""

    number: int
    role: str
    tier: int = 0
    counts: str = ""
    """What the number says: the `seat`, the `rank`, or `versus` for me and my opponent."""


@lru_cache(maxsize=4096)
def role_of(header: str) -> tuple[str, int]:
    """The role that a header names, or "", and how plainly: 0 is plainest."""
    if re.search(r"[(\[](rounds|turns)[)\]]$", header, re.IGNORECASE):
        return "rounds", 1
    for text in (header, without_unit(header)):
        if found := _ROLES.get(key(text.replace("#", "no").replace("№", "no"))):
            return found
    role, tier = _ROLES.get("".join(w for w in _words(header) if w not in WORDS["filler"]), ("", 0))
    return (role, tier + TIERS) if role not in ("", "play") else ("", 0)


def personal_role(header: str) -> str:
    return role if (role := role_of(header)[0]) in PERSONAL else ""


@lru_cache(maxsize=4096)
def part_of(header: str) -> Part | None:
    """Whose column it is, if a number, a letter or a word like `opponent` says so."""
    number, counts, rest = 0, "", list[str]()
    for word in (words := _words(header)):
        lettered = len(word) == 1 and "a" <= word <= "h" and rest and personal_role(rest[-1])
        place = ord(word) - ord("a") + 1 if lettered else parse_ordinal(word) or 0
        if word in _SIDES and not number:
            counts, number = _SIDES[word][0], _SIDES[word][1] + 1
        elif 0 < place < 100 and (not number or (counts == "versus" and word.isdecimal())):
            ordinal = "seat" if "player" in words else "rank"
            counts = counts or ("" if lettered or word.isdecimal() else ordinal)
            number = place + bool(number)
        else:
            rest.append(word)
    stem = [it for it in rest if it not in ("player", "p", "seat", "place" * (counts == "rank"))]
    role, tier = role_of(" ".join(stem)) if stem else ("player", 0)
    if not number or header.isdecimal() or role not in PERSONAL:
        return None
    several = role == "player" and {"opponents", "winners", "losers"} & set(words)
    return Part(number, "players" if several else role, tier, counts or "seat" * ("seat" in rest))


def is_known(header: str) -> bool:
    return bool(role_of(header)[0] or part_of(header))


def owned(header: str) -> tuple[str, str]:
    """`Ann's score` or `Score Ann` as (Ann, score). Any other header is all name."""
    parts = re.split(r"[ _]+", header)
    for cut in (2, 1):
        for name, rest in ((parts[:-cut], parts[-cut:]), (parts[cut:], parts[:cut])):
            role, tier = role_of(word := " ".join(rest).strip("()"))
            if name and len(word) > 1 and role in PERSONAL[1:] and tier < TIERS:
                return re.sub(r"['’]s$", "", " ".join(name)).strip("():- "), word
    return header, ""


def owned_role(header: str) -> str:
    return personal_role(owned(header)[1])


def could_be_a_name(header: str) -> bool:
    return _NOT_A_NAME.isdisjoint([key(header), *_words(header)]) and not role_of(header)[0]


def _words(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|['’][sS]\b", " ", without_unit(header)).casefold()
    return re.findall(r"\d+(?:st|nd|rd|th)?|[^\W\d_]+", re.sub("runner.?up", "2nd", spaced))
