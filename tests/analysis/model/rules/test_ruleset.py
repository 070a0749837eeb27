"""Parameters, components and designers' folders, on a small made-up game."""

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.analysis.model.players import pack_players, seat_players

RULES = """
[parameters]
size = { default = 3, range = [1, 9], origin = "rulebook" }
ratio = { default = 0.5, range = [0.0, 2.0] }
open = { default = false }
mode = { default = "all-in", options = ["all-in", "pass", "2-up"], origin = "reading" }
piles = { default = [3, 1], length = [1, 3], range = [0, 9] }
team = { default = ["ant"], length = [1, 2], options_from = "units" }
coins = { length = [1, 2], range = [0, 20], cells = { component = "bag", rows = [
    { kind = "coin", value = 1 }, { kind = "coin", value = 2 } ] } }

[components.units]
file = "units.csv"
origin = "stand-in"
key = "name"
columns.name = { text = true }
columns.cost = { range = [1, 5], tunable = true }

[components.bag]
file = "bag.csv"
count = "count"
columns.kind = { options = ["coin", "gem"], spellings = { jewel = "gem" } }
columns.value = { range = [1, 2], optional = true }
columns.count = { default = 1, range = [0, 99], headers = ["qty"] }
"""


@pytest.fixture
def game(pig, tmp_path):
    code = (pig / "game.py").read_text()
    code += "\nfrom ludometry.kit import RulesError\ndef prepare(rules, parts):\n"
    code += "    if rules.size == 9:\n        raise RulesError('nine is too many')\n"
    files = {
        "game.py": code,
        "rules.toml": RULES,
        "units.csv": "name,cost\nAnt,1\nStag Beetle,4\n",
        "bag.csv": "kind,value,count\ncoin,1,5\ngem,,2\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return lm.load(tmp_path)


def test_text_and_python_values_mean_the_same(game):
    typed = {"Size": " 4", "ratio": "1.5", "open": "Yes", "mode": "All_In", "piles": "[5, 3,1]"}
    python = {"size": 4, "ratio": 1.5, "open": True, "piles": (5, 3, 1)}
    assert game.with_rules(typed).rules == game.with_rules(python).rules != game.rules


def test_a_changed_value_is_yours_and_the_original_is_untouched(game):
    changed = game.with_rules({"mode": "pass", "piles.2": 7, "size": 3})
    assert [changed.origin(name) for name in ("mode", "piles", "size")] == [
        "yours",
        "yours",
        "rulebook",
    ]
    assert (changed.rules["piles"], game.rules["piles"], game.origin("mode")) == (
        [3, 7],
        [3, 1],
        "reading",
    )


def test_the_record_holds_options_lists_and_rows(game):
    changed = game.with_rules({"mode": "2-up", "team": "stag beetle,ant"})
    rules = kit.Record.over(changed.packed[0])
    assert (rules.mode._2_up, rules.mode.pass_, rules.mode.index) == (True, False, 2)
    assert (rules.piles.tolist(), rules.piles_count, rules.team.tolist()) == ([3, 1, 0], 2, [1, 0])
    assert changed.packed.dtype == game.packed.dtype


def test_a_dotted_name_is_a_cell(game):
    changed = game.with_rules({"units.stag_beetle.cost": "2"})
    assert changed.components["units"][1] == {"name": "stag_beetle", "cost": 2}
    assert (changed.origin("units"), changed.origin("units.ant.cost")) == ("yours", "stand-in")


def test_a_parameter_can_stand_for_counts(game, tmp_path):
    assert game.rules["coins"] == [5]
    assert game.with_rules({"coins": "0,4"}).components["bag"] == [
        {"kind": "coin", "value": 2, "count": 4},
        {"kind": "gem", "value": None, "count": 2},
    ]
    (tmp_path / "mine.csv").write_text("Qty;Kind;Value\n;Jewel;\n2;coin;2\n;coin;2\n")
    assert game.with_rules({"bag": tmp_path / "mine.csv"}).rules["coins"] == [0, 3]
    with pytest.raises(lm.InputError, match="given too"):
        game.with_rules({"coins": [1], "bag": tmp_path / "mine.csv"})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sise": 1}, "Did you mean `size`"),
        ({"size": 10}, "from 1 to 9"),
        ({"size": 2.5}, "whole number"),
        ({"size": True}, "whole number"),
        ({"ratio": float("nan")}, "from 0.0 to 2.0"),
        ({"size": 9}, "cannot be played: nine is too many"),
        ({"size.1": 1}, "not a list"),
        ({"piles.3": 1}, "entries 1 to 2"),
        ({"piles": "1,2,3,4"}, "1 to 3 entries"),
        ({"open": "maybe"}, "true or false"),
        ({"team": "moth"}, "unknown option `moth`"),
        ({"units": [{"name": "moth", "cost": 1}]}, "unknown option `ant`"),
        (
            {"units": [{"name": "ant", "cost": 1}, {"name": "Ant", "cost": 2}]},
            "row 2: `ant` is also",
        ),
        ({"bag": [{"kind": "coin", "count": -1}]}, "bag, row 1: `count` must be"),
        ({"bag": 5}, "takes a file"),
    ],
)
def test_a_bad_change_is_refused_with_its_cause(game, changes, message):
    with pytest.raises(lm.InputError, match=message):
        game.with_rules(changes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[rules\n", "not valid TOML.*line 2"),
        ("[rules]\nshell_wrap = reroll", "straight quotes"),
        ("[rules]\nturn_limt = 3", "rules.toml: .*Did you mean `turn_limit`"),
        ("turn_limt = 3", "Did you mean `turn_limit`"),
        ("format = 2", "Upgrade"),
        ("kit = 2", "Upgrade"),
        ("[parameters.field_size]\nrange = [3, 9]", "beside the code"),
        ("[metrics.fun]\nlabel = 'Fun'\nmargin = 1", "unknown metric"),
        ("[metrics.tie]\nmargin = -1", "metrics.tie.margin"),
        ("[styles.odd]\nweigths = {}", "Did you mean `weights`"),
        ("metrics = 3", "is a table"),
    ],
)
def test_a_bad_folder_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "rules.toml").write_text(f'game = "no-mans-land"\n{text}')
    with pytest.raises(lm.InputError, match=message):
        lm.load(tmp_path)


