"""The conformance suite passes a sound game, and catches each fault that it names."""

import pytest

from ludometry import kit

GUESS = """
from ludometry.kit import *

class State(Record):
    secret: int
    hint: int
    guess: int
    marks: Array = field(int, 5)

@kernel
def reset(state, rules, rng):
    state.secret, state.hint = roll(rng), roll(rng)
    state.marks[rules.size] = 1
@kernel
def mover(state): return -1 if state.guess else 0
@kernel
def legal(state, rules, out):
    for face in range(6):
        out[face] = face + 1
    return 6
@kernel
def step(state, rules, action, rng): state.guess = action
@kernel
def result(state, rules, seat): return 1.0 * ((state.guess == state.secret) == (seat == 0))
@kernel
def choose(state, rules, weights, actions, n, rng): return state.hint
@kernel
def redeal(state, rules, seat, rng): state.secret = roll(rng)

def forget(state, rules, seat): state.secret = 0
"""


def check(tmp_path, old="", new=""):
    assert old in GUESS
    (tmp_path / "game.py").write_text(GUESS.replace(old, new))
    (tmp_path / "rules.toml").write_text(
        "max_decisions = 5\nparameters.size = { default = 1, range = [0, 4] }"
    )
    kit.check_game(tmp_path, rule_sets=30)


def test_sound_games_pass(tmp_path, pig):
    assert check(tmp_path) is None
    assert kit.check_game(pig, rule_sets=5) is None


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("state.guess = action", "pass", "outlasts `max_decisions`"),
        ("    return 6", "    return 0", "no action"),
        ("== (seat == 0)", "", "add up to 1"),
        ("marks[rules.size]", "marks[rules.size + 1]", "--set size=4: .*past the end"),
        ("return state.hint", "return state.secret", "`baseline` peeks"),
        ("rng): state.secret = roll(rng)", "rng): pass", "`redeal` leaks"),
        ("rng): state.secret = roll(rng)", "rng): state.secret = 7 - state.secret", "leaks"),
        (
            "rng): state.secret = roll(rng)",
            "rng): state.secret, state.marks[0] = roll(rng), 9",
            r"changes something that the mover knows \(see marks",
        ),
        ("def forget", "def unused", "needs `forget`"),
        ("def forget", "def draw(state, rules, canvas): canvas.oval()\ndef forget", "oval"),
    ],
)
def test_a_fault_is_caught(tmp_path, old, new, fault):
    with pytest.raises(AssertionError, match=fault):
        check(tmp_path, old, new)
