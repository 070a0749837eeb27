"""The seven upgrades that the comments plan. Each test car is named for the one it carries."""

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games import car_cult
from ludometry.kernels.games.car_cult import state as s
from ludometry.kernels.games.car_cult.state import BOOST, DONE, DROP_CALTROPS, DROP_OIL, FIRE

from .scenes import (
    ALWAYS_FAILS,
    CREW,
    FOE,
    FRIEND,
    GUN,
    ME,
    SECOND_FOE,
    UPGRADES,
    WEST,
    At,
    Scene,
    bare_table,
    damage_on,
    gear,
    play,
    told,
    where,
)
from .test_styles import activation


def hits(position):
    return position.state.tally.hits


def test_a_harpoon_that_hits_drags_its_target_down_two_gears():
    ends = Scene(At("harpoon"), At("hauler", 20, gear=5)).outcomes([GUN], [FIRE], 20)
    assert {(hits(it), gear(it, FOE), damage_on(it, FOE)) for it in ends} == {(0, 5, 0), (1, 3, 1)}


def test_a_missile_ignores_speed_but_not_the_driver_and_is_used_up():
    for dodging, needed in ((0, 6), (2, 10)):
        position = Scene(At("missile_launcher"), At("dart", 40, gear=4)).moving(GUN)
        position.state.cars[FOE].tokens[CREW] = dodging
        play(position, FIRE)
        assert told(position, f"Needing {needed},")
        assert position.state.cars[ME].undamaged[GUN] == 1
        assert position.metrics()["score_2"] == 0


def test_a_car_that_fires_its_last_zone_explodes_whether_it_hits_or_not():
    scene = Scene(At("missile_launcher"), At("hauler", 40), friends=[At("bomb", 10, 40)])
    seen = set()
    for seed in range(20):
        position = scene.moving(GUN, seed=seed)
        car = position.state.cars[ME]
        car.undamaged[GUN], car.undamaged[s.ENGINE], car.zones_left, car.working = 1, 0, 1, 1
        play(position, FIRE)
        seen.add((hits(position), position.state.alive >> ME & 1))
    assert seen == {(0, 0), (1, 0)}


def test_a_grenade_attacks_every_car_within_four_inches_of_its_target():
    foes = At("hauler", 20), At("basher", 20, 30), At("gunship", 26.1)
    position = Scene(At("hand_grenade"), *foes, friends=[At("dart", 20, 20)]).moving(GUN)
    play(position, FIRE, FOE)
    caught = [line.split()[0] for line in told(position, "is caught by the hand grenade")]
    assert caught == ["Dart", "Hauler", "Basher"]
    assert sum(damage_on(position, it) for it in (FRIEND, FOE, SECOND_FOE)) == 2 * hits(position)
    assert position.metrics()["upgrade_damage"] == 2 * hits(position) > 0


@pytest.mark.parametrize(("y", "damage", "attacks"), [(28, 0, 1), (28.1, 0, 0), (28, 2, 0)])
def test_working_spikes_attack_once_in_passing_with_no_token(y, damage, attacks):
    me = At("wheel_spikes", gear=3, damage={GUN: damage})
    scene = Scene(me, At("hauler", 15, y), friends=[At("bomb", 15, 21)])
    position = play(scene.moving(), 5, 1, 3)
    assert position.state.tally.attack_dice == attacks
    assert where(position) == (19, 24)


def after_dropping(name, action, rules=None, seed=0):
    """The marker lies at (10, 24), and a bomb in gear 3 is about to drive at it from (20, 24)."""
    me, foe = At(name, gear=2, heading=2), At("bomb", 20, gear=3, heading=WEST)
    position = play(Scene(me, foe, rules=rules).moving(GUN, seed=seed), action, 6, DONE)
    position.step(0, DONE)
    assert (position.state.phase, position.state.active) == (s.MOVE, FOE)
    return position


def test_oil_is_rough_ground_that_stays_and_costs_its_car_nothing():
    position = play(after_dropping("oil_slick", DROP_OIL, ALWAYS_FAILS), 15, DONE)
    assert told(position, "oil") == [
        "It puts a speed token on its oil slick",
        "Oil slick spills oil",
        "3 inches over oil: 1 damage",  # 40 mm, and the car's own two inches
    ]
    assert (where(position, FOE), damage_on(position, ME)) == ((5, 24), 0)
    assert position.state.slicks != 0


