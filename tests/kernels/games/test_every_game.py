"""What holds for each built-in game. Its check values and recorded replay are in its own folder."""

import json
import math
import random
from pathlib import Path

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.analysis.authoring.conformance import random_rules, random_value
from ludometry.analysis.measure.odds import arguments_under
from ludometry.analysis.model.loading import built_in_ids

GAMES = built_in_ids()


def folder(game):
    return Path(__file__).parent / game.replace("-", "_")


def check_values(part):
    return [
        pytest.param(game, case, id=f"{game}-{number}")
        for game in GAMES
        for number, case in enumerate(
            json.loads((folder(game) / "check_values.json").read_text())[part]
        )
    ]


@pytest.mark.parametrize("game", GAMES)
def test_it_conforms(game):
    kit.check_game(game, rule_sets=30)


@pytest.mark.parametrize(("game", "case"), check_values("metrics"))
def test_baseline_agrees_with_the_independent_model(game, case):
    run = lm.simulate(lm.load(game).with_rules(case["rules"]), case["games"])
    errors, slack = (4.5, 0.001) if case["rules"] else (4, 0)
    differing = {
        name: (run.metrics[name].mean, mean)
        for name, (mean, se) in case["mean_and_se"].items()
        if not abs(run.metrics[name].mean - mean)
        <= max(errors * math.hypot(se, run.metrics[name].se), slack)
    }
    assert not differing


@pytest.mark.parametrize(("game", "case"), check_values("odds"))
def test_odds_agree_with_the_independent_model(game, case):
    odds = lm.odds(lm.load(game).with_rules(case["rules"]), case["mechanic"], case["arguments"])
    chances = {outcome.value: outcome.exact for outcome in odds.outcomes}
    assert odds.exact_mean == pytest.approx(case["mean"], abs=5.1e-7)
    assert chances[case["value"]] == pytest.approx(case["chance"], abs=5.1e-7)
    assert odds.agrees


@pytest.mark.parametrize(
    ("game", "mechanic"), [(game, name) for game in GAMES for name in lm.load(game).spec.odds]
)
def test_sampled_odds_match_the_exact_ones_under_random_rules(game, mechanic):
    dice, checked = random.Random(1), 0
    for _ in range(16):
        variant = random_rules(lm.load(game), dice)
        declared = arguments_under(variant, mechanic)
        given = {
            name: random_value(it, dice) for name, it in declared.items() if dice.random() < 0.7
        }
        try:
            odds = lm.odds(variant, mechanic, given, trials=40_000)
        except lm.InputError as refusal:
            if ", line " in str(refusal):  # a kernel went out of bounds
                raise
            continue
        assert odds.agrees, (variant, given)
        checked += 1
    assert checked >= 6


@pytest.mark.parametrize("game", GAMES)
def test_the_recorded_replay_is_unchanged(game, request):
    replay = lm.replay(game, 3)
    lines = [f"{event.round} {event.seat or '-'} {event.text}" for event in replay.events]
    lines += [f"{name} = {value:.6g}" for name, value in replay.metrics.items()]
    path = folder(game) / "replay.txt"
    if request.config.getoption("--record"):
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert lines == path.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_is_a_row_of_the_simulation(game):
    row = lm.simulate(game, 8, players="random", seed=5).frame.loc[7].to_dict()
    assert lm.replay(game, 7, players="random", seed=5).metrics == pytest.approx(row, nan_ok=True)


@pytest.mark.parametrize("code", [False, True], ids=["rules", "code"])
@pytest.mark.parametrize("game", GAMES)
def test_an_unedited_copy_gives_identical_results(game, code, tmp_path):
    lm.new(tmp_path / "copy", game, code=code)
    copy = lm.load(tmp_path / "copy")
    assert copy.code.folder == (tmp_path / "copy" if code else None)
    assert "yours" not in {copy.origin(name) for name in [*copy.rules, *copy.components]}
    assert lm.simulate(copy, 300).frame.equals(lm.simulate(game, 300).frame)
    assert lm.replay(copy).events == lm.replay(game).events


@pytest.mark.parametrize("game", GAMES)
def test_the_commented_rules_can_all_be_switched_on(game, tmp_path):
    lm.new(tmp_path, game)
    path = tmp_path / "rules.toml"
    lines = path.read_text(encoding="utf-8").splitlines()
    switched = [line.removeprefix("# ") if " = " in line else line for line in lines]
    assert switched != lines
    path.write_text("\n".join(switched), encoding="utf-8")
    assert lm.load(tmp_path).rules == lm.load(game).rules


@pytest.mark.parametrize("game", GAMES)
def test_every_style_plays_its_own_way_and_beats_chance(game):
    loaded = lm.load(game)
    win = "win" if loaded.spec.cooperative else "win_1"
    rivals = [] if loaded.spec.cooperative else ["random"] * (loaded.seats - 1)
    wins = {
        style: lm.simulate(game, 1000, players=[style, *rivals])
        for style in ["random", *loaded.spec.styles]
    }
    assert len({run.frame.to_numpy().tobytes() for run in wins.values()}) == len(wins)
    chance = wins.pop("random").metrics[win]
    assert [style for style, run in wins.items() if run.metrics[win].low <= chance.high] == []
