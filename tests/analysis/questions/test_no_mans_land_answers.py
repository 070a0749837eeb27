"""Answers follow the rules, and their support follows the other readings."""

from functools import partial

import pytest

import ludometry as lm
from ludometry.analysis.measure.study import Study
from ludometry.analysis.play.compiled_match import CompiledMatch
from ludometry.analysis.questions import answer_all

ask_casually = partial(lm.ask, players="baseline")

GAME = "no-mans-land"
CASUAL = ("--players", "baseline")


def ask(question, changes=None, **how):
    return ask_casually(lm.load(GAME).with_rules(changes or {}), question, effort="quick", **how)[0]


@pytest.fixture(scope="module")
def trench():
    return ask("trench-side")


def test_the_trench_that_takes_fewer_shells_is_found_to_be_better(trench):
    assert trench.claim == "Seat 2's trench is the better one."
    assert trench.evidence["win_1"].high < 0.48
    assert trench.healthy is False
    assert trench.importance == pytest.approx((0.48 - trench.evidence["win_1"].mean) / 0.02)


def test_the_bias_depends_on_the_reading_of_the_shell_die_alone(trench):
    assert (trench.support, trench.depends_on) == ("depends", ["shell_wrap"])
    assert {"players=dodger", "scoring=ranks", "turn_limit=12"} <= set(trench.checks.checked)


def test_the_fix_is_measured_on_other_games_than_those_that_picked_it(trench):
    assert trench.remedy.rules == {"shell_wrap": "reroll"}
    picked = trench.evidence["win_1 with shell_wrap=reroll"]
    fresh = trench.evidence["win_1 with shell_wrap=reroll, afresh"]
    assert 0.48 <= fresh.low < fresh.high <= 0.52
    assert fresh.mean != picked.mean


def test_rerolling_makes_the_sides_equal_within_the_margin():
    answer = ask("trench-side", {"shell_wrap": "reroll"})
    assert (answer.claim, answer.fix) == ("Neither trench is better.", "Leave it alone.")
    assert (answer.healthy, answer.importance) == (True, 0)
    assert "--set shell_wrap=reroll" in answer.command


def test_a_stronger_player_in_one_seat_is_not_taken_for_a_better_trench():
    answer = ask("trench-side", {"shell_wrap": "reroll"}, players="baseline,gambler")
    assert answer.claim == "Neither trench is better."


def test_a_six_sided_die_shells_one_cell_of_four_by_four_four_times_as_often():
    answer = ask("shell-map")
    assert "4 times as often" in answer.claim
    assert answer.evidence["worst cell against an even share"].mean == pytest.approx(16 / 9)
    assert ask("shell-map", {"field_size": 6}).claim == "Shells fall evenly."


def test_a_few_games_cannot_tell_and_say_how_many_would():
    answer = ask("seat", {"shell_wrap": "reroll"}, games=100)
    assert (answer.support, answer.healthy, answer.fix) == ("cannot-tell", None, "")
    assert answer.checks.games_needed > 2401  # an interval of 2 points either way


def test_only_headline_answers_are_tried_on_searchers_below_thorough(trench):
    assert "players who search ahead" not in trench.checks.not_checked
    assert "players who search ahead" in ask("knock-out", games=500).checks.not_checked
    thorough = ask_casually(GAME, "knock-out", games=130, effort="thorough")[0]
    assert "players who search ahead" not in thorough.checks.not_checked


def test_questions_on_one_study_share_their_games(monkeypatch):
    played, play = [], CompiledMatch.play

    def counting(match, games):
        players = tuple(map(str, match.players))
        played.extend((repr(match.game.rules), players, match.seed, it) for it in games)
        return play(match, games)

    monkeypatch.setattr(CompiledMatch, "play", counting)
    study = Study(lm.load(GAME), games=400, effort="quick")
    for question in ("knock-out", "lone-soldier", "turn-limit"):
        answer_all(study, [question])
    assert len(played) == len(set(played)) > 400


def test_threads_change_no_answer():
    one, two = (ask("knock-out", games=600, threads=it).to_json() for it in (1, 2))
    assert one == two


def folder_with(tmp_path, text):
    (tmp_path / "rules.toml").write_text(f'game = "{GAME}"\n{text}')
    return tmp_path


def test_a_designers_band_replaces_ours(tmp_path):
    folder = folder_with(tmp_path, "[questions.knock-out]\nhigh = 0.9")
    answer = ask_casually(folder, "knock-out", games=500, effort="quick")[0]
    assert answer.healthy
    assert "healthy is at most 90%" in answer.detail


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[questions.knockout]\nhigh = 0.5", "Did you mean `knock-out`?"),
        ("[questions.knock-out]\nhihg = 0.5", "Did you mean `high`?"),
        ("[questions.knock-out]\nlow = 0.5", "no higher than `high`"),
        ("[questions.knock-out]\nhigh = 20", "write 0.2 for 20%"),
    ],
)
def test_a_mistake_in_a_band_is_named(cli, tmp_path, text, message):
    finished = cli("ask", folder_with(tmp_path, text), "knock-out", "--games", 50, *CASUAL)
    assert (finished.code, finished.out) == (2, "")
    assert message in finished.err


def test_the_command_prints_json_and_saves_the_chart(cli, tmp_path):
    chart = tmp_path / "chart.png"
    found = cli(
        "ask", GAME, "shell-map", *CASUAL, "--effort", "quick", "--json", "--plot", chart
    ).json
    (answer,) = found["answers"]
    assert found["format"] == 1
    assert {"id", "question", "verdict", "support", "depends_on", "evidence"} <= set(answer)
    assert all(set(it) == {"mean", "low", "high", "se", "n"} for it in answer["evidence"].values())
    assert chart.read_bytes().startswith(b"\x89PNG")


def test_a_misspelt_question_gets_the_nearest(cli):
    finished = cli("ask", GAME, "trench-sde")
    assert finished.code == 2
    assert "Did you mean `trench-side`?" in finished.err
