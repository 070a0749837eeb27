"""`check_game` on games in ordinary Python: each fault is found, with what to write."""

import random
import textwrap

import pytest

from ludometry import kit

GAME = """\
{top}
def play(table):
    table.prizes = [1, 2, 3]
    table.random.shuffle(table.prizes)
    doors = ["red", "green", "blue"]
{body}
    first, second = (table.prizes[doors.index(it.choose("Door?", doors))] for it in table.players)
    table.record("prize", first)
    return table.players[second > first]
"""


def check(folder, top="", body="", rules=""):
    (folder / "game.py").write_text(GAME.format(top=top, body=textwrap.indent(body, "    ")))
    (folder / "rules.toml").write_text(f"format = 1\n{rules}")
    kit.check_game(folder)


@pytest.mark.parametrize(
    ("top", "body", "fault"),
    [
        ("import random", "random.shuffle(doors)", r"line 6: random.shuffle.*table\.random"),
        ("from random import choice as c", "table.prizes[0] = c([0, 9])", "line 6.*table.roll"),
        ("import numpy as np", "np.random.shuffle(doors)", "line 6.*getrandbits"),
        ("import numpy.random", "numpy.random.default_rng().shuffle(doors)", "line 6: numpy"),
        ("import random", "random.seed(1); random.shuffle(doors)", "shares.*line 6.*Seed nothing"),
        ("import random; R = random.Random(1)", "R.shuffle(doors)", "line 1.*inside `play`"),
        ("import random; X = random.random()", "table.record('x', X)", "each run.*line 1"),
        ("", "doors = list(set(doors))", r"each run.*line 6.*sorted\(the_set\)"),
        ("", "doors = [it for it in {'up', 'down'}]", r"each run.*line 6.*sorted\(the_set\)"),
        ("D = [*'abc']", "table.random.shuffle(D); doors = D", r"changes `D`.*list\(DECK\)"),
        ("D = [*range(9)]", "table.record('x', D.pop() if D else 0)", "changes `D`"),
        ("class C: n = 0", "C.n += 1; table.record('x', C.n)", "changes `C.n`"),
        ("def f(s=[]): s.append(1); return len(s)", "table.record('x', f())", r"`f\(s=...\)`"),
        (
            "G = {}",
            "G[0] = table.roll(); table.players[0].choose('?', 'ab'); table.record('x', G[0])",
            "side by side.*changes `G`",
        ),
        ("class Pawn: pass", "table.pawn = Pawn()", "cannot be shown `table.pawn`.*a Pawn.*local"),
        ("", "table.players[0].choose('?', [len, max])", "cannot be shown an option of '\\?'"),
        ("", "while True: table.players[0].choose('?', 'ab')", "outlasts `max_decisions`"),
        ("def standing(table, player): return player.score", "", "line 1: .*`?score"),
        ("", "1 / (table.rules.size - 4)", "--set size=4: .*line 6: ZeroDivisionError"),
    ],
)
def test_a_fault_is_named_with_what_to_write(tmp_path, top, body, fault):
    rules = "max_decisions = 20\nparameters.size = { default = 1, range = [0, 4] }"
    with pytest.raises(AssertionError, match=f"(?s){fault}"):
        check(tmp_path, top, body, rules)


def test_what_only_looks_like_a_fault_passes_and_leaves_the_callers_luck_alone(tmp_path):
    top = "import random\nMEMO = {}\nMAP = random.Random(7).random()\nprint('imported')"
    body = (
        "doors = sorted(set(doors))\n"
        "MEMO.setdefault(table.prizes[0], MAP)\n"
        "random.Random(table.random.random()).shuffle(doors)\n"
        "table.secret_helper = object()\n"
        "table.record('never', float('nan'))\n"
        "1 / table.rules.size"  # the designer gave it no range, so 0 is not tried
    )
    before = random.getstate()
    check(tmp_path, top, body, "parameters.size = 1")
    assert random.getstate() == before
