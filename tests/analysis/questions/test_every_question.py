"""Every question of every game is answered, under its own rules and under very different ones."""

import json
import re
from functools import partial

import pytest

import ludometry as lm
from ludometry.analysis.measure.study import Study
from ludometry.analysis.questions import GENERAL, answer_all, question_ids

ask_casually = partial(lm.ask, players="baseline")

OWN = {"no-mans-land": 10, "fallout-war": 13, "waste-wars": 9, "car-cult": 10, "waste-what": 9}
ONE_GUN = [{"weapon": "laser", "zones": 2, "range": 20, "blast": 5, "damage": 2, "shots": 1}]
ONE_CAR = [{"car": "probe", "weapons": ["laser"], "engine": "coupe", "crew": [], "armour": 0}]
CHANGED = {
    "no-mans-land": (
        {"field_size": 6, "die_sides": 4, "max_stack": 1, "turn_limit": 3},
        {"stacking"},
    ),
    "fallout-war": (
        {"piles": [0, 0, 0, 0], "monument_cards": 0, "tech_cards": [2, 2, 0], "game_rounds": 1},
        {"monuments", "bunker"},
    ),
    "waste-wars": ({"seats": 3, "turns": 2, "travel_units": 3, "hit_over": 6}, {"extra-dice"}),
    "car-cult": (
        {"weapons": ONE_GUN, "garage": ONE_CAR, "cult_1": ["probe"], "cult_2": ["probe"]},
        {"best-build", "cannon-price", "ram-worth"},
    ),
    "waste-what": (
        {"difficulty": "beginner", "missing_skill": "community", "game_rounds": 4},
        {"combo-acceptance", "community-power", "seat"},
    ),
}


def assert_reads_well(answer):
    assert re.fullmatch(r"[A-Z0-9].*\.", answer.claim), answer.claim
    assert "_" not in answer.claim + answer.detail
    text = " ".join([answer.claim, answer.detail, answer.support_text, answer.fix])
    assert not re.search(r"[{}]|\bnan\b|\binf\b|  ", text), text
    assert (answer.support == "depends") == bool(answer.depends_on)
    assert (answer.support == "cannot-tell") == bool(answer.checks.games_needed)
    for name, found in answer.evidence.items():
        assert found.n == 1 or found.low - 1e-9 <= found.mean <= found.high + 1e-9, name


@pytest.mark.parametrize("name", OWN)
def test_every_question_has_an_answer_with_evidence_and_a_chart(name):
    game = lm.load(name)
    answers = answer_all(Study(game, effort="quick", games=32 if name == "waste-what" else 8))
    assert [it.id for it in answers.answers] == question_ids(game)
    own = [it for it in game.spec.questions if it not in GENERAL]
    assert question_ids(game) == [*own, *GENERAL]
    assert len(own) == OWN[name]
    for answer in answers.answers:
        assert_reads_well(answer)
        if answer.id == "seat" and not game.contested:
            assert (answer.support, answer.healthy) == ("not-checked", None)
            continue
        assert answer.evidence, answer.detail
        assert answer.rests_on in ("rules", "reading", "invented")
        assert not re.search(r"\d to [-+]?\d", answer.one_figure)
        ax = answer.plot()
        assert ax.has_data()
        asked = f"{answer.question} " * answer.claim.startswith("Too close to call")
        title = " ".join(ax.figure.get_suptitle().split()).replace("- ", "-")
        assert title == asked + answer.claim[:-1]
    assert len(json.loads(answers.to_json())["answers"]) == OWN[name] + 5
    assert set(answers.frame["id"]) | {"seat"} == set(question_ids(game))


@pytest.mark.parametrize("name", CHANGED)
def test_a_question_that_other_rules_make_pointless_says_so(name):
    changes, pointless = CHANGED[name]
    answers = ask_casually(lm.load(name).with_rules(changes), effort="quick", games=32)
    for answer in answers.answers:
        assert_reads_well(answer)
    assert {it.id for it in answers.answers if "does not apply" in it.claim} == pointless
