import shlex
import shutil

import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.studies.goals import goals_of
from ludometry.analysis.studies.saving import save_folder

INF = float("inf")


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("win_1=0.5", (0.48, 0.52, 0)),
        ("win_1=45..55%", (0.45, 0.55, 0)),
        ("win_1=..0.125", (-INF, 0.125, 0)),
        ("rounds=3..", (3, INF, 0)),
        ("height=-3..-1", (-3, -1, 0)),
        ("MIN:rounds", (-INF, INF, -1)),
        ({"rounds": (None, 8)}, (-INF, 8, 0)),
        ({"rounds": 5}, (4, 6, 0)),
        ({"rounds": "max"}, (-INF, INF, 1)),
    ],
)
def test_a_target_is_a_band_or_a_direction(toy, target, expected):
    (goal,) = goals_of(toy, target)
    assert (goal.low, goal.high, goal.direction) == expected


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_optimum_is_found_among_too_many_settings_to_try(toy, seed):
    found = lm.tune(toy, ["x", "y", "boost"], "max:height", games=2000, seed=seed)
    assert found.best.rules == {"x": 41, "y": 23, "boost": 0}
    assert not found.search.exhaustive
    assert found.best.metrics["height"].mean == pytest.approx(0, abs=0.05)


def test_the_confirmed_figure_is_unbiased_though_the_searchs_own_is_not(toy):
    # Every salt has a true mean of 0, so whichever looks best is only lucky.
    confirmed, searched = [], []
    for seed in range(100):
        found = lm.tune(toy, "salt=1..30", "max:noise", games=60, seed=seed, threads=1)
        confirmed.append(found.best.metrics["noise"].mean)
        rules = toy.with_rules(found.best.rules)
        searched.append(lm.simulate(rules, 30, seed=seed, threads=1).metrics["noise"].mean)
    error = (1 / 3 / 60 / 100) ** 0.5
    assert abs(np.mean(confirmed)) < 2.5 * error
    assert np.mean(searched) > 5 * error


def test_fewest_parameters_come_before_fewest_steps(toy):
    # 62% is 8 steps of edge, or 3 steps of edge and 1 of boost within the margin; boost=1 is 66%.
    found = lm.tune(toy, ["edge", "boost=0..1"], "win_1=0.605..0.625", games=400_000)
    assert (found.best.changes, found.best.met) == ({"edge": 62}, True)


def test_among_single_changes_the_fewest_steps_win_and_other_ways_are_offered(toy):
    found = lm.tune(toy, ["edge=45..70", "boost", "coin"], "win_1=0.5", games=40_000)
    assert found.best.changes == {"coin": "fair"}
    assert [list(it.changes) for it in found.alternatives] == [["boost"], ["edge"]]
    assert all(it.met for it in (found.best, *found.alternatives))
    assert found.alternatives[0].side_effects[0].metric.name == "rounds"


def test_games_go_to_the_settings_that_are_close(toy):
    found = lm.tune(toy, "edge", "win_1=0.5", games=100_000)
    assert found.best.rules == {"edge": 51}
    assert found.search.games < 101 * 100_000 / 20


def test_rules_that_meet_the_target_are_left_alone(toy):
    found = lm.tune(toy, ["boost", "coin"], "win_1=0.685", games=200_000)
    assert (found.best.changes, found.best.met) == ({}, True)
    assert "leave them alone" in found.headline


def test_a_list_is_tuned_under_a_condition(toy):
    found = lm.tune(toy, "piles", "heap=3.5..4.5", where="sum(piles) == 8", games=2000)
    assert found.best.rules == {"piles": [5, 2, 1]}


def test_the_same_piles_in_another_order_are_one_answer_unless_a_target_tells_them_apart(toy):
    def offered(target):
        vary = {"piles": [[6, 2, 2], [2, 6, 2], [0, 5, 5]]}
        found = lm.tune(toy, vary, target, link="boost = sum(piles) - 8", games=4000)
        return [it.rules["piles"] for it in (found.best, *found.alternatives)]

    assert offered("win_1=0.58..0.66") == [[6, 2, 2], [0, 5, 5]]
    assert offered("heap=-1..5") == [[6, 2, 2], [2, 6, 2]]


def test_a_fraction_and_a_component_cell_are_tuned(toy):
    found = lm.tune(toy, ["rate", "units.tank.cost"], ["lucky=0.7..", "price=3"], games=20_000)
    assert found.best.met
    assert found.best.rules["units.tank.cost"] == 2
    assert 0.7 < found.best.rules["rate"] <= 0.73


def test_a_target_out_of_reach_shows_the_nearest_and_warns_of_the_bound(cli, toy_folder):
    words = ["tune", toy_folder, "--vary", "boost", "--target", "win_1=0.3", "--games", 5000]
    found = cli(*words, "--json").json
    assert (found["best"]["rules"], found["best"]["met"]) == ({"boost": 5}, False)
    moved = {it["metric"]: it["difference"]["mean"] for it in found["best"]["side_effects"]}
    assert moved["rounds"] == 15
    text = " ".join(cli(*words).out.split())
    assert "No setting meets the target. The nearest is boost=5." in text
    assert "boost=5 is the highest value tried" in text


