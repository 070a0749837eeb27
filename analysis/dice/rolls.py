"""An expression, checked and measured at once, and computed when that has gone well."""

import math
from functools import partial, reduce
from typing import Any

import icepool

from ludometry.analysis.base.errors import unknown
from ludometry.analysis.dice import limits
from ludometry.analysis.dice.decks import Deck
from ludometry.analysis.dice.distributions import Distribution
from ludometry.analysis.dice.hands import Deal
from ludometry.analysis.dice.notation import Expression, Node
from ludometry.analysis.dice.pools import Pool
from ludometry.analysis.dice.terms import YES_OR_NO, Plan, Term, as_die, constant, sign_of

_USAGE = {
    "min": "min(d6, d8). For the lowest of like dice, write 3d6kl1",
    "max": "max(d6, d8). For the highest of like dice, write 3d6kh1",
    "abs": "abs(d6 - d6)",
    "hits": "hits(7d8, 6), for how many of the dice show at least 6",
    "beats": "beats(3d6, 2d6), for the pairs that the first dice win, as in Risk",
    "draw": "draw(6, 10, 40), for 6 cards with 10 wanted in 40, or draw(5, food) with --deck",
    "count": "count(food or weapon)",
    "total": "total(value), or total(value, food) for that of some cards only",
    "highest": "highest(value)",
    "lowest": "lowest(value)",
}
_ALSO = {"sum": "total"}


