"""Trades of several items for several."""

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games.fallout_war.cards import MONUMENT
from ludometry.kernels.games.fallout_war.state import ACCEPT, ASK, ENOUGH, PASS
from tests.kernels.games.fallout_war.table import GAME, food, survivors, trading, weapon


def talks(*actions, **rules):
    """Seat 3 has two weapons, and has turned to seat 0, which has a monument."""
    table = trading([MONUMENT], [], [], [weapon(1), weapon(3)], trade_size="several", **rules)
    table.step(0, *actions)
    return table


def test_two_weapons_and_nine_survivors_can_buy_a_monument():
    table = talks(weapon(3), survivors(9), weapon(1), ENOUGH, MONUMENT, ENOUGH, ACCEPT, MONUMENT)
    table.step(weapon(1), survivors(9), weapon(3))
    assert (table.at(0), table.at(3)) == ([weapon(1), weapon(3)], [MONUMENT])
    assert table.survivors == [19, 10, 10, 1]
    assert [table.metrics()[it] for it in ("trades", "items_traded", "cheats")] == [1, 4, 0]
    offer = "a weapon worth 3, 9 survivors and a weapon worth 1 to Seat 1 for a Monument"
    assert any(offer in event.text for event in table.events)


def test_a_list_names_survivors_once_and_no_more_of_a_colour_than_is_shown():
    assert ENOUGH not in talks().legal()
    assert talks(survivors(2), weapon(3)).legal() == [*map(weapon, (1, 2, 3)), ENOUGH, PASS]
    assert talks(survivors(2), weapon(3), weapon(3)).legal() == [ENOUGH, PASS]
    assert talks(survivors(2), weapon(3), cheating="none").legal() == [weapon(1), ENOUGH, PASS]


def test_a_list_ends_with_its_fourth_item():
    table = trading([], [], [], [food(1)] * 5, trade_size="several")
    table.step(0, *[food(1)] * 4)
    assert table.asking == (3, ASK)


@pytest.mark.parametrize("last", [weapon(1), PASS])
def test_one_card_cannot_be_handed_over_twice_and_a_short_delivery_is_one_cheat(last):
    table = talks(weapon(3), weapon(3), ENOUGH, MONUMENT, ENOUGH, ACCEPT, MONUMENT, weapon(3))
    assert table.legal() == [weapon(1), PASS]
    table.step(last)
    assert table.metrics()["cheats"] == 1


def test_bots_make_larger_trades_when_they_may():
    rules = {"trade_size": "several", "cheating": "none"}
    frame = lm.simulate(GAME.with_rules(rules), 300).frame
    assert frame["items_traded"].sum() > 2.3 * frame["trades"].sum() > 300


def test_larger_binding_trades_hide_what_they_should():
    kit.check_game(GAME.with_rules({"trade_size": "several", "cheating": "none"}), rule_sets=3)
