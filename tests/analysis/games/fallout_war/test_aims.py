"""The questions on the authors' aims and ideas follow rules that plainly settle them."""

import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.games.fallout_war import ideas
from ludometry.analysis.measure.study import Study
from ludometry.analysis.questions import answer_all, verdicts
from ludometry.analysis.questions.statistics import Statistic
from ludometry.analysis.stats.bands import Band


def asked(question, games=2000, **changes):
    game = lm.load("fallout-war").with_rules(changes)
    study = Study(game, effort="quick", games=games)
    return answer_all(study, [question], fixes=False)[0]


def test_monuments_that_decide_the_game_fail_both_halves_of_the_aim():
    answer = asked("equal-resources", 4000, monument_income=3, monument_bonus=20)
    assert answer.healthy is False
    assert "is worth less than a monument. Amassing monuments does not lose" in answer.claim


def test_worthless_monuments_are_the_least_valuable_resource():
    answer = asked("equal-resources", 8000, monument_income=0, monument_bonus=0)
    assert "a monument is worth less than" in answer.claim


def test_an_idea_that_mends_the_largest_fault_is_the_one_to_playtest(monkeypatch):
    tried = {"a cure": {"monument_bonus": 0}, "a curse": {"monument_income": 3}}
    monkeypatch.setattr(ideas, "IDEAS", tried | {"the rule today": {"game_rounds": 3}})
    answer = asked("possible-ideas", 4000, monument_bonus=20)
    assert answer.claim.startswith("Playtest a cure: of two ideas")
    assert answer.evidence["score of a curse"].mean < answer.evidence["score of a cure"].low


def test_misses_add_up_from_either_side_and_a_healthy_figure_adds_nothing():
    def aim(values, band):
        return ideas.Aim(Statistic("", lambda _: np.array(values)), band)

    aims = {
        "high": aim([1, 1, 1, 0], Band(high=0.5)),
        "low": aim([0.0, 0.2], Band(low=0.3)),
        "healthy": aim([0, 1], Band(0.4, 0.6)),
    }
    assert ideas.total_miss(aims).values(None).mean() == pytest.approx(0.25 + 0.2)


def test_larger_trades_are_set_against_single_ones_whichever_is_the_rule():
    answer = asked("larger-trades", trade_size="several")
    items = {name[-7:]: it for name, it in answer.evidence.items() if name.startswith("items")}
    assert items["=single"].high < items["several"].low


def test_balance_does_not_judge_a_patch_by_ideas_that_are_not_in_the_game():
    found = verdicts(Study(lm.load("fallout-war"), effort="quick", games=32))
    assert "equal-resources" in found
    assert not {"possible-ideas", "larger-trades"} & set(found)