class Roll:
    """One expression, after `steps` have been promised to those before it."""

    def __init__(self, expression: Expression, deck: Deck | None, steps: float) -> None:
        self.plan, self.deck = Plan(expression, steps), deck
        self.notes = self.plan.notes
        self.deal: Deal | None = None
        self.in_hand = False
        self.draws = 0
        self.term = self.measure(expression.tree)
        if self.deal is not None:
            self.deal.measure(self.plan, expression.tree)

    def compute(self) -> list[Distribution]:
        """The exact chance of each outcome."""
        die = self.deal.hands().map(self.term.roll, star=False) if self.deal else self.term.roll(())
        ways = dict(as_die(die).items())
        text, ranged = self.plan.expression.text, bool(self.plan.expression.ranges)
        return [Distribution(text, ways, self.term.yes_or_no, ranged, self.plan.cut_short)]

    def measure(self, node: Node) -> Term:
        """The term for a part of the expression."""
        match node.data, node.children:
            case "number" | "range", _:
                return self.plan.add(node, constant(self.plan.expression.value(node)), 0)
            case "group", [inner]:
                return self.measure(inner)
            case "dice", _:
                return Pool(self.plan, node, self.measure).total()
            case "call", [name, *given]:
                return self._call(node, _ALSO.get(name.lower(), name.lower()), given)
            case "negation", [token, inner] if token.type == "NOT":
                return self.plan.operate(node, "=", self._condition(inner, "not"), constant(0))
            case "negation", [_, inner]:
                return self.plan.operate(node, "-", constant(0), self.measure(inner))
            case "between", [low, first, middle, second, high]:
                left, right = YES_OR_NO[sign_of(first)], YES_OR_NO[sign_of(second)]
                parts = self._apart(node, [low, middle, high])
                return self.plan.combine(node, lambda a, b, c: left(a, b) & right(b, c), parts)
            case "operation", [left, token, right] if not self._is_cards(node):
                sign = sign_of(token)
                if sign in ("and", "or"):
                    parts = [self._condition(left, sign), self._condition(right, sign)]
                else:
                    parts = self._apart(node, [left, right])
                return self.plan.operate(node, sign, *parts)
        return self._cards(node)

    def _is_cards(self, node: Node) -> bool:
        return self.deck is not None and self.deck.is_a_match(node)

    def _apart(self, node: Node, parts: list[Node]) -> list[Term]:
        """The terms, unless two look like rival hands, when they would be the same one."""
        terms = [self.measure(part) for part in parts]
        drawn = [
            "".join(self.plan.expression.words(part).lower().split())
            for part, term in zip(parts, terms, strict=True)
            if term.on_hand and not self.in_hand and not any(part.find_data("range"))
        ]
        if len(set(drawn)) < len(drawn):
            raise self.plan.refuse(node, "an expression draws one hand, so these are the same.")
        return terms

    def _condition(self, node: Node, word: str) -> Term:
        term = self.measure(node)
        if not term.yes_or_no:
            like = "`food >= 1`. To count cards, write count(food or weapon)"
            like = like if self.in_hand else "`d6 >= 5`"
            raise self.plan.refuse(node, f"`{word}` needs a yes or no here, such as {like}.")
        return term

    def _call(self, node: Node, name: str, given: list[Node]) -> Term:
        plan = self.plan
        match name, given:
            case "min" | "max", [_, _, *_]:
                return reduce(partial(plan.operate, node, name), self._apart(node, given))
            case "abs", [inner]:
                term = self.measure(inner)
                return plan.combine(node, abs, [term], (0, max(-term.low, term.high)), term.grain)
            case "hits", [dice, number] if dice.data == "dice":
                pool, target = Pool(plan, dice, self.measure), self.measure(number)
                if target.low != target.high:
                    raise plan.refuse(number, "the face that hits must be a plain number.")
                return pool.hits(target.low)
            case "beats", [ours, theirs] if ours.data == theirs.data == "dice":
                first, second = (Pool(plan, dice, self.measure) for dice in given)
                return first.beats(second, node)
            case "draw", [_, _, _]:
                return self._draw(given)
            case "draw", [cards, question] if self.deck is not None:
                return self._hand(node, self.deck, cards, question)
            case ("count" | "total" | "highest" | "lowest", [_]) | ("total", [_, _]):
                return self._tally(node, name, given)
        if name not in _USAGE:
            raise plan.refuse(node.children[0], str(unknown("function", name, _USAGE)))
        raise plan.refuse(node, f"write it as in {_USAGE[name]}.")

    def _draw(self, given: list[Node]) -> Term:
        names = ("the number of cards drawn", "the number wanted", "the size of the deck")
        cards, wanted, size = (
            self.plan.whole(node, self.measure(node), what, 0, limits.NUMBER)
            for node, what in zip(given, names, strict=True)
        )
        self._check_hand(given[0], cards, size)
        if wanted > size:
            raise self.plan.refuse(given[1], f"a deck of {size} cannot hold {wanted} wanted cards.")
        self.draws += 1
        if self.draws > 1:
            self.plan.notes.append("Each draw is from a fresh deck. For one hand, use --deck.")
        found = range(max(cards - (size - wanted), 0), min(cards, wanted) + 1)

        def roll(_: Any) -> Any:
            rest = size - wanted
            return icepool.Die(
                {n: math.comb(wanted, n) * math.comb(rest, cards - n) for n in found}
            )

        term = Term(roll, found[0], found[-1], len(found), math.comb(size, cards).bit_length())
        return self.plan.add(given[0], term, len(found) * (cards // 10 + 1))

    def _check_hand(self, node: Node, cards: int, size: int) -> None:
        if cards > size:
            raise self.plan.refuse(node, f"cannot draw {cards} cards from a deck of {size}.")
        if cards > limits.DICE:
            raise self.plan.refuse(node, f"this is over the limit of {limits.DICE:,} cards drawn.")

    def _hand(self, node: Node, deck: Deck, number: Node, question: Node) -> Term:
        cards = self.plan.whole(number, self.measure(number), "a hand", 1, limits.NUMBER)
        self._check_hand(number, cards, deck.size)
        if self.deal is None:
            self.deal = Deal(deck, cards)
        elif self.in_hand or self.deal.cards != cards:
            raise self.plan.refuse(
                node, f"an expression draws one hand, and that is of {self.deal.cards} cards."
            )
        else:
            self.plan.notes.append("The draws in one expression are all the same hand.")
        self.in_hand = True
        if deck.is_numbers(self.plan, question):
            term = self._tally(question, "total", [question])
        else:
            term = self.measure(question)
        self.in_hand = False
        if not term.on_hand:
            raise self.plan.refuse(question, "say which cards, by a name or a column of the deck.")
        return term

    def _cards(self, node: Node) -> Term:
        """A name in a hand stands for how many such cards it has."""
        if self.in_hand and self.deck and self.deck.is_numbers(self.plan, node):
            word = self.plan.expression.words(node)
            raise self.plan.refuse(
                node,
                f"`{word}` is a number on each card. Write total({word}) for the hand's, or "
                f"count({word} >= 3) for how many cards have so much.",
            )
        return self._tally(node, "count", [node])

    def _tally(self, node: Node, kind: str, given: list[Node]) -> Term:
        plan, deck, words = self.plan, self.deck, self.plan.expression.words
        if deck is None:
            raise plan.refuse(
                node,
                "this is not a die or a number. Dice look like 3d6, and cards need --deck FILE.",
            )
        if self.deal is None or not self.in_hand:
            raise plan.refuse(node, f"cards belong in a draw, as in draw(5, {words(node)}).")
        values = (deck.which if kind == "count" else deck.numbers)(plan, given[0])
        if len(given) == 2:
            values = [a * b for a, b in zip(values, deck.which(plan, given[1]), strict=True)]
        if kind == "count" and not any(given[0].find_data("range")):
            cards = sum(a * b for a, b in zip(values, deck.copies, strict=True))
            plan.notes.append(f"`{words(given[0])}` fits {cards} of them.")
        term = self.deal.tally("total" if kind == "count" else kind, values)
        return plan.add(node, term, 0)
