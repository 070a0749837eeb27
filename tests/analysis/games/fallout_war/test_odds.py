import pytest

import ludometry as lm
from ludometry.analysis.measure.odds import exact_odds

GAME = lm.load("fallout-war")
FOUR_WEAPONS = GAME.with_rules({"weapon_cards": [2, 1, 1]})


def test_one_weapon_against_one_is_a_count_of_the_twelve_deals():
    found = exact_odds(FOUR_WEAPONS, "fight", {"attack": 1, "defend": 1})
    assert found == pytest.approx({-2: 2 / 12, -1: 3 / 12, 0: 2 / 12, 1: 3 / 12, 2: 2 / 12})


@pytest.mark.parametrize(("buffer", "lead"), [("fixed", 4 - 5), ("top-up", 4 - 9), ("none", 0)])
def test_a_shield_counts_as_the_buffer_says_and_is_never_doubled(buffer, lead):
    game = GAME.with_rules({"weapon_cards": [0, 9, 0], "buffer": buffer})
    odds = lm.odds(game, "fight", attack=2, defend=1, shield=5, defend_fission=3, trials=100)
    assert [(it.value, it.exact, it.simulated.mean) for it in odds.outcomes] == [(lead, 1, 1)]


def test_hands_larger_than_the_decks_weapons_are_refused():
    with pytest.raises(lm.InputError, match="take 5 weapons, and the deck has 4"):
        lm.odds(FOUR_WEAPONS, "losses")
