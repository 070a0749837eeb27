import json
import shutil

import pytest

import ludometry as lm


def rules_of(game, vary, **options):
    return [point.rules for point in lm.sweep(game, vary, games=2, **options).points]


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("boost", [0, 1, 2, 3, 4, 5]),
        ("Boost = 2..4", [2, 3, 4]),
        ("boost=4..", [4, 5]),
        ("boost=5,1", [1, 5]),
        (["boost=5", "boost=0..1", "boost=5"], [0, 1, 5]),
        ({"boost": range(1, 6, 2)}, [1, 3, 5]),
        ("coin", ["plain", "bent", "fair"]),
        ("edge", list(range(0, 101, 10))),
        ("edge=0..30", list(range(31))),
        ("rate=0.1..0.3", [n / 100 for n in range(10, 31, 2)]),
        (["piles=1,2,3", "piles=3,2,1"], [[1, 2, 3], [3, 2, 1]]),
        ({"piles": [[1, 2, 3]]}, [[1, 2, 3]]),
        ("piles.2=7..8", [7, 8]),
        ("units.tank.cost=..1", [0, 1]),
    ],
)
def test_a_spec_names_these_values(toy, vary, values):
    assert [value for rules in rules_of(toy, vary) for value in rules.values()] == values


def test_where_keeps_only_the_lists_that_meet_it(toy):
    found = rules_of(toy, "piles", where=["sum(piles) == 4", "piles.1 > piles.2 >= piles[2]"])
    assert sorted(rules["piles"] for rules in found) == [[2, 1, 1], [3, 1, 0], [4, 0, 0]]


def test_a_link_sets_a_rule_which_later_links_and_conditions_see(toy):
    links = ["x = round(30 / boost)", "y = x + units.tank.cost"]
    found = rules_of(toy, "boost=1..4", link=links, where="y < 30 and coin == 'plain'")
    assert [tuple(rules.values()) for rules in found] == [(2, 15, 20), (3, 10, 15), (4, 8, 13)]


def test_each_point_is_what_simulate_gives(cli, toy, toy_folder):
    words = ["--vary", "edge=20,60", "--vary", "players", "--games", 3000, "--json"]
    points = cli("sweep", toy_folder, *words).json["points"]
    assert [tuple(it["rules"].values()) for it in points] == [(20, 2), (20, 3), (60, 2), (60, 3)]
    for point in points:
        run = json.loads(lm.simulate(toy.with_rules(point["rules"]), 3000).to_json())
        assert point["metrics"] == {"win_3": None} | run["metrics"]


def test_a_component_is_varied_over_files(toy, tmp_path):
    files = [tmp_path / "cheap.csv", tmp_path / "dear.csv"]
    for file, cost in zip(files, (1, 9), strict=True):
        file.write_text(f"name,cost\ntank,{cost}\n")
    cheap, dear = lm.sweep(toy, {"units": files}, games=50).points
    assert dear.estimate("price").mean - cheap.estimate("price").mean == pytest.approx(8)


def test_settings_that_cannot_be_played_are_skipped_and_mentioned(toy):
    found = lm.sweep(toy, "x=12..15", link="y = 6 // (15 - x)", games=2)
    assert [point.rules["x"] for point in found.points] == [12, 14]
    assert [rules["x"] for rules, _ in found.skipped] == [13, 15]
    assert "Skipped 2 settings" in repr(found)
    assert "13 is unlucky" in " ".join(repr(found).split())


def test_a_longer_game_is_the_first_side_effect(toy):
    found = lm.sweep(toy, "boost=0..2", "win_1", games=5000)
    moved = [(point.rules, it.metric.name) for point, it in found.side_effects]
    assert moved == [({"boost": 2}, "rounds"), ({"boost": 2}, "win_2")]
    assert found.side_effects[0][1].difference.mean == 6


