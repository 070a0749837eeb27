import json
import shutil

import pytest

import ludometry as lm


def test_a_change_moves_what_it_should_and_nothing_else(toy):
    found = lm.compare(toy, {"boost": 2}, games=20_000).metrics
    verdicts = {name: it["verdict"] for name, it in found.items() if it["verdict"] != "same"}
    assert verdicts == {"win_1": "lower", "win_2": "higher", "rounds": "higher"}
    assert found["rounds"]["difference"].mean == 6
    wins = found["win_1"]["difference"]
    assert wins.low < -0.08 < wins.high
    # On the same luck, only the 8% of games that change hands add to the error.
    assert wins.se == pytest.approx((0.08 * 0.92 / 20_000) ** 0.5, rel=0.05)


def test_each_side_is_what_simulate_gives(toy):
    found = lm.compare(toy, {"edge": 40}, games=5000, seed=7).metrics
    for side, game in (("before", toy), ("after", toy.with_rules({"edge": 40}))):
        expected = lm.simulate(game, 5000, seed=7).metrics
        assert {name: it[side] for name, it in found.items()} == expected


def test_a_metric_of_only_some_games_is_compared_by_its_two_means(toy):
    prize = lm.compare(toy, {"edge": 40}, games=20_000).metrics["prize"]
    assert prize["difference"].mean == pytest.approx(prize["after"].mean - prize["before"].mean)
    assert prize["difference"].low < -3 < prize["difference"].high


def test_a_metric_that_one_side_lacks_is_null_and_has_no_verdict(toy):
    result = lm.compare(toy, {"players": 3, "edge": 0}, games=500)
    found = json.loads(result.to_json())["metrics"]
    assert found["win_3"]["after"]["n"] == 500
    for name, side in (("win_3", "before"), ("prize", "after")):
        assert [found[name][key] for key in (side, "difference", "verdict")] == [None] * 3
    assert "with no verdict: win_3" in repr(result)
    assert result.frame.set_index("metric").before.isna()["win_3"]


def test_too_few_games_cannot_tell_and_say_how_many_would(toy):
    few = lm.compare(toy, {"salt": 1}, games=100)
    assert few.metrics["win_1"]["verdict"] == "cannot-tell"
    needed = few.metrics["win_1"]["games_needed"]
    assert lm.compare(toy, {"salt": 1}, games=needed).metrics["win_1"]["verdict"] == "same"


def test_two_folders_are_compared_with_set_on_both_and_change_on_the_second(
    cli, toy_folder, tmp_path
):
    other = shutil.copytree(toy_folder, tmp_path / "dearer")
    (other / "units.csv").write_text("name,cost\ntank,8\nscout,1\n")
    words = ["--set", "boost=1", "--change", "x=11", "--games", 200, "--json"]
    found = cli("compare", toy_folder, other, *words).json["metrics"]
    moved = {name: it["difference"]["mean"] for name, it in found.items()}
    assert moved == pytest.approx(dict.fromkeys(moved, 0) | {"price": 3, "height": 1})


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_a_chart_replaces_our_own_file_but_not_the_designers(cli, toy_folder, tmp_path, suffix):
    path = tmp_path / f"chart.{suffix}"
    words = ["compare", toy_folder, "--change", "boost=1", "--games", 100, "--plot", path]
    path.write_text("mine")
    assert (cli(*words).code, path.read_text()) == (2, "mine")
    assert cli(*words, "--force").code == cli(*words).code == 0
    assert suffix.encode() in path.read_bytes()[:300].lower()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "nothing to compare"),
        (["--change", "bost=1"], "Did you mean `boost`?"),
        (["--change", "x=13"], "13 is unlucky"),
        (["--change", "x=1", "--games", "0"], "`games` must be"),
        (["--change", "x=1", "--plot", "chart.gif"], ".png or .svg"),
    ],
)
def test_bad_input_is_named(cli, toy_folder, words, message):
    finished = cli("compare", toy_folder, *words)
    assert (finished.code, finished.out) == (2, "")
    assert message in finished.err


def test_a_comparison_of_folders_says_what_differs(toy_folder, tmp_path):
    other = shutil.copytree(toy_folder, tmp_path / "dearer")
    (other / "units.csv").write_text("name,cost\ntank,8\nscout,1\n")
    found = lm.compare(toy_folder, lm.load(other).with_rules({"x": 11}), games=100)
    assert "Its settings differ in x=11 and the table `units`." in found.blocks()
