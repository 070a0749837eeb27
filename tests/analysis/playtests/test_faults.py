"""Small logs of the kinds that are easily misread, each with its right values."""

import json
import re
import shlex
from pathlib import Path

import pytest

FAULTS = Path(__file__).parents[2] / "samples" / "faults"
CASES = json.loads((FAULTS / "expected.json").read_text(encoding="utf-8"))
ANSWERS = {
    "columns-as-players-a.csv": "--column 'player=Captain' --column 'score=Loot'",
    "columns-as-players-c.csv": "--column 'player=Fő játékos' --column 'winner=Győztes'",
    "lone-score-wins-c.csv": "--column 'winner=Points'",
    "unnamed-players-a.csv": "--column 'player=Owner'",
}
REFUSALS = {"uncalculated-log.xlsx": "without its result", "extra-cell.csv": "row 2 has more cells"}


@pytest.fixture(autouse=True)
def among_the_samples(monkeypatch):
    monkeypatch.chdir(FAULTS)


def at(found, path):
    """The value at a path like `keys(logs[0].players)` or `findings[name="Moss"].verdict`."""
    if call := re.fullmatch(r"(keys|count)\((.*)\)", path):
        return {"keys": sorted, "count": len}[call[1]](at(found, call[2]))
    for name, key, word in re.findall(r'name="([^"]*)"|"([^"]*)"|(\w+)', path):
        if name:
            found = next(it for it in found if it["name"] == name)
        else:
            found = found[int(word) if word.isdecimal() else key or word]
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["command"].split()[1])
def test_it_is_read_right_or_asks_for_the_options_that_read_it_right(cli, case):
    words = shlex.split(case["command"])
    if cause := REFUSALS.get(words[1]):
        assert cause in cli(*words).err
        return
    if answer := ANSWERS.get(words[1]):
        assert answer in " ".join(cli(*words).err.split())
    found = cli(*words, *shlex.split(answer or ""), "--json").json
    for path, right in case["right"].items():
        if isinstance(right, dict):
            assert at(found, path) != right["not"]
        else:
            assert at(found, path) == pytest.approx(right, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "measure", "mean"),
    [
        ("length-of-three.xml", "minutes", 20),
        ("leftover-team.json", "tie", 0.5),
        ("teams-by-colour.xml", "tie", 0),
        ("mirror-called-fair-a.csv", "Moss", 1),
    ],
)
def test_a_measure_has_its_right_mean(cli, name, measure, mean):
    found = cli("playtest", name, "--json").json
    assert at(found, f'logs[0].findings[name="{measure}"].estimate.mean') == mean


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("needs-token.xml", "token of a registered"),
        ("strict.xlsx", "Strict Open XML"),
        *[(f"../decks/{path.name}", "list of cards") for path in FAULTS.parent.glob("decks/*")],
    ],
)
def test_what_is_no_log_is_refused_with_its_cause(cli, name, cause):
    refused = cli("playtest", name)
    assert refused.code == 2
    assert cause in " ".join(refused.err.split())
