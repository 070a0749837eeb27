"""Small games as a designer would first write them, with answers known from arithmetic."""

import pytest

import ludometry as lm
from ludometry import kit

# One player, who aims and then needs a 5 or 6. Only an aim of 19 can hit at all.
SOLO = """
from pathlib import Path
from ludometry.kit import *

PRIZE = int(Path(__file__).with_name("prize.txt").read_text())

class State(Record):
    face: int
    aim: int

@kernel
def reset(state, rules, rng): pass
@kernel
def mover(state): return -1 if state.face else 0
@kernel
def legal(state, rules, out):
    for aim in range(22):
        out[aim] = aim
    return 22
@kernel
def step(state, rules, action, rng):
    state.aim, state.face = action, 0 if rules.endless else roll(rng)
@kernel
def result(state, rules, seat): return state.aim == 19 and state.face >= 5
@kernel
def choose(state, rules, weights, actions, n, rng): return weights.aim
@kernel
def measure(state, rules, out):
    out.prize = PRIZE
    if state.aim == 0 and state.face >= 5:
        out.stray = 7

@kernel
def two_rounds(rules, arguments, rng):
    total = roll(rng)
    for number in range(1, 3):
        begin_round(rng, number)
        total += roll(rng)
    return total
@kernel
def one_round(rules, arguments, rng):
    begin_round(rng, 1)
    return roll(rng) + roll(rng) + roll(rng)

ODDS = {"two": two_rounds, "one": one_round}
"""
RULES = """
seats = 1
max_decisions = 5
parameters.endless.default = false
weights.aim = { default = 17, range = [0, 21] }
weights.nerve = { default = 0.5, range = [0.0, 0.9996] }
styles.sharp.weights.aim = 19
odds.two.meaning = "Three dice over two rounds"
odds.one.meaning = "Three dice in a round"
[metrics]
prize = { label = "Prize", margin = 1 }
stray = { label = "Stray hit", margin = 1 }
"""


@pytest.fixture
def solo(tmp_path):
    for name, text in {"game.py": SOLO, "rules.toml": RULES, "prize.txt": "3"}.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_a_lone_player_can_lose(solo):
    won = lm.simulate(solo, 9000, players="sharp").metrics["win_1"]
    assert won.mean == pytest.approx(1 / 3, abs=0.02)


def test_a_solo_game_that_is_cut_short_is_lost(solo):
    run = lm.simulate(lm.load(solo).with_rules({"endless": True}), 10)
    assert (run.metrics["capped"].mean, run.metrics["win_1"].mean) == (1, 0)


def test_an_edit_to_a_file_that_the_code_reads_is_seen_by_a_running_notebook(solo):
    assert lm.simulate(solo, 5).metrics["prize"].mean == 3
    (solo / "prize.txt").write_text("4")
    assert lm.simulate(solo, 5).metrics["prize"].mean == 4


@pytest.mark.parametrize("mechanic", ["one", "two"])
def test_a_mechanic_that_begins_rounds_gets_independent_trials(solo, mechanic):
    runs = [lm.odds(solo, mechanic, trials=400, seed=seed).mean for seed in range(200)]
    chi_square = sum((run.mean - 10.5) ** 2 for run in runs) / (8.75 / 400)
    assert 140 < chi_square < 270  # 200 degrees of freedom, whose deviation is 20
    tens = lm.odds(solo, mechanic, trials=200_000).frame.set_index("value").simulated[10]
    assert tens == pytest.approx(27 / 216, abs=0.003)


def test_a_few_equal_values_of_a_rare_metric_do_not_stop_a_run(solo):
    run = lm.simulate(solo, players="random", precision={"stray": 0.1})
    assert run.metrics["stray"].n >= 100


def test_exploit_tries_what_the_declared_styles_do(solo):
    (found,) = lm.exploit(solo, learning=False, effort="quick", games=600).findings
    assert "aim at 19" in found.text


def test_a_baseline_that_is_worse_than_chance_measures_no_skill(solo):
    (solo / "rules.toml").write_text(RULES + '"win_{n}".margin = 0.005')
    assert "worse than chance" in lm.measure(solo, "skill", games=4000, effort="quick").claim


@pytest.mark.parametrize("name", ["win", "win_1", '"prize_{n}"'])
def test_a_metric_that_would_hide_another_is_refused(solo, name):
    (solo / "rules.toml").write_text(RULES + name + ' = { label = "Mine", margin = 1 }')
    with pytest.raises(lm.InputError, match=r"\[metrics\]: "):
        lm.load(solo)


def test_a_position_cannot_change_the_rules_of_other_games(solo):
    game = lm.load(solo)
    with pytest.raises(ValueError, match="read-only"):
        kit.Position(game).rules.endless = True
    assert lm.simulate(game, 5).metrics["capped"].mean == 0
