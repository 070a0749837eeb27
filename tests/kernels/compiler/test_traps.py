"""Lines on which Numba alone would part from Python without a word."""

import os
import subprocess
import sys

import numpy as np
import pytest

from ludometry.analysis.play.compiling import cache_folder
from ludometry.kernels.compiler import compile_entry, privates
from ludometry.kernels.kit.mistakes import KernelError
from tests.kernels.compiler.writing import PRELUDE, entry, load

# Each is the body of a kernel that is given a zeroed `State` as `s`, and 1 as `n`.
ANSWERS = {
    "best = Card()|for pips in (3, 9, 1):| one = Card()| one.pips = pips"
    "| if pips > best.pips: best = one|return best.pips": 9,
    "last = scratch(2)|for _ in range(5):| now = scratch(2)| now[0] = last[0] + n| last = now"
    "|return last[0]": 5,
    "best = None|for pips in (3, 9, 1):| one = Card()| one.pips = pips"
    "| if pips == 9: best = one|return best.pips if best is not None else 0": 9,
    "a = b = Card()|for pips in (1, 2, 3):| c = Card()| c.pips = pips + a.pips| a, b = b, c"
    "|return 10 * a.pips + b.pips": 24,
    "s.cards[0].pips, s.cards[1].pips = 1, 2|s.cards[0], s.cards[n] = s.cards[n], s.cards[0]"
    "|return 10 * s.cards[0].pips + s.cards[1].pips": 21,
    "c = s.cards|c[0].pips = 1|s.top.pips = 2|c[0], c[1], c[2], s.top = s.top, c[0], c[1], c[2]"
    "|return 100 * c[0].pips + 10 * c[1].pips + s.top.pips": 210,
    "s.bytes[1] = n|return (s.coins - s.bytes[1] < 0) + (min(s.bytes) - max(s.bytes) < 0)": 2,
    "s.coins = 200|pair = (s.coins, s.small, 7)|return pair[n - 1] * pair[n - 1]": 40_000,
    "return (-5 >> 64 * n) + (5 >> 70 * n)": -1,
    "return int(64 * 2.0**-n)": 32,
    "return (n << 63 ^ n << 62) & 0xFFFFFFFFFFFFFFFF & 1 << 62": 1 << 62,
    "return nth_bit(7, 64 * n) + nth_bit(7, -n) + nth_bit(7, n << 40) + nth_bit(7, 2 * n)": 194,
    "return n * 3**39 * 3**39 + 5 >> 8 & 255": 3**78 + 5 >> 8 & 255,
    "return round(2**60 + n) - math.floor(2**60 - n)": 2,
    "if n: x = 4|if n > 0: return x|return 0": 4,
}
STOPS = {
    "return int(64 * 2**-n)": "negative power",
    "return 1 >> -n": "negative count",
    "if n == 6: bonus = 5|return bonus": "`bonus` has no value yet",
    "for last in range(n - 1): pass|return last": "`last` has no value yet",
    "w = scratch(1)|w[0] = n / 2|return w[0]": "a fraction is stored",
    "return s.row[-1]": "is negative",
    "return s.grid[-n, :][0]": "is negative",
    "held = s.cards[0]|s.cards[0] = s.cards[n]|s.cards[n] = held|return 0": "what `held` names",
    "marks = s.top.marks|s.top = Card()|return marks[0]": "what `marks` names",
}
STOPS_IF_CHECKED = {
    "return 10 ** (19 * n)": "passes 2 ** 63",
    "return (n << 62) * 2 > 0": "passes 2 ** 63",
    "return (n << 63) > 0": "passes 2 ** 63",
    "return n * 10**10 * 10**10 ^ 1": "passes 2 ** 63",
    "return n << 70": "passes 2 ** 63",
    "return int(1e30 * n)": "too large to make whole",
    "return math.sqrt(-n) > 0": "no finite answer",
    "return divmod(5, n - 1)[0]": "division by zero",
    "return len(s.grid[4 * n, :])": "past the end",
    "s.row.fill(200 * n)|return 0": "does not fit",
    "s.row[:] = (1, 2, 3, 200 * n)|return 0": "does not fit",
}
REFUSED = {
    "return len(scratch(2000000))": "`scratch` gives from 0 to 131,072 numbers",
    "return scratch(100000)[n] + scratch(100000)[n]": "the most is 1,048,576",
    "return len(range(n / 2))": "`range` takes whole numbers",
    "return isinstance(n, int)": "cannot ask a value's type",
    "return s.top is s.cards[n]": "compare their indexes",
    "card = PRINTED[n]|card.pips = 3|return 0": "cannot change a constant",
    "return ~s.flag": "write `not`",
    "return int(round(0.15 * n, 1))": "rounds only to whole numbers",
    "return n < 10**19": "passes 2 ** 63",
    "row = s.row|row += 100|return 0": "sums on whole arrays",
    "s.row = s.bytes|return 0": "its own kind and size",
    "s.grid[0], s.grid[1] = s.grid[1], s.grid[0]|return 0": "Use a loop",
    "try: return s.row[-n]|except Exception: return 0": "cannot use `try`",
}