def test_few_games_do_not_rule_out_side_effects(toy):
    for games, doubted in ((10, True), (1000, False)):
        text = " ".join(repr(lm.sweep(toy, "y=9..11", "height", games=games)).split())
        assert ("too few to rule that out" in text) == doubted


def test_one_number_draws_a_line_two_a_heat_map_and_options_intervals(toy):
    line = lm.sweep(toy, "boost=1..3", "rounds", games=50)
    assert list(line.plot().lines[0].get_ydata()) == list(
        line.frame.query("metric == 'rounds'")["mean"]
    )
    grid = lm.sweep(toy, ["x=40..41", "y=21..23"], "height", games=2000).plot()
    assert grid.images[0].get_array().round().tolist() == [[-3, -2], [-2, -1], [-1, 0]]
    names = lm.sweep(toy, "coin", games=50).plot().get_yticklabels()
    assert [name.get_text() for name in names] == ["plain (today)", "bent", "fair"]


def test_with_nothing_to_vary_parameters_are_ranked_by_one_step(toy):
    found = lm.sweep(toy, metrics=["win_1", "heap", "lucky"], games=20_000)
    first, second, third = found.steps("win_1")[:3]
    assert (first.parameter, first.after, first.origin) == ("coin", "fair", "reading")
    assert (second.parameter, third.parameter) == ("boost", "edge")
    sizes = [abs(step.effect.difference.mean) for step in (first, second, third)]
    assert sizes == pytest.approx([0.2, 0.04, 0.01], rel=0.2)
    heap = found.steps("heap")[0]
    assert (heap.parameter, heap.words[:8]) in [("piles", "entry 1:"), ("piles", "entry 3:")]
    assert found.steps("lucky")[0].after in (0.45, 0.55)
    assert set(found.frame.parameter) == set(toy.rules)
    assert found.plot().get_yticklabels()[0].get_text() == "coin\nplain → fair"


def test_the_ranking_names_the_stand_in_to_replace_first(toy, tmp_path):
    rules = shutil.copytree(toy.code.folder, tmp_path / "toy") / "rules.toml"
    rules.write_text(rules.read_text().replace('key = "name"', 'key = "name"\norigin = "stand-in"'))
    found = lm.sweep(rules.parent, metrics=["price", "rounds"], games=100)
    assert "The stand-in to replace first is units." in found.headline("price")
    assert found.headline("rounds") == "One step in boost moves rounds most."


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--vary", "bost"], "Did you mean `boost`?"),
        (["--vary", "boost=2..9"], "from 0 to 5, not `9`"),
        (["--vary", "boost=4..2"], "from a lower number to a higher"),
        (["--vary", "boost="], "must be a whole number"),
        (["--vary", "coin=1..2"], "is not a number"),
        (["--vary", "piles.4"], "entries 1 to 3"),
        (["--vary", "units"], "is a component"),
        (["--vary", "boost", "--vary", "boost=1"], "both its whole range"),
        (["--vary", "piles", "--vary", "boost"], "at most 2,000 settings"),
        (["--vary", "boost", "--metric", "round"], "Did you mean `rounds`?"),
        (["--vary", "x=13"], "13 is unlucky"),
        (["--vary", "boost", "--where", "boost > 9"], "that --where allows"),
        (["--vary", "boost", "--where", "boost = 2"], "with == for"),
        (["--vary", "boost", "--where", "bost > 2"], "Did you mean `boost`?"),
        (["--vary", "boost", "--where", "open('x')"], "cannot work out"),
        (["--vary", "boost", "--where", "boost.__class__"], "unknown parameter"),
        (["--vary", "boost", "--link", "boost = 2"], "cannot also be varied"),
        (["--vary", "boost", "--link", "x == 2"], "--link takes"),
        (["--where", "boost > 1"], "add --vary"),
    ],
)
def test_bad_input_is_named(cli, toy_folder, words, message):
    finished = cli("sweep", toy_folder, *words)
    assert (finished.code, finished.out) == (2, "")
    assert message in finished.err
