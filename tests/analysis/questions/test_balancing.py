"""Patches for the toy game, whose every figure is known by arithmetic."""

import shutil
from dataclasses import replace

import pytest

import ludometry as lm
from ludometry.analysis.measure.study import Study
from ludometry.analysis.questions import verdicts
from ludometry.analysis.questions.balancing.options import options_among
from ludometry.analysis.questions.balancing.search import Search

FAIR = '[rules]\ncoin = "fair"\n'
SHORT = (
    '[questions.short]\nquestion = "Is it short?"\nfigure = "rounds"\nhigh = 5\nchange = "boost"\n'
)
SMALLER = "".join(
    f'[questions.small-{it}]\nfigure = "{it}"\nhigh = 8\nchange = "{it}"\n' for it in "xy"
)
TOGETHER = '[questions.sum]\nquestion = "Enough?"\nfigure = "x + y + salt"\nlow = 17\nchange = '


@pytest.fixture
def toy_with(toy_folder, tmp_path):
    def folder(text):
        made = shutil.copytree(toy_folder, tmp_path / "toy", dirs_exist_ok=True)
        (made / "rules.toml").write_text(f"{(toy_folder / 'rules.toml').read_text()}\n{text}")
        return made

    return folder


def balance(folder, **how):
    return lm.balance(folder, players="baseline", games=8000, effort="quick", threads=1, **how)


def outcomes(found):
    return {it.id: (it.before.healthy, it.after.healthy) for it in found.questions}


def test_a_reading_is_settled_and_measured_afresh_and_a_stand_in_is_left(toy_with):
    found = balance(toy_with(SHORT))
    assert found.rules == {"coin": "fair"}
    assert (outcomes(found)["seat"], outcomes(found)["short"]) == ((False, True), (True, True))
    seat = next(it for it in found.questions if it.id == "seat")
    assert seat.after.scenario.study.seed != seat.before.scenario.study.seed
    assert found.plot().has_data()


def test_a_fix_that_would_spoil_a_healthy_answer_is_refused(toy_with):
    # With the coin kept, only five boosts would even the seats, and they add 15 rounds.
    folder = toy_with(SHORT + "[rules]\nboost = 0\nedge = 54\n")
    found = balance(folder, keep=["coin", "edge"])
    assert found.rules == {}
    assert found.claim.startswith("No small change was found")
    assert "spoil “Is it short?”" in found.still_wrong["seat"]


def test_fixes_that_work_alone_are_not_both_made_if_together_they_do_harm(toy_with):
    found = balance(toy_with(f'{SMALLER}{TOGETHER}"x"\n{FAIR}'))
    assert found.rules in ({"x": 8}, {"y": 8})
    assert outcomes(found)["sum"] == (True, True)


def test_one_more_change_may_make_up_for_the_harm(toy_with):
    found = balance(toy_with(f'{SMALLER}{TOGETHER}"salt"\n{FAIR}'))
    assert found.rules == {"x": 8, "y": 8, "salt": 1}
    salt = found.changes[-1]
    assert ("spoiling “Enough?”" in salt.why, salt.without["sum"].mean) == (True, 16)


def test_a_change_that_failed_to_mend_is_not_tried_again_with_another_guard(toy_with):
    folder = toy_with(f'{SMALLER}{TOGETHER}["salt", "boost"]\n{FAIR}')
    search = Search(verdicts(Study(lm.load(folder), "baseline", games=2000, threads=1)), set())
    (guarded,) = [it for it in search.patch() if it.guards]
    search.ban(replace(guarded, rules={**guarded.rules, "salt": 9}), "")
    mending = guarded.rules.items() - {("salt", 1)}
    assert not [it for it in search.patch() if mending <= it.rules.items()]


@pytest.mark.parametrize(("figure", "worse"), [("30 - x", True), ("30 + x", False)])
def test_a_fault_that_the_patch_makes_worse_says_so(toy_with, figure, worse):
    asked = '[questions.small]\nfigure = "x"\nhigh = 8\nchange = "x"\n'
    asked += f'[questions.far]\nfigure = "{figure}"\nhigh = 5\nmargin = 0.5\nchange = "y"\n'
    found = balance(toy_with(asked + FAIR))
    assert found.rules == {"x": 8}
    assert ("The patch makes it worse" in found.still_wrong["far"]) == worse


