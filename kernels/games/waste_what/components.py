"""The Waste and Event cards of the designer's tables, checked and laid out for the kernels."""

from typing import Any

from ludometry.kernels.kit import Array, Record, Rules, RulesError, field

from .cards import JUST_WASTE, MOST_CARDS, NOT_RECYCLABLE, UNSEEN, Deck, face

CATEGORY_NAMES = ("textile", "furniture", "bikes", "food", "construction", "electronics")
EFFECT_NAMES = ("waste", "cash", "rent", "recycle", "combo", "level", "rest")
MOST_EVENTS = 62
MOST_ROWS = 63
"""The kinds of Waste card that a set of rows can tell apart."""


class Tables(Record):
    """What the rules and components come to."""

    combos_allowed: bool
    just_waste_share: float
    event_cards: int
    event_effect: Array = field("i1", MOST_EVENTS)
    event_amount: Array = field("i4", MOST_EVENTS)
    deck: Deck
    row_faces: Array = field("i2", MOST_ROWS)  # 0 past the last row


def prepare(rules: Rules, components: Any) -> None:
    """Build the two decks for this difficulty."""
    by_difficulty = rules.combos.by_difficulty and not rules.difficulty.beginner
    rules.combos_allowed = rules.combos.always or by_difficulty
    _build_waste_deck(rules, components["waste_cards"])
    _build_event_deck(rules, components["events"])


def cards(rules: Rules, components: Any) -> list[tuple[str, int]]:
    """The table and number of each row of `waste_cards`, as far as a set of rows reaches."""
    return [("waste_cards", row) for row in range(min(len(components["waste_cards"]), MOST_ROWS))]


def _face_in(row: Any) -> int:
    fee = NOT_RECYCLABLE if row["fee"] == "no" else row["fee"]
    category = (*CATEGORY_NAMES, "just-waste").index(row["category"])
    return face(category, row["complexity"], fee)


def _build_waste_deck(rules: Rules, rows: list[Any]) -> None:
    _refuse_too_many(rows, MOST_CARDS, "Waste and Just Waste")
    deck, faces = rules.deck, []
    rules.row_faces[: len(rows)] = [_face_in(row) for row in rows[:MOST_ROWS]]
    for row in rows:
        if row["category"] == "just-waste":
            if row["complexity"]:
                raise RulesError(f"{row.where}: Just Waste is never reused. Give it complexity 0.")
            deck.unseen[NOT_RECYCLABLE if row["fee"] == "no" else row["fee"]] += row["copies"]
        elif not row["complexity"]:
            raise RulesError(f"{row.where}: a Waste card needs a complexity of 1 or more.")
        else:
            faces += [_face_in(row)] * row["copies"]
    used, owned = int(rules.just_waste[rules.difficulty.index]), int(deck.unseen.sum())
    if used > owned:
        raise RulesError(
            f"`just_waste` puts {used} Just Waste cards in the deck at this difficulty, but "
            f"`waste_cards` has {owned}. Add rows of the category just-waste, or lower it."
        )
    deck.size, deck.places = len(faces) + used, len(faces) + owned
    if deck.size == 0:
        raise RulesError("`waste_cards` leaves the deck with no card. Add some Waste cards.")
    rules.just_waste_share = used / deck.size
    deck.faces[: deck.size] = faces + [face(JUST_WASTE, 0, UNSEEN)] * used


def _build_event_deck(rules: Rules, rows: list[Any]) -> None:
    _refuse_too_many(rows, MOST_EVENTS, "Event")
    for row in rows:
        if row["effect"] == "rest" and row["amount"] < 0:
            raise RulesError(f"{row.where}: `rest` counts skills, so its amount is 0 or more.")
    deck = [row for row in rows for _ in range(row["copies"])]
    rules.event_cards = len(deck)
    rules.event_effect[: len(deck)] = [EFFECT_NAMES.index(row["effect"]) for row in deck]
    rules.event_amount[: len(deck)] = [row["amount"] for row in deck]


def _refuse_too_many(rows: list[Any], most: int, what: str) -> None:
    if (total := sum(row["copies"] for row in rows)) > most:
        commonest = max(rows, key=lambda row: row["copies"])
        raise RulesError(
            f"{commonest.where}: this table has {total} {what} cards, and the game holds at most "
            f"{most}. Lower the copies here or in other rows."
        )
