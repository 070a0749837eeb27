import math

import pytest

from ludometry.kernels.games.car_cult import state as s
from ludometry.kernels.games.car_cult.state import DONE, DRIFT_LEFT, DRIFT_RIGHT, ENGINE

from .scenes import (
    ALWAYS_FAILS,
    FOE,
    FRIEND,
    GUN,
    ME,
    NORTH,
    SECOND_FOE,
    At,
    Scene,
    damage_on,
    gear,
    play,
    terrain,
    told,
    where,
)

MINIMUM_12 = At("gunship", gear=4)
RAMMER = At("basher", gear=4)  # 9 to 11 inches
SURE_RAM = {"weapons.ram.blast": 20, "target_number": 2}


def test_a_move_is_whole_inches_and_turns_in_any_order_up_to_the_maximum():
    position = Scene(At("bomb", gear=2)).moving()
    assert [action for action in position.legal() if action < DONE] == list(range(1, 12))
    position.step(4, s.TURN_LEFT, 2, s.TURN_LEFT, 3)
    assert where(position) == pytest.approx((14 + math.sqrt(2), 27 + math.sqrt(2)))
    assert position.legal() == [1, 2, DONE, DRIFT_LEFT, DRIFT_RIGHT]


@pytest.mark.parametrize(("divisor", "steps"), [(4, 2), (2, 5), (12, 0)])
def test_a_minimum_of_11_inches_allows_2_of_drift(divisor, steps):
    position = Scene(At("bomb", gear=3), rules={"drift_divisor": divisor}).moving()
    position.step(*[DRIFT_LEFT] * steps)
    assert not {DRIFT_LEFT, DRIFT_RIGHT} & set(position.legal())
    assert where(position) == (10 + steps, 24 + steps)
    assert (position.state.cars[ME].heading, position.state.act.inches_left) == (0, 15 - steps)


def test_a_drift_that_is_cut_short_counts_pro_rata():
    position = play(Scene(At("hauler", y=1.25, gear=3)).moving(), DRIFT_RIGHT)
    assert where(position) == (10.25, 1)
    assert position.state.tally.inches == pytest.approx(0.25)
    assert damage_on(position, ME) == 4  # 5 - 0.25, rounded down


def test_braking_3_inches_short_fails_on_12_faces_of_20():
    ends = Scene(MINIMUM_12).outcomes([], [9, DONE], seeds=400)
    assert sum(damage_on(end, ME) for end in ends) / 400 == pytest.approx(12 / 20, abs=0.06)
    assert {(gear(end), end.state.tally.brake_tests) for end in ends} == {(4, 1)}


def test_a_car_that_reaches_its_minimum_takes_no_brake_test():
    assert play(Scene(MINIMUM_12).moving(), 12, DONE).metrics()["brake_tests"] == 0


def test_the_opponent_places_braking_damage():
    position = Scene(At("dart", gear=2), rules=ALWAYS_FAILS | {"brake_damage": 2}).moving()
    position.step(DONE)
    for _ in range(2):
        assert (position.mover, position.state.blow.car) == (1, ME)
        position.step(GUN)
    assert position.metrics()["driving_damage"] == 2


@pytest.mark.parametrize(("cap", "damage"), [(30, 2), (1, 1), (0, 0)])
def test_touching_blocking_terrain_after_9_and_a_half_of_12_inches_does_2_damage(cap, damage):
    rules = terrain(("blocking", 10 + 9.5 + 1 + 3, 24, 3)) | {"crash_cap": cap}
    position = play(Scene(MINIMUM_12, rules=rules).moving(), 12)
    assert (where(position), gear(position), damage_on(position, ME)) == ((19.5, 24), 0, damage)
    assert position.metrics()["brake_tests"] == 0


@pytest.mark.parametrize("struck", [FOE, FRIEND])
def test_a_crash_damages_both_cars_and_the_one_struck_keeps_its_speed(struck):
    other = At("hauler", 19, gear=2)
    scene = Scene(MINIMUM_12, other) if struck == FOE else Scene(MINIMUM_12, friends=[other])
    position = play(scene.moving(), 12)
    assert [damage_on(position, car) for car in (ME, struck)] == [5, 5]
    assert [gear(position, car) for car in (ME, struck)] == [0, 2]


def test_contact_past_the_minimum_stalls_the_car_without_damage():
    position = play(Scene(MINIMUM_12, At("hauler", 25)).moving(), 15)
    assert (where(position), gear(position), damage_on(position, ME)) == ((23, 24), 0, 0)


def test_touching_just_as_a_step_ends_is_no_contact_and_the_car_may_slide_on():
    position = Scene(At("gunship", gear=2), At("hauler", 15)).moving()
    position.step(3, s.TURN_LEFT, s.TURN_LEFT, 4)
    assert (where(position), gear(position), position.state.phase) == ((13, 28), 2, s.MOVE)


def test_a_bomb_that_touches_its_victim_deals_its_whole_minimum():
    position = play(Scene(At("bomb", gear=4), At("hauler", 12), At("bomb", 40)).moving(), 1)
    assert position.metrics()["crash_damage"] == 4 + 14  # 15 each, but for what has nowhere to go
    assert position.metrics()["explosions"] == 2


