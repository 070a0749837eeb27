import shutil

import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.measure.study import Study
from ludometry.analysis.play.compiled_match import CompiledMatch
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.runner import Runner
from ludometry.analysis.play.store import Store, match_key


@pytest.fixture
def match(pig):
    return Match(lm.load(pig).with_rules({"goal": 30})).ready()


@pytest.fixture
def folder(match, tmp_path, monkeypatch):
    """Turns the store on, in a folder of the test's own."""
    monkeypatch.setenv("LUDOMETRY_CACHE", str(tmp_path))
    monkeypatch.setenv("LUDOMETRY_STORE_MB", "10")
    return tmp_path / "batches"


@pytest.fixture
def played(monkeypatch):
    """The batches that are really played."""
    batches, play = [], CompiledMatch.play
    monkeypatch.setattr(
        CompiledMatch, "play", lambda it, games: batches.append(games) or play(it, games)
    )
    return batches


def test_rows_are_the_same_on_any_threads_and_from_the_store(match, folder):
    expected = match.play(range(1000, 7000))
    for runner in (Runner(1, store=False), Runner(3), Runner(2)):
        np.testing.assert_array_equal(runner.rows(match, range(1000, 7000)), expected)


def test_a_study_plays_only_the_batches_that_it_lacks(match, folder, played):
    size = match.smallest_batch
    Runner(1).rows(match, range(2 * size))
    played.clear()
    Runner(1).rows(match, range(3 * size))
    assert played == [range(2 * size, 3 * size)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: b"",
        lambda saved: saved[:-9],
        lambda saved: saved[:99] + bytes([saved[99] ^ 1]) + saved[100:],
        lambda saved: saved[:4] + b"\x02" + saved[5:],
    ],
    ids=["empty", "cut short", "one bit", "a later format"],
)
def test_a_damaged_entry_is_played_again_and_mended(match, folder, played, damage):
    expected = Runner(1).rows(match, range(500))
    (entry,) = folder.glob("*/*")
    entry.write_bytes(damage(entry.read_bytes()))
    for _ in range(2):
        np.testing.assert_array_equal(Runner(1).rows(match, range(500)), expected)
    assert len(played) == 2


def test_the_key_follows_code_rules_players_and_seed(pig, tmp_path):
    game = lm.load(pig)
    edited = shutil.copytree(pig, tmp_path / "pig")
    assert match_key(Match(lm.load(edited))) == match_key(Match(game))
    keys = [Match(game), Match(game, seed=2), Match(game, "timid")]
    keys.append(Match(game.with_rules({"goal": 99})))
    code = (pig / "game.py").read_text()
    for old, new in [("roll(rng, 6)", "roll(rng, 8)"), ("rules.goal / 4", "rules.goal / 5")]:
        (edited / "game.py").write_text(code.replace(old, new))
        keys.append(Match(lm.load(edited)))
    assert len(set(map(match_key, keys))) == 6


def test_the_store_keeps_under_its_cap_by_dropping_what_is_stalest(match, tmp_path):
    store, batches = Store(tmp_path, 40_000), [range(n, n + 10) for n in range(40)]
    for batch in batches:
        store.write(match, batch, match.play(batch))
        assert store.size() <= 40_000
    assert store.read(match, batches[0]) is None
    assert store.read(match, batches[-1]) is not None


def test_a_store_that_cannot_be_written_costs_only_time(match, folder):
    folder.write_text("a file in the way")
    np.testing.assert_array_equal(Runner(1).rows(match, range(50)), match.play(range(50)))


def test_reports_reuse_batches_and_simulate_never_does(match, folder, played):
    first, again = (Study(match.game, games=300).simulate() for _ in range(2))
    assert len(played) == 1
    assert first.metrics == again.metrics == lm.simulate(match.game, 300).metrics
    assert range(300) in played[1:]


def test_the_store_can_be_passed_by_turned_off_and_cleared(cli, pig, folder, monkeypatch):
    words = ["compare", pig, "--change", "goal=30", "--games", 100, "--json"]
    unstored = cli(*words, "--no-store").json
    with monkeypatch.context() as patch:
        patch.setenv("LUDOMETRY_STORE_MB", "0")
        cli(*words)
    assert not folder.exists()
    assert cli(*words).json == cli(*words).json == unstored
    assert cli("store", "--json").json["bytes"] > 0
    assert cli("store", "--clear", "--json").json["bytes"] == 0
    assert not list(folder.glob("*/*"))
