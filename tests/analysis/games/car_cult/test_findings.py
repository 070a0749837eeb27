import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.games.car_cult import findings
from ludometry.analysis.measure.study import Study

GAME = lm.load("car-cult")


def study(rules=None, games=200, players="baseline"):
    return Study(GAME.with_rules(rules or {}), players, games=games, store=False)


def test_damage_per_zone_is_the_chance_to_hit_times_shots_and_damage():
    worth = findings.damage_per_zone(GAME)
    assert worth["cannon"][9] == pytest.approx(2 * 8 / 20)
    assert worth["machine_gun"][0] == pytest.approx(3 * 12 / 20)
    assert worth["machine_gun"][11:] == pytest.approx([3 / 20] * 9)  # to 15, and 4 for a driver
    assert worth["ram"][9] == pytest.approx(3 * 12 / 20 / 2)  # one attack in gear 3, for two zones


def test_the_map_has_every_explosion_of_the_simulation():
    x, _, game, games = findings.wrecks(small := study())
    assert np.bincount(game, minlength=games).tolist() == list(small.simulate().frame["explosions"])
    assert 1 - 1e-6 <= x.min() < x.max() <= 47 + 1e-6


def test_a_game_with_no_explosion_says_so():
    harmless = study({"max_rounds": 1, "table_size": 72})
    assert findings.where_cars_die(harmless).claim == "No car exploded."


def test_the_findings_hold_up_with_one_game_and_no_weapons():
    garage = [{"car": "bomb", "engine": "buggy"}]
    bare = study({"weapons": [], "garage": garage, "cult_1": "bomb", "cult_2": "bomb"}, 1, "random")
    assert findings.weapon_table(bare).rows == []
    assert findings.damage_sources(bare).claim == "No one cause clearly does the most damage."
    assert findings.where_cars_die(bare).claim
