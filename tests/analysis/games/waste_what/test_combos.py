"""The answer on combos says how much rests on combos of a single category."""

import pytest

import ludometry as lm


def test_the_share_of_single_category_combos_is_given_whichever_reading_is_played():
    game = lm.load("waste-what")
    run = lm.simulate(game, games=200).metrics
    mixed = game.with_rules({"combo_mix": "two-categories"})
    answer = lm.ask(mixed, "combo-acceptance", players="baseline", effort="quick", games=200)[0]
    share = answer.evidence["combos of one category with combo_mix=any"]
    assert share.mean == pytest.approx(
        run["single_category_combos"].mean / run["combos_tried"].mean
    )
    assert "If a combo must mix categories" in answer.detail
