"""The ideas that the authors' notes leave unsettled, and the experiments on seat 1."""

import pytest

import ludometry as lm
from ludometry.kernels.games.fallout_war import cards, row_of, rows_held
from ludometry.kernels.games.fallout_war import state as s
from ludometry.kernels.games.fallout_war.cards import BUNKER, FISSION, IRRIGATION, MONUMENT, WEAPON
from ludometry.kernels.games.fallout_war.state import ACCEPT, COUNTER, PASS
from ludometry.kernels.kit import members
from tests.kernels.games.fallout_war.table import (
    GAME,
    Table,
    any_card,
    bidding,
    fighting,
    food,
    survivors,
    threatening,
    trading,
    weapon,
)

AMASS_WEAPONS = {"handicap.weapon.amass": True}


def test_doomsday_comes_after_two_three_or_four_rounds_equally_often():
    rounds = lm.simulate(GAME.with_rules({"doomsday": True}), 3000).frame["rounds"]
    third = pytest.approx(1 / 3, abs=0.03)
    assert rounds.value_counts(normalize=True).to_dict() == {2: third, 3: third, 4: third}


def test_famine_takes_survivors_from_seats_with_no_food_or_only_spoiled_food():
    table = trading([food(1)], [food(0)], [], [], alive=(10, 10, 10, 1), famine=2)
    table.pass_until()
    assert (table.survivors, table.metrics()["starved"]) == ([11, 8, 8, 0], 5)


def test_irrigated_food_staves_off_famine_which_puts_nobody_out():
    table = trading([food(2), IRRIGATION], alive=(5, 2, 1, 9), famine=3, at_zero="eliminated")
    table.pass_until(s.IRRIGATE)
    table.step(food(2))
    assert (table.survivors, table.state.playing) == ([9, 1, 1, 6], 0b1111)


def test_a_bot_facing_famine_picks_food_and_keeps_its_last_meal():
    for famine, pile, offer in ((0, 0, food(2)), (3, 1, PASS)):
        table = bidding([weapon(1)] * 3, [food(1)], famine=famine)
        table.step(3, 2, 1, 0)
        assert table.choose() == pile
        table = trading([], [], [], [food(2)], famine=famine)
        table.step(0)
        assert table.choose() == offer


def test_a_pile_is_added_each_round_until_there_are_four():
    table, seen = Table(first_piles=2, game_rounds=4), []
    while table.mover >= 0:
        if table.state.round > len(seen):
            seen.append([len(table.at(s.PILE + pile)) for pile in range(4)])
        table.step(table.choose())
    assert seen == [[6, 4, 0, 0], [6, 4, 4, 0], [6, 4, 4, 2], [6, 4, 4, 2]]


def test_only_monuments_outlast_a_round_when_hands_are_discarded():
    table = trading([weapon(2), BUNKER, MONUMENT], discard_hands=True)
    table.pass_until()
    assert table.at(0) == [MONUMENT]


def test_seat_1_may_be_dealt_more_of_a_colour_if_the_deck_has_it():
    table = Table(**{"handicap.monument.extra": 2})
    assert [table.at(seat).count(MONUMENT) for seat in range(4)] == [2, 0, 0, 0]
    with pytest.raises(lm.InputError, match=r"`handicap.monument.extra` is 3.* leave 2"):
        GAME.with_rules({"handicap.monument.extra": 3, "monument_cards": 2})


def test_an_amasser_must_take_a_pile_with_the_most_of_its_colour():
    piles = [food(3)] * 5, [weapon(1)] * 2, [weapon(3)], [weapon(2), weapon(2), BUNKER]
    table = bidding(*piles, **AMASS_WEAPONS)
    table.step(3, 2, 1, 0)
    assert table.legal() == [1, 3]
    table.step(1)
    assert table.legal() == [0, 2, 3]


def test_an_amasser_asks_for_its_colour_alone_and_never_parts_with_it():
    hands = [food(1), weapon(1)], [food(1), weapon(2)], [], [food(1)]
    table = trading(*hands, cheating="none", **AMASS_WEAPONS)
    table.step(0, food(1), weapon(1))
    assert ACCEPT not in table.legal()
    table.step(PASS, 1)
    assert table.legal() == [food(1), *map(survivors, range(1, 7)), PASS]
    table.step(food(1))
    assert table.legal() == [*map(weapon, (1, 2, 3)), PASS]
    table.step(weapon(2), COUNTER)
    assert weapon(2) in table.legal()
    table = threatening(*hands, **AMASS_WEAPONS)
    table.step(1)
    assert table.legal() == [any_card(WEAPON)]


def named(table, rows):
    deck, listed = table.game.components["deck"], cards(table.rules, table.game.components)
    return [(deck[listed[it][1]]["kind"], deck[listed[it][1]]["value"]) for it in members(rows)]


def used(table, *actions):
    return [named(table, row_of(table.state, table.rules, it)) for it in actions]


@pytest.mark.parametrize(("view", "seen"), [("colours", [("monument", None)]), ("size-only", [])])
def test_a_pile_counts_only_for_a_card_that_its_back_gives_away(view, seen):
    table = bidding([food(3), MONUMENT], [BUNKER], pile_view=view)
    table.step(3, 2, 1, 0)
    assert used(table, 0, 1) == [seen, []]


def test_laying_and_doubling_use_the_weapon_and_the_fission():
    table = fighting([weapon(2), FISSION], [])
    assert used(table, weapon(2)) == [[("weapon", 2)]]
    table.step(weapon(2))
    assert used(table, weapon(2), PASS) == [[("fission", None)], []]


def test_a_seat_holds_the_rows_of_the_cards_in_its_hand():
    table = trading([food(1), BUNKER])
    assert named(table, rows_held(table.state, table.rules, 0)) == [("food", 1), ("bunker", None)]


def test_a_round_s_handling_is_counted():
    table = trading([food(1), food(2)], game_rounds=1)
    table.pass_until()
    metrics = table.metrics()
    assert (metrics["rolls"], metrics["pieces_moved"]) == (1, 16 + 4 + 4 + 2)  # piles, bids, picks
