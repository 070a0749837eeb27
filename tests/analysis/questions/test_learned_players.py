"""Advice from learned players, in small games whose best play is known."""

import json
import shutil

import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.measure.learners import brain_for
from ludometry.analysis.measure.twins import pooled
from ludometry.analysis.stats.estimates import estimate

# Seat 1 picks a door, which wins with its chance. The script always picks the plain one.
DOORS = """
def play(table):
    first, second = table.players
    door = first.choose("Which door?", ["plain", "secret"])
    table.record("secrets", door == "secret")
    chance = table.rules.secret if door == "secret" else 50
    return first if table.roll(100) <= chance else second

BOTS = {"baseline": lambda table, player, question, options: "plain"}
"""
RULES = """
format = 1
learning_decisions = 6000
parameters.secret = { default = 70, range = [40, 100], origin = "rulebook" }
actions = { plain = "take the plain door", secret = "take the secret door" }
"""


@pytest.fixture(scope="module")
def doors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("doors")
    (folder / "game.py").write_text(DOORS)
    (folder / "rules.toml").write_text(RULES)
    return folder


@pytest.fixture(scope="module")
def seat(doors):
    return lm.ask(doors, "seat", games=1000, threads=1)[0]


def test_practised_players_find_an_advantage_that_the_script_does_not(doors, seat):
    assert (seat.claim, seat.played_by) == ("Seat 1 has the advantage.", "practised")
    assert seat.evidence["win_1"].mean == pytest.approx(0.7, abs=0.05)
    assert "--players" not in seat.command
    casual = lm.ask(doors, "seat", players="baseline", games=1000, threads=1)[0]
    assert casual.healthy is not False
    assert "--players baseline" in casual.command


def test_a_verdict_rests_on_two_learners_who_share_the_games(seat):
    whole, *each = (seat.evidence[f"win_1{it}"] for it in ("", ", learner 1", ", learner 2"))
    assert [it.n for it in (whole, *each)] == [1000, 500, 500]
    assert all(whole.low <= it.mean <= whole.high for it in each)
    assert seat.support_text.startswith("Two learners, trained apart, give")


def test_an_interval_holds_both_learners_however_many_games_they_play():
    samples = [np.arange(100_000) % 100 < wins for wins in (40, 60)]
    found = pooled(samples, lambda it: estimate(it, share=True), (0, 1))
    assert (found.mean, found.se) == pytest.approx((0.5, 0.1))
    assert found.low < 0.4 < 0.6 < found.high


def test_an_answer_says_where_casual_players_differ(doors, tmp_path):
    folder = shutil.copytree(doors, tmp_path / "doors")
    own = '[questions.secrets]\nfigure = "secrets"\nlabel = "Secret doors"\nlow = 0.5'
    (folder / "rules.toml").write_text(RULES + own)
    answer = lm.ask(folder, "secrets", games=400, threads=1)[0]
    assert (answer.healthy, answer.depends_on) == (True, ["players"])
    assert "for practised players; for casual ones it is 0" in answer.detail


def test_a_style_named_learned_keeps_its_meaning(pig, tmp_path, cli):
    folder = shutil.copytree(pig, tmp_path / "pig")
    with (folder / "rules.toml").open("a") as rules:
        rules.write("\n[styles.learned]\nweights = { hold_at = 5 }\n")
    assert cli("ask", folder, "length", "--games", 50, "--json").json["players"] == ["baseline"] * 2
    own = lm.ask(folder, "length", players="learned", games=50)[0]
    assert own.played_by == ""
    assert "--players learned" in own.command


def test_doubts_about_a_learner_reach_every_answer(doors, monkeypatch):
    monkeypatch.setattr("ludometry.analysis.measure.study.doubts_about", lambda *_: ["Unsettled."])
    answers = lm.ask(doors, ["length", "skill"], games=64, threads=1)
    assert [it["caveats"] for it in json.loads(answers.to_json())["answers"]] == [
        ["Unsettled."]
    ] * 2
    assert "Unsettled." in answers[0]._repr_html_()


def test_exploit_tells_what_a_learner_does_differently(doors):
    found = lm.exploit(doors, games=1200, threads=1).learned
    assert found.gain.mean == pytest.approx(0.1, abs=0.04)  # 20 points, in one seat of the two
    assert "take the secret door (0.5 times, not 0.0)" in found.text


def test_a_patch_is_measured_by_learners_who_have_practised_it(doors, monkeypatch):
    trained = []

    def noting(study, game, player):
        trained.append((game.rules["secret"], str(player)))
        return brain_for(study, game, player)

    monkeypatch.setattr("ludometry.analysis.questions.scenarios.brain_for", noting)
    folder = doors.with_name("wide doors")
    shutil.copytree(doors, folder)
    bands = "questions = { seat = { low = -0.09, high = 0.09 }, skill = { high = 0.1 } }"
    (folder / "rules.toml").write_text(RULES + bands)
    found = lm.balance(folder, games=1500, effort="quick", threads=1)
    assert found.rules["secret"] in (56, 49)  # the script, who wins 50%, would see no fault
    learners = ("learned", "learned:seed=2")
    assert set(trained) == {(it, who) for it in (70, found.rules["secret"]) for who in learners}
