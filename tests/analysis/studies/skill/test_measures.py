"""The measures and the exploit finder, on games whose answers are known."""

import re

import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.skill import actions
from ludometry.analysis.studies.skill.shape import lead_changes
from ludometry.analysis.studies.skill.styles import cycle

# Rock, paper, scissors, shown one after the other. With `coin`, a coin decides instead.
HANDS = """
from ludometry.kit import *

class State(Record):
    hand: Array = field(int, 2)
    shown: int
    winner: int

@kernel
def reset(state, rules, rng): pass
@kernel
def mover(state): return state.shown if state.shown < 2 else -1
@kernel
def legal(state, rules, out):
    for hand in range(3):
        out[hand] = hand
    return 3
@kernel
def step(state, rules, action, rng):
    state.hand[state.shown] = action
    state.shown += 1
    gap = (state.hand[0] - state.hand[1]) % 3
    for _ in range(action):  # so that the luck differs between the hands
        roll(rng)
    state.winner = below(rng, 2) if rules.coin or gap == 0 else gap - 1
@kernel
def result(state, rules, seat): return 1.0 * (state.winner == seat)
@kernel
def choose(state, rules, weights, actions, n, rng):
    return weights.hand if offered(actions, n, weights.hand) else actions[0]
"""
DECLARED = """
parameters.coin.default = false
actions = { rock = "show rock", paper = "show paper", scissors = "show scissors" }
weights.hand = { default = 0, range = [0, 2], advice = "show hand {}" }
weights.mood = { default = 0.5, range = [0.0, 1.0] }
styles.paper.weights.hand = 1
styles.scissors.weights.hand = 2
"""


