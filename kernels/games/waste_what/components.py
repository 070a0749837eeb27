"""The Waste and Event cards of the designer's tables, checked and laid out for the kernels."""

from typing import Any

from ludometry.kernels.kit import Array, Record, Rules, RulesError, field

from .cards import JUST_WASTE, MOST_CARDS, NOT_RECYCLABLE, UNSEEN, Deck, face

CATEGORY_NAMES = ("textile", "furniture", "bikes", "food", "construction", "electronics")
EFFECT_NAMES = ("waste", "cash", "rent", "recycle", "combo", "level", "rest")
MOST_EVENTS = 62


class Tables(Record):
    """What the rules and components come to."""

    combos_allowed: bool
    just_waste_share: float
    event_cards: int
    event_effect: Array = field("i1", MOST_EVENTS)
    event_amount: Array = field("i4", MOST_EVENTS)
    deck: Deck


def prepare(rules: Rules, components: Any) -> None:
    """Build the two decks for this difficulty."""
    by_difficulty = rules.combos.by_difficulty and not rules.difficulty.beginner
    rules.combos_allowed = rules.combos.always or by_difficulty
    _build_waste_deck(rules, components["waste_cards"])
    _build_event_deck(rules, components["events"])


def _build_waste_deck(rules: Rules, rows: list[Any]) -> None:
    _refuse_too_many(rows, MOST_CARDS, "Waste and Just Waste")
    deck, faces = rules.deck, []
    for row in rows:
        fee = NOT_RECYCLABLE if row["fee"] == "no" else row["fee"]
        if row["category"] == "just-waste":
            if row["complexity"]:
                raise RulesError(f"{row.where}: Just Waste is never reused. Give it complexity 0.")
            deck.unseen[fee] += row["copies"]
        elif not row["complexity"]:
            raise RulesError(f"{row.where}: a Waste card needs a complexity of 1 or more.")
        else:
            category = CATEGORY_NAMES.index(row["category"])
            faces += [face(category, row["complexity"], fee)] * row["copies"]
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
    cards = [row for row in rows for _ in range(row["copies"])]
    rules.event_cards = len(cards)
    rules.event_effect[: len(cards)] = [EFFECT_NAMES.index(row["effect"]) for row in cards]
    rules.event_amount[: len(cards)] = [row["amount"] for row in cards]


def _refuse_too_many(rows: list[Any], most: int, what: str) -> None:
    if (total := sum(row["copies"] for row in rows)) > most:
        commonest = max(rows, key=lambda row: row["copies"])
        raise RulesError(
            f"{commonest.where}: this table has {total} {what} cards, and the game holds at most "
            f"{most}. Lower the copies here or in other rows."
        )
