"""The kit's routines, which the built-in games use unchecked, are checked in a designer's game."""

import json
import os
import subprocess
import sys

import pytest

GAME = """
from ludometry.kit import *

class State(Record):
    cards: Array = field("i1", 4)
    coins: Array = field("u1", 2)
    done: int

@kernel
def reset(state, rules, rng):
    begin_round(rng, 1)
    state.coins[1] = 1
@kernel
def mover(state): return -state.done
@kernel
def legal(state, rules, out):
    n = 0
    for action in range(9 if rules.slip == 1 else 3 if rules.slip == 2 else 2):
        n = offer(out, n, action)
    return n
@kernel
def step(state, rules, action, rng):
    state.done = 1
    if rules.slip == 3: shuffle(rng, state.cards, 5)
    if rules.slip == 4: fill(state.cards, 200)
    if rules.slip == 5: state.done = roll(rng, 0)
    if rules.slip == 6: begin_round(rng, 1)
    if rules.slip == 7: state.coins[0] -= state.coins[1]
    if rules.slip == 8: successes(rng, 10**15, 4)
    if rules.slip == 9: state.done = (1, 1)[action + 2]
    if rules.slip == 10: draw_kind(rng, rules.deck)
    if rules.slip == 11: state.cards[:] = 100 * rules.slip
    if rules.slip == 12: state.done = has(1, 52 + rules.slip)
    if rules.slip == 13: state.done = bit(12 - rules.slip)
    if rules.slip == 14: state.done = first_bits(5 * rules.slip)
@kernel
def result(state, rules, seat): return 0.5
"""
RULES = """
max_actions = 2
parameters.slip = { default = 0, range = [0, 14] }
parameters.deck = { default = [3, 3], range = [0, 9] }
"""
SCRIPT = """
import json, sys, ludometry as lm
def said(slip):
    try:
        return str(lm.simulate(lm.load(sys.argv[1]).with_rules({"slip": slip}), 5).games)
    except lm.InputError as error:
        return str(error)
print(json.dumps([said(slip) for slip in range(15)]))
"""


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    """From a process in which, as for a user, only the designer's code is checked."""
    folder = tmp_path_factory.mktemp("slips")
    (folder / "game.py").write_text(GAME)
    (folder / "rules.toml").write_text(RULES)
    words, env = [sys.executable, "-c", SCRIPT, folder], os.environ | {"NUMBA_BOUNDSCHECK": "0"}
    done = subprocess.run(words, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_sound_calls_pass(messages):
    assert messages[0] == "5"


@pytest.mark.parametrize(
    ("slip", "cause", "line"),
    [
        (1, "raise `max_actions`", "offer(out, n, action)"),
        (2, "too many actions", ""),
        (3, "`shuffle` needs counts and indexes within its array", "shuffle(rng, state.cards, 5)"),
        (4, "values that fit", "fill(state.cards, 200)"),
        (5, "at least one side", "roll(rng, 0)"),
        (6, "repeats the same dice", "6: begin_round(rng, 1)"),
        (7, "does not fit its field", "state.coins[0] -= state.coins[1]"),
        (8, "at most a billion dice", "successes(rng, 10**15, 4)"),
        (9, "index out of range", ""),
        (10, "a kernel changes `deck`", ""),
        (11, "does not fit its field", "state.cards[:] = 100"),
        (12, "`has` needs a member from 0 to 63", "has(1, 52"),
        (13, "`bit` needs a member from 0 to 63", "bit(12 -"),
        (14, "`first_bits` needs a count from 0 to 63", "first_bits(5"),
    ],
)
def test_a_slip_stops_the_run(messages, slip, cause, line):
    assert cause in messages[slip]
    assert line in messages[slip]
