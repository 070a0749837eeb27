from collections import Counter

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games.car_cult import state as s
from ludometry.kernels.games.car_cult.state import ARMOUR, DONE, ENGINE

from .scenes import CREW, FOE, FRIEND, GUN, ME, At, Scene, damage_on, gear, play, where


def test_cults_start_spread_along_opposite_edges():
    starts = [kit.Position("car-cult", seed=seed) for seed in range(100)]
    expected = {0: (12, 3), 1: (24, 3), 2: (36, 3), 8: (36, 45), 9: (24, 45), 10: (12, 45)}
    for number, spot in expected.items():
        for axis in (0, 1):
            offsets = [where(position, number)[axis] - spot[axis] for position in starts]
            assert -1 <= min(offsets) < -0.8
            assert 0.8 < max(offsets) <= 1
        assert starts[0].state.cars[number].heading == (2 if number < 8 else 6)


@pytest.mark.parametrize(("symbols", "top"), [("1,1,1,1", 4), ("0,0,0,0", 2), ("1,0,0,0", 3)])
def test_a_starting_gear_is_limited_by_income_and_by_the_engine(symbols, top):
    game = lm.load("car-cult").with_rules({"engines.buggy.symbols": symbols})
    assert kit.Position(game).legal() == list(range(top + 1))  # the dart's driver earns 2


def test_a_rival_chooses_its_starting_gears_again_after_a_redeal():
    position = kit.Position("car-cult")
    position.step(4, 7, 4, 1)
    position.redeal()
    assert [gear(position, number) for number in (0, 1, 2, 8)] == [0, 0, 0, 1]
    position.step(1, 1)
    assert (position.mover, position.round) == (0, 0)


@pytest.mark.parametrize(("order", "first"), [("fastest-first", FOE), ("slowest-first", FRIEND)])
def test_cars_act_in_order_of_gear(order, first):
    friends, rules = [At("bomb", 30, gear=1)], {"order": order}
    scene = Scene(At("bomb", gear=2), At("bomb", 40, gear=3), friends=friends, rules=rules)
    assert scene.begin(waiting=(ME, FRIEND, FOE)).state.active == first


def test_cars_in_the_same_gear_are_equally_likely_to_act_first():
    scene = Scene(At("bomb", gear=2), At("bomb", 40, gear=2), friends=[At("bomb", 30, gear=2)])
    first = Counter(scene.begin(seed, (ME, FRIEND, FOE)).state.active for seed in range(450))
    assert all(110 < first[number] < 190 for number in (ME, FRIEND, FOE))


def test_the_order_follows_gears_that_change_during_the_round():
    position = Scene(At("bomb", gear=1), At("bomb", 30, gear=3), At("bomb", 40, gear=2)).moving()
    position.state.cars[FOE].tokens[ENGINE] = 1
    assert play(position, DONE).state.active == FOE + 1


def test_tokens_stay_until_the_car_next_activates_and_then_only_the_engine_keeps_them():
    position = play(Scene(At("dart", gear=1)).moving(GUN, CREW), DONE)
    tokens = position.state.cars[ME].tokens
    assert (tokens[GUN], tokens[ENGINE], tokens[CREW]) == (1, 1, 1)
    position.step(DONE)
    assert (position.state.round, position.state.active) == (2, ME)
    assert (tokens[GUN], tokens[ENGINE], tokens[CREW]) == (0, 1, 0)


@pytest.mark.parametrize(
    ("car", "rules", "income"),
    [
        (At("hauler", gear=2), {}, 5 + 3),
        (At("hauler", gear=2, damage={ENGINE: 2, CREW: 1}), {}, 3 + 2),
        (At("hauler", gear=2), {"bonus_st": 3}, 5 + 3 + 3),
        (At("bomb", gear=1, damage={ENGINE: 1}), {"engines.buggy.symbols": "3,2,0,1"}, 2),
    ],
)
def test_income_is_the_symbols_that_no_token_covers(car, rules, income):
    assert Scene(car, rules=rules).allocating().state.act.income == income


@pytest.mark.parametrize("added", [0, 1, 2])
def test_acceleration_2_takes_an_engine_from_two_tokens_to_four_at_most(added):
    position = Scene(At("basher", gear=2)).allocating()  # the rulebook's example, with six zones
    position.step(*[ENGINE] * added)
    assert gear(position) == 2 + added
    assert (ENGINE in position.legal()) == (added < 2)


