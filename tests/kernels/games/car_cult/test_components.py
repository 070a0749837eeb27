import random

import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.authoring.conformance import random_rules
from ludometry.analysis.play.match import Match

GAME = lm.load("car-cult")
GARAGE = "car,weapons,engine,crew,armour\n"
ONE_EACH = {"cult_1": "a", "cult_2": "a"}


def with_file(tmp_path, component, text, rules=None):
    (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
    return GAME.with_rules({component: tmp_path / "mine.csv", **(rules or {})})


def test_a_cult_may_fill_the_build_limit_and_no_more():
    GAME.with_rules({"cult_2": "gunship,gunship,gunship"})
    with pytest.raises(
        lm.InputError, match=r"`cult_2` has 32 zones \(hauler 14, hauler 14, bomb 4"
    ):
        GAME.with_rules({"cult_2": "hauler,hauler,bomb"})


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"weapons.cannon.zones": 3}, "`cult_1` has 31 zones.*`build_limit` is 30"),
        ({"cult_1": "gunshp"}, "`cult_1`.*gunship"),
        ({"cult_1": ["bomb"] * 9, "build_limit": 60}, "1 to 8 entries"),
        ({"engines.rig.speeds": "3,5,7,9"}, "engines.csv, row 5.*4 speeds and 7 symbols"),
        ({"engines.buggy.speeds": "6,6,7,8"}, "must rise"),
    ],
)
def test_illegal_rules_are_refused_with_the_place_and_the_cause(rules, message):
    with pytest.raises(lm.InputError, match=message):
        GAME.with_rules(rules)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,ram+ram,rig,,0", "`ram` more than once"),
        ("a,mines+mines,rig,,0", "`mines` more than once"),
        ("a,,rig,driver+driver,0", "`driver` more than once"),
        ("a,rifle+rifle+rifle+rifle,rig,driver+gunner+fixer,1", "9 tracks"),
        ("a,laser,rig,,0", "laser"),
        ("a,rifle,,,0", "`engine` is blank"),
        ("a,rifle,rig,,5", "0 to 4"),
    ],
)
def test_an_illegal_car_is_refused_with_its_row(tmp_path, row, cause):
    with pytest.raises(lm.InputError, match=f"mine.csv, row 2.*{cause}"):
        with_file(tmp_path, "garage", GARAGE + row, ONE_EACH)


@pytest.mark.parametrize(("piece", "car"), [("12,6,2", "1's dart"), ("12,42,2", "2's layer")])
def test_blocking_terrain_may_not_cover_a_start(tmp_path, piece, car):
    with_file(tmp_path, "terrain", f"kind,x,y,radius\nrough,{piece}")
    with pytest.raises(lm.InputError, match=f"mine.csv, row 2.*seat {car} starts"):
        with_file(tmp_path, "terrain", f"kind,x,y,radius\nblocking,{piece}")


def test_more_terrain_than_the_table_holds_is_refused(tmp_path):
    with pytest.raises(lm.InputError, match="at most 16"):
        with_file(tmp_path, "terrain", "kind,x,y,radius\n" + "rough,9,9,1\n" * 17)


def test_a_designer_s_weapons_are_known_by_their_last_word():
    names = {"ram": "Reinforced Ram", "mines": "Land Mines", "rifle": "Pogrom"}
    weapons = [
        row | {"weapon": names.get(row["weapon"], row["weapon"])}
        for row in GAME.components["weapons"]
    ]
    garage = [
        row | {"weapons": [names.get(name, name) for name in row["weapons"]]}
        for row in GAME.components["garage"]
    ]
    renamed = GAME.with_rules({"weapons": weapons, "garage": garage})
    assert lm.simulate(renamed, 50).frame.equals(lm.simulate(GAME, 50).frame)


def test_the_largest_cars_and_cults_fit(tmp_path):
    rows = "a," + "+".join(["rifle"] * 7) + ",rig,,0\nb,mines,buggy,,0"
    rules = {"cult_1": "a,a", "cult_2": ["b"] * 7, "build_limit": 60, "bonus_st": 4}
    game = with_file(tmp_path, "garage", GARAGE + rows, rules | {"turn_zones": "whole-car"})
    assert lm.simulate(game, 100, players="random").metrics["capped"].mean == 0


@pytest.mark.parametrize("seed", range(25))
def test_tokens_and_damage_add_up_under_random_rules_and_play(seed):
    game = random_rules(GAME, random.Random(seed))
    ends, table = Match(game, "random", seed).final_states(range(60)), game.packed[0]
    cars, tally, built = ends["cars"], ends["tally"], table["builds"]
    zones, tokens, bits = cars["undamaged"], cars["tokens"], 1 << np.arange(16)
    assert ((tokens >= 0) & (tokens <= zones) & (zones <= built["zones"])).all()
    assert (cars["zones_left"] == zones.sum(axis=2)).all()
    assert (cars["working"] == (zones > 0) @ bits).all()
    assert (cars["loaded"] == (tokens > 0) @ bits).all()
    assert (ends["alive"] == (cars["zones_left"] > 0) @ bits).all()
    placed = (built["size"] - cars["zones_left"]).sum(axis=1)
    assert (placed == tally["damage_by"].sum(axis=1) + tally["mines_laid"]).all()
    assert (tally["damage_by"].sum(axis=1) == tally["damage_to"].sum(axis=1)).all()

    x, y = (cars[axis][:, built["size"] > 0] for axis in "xy")
    radius, middle = game.rules["car_radius"], game.rules["table_size"] / 2
    assert np.maximum(abs(x - middle), abs(y - middle)).max() <= middle - radius + 1e-5
    for piece in table["pieces"][table["blocks"] & bits > 0]:
        assert np.hypot(x - piece["x"], y - piece["y"]).min() >= piece["radius"] + radius - 1e-5
