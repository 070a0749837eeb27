import pytest

from ludometry.kernels.games.car_cult import state as s
from ludometry.kernels.games.car_cult.state import ARMOUR, DONE, ENGINE, FIRE, LAY_MINE

from .scenes import (
    ALWAYS_FAILS,
    CREW,
    FOE,
    FRIEND,
    GUN,
    ME,
    SECOND_FOE,
    At,
    Scene,
    damage_on,
    gear,
    play,
    terrain,
    told,
)

GUNSHIP = At("gunship", gear=1)
NEARLY_DEAD = {ENGINE: 3}


def needed(position):
    return [int(text.split()[1].rstrip(",")) for text in told(position, "Needing")]


def after_a_hit(scene):
    """The position just after the first shot that hits, before any choice of track."""
    for seed in range(50):
        position = scene.moving(GUN, seed=seed)
        position.step(FIRE)
        if position.state.phase == s.TARGET:
            position.step(FOE)
        if position.state.tally.hits:
            return position
    raise AssertionError("no shot hit")


def test_blast_3_against_a_minimum_of_9_is_minus_6():
    ends = Scene(At("sniper"), At("gunship", 20, gear=3)).outcomes([GUN], [FIRE], seeds=300)
    assert needed(ends[0]) == [10 + 6]
    assert {end.state.tally.attack_dice for end in ends} == {2}
    assert sum(end.state.tally.hits for end in ends) / 600 == pytest.approx(5 / 20, abs=0.045)


@pytest.mark.parametrize(
    ("rules", "face"), [(ALWAYS_FAILS, 20), ({"target_number": 2, "weapons.cannon.blast": 20}, 2)]
)
def test_a_20_always_hits_and_a_1_always_misses(rules, face):
    scene = Scene(GUNSHIP, At("bomb", 20, gear=4), rules=rules)
    assert needed(play(scene.moving(GUN), FIRE)) == [face]


def test_each_token_on_the_target_s_driver_takes_2_off():
    position = Scene(GUNSHIP, At("dart", 20, gear=2)).moving(GUN)
    position.state.cars[FOE].tokens[CREW] = 2
    assert needed(play(position, FIRE)) == [10 - 6 + 6 + 4]


@pytest.mark.parametrize(("reading", "face"), [("engine", 10 - 6 + 11), ("moved", 10 - 6 + 3)])
def test_a_car_that_stopped_short_defends_with_its_minimum_or_with_what_it_moved(reading, face):
    rules = {"defence_speed": reading, "brake_damage": 0}
    position = play(Scene(At("bomb", gear=3), At("gunship", 30), rules=rules).moving(), 3, DONE)
    assert needed(play(position, GUN, DONE, FIRE)) == [face]


def test_a_car_that_has_not_yet_moved_defends_with_its_minimum():
    scene = Scene(GUNSHIP, At("bomb", 20, gear=3), rules={"defence_speed": "moved"})
    assert needed(play(scene.moving(GUN), FIRE)) == [10 - 6 + 11]


def test_a_gunner_s_rerolls_go_on_misses_until_they_run_out():
    scene = Scene(GUNSHIP, At("hauler", 20, gear=4))  # an 11 hits
    ends = scene.outcomes([GUN, CREW, CREW], [FIRE], seeds=300)
    assert sum(end.state.tally.hits for end in ends) / 300 == pytest.approx(7 / 8, abs=0.05)
    assert {end.state.act.rerolls for end in ends if not end.state.tally.hits} == {0}
    assert {end.state.act.rerolls for end in ends if end.state.tally.hits} == {0, 1, 2}
    assert {end.state.tally.attack_dice for end in ends} == {1}


def test_each_token_is_one_attack_in_any_direction_at_any_point_of_the_move():
    position = Scene(At("twin", gear=1), At("hauler", 4)).moving(0, 0, 1)
    play(position, FIRE, 2, FIRE + 1, DONE)
    assert position.legal() == [DONE, FIRE]
    assert play(position, FIRE).metrics()["attack_dice"] == 3 * 2


@pytest.mark.parametrize(("gap", "lands"), [(23, 1), (23.5, 0.75), (24, 0.5), (24.8, 0.1)])
def test_a_shot_near_the_limit_of_its_range_may_be_wasted(gap, lands):
    ends = Scene(GUNSHIP, At("hauler", 12 + gap)).outcomes([GUN], [FIRE], seeds=200)
    assert sum(end.state.tally.attack_dice for end in ends) / 200 == pytest.approx(lands, abs=0.08)
    assert {end.state.cars[ME].tokens[GUN] for end in ends} == {0}


