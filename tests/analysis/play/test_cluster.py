"""A real scheduler and real workers, on loopback."""

import json
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.measure.study import Study
from ludometry.analysis.play import cluster
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.runner import Runner, batches_of
from ludometry.analysis.play.store import match_key

pytest.importorskip("distributed")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        card = folder / "scheduler.json"
        self.start("scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().strip().endswith("}"))
        self.address = json.loads(card.read_text())["address"]

    def start(self, *words):
        command = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
        with (self.folder / "log").open("a") as log:
            self.processes.append(
                subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
            )
        return self.processes[-1]

    def worker(self, *words):
        return self.start("worker", self.address, "--nthreads", 1, "--no-nanny", *words)

    def wait_for(self, workers):
        client = cluster.connected(self.address, None).client
        wait_until(lambda: len(client.nthreads()) == workers)


def wait_until(ready):
    deadline = time.monotonic() + 120
    while not ready():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    dask = Dask(tmp_path_factory.mktemp("dask"))
    yield dask
    cluster.disconnect()
    dask.processes[0].kill()
    dask.processes[0].wait()


@pytest.fixture
def dask(scheduler):
    """The scheduler, with no workers yet."""
    yield scheduler
    while len(scheduler.processes) > 1:
        (worker := scheduler.processes.pop()).kill()
        worker.wait()
    scheduler.wait_for(0)


def test_two_workers_give_one_threads_results_though_one_is_killed_midway(dask, pig, tmp_path):
    folder = shutil.copytree(pig, tmp_path / "pig")
    match = Match(lm.load(folder).with_rules({"goal": 20}))
    expected = match.play(range(40_000))
    tuned = lm.tune(match.game, "goal=1..4", "max:win_2", games=3000, threads=1)
    doomed, _ = dask.worker(), dask.worker()
    dask.wait_for(2)
    runner, batches = Runner(cluster=dask.address), []
    runner.ready(match)
    shutil.rmtree(folder)  # the workers have only what they are sent
    for rows in runner.map(lambda it: runner.batch(match, it), batches_of(match, range(40_000))):
        batches.append(rows)
        if len(batches) == 3:
            doomed.kill()
    np.testing.assert_array_equal(np.concatenate(batches), expected)
    dask.wait_for(1)
    again = lm.tune(match.game, "goal=1..4", "max:win_2", games=3000, cluster=dask.address)
    assert again.to_json() == tuned.to_json()


def test_a_worker_with_other_code_is_refused(dask, cli):
    (dask.folder / "house_rule.py").write_text(
        "from ludometry.kernels.kit import rng\nrng.GAMMA += rng.U(2)\n"
    )
    dask.worker("--preload", Path(dask.folder, "house_rule.py"))
    dask.wait_for(1)
    finished = cli("simulate", "no-mans-land", "--games", 10, "--cluster", dask.address)
    assert (finished.code, finished.out) == (2, "")
    assert "has other code for No Man's Land" in finished.err


def test_a_scheduler_without_workers_is_not_waited_on_for_ever(dask, pig, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0.3)
    with pytest.raises(lm.InputError, match="has no workers"):
        lm.simulate(pig, 10, cluster=dask.address)


def test_an_address_where_nothing_listens_is_named(cli, pig, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        finished = cli("compare", pig, "--change", "goal=50", "--cluster", address)
    assert finished.code == 2
    assert f"cannot reach a Dask scheduler at `{address}`" in finished.err


def test_a_blank_address_is_refused(cli, pig):
    assert "--cluster takes `local`" in cli("simulate", pig, "--cluster", " ").err


def test_a_local_cluster_listens_on_loopback_only_and_changes_no_result(pig):
    import psutil

    try:
        run = lm.simulate(pig, 5000, cluster="local", threads=1)
        ours = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = [each for process in ours for each in process.net_connections()]
    finally:
        cluster.disconnect()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert run.metrics == lm.simulate(pig, 5000, threads=1).metrics


def test_a_worker_plays_learned_players_and_counts_cards_as_we_do(tmp_path):
    lm.new(tmp_path, template="drafting")
    match = Study(lm.load(tmp_path), "learned:decisions=2000", threads=1).match().counting()
    theirs = cluster.play_parcel(cluster._parcel(match), match_key(match), 0, 4)
    assert theirs.shape == (4, match.width)
    assert theirs.tobytes() == match.play(range(4)).tobytes()