def compiled(bodies, path, checked):
    """A function that runs one of these bodies, and the same for plain Python."""
    lines = [body.replace("|", "\n    ") for body in bodies]
    kernels = [f"@kernel\ndef trap_{case}(s, n):\n    {it}\n" for case, it in enumerate(lines)]
    calls = [f"trap_{case}(states[0], n)" for case in range(len(bodies))]
    space = load("\n".join([PRELUDE, *kernels, entry("states, n", calls)]), path, checked)
    State = space["State"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_BOUNDSCHECK", "0")
        examples = (0, np.zeros(1, State.__dtype__), 1)
        run = compile_entry(space["entry"], examples, cache_folder() / "code")
    return (
        lambda body: run(bodies.index(body), np.zeros(1, State.__dtype__), 1),
        lambda body: space[f"trap_{bodies.index(body)}"](State(), 1),
    )


@pytest.fixture(scope="module")
def forms(tmp_path_factory):
    path, bodies = tmp_path_factory.mktemp("traps") / "traps.py", [*ANSWERS, *STOPS]
    return (
        *compiled([*bodies, *STOPS_IF_CHECKED], path, True),
        compiled(bodies, path, False)[0],
    )


@pytest.mark.parametrize(("body", "answer"), ANSWERS.items())
def test_it_gives_pythons_answer_checked_or_not(forms, body, answer):
    assert [form(body) for form in forms] == [answer] * 3


@pytest.mark.parametrize(("body", "cause"), [*STOPS.items(), *STOPS_IF_CHECKED.items()])
def test_it_stops_with_its_line(forms, body, cause):
    checked, _, unchecked = forms
    for form in (checked, unchecked) if body in STOPS else (checked,):
        with pytest.raises(KernelError, match=r"traps.py, line \d+") as stopped:
            form(body)
        assert cause in stopped.value.cause


def test_what_cannot_mean_the_same_is_refused_all_at_once(tmp_path):
    with pytest.raises(KernelError) as refused:
        compiled(list(REFUSED), tmp_path / "traps.py", False)
    text = (tmp_path / "traps.py").read_text().splitlines()
    causes = {}
    for mistake in refused.value.each:
        heading = next(it for it in reversed(text[: mistake.line + 1]) if it.startswith("def "))
        causes[heading] = causes.get(heading, "") + mistake.cause
    assert len(causes) == len(REFUSED)
    for wanted, cause in zip(REFUSED.values(), causes.values(), strict=True):
        assert wanted in cause


def test_a_kernel_can_print_as_soon_as_it_is_compiled(tmp_path, capsys):
    source = f"{PRELUDE}\n@kernel\ndef say(n): print('pot', n)\ndef entry(n): say(n)"
    compile_entry(load(source, tmp_path / "say.py", True)["entry"], (0,))(5)
    assert capsys.readouterr().out == "pot 5\n"


def test_a_processor_without_bmi2_finds_the_same_nth_bit():
    script = """
from ludometry.kernels.compiler import compile_entry
from ludometry.kit import nth_bit
run = compile_entry(lambda bits, n: nth_bit(bits, n), (0, 0))
print([run(-3, n) for n in (-1, 0, 1, 62, 63, 64, 65, 2**62)])
"""
    env = os.environ | {"NUMBA_CPU_NAME": "generic"}
    said = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert said == "[64, 0, 2, 63, 64, 64, 64, 64]\n"


def test_a_numba_that_lacks_a_piece_is_refused(monkeypatch):
    monkeypatch.delattr("numba.core.lowering.Lower.lower_setitem")
    with pytest.raises(ImportError, match=r"lacks Lower\.lower_setitem\. Install"):
        privates.assert_all_there()


def test_every_method_that_we_override_is_among_the_pieces():
    import ludometry.kernels.compiler.pipeline  # noqa: F401

    def ours(owner):
        return [it for heir in owner.__subclasses__() for it in (heir, *ours(heir))]

    for owner, names in privates.PIECES.items():
        heirs = [it for it in ours(owner) if it.__module__.startswith("ludometry.")]
        overridden = {name for it in heirs for name in vars(it) if hasattr(owner, name)}
        assert {name for name in overridden if name[:2] != "__"} <= {
            *names.split(),
            "_name",
            "_abc_impl",
            "pass_id",
        }
