"""What a report opens with, given its answers."""

from dataclasses import replace

import pytest

import ludometry as lm
from ludometry.analysis.display.pages.document import as_markdown
from ludometry.analysis.measure.study import Study
from ludometry.analysis.questions.answers import Answer
from ludometry.analysis.questions.origins import INVENTED, RULES, Footing
from ludometry.analysis.questions.support import Support
from ludometry.analysis.reports import headlines, influence, opening
from ludometry.analysis.stats.estimates import wilson


@pytest.fixture
def study():
    return Study(lm.load("no-mans-land"), effort="quick", games=50, store=False)


@pytest.fixture
def given(monkeypatch):
    def answers_are(*answers):
        for module in (headlines, influence, opening):
            monkeypatch.setattr(module, "answers_in", lambda _: list(answers))

    return answers_are


def fault(name, size, wins=None, **more):
    found = Answer(name, f"Is {name} good?", f"{name} is bad.", "", "", Support("holds", ""))
    figure = {"one_figure": "A figure.", "evidence": {"": wilson(wins or size, 1000)}}
    usual = {"healthy": False, "importance": size, "footing": Footing(RULES, "The rules.")}
    return replace(found, **figure | usual | more)


def told(study):
    return [it.id for it in headlines.headlines(study)]


def words(section):
    return as_markdown([section], "")[0]


def test_two_questions_with_one_figure_make_one_finding(given, study):
    given(fault("a", 3, 600), fault("b", 2, 600), fault("c", 1, 7))
    assert told(study) == ["a", "c"]


def test_the_three_largest_faults_are_told_and_the_rest_are_linked(given, study):
    given(*(fault(name, size) for size, name in enumerate("abcd", 1)))
    assert told(study) == ["d", "c", "b"]
    assert "Also at fault: [Is a good?](#a)" in words(opening.findings(study))


def test_a_finding_that_rests_on_a_stand_in_cannot_open_a_report(given, study):
    invented = fault("a", 9, footing=Footing(INVENTED, "Our map."))
    given(invented, fault("b", 1))
    assert told(study) == ["b"]
    given(invented)
    found = opening.findings(study)
    assert found.claim == "No fault was found that does not rest on a stand-in."
    assert "a is bad" not in words(found)


@pytest.mark.parametrize("doubt", [{"played_by": "casual"}, {"unlearned": True}])
def test_a_fault_of_the_bots_comes_after_one_of_the_game(given, study, doubt):
    given(fault("a", 9, **doubt), fault("b", 1, played_by="practised"))
    assert told(study) == ["b", "a"]


def test_a_fault_of_only_some_scripts_cannot_open_a_report(given, study):
    given(fault("a", 9, played_by="casual", checks=Support("depends", "", ["players"])))
    found = opening.findings(study)
    assert told(study) == []
    assert "only among some of our scripted players: [Is a good?](#a)" in words(found)


def test_a_finding_says_what_it_depends_on_and_rests_on(given, study):
    given(fault("a", 1, checks=Support("depends", "", ["players"])))
    said = "A figure. Some other styles of play give another answer. The rules."
    assert f"**[a is bad.](#a)** {said}" in words(opening.findings(study))


def test_a_rule_that_no_answer_was_tried_under_is_not_shown_as_having_no_effect(given, study):
    checks = Support("depends", "", ["lifting"], checked=["lifting=own-move", "retreat=free"])
    given(fault("a", 1, checks=checks), fault("b", 2, checks=replace(checks, depends_on=[])))
    rows = influence.influence(study).rows
    changed = {it[0]: it[-1] for it in rows}
    assert "lifting=" in rows[0][1]
    assert sorted(set(changed.values())) == ["0 of 2", "1 of 2", "not tried"]
    assert changed["Rounds before the retreat (stand-in, now 16)"] == "not tried"


def test_doubts_about_the_players_reach_the_opening(given, study):
    given(fault("a", 1))
    study.caveats["The learned player was still improving."] = None
    assert "still improving" in words(opening.foundations(study))
