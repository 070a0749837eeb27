"""What a replay says, and the advice that an exploit gives."""

import re

from ludometry.analysis.studies.exploits.scouting import advice, spread
from ludometry.kernels.games.car_cult.state import DONE

from .scenes import At, Scene, bare_table, play, terrain, told


def test_a_car_that_crashes_from_a_touch_is_not_said_to_drive():
    position = play(Scene(At("bomb", gear=2), At("hauler", 12)).moving(), 1)
    assert told(position, "crashes") == ["Bomb crashes into hauler for 6 damage"]
    assert not told(position, "drives")


def test_a_corner_of_rough_ground_is_under_an_inch():
    rules = terrain(("rough", 12, 24, 0.4)) | {"rough_damage": 0}
    position = play(Scene(At("bomb", gear=1), rules=rules).moving(), 4, DONE)
    assert told(position, "rough") == ["Under an inch of rough ground: 0 damage"]


def test_no_advice_counts_in_zeros_negatives_or_one_of_many():
    game = bare_table()
    for name, weight in game.spec.weights.items():
        for value in spread(weight, 101):
            words = advice(game, {name: value})
            assert not re.search(r"-\d| 0(\.0)?[ %]| 1 (gears|inches)|^do not", words), words
