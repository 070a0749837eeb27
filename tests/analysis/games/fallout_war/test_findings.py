import pytest

import ludometry as lm
from ludometry.analysis.games.fallout_war import findings
from ludometry.analysis.measure.study import Study

PARTS = (
    findings.pile_harvest,
    findings.pile_table,
    findings.fight_odds,
    findings.pile_sizes_table,
)
BARE = {"start_food": 0, "start_weapons": 0, "tech_cards": [0, 0, 0], "monument_cards": 0}


def study(rules, games=2000):
    return Study(lm.load("fallout-war").with_rules(rules), effort="quick", games=games)


def test_the_claims_follow_a_deck_of_known_cards():
    fed = study({**BARE, "food_cards": [0, 20, 0], "weapon_cards": [0, 0, 0]})
    assert "6 brings 12.0 survivors on average, against 4.0" in findings.pile_harvest(fed).claim
    assert findings.pile_table(fed).rows[0][1:3] == ["6.00 (none in 0%)", "0.00 (none in 100%)"]
    assert "too few weapons" in findings.fight_odds(fed).claim
    # Of 1, 1 and 3, the lone defender loses unless it drew the 3.
    armed = study({"weapon_cards": [2, 0, 1], "start_weapons": 0})
    assert findings.fight_odds(armed).claim == "Two weapons beat one 67% of the time."


@pytest.mark.parametrize("piles", [[0, 0, 0, 0], [1, 2, 0, 3]])
def test_a_deck_too_small_for_the_authors_piles_still_has_a_report(piles):
    small = study({**BARE, "food_cards": [3, 0, 0], "weapon_cards": [3, 0, 0], "piles": piles}, 1)
    *_, table = (part(small) for part in PARTS)
    assert table is None
