"""The one way from games to a figure."""

import ast
import pickle
from pathlib import Path

import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis import measure
from ludometry.analysis.measure.games import Games
from ludometry.analysis.measure.seating import Contest, seat_shares
from ludometry.analysis.measure.study import Study
from ludometry.analysis.play.runner import Runner


def test_one_function_makes_every_match():
    root, makers = Path(measure.__file__).parents[1], []
    for folder in ("measure", "studies", "questions", "playtests", "authoring", "reports", "games"):
        for path in (root / folder).rglob("*.py"):
            calls = (it for it in ast.walk(ast.parse(path.read_bytes())) if type(it) is ast.Call)
            makers += [path.name for it in calls if ast.unparse(it.func) == "Match"]
    assert makers == ["study.py"]


def test_rows_totals_and_runs_are_of_the_same_games(toy):
    study = Study(toy, games=5000, store=False)
    match = study.match({"boost": 2})
    (games,), (total,) = study.play([(match, 5000)]), study.totals([(match, range(5000))])
    today, paired = study.compare([match], 5000)
    assert total.metrics == paired.metrics == study.simulate({"boost": 2}).metrics
    assert games["rounds"].mean() == total.metrics["rounds"].mean
    assert today.metrics == lm.simulate(toy, 5000).metrics
    assert (paired.differences["rounds"].mean, paired.differences["rounds"].se) == (6, 0)


def test_no_game_is_played_twice_however_its_rules_were_reached(toy, monkeypatch):
    played, batch = [], Runner.batch
    monkeypatch.setattr(Runner, "batch", lambda *it: played.append(it[2]) or batch(*it))
    study = Study(toy, store=False)
    short, longer = study.play([(study.match(), 40), (study.match({"boost": 0}), 100)])
    (longest,) = study.afresh(0).play([(study.match(), 150)])
    assert played == [range(100), range(100, 150)]
    assert (len(short), len(longer)) == (40, 100)
    assert np.array_equal(longest["noise"], lm.simulate(toy, 150).frame["noise"])
    assert pickle.loads(pickle.dumps(study)).seed == study.seed


def test_a_player_who_takes_each_seat_in_turn_loses_the_seats_edge(toy):
    both, first = Study(toy).contest([Contest(), Contest(seat=0)], 8000)
    assert (both.share.mean, both.share.n, both.games) == (0.5, 4000, 8000)
    assert first.share.mean == pytest.approx(0.7, abs=0.02)


def test_what_players_bring_moves_round_the_table_with_them():
    study = Study(lm.load("car-cult"))

    def first_cult_wins(changes, players):
        match = study.match(changes, players)
        first = match.game.rules["cult_1"] == study.game.rules["cult_1"]
        wins = {"win_1": first, "win_2": not first}
        return Games(match, np.array([[wins.get(name, 0) for name in match.game.metrics]]))

    assert seat_shares(study.game, study.lineup, first_cult_wins) == [0.5, 0.5]


def test_results_have_public_types(toy):
    run = lm.simulate(toy, 50)
    assert (type(run), type(run.metrics["win_1"])) == (lm.Run, lm.Estimate)
    types = [getattr(lm, name) for name in lm.__all__ if name[0].isupper()]
    assert {it for it in types if not issubclass(it, lm.Result)} == {
        lm.Estimate,
        lm.Game,
        lm.InputError,
    }