@pytest.mark.parametrize(
    ("gap", "error", "allowed"), [(25, 1, True), (25.1, 1, False), (24, 0, True), (24.1, 0, False)]
)
def test_a_target_may_be_out_of_range_by_no_more_than_the_error(gap, error, allowed):
    scene = Scene(GUNSHIP, At("hauler", 12 + gap), rules={"range_error": error})
    assert (FIRE in scene.moving(GUN).legal()) == allowed


@pytest.mark.parametrize(
    ("piece", "seen"),
    [
        (("blocking", 20, 25.9, 3), False),
        (("blocking", 20, 26, 3), True),
        (("blocking", 35, 24, 3), True),
        (("blocking", 20, 24, 1), True),
        (("rough", 20, 24, 3), True),
    ],
)
def test_only_blocking_terrain_that_covers_every_line_hides_a_car(piece, seen):
    scene = Scene(GUNSHIP, At("hauler", 30), friends=[At("bomb", 14)], rules=terrain(piece))
    assert (FIRE in scene.moving(GUN).legal()) == seen


def test_the_owner_places_the_first_damage_of_a_hit_and_the_attacker_the_rest():
    position = after_a_hit(Scene(GUNSHIP, At("dart", 20), rules={"weapons.cannon.damage": 3}))
    placers = []
    while position.state.blow.unsettled:
        placers.append(position.mover)
        position.step(ENGINE)
    assert placers == [1, 0, 0]


def test_armour_takes_damage_first():
    position = after_a_hit(Scene(GUNSHIP, At("torch", 20)))
    assert position.state.cars[FOE].undamaged[ARMOUR] == 0
    assert (position.mover, position.legal()) == (0, [GUN, ENGINE])


def test_damage_fills_a_track_from_the_right_and_removes_the_token_there():
    assert gear(after_a_hit(Scene(GUNSHIP, At("bomb", 20, gear=3))), FOE) == 2
    assert gear(after_a_hit(Scene(GUNSHIP, At("bomb", 20, gear=1))), FOE) == 1


@pytest.mark.parametrize(("gap", "damage"), [(4, 1), (4.1, 0)])
def test_a_full_car_explodes_as_many_inches_as_its_engine_has_zones(gap, damage):
    foes = At("bomb", 20, damage=NEARLY_DEAD), At("hauler", 22 + gap)
    position = after_a_hit(Scene(GUNSHIP, *foes, rules=terrain(("blocking", 23, 24, 2))))
    assert (position.metrics()["explosions"], damage_on(position, SECOND_FOE)) == (1, damage)
    assert position.metrics()["gun_damage"] == 1  # the second token had nowhere to go


def test_explosions_chain_and_end_the_activation_of_a_car_caught_in_them():
    me = At("gunship", damage={ENGINE: 5, CREW: 1, ARMOUR: 1})
    foes = At("bomb", 20, damage=NEARLY_DEAD), At("bomb", 15, damage=NEARLY_DEAD), At("dart", 40)
    scene = Scene(me, *foes, friends=[At("hauler", 40, 40)], rules={"explosion_damage": 3})
    position = after_a_hit(scene)
    blasts = [f"{name} explodes" for name in ("Bomb 1", "Bomb 2", "Gunship")]
    assert told(position, "explodes") == blasts
    assert (position.state.active, damage_on(position, FRIEND)) == (FOE + 2, 0)


def test_a_car_whose_engine_is_wrecked_in_mid_activation_may_no_longer_move():
    me = At("gunship", gear=1, damage={ENGINE: 4, ARMOUR: 1})
    position = after_a_hit(Scene(me, At("bomb", 14, damage=NEARLY_DEAD), At("bomb", 40)))
    unharmed = play(position.copy(), CREW)
    assert {5, s.TURN_LEFT} <= set(unharmed.legal())
    assert play(position, ENGINE).state.active == SECOND_FOE


def test_a_car_stopped_by_a_wrecked_engine_takes_no_brake_test_and_the_replay_says_why():
    me = At("gunship", gear=2, damage={ENGINE: 3, ARMOUR: 1})  # a minimum of 5 inches
    foes = At("bomb", 14, damage=NEARLY_DEAD), At("bomb", 40)
    position = after_a_hit(Scene(me, *foes, rules={"explosion_damage": 2}))
    position.step(ENGINE, ENGINE)
    assert (position.state.active, position.metrics()["brake_tests"]) == (SECOND_FOE, 0)
    assert told(position, "wrecked") == ["Gunship stops, its engine wrecked"]


