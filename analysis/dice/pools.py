"""A handful of like dice: rerolled, exploded, kept, and then added up or counted."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any

import icepool

from ludometry.analysis.dice import limits
from ludometry.analysis.dice.notation import Node, Number, listed
from ludometry.analysis.dice.terms import Plan, Term, constant

_SPECIAL = {"%": range(1, 101), "f": range(-1, 2)}
_DEEPEST = 100
_STEPS_A_FACE = 10


@dataclass(frozen=True)
class _Keep:
    highest: bool
    number: int
    drops: bool
    """Whether `number` counts the dice left out."""

    def among(self, dice: int) -> int:
        return max(dice - self.number, 0) if self.drops else min(self.number, dice)


_ALL = _Keep(highest=True, number=0, drops=True)


class _Pairing(icepool.MultisetEvaluator):  # type: ignore[misc]
    """Counts the pairs won. icepool's own `sort_pair` is wrong for 2d6 against 3d4 in 2.1.3."""

    def __init__(self, pairs: int) -> None:
        self.pairs = pairs

    def initial_state(self, order: Any, *_: Any) -> tuple[int, int, int]:
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0, 0, 0

    def next_state(
        self, state: tuple[int, int, int], order: Any, face: int, ours: int, theirs: int
    ) -> tuple[int, int, int]:
        before, rivals, won = state
        after, rivals = min(before + ours, self.pairs), min(rivals + theirs, self.pairs)
        return after, rivals, won + max(after - max(before, rivals), 0)

    def final_outcome(self, state: tuple[int, int, int], *_: Any) -> int:
        return state[-1]


