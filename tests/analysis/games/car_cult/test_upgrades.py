"""`planned-upgrades` finds fair figures where there are some, and only there."""

import ludometry as lm

GAME = lm.load("car-cult")


def asked(*rows):
    game = GAME.with_rules({"upgrades": list(rows)})
    return lm.ask(game, "planned-upgrades", players="baseline", effort="quick", games=1600)[0]


def test_an_overwhelming_missile_is_toned_down_and_a_part_that_does_nothing_is_never_fair():
    missile = {"upgrade": "rocket", "kind": "missile", "zones": 2, "range": 36, "blast": 4}
    harmless = {"upgrade": "fins", "kind": "oil", "zones": 1}
    answer = asked(missile | {"damage": 4, "one_use": True}, harmless)
    assert answer.claim == "Fair figures were found for the rocket, but none for the fins."
    shares = [it.mean for name, it in answer.evidence.items() if name.startswith("rocket against")]
    assert 0.4 < min(shares) < 0.6 < 0.75 < max(shares)
    assert "not shown to beat a dud" in answer.detail
