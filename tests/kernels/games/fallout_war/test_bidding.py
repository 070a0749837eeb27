"""Set-up, bids, picks and ties."""

import pytest

from ludometry.kernels.games.fallout_war import state as s
from ludometry.kernels.games.fallout_war.bidding import cut_of
from ludometry.kernels.games.fallout_war.cards import (
    BUNKER,
    FOOD,
    MONUMENT,
    WEAPON,
)
from tests.kernels.games.fallout_war.table import (
    SEATS,
    Table,
    bidding,
    food,
    trading,
    weapon,
)

PILES = [food(1)] * 6, [weapon(1)] * 4, [MONUMENT] * 4, [BUNKER] * 2


def pile_sizes(table):
    return [len(table.at(s.PILE + pile)) for pile in range(4)]


def test_each_seat_starts_with_ten_survivors_two_food_cards_and_a_weapon():
    table = Table()
    assert table.survivors == [10] * 4
    assert [table.backs(seat) for seat in SEATS] == [[FOOD, FOOD, WEAPON]] * 4
    assert pile_sizes(table) == [6, 4, 4, 2]
    assert len(table.at(s.DECK)) == 66 - 12 - 16


def test_the_set_up_follows_its_parameters():
    table = Table(start_survivors=7, start_food=0, start_weapons=3, piles=[0, 10, 1, 2])
    assert table.survivors == [7] * 4
    assert table.backs(2) == [WEAPON] * 3
    assert pile_sizes(table) == [0, 10, 1, 2]


@pytest.mark.parametrize(
    ("discards", "sizes"), [(20, [6, 4, 4, 2]), (4, [6, 4, 1, 0]), (0, [6, 1, 0, 0])]
)
def test_an_empty_deck_is_replaced_by_the_discards_or_leaves_piles_short(discards, sizes):
    table = trading()
    table.put(s.DECK, [MONUMENT] * 7)
    table.put(s.DISCARDS, [food(1)] * discards)
    table.pass_until()
    assert pile_sizes(table) == sizes
    assert table.at(s.PILE) == [MONUMENT] * 6


@pytest.mark.parametrize(("reshuffle", "left"), [(False, 5), (True, 0)])
def test_discards_rejoin_a_deck_that_has_cards_only_by_the_option(reshuffle, left):
    table = trading(reshuffle_discards=reshuffle)
    table.put(s.DISCARDS, [food(1)] * 5)
    table.pass_until()
    assert len(table.at(s.DISCARDS)) == left


@pytest.mark.parametrize(
    ("rules", "low", "top"),
    [
        ({}, 0, 10),
        ({"start_survivors": 30}, 0, 12),
        ({"start_survivors": 30, "max_bid": 24, "min_bid": 2}, 2, 24),
        ({"start_survivors": 1, "min_bid": 2}, 1, 1),
        ({"at_zero": "eliminated"}, 0, 9),
    ],
)
def test_a_bid_runs_from_the_minimum_to_what_the_seat_can_spend(rules, low, top):
    assert Table(**rules).legal() == list(range(low, top + 1))


@pytest.mark.parametrize(("cost", "left"), [("all", [5, 0, 9, 10]), ("half", [7, 5, 9, 10])])
def test_every_bid_is_paid_once_all_are_in(cost, left):
    table = Table(bid_cost=cost)
    table.step(5, 10, 1)
    assert table.survivors == [10] * 4
    table.step(0)
    assert table.survivors == left


def test_seats_pick_from_the_highest_bid_down_and_a_bid_of_0_gets_a_pile():
    table = bidding(*PILES)
    table.step(2, 0, 7, 4)
    for seat, pile, left in [(2, 2, 4), (3, 0, 3), (0, 3, 2), (1, 1, 1)]:
        assert (table.mover, len(table.legal())) == (seat, left)
        table.step(pile)
        assert table.at(seat) == PILES[pile]


def test_equal_bids_are_ranked_by_lot():
    first = []
    for seed in range(400):
        table = Table(seed)
        table.step(3, 3, 3, 3)
        first.append(table.mover)
    assert all(70 < first.count(seat) < 130 for seat in SEATS)


def test_of_two_tied_seats_the_first_cuts_and_the_other_chooses_before_the_next_picks():
    table = bidding(*PILES)
    table.step(5, 5, 1, 0)
    cutter = table.mover
    table.step(0, 2)
    assert table.asking == (cutter, s.CUT)
    assert sorted(table.legal()) == sorted(cut_of(f, 0, 0, m) for f in range(7) for m in range(5))
    table.step(cut_of(5, 0, 0, 1))
    assert table.asking == (1 - cutter, s.CHOOSE)
    table.step(s.SHARE_B)
    assert table.at(cutter) == [food(1)] * 5 + [MONUMENT]
    assert table.at(1 - cutter) == [food(1)] + [MONUMENT] * 3
    assert table.asking == (2, s.PICK)
    assert (table.metrics()["cuts"], table.metrics()["deals"]) == (1, 0)


@pytest.mark.parametrize(
    ("view", "shares"),
    [("colours", {food(1), food(3)}), ("size-only", {food(1), food(3), MONUMENT})],
)
def test_the_cutter_cannot_choose_what_it_cannot_see(view, shares):
    found = set()
    for seed in range(30):
        table = bidding([food(1), food(3)], [MONUMENT], seed=seed, pile_view=view)
        table.step(5, 5, 1, 0, 0, 1, 1)
        found.update(table.at(s.SHARE_A))
    assert found == shares


def test_the_largest_pool_can_be_cut_in_every_way():
    half = [food(1)] * 5 + [weapon(1)] * 5, [BUNKER] * 5 + [MONUMENT] * 5
    table = bidding(*half)
    table.step(5, 5, 1, 0, 0, 1)
    assert len(set(table.legal())) == 6**4


def test_a_three_way_deal_of_5_5_4_becomes_4_4_4():
    table = bidding(*PILES)
    table.step(5, 5, 5, 0, 0, 1, 2)
    assert [len(table.at(place)) for place in (0, 1, 2, s.DISCARDS)] == [4, 4, 4, 2]
    assert (table.metrics()["cuts"], table.metrics()["deals"]) == (0, 1)


@pytest.mark.parametrize(
    ("ties", "hands"), [("cake-cut", [0, 0]), ("deal", [5, 5]), ("random-order", [4, 6])]
)
def test_the_reading_of_ties_decides_what_two_equal_bidders_get(ties, hands):
    table = bidding(*PILES, ties=ties)
    table.step(5, 5, 1, 0, 0, 1)
    assert sorted(len(table.at(seat)) for seat in (0, 1)) == hands
    assert table.state.decision == (s.CUT if ties == "cake-cut" else s.PICK)