@pytest.mark.parametrize(("edge", "after"), [("blocking", (0, 5)), ("harmless", (4, 0))])
def test_the_edge_ends_a_move(edge, after):
    rules = ALWAYS_FAILS | {"table_edge": edge}
    position = play(Scene(At("gunship", y=40, gear=4, heading=NORTH), rules=rules).moving(), 12)
    assert where(position) == (10, 47)
    assert (gear(position), damage_on(position, ME)) == after


def test_the_edge_comes_before_a_car_touched_at_the_same_moment():
    foe = At("hauler", 47 + 1.2, 24 + 1.6)
    position = play(Scene(At("gunship", 40, gear=4), foe).moving(), 12)
    assert [damage_on(position, car) for car in (ME, FOE)] == [5, 0]


def test_each_rough_piece_is_one_test_at_its_whole_inches_this_move():
    pieces = ("rough", 14, 24, 2.4), ("rough", 22, 24, 1.5), ("rough", 18, 26, 1.9)
    rules = terrain(*pieces) | ALWAYS_FAILS | {"rough_damage": 2}
    position = play(Scene(MINIMUM_12, rules=rules).moving(), 4, 8, DONE)
    assert told(position, "rough") == [
        "4 inches of rough ground: 2 damage",
        "1 inch of rough ground: 2 damage",
    ]
    assert (where(position), damage_on(position, ME)) == ((22, 24), 4)


def test_a_car_that_stands_in_rough_ground_takes_no_test():
    scene = Scene(At("bomb", gear=1), rules=terrain(("rough", 10, 24, 3)))
    assert not told(play(scene.moving(), DONE), "rough")


def test_terrain_centres_scale_with_the_table_and_radii_do_not():
    rules = terrain(("blocking", 16, 16, 3)) | {"table_size": 72, "car_radius": 0.5}
    assert where(play(Scene(MINIMUM_12, rules=rules).moving(), 12)) == (24 - 3 - 0.5, 24)


def test_mines_come_before_rough_ground_and_the_crash_comes_last():
    rules = terrain(("rough", 12, 24, 1), ("blocking", 22, 24, 3))
    position = play(Scene(At("hauler", gear=5), rules=rules, mines=[(17, 24, 1)]).moving(), 9)
    story = " ".join(event.text for event in position.events)
    assert story.index("mine goes off") < story.index("rough") < story.index("crashes")


@pytest.mark.parametrize(
    ("reading", "x", "gear_after", "crash"),
    [("halt", 15, 4, 0), ("stall", 15, 0, 4), ("drive-on", 21, 4, 0)],
)
def test_a_ram_hit_does_a_damage_for_each_engine_token(reading, x, gear_after, crash):
    scene = Scene(RAMMER, At("hauler", 17), rules=SURE_RAM | {"ram_contact": reading})
    ends = scene.outcomes([], [11], seeds=10)
    assert {(where(end), gear(end), damage_on(end, ME)) for end in ends} == {
        ((x, 24), gear_after, 0)
    }
    for end in ends:
        assert end.metrics()["ram_damage"] == 4 * end.metrics()["hits"]
        assert damage_on(end, FOE) == 4 * end.metrics()["hits"] + crash
        assert (end.metrics()["attack_dice"], end.metrics()["brake_tests"]) == (1, 0)


@pytest.mark.parametrize(("reading", "damage"), [("halt", 0), ("stall", 4), ("drive-on", 0)])
def test_a_ram_never_attacks_a_friend(reading, damage):
    scene = Scene(RAMMER, friends=[At("hauler", 17)], rules={"ram_contact": reading})
    end = play(scene.moving(), 11)
    assert (end.metrics()["attack_dice"], damage_on(end, ME)) == (0, 0)
    assert damage_on(end, FRIEND) == damage


def test_a_ram_that_drives_on_attacks_each_enemy_once_in_list_order():
    foes = At("hauler", 18), At("gunship", 14)
    position = Scene(RAMMER, *foes, rules={"ram_contact": "drive-on"}).moving()
    play(position, 7, 1, 3)
    assert told(position, "rams") == ["Basher rams hauler", "Basher rams gunship"]
    assert where(position, SECOND_FOE) == (14, 24)


def test_a_ram_is_no_help_against_terrain():
    position = play(Scene(RAMMER, rules=terrain(("blocking", 19, 24, 3))).moving(), 9)
    assert (gear(position), damage_on(position, ME)) == (0, 4)


@pytest.mark.parametrize(("damage", "rams"), [(1, True), (2, False)])
def test_a_ram_works_while_it_has_an_undamaged_zone(damage, rams):
    end = play(Scene(At("basher", gear=4, damage={GUN: damage}), At("hauler", 17)).moving(), 9)
    assert (end.metrics()["attack_dice"], end.metrics()["crash_damage"]) == (rams, 8 * (not rams))
    assert end.state.cars[ME].tokens[ENGINE] == 4 * rams
