"""The harvest, the end of the game, its metrics, and what no move may create or lose."""

import random
import re

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ludometry import kit
from ludometry.analysis.authoring.conformance import random_rules
from ludometry.analysis.play.match import Match
from ludometry.kernels.games.fallout_war import bundles
from ludometry.kernels.games.fallout_war import state as s
from ludometry.kernels.games.fallout_war.cards import (
    BUNKER,
    FISSION,
    IRRIGATION,
    MONUMENT,
)
from ludometry.kernels.games.fallout_war.display.picture import draw
from ludometry.kernels.games.fallout_war.state import PASS
from tests.kernels.games.fallout_war.table import (
    GAME,
    Table,
    bidding,
    fighting,
    food,
    trading,
    weapon,
)


def test_all_food_is_redeemed_monuments_pay_and_other_cards_carry_over():
    hand = [food(0), food(1), food(3), weapon(2), FISSION, MONUMENT, MONUMENT]
    table = trading(hand, monument_income=2)
    table.pass_until()
    assert (table.survivors[0], table.at(0)) == (10 + 4 + 4, hand[3:])


def test_buffers_are_discarded_at_the_end_of_the_round():
    table = fighting([weapon(2)], [weapon(2)])
    table.step(weapon(2), weapon(2))
    table.pass_until()
    assert (table.at(s.DISCARDS), table.state.shield.tolist()) == ([weapon(2)] * 2, [0] * 4)


def test_irrigation_makes_a_food_card_of_3_worth_6_and_each_doubles_a_different_card():
    table = trading([food(1), food(3), IRRIGATION, IRRIGATION])
    table.pass_until(s.IRRIGATE)
    table.step(food(3))
    assert table.legal() == [food(1), PASS]
    table.step(PASS)
    assert (table.survivors[0], table.at(0)) == (10 + 6 + 1, [IRRIGATION])


@pytest.mark.parametrize(
    ("built", "bonuses"),
    [
        ([2, 1, 0, 0], [6, 0, 0, 0]),
        ([0, 2, 1, 2], [0, 3, 0, 3]),
        ([1, 1, 1, 0], [2, 2, 2, 0]),
        ([0, 0, 0, 0], [1, 1, 1, 1]),
    ],
)
def test_the_last_round_pays_income_and_the_bonus_is_split_rounding_down(built, bonuses):
    table = trading(*[[MONUMENT] * number for number in built], game_rounds=1)
    table.pass_until()
    assert table.mover == -1
    assert table.survivors == [10 + a + b for a, b in zip(built, bonuses, strict=True)]


def test_a_seat_that_is_out_shares_no_bonus():
    table = fighting([weapon(3)], alive=(10, 1, 10, 10), at_zero="eliminated", game_rounds=1)
    table.step(weapon(3))
    table.pass_until()
    assert table.survivors == [12, 0, 12, 12]


def test_the_most_survivors_wins_and_the_metrics_follow_the_shares():
    table = trading([], [MONUMENT], alive=(14, 7, 3, 13), game_rounds=1)
    table.pass_until()
    expected = {"win_1": 0.5, "win_2": 0.5, "win_4": 0, "score_2": 14, "margin": 0}
    expected |= {"mean_bid": 1.5, "top_bid_win": 0.5, "monument_win": 0.5, "leader_win": 0.5}
    assert expected.items() <= table.metrics().items()
    assert table.standing(0) == table.standing(1) > 0.4 > table.standing(3) > table.standing(2)


def test_the_first_rounds_leader_is_found_before_any_bonus():
    table = trading([], [MONUMENT], alive=(12, 7, 3, 3), game_rounds=1)
    table.pass_until()
    assert {"win_2": 1, "margin": 2, "leader_win": 0}.items() <= table.metrics().items()


@pytest.mark.parametrize("card", [food(1), weapon(1), BUNKER, MONUMENT])
def test_every_card_improves_a_seats_standing(card):
    assert trading([card]).standing(0) > trading().standing(0) == pytest.approx(0.25)


def test_standing_credits_a_paid_bid_with_the_pile_that_it_will_get():
    table = bidding([food(3)] * 3)
    table.step(4, 2, 1, 0)
    before = table.standing(0)
    table.step(0)
    assert table.standing(0) == pytest.approx(before)
    assert before > table.standing(3)


@pytest.mark.parametrize("seed", range(40))
def test_cards_are_conserved_under_random_rules_and_random_play(seed):
    game = random_rules(GAME, random.Random(seed))
    bundles = Match(game, "random").final_states(range(100))["cards"]
    copies = np.stack([bundles >> 9 * face & 511 for face in range(7)], axis=-1).sum(axis=1)
    expected = np.zeros((4, 7), int)
    others = {"irrigation": (2, 0), "fission": (2, 1), "bunker": (2, 2), "monument": (3, 0)}
    for row in game.components["deck"]:
        place = others.get(row["kind"]) or (int(row["kind"] == "weapon"), row["value"])
        expected[place] = row["count"]
    assert (copies == expected).all()
    assert not bundles[:, s.PILE : s.DECK].any()


@pytest.mark.parametrize("seed", range(12))
def test_survivors_come_only_from_the_harvest_and_go_only_to_bids_fights_and_famine(seed):
    rules = random_rules(GAME, random.Random(seed)).changes
    table = Table(seed, **{**rules, "bid_cost": "all"})
    while table.mover >= 0:
        table.step(table.choose("random"))
        assert min(table.survivors) >= 0
    gains = re.findall(r"[Gg]ains (\d+)(?: from food and (\d+))?", str(table.events))
    gained = sum(int(number or 0) for pair in gains for number in pair)
    lost = table.state.tally.bid_total + table.metrics()["fight_deaths"] + table.state.tally.starved
    assert sum(table.survivors) == 4 * table.rules.start_survivors + gained - lost


@given(st.lists(st.integers(0, 6), max_size=bundles.MOST_OF_A_COLOUR))
@example([6] * bundles.MOST_OF_A_COLOUR)
@example([0] * bundles.MOST_OF_A_COLOUR)
def test_a_bundle_behaves_as_the_list_of_its_cards(values):
    bundle = sum(map(bundles.single, values))
    assert (bundles.size(bundle), bundles.points(bundle)) == (len(values), sum(values))
    assert bundles.best(bundle) == max(values, default=0)
    assert bundles.faces(bundle) == sum(1 << value for value in set(values))
    assert [bundles.nth_face(bundle, n) for n in range(len(values))] == sorted(values)


@pytest.mark.parametrize("rules", [{}, {"at_zero": "eliminated", "piles": [10, 10, 10, 0]}])
def test_the_picture_shows_every_card_outside_the_deck_and_the_discards(rules):
    table = Table(**rules)
    while table.mover >= 0:
        table.step(table.choose("random"))
        canvas = kit.Canvas()
        draw(table.state, table.rules, canvas)
        drawn = sum(shape.edge == "ink" for shape in canvas.shapes)
        assert drawn == 66 - len(table.at(s.DECK)) - len(table.at(s.DISCARDS))