def test_a_patch_that_fails_on_fresh_games_is_not_given(toy_with, monkeypatch):
    monkeypatch.setattr(Search, "_harm", lambda *_: None)
    found = balance(toy_with(f'{SMALLER}{TOGETHER}"x"\n{FAIR}'))
    assert len(found.rules) == 1
    assert "One other patch failed on fresh games" in found.setting


SHIFTS = """
def play(table):
    tired = table.rules.strain * (table.rules.shift < 6)
    for player in table.players:
        works = player.choose("What now?", ["work", "rest"]) == "work"
        player.score = table.random.random() + works * (1 - tired)
        player.score -= 5 * player.choose("How many blunders?", range(9))
    return max(table.players, key=lambda player: player.score)

BOTS = {"baseline": lambda table, player, question, options: options[0]}
"""


def shifts(folder, strain, code=SHIFTS):
    (folder / "game.py").write_text(code)
    (folder / "rules.toml").write_text(
        f"format = 1\nlearning_decisions = 12_000\n[parameters]\nshift = 6\nstrain = {strain}\n"
        '[questions.hours]\nfigure = "shift"\nhigh = 5.5\nchange = "shift"\n'
    )
    return folder


def test_a_trick_that_loses_to_practised_players_does_not_stop_a_patch(tmp_path):
    careless = SHIFTS.replace("options[0]", 'options[-("blunders" in question)]')
    careless = careless.replace("5 * player", "0.25 * player")
    folder = shifts(tmp_path, 2, careless)
    found = lm.balance(folder, keep="strain", games=1000, effort="quick", threads=1)
    assert found.rules["shift"] < 6
    assert "Against practised players it wins only" in " ".join(str(found).split())


@pytest.mark.parametrize(("strain", "patch"), [(0, {"shift": 5}), (2, {})])
def test_a_patch_that_opens_a_way_to_win_is_not_given(tmp_path, strain, patch):
    found = balance(shifts(tmp_path, strain), keep="strain")
    assert found.rules == patch
    assert ("open a new way to win" in found.still_wrong.get("hours", "")) == (not patch)


def test_the_command_writes_a_folder_with_a_tables_price_changed(toy_with, tmp_path, cli):
    cheap = '[questions.cheap]\nfigure = "price"\nhigh = 4.5\nchange = "units"\n'
    out = tmp_path / "next"
    words = ["balance", toy_with(cheap + FAIR), "--players", "baseline", "--games", 8000]
    found = cli(*words, "--effort", "quick", "--out", out, "--json").json
    assert found["patch"]["rules"] == {"units.tank.cost": 3}
    assert found["patch"]["changes"] == ["The cost of tank is 3 (today 5)."]
    sides = [found["questions"][0][it] for it in ("before", "after")]
    assert [(it["healthy"], round(it["figure"]["mean"])) for it in sides] == [(False, 6), (True, 4)]
    assert found["side_effects"] == []
    assert lm.load(out).rules["units.tank.cost"] == 3
    page = out / "next-playtest.md"
    assert "**Watch for.**" in page.read_text("utf-8")
    page.write_text("Notes from the table")
    assert "did not write it" in cli(*words, "--out", out).err
    assert "Did you mean `boost`?" in cli(*words, "--keep", "bost").err


def test_no_option_moves_a_stand_in_or_a_kept_entry_or_switches_a_rule_off():
    game = lm.load("waste-wars")
    fixes = [{"jolt_over": 6}, {"cover_dice": 0}, {"bag_points": 4}, {"speed_dice.3": 4}]
    fixes += [{"travel_units": 3, "turns": 10}, {"speed_dice.2": 3}, {"passing": "single-file"}]
    assert options_among(game, fixes, {"speed_dice.3"}) == [
        {"passing": "single-file"},
        {"speed_dice": [0, 3, 3, 2, 3]},
        {"travel_units": 3},
    ]