def test_a_cult_with_no_car_loses_whatever_the_score():
    position = play(Scene(At("bomb", gear=4), At("hauler", 19)).moving(), 15)
    assert position.metrics()["score_1"] > position.metrics()["score_2"]
    assert (position.mover, position.result(0), position.result(1)) == (-1, 0, 1)


def test_two_cults_that_die_in_one_chain_tie():
    position = play(Scene(At("bomb", gear=4), At("dart", 20)).moving(), 15)  # 7, and the blast
    assert (position.mover, position.result(0)) == (-1, 0.5)


@pytest.mark.parametrize(("victory", "scores"), [("damage", (9, 4)), ("kills", (0, 4))])
def test_after_the_last_round_the_higher_score_wins(victory, scores):
    rules = {"max_rounds": 1, "victory": victory}
    scene = Scene(At("bomb", gear=4), At("hauler", 19), friends=[At("bomb", 40)], rules=rules)
    position = scene.moving()
    position.state.waiting = 0
    metrics = play(position, 15).metrics()
    assert (position.mover, metrics["score_1"], metrics["score_2"]) == (-1, *scores)
    assert metrics["win_1"] == (victory == "damage")


def test_a_mine_spends_its_zone_scores_nothing_and_is_not_armed_until_the_activation_ends():
    position = play(Scene(At("miner", gear=1), At("bomb", 20, heading=4)).moving(GUN), LAY_MINE)
    car = position.state.cars[ME]
    assert (car.tokens[GUN], car.undamaged[GUN], car.undamaged[ARMOUR]) == (0, 3, 4)
    metrics = play(position, s.TURN_LEFT, s.TURN_LEFT, 5, DONE).metrics()
    assert (metrics["attack_dice"], metrics["score_2"]) == (0, 0)
    assert play(position, ENGINE, DONE, 6, DONE).metrics()["attack_dice"] == 1
    assert position.state.mined == 0


@pytest.mark.parametrize(("aside", "inches", "trips"), [(5, 9, 1), (5.1, 9, 0), (0, 0, 0)])
def test_a_mine_is_tripped_by_any_step_within_its_range(aside, inches, trips):
    position = Scene(At("hauler", gear=5), mines=[(13, 24 + aside, 1)]).moving()
    assert play(position, *[inches] * (inches > 0), DONE).metrics()["attack_dice"] == trips


@pytest.mark.parametrize(("reading", "dice", "left"), [("anyone", 2, 0), ("enemy-only", 1, 0b01)])
def test_a_cult_may_trip_its_own_mines(reading, dice, left):
    mines, rules = [(13, 24, 0), (14, 24, 1)], {"mine_trigger": reading}
    position = play(Scene(At("hauler", gear=1), mines=mines, rules=rules).moving(), 1, DONE)
    assert (position.metrics()["attack_dice"], position.state.mined) == (dice, left)


def test_the_oldest_mine_attacks_first_and_a_wreck_sets_off_no_more():
    me, mines = At("bomb", gear=1, damage=NEARLY_DEAD), [(13, 24, 1), (14, 24, 1)]
    ends = Scene(me, friends=[At("bomb", 40)], mines=mines).outcomes([], [1, DONE], seeds=10)
    assert {end.state.mined for end in ends if end.state.tally.attack_dice == 1} == {0b01}


def test_a_mine_gets_no_rerolls():
    scene = Scene(At("spotter", gear=1), mines=[(13, 24, 1)], rules=ALWAYS_FAILS)  # a 10 hits
    ends = scene.outcomes([CREW, CREW], [1, DONE], seeds=200)
    assert sum(end.state.tally.hits for end in ends) / 200 == pytest.approx(11 / 20, abs=0.1)


@pytest.mark.parametrize("laid", [15, 16])
def test_the_table_holds_16_mines(laid):
    position = Scene(At("miner", gear=1), mines=[(40, 5, 1)] * laid).moving(GUN)
    assert (LAY_MINE in position.legal()) == (laid < 16)


def test_a_car_that_lays_a_mine_from_its_last_zone_explodes():
    me = At("layer", damage={0: 2, 1: 3, ENGINE: 4})
    position = play(Scene(me, rules={"bonus_st": 1}).moving(1), LAY_MINE)
    assert (position.metrics()["explosions"], position.mover) == (1, -1)
