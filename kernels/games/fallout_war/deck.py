"""The designer's deck, checked and made into bundles."""

from typing import Any

from ludometry.kernels.kit import Array, Record, Rules, RulesError, bit, field

from .bundles import MOST_CARDS, MOST_OF_A_COLOUR, single
from .cards import (
    BUNKER,
    COLOURS,
    FISSION,
    FOOD,
    IRRIGATION,
    MONUMENT,
    NUMBERS_A_COLOUR,
    WEAPON,
    card_of,
    colour_of,
    face_of,
)
from .state import SEATS

MOST_ROUNDS = 6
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
    row: Array = field(int, COLOURS * NUMBERS_A_COLOUR)  # each card's row of the deck, as a set
    extra_cards: Array = field(int, COLOURS)  # from `handicap`
    amassed: int  # a set of colours
    rounds_after: Array = field(int, MOST_ROUNDS + 1)


def prepare(rules: Rules, components: Any) -> None:
    """Build the deck, and refuse one that is too large to hold or too small to deal."""
    counts = [0] * COLOURS
    for place, row in enumerate(components["deck"]):
        card = _card_in(row)
        colour = colour_of(card)
        counts[colour] += row["count"]
        for total, most, what in (
            (counts[colour], MOST_OF_A_COLOUR, f"{COLOUR_NAMES[colour]} cards"),
            (sum(counts), MOST_CARDS, "cards"),
        ):
            if total > most:
                raise RulesError(
                    f"{row.where}: this brings the deck to {total} {what}, and the game holds at "
                    f"most {most}. Lower the counts."
                )
        rules.full_deck[colour] += row["count"] * single(face_of(card))
        rules.included |= bit(card)
        rules.row[card] = bit(place)
    for row in components["handicap"]:
        colour = COLOUR_NAMES.index(row["colour"])
        rules.extra_cards[colour] = row["extra"]
        rules.amassed |= bit(colour) if row["amass"] else 0
    _check_supply(rules, counts)
    earliest, latest = rules.doomsday_rounds if rules.doomsday else [rules.game_rounds] * 2
    for now in range(latest + 1):
        rules.rounds_after[now] = (max(earliest, now) + latest) // 2 - now


def cards(rules: Rules, components: Any) -> list[tuple[str, int]]:
    """The table and number of each row of the deck."""
    return [("deck", place) for place in range(len(components["deck"]))]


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
    starting = (SEATS * rules.start_food, SEATS * rules.start_weapons, 0, 0)
    for colour, name in enumerate(COLOUR_NAMES):
        if (left := counts[colour] - starting[colour]) < rules.extra_cards[colour]:
            raise RulesError(
                f"`handicap.{name}.extra` is {rules.extra_cards[colour]}, and the starting hands "
                f"leave {left} {name} cards. Lower it, or add cards."
            )
    hands, piles = sum(starting) + sum(rules.extra_cards), sum(rules.piles)
    if hands + piles > sum(counts):
        raise RulesError(
            f"the starting hands take {hands} cards and the piles {piles}, but the deck has only "
            f"{sum(counts)}. Make `piles` smaller, or add cards."
        )
