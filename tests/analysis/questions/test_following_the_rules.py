"""Rules whose effect is known beforehand get the answer that they must."""

from functools import partial

import pytest

import ludometry as lm
from ludometry.analysis.questions.fixes import advice

ask_casually = partial(lm.ask, players="baseline")


@pytest.mark.parametrize(
    ("game", "question", "changes", "claim"),
    [
        ("fallout-war", "monuments", {"monument_bonus": 20}, "Monuments are too strong"),
        (
            "fallout-war",
            "monuments",
            {"monument_bonus": 0, "monument_income": 0},
            "Monuments are hardly",
        ),
        ("waste-wars", "lethality", {"hit_over": 6, "jolt_over": 6}, "Gunfire hardly hurts"),
        ("waste-wars", "extra-dice", {"speed_dice": [0, 0, 0, 0, 0]}, "Speed gives little"),
        ("waste-wars", "truck-damage", {"wreck_strikes": 1}, "Trucks are wrecked too often"),
        ("waste-what", "combo-acceptance", {"combo_bonus": 3}, "The combo roll is hardly a risk"),
        ("waste-what", "cause-of-loss", {"base_rent": 0, "storage_cap": 0}, "CO2 ends most"),
        (
            "waste-what",
            "difficulty-ladder",
            {"just_waste": [18, 9, 0]},
            "The levels are out of order",
        ),
        ("car-cult", "cannon-price", {"weapons.cannon.damage": 0}, "The Cannon is not worth"),
        ("car-cult", "weapon-niches", {}, "Not every gun has a niche: the cannon outclasses"),
    ],
)
def test_the_claim_follows_the_rules(game, question, changes, claim):
    (answer,) = ask_casually(
        lm.load(game).with_rules(changes), question, effort="quick", games=400
    ).answers
    assert answer.claim.startswith(claim)


def test_waste_wars_plans_are_compared_in_games_of_the_same_length():
    answer = ask_casually("waste-wars", "travel-units", effort="quick", games=8)[0]
    assert "moving cards lost with travel_units=2 and turns=15" in answer.evidence
    assert "moving cards lost with travel_units=6 and turns=5" in answer.evidence


def test_waste_what_is_not_mended_by_making_it_a_walk_over():
    answer = ask_casually("waste-what", "rent-spirals", effort="quick")[0]
    assert answer.healthy is False
    assert answer.remedy.rules not in ({"free_storage": 2}, {"rent_step": 0}, {"rent_step": 2})
    assert answer.fix.startswith(("Set ", "Rule ", "No fix is confirmed"))


def test_with_no_fix_the_nearest_change_is_named_and_measured_afresh():
    answer = ask_casually("waste-what", "missing-skill", effort="quick", games=3000)[0]
    assert answer.remedy.rules == {}
    assert "changes to community boost, wild level" in answer.remedy.gist
    assert "The nearest is to" in answer.remedy.gist
    assert "never to remove Creative Community" in answer.remedy.gist
    rest = answer.evidence["the widest gap between skills, afresh"]
    assert rest.high < next(iter(answer.evidence.values())).low


def test_burning_has_to_beat_careful_storing_and_not_only_hoarding():
    answer = ask_casually("waste-what", "burning-pays", effort="quick", games=3000)[0]
    assert answer.healthy
    assert answer.claim.endswith("but it beats hoarding.")


def test_a_change_that_switches_a_rule_off_says_so():
    game = lm.load("waste-wars")
    assert advice(game, {"jolt_over": 6}).startswith("switch a rule off")
    assert advice(game, {"jolt_over": 5}).startswith("set jolt_over=5 (")


def test_a_designers_own_game_gets_the_general_answers(pig):
    answers = ask_casually(pig, effort="quick")
    assert [it.id for it in answers.answers] == [
        "seat",
        "length",
        "table-time",
        "skill",
        "dominant-style",
    ]
    assert answers["skill"].healthy
    assert ask_casually(lm.load(pig).with_rules({"goal": 1}), "seat", games=500)[0].claim == (
        "Seat 1 has the advantage."  # it wins at once unless it rolls a 1
    )
    assert answers.plot().has_data()
    assert "<strong>" in answers["seat"]._repr_html_()


def test_searchers_play_the_games_that_were_asked_for(pig):
    answer = ask_casually(
        lm.load(pig).with_rules({"goal": 10}), "skill", effort="quick", games=1100
    )[0]
    assert answer.evidence["search:40 against baseline"].n == 1100


def test_a_game_that_search_cannot_play_says_that_it_was_not_tried(pig, monkeypatch):
    monkeypatch.setattr(lm.Game, "searchable", False)
    answer = ask_casually(pig, "seat", effort="quick")[0]
    assert "players who search ahead" in answer.checks.not_checked
    ladder = lm.measure(pig, "skill", effort="quick")
    assert (list(ladder.evidence), ladder.claim[-14:]) == (["random"], "was not tried.")


def test_waste_what_support_tests_the_order_that_the_sentence_states():
    answer = ask_casually("waste-what", "difficulty-ladder", effort="quick")[0]
    assert answer.claim.startswith("The levels are out of order")
    assert {"combo_mix", "burn_carry"} <= set(answer.depends_on)


def test_waste_what_does_not_count_a_reading_that_leaves_no_game():
    answer = ask_casually("waste-what", "cause-of-loss", effort="quick", games=2000)[0]
    assert "sell_refill" not in answer.depends_on
    assert "never refilled (sell_refill=never), hardly a game" in answer.support_text


def test_waste_wars_crowding_rests_on_our_scoring_and_a_rule_that_it_sets_was_not_tried():
    assert (
        ask_casually("waste-wars", "crowding", effort="quick", games=64)[0].rests_on == "invented"
    )
    plans = ask_casually("fallout-war", "ties", effort="quick", games=2000)[0]
    assert "ties=deal" not in plans.checks.checked