@pytest.fixture(scope="module")
def hands(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hands")
    (folder / "game.py").write_text(HANDS)
    (folder / "rules.toml").write_text(DECLARED)
    return lm.load(folder)


def test_rotation_separates_the_seat_from_the_player(pig, hands):
    even = lm.measure(hands, "seats", players="paper,baseline", games=5000)
    assert "within 2 points" in even.claim
    uneven = lm.measure(pig, "seats", games=100_000)
    assert "seat 1 wins most" in uneven.claim
    assert uneven.evidence["win_1"].mean == pytest.approx(0.534698, abs=0.006)


def test_a_cycle_of_styles_is_named(hands):
    styles = lm.measure(hands, "styles", games=500)
    assert "baseline beats scissors beats paper beats baseline" in styles.detail
    assert styles.evidence["paper against baseline"].mean == 1
    assert cycle({"a": ["b", "c"], "b": ["c"], "c": []}) == []


def test_a_dominant_style_is_named_and_luck_has_none(pig, hands):
    assert lm.measure(pig, "styles").claim.startswith("The baseline style beats every other")
    assert "No style" in lm.measure(hands.with_rules({"coin": True}), "styles", games=500).claim


def test_the_ladder_tells_skill_from_luck(pig, hands):
    timid = lm.measure(lm.load(pig).with_rules({"hold_at": 8}), "skill", effort="quick")
    assert timid.claim.startswith("Skill tells")
    assert timid.evidence["random"].high < 0.5 < timid.evidence["search:200"].low
    assert "No player" in lm.measure(hands.with_rules({"coin": True}), "skill", games=500).claim


def test_an_action_is_needed_or_dead_weight(hands):
    # Against rock, search finds paper and has no use for scissors.
    worth = lm.measure(hands, "actions", effort="thorough", games=8000)
    assert worth.evidence["paper"].low > 0.2
    assert {row[0]: row[2] for row in worth.table.rows}["show scissors"] == "dead weight"


def test_lead_changes_skip_level_moments():
    one, two, level = [True, False], [False, True], [True, True]
    changes, last = lead_changes(
        np.array([[level, one, level, one, one], [one, two, level, one, one]])
    )
    assert (changes.tolist(), last.tolist()) == ([0, 2], [1, 3])


def test_the_shape_of_pig(pig, hands):
    shape = lm.measure(pig, "shape", games=4000)
    marks = [shape.evidence[f"leader_wins_at_{percent}"].mean for percent in (0, 50, 100)]
    assert (marks[0], marks[2]) == (0.5, 1)
    assert marks[1] + shape.evidence["comebacks"].mean == pytest.approx(1, abs=0.02)
    assert shape.evidence["lead_changes"].low > 1
    assert shape.plot().has_data()
    assert "a kernel named standing" in lm.measure(hands, "shape", games=50).detail


def test_exploit_finds_a_better_threshold_in_pig(cli, pig):
    found = cli(
        "exploit", pig, "--set", "hold_at=8", "--no-learning", "--effort", "quick", "--json"
    ).json
    best = found["findings"][0]
    assert 15 <= int(best["text"].split("reaches ")[1].partition(".")[0]) <= 32
    assert best["gain"]["low"] > 0.15
    assert "--seed " in best["replay"]


def test_an_exploits_replay_shows_it_winning(hands):
    (found,) = lm.exploit(hands, effort="quick", learning=False).findings
    assert found.text.startswith("Show hand 1.")
    assert found.gain.mean == 0.5
    seat = 1 + [str(it) != "baseline" for it in found.match.players].index(True)
    assert found.replay().metrics[f"win_{seat}"] == 1


def test_a_game_with_no_edge_has_no_findings_and_says_how_hard_it_looked(hands):
    for seed in range(3):
        found = lm.exploit(
            hands.with_rules({"coin": True}), effort="quick", learning=False, seed=seed
        )
        assert found.findings == []
    assert "No simple way" in repr(found)
    assert found.looked["weights"] > 20


def test_no_mans_land_can_be_stalled_in_a_free_retreat():
    game = lm.load("no-mans-land").with_rules({"retreat": "free"})
    texts = {
        found.kind: found.text
        for found in lm.exploit(game, effort="quick", learning=False).findings
    }
    assert texts["stall"].startswith("Stand still in the retreat")
    assert "chance of winning by " in texts["stall"]  # its cost, as measured on fresh deals
    assert "round 28" in texts["cap"]


@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        ("car-cult", {}, "weapons = cannon"),
        ("car-cult", {"weapons.rifle.damage": 5}, "weapons = rifle"),
        ("fallout-war", {}, "hand over nothing"),
        ("fallout-war", {"bid_cost": "half"}, "always bid 12"),
    ],
)
def test_known_exploits_are_found_without_being_told(game, changes, words):
    found = lm.exploit(
        lm.load(game).with_rules(changes), effort="quick", learning=False, games=1200
    )
    assert any(words in it.text.lower() for it in found.findings)


def test_a_needed_action_is_named_though_a_larger_loss_is_uncertain(hands, monkeypatch):
    losses = {
        "rock": Estimate(0.3, -0.1, 0.7, 0.2, 20),
        "paper": Estimate(0.1, 0.08, 0.12, 0.01, 20),
        "scissors": Estimate(0.0, -0.01, 0.01, 0.005, 20),
    }
    monkeypatch.setattr(actions, "_losses", lambda *_: (losses, 40))
    assert lm.measure(hands, "actions").claim == "It costs wins to be unable to show paper."


def test_a_seat_that_only_loses_makes_no_other_the_favourite(tmp_path):
    # Seat 4 wins 19 games in 100, and each of the others 27.
    deal = "state.winner = min(below(rng, 100) // 27, 3)"
    (tmp_path / "game.py").write_text(re.sub("state.winner = below.*", deal, HANDS))
    (tmp_path / "rules.toml").write_text("seats = 4" + DECLARED)
    claims = {lm.measure(tmp_path, "seats", games=600, seed=seed).claim for seed in range(20)}
    assert "The seats are uneven: seat 4 wins least." in claims


def test_of_two_equally_needed_actions_neither_costs_most(hands, monkeypatch):
    needed = Estimate(0.3, 0.28, 0.32, 0.01, 20)
    losses = {"rock": needed, "paper": needed, "scissors": Estimate(0.0, -0.01, 0.01, 0.005, 20)}
    monkeypatch.setattr(actions, "_losses", lambda *_: (losses, 40))
    claim = lm.measure(hands, "actions").claim
    assert claim == "It costs wins to be unable to show rock or show paper."
