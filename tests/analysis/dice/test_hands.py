"""Draws from a table of cards, against every hand that it can deal."""

from collections import Counter, namedtuple
from fractions import Fraction
from itertools import combinations
from math import comb
from pathlib import Path

import pytest

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.dice.result import dice

DECKS = sorted((Path(__file__).parents[2] / "samples/decks").iterdir())
TABLE = """Name,Kind,Cost (gold),Weight,Rank,Copies
Dagger,weapon,1,0.5,A,3
Old Oak,"food, wood",3,2,7,2
Drake,beast,5,,7,1
Deer,food,-1,1.5,K,4
Ghost,beast,9,9,K,0
"""
Card = namedtuple("Card", "name kind cost weight")
CARDS = [
    *[Card("dagger", "weapon", 1, 0.5)] * 3,
    *[Card("oak", "food wood", 3, 2)] * 2,
    Card("drake", "beast", 5, 0),
    *[Card("deer", "food", -1, 1.5)] * 4,
]


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "deck.csv").write_text(TABLE)
    return tmp_path / "deck.csv"


def have(hand, word):
    return sum(word == it.name or word in it.kind for it in hand)


def cost(hand):
    return sum(it.cost for it in hand)


@pytest.mark.parametrize(
    ("expression", "rule"),
    [
        ("draw(4, food)", lambda hand: have(hand, "food")),
        ("DRAW(4, Old Oak)", lambda hand: have(hand, "oak")),
        ("draw(4, 'old oak' + old_oak * deer)", lambda h: have(h, "oak") * (1 + have(h, "deer"))),
        ("draw(4, kind != food)", lambda hand: 4 - have(hand, "food")),
        ("draw(4, rank = 7)", lambda hand: have(hand, "oak") + have(hand, "drake")),
        ("draw(4, cost)", cost),
        ("draw(4, total(weight))", lambda hand: sum(it.weight for it in hand)),
        ("draw(4, total(cost, food))", lambda h: cost(it for it in h if "food" in it.kind)),
        ("draw(4, sum(cost * 2 - weight))", lambda h: sum(2 * it.cost - it.weight for it in h)),
        (
            "draw(4, highest(cost) - lowest(cost))",
            lambda h: max(it.cost for it in h) - min(it.cost for it in h),
        ),
        ("draw(4, count(cost >= 3 and not beast))", lambda hand: have(hand, "oak")),
        ("draw(4, count(0 < cost < 5))", lambda h: have(h, "oak") + have(h, "dagger")),
        ("draw(4, count(wood or food))", lambda hand: have(hand, "food")),
        ("draw(4, ghost)", lambda hand: 0),
        ("draw(4, food >= 1 and dagger >= 2)", lambda h: have(h, "food") >= 1 < have(h, "dagger")),
        ("draw(4, deer) > 1 and draw(4, cost) > 2", lambda h: have(h, "deer") > 1 and cost(h) > 2),
    ],
)
def test_a_draw_has_the_odds_of_every_hand(deck, expression, rule):
    (found,) = dice(expression, deck=deck).results
    hands = Counter(map(rule, combinations(CARDS, 4)))
    assert {value: found.chance(value) for value in found.values} == {
        value: Fraction(count, comb(10, 4)) for value, count in hands.items()
    }


def test_dice_are_rolled_apart_from_the_hand(deck):
    hands = list(combinations(CARDS, 3))
    wins = sum(cost(hand) > face for hand in hands for face in range(1, 7))
    beats, rolled = dice("draw(3, cost) > d6", "draw(3, dagger)d6", deck=deck).results
    assert beats.mean == Fraction(wins, 6 * len(hands))
    assert rolled.mean == Fraction(9, 10) * Fraction(7, 2)


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.name)
def test_every_saving_of_a_deck_gives_the_same_odds(path):
    both, value = dice("draw(5, food >= 1 and weapon >= 1)", "draw(5, value)", deck=path).results
    assert both.mean == 1 - Fraction(comb(42, 5) + comb(46, 5) - comb(22, 5), comb(66, 5))
    assert value.mean == Fraction(5 * 73, 66)


@pytest.mark.parametrize(
    ("expression", "said"),
    [
        ("draw(11, food)", "cannot draw 11 cards from a deck of 10"),
        ("draw(4, wepon)", "Did you mean `weapon`"),
        ("draw(4, kind = deer)", "unknown name `deer`"),
        ("draw(4, cost >= 3)", r"total\(cost\)"),
        ("draw(4, food or weapon) >= 2", r"count\(food or weapon\)"),
        ("draw(4, total(rank))", "row 2 has `A`"),
        ("draw(4, kind)", "is a column"),
        ("draw(4, 3)", "say which cards"),
        ("food >= 1", "belong in a draw"),
        ("draw(4, cost) > draw(4, cost)", "one hand"),
        ("draw(4, food) > draw(5, weapon)", "one hand"),
    ],
)
def test_a_question_that_could_mislead_is_refused(deck, expression, said):
    with pytest.raises(InputError, match=said):
        dice(expression, deck=deck)


def test_a_word_with_two_meanings_is_refused(deck):
    deck.write_text("name,kind,gold\nFood,food,0\nApple,food,0\nGold,metal,3\n")
    for word in ("food", "gold"):
        with pytest.raises(InputError, match=f"(?i)name = {word}"):
            dice(f"draw(1, {word})", deck=deck)
    found = dice("draw(1, kind = food)", "draw(1, name = gold)", "draw(1, total(gold))", deck=deck)
    assert [it.mean for it in found.results] == [Fraction(2, 3), Fraction(1, 3), 1]
    assert "Each row is one card" in found.notes[0]


def test_too_many_different_hands_are_refused(deck):
    deck.write_text("name,a,b\n" + "".join(f"c{n},{n * n},{n * 7 % 101}\n" for n in range(200)))
    with pytest.raises(InputError, match="over the limit"):
        dice("draw(20, total(a) > total(b))", deck=deck)
