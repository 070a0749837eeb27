"""The designer's deck, checked and made into bundles."""

from typing import Any

from ludometry.kernels.kit import Array, Record, Rules, RulesError, field

from .cards import (
    BUNKER,
    COLOURS,
    FISSION,
    FOOD,
    IRRIGATION,
    MONUMENT,
    MOST_CARDS,
    MOST_OF_A_COLOUR,
    WEAPON,
    card_of,
    colour_of,
    face_of,
    single,
)
from .state import SEATS

COLOUR_NAMES = ("food", "weapon", "technology", "monument")
_WITH_VALUE = {"food": FOOD, "weapon": WEAPON}
_WITHOUT_VALUE = {
    "irrigation": IRRIGATION,
    "fission": FISSION,
    "bunker": BUNKER,
    "monument": MONUMENT,
}


class Tables(Record):
    """All the game's cards."""

    full_deck: Array = field(int, COLOURS)  # bundles
    included: int  # as a set


def prepare(rules: Rules, components: Any) -> None:
    """Build the deck, and refuse one that is too large to hold or too small to deal."""
    counts = [0] * COLOURS
    for row in components["deck"]:
        card = _card_in(row)
        colour = colour_of(card)
        counts[colour] += row["count"]
        for cards, most, what in (
            (counts[colour], MOST_OF_A_COLOUR, f"{COLOUR_NAMES[colour]} cards"),
            (sum(counts), MOST_CARDS, "cards"),
        ):
            if cards > most:
                raise RulesError(
                    f"{row.where}: this brings the deck to {cards} {what}, and the game holds at "
                    f"most {most}. Lower the counts."
                )
        rules.full_deck[colour] += row["count"] * single(face_of(card))
        rules.included |= 1 << card
    _check_supply(rules, counts)


def _card_in(row: Any) -> int:
    kind, value = row["kind"], row["value"]
    if kind in _WITH_VALUE:
        if value is None:
            raise RulesError(
                f"{row.where}: a {kind} card needs a `value`. Give it one from 0 to 6."
            )
        return card_of(_WITH_VALUE[kind], value)
    if value is not None:
        raise RulesError(
            f"{row.where}: {kind} cards have no `value`, but this one has {value}. "
            "Leave the cell blank."
        )
    return _WITHOUT_VALUE[kind]


def _check_supply(rules: Rules, counts: list[int]) -> None:
    for colour, name in ((FOOD, "start_food"), (WEAPON, "start_weapons")):
        if (needed := SEATS * getattr(rules, name)) > counts[colour]:
            raise RulesError(
                f"the starting hands take {needed} {COLOUR_NAMES[colour]} cards, and the deck has "
                f"{counts[colour]}. Lower `{name}`, or add cards."
            )
    hands, piles = SEATS * (rules.start_food + rules.start_weapons), sum(rules.piles)
    if hands + piles > sum(counts):
        raise RulesError(
            f"the starting hands take {hands} cards and the piles {piles}, but the deck has only "
            f"{sum(counts)}. Make `piles` smaller, or add cards."
        )