def test_a_folder_changes_rules_margins_and_styles(tmp_path):
    (tmp_path / "rules.toml").write_bytes(
        'game = "No-Mans-Land"\r\ndie_sides = 8\r\n[rules]\r\nturn_limit = 9\r\n'
        "[metrics.tie]\r\nmargin = 0.5\r\n[styles.mine]\r\nweights.caution = 9\r\n".encode("utf-16")
    )
    game = lm.load(tmp_path)
    assert (game.name, game.rules["die_sides"], game.rules["turn_limit"]) == (tmp_path.name, 8, 9)
    assert (game.metrics["tie"].margin, game.spec.styles["mine"].weights) == (0.5, {"caution": 9})


def test_what_a_designer_declares_is_theirs_and_names_are_shown_as_typed(game):
    assert (game.origin("ratio"), game.origin("bag")) == ("yours", "yours")
    changed = game.with_rules({"units": [{"name": it, "cost": 1} for it in ("Ant", "-2 pearls")]})
    listing = lm.rules(changed)
    assert [row["name"] for row in listing.content()["components"]["units"]] == ["Ant", "-2 pearls"]
    assert "-2 pearls" in str(listing)


def test_a_weight_may_name_a_row(game):
    folder = game.code.folder
    weight = '[weights.pet]\ndefault = "ant"\noptions_from = "units"\n'
    (folder / "rules.toml").write_text(RULES + weight)
    game = lm.load(folder)
    packed = pack_players(game, seat_players(game, "baseline,baseline:pet=Stag Beetle"))
    assert packed["weights"]["pet"].tolist() == [0, 1]