def test_too_few_games_do_not_confirm_even_a_right_answer(toy):
    found = lm.tune(toy, "coin", "win_1=0.5", games=300)
    assert (found.best.rules, found.best.met) == ({"coin": "fair"}, False)
    assert "may or may not" in found.headline
    assert "to resolve a margin of win_1" in repr(found)


def test_conflicting_targets_give_an_alternative_for_each(toy):
    found = lm.tune(toy, "boost", ["win_1=..0.52", "rounds=..7"], games=20_000)
    assert not found.best.met
    offered = {it.rules["boost"] for it in (found.best, *found.alternatives)}
    assert 5 in offered
    assert offered & {0, 1}
    assert len(found.plot().figure.axes) == 2


def test_a_direction_is_pushed_only_as_far_as_the_bands_allow(toy):
    found = lm.tune(toy, "boost", ["min:win_1", "rounds=..13"], games=5000)
    assert (found.best.rules, found.best.met) == ({"boost": 3}, True)
    assert [(it.rules, it.met) for it in found.alternatives] == [({"boost": 5}, False)]


def test_a_crowd_of_equals_does_not_use_up_the_games_before_one_is_finished(toy):
    found = lm.tune(toy, ["boost=0,5", "salt=1..60"], ["min:win_1", "rounds=..13"], games=4000)
    assert [(it.rules["boost"], it.met) for it in found.alternatives if "rounds" in it.why] == [
        (5, False)
    ]


def test_a_refused_setting_is_skipped_and_mentioned(toy):
    found = lm.tune(toy, "x=10..13", "max:height", games=200)
    assert found.best.rules == {"x": 12}
    assert "13 is unlucky" in repr(found)


def test_the_command_shown_repeats_the_confirmed_figures(cli, toy):
    found = lm.tune(toy.with_rules({"y": 3}), "piles.1", "heap=4", games=500, threads=1)
    again = cli(*shlex.split(found.command)[1:], "--json").json["metrics"]
    assert again["height"]["after"] == found.best.metrics["height"].to_dict()
    assert found.to_json() == lm.tune(found.space.game, "piles.1", "heap=4", games=500).to_json()


def test_out_writes_a_folder_that_plays_the_best_rules(toy, tmp_path):
    start, folder = toy.with_rules({"piles.2": 7}), tmp_path / "tuned"
    for price in (4, 3):  # the second replaces the first
        lm.tune(start, "units.tank.cost", {"price": price}, games=500, out=folder)
    assert lm.load(folder).rules == start.with_rules({"units.tank.cost": 2}).rules
    assert "# A comment of the designer's." in (folder / "rules.toml").read_text()
    lm.tune(folder, "piles.1", "heap=4", games=500, out=folder)
    assert lm.load(folder).rules["piles"] == [6, 7, 2]
    assert lm.load(folder).rules["units.tank.cost"] == 2


def test_out_never_replaces_the_designers_own_work(toy, toy_folder, tmp_path):
    own, edited = shutil.copytree(toy_folder, tmp_path / "own"), tmp_path / "edited"
    lm.tune(toy, "boost", "max:rounds", games=100, out=edited)
    with (edited / "rules.toml").open("a") as file:
        file.write("x = 1\n")
    for folder in (own, edited):
        before = (folder / "rules.toml").read_text()
        with pytest.raises(lm.InputError, match="--force"):
            lm.tune(toy, "boost", "min:rounds", games=10**11, out=folder)
        assert (folder / "rules.toml").read_text() == before


@pytest.mark.parametrize("name", [row["id"] for row in lm.games().content()["games"]])
def test_a_saved_folder_keeps_tables_that_the_designer_replaced(name, tmp_path):
    game = lm.load(name)
    for component, rows in game.components.items():
        for other in (rows[::-1], rows[:-1], rows[1:]):
            try:
                changed = game.with_rules({component: other})
            except lm.InputError:
                continue
            game = changed if changed.components[component] != rows else game
    save_folder(game, tmp_path, "", force=False)
    saved = lm.load(tmp_path)
    assert (saved.rules, saved.components) == (game.rules, game.components)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--vary", "boost"], "say what to aim for"),
        (["--target", "win_1=0.5"], "say what may change"),
        (["--vary", "boost", "--target", "win_1>=0.5"], "rounds=3.."),
        (["--vary", "boost", "--target", "win_1=50"], "0.5 or 50%"),
        (["--vary", "boost", "--target", "rounds=8..3"], "from low to high"),
        (["--vary", "boost", "--target", "rounds=.."], "from low to high"),
        (["--vary", "boost", "--target", "rounds=long"], "is a number"),
        (["--vary", "boost", "--target", "max:round"], "Did you mean `rounds`?"),
        (["--vary", "boost", "--target", "max:rounds", "--target", "min:rounds"], "Keep one"),
        (["--vary", "piles", "--target", "max:heap", "--where", "sum(piles) > 99"], "--where"),
    ],
)
def test_bad_input_is_named(cli, toy_folder, words, message):
    finished = cli("tune", toy_folder, *words)
    assert (finished.code, finished.out) == (2, "")
    assert message in finished.err


def test_a_long_command_stays_on_one_line_to_be_copied(toy):
    found = lm.tune(toy.with_rules({"y": 3}), "piles.1", "heap=4", games=500)
    assert len(found.command) > 100
    assert found.command in repr(found)
