import pytest

import ludometry as lm
from ludometry.analysis.games.waste_what import findings
from ludometry.analysis.measure.study import Study


def study(games=4000, players="baseline", **rules):
    game = lm.load("waste-what").with_rules(rules)
    return Study(game, players, effort="quick", games=games, store=False)


def test_combo_odds_are_those_of_the_die():
    found = findings.combo_acceptance(study())
    assert found.claim == "A combo passes 67% of rolls with two cards, 33% with four."
    assert "most with 3 cards: 1.50" in found.evidence
    assert "6 cards are too many" in found.evidence
    assert "75%" in findings.combo_acceptance(study(combo_die=8)).claim
    assert "no combos" in findings.combo_acceptance(study(difficulty="beginner")).claim


def test_the_rent_chain_follows_the_rent():
    assert "every rent 50% of the time" in findings.rent_chain(study()).claim
    assert findings.rent_chain(study(base_rent=0, rent_step=0)).claim.count("100%") == 2


def test_lost_games_part_from_won_ones_only_where_they_can():
    assert "cash is clearly lower" in findings.course(study(), "cash").claim
    flat = study(rent_step=0, storage_cap=2, first_event_round=11)
    assert "differ by less than 0.25 in rent" in findings.course(flat, "rent").claim
    assert "too few wins" in findings.course(study(base_rent=3), "rent").claim


@pytest.mark.parametrize(
    "setting",
    [
        {"games": 1},
        {"games": 50, "players": "random", "storage_cap": 0, "combo_die": 2},
        {"games": 50, "game_rounds": 1, "cards_per_round": 1},
    ],
)
def test_every_finding_can_be_made_from_thin_evidence(setting):
    thin = study(**setting)
    makers = (findings.combo_acceptance, findings.rent_chain)
    found = [make(thin) for make in makers] + [findings.course(thin, it) for it in findings.COURSES]
    assert [it for it in found if "nan" in repr(it).split() or not it.claim] == []
