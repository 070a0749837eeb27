"""Demands, fights, technology, loot and buffers."""

import pytest

from ludometry.kernels.games.fallout_war import state as s
from ludometry.kernels.games.fallout_war.cards import (
    BUNKER,
    FISSION,
    FOOD,
    MONUMENT,
    MONUMENTS,
    TECH,
    WEAPON,
)
from ludometry.kernels.games.fallout_war.state import PASS
from tests.kernels.games.fallout_war.table import (
    any_card,
    attack,
    fighting,
    food,
    survivors,
    threatening,
    weapon,
)

W1, W2, W3 = map(weapon, (1, 2, 3))


def buffered(defenders_hand, attackers_hand, **rules):
    """Seat 0 has tied a fight with a weapon of 2, and seat 2 is about to attack it."""
    table = fighting([W2], [W2], attackers_hand, **rules)
    table.step(W2, W2)
    table.put(0, defenders_hand)
    attack(table, 0)
    return table


def test_seats_with_a_weapon_may_threaten_clockwise_from_the_highest_bidder():
    table = threatening([W1], [W1], [W1], [BUNKER], bids=(1, 0, 3, 2))
    assert table.pass_until() == [2, 0, 1]


@pytest.mark.parametrize(("limit", "targets"), [(1, [0, 2]), (2, [0, 1, 2])])
def test_a_seat_defends_only_so_many_fights_a_round(limit, targets):
    table = fighting([W1], max_attacked=limit)
    table.step(W1)
    assert table.legal() == [*targets, PASS]
    table.pass_until()
    assert not table.state.defended.any()


def test_a_demand_is_for_survivors_up_to_the_ceiling_or_a_colour_on_show():
    table = threatening([W1], [food(1), MONUMENT], alive=(10, 1, 10, 10), max_demand=2)
    table.step(1)
    assert table.legal() == [survivors(1), survivors(2), any_card(FOOD), any_card(MONUMENTS)]
    table.step(survivors(2))
    assert table.legal() == [PASS]


@pytest.mark.parametrize(("at_zero", "pays"), [("play-on", True), ("eliminated", False)])
def test_a_seat_pays_its_last_survivor_only_if_it_can_play_on(at_zero, pays):
    table = threatening([W1], alive=(10, 3, 10, 10), at_zero=at_zero)
    table.step(1, survivors(3))
    assert (survivors(3) in table.legal()) == pays


def test_paying_ends_the_turn_without_a_fight_and_the_target_chooses_the_card():
    table = threatening([W1], [food(1), food(3), W1], [W1], max_attacked=1)
    table.step(1, any_card(FOOD))
    assert table.legal() == [food(1), food(3), PASS]
    table.step(food(3), 2, survivors(3), survivors(3))
    assert (table.at(0), table.survivors) == ([food(3), W1], [10, 13, 7, 10])
    assert table.legal() == [0, 1, 3, PASS]
    assert (table.metrics()["demands"], table.metrics()["fights"]) == (2, 0)


def test_the_attacker_must_lay_first_and_the_defender_need_not_defend():
    table = fighting([W1, W3], [W2])
    assert (table.mover, table.legal()) == (0, [W1, W3])
    table.step(W3)
    assert (table.mover, table.legal()) == (1, [W2, PASS])
    table.step(PASS, PASS)
    assert table.survivors == [10, 7, 10, 10]


@pytest.mark.parametrize(
    ("laying", "options"),
    [("each-stops", [W1, PASS]), ("all-in", [W1]), ("first-stop", [any_card(WEAPON)])],
)
def test_the_reading_of_laying_decides_what_follows_the_defenders_stop(laying, options):
    table = fighting([W1, W3], [W2], laying=laying)
    table.step(W3, PASS)
    assert (table.mover, table.legal()) == (0, options)


def test_a_side_with_no_weapon_left_stops_only_on_its_turn():
    table = fighting([W1, W1, W1], [W1], laying="first-stop")
    table.step(W1, W1, W1)
    assert (table.at(0), table.survivors[1]) == ([W1], 9)


def test_the_defender_may_go_on_after_the_attacker_has_stopped_and_loots_if_it_wins():
    table = fighting([W1, MONUMENT], [W2, W3])
    table.step(W1, W2, W3, any_card(MONUMENTS))
    assert (table.survivors, table.at(1)) == ([6, 10, 10, 10], [MONUMENT])
    assert (table.at(s.BUFFER), table.at(s.BUFFER + 1)) == ([W1], [W2, W3])
    assert table.metrics()["fight_deaths"] == 4


def test_a_tie_hurts_nobody_but_leaves_buffers():
    table = fighting([W2, food(1)], [W2, food(1), BUNKER])
    table.step(W2, W2)
    assert (table.asking, table.survivors) == ((3, s.TARGET), [10] * 4)
    assert table.at(s.BUFFER) == table.at(s.BUFFER + 1) == [W2]


@pytest.mark.parametrize("laying", ["each-stops", "first-stop", "all-in"])
def test_the_attacker_lays_alone_against_a_fixed_buffer(laying):
    table = buffered([W3], [W1, W1, W3], laying=laying)
    table.step(W1, W1, W3)
    assert (table.survivors[0], table.at(s.BUFFER)) == (7, [W2])


def test_an_attacker_can_lose_to_a_buffer():
    table = buffered([], [W1])
    table.step(W1)
    assert table.survivors == [10, 10, 9, 10]


