"""Steps into minutes, with stand-in seconds and with those that a log has fitted."""

import pytest

import ludometry as lm
from ludometry.analysis.questions.table_time import span_words


def copy_of(base, folder, more=""):
    folder.mkdir()
    (folder / "rules.toml").write_text(f'format = 1\ngame = "{base}"\n{more}\n')
    return lm.load(folder)


def asked(game):
    return lm.ask(game, "table-time", players="baseline", games=400)[0]


def minutes(answer):
    return [answer.evidence[f"minutes at a {it} table"].mean for it in ("quick", "slow")]


def log(path, lengths):
    rows = [f"{play},{who},{who == 'Ann'},{it}" for play, it in enumerate(lengths) for who in PAIR]
    path.write_text("\n".join(["play,player,won,minutes", *rows]))
    return path


PAIR = ("Ann", "Bo")


def test_minutes_are_the_steps_times_their_seconds(tmp_path):
    seconds = "[seconds]\ndecision = [6, 12]\nroll = 30\npiece = [0, 3]"
    answer = asked(copy_of("no-mans-land", tmp_path / "mine", seconds))
    run = lm.simulate("no-mans-land", games=400).metrics
    decisions, rolls, pieces = (run[it].mean for it in ("decisions", "rolls", "pieces_moved"))
    assert minutes(answer) == pytest.approx(
        [decisions / 10 + rolls / 2, decisions / 5 + rolls / 2 + pieces / 20]
    )
    assert "the seconds that you set" in answer.detail
    assert "seconds" not in answer.footing.text


def test_unfitted_seconds_are_called_stand_ins_and_justify_no_fix(tmp_path):
    answer = asked(copy_of("no-mans-land", tmp_path / "mine", "[questions.table-time]\nhigh = 2"))
    assert answer.claim.endswith("which is too long.")
    assert "These are stand-ins" in answer.detail
    assert "for the seconds that a step takes" in answer.footing.text
    assert (answer.rests_on, answer.fix) == ("invented", "")


def test_a_range_that_crosses_the_limit_says_so(tmp_path):
    band = "[questions.table-time]\nlow = 12\nhigh = 60"
    answer = asked(copy_of("no-mans-land", tmp_path / "mine", band))
    assert answer.claim.endswith("though a quick table may finish in under 12.")


def test_a_game_that_counts_only_decisions_says_what_is_missing(pig):
    answer = asked(pig)
    assert "moved pieces add no time of their own" in answer.detail
    assert answer.healthy is None


def test_a_log_fits_the_seconds_so_that_the_answer_gives_its_minutes(tmp_path):
    plays = log(tmp_path / "plays.csv", [50, 55, 60, 60, 65, 70])
    fit = lm.playtest(plays, "no-mans-land", games=400).logs[0].pace
    answer = asked(copy_of("no-mans-land", tmp_path / "mine", fit.toml))
    half = 2.571 * 50**0.5 / 6**0.5  # Student's, for six plays with a variance of 50
    assert minutes(answer) == pytest.approx([60 - half, 60 + half], rel=0.02)
    assert "fitted to the minutes of 6 logged plays" in answer.detail
    assert "seconds" not in answer.footing.text


def test_two_timed_plays_fit_nothing(tmp_path):
    plays = log(tmp_path / "plays.csv", [50, 70, "", ""])
    assert lm.playtest(plays, "no-mans-land", games=400).logs[0].pace is None


@pytest.mark.parametrize(
    ("ends", "words"),
    [
        ((0.2, 0.7), "under a minute"),
        ((0.3, 1.2), "about 1 minute"),
        ((23.6, 83), "about 24 to 85 minutes"),
    ],
)
def test_a_range_is_as_round_as_a_clock(ends, words):
    assert span_words(*ends) == words
