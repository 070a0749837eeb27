"""`simulate`, and the files that it saves."""

import json
import shutil
import tracemalloc
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import ludometry as lm
from ludometry.analysis.measure import runs

SAVED = Path(__file__).parents[2] / "stored"


@pytest.mark.parametrize(("goal", "known"), [(100, 0.534698), (50, 0.555562)])
def test_pig_has_its_known_first_seat_advantage(pig, goal, known):
    found = lm.simulate(lm.load(pig).with_rules({"goal": goal}), 1_500_000).metrics["win_1"]
    assert abs(found.mean - known) < 4 * found.se < 0.002


def test_pigs_weight_starts_from_its_parameter(pig):
    by_rule = lm.simulate(lm.load(pig).with_rules({"hold_at": 8}), 500)
    assert by_rule.frame.equals(lm.simulate(pig, 500, players="baseline:hold_at=8").frame)
    assert not by_rule.frame.equals(lm.simulate(pig, 500).frame)


def test_a_game_depends_on_its_seed_and_index_alone(pig):
    one, many = (lm.simulate(pig, 9000, threads=threads) for threads in (1, 5))
    assert one.metrics == many.metrics
    assert one.frame.head(100).equals(lm.simulate(pig, 100).frame)
    assert not one.frame.head(100).equals(lm.simulate(pig, 100, seed=2).frame)


def test_the_estimates_are_those_of_the_rows(pig):
    run = lm.simulate(pig, 9000)
    assert run.metrics["rounds"].mean == pytest.approx(run.frame["rounds"].mean())
    assert run.metrics["rounds"].se == pytest.approx(run.frame["rounds"].sem())
    assert run.timing["decisions"] == run.frame["decisions"].sum()


def test_memory_stays_flat_and_a_large_frame_is_played_again(pig, tmp_path):
    def peak(games, out=None):
        tracemalloc.start()
        run = lm.simulate(pig, games, threads=1, out=out)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most, run

    lm.simulate(pig, 10, out=tmp_path / "warm.parquet")
    small, run = peak(150_000)
    assert peak(900_000)[0] < 1.1 * small
    assert peak(900_000, tmp_path / "b.parquet")[0] < 1.2 * peak(150_000, tmp_path / "a.parquet")[0]
    assert run.frame["rounds"].mean() == pytest.approx(run.metrics["rounds"].mean)
    assert len(run.frame) == 150_000


def test_a_precision_is_reached_and_not_much_overshot(pig):
    run = lm.simulate(pig, precision={"win_1": 0.005})
    assert 0.0045 < run.metrics["win_1"].halfwidth <= 0.005
    assert run.metrics == lm.simulate(pig, precision="win_1=0.005", threads=1).metrics
    with pytest.raises(lm.InputError, match="would take over"):
        lm.simulate(pig, precision={"win_1": 1e-9})


def test_a_game_that_never_ends_is_cut_short_and_reported(pig, tmp_path):
    shutil.copytree(pig, tmp_path / "pig")
    rules = tmp_path / "pig/rules.toml"
    rules.write_text("max_decisions = 10\n" + rules.read_text())
    run = lm.simulate(tmp_path / "pig", 100)
    assert run.frame[["capped", "win_1", "decisions"]].mean().tolist() == [1, 0.5, 10]
    assert "100 games did not end" in repr(run)


def test_a_saved_run_opens_again_without_its_game(pig, tmp_path):
    shutil.copytree(pig, tmp_path / "pig")
    game = lm.load(tmp_path / "pig").with_rules({"goal": 30})
    run = lm.simulate(game, 40_000, players="timid,random", seed=9, out=tmp_path / "run.parquet")
    rows = run.frame
    shutil.rmtree(tmp_path / "pig")
    again = lm.read_run(tmp_path / "run.parquet")
    assert (again.rules["goal"], again.players, again.seed) == (30, ["timid", "random"], 9)
    assert again.to_json() == run.to_json()
    assert again.frame.equals(rows)
    assert (
        json.loads(pq.read_metadata(tmp_path / "run.parquet").metadata[b"ludometry"])["format"] == 1
    )


def test_a_run_and_folders_saved_in_format_1_still_open():
    run = lm.read_run(SAVED / "run-1.parquet")
    assert (run.game, run.games, run.seed, run.rules["turn_limit"]) == ("no-mans-land", 20, 4, 9)
    assert run.frame["rounds"].mean() == pytest.approx(run.metrics["rounds"].mean)
    assert lm.load(SAVED / "changed-1").rules["shell_wrap"] == "reroll"
    assert lm.simulate(SAVED / "own-1", 10).metrics["win_1"].n == 10


def test_a_csv_has_a_row_for_each_game_and_can_be_replaced(pig, tmp_path):
    for games in (20, 30):
        run = lm.simulate(pig, games, out=tmp_path / "run.csv")
    assert pd.read_csv(tmp_path / "run.csv", index_col="game").astype(float).equals(run.frame)
    with pytest.raises(lm.InputError, match="open it with pandas"):
        lm.read_run(tmp_path / "run.csv")


def test_a_run_from_a_later_release_is_refused(pig, tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(runs.run_files, "RUN_FORMAT", 99)
        lm.simulate(pig, 5, out=tmp_path / "run.parquet")
    with pytest.raises(lm.InputError, match="Upgrade"):
        lm.read_run(tmp_path / "run.parquet")


def test_an_interrupted_run_leaves_the_old_file_and_nothing_else(pig, tmp_path, monkeypatch):
    path = tmp_path / "run.parquet"
    lm.simulate(pig, 5, out=path)

    def interrupt(self, description):
        raise KeyboardInterrupt

    monkeypatch.setattr(runs.run_files.Writer, "describe", interrupt)
    with pytest.raises(KeyboardInterrupt):
        lm.simulate(pig, 50_000, out=path)
    assert list(tmp_path.iterdir()) == [path]
    assert lm.read_run(path).games == 5
