import sys
from fractions import Fraction

import pytest

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.dice.result import dice

PROGRAM = """\\ a comment \\
output [highest 3 of 4d6] named "ability"
function: risk A:s against D:s { result: (1@A > 1@D) + (2@A > 2@D) }
output [risk 3d6 against 2d6]
loop N over {6..7} { output [count {6..8} in Nd8] named "[N] dice" }
output [explode d6]
"""


def run(tmp_path, text):
    (tmp_path / "odds.anydice").write_text(text)
    return dice(tmp_path / "odds.anydice")


def test_a_program_agrees_with_the_same_expressions(tmp_path):
    found = run(tmp_path, PROGRAM)
    ours = dice("4d6kh3", "beats(3d6, 2d6)", "hits({6..7}d8, 6)")
    for theirs, same in zip(found.content()["results"], ours.content()["results"], strict=False):
        assert theirs["outcomes"] == same["outcomes"]
    assert [it.expression for it in found.results[:4]] == [
        "ability",
        "output 2",
        "6 dice",
        "7 dice",
    ]
    assert found.results[4].chance(18) == Fraction(1, 216)
    assert "only 2 deep" in found.notes[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("X: 1\noutput 3d", "line 2"),
        ("output X", "undefined"),
        ("X: 1", "outputs"),
        ("output d{}", "empty"),
    ],
)
def test_a_bad_program_is_refused(tmp_path, text, said):
    with pytest.raises(InputError, match=said):
        run(tmp_path, text)


def test_without_the_extra_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "dyceum.anydice", None)
    with pytest.raises(InputError, match=r"\.\[anydice\]"):
        run(tmp_path, PROGRAM)
