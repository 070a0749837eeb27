"""The report's claims follow the rules that it is given."""

import numpy as np
import pytest

import ludometry as lm
from benchmarks.volley import numpy_volley, numpy_volley_by_die
from ludometry.analysis.games.waste_wars import findings
from ludometry.analysis.measure.study import Study

GAME = lm.load("waste-wars")


def study(games=2000, players="baseline", **rules):
    return Study(GAME.with_rules(rules), players, effort="quick", games=games)


@pytest.mark.parametrize(
    ("rules", "claim"),
    [
        ({"extra_dice_scope": "per-shot", "speed_dice": [0, 1, 2, 2, 3]}, "saves a crew from 75%"),
        ({"extra_dice_scope": "per-shot", "speed_dice": [1, 0, 0, 0, 0]}, "an extra 100%"),
        ({"speed_dice": [0] * 5}, "no protection"),
        ({"hit_over": 6}, "cannot hit"),
    ],
)
def test_the_worth_of_full_speed_is_computed(rules, claim):
    assert claim in findings.speed_table(study(**rules)).claim


def test_a_map_of_stops_says_when_nobody_drives():
    idle = study(50, "baseline:quit_share=0")
    assert findings.stopping_places(idle).claim == "No truck stops outside a shed."


def test_trucks_stop_beside_the_only_bin():
    streets = [{"row": "1....2"}, {"row": "##g###"}]
    assert findings.stopping_places(study(map=streets)).claim.endswith("most often at c1.")


@pytest.mark.parametrize("games", [1, 3])
def test_a_few_games_of_odd_rules_still_make_a_report(games):
    tiny = study(games, "random", seats=3, travel_units=1, helpers=10)
    assert f"from {games} game" in findings.stopping_places(tiny).evidence


@pytest.mark.parametrize("volley", [numpy_volley, numpy_volley_by_die])
def test_the_benchmarks_numpy_volley_is_the_games_own(volley):
    hits = volley(100_001, 1)  # 49 dice, each left one time in four
    assert len(hits) == 100_001
    assert (np.mean(hits), np.var(hits)) == pytest.approx((49 / 4, 49 * 3 / 16), rel=0.015)
