"""Trades, counter-offers and cheating."""

import pytest

from ludometry.kernels.games.fallout_war import state as s
from ludometry.kernels.games.fallout_war.hidden import forget
from ludometry.kernels.games.fallout_war.state import ACCEPT, COUNTER, PASS
from tests.kernels.games.fallout_war.table import (
    GAME,
    food,
    survivors,
    trading,
    weapon,
)

HANDS = [food(2)], [], [], [weapon(1), weapon(3)]


def agreed(offer=None, **rules):
    """Seat 0 has agreed to give its food for seat 3's best weapon, and delivers first."""
    table = trading(*HANDS, **rules)
    table.step(0, offer or weapon(3), food(2), ACCEPT)
    return table


def test_each_seat_may_trade_once_clockwise_from_the_lowest_bidder():
    table = trading(bids=(3, 0, 1, 2))
    assert table.legal() == [0, 2, 3, PASS]
    assert table.pass_until() == [1, 2, 3, 0]


def test_any_card_of_a_held_colour_or_up_to_six_survivors_can_be_named():
    table = trading(*HANDS, alive=(2, 10, 10, 10))
    table.step(0)
    assert table.legal() == [*map(weapon, (1, 2, 3)), *map(survivors, range(1, 7)), PASS]
    table.step(weapon(2))
    assert table.legal() == [*map(food, (1, 2, 3)), survivors(1), survivors(2), PASS]


def test_spoiled_food_can_be_named_once_the_deck_has_it():
    table = trading(*HANDS, spoiled_cards=1)
    table.step(0, weapon(1))
    assert food(0) in table.legal()


def test_binding_promises_are_only_of_cards_really_held():
    table = trading(*HANDS, cheating="none")
    table.step(0)
    assert table.legal()[:3] == [weapon(1), weapon(3), survivors(1)]
    table.step(weapon(1), food(3))
    assert table.legal() == [PASS, COUNTER]


@pytest.mark.parametrize("limit", [0, 2, 4])
def test_counter_offers_swap_the_roles_until_the_limit(limit):
    table = trading(counter_offers=limit)
    table.step(1, survivors(1), survivors(2))
    for counter in range(limit):
        assert table.mover == (1, 3)[counter % 2]
        table.step(COUNTER, survivors(1), survivors(2))
    assert table.legal() == [PASS, ACCEPT]


@pytest.mark.parametrize("before", [(), (survivors(1),), (survivors(1), survivors(2))])
def test_a_cancel_or_a_decline_ends_the_turn(before):
    table = trading()
    table.step(1, *before, PASS)
    assert table.asking == (0, s.PARTNER)
    assert (table.survivors, table.metrics()["trades"]) == ([10] * 4, 0)


def test_a_weapon_of_1_may_be_given_for_a_promised_3_without_redress():
    table = agreed()
    table.step(food(2))
    assert table.at(0) == [food(2)]
    table.step(weapon(1))
    assert (table.at(0), table.at(3)) == ([weapon(1)], [food(2), weapon(3)])
    assert (table.metrics()["trades"], table.metrics()["cheats"]) == (1, 1)
    assert table.asking == (0, s.PARTNER)


@pytest.mark.parametrize(
    ("cheating", "cards", "people"),
    [
        ("free", [weapon(1), weapon(3), PASS], [survivors(4), PASS]),
        ("same-colour", [weapon(1), weapon(3)], [survivors(4)]),
        ("none", [weapon(3)], [survivors(4)]),
    ],
)
def test_the_reading_of_cheating_limits_the_delivery(cheating, cards, people):
    for offer, allowed in ((weapon(3), cards), (survivors(4), people)):
        table = agreed(offer, cheating=cheating)
        table.step(food(2))
        assert table.legal() == allowed


def test_survivors_change_hands_even_when_nothing_comes_back():
    table = agreed(survivors(4))
    table.step(PASS, survivors(4))
    assert table.survivors == [14, 10, 10, 6]
    assert table.at(0) == [food(2)]


def test_a_seat_that_may_not_cheat_promises_and_delivers_only_what_it_has():
    cheat = list(GAME.spec.actions).index("cheat")
    table = trading(*HANDS)
    table.step(0)
    assert [it for it in table.legal() if table.kind_of(it) == cheat] == [weapon(2)]
    table.step(weapon(3), food(3))
    assert table.kind_of(ACCEPT) == cheat
    table.step(ACCEPT, PASS)
    assert [it for it in table.legal() if table.kind_of(it) != cheat] == [weapon(3)]


def test_a_card_of_which_the_deck_has_no_copy_cannot_be_named():
    table = trading(*HANDS, weapon_cards=[11, 0, 3])
    table.step(0)
    assert table.legal()[:3] == [weapon(1), weapon(3), survivors(1)]


def test_a_seat_that_could_be_eliminated_cannot_trade_its_last_survivor():
    table = trading(alive=(1, 10, 10, 3), at_zero="eliminated")
    table.step(0)
    assert table.legal() == [survivors(1), survivors(2), PASS]
    table.step(survivors(2))
    assert table.legal() == [PASS]


def test_a_finished_trade_leaves_no_trace_of_the_face_that_was_handed_over():
    def seen_by_a_bystander(card):
        table = agreed(weapon(2))
        table.step(food(2), card, PASS)
        assert table.mover == 1
        forget(table.state, table.rules, 1)
        return table.state.__memory__.tobytes()

    assert seen_by_a_bystander(weapon(1)) == seen_by_a_bystander(weapon(3))
