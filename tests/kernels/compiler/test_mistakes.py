"""A mistake in a designer's code gets their file and line, and a cause in plain words."""

import shutil

import pytest

import ludometry as lm
from ludometry import kit

BUST = "        state.busts += 1"
MISTAKES = [
    ("        state.bust += 1", "there is no field `bust` here, only score, pot"),
    ("        state.busts += rules.gaol", "there is no field `gaol`"),
    ("        state.busts += missing", "`missing` is not defined"),
    ("        state.busts += helper(1)", "`helper` needs `@kernel`"),
    ("        state.busts += len([1, 2, face])", "cannot make lists"),
    ("        state.score[:] = state.score + 1", "cannot make lists"),
    ("        state.busts += roll()", "the call does not fit `roll(rng, sides)`"),
    ("        state.busts += roll(state)", "`roll` cannot take these values"),
    ("        state.score[seat / 2] = 1", "an index must be a whole number"),
    ("        state.busts += min(1, face, key=abs)", "`min` cannot take these values"),
    ("        tell(seat, 'oops')", "`tell` takes the rng"),
    ("        state.score[seat + 1] += 0", "past the end of its array"),
    ("        state.score[seat - 1] += 0", "an index is negative"),
    ("        state.busts += 1 // (face - 1)", "division by zero"),
    ("        state.busts = face / 2", "a fraction is stored in a whole-number field"),
    ("        state.small = 100 + 28 * face", "does not fit its field, which holds -128 to 127"),
    ("        state.score[seat] += face / 2", "a fraction is stored in a whole-number field"),
    ("        state.smalls[seat, 0] = 100 + 28 * face", "does not fit its field"),
    ("        state.smalls[0][1] = 100 + 28 * face", "does not fit its field"),
    ("        raise ValueError('no ones, please')", "no ones, please"),
    ("        state.busts += random.randint(1, 6)", "Draw it from `rng`"),
    ("        state.busts += numpy.random.randint(6)", "Draw it from `rng`"),
    ('        tell(rng, seat, f"rolls {face}")', "cannot use an f-string. Give `tell` the values"),
    ('        tell(rng, seat, f"{face:.1f}")', "cannot use an f-string"),
    ("        state.busts +=", "invalid syntax"),
]


@pytest.fixture
def broken(pig, tmp_path, cli):
    """Simulates Pig with one piece of text replaced. Gives the message and that text's line."""

    def run(old, new):
        shutil.copytree(pig, tmp_path / "pig")
        path = tmp_path / "pig/game.py"
        text = path.read_text().replace(
            "    busts: int",
            '    busts: int\n    small: int = field("i1")\n    smalls: Array = field("i1", 2, 2)',
        )
        more = "\nimport numpy, random\n\ndef helper(x):\n    return x\n"
        path.write_text(text.replace(old, new) + more)
        done = cli("simulate", tmp_path / "pig", "--games", 50)
        assert (done.code, done.out) == (2, "")
        assert len(done.err.splitlines()) <= 3
        return done.err, f"{path}, line {text[: text.index(old)].count(chr(10)) + 1}:"

    return run


@pytest.mark.parametrize(("line", "cause"), MISTAKES)
def test_a_bad_line_is_named(broken, line, cause):
    message, place = broken(BUST, line)
    assert place in message
    assert cause in message
    assert line.strip() in message


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def mover(state: State)", "def mover(state: State, rules)", "`def mover(state)`"),
        ("@kernel\ndef step", "def step", "`step` needs `@kernel`"),
        ("def result(", "def outcome(", "needs a kernel `def result(state, rules, seat)`"),
        ("    pot: int", "    pot: list", "State.pot must be an int"),
        ("ROLL, HOLD = 0, 1", "ROLL, HOLD = 0, 1 / 0", "ZeroDivisionError"),
        ("    return 2", "    if state.pot < 9: return 2", "`legal` must `return` a value"),
        ("    return 2", "    pass", "`legal` must `return` a value"),
        ("ROLL, HOLD = 0, 1", "ROLL, HOLD, Tables = 0, 1, {}", "`class Tables(Record)`"),
        ("    return 2", "    return 0", "`legal` gave no action"),
        ("    return state.seat\n", "    return state.seat + 2\n", "`mover` must give a seat"),
        ("rules.goal else 0.0", "rules.goal else 0.5", "add up to 1"),
        (
            "return wanted if offered(actions, n, wanted) else actions[0]",
            "return 7",
            "did not offer",
        ),
    ],
)
def test_a_broken_hook_is_explained(broken, old, new, cause):
    assert cause in broken(old, new)[0]


def edited(pig, tmp_path, changes, more=""):
    folder = shutil.copytree(pig, tmp_path / "pig")
    text = (folder / "game.py").read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    (folder / "game.py").write_text(text + more)
    return folder


def test_the_mistakes_of_every_hook_and_helper_are_reported_at_once(pig, tmp_path, cli):
    slips = ["state.bust += 1", "state.pot = missing", "pair = [1, 2]"]
    changes = {
        BUST: "".join(f"        {it}\n" for it in [*slips, "state.pot = helper(rules)"]),
        "    return 2": "    return rules.options",
        "    return state.seat\n": "    return state.sat\n",
        "rules.goal else 0.0": "rules.gole else 0.0",
    }
    helper = "\n@kernel\ndef helper(rules):\n    return rules.gaol\n"
    said = cli("simulate", edited(pig, tmp_path, changes, helper)).err
    assert "has 7 mistakes" in said
    for name in ("bust", "missing", "options", "sat", "gole", "gaol"):
        assert f"`{name}`" in said
    assert "cannot make lists" in said


def test_a_helper_named_draw_is_not_taken_for_the_picture(pig, tmp_path):
    helper = "\n@kernel\ndef draw(state, rules, rng):\n    return roll(rng, 6)\n"
    game = lm.load(edited(pig, tmp_path, {}, helper))
    assert kit.Position(game).picture().shapes == []
    assert lm.replay(game).events


def test_an_infinite_metric_is_refused_by_name(broken):
    message, _ = broken("out.busts = state.busts", "out.busts = numpy.inf * (state.busts + 1)")
    assert "`measure` makes `busts` infinite" in message