def test_caltrops_are_blocking_terrain_and_use_up_a_zone():
    position = play(after_dropping("caltrops", DROP_CALTROPS), 15)
    assert where(position, FOE) == (round(10 + 20 / 25.4 + 1, 6), 24)
    assert told(position, "crashes") == ["Bomb crashes into caltrops for 2 damage"]  # 11 - 8.2
    assert (gear(position, FOE), damage_on(position, ME)) == (0, 1)
    canvas = kit.Canvas()
    car_cult.draw(position.state, position.rules, canvas)
    assert (((10, 24),), canvas.key["Caltrops"]) in [(it.points, it.fill) for it in canvas.shapes]


def test_the_seventeenth_marker_takes_the_place_of_the_first():
    position = Scene(At("oil_slick", gear=2)).moving(GUN)
    position.state.caltrops, position.state.tally.markers_dropped = 0xFFFF << s.PIECES, 16
    play(position, DROP_OIL)
    assert (position.state.slicks >> s.PIECES, position.state.caltrops >> s.PIECES) == (1, 0xFFFE)


def test_a_turbo_adds_six_inches_for_a_damage_token_until_it_is_used_up():
    position = Scene(At("turbo", gear=2)).moving()
    for inches, damage in ((9, 0), (15, 1), (21, 2)):
        assert max(it for it in position.legal() if it < DONE) == inches
        assert (damage_on(position, ME), position.state.act.minimum) == (damage, 5)
        assert (BOOST in position.legal()) == (damage < 2)
        play(position, *[BOOST][: 2 - damage])


def test_a_boosted_move_meets_what_lies_beyond_its_usual_reach():
    position = play(Scene(At("turbo", gear=2), At("hauler", 25)).moving(), BOOST, 15)
    assert where(position) == (23, 24)


def test_no_boost_starts_a_standing_car_or_passes_thirty_inches():
    assert Scene(At("courier"), At("hauler", 20)).moving(GUN).legal() == [DONE, FIRE]
    position = play(Scene(At("turbo", gear=5), rules={"upgrades.turbo.effect": 20}).moving(), BOOST)
    assert position.state.act.maximum == 30
    assert BOOST not in position.legal()


@pytest.mark.parametrize(("x", "boosts"), [(22, False), (28, True), (34, False)])
def test_a_bot_boosts_only_when_that_alone_brings_an_attack(x, boosts):
    position = Scene(At("racer", gear=3), At("hauler", x)).begin()
    assert (BOOST in activation(position)) == boosts


@pytest.mark.parametrize(("heading", "drops"), [(WEST, True), (2, False)])
def test_a_bot_drops_a_marker_in_an_enemy_s_way(heading, drops):
    me, foe = At("caltrops", gear=3, heading=2), At("hauler", 18, gear=4, heading=heading)
    assert (DROP_CALTROPS in activation(Scene(me, foe).begin())) == drops


def test_a_bot_holds_a_grenade_that_would_catch_a_friend():
    for friend, throws in ((At("bomb", 20, 28), False), (At("bomb", 20, 40), True)):
        position = Scene(At("hand_grenade"), At("hauler", 20), friends=[friend]).moving(GUN)
        assert (position.choose() == FIRE) == throws


def test_bots_use_every_upgrade():
    for name in UPGRADES:
        cult = ["racer" if name == "turbo" else name] * 3
        run = lm.simulate(bare_table().with_rules({"cult_1": cult}), 50)
        assert run.metrics["upgrade_uses"].low > 0.5, name


def test_a_game_with_every_upgrade_conforms():
    cars = [
        {"car": "a", "weapons": UPGRADES[:4], "engine": "coupe", "crew": "gunner"},
        {"car": "b", "weapons": [*UPGRADES[3:], "ram"], "engine": "buggy", "crew": "fixer"},
    ]
    rules = {"garage": cars, "cult_1": "a,b", "cult_2": "b,a", "build_limit": 60}
    kit.check_game(lm.load("car-cult").with_rules(rules), rule_sets=10)


def test_a_designer_s_own_gun_keeps_the_name_of_an_upgrade():
    game = lm.load("car-cult")
    weapons = [
        it | {"weapon": it["weapon"].replace("rifle", "harpoon")}
        for it in game.components["weapons"]
    ]
    garage = [
        it | {"weapons": [name.replace("rifle", "harpoon") for name in it["weapons"]]}
        for it in game.components["garage"]
    ]
    renamed = game.with_rules({"weapons": weapons, "garage": garage})
    assert lm.simulate(renamed, 50).frame.equals(lm.simulate(game, 50).frame)


def test_an_activation_s_throws_and_pieces_are_counted():
    position = Scene(At("gunship", gear=3), At("hauler", 30), rules={"brake_damage": 0}).moving(GUN)
    play(position, FIRE, 2, 2, DONE)
    metrics = position.metrics()
    assert metrics["rolls"] == 2  # the shot, and the brake test
    assert metrics["pieces_moved"] == 2 + 2 * hits(position)  # a speed token, the car, the damage
