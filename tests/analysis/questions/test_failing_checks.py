"""A game that fails under another reading is still answered for, and the failure is told."""

import json
import shlex
import shutil
from functools import partial

import pytest

import ludometry as lm
from ludometry.analysis.measure.study import Study
from ludometry.analysis.reports.influence import influence

ask_casually = partial(lm.ask, players="baseline")

READING = """
[parameters.busting]
default = "usual"
options = ["usual", "broken"]
origin = "reading"
"""
MISTAKE = "state.busts += 1 + state.score[seat + 2 * rules.busting.broken] // 9999"


@pytest.fixture(scope="module")
def game(pig, tmp_path_factory):
    folder = shutil.copytree(pig, tmp_path_factory.mktemp("failing") / "pig")
    rules, code = folder / "rules.toml", folder / "game.py"
    rules.write_text(rules.read_text() + READING)
    code.write_text(code.read_text().replace("state.busts += 1", MISTAKE))
    return lm.load(folder)


def test_the_answer_names_the_reading_and_the_seed_and_its_command_repeats_it(game, cli):
    answers = ask_casually(game, "length", effort="quick", games=400, seed=7)
    (answer,) = json.loads(answers.to_json())["answers"]
    assert answer["verdict"].startswith("A typical game lasts")
    assert "players=timid" in answer["checked"]
    assert "busting=broken, where the game failed" in answer["not_checked"]
    (failure,) = answer["failures"]
    assert failure["text"].startswith("The game failed with busting=broken and baseline bots")
    assert "on seed 7: " in failure["text"]
    assert failure["command"] in repr(answers)
    again = cli(*shlex.split(failure["command"])[1:])
    assert again.code == 2
    assert again.err.endswith(failure["text"].partition("seed 7: ")[2] + "\n")


def test_a_failure_under_the_rules_that_were_asked_about_is_an_error(game):
    with pytest.raises(lm.InputError, match=r"(?s)game.py, line \d+.*To repeat it: ludometry"):
        ask_casually(game.with_rules({"busting": "broken"}), "length", games=100)


def test_the_table_of_open_rules_goes_on_without_it(game):
    rows = [" ".join(row) for row in influence(Study(game, effort="quick", games=40)).rows]
    assert any("hold_at=" in row for row in rows)
    (failure,) = (row for row in rows if "The game failed with busting=broken" in row)
    assert "--set busting=broken" in failure
