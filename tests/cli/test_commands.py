"""The commands' contract: their JSON, their refusals and the files that they write."""

import inspect
import re
import subprocess
import sys

import pytest
import typer.main

import ludometry as lm
from ludometry.cli import app

GAME = "no-mans-land"
COMMANDS = typer.main.get_command(app).commands
ESTIMATE = {"mean", "low", "high", "se", "n"}


def test_games_and_rules(cli):
    games = cli("games", "--json").json
    assert games["format"] == 1
    assert {"id": GAME, "title": "No Man's Land", "seats": 2, "seat_range": [2, 2]} in games[
        "games"
    ]
    rules = cli("rules", GAME, "--set", "turn_limit=9", "--json").json
    assert rules["parameters"]["turn_limit"] == {
        "value": 9,
        "default": 16,
        "range": [1, 60],
        "origin": "yours",
        "meaning": "Rounds before the retreat",
    }
    assert rules["components"] == {}


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"store"}))
def test_a_commands_options_are_its_twins_keywords(name):
    keywords = inspect.signature(getattr(lm, name)).parameters
    renamed = {"metric": "metrics", "target": "targets", "from": "source", "no-store": "store"}
    renamed |= {"no-browser": "browser"}
    elsewhere = {"set", "change", "column", "json", "plot", "force"}
    options = [it for it in COMMANDS[name].params if it.param_type_name == "option"]
    given = {it.opts[0].removeprefix("--"): it.default for it in options}
    for flag in given.keys() - elsewhere:
        assert renamed.get(flag, flag) in keywords
    for flag in given.keys() & keywords.keys():
        if keywords[flag].default is not inspect.Parameter.empty:
            assert str(given[flag]) == str(keywords[flag].default), flag
    offered = {renamed.get(flag, flag) for flag in given} | {"columns", "wait"}
    assert {it.name for it in keywords.values() if it.kind is it.KEYWORD_ONLY} <= offered


@pytest.mark.parametrize("name", ["compare", "sweep", "tune", "ask", "exploit", "report"])
def test_every_study_can_pass_the_store_by(cli, name):
    assert "--no-store" in cli(name, "--help").out


def test_no_mans_land_odds(cli):
    odds = cli("odds", GAME, "crossing", "seat=1", "--trials", 5000, "--json").json
    assert [outcome["value"] for outcome in odds["outcomes"]] == [0, 1]
    assert odds["mean"]["exact"] == pytest.approx((8 / 9) ** 3)
    assert set(odds["mean"]["simulated"]) == set(odds["outcomes"][0]["simulated"]) == ESTIMATE
    assert odds["timing"]["trials"] == odds["mean"]["simulated"]["n"] == 5000
    assert re.search(r"home \(1\) +70.2332% .* █{24}", cli("odds", GAME, "crossing").out)
    assert "barrage" in cli("odds", GAME).out
    assert "barrage" in set(lm.odds(GAME).frame["name"])


