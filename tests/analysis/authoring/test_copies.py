"""A copy of a built-in game's code goes on as it was, whatever is added to the installed game."""

import hashlib
import shutil
from pathlib import Path

import pytest

import ludometry as lm
from ludometry.analysis.learning.keeping import kept, player_key
from ludometry.analysis.measure.odds import exact_odds
from ludometry.analysis.model import loading
from ludometry.analysis.model.players import seat_players
from ludometry.analysis.questions.criteria import Question, questions_of
from ludometry.analysis.reports import running
from ludometry.analysis.studies.saving import save_folder
from ludometry.notebook import Study

STORED = Path(__file__).parents[2] / "stored"
ADDED = """
[parameters.mud]
default = 1
range = [0, 3]
[components.weather]
file = "weather.csv"
columns.rain = { range = [0, 9] }
[metrics.puddles]
label = "Puddles"
margin = 1
[styles.wader]
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Installs a No Man's Land with more declared, and another default."""

    def install():
        home = shutil.copytree(loading.data_folder("no-mans-land"), tmp_path / "new/no_mans_land")
        text = (home / "rules.toml").read_text("utf-8")
        assert "default = 16\n" in text
        (home / "rules.toml").write_text(text.replace("default = 16\n", "default = 9\n") + ADDED)
        (home / "weather.csv").write_text("rain\n1\n")
        monkeypatch.setattr(loading, "DATA", home.parent)
        (tmp_path / "rules.toml").write_text('game = "no-mans-land"')
        assert {"mud": 1, "turn_limit": 9}.items() <= lm.load(tmp_path).rules.items()

    loading.built_in_ids()
    yield install
    loading.built_in_spec.cache_clear()


@pytest.fixture
def copy(tmp_path):
    lm.new(tmp_path / "copy", "no-mans-land", code=True)
    return tmp_path / "copy"


def declared(game):
    return game.rules, game.components, list(game.metrics), list(game.spec.styles)


def test_the_first_releases_copy_of_no_mans_land_plays_as_it_did(next_release):
    next_release()
    game = lm.load(STORED / "copied-1")
    assert (game.rules["turn_limit"], "mud" in game.rules) == (16, False)
    assert not {"puddles", "rolls"} & set(game.metrics)
    assert lm.simulate(game, 4000).metrics["win_1"].mean == pytest.approx(0.38, abs=0.025)


def test_a_new_copy_is_untouched_by_the_next_release(copy, next_release):
    before = declared(lm.load(copy))
    assert before == declared(lm.load("no-mans-land"))
    next_release()
    assert declared(lm.load(copy)) == before


def test_the_first_releases_declarations_are_never_edited():
    paths = sorted((loading.DATA / "first_release").glob("*/*"), key=Path.as_posix)
    text = "".join(path.read_text("utf-8") for path in paths)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "59e32fc3fc1e00f8"


@pytest.mark.parametrize("name", loading.built_in_ids())
def test_an_unchanged_copy_has_the_games_own_trained_player_and_bands(name, tmp_path):
    lm.new(tmp_path, name, code=True)
    copied, installed = lm.load(tmp_path), lm.load(name)
    player = seat_players(copied, "learned")[0]
    assert kept(copied, player, player_key(copied, player)) is not None
    assert (copied.base, copied.spec) == (name, installed.spec)
    assert "[questions" not in (tmp_path / "original/rules.toml").read_text("utf-8")


def test_an_edited_table_is_the_designers_own(tmp_path):
    lm.new(tmp_path, "fallout-war", code=True)
    rows = (tmp_path / "deck.csv").read_text().splitlines()
    (tmp_path / "deck.csv").write_text("\n".join(rows[:-1]))
    assert lm.load(tmp_path).origin("deck") == "yours"


def test_a_tuned_copy_stands_alone_too(copy, tmp_path):
    save_folder(lm.load(copy).with_rules({"turn_limit": 5}), tmp_path / "tuned", "", False)
    shutil.rmtree(copy)
    tuned = lm.load(tmp_path / "tuned")
    assert (tuned.base, tuned.rules["turn_limit"]) == ("no-mans-land", 5)


def test_a_copy_that_has_lost_its_declarations_says_so(copy):
    shutil.rmtree(copy / "original")
    with pytest.raises(lm.InputError, match=r"original.rules\.toml is missing"):
        lm.load(copy)


def test_a_question_about_a_later_rule_does_not_apply_to_a_copy(monkeypatch):
    muddy = Question("mud", "Too muddy?", lambda scenario: scenario.rules["mud"])
    monkeypatch.setitem(questions_of(lm.load("no-mans-land")).asked, "mud", muddy)
    (answer,) = lm.ask(STORED / "copied-1", "mud", players="baseline", games=10).answers
    assert (answer.healthy, "does not fit this copy" in answer.detail) == (None, True)
    with pytest.raises(KeyError):  # in the game that it was written for, that is our mistake
        lm.ask("no-mans-land", "mud", players="baseline", games=10)


def test_exact_odds_that_read_a_later_rule_are_unknown_for_a_copy(monkeypatch):
    from ludometry.analysis.games.no_mans_land.odds import EXACT

    game = lm.load(STORED / "copied-1")
    assert exact_odds(game, "crossing", {})
    monkeypatch.setitem(EXACT, "crossing", lambda game, _: {game.rules["mud"]: 1})
    assert exact_odds(game, "crossing", {}) is None


def test_a_finding_about_a_later_rule_is_left_out_of_a_copys_report(tmp_path, monkeypatch):
    from nbformat import v4, write

    cells = [v4.new_markdown_cell("## Mud"), v4.new_code_cell("game.with_rules({'mud': 2})")]
    cells.append(v4.new_code_cell("from ludometry.notebook import Section; Section('', ['End'])"))
    write(v4.new_notebook(cells=cells), tmp_path / "no_mans_land.ipynb")
    monkeypatch.setattr(running, "NOTEBOOKS", tmp_path)
    report = running.run_notebook(Study(lm.load(STORED / "copied-1"), "baseline", games=10))
    assert "does not fit this copy (unknown parameter `mud`" in repr(report[-1].parts)


def test_a_stored_copy_with_its_own_declarations_opens(next_release):
    next_release()
    game = lm.load(STORED / "copied-2")
    assert (game.base, game.rules["turn_limit"], "mud" in game.rules) == ("no-mans-land", 16, False)
