"""The disk cache never gives stale code, and never stands in the way."""

import json
import os
import shutil
import subprocess
import sys

import pytest

import ludometry as lm
from ludometry.kernels.compiler.digest import digest

GAME = """
from ludometry.kit import Record, kernel
from .prize import prize

class State(Record):
    won: int

@kernel
def reset(state, rules, rng): pass
@kernel
def mover(state): return -1 if state.won else 0
@kernel
def legal(state, rules, out):
    out[0] = 0
    return 1
@kernel
def step(state, rules, action, rng): state.won = prize() * rules.stake
@kernel
def result(state, rules, seat): return 0.5
@kernel
def measure(state, rules, out): out.won = state.won
"""
PRIZE = """
from ludometry.kit import kernel
BONUS = 1
@kernel
def prize(): return 10 + BONUS
"""
RULES = """
parameters.stake = { default = 1, range = [1, 9] }
metrics.won = { label = "Won", margin = 1 }
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "lottery/game").mkdir(parents=True)
    for name, text in {
        "game/__init__.py": GAME,
        "game/prize.py": PRIZE,
        "rules.toml": RULES,
    }.items():
        (tmp_path / "lottery" / name).write_text(text)
    return tmp_path / "lottery"


def simulate(folder, cache, *more, **settings):
    """The prize, and whether it had to be compiled, from a new process."""
    words = [sys.executable, "-m", "ludometry", "simulate", folder, "--games", "5", "--json", *more]
    env = os.environ | {"LUDOMETRY_CACHE": str(cache)} | settings
    done = subprocess.run(words, env=env, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)["metrics"]["won"]["mean"], "Compiling lottery" in done.stderr


def test_code_is_compiled_once_and_again_after_an_edit_in_another_file(folder, tmp_path):
    cache = tmp_path / "cache"
    assert simulate(folder, cache) == (11, True)
    assert simulate(folder, cache, "--set", "stake=2") == (22, False)
    (folder / "game/prize.py").write_text(PRIZE.replace("10 +", "20 +"))
    assert simulate(folder, cache) == (21, True)
    for damaged in cache.rglob("*.nbc"):
        damaged.write_bytes(b"not machine code")
    assert simulate(folder, cache) == (21, True)
    for damaged in cache.rglob("*.nbc"):
        stored = damaged.read_bytes()
        code = stored.find(b"ELF") + 100
        damaged.write_bytes(stored[:code] + bytes(500) + stored[code + 500 :])
    assert simulate(folder, cache) == (21, True)


def test_code_serves_a_moved_folder_and_each_processor_keeps_its_own(folder, tmp_path):
    cache = tmp_path / "cache"
    assert simulate(folder, cache) == (11, True)
    assert simulate(folder, cache, NUMBA_CPU_NAME="generic") == (11, True)
    moved = shutil.move(folder, tmp_path / "elsewhere/lottery")
    assert simulate(moved, cache) == (11, False)
    assert len(list(cache.rglob("*.nbc"))) == 2


def key_with(constant):
    space = {}
    exec("from collections import namedtuple\nimport math, numpy\n" + constant, space)
    exec("def read(state): return X, state.deck", space)
    return digest(space["read"])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("X = namedtuple('Card', 'cost power')", "X = namedtuple('Card', 'power cost')"),
        ("X = namedtuple('C', 'a', defaults=[1])", "X = namedtuple('C', 'a', defaults=[2])"),
        ("X = slice(5)", "X = slice(6)"),
        ("X = range(5)", "X = range(6)"),
        ("X = math", "X = numpy"),
        ("X = math.floor", "X = numpy.floor"),
        ("X, deck = 1, object()", "X, deck = 1.0, object()"),
    ],
)
def test_an_edited_constant_changes_the_key(before, after):
    assert key_with(before) == key_with(before) != key_with(after)


def test_a_constant_that_cannot_be_read_never_shares_a_key():
    assert key_with("X = object()") != key_with("X = object()")


def test_an_edited_constant_is_seen_by_a_running_notebook(folder):
    before = lm.load(folder)
    assert lm.simulate(before, 5).metrics["won"].mean == 11
    (folder / "game/prize.py").write_text(PRIZE.replace("BONUS = 1", "BONUS = 2"))
    assert lm.simulate(folder, 5).metrics["won"].mean == 12
    assert lm.simulate(before, 5).metrics["won"].mean == 11


def test_a_cache_that_cannot_be_written_only_costs_time(folder):
    assert simulate(folder, folder / "rules.toml" / "cache")[0] == 11
    assert not list(folder.rglob("__pycache__"))
