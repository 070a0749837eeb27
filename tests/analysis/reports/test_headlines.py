"""Which findings a report opens with."""

from dataclasses import replace

import pytest

import ludometry as lm
from ludometry.analysis.measure.seating import Contest
from ludometry.analysis.measure.study import Study
from ludometry.analysis.questions.answers import Answer
from ludometry.analysis.questions.fixes import Fix
from ludometry.analysis.questions.support import Support
from ludometry.analysis.reports import headlines
from ludometry.analysis.stats.estimates import wilson
from ludometry.analysis.studies.exploits import Exploits
from ludometry.analysis.studies.exploits.leads import Exploit, Lead


@pytest.fixture
def study():
    return Study(lm.load("no-mans-land"), effort="quick", games=4000, store=False)


def fault(name, size, wins, **more):
    found = Answer(name, "", "Bad.", "A figure. More.", "", Support("holds", ""), healthy=False)
    return replace(
        found, gist="A figure.", importance=size, evidence={"": wilson(wins, 1000)}, **more
    )


def trick(study, kind, gain, rivals="baseline"):
    lead = Lead(kind, f"try a {kind}", Contest("baseline", rivals), gain)
    return Exploit(kind, "", wilson(gain * 10_000, 10_000), study.match(), 0, lead)


def opening(monkeypatch, study, answers, tricks=()):
    monkeypatch.setattr(headlines, "answers_in", lambda _: answers)
    return headlines.headlines(study, Exploits(study, list(tricks), {}))


def test_two_questions_with_one_figure_make_one_finding(monkeypatch, study):
    found = opening(monkeypatch, study, [fault("a", 3, 600), fault("b", 2, 600), fault("c", 1, 7)])
    assert [it.anchor for it in found] == ["a", "c"]


def test_a_trick_is_named_unless_it_is_small_or_already_told(monkeypatch, study):
    answers, tricks = [fault("a", 1, 600, covers="setup")], [trick(study, "setup", 0.5)]
    assert len(opening(monkeypatch, study, answers, [*tricks, trick(study, "weight", 0.03)])) == 1
    first, _ = opening(monkeypatch, study, answers, [*tricks, trick(study, "weight", 0.2)])
    assert first.claim.endswith(": try a weight.")


def test_a_finding_says_what_it_depends_on_but_for_its_own_fix(monkeypatch, study):
    checks, fix = Support("depends", "", ["players", "lifting"]), Fix(rules={"lifting": "own-move"})
    (found,) = opening(monkeypatch, study, [fault("a", 1, 600, checks=checks, remedy=fix)])
    assert found.figure == "A figure. The answer depends on how people play."


def test_the_fix_that_curbs_a_trick_is_picked(monkeypatch, study):
    fixes = [{"retreat_limit": 11}, {"max_stack": 1}]
    answers = [fault("a", 1, 600, remedy=Fix(rules=it)) for it in fixes]
    monkeypatch.setattr(headlines, "answers_in", lambda _: answers)
    stacking = trick(study, "weight", 0.1, "convoy")  # picking the moment beats always stacking
    assert "is to set max_stack=1" in headlines.curb(study, stacking)