def test_a_token_may_go_on_any_free_zone_and_on_no_other():
    position = Scene(At("hauler", damage={GUN: 1})).allocating()
    assert position.legal() == [GUN, ENGINE, CREW, ARMOUR, DONE]
    position.step(GUN)
    assert position.legal() == [ENGINE, CREW, ARMOUR, DONE]


@pytest.mark.parametrize(("tokens", "speeds"), [(0, (0, 0)), (1, (0, 4)), (5, (11, 13))])
def test_speeds_are_those_above_the_last_two_filled_zones(tokens, speeds):
    scene = Scene(At("miner", gear=tokens), rules={"engines.coupe.speeds": "4,7,9,11,13"})
    act = scene.moving(GUN).state.act
    assert (act.minimum, act.maximum) == speeds


@pytest.mark.parametrize(
    ("shed", "rules", "damage"),
    [
        (1, {}, {0}),
        (2, {}, {0, 1, 2}),
        (2, {"downshift_dice": "extra"}, {0, 1}),
        (2, {"free_downshift": 2}, {0}),
    ],
)
def test_shedding_more_than_is_free_risks_the_engine_whatever_the_armour(shed, rules, damage):
    scene = Scene(At("hauler", gear=4), rules=rules)
    cars = [play(scene.begin(seed), shed).state.cars[ME] for seed in range(50)]
    assert {7 - car.undamaged[ENGINE] for car in cars} == damage
    assert {(car.tokens[ENGINE], car.undamaged[ARMOUR]) for car in cars} == {(4 - shed, 3)}


def test_a_down_shift_that_fills_the_car_explodes_it():
    scene = Scene(At("bomb", gear=2, damage={ENGINE: 2}), rules={"target_number": 20})
    ends = [play(scene.begin(seed), 2) for seed in range(10)]
    assert {end.mover for end in ends if damage_on(end, ME) == 4} == {-1}


def test_a_fixer_swaps_damage_for_speed_ignoring_armour_and_acceleration():
    position = Scene(At("hauler", gear=2, damage={ENGINE: 1, CREW: 1})).allocating()
    position.step(ENGINE, GUN, CREW, ARMOUR, DONE)
    assert position.legal() == [ENGINE, DONE]  # not the fixer's own damage
    position.step(ENGINE)
    assert position.legal() == [GUN, ARMOUR]  # nor its own token, nor the same track's
    position.step(GUN)
    car = position.state.cars[ME]
    assert (car.tokens[ENGINE], car.undamaged[ENGINE]) == (4, 7)
    assert (car.tokens[GUN], car.undamaged[GUN], car.undamaged[ARMOUR]) == (0, 1, 3)
    assert (position.state.act.minimum, position.state.act.maximum) == (7, 8)
    assert (position.metrics()["swaps"], position.metrics()["score_2"]) == (1, 0)


@pytest.mark.parametrize(("tokens", "effect"), [(1, 1), (2, 1), (1, 3), (2, 0)])
def test_each_fixer_token_gives_its_effect_in_swaps(tokens, effect):
    scene = Scene(At("hauler", gear=4, damage={GUN: 2}), rules={"crew.fixer.effect": effect})
    position = scene.allocating()
    position.step(*[CREW] * tokens, DONE)
    while position.state.phase != s.MOVE:
        position.step(position.legal()[0])
    assert position.metrics()["swaps"] == tokens * effect


@pytest.mark.parametrize(
    ("reading", "turns"), [("engine", 3), ("undamaged-engine", 2), ("whole-car", 10 - 3)]
)
def test_a_car_turns_once_for_each_zone_with_no_token(reading, turns):
    scene = Scene(At("sniper", gear=2, damage={ENGINE: 1}), rules={"turn_zones": reading})
    position = scene.moving(GUN)
    position.step(*[s.TURN_LEFT] * turns)
    assert position.state.cars[ME].heading == turns
    assert not {s.TURN_LEFT, s.TURN_RIGHT} & set(position.legal())


def test_a_car_with_a_wrecked_engine_neither_moves_nor_turns_but_may_fire():
    position = Scene(At("gunship", damage={ENGINE: 5}), At("bomb", 20)).moving(GUN)
    assert position.legal() == [DONE, s.FIRE + GUN]