class Pool:
    """A term such as `4d6r1kh3`. `measure` gives the term of any part of it."""

    def __init__(self, plan: Plan, node: Node, measure: Callable[[Node], Term]) -> None:
        self.plan, self.node, self.measure = plan, node, measure
        count, sides, *modifiers = node.children
        self.count = self._count(count)
        self.most = int(self.count.high)
        faces = self._faces(sides)
        plan.spend(node, len(faces) * _STEPS_A_FACE)
        self.die = icepool.Die(faces)
        self.keep = _ALL
        self.explosion: Node | None = None
        rerolled: set[int] = set()
        for modifier in modifiers:
            kind = modifier.children[0].type
            if kind == "REROLL":
                rerolled |= self._rerolled(modifier)
            elif kind == "KEEP" and self.keep is _ALL:
                self.keep = self._keep(modifier, fixed=count is None or count.data == "number")
            elif kind == "EXPLODE" and self.explosion is None:
                self.explosion = modifier
            else:
                raise plan.refuse(modifier, "dice are kept once, and explode once, in a term.")
        if self.explosion and len(self.die) == 1:
            raise plan.refuse(self.explosion, "a die with only a top face would explode for ever.")
        if rerolled:
            self.die = self.die.reroll(rerolled, depth=1) if rerolled != set(faces) else self.die

    def total(self) -> Term:
        """The sum of the dice that are kept."""
        die = self._exploded(self.die)
        if self.keep.among(self.most) == self.most:
            return self._sums(die)
        kept, faces = self.keep.among(self.most), len(die)
        steps = faces * _STEPS_A_FACE
        if kept > 1:  # fitted to icepool's times
            self._check_sorted(faces)
            steps = faces * (_outcomes(die, kept) * (kept + 3) ** 2 // 16 + self.most**2 // 10)
        best = die.highest if self.keep.highest else die.lowest
        return self._term(
            lambda dice: best(dice, self.keep.among(dice)) if self.keep.among(dice) else 0,
            die,
            steps,
        )

    def hits(self, target: Number) -> Term:
        """How many of the dice that are kept show at least the target."""
        top = self.die.max_outcome()
        if self.explosion and self.keep is _ALL and target <= top:
            self.plan.notes.append("Each die that an explosion adds can be a hit of its own.")
            depth = self._depth(self.die, 1)
            again = self.die.map(
                lambda face: int(face >= target) + (icepool.Again if face == top else 0),
                again_depth=depth,
                again_end=0,
            )
            return self._sums(again)
        if self.explosion:
            self.plan.notes.append("A die that explodes is one hit if its total is high enough.")
        hit = self._exploded(self.die).map(lambda face: int(face >= target))

        def among_kept(dice: int) -> Any:
            kept = self.keep.among(dice)
            lost = 0 if self.keep.highest else dice - kept
            return _sum(hit, dice).map(lambda hits: min(max(hits - lost, 0), kept))

        return self._term(among_kept, hit, self.most**2)

    def beats(self, rival: "Pool", node: Node) -> Term:
        """Pair the dice off from the highest, as in Risk, and count the pairs that these win."""
        for side in (self, rival):
            if side.keep is not _ALL or side.count.low != side.most:
                raise self.plan.refuse(side.node, "this needs a plain number, and no dice kept.")
        ours, theirs = self._exploded(self.die), rival._exploded(rival.die)
        faces, pairs = len({*ours, *theirs}), min(self.most, rival.most)
        self._check_sorted(faces)

        def roll(_: Any) -> Any:
            return _Pairing(pairs)(ours.pool(self.most), theirs.pool(rival.most)) if pairs else 0

        bits = math.log2(ours.denominator() ** self.most * theirs.denominator() ** rival.most)
        steps = faces * (self.most + 2) ** 2 * (rival.most + 2) ** 2 * (pairs + 2) // 4
        return self.plan.add(node, Term(roll, 0, pairs, pairs + 1, bits), steps)

    def _check_sorted(self, faces: int) -> None:
        if faces > limits.SORTED:
            message = f"this is over the limit of {limits.SORTED} faces for dice that are sorted."
            raise self.plan.refuse(self.node, message)

    def _sums(self, die: Any) -> Term:
        steps = sum(len(die) * _outcomes(die, dice) for dice in range(1, self.most))
        return self._term(lambda dice: _sum(die, dice), die, steps)

    def _term(self, of: Callable[[int], Any], die: Any, steps: int) -> Term:
        """`of` so many dice takes at most `steps`, and is a sum of those kept."""
        count, of = self.count, cache(of)
        fewest, most = (self.keep.among(int(it)) for it in (count.low, count.high))
        ends = [dice * face for dice in (fewest, most) for face in (min(die), max(die))]

        def roll(hand: Any) -> Any:
            dice = count.roll(hand)
            return dice.map(of, star=False) if isinstance(dice, icepool.Die) else of(dice)

        size, bits = _outcomes(die, most), self.most * math.log2(die.denominator())
        counts = self.most - int(count.low) + 1
        term = Term(roll, min(ends), max(ends), size * counts, bits + count.bits)
        term = self.plan.add(self.node, term, steps * (counts + 2) // 3)
        if not count.on_hand:
            return term
        varying = Term(roll, term.low, term.high, term.size, term.bits, on_hand=True)
        return self.plan.add(self.node, varying, size * count.size)

    def _exploded(self, die: Any) -> Any:
        if self.explosion is None:
            return die
        depth = self._depth(die, max(-min(die), max(die), 1))
        self.plan.spend(self.node, len(die) * depth**2 * _STEPS_A_FACE)
        return die.explode(depth=depth)

    def _depth(self, die: Any, largest: int) -> int:
        """So deep that no chance, nor the dice's mean, is out by the term's share of the error."""
        again = float(die.probability(die.max_outcome()))
        terms = self.plan.expression.typed.count("!")
        at_stake = terms * max(self.most, 1) * largest / (1 - again)
        depth = math.floor(math.log(limits.EXPLOSION_ERROR / at_stake) / math.log(again))
        if depth > _DEEPEST:
            message = f"this explodes so often that it is over the limit of {_DEEPEST} in a row."
            raise self.plan.refuse(self.node, message)
        self.plan.cut_short = True
        self.plan.notes.append(
            f"Explosions of a d{self.plan.expression.words(self.node.children[1])} are followed "
            f"{depth} deep, so each chance is right to within one in a million."
        )
        return depth

    def _count(self, node: Node | None) -> Term:
        count = constant(1) if node is None else self.measure(node)
        if count.low < 0 or count.grain > 1:
            raise self.plan.refuse(
                node or self.node, "the number of dice must be a whole number, 0 or more."
            )
        if count.high > limits.DICE:
            raise self.plan.refuse(
                node or self.node, f"this is over the limit of {limits.DICE:,} dice."
            )
        return count

    def _faces(self, node: Node) -> list[int]:
        if node.data == "special":
            return list(_SPECIAL[node.children[0].lower()])
        if node.data != "faces":
            sides = self.plan.whole(
                node, self.measure(node), "the number of sides", 1, limits.SIDES
            )
            return list(range(1, sides + 1))
        faces = listed(self.plan.expression, node, limits.SIDES, "faces")
        self.plan.add(node, constant(max(map(abs, faces))), 0)
        return faces

    def _rerolled(self, modifier: Node) -> set[int]:
        word, number = modifier.children
        named = self.plan.expression.value(number)
        faces = {it for it in self.die if it == named or (word.endswith("<=") and it < named)}
        if not faces:
            raise self.plan.refuse(modifier, "the die has no such face to reroll.")
        return faces

    def _keep(self, modifier: Node, fixed: bool) -> _Keep:
        word, given = modifier.children[0].lower(), modifier.children[1]
        term = constant(1) if given is None else self.measure(given)
        number = self.plan.whole(given or modifier, term, "the number of dice", 0, limits.DICE)
        drops = word.startswith("d")
        if fixed and number > self.most:
            verb = "drop" if drops else "keep"
            raise self.plan.refuse(modifier, f"cannot {verb} {number} dice out of {self.most}.")
        return _Keep(word.endswith("l") == drops, number, drops)


def _sum(die: Any, dice: int) -> Any:
    """`dice @ die` would recurse once for each die, and keep every partial sum."""
    return reduce(operator.add, [die] * dice) if dice else icepool.Die([0])


def _outcomes(die: Any, dice: int) -> int:
    spread = int(dice * (die.max_outcome() - die.min_outcome()) + 1)
    return min(spread, math.comb(dice + len(die) - 1, dice))
