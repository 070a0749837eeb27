import pytest

import ludometry as lm
from ludometry.kernels.games.car_cult import state as s
from ludometry.kernels.games.car_cult.state import ARMOUR, DONE, ENGINE, FIRE

from .scenes import CREW, FOE, GUN, ME, SECOND_FOE, At, Scene, play, terrain, told, where


def activation(position, player="baseline"):
    """The first car's actions in its move."""
    actions = []
    while position.mover >= 0 and position.state.active == ME:
        action = position.choose(player)
        if position.state.phase == s.MOVE:
            actions.append(action)
        play(position, action)
    return actions


def kind(position, action):
    place = position.kind_of(action)
    return list(position.game.spec.actions)[place] if place >= 0 else None


def test_baseline_drives_drifts_towards_its_quarry_and_turns_to_face_it():
    position = Scene(At("bomb", gear=3), At("hauler", 26, 29)).begin()
    assert activation(position) == [13, s.DRIFT_LEFT, s.DRIFT_LEFT, s.TURN_LEFT]
    assert where(position) == (25, 26)


def test_baseline_shifts_down_when_its_way_is_blocked():
    clear, blocked = ({}, terrain(("blocking", 20, 24, 3)))
    assert Scene(At("bomb", gear=3), rules=clear).begin().choose() == 0
    assert Scene(At("bomb", gear=3), rules=blocked).begin().choose() == 1


@pytest.mark.parametrize(
    ("player", "target"), [("baseline", FOE), ("baseline:focus=2", SECOND_FOE)]
)
def test_the_target_is_the_slowest_unless_the_weakest_counts_for_more(player, target):
    position = Scene(At("gunship"), At("hauler", 30), At("bomb", 20, gear=2)).moving(GUN)
    position.step(FIRE)
    assert position.choose(player) == target


def test_the_handbrake_stands_still_only_while_it_has_a_target():
    for x, stays in ((30, True), (45, False)):
        position = Scene(At("gunship", gear=4), At("hauler", x)).begin()
        activation(position, "handbrake")
        assert (where(position) == (10, 24)) == stays


def test_the_speeder_fills_its_driver_first_and_shoots_in_passing():
    scene = Scene(At("dart", gear=3), At("hauler", 20, 30))
    assert [scene.allocating().choose(style) for style in ("baseline", "speeder")] == [GUN, CREW]
    position = Scene(At("torch", gear=3), At("hauler", 19, 28)).moving(GUN)
    position.state.act.turns = 0
    assert activation(position, "speeder")[:2] == [9, FIRE]


def test_the_wrecker_takes_top_gear_to_crash_at_point_blank():
    position = Scene(At("bomb", gear=1), At("hauler", 12), At("dart", 40)).begin()
    activation(position, "wrecker")
    assert told(position, "crashes") == ["Bomb crashes into hauler for 15 damage"]


def test_a_fixer_can_move_spent_mines_onto_the_armour():
    position = Scene(At("miner", gear=3, damage={GUN: 4}), At("hauler", 10, 37)).begin()
    activation(position, "baseline:refill_mines=true")
    assert position.state.cars[ME].undamaged[ARMOUR] == 3
    assert position.state.tally.mines_laid == 1


def test_actions_are_of_the_kinds_that_they_are_named_for():
    scene = Scene(At("gunship", gear=3), At("hauler", 17))
    assert [kind(scene.begin(), shed) for shed in (1, 2)] == [None, "hard-downshift"]
    tracks = [kind(scene.allocating(), track) for track in (GUN, ENGINE, CREW, DONE)]
    assert tracks == [None, "high-gear", "gunner", None]
    moves = [kind(scene.moving(GUN), it) for it in (5, 6, DONE, s.TURN_RIGHT, s.DRIFT_LEFT, FIRE)]
    assert moves == [None, "collide", "brake", "turn", "drift", "shoot"]
    assert kind(Scene(At("gunship"), At("hauler", 36.5)).moving(GUN), FIRE) == "long-shot"


def test_a_drift_into_an_enemy_counts_as_a_collision():
    position = Scene(At("basher", gear=4), At("hauler", 12, 26)).moving()
    assert [kind(position, it) for it in (s.DRIFT_LEFT, s.DRIFT_RIGHT)] == ["collide", "drift"]


@pytest.mark.parametrize(("reading", "expected"), [("halt", None), ("drive-on", "collide")])
def test_driving_through_a_friend_into_an_enemy_counts_as_a_collision(reading, expected):
    cars, rules = (At("basher", gear=4), At("hauler", 19)), {"ram_contact": reading}
    assert kind(Scene(*cars, friends=[At("bomb", 14)], rules=rules).moving(), 11) == expected


def test_a_car_with_no_gun_or_ram_counts_as_disarmed():
    game = lm.load("car-cult").with_rules({"cult_1": "bomb", "cult_2": "hauler", "max_rounds": 1})
    frame = lm.simulate(game.with_rules({"weapons.cannon.damage": 0}), 20).frame
    assert set(frame["disarmed_share"]) == {0.5}


def test_standing_falls_with_damage_and_more_so_when_it_takes_a_gun():
    def standing(damage):
        return Scene(At("gunship", damage=damage), At("gunship", 30)).begin().standing(0)

    assert standing({}) == pytest.approx(0.5)
    assert standing({}) > standing({ENGINE: 2}) > standing({GUN: 2})