@pytest.mark.parametrize(
    ("buffer", "left", "kept"), [("top-up", [10, 10, 8, 10], [W2]), ("none", [10] * 4, [])]
)
def test_the_other_readings_of_the_buffer_let_the_defender_lay(buffer, left, kept):
    table = buffered([W3], [W3], buffer=buffer)
    table.step(W3, W3)
    assert (table.survivors, table.at(s.BUFFER), table.at(0)) == (left, kept, [])


def test_a_buffer_never_attacks_but_grows_by_its_owners_attack():
    table = fighting([W3], [W3, W1])
    table.step(W3, W3, PASS)
    attack(table, 2, W1)
    assert (table.survivors[2], table.at(s.BUFFER + 1)) == (9, [W1, W3])
    attack(table, 1, W1)
    assert table.survivors[3] == 10 - (4 - 1)


@pytest.mark.parametrize("buffer", ["fixed", "none"])
@pytest.mark.parametrize(("defence", "hand"), [(W3, [W3]), (W2, []), (W1, [])])
def test_only_a_winning_defender_takes_its_weapons_back(buffer, defence, hand):
    table = fighting([W2], [defence], defender_keeps=True, buffer=buffer)
    table.step(W2, defence)
    assert (table.at(0), table.at(1)) == ([], hand)


def test_fission_makes_a_weapon_of_3_worth_6_once_and_for_one_fight():
    table = fighting([W3, FISSION, FISSION])
    table.step(W3, W3)
    assert (table.survivors[1], table.at(0), table.at(s.DISCARDS)) == (4, [FISSION], [FISSION])
    attack(table, 0, W1, PASS)
    assert table.survivors[3] == 10 - (3 - 1)


def test_a_side_that_passed_may_answer_fission_with_fission():
    table = fighting([W3, FISSION], [W2, FISSION])
    table.step(W3, W2)
    assert table.asking == (0, s.DOUBLE)
    table.step(PASS, W2, W3)
    assert table.survivors == [10, 8, 10, 10]


def test_fission_can_double_a_weapon_in_the_defenders_buffer():
    table = buffered([FISSION], [W3])
    table.step(W3, W2)
    assert table.survivors == [10, 10, 9, 10]


@pytest.mark.parametrize(
    ("alive", "shelter", "rules", "left", "looted"),
    [
        (10, PASS, {}, 7, 1),
        (10, BUNKER, {}, 7, 0),
        (2, PASS, {}, 0, 2),
        (2, BUNKER, {}, 0, 1),
        (0, PASS, {}, 0, 1),
        (2, BUNKER, {"bunker": "saves-all"}, 2, 0),
        (10, BUNKER, {"loot_cards": 0}, 7, 0),
        (3, PASS, {"loot_cards": 0, "wipeout_loot": 3}, 0, 3),
        (3, BUNKER, {"loot_cards": 3, "wipeout_loot": 3}, 0, 4),
    ],
)
def test_loot_is_one_card_two_for_a_wipe_out_and_one_less_for_a_bunker(
    alive, shelter, rules, left, looted
):
    table = fighting([W3], [BUNKER, *[MONUMENT] * 4], alive=(10, alive, 10, 10), **rules)
    table.step(W3, shelter)
    while table.state.decision == s.LOOT:
        assert PASS not in table.legal()
        table.step(any_card(MONUMENTS))
    assert (table.survivors[1], table.at(0)) == (left, [MONUMENT] * looted)
    assert (BUNKER in table.at(1)) == (shelter == PASS)
    assert table.metrics()["fight_deaths"] == alive - left
    assert table.metrics()["wipeouts"] == (alive > left == 0)


def test_a_losing_attacker_cannot_play_a_bunker():
    table = fighting([W1, BUNKER], [W3])
    table.step(W1, W3)
    assert (table.mover, table.legal()) == (1, [any_card(TECH)])


def test_blind_loot_is_a_random_card_of_the_colour_and_open_loot_is_picked():
    found = set()
    for seed in range(20):
        table = fighting([W3], [food(1), food(3)], seed=seed)
        table.step(W3, any_card(FOOD))
        found.update(table.at(0))
    table = fighting([W3], [food(1), food(3)], loot_view="open")
    table.step(W3)
    assert table.legal() == sorted(found) == [food(1), food(3)]


def test_an_eliminated_seat_is_looted_discards_everything_and_plays_no_further():
    hand = [food(3), W1, W1, MONUMENT, MONUMENT, MONUMENT]
    table = fighting([W3], hand, alive=(10, 2, 10, 10), at_zero="eliminated", game_rounds=2)
    table.step(W3, W1, PASS, any_card(MONUMENTS), any_card(MONUMENTS))
    assert table.at(s.DISCARDS) == [food(3), W1, W1, MONUMENT]
    assert (table.mover, table.legal()) == (3, [0, 2, PASS])
    while table.mover >= 0:
        assert table.mover != 1
        table.step(PASS if PASS in table.legal() else table.legal()[0])
    assert (table.round, table.metrics()["score_2"], table.at(s.PILE + 3)) == (2, 0, [])


def test_a_wiped_out_seat_otherwise_plays_on_and_is_fed():
    table = fighting([W3], [food(3)] * 3, alive=(10, 2, 10, 10))
    table.step(W3, any_card(FOOD), any_card(FOOD))
    table.pass_until()
    assert table.survivors == [16, 3, 10, 10]
