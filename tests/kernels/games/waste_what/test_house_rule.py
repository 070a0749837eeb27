"""The manual's house rule, made in a designer's copy just as the manual shows it."""

from pathlib import Path

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games.waste_what.state import STORE
from tests.kernels.games.waste_what.scene import Scene

MANUAL = Path(__file__).parents[4] / "docs/games/waste-what.md"


@pytest.fixture(scope="module")
def passing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house") / "passing"
    lm.new(folder, "waste-what", code=True)
    patch = MANUAL.read_text(encoding="utf-8").split("```diff\n")[1].split("```")[0]
    for edit in patch.split("--- ")[1:]:
        name, *lines = edit.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != skip) for skip in "+-")
        path = folder / name.strip()
        source = path.read_text(encoding="utf-8")
        assert source.count(old) == 1
        path.write_text(source.replace(old, new), encoding="utf-8")
    return folder


def test_passing_a_card_saves_a_rent_that_the_rulebook_would_not(passing):
    position = {"stored": (["bikes 4", "food 4"], []), "cash": [1, 1], "game_rounds": 1}
    assert STORE + 1 not in Scene(**position).uses("food 4")
    assert Scene(**position).end().result(0) == 0
    scene = Scene("junk", **position, game=passing).burn("junk").use("food 4", STORE + 1)
    assert (scene.at(0), scene.at(1)) == (["bikes 4"], ["food 4"])
    assert STORE not in scene.uses("food 4")
    assert scene.end().result(0) == 1


def test_simulations_and_replays_play_the_house_rule(passing, cli):
    usual, house = (lm.simulate(game, 4000).frame for game in ("waste-what", passing))
    assert cli("simulate", passing, "--games", 4000, "--json").json["metrics"]["win"][
        "mean"
    ] == pytest.approx(house["win"].mean())
    assert house["rent_r3"].mean() < usual["rent_r3"].mean()
    index = int((house["rent_r3"] < usual["rent_r3"]).idxmax())
    before, after = (
        [event["text"] for event in cli("replay", game, "--index", index, "--json").json["events"]]
        for game in ("waste-what", passing)
    )
    at = next(at for at, text in enumerate(before) if text != after[at])
    card, seat = after[at].removeprefix("The team stores ").split(" with seat ")
    assert f"The team stores {card} with seat {3 - int(seat)}" in after[:at]


def test_the_other_commands_run_on_the_edited_copy(passing, cli):
    assert cli("rules", passing, "--json").json["parameters"]["rent_step"]["value"] == 1
    mean = cli("odds", passing, "combo", "--trials", 20_000, "--json").json["mean"]
    assert mean["exact"] == pytest.approx(4 / 6)
    assert mean["simulated"]["mean"] == pytest.approx(4 / 6, abs=0.015)


def test_the_edited_copy_conforms(passing):
    kit.check_game(passing, rule_sets=10)
