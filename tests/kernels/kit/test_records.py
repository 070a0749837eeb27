"""Python hooks do the same sums on a record's small fields as kernels do."""

import numpy as np
import pytest

from ludometry.kit import Array, Record, field


class Hand(Record):
    cards: Array = field("i1", 2, 2)
    held: Array = field("i1", 2)
    size: int = field("i1")


@pytest.fixture
def hand():
    hand = Hand()
    hand.cards, hand.held = [[100, 90], [1, 2]], True
    return hand


def test_sums_on_small_fields_do_not_wrap(hand):
    assert hand.cards[0, 0] * 40 == hand.cards[0][0] * 40 == 4000
    assert [1 << card for card in hand.cards[0]] == [2**100, 2**90]
    assert sum(hand.cards[0]) == hand.cards[0].sum() == 190
    assert (hand.cards[0] * 3).tolist() == [300, 270]
    assert hand.cards.max() * 2 == 200
    assert hand.held[0] + hand.held[1] == 2


def test_sums_in_place_reach_the_record(hand):
    hand.cards[1] += 5
    hand.cards[0][1] -= 1
    assert hand.cards.tolist() == [[100, 89], [6, 7]]


@pytest.mark.parametrize("value", [200, np.int64(200), np.array(200), 2.5])
def test_a_value_that_a_field_cannot_hold_is_refused(hand, value):
    with pytest.raises((OverflowError, ValueError)):
        hand.size = value
    with pytest.raises((OverflowError, ValueError)):
        hand.cards[1] = value
    with pytest.raises((OverflowError, ValueError)):
        hand.cards += value


def test_an_array_of_bools_is_refused_with_what_to_use():
    with pytest.raises(TypeError, match='Use "i1"'):
        field(bool, 3)


@pytest.mark.parametrize("kind", [int, float])
def test_a_blank_cell_is_refused_with_what_to_write(kind):
    class Tables(Record):
        costs: list = field(kind, 2)

    with pytest.raises(ValueError, match=r"blank cell gives: write `row.*or 0`"):
        Tables().costs[0] = None
