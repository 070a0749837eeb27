"""The logs here are simulated, so that the bots and rules behind them are known."""

import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.stats.chance import Chance

GAME = "no-mans-land"
LOGGED = ["win_1", "score_1", "score_2", "rounds", "tie", "shells", "revived", "infirmary"]


@pytest.fixture(autouse=True)
def without_learners(monkeypatch):
    monkeypatch.setattr("ludometry.analysis.playtests.inference.model.LEARNERS", ())


def games(count, players="baseline", seed=2, **rules):
    return lm.simulate(lm.load(GAME).with_rules(rules), count, players=players, seed=seed).frame


def sheet(frame, first=0, **more):
    """A row per player, with the play's own numbers on the first of them."""
    lines = [",".join(["play,player,seat,score,won,hits,rounds,shells,revived", *more])]
    for number, row in enumerate(frame.itertuples(), start=first):
        whole = ",".join(map(str, [row.rounds, row.shells, row.revived, *more.values()]))
        lines.append(f"{number},Ann,1,{row.score_1},{row.win_1},{row.hits_1},{whole}")
        lines.append(f"{number},Bo,2,{row.score_2},{row.win_2},{row.hits_2}")
    return "\n".join(lines) + "\n"


@pytest.fixture
def compared(tmp_path):
    def compared(text, game=GAME):
        (tmp_path / "log.csv").write_text(text)
        return lm.playtest(tmp_path / "log.csv", game, games=2000)

    return compared


def ruled_out(model, logs):
    """The share of logs for which the model is ruled out."""
    chance = Chance([logs[0]], [model], seed=1)
    return np.mean([chance.fit([log]).chance <= 0.05 for log in logs])


@pytest.fixture(scope="module")
def baseline():
    return games(20_000, seed=1)[LOGGED].to_numpy()


@pytest.mark.parametrize(("plays", "logs"), [(12, 1000), (200, 300)])
def test_the_bots_that_made_a_log_are_ruled_out_once_in_twenty(baseline, plays, logs):
    made = games(plays * logs)[LOGGED].to_numpy().reshape(logs, plays, -1)
    slack = 2 * (0.05 * 0.95 / logs) ** 0.5
    assert 0.01 < ruled_out(baseline, made) <= 0.05 + slack


def test_twelve_plays_leave_close_styles_undecided(baseline):
    made = games(12 * 200, "dodger")[LOGGED].to_numpy().reshape(200, 12, -1)
    assert ruled_out(baseline, made) < 0.25


def test_the_rate_holds_with_blanks_rare_events_and_a_small_simulation():
    rng = np.random.default_rng(3)

    def draw(count):
        return np.c_[rng.random(count) < 0.03, rng.lognormal(size=count), np.ones(count)]

    blank = rng.random((30, 3)) < 0.3
    logs = [np.where(blank, np.nan, draw(30)) for _ in range(600)]
    rates = [ruled_out(draw(500), logs[start : start + 50]) for start in range(0, 600, 50)]
    assert np.mean(rates) <= 0.07


def test_one_wild_metric_stands_out_among_a_hundred_and_fifty():
    rng = np.random.default_rng(4)
    log = rng.normal(size=(12, 150)) + 5 * (np.arange(150) == 7)
    fit = Chance([log], [rng.normal(size=(2000, 150))], seed=1).fit([log])
    assert (fit.chance < 0.001, fit.chances.argmin()) == (True, 7)


def test_the_range_of_chance_is_the_binomial_one():
    coin, log = np.arange(100_000.0)[:, None] % 2, np.ones((12, 1))
    fit = Chance([log], [coin], seed=1).fit([log])
    assert (fit.low[0], fit.high[0]) == pytest.approx((3 / 12, 9 / 12), abs=1e-3)
    assert fit.chance < 0.003


def test_plays_by_a_bot_fit_that_bot_and_not_random_play(compared):
    frame = games(200)
    model = compared(sheet(frame)).logs[0].model
    assert "baseline" in model.consistent
    assert "random" not in model.consistent
    for name in ("win_1", "score_2", "hits_2", "rounds", "shells"):
        assert model.metrics[name].table.mean == pytest.approx(frame[name].mean())
        assert model.metrics[name].table.n == 200


def test_two_hundred_plays_under_other_rules_are_flagged(compared):
    model = compared(sheet(games(200, soldiers_per_shell=5))).logs[0].model
    assert not model.consistent
    assert (model.metrics["shells"].verdict, model.metrics["shells"].fits_no_bot) == ("lower", True)


def test_a_parameters_column_sets_each_plays_rules(compared):
    short = sheet(games(40, turn_limit=6), turn_limit=6)
    usual = sheet(games(40, seed=3), first=40, turn_limit="").partition("\n")[2]
    log = compared(short + usual).logs[0]
    assert log.versions.plays == {"turn_limit=6": 40, "usual rules": 40}
    assert "baseline" in log.model.consistent
    assert not compared((short + usual).replace("turn_limit", "remark")).logs[0].model.consistent


def test_a_bad_rule_names_its_rows(compared):
    with pytest.raises(lm.InputError, match=r"rows 2 to 3: `turn_limit` must be a whole number"):
        compared(sheet(games(1), turn_limit=600))


def test_scores_without_seats_are_still_compared(compared):
    result = compared("Ann,Bo,Cy,Tie\n4,7,,\n5,5,,x\n1,2,30,\n")
    means = {name: it.table.mean for name, it in result.logs[0].model.metrics.items()}
    assert means == {"tie": 0.5, "mean_score": 5.25, "score_gap": 1.5}
    assert "has 3 players, and the model has 2 seats" in result.reading.notes[-1]
