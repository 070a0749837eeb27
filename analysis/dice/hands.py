"""The one hand that an expression draws from a designer's deck."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import icepool

from ludometry.analysis.dice import limits
from ludometry.analysis.dice.decks import Deck
from ludometry.analysis.dice.notation import Node, Number
from ludometry.analysis.dice.terms import Hand, Plan, Term


class _Tallying(icepool.MultisetEvaluator):  # type: ignore[misc]
    def __init__(self, kinds: list[str]) -> None:
        self.kinds = kinds

    def next_state(self, state: Hand | None, order: Any, card: Hand, copies: int) -> Hand | None:
        if not copies:
            return state
        return tuple(
            _tallied(kind, None if state is None else state[at], card[at], copies)
            for at, kind in enumerate(self.kinds)
        )


def _tallied(kind: str, before: Number | None, value: Number, copies: int) -> Number:
    if kind == "total":
        return (before or 0) + value * copies
    return value if before is None else (max if kind == "highest" else min)(before, value)


@dataclass
class Deal:
    """A hand of so many cards, and the tallies of it that the expression has asked for."""

    deck: Deck
    cards: int
    tallies: dict[tuple[str, tuple[Number, ...]], int] = field(default_factory=dict)
    """How many values each can have, by its kind and its value for each row."""

    def tally(self, kind: str, values: list[Number]) -> Term:
        """The `total`, `highest` or `lowest` in the hand, of a value that each row has."""
        copies = zip(values, self.deck.copies, strict=True)
        ordered = sorted(value for value, count in copies for _ in range(count))
        grain = math.lcm(*(value.denominator for value in ordered))
        low, high, size = ordered[0], ordered[-1], len(set(ordered))
        if kind == "total":
            low, high = sum(ordered[: self.cards]), sum(ordered[-self.cards :])
            unit = math.gcd(*(int(value * grain) for value in ordered)) or 1
            reach = max(high, 0) - min(low, 0)
            size = min(int(reach * grain) // unit + 1, math.comb(self.cards + size - 1, self.cards))
        self.tallies[kind, tuple(values)] = size
        at = list(self.tallies).index((kind, tuple(values)))
        return Term(lambda hand: hand[at], low, high, 1, grain=grain, on_hand=True)

    def measure(self, plan: Plan, node: Node) -> None:
        """Count the work of dealing every hand that differs, and of judging each."""
        kinds = len(self._cards())
        if kinds > limits.SORTED:
            message = f"this tells apart more cards than the limit of {limits.SORTED}."
            raise plan.refuse(node, message)
        hands = min(math.prod(self.tallies.values()), math.comb(self.cards + kinds - 1, self.cards))
        # Fitted to icepool's times. Several tallies reach fewer of the hands that they might.
        dealing = kinds * self.cards * min(self.cards, max(self.deck.copies) * kinds) // 8 + 1
        if kinds <= 2:  # the last kind of card fills the hand
            dealing = self.cards
        each = dealing * (2 if len(self.tallies) == 1 else 1) + plan.steps_a_hand
        plan.spend(node, min(hands, limits.STEPS + 1) * each)

    def hands(self) -> Any:
        """A die whose outcomes are hands."""
        tallying = _Tallying([kind for kind, _ in self.tallies])
        return tallying(icepool.Deck(self._cards()).deal(self.cards))

    def _cards(self) -> Counter[Hand]:
        """The copies of each card, where cards that no tally tells apart are one."""
        cards: Counter[Hand] = Counter()
        for row, copies in enumerate(self.deck.copies):
            cards[tuple(values[row] for _, values in self.tallies)] += copies
        return +cards
