import os

# Before anything is compiled: every kernel checks its indexes, stores and divisions.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("MPLBACKEND", "agg")
os.environ["LUDOMETRY_STORE_MB"] = "0"  # tests leave the user's store of batches alone

import json
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

import ludometry as lm
from ludometry.analysis.learning import keeping
from ludometry.analysis.measure import learners
from ludometry.analysis.measure.memory import Memory
from ludometry.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="Write the recorded replays afresh.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep each game's tests in one worker, so that it is compiled only once."""
    names = [row["id"] for row in lm.games().content()["games"]]
    for item in items:
        spelt = item.nodeid.replace("_", "-")
        group = next((name for name in names if name in spelt), item.nodeid.partition("::")[0])
        item.add_marker(pytest.mark.xdist_group(group))


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs a command in this process."""

    def run(*words):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(word) for word in words])
        return Finished(stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def pig(tmp_path_factory):
    """The folder that `new` writes. Tests must not change it."""
    folder = tmp_path_factory.mktemp("games") / "pig"
    lm.new(folder)
    return folder


@pytest.fixture
def no_players_kept(tmp_path, monkeypatch):
    """As if no player had ever been trained on this machine."""
    monkeypatch.setattr(keeping, "own_file", lambda key: tmp_path / "players" / f"{key}.npz")
    monkeypatch.setattr(learners, "_known", Memory())


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