def test_simulate_and_replay_take_a_designers_folder(cli, pig):
    run = cli(
        "simulate", pig, "--games", 1, "--players", "timid,random", "--seed", 3, "--json"
    ).json
    assert (run["seed"], run["games"], run["players"]) == (3, 1, ["timid", "random"])
    assert run["rules"] == {"goal": 100, "hold_at": 20}
    assert set(run["timing"]) == {"seconds", "decisions"}
    assert run["metrics"]["rounds"]["low"] is None
    told = cli("replay", pig, "--players", "timid,random", "--seed", 3, "--json").json
    assert told["metrics"] == {name: found["mean"] for name, found in run["metrics"].items()}
    assert told["events"][0].keys() == {"round", "seat", "text"}
    assert "declares none" in cli("odds", pig).out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate no-man-land", "Did you mean `no-mans-land`"),
        (f"simulate {GAME} --set turn_limt=3", "Did you mean `turn_limit`"),
        (f"simulate {GAME} --set turn_limit=61", "from 1 to 60"),
        (f"simulate {GAME} --set turn_limit", "name=value"),
        (f"simulate {GAME} --set turn_limit=3 --set turn_limit=4", "both"),
        (f"simulate {GAME} --players gamblr", "Did you mean `gambler`"),
        (f"simulate {GAME} --players random,random,random", "2 seats"),
        (f"simulate {GAME} --players search:0", "search:200"),
        (f"simulate {GAME} --players baseline:no=fly", "kind of action"),
        (f"simulate {GAME} --games 0", "`games` must be"),
        (f"simulate {GAME} --games -5", "`games` must be"),
        (f"simulate {GAME} --seed -1", "`seed` must be"),
        (f"simulate {GAME} --threads 0", "`threads` must be"),
        (f"simulate {GAME} --effort huge", "quick, standard, thorough"),
        (f"simulate {GAME} --games 5 --precision win_1=0.1", "not both"),
        (f"simulate {GAME} --precision wins=0.1", "unknown metric"),
        (f"simulate {GAME} --precision win_1=0", "above 0"),
        (f"simulate {GAME} --games 1000000000 --out mine.txt/run.csv", "is a file"),
        (f"simulate {GAME} --out run.xls", ".parquet or .csv"),
        (f"odds {GAME} shel", "Did you mean `shell`"),
        (f"odds {GAME} crossing column=4", "from 0 to 3"),
        (f"odds {GAME} crossing colum=1", "Did you mean `column`"),
        (f"odds {GAME} shell --trials 0", "`trials` must be"),
        (f"replay {GAME} --index -1", "`index` must be"),
        (f"report {GAME} --out mine.txt", "is a file"),
        (f"report {GAME} --format pdf", "html, md"),
        (f"report {GAME} --games 0", "`games` must be"),
        ("new mine --code", "--from"),
        ("rules .", "has no rules.toml"),
    ],
)
def test_bad_input_exits_2_with_one_message(cli, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_text("notes")
    done = cli(*words.split())
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


@pytest.mark.parametrize(
    ("command", "name"), [("simulate", "a.csv"), ("simulate", "a.parquet"), ("replay", "a.html")]
)
def test_only_our_own_files_are_replaced_without_force(cli, pig, tmp_path, command, name):
    path = tmp_path / name
    path.write_text("my notes")
    assert "--force" in cli(command, pig, "--out", path).err
    assert path.read_text() == "my notes"
    assert cli(command, pig, "--out", path, "--force").code == 0
    assert cli(command, pig, "--out", path).code == 0


def test_new_never_overwrites_a_designers_edits(cli, tmp_path):
    assert cli("new", tmp_path).code == cli("new", tmp_path).code == 0
    (tmp_path / "game.py").write_text("# mine")
    assert cli("new", tmp_path).code == cli("new", tmp_path, "--from", GAME, "--force").code == 2
    assert (tmp_path / "game.py").read_text() == "# mine"


def test_a_designers_text_stays_text_in_a_report(pig, tmp_path):
    nasty = "<script>alert(1)</script> $x_1$ *bold*"
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/game.py").write_text((pig / "game.py").read_text())
    rules = (
        (pig / "rules.toml")
        .read_text()
        .replace('"Pig"', f'"{nasty}"')
        .replace('"Rounds"', f'"{nasty}"')
    )
    (tmp_path / "mine/rules.toml").write_text(rules)
    lm.report(tmp_path / "mine", tmp_path, players="baseline", effort="quick", games=500)
    for name in ("mine.html", "index.html"):
        page = (tmp_path / name).read_text(encoding="utf-8")
        assert "<script>alert" not in page
        assert "&lt;script&gt;alert(1)&lt;/script&gt; $x_1$ *bold*" in page
        assert not re.search(r'(src|href)="(https?:)?//', page)


def test_every_result_has_a_frame_a_plot_and_displays(pig):
    for result in (lm.games(), lm.rules(pig), lm.simulate(pig, 50), lm.replay(pig)):
        assert len(result.frame) > 0
        assert result.plot().has_data() or result.plot().texts
        assert result.to_json().startswith('{\n  "format": 1')
        assert "<" in result._repr_html_()


def test_help_games_and_rules_import_neither_numba_nor_matplotlib():
    script = """
import sys
from ludometry.cli import main
from ludometry.analysis.model.loading import built_in_ids
rules = [["rules", game] for game in built_in_ids()]
for words in [["--help"], ["simulate", "--help"], ["games"], *rules]:
    try:
        main(words)
    except SystemExit as stopped:
        assert not stopped.code
print("loaded:", sorted({"numba", "matplotlib"} & set(sys.modules)))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.endswith("loaded: []\n")


def test_rules_names_the_metrics_that_a_target_may_use(cli):
    assert "Seat 2's share of wins" in cli("rules", GAME).out
