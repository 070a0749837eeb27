import re
import subprocess
import sys
from pathlib import Path

import pytest

import ludometry as lm

DECK = Path(__file__).parents[1] / "samples/decks/plain.csv"


def test_json_has_each_outcome_and_python_gives_the_same(cli):
    done = cli("dice", "-1+2d2", "d4 > 4", "--json")
    assert done.json["results"] == [
        {
            "expression": "-1+2d2",
            "mean": 2,
            "outcomes": [
                {"value": 1, "chance": 0.25, "at_least": 1},
                {"value": 2, "chance": 0.5, "at_least": 0.75},
                {"value": 3, "chance": 0.25, "at_least": 0.25},
            ],
        },
        {
            "expression": "d4 > 4",
            "mean": 0,
            "outcomes": [
                {"value": 0, "chance": 1, "at_least": 1},
                {"value": 1, "chance": 0, "at_least": 0},
            ],
        },
    ]
    twin = lm.dice(["-1+2d2", "d4 > 4"])
    assert twin.to_json() == done.out.strip()
    assert twin.frame.loc[1].tolist() == ["-1+2d2", 2, 0.5, 0.75]


@pytest.mark.parametrize(
    ("expressions", "lines"),
    [
        (["2d6"], [r" 7 +16.67% +58.33% +█{24}$", r"^Mean: 7\.$"]),
        (["2d6 >= 10"], [r"yes +16.67%", "Yes: 16.67%, 1 in 6"]),
        (["2d6", "d12"], [r"10 +8.33% +16.67% +█+ +8.33% +25.00% +█+", "Mean of d12: 6.5"]),
        (["2d6", "d12", "d20"], [r"10 +8.33% +8.33% +5.00%", r"10 +16.67% +25.00% +55.00%"]),
        (["{1..6}d6"], [r"Mean +5\+ +10\+", r"3d6 +10.5 +98.15% +62.50%"]),
        (["hits({1..2}d6, 6) > 0"], [r"hits\(2d6, 6\) > 0 +30.56% +about 3 in 10"]),
        (["d6!"], [r"followed \d+ deep", "not listed"]),
    ],
)
def test_what_is_printed(cli, expressions, lines):
    out = cli("dice", *expressions).out
    assert [line for line in lines if not re.search(line, out, re.MULTILINE)] == []


def test_a_deck_with_unusual_headers(cli, tmp_path):
    (tmp_path / "karten.csv").write_text("Art;Anzahl\nBrot;3\nAxt;1\n")
    words = ["draw(2, brot)", "--deck", tmp_path / "karten.csv", "--column", "count=Anzahl"]
    assert cli("dice", *words, "--json").json["results"][0]["mean"] == 1.5
    assert cli("dice", *words).out.endswith("karten.csv has 4 cards.\n`brot` fits 3 of them.\n")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["3d"], "  3d\n    ^"),
        (["3d6", "+", "2"], "in quotes"),
        (["d6", "--jsno"], "Did you mean `--json`"),
        (["d6", "--column", "count=n"], "--deck"),
        (["draw(5, food)", "--deck", "none.csv"], "none.csv"),
    ],
)
def test_bad_input_exits_with_2(cli, words, said):
    done = cli("dice", *words)
    assert (done.code, done.out) == (2, "")
    assert said in done.err


def test_one_chart_has_every_expression(cli, tmp_path):
    ax = lm.dice("2d6", "d4!", "d6 > 3").plot()
    assert [it.get_text().partition(":")[0] for it in ax.get_legend().texts] == [
        "2d6",
        "d4!",
        "d6 > 3",
    ]
    assert list(ax.lines[1].get_ydata()[2:5]) == [1 / 4, 0, 1 / 16]
    assert [it.get_width() for it in lm.dice("d4 > {1..2}").plot().patches] == [0.75, 0.5]
    assert cli("dice", "3d6", "--plot", tmp_path / "odds.svg").code == 0
    assert "3d6: mean 10.5" in (tmp_path / "odds.svg").read_text()


def test_it_starts_without_the_heavy_libraries():
    words = ["-m", "ludometry", "dice", "4d6kh3", "draw(5, food) > 1", "--deck", DECK]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *words], capture_output=True, text=True, check=True
    )
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "icepool" in imported
    assert not imported & {"numba", "numpy", "pandas", "matplotlib", "scipy"}
