"""The manual's exact figures for Windfall: solved here, and then played in the template."""

from functools import cache
from pathlib import Path

import pytest

import ludometry as lm
from ludometry.analysis.authoring.starting import template_folder
from ludometry.analysis.play.plain_match import PlainMatch

GOAL = 20


def chance_if_picking(wins, mine, yours):
    """The mover's chance of winning by picking again, with so many of each card in the basket."""

    @cache
    def picking(apples, pears, quinces, wasps):
        draws = [
            (8 - apples, (apples + 1, pears, quinces, wasps)),
            (5 - pears, (apples, pears + 1, quinces, wasps)),
            (2 - quinces, (apples, pears, quinces + 1, wasps)),
            (4 * (not wasps), (apples, pears, quinces, 1)),
        ]
        stung = 1 + 3 * wasps  # the hornet, or a second wasp
        total = stung * (1 - wins.get((yours, mine), 0.5))
        total += sum(ways * best(*basket) for ways, basket in draws if ways)
        return total / (20 - apples - pears - quinces - wasps)

    def best(apples, pears, quinces, wasps):
        score = mine + apples + 2 * pears + 4 * quinces
        if score >= GOAL:
            return 1
        return max(1 - wins.get((yours, score), 0.5), picking(apples, pears, quinces, wasps))

    return picking


def solved():
    wins = {}
    for mine in reversed(range(GOAL)):
        for yours in reversed(range(mine, GOAL)):
            for scores in [(mine, yours), (yours, mine)] * 7:  # each leans on the other
                wins[scores] = chance_if_picking(wins, *scores)(0, 0, 0, 0)
    return wins


def test_the_manual_gives_the_best_play_of_the_template():
    wins = solved()
    manual = (Path(__file__).parents[3] / "docs/own-game.md").read_text("utf-8")
    assert " | ".join(f"{wins[0, start]:.1%}" for start in range(4)) in manual
    picking = cache(lambda *scores: chance_if_picking(wins, *scores))

    def perfect(table, player, question, options):
        yours, names = player.rivals[0].score, [card.name for card in table.basket]
        stopping = 1 - wins.get((yours, player.score + table.fruit), 0)
        basket = map(names.count, ("Apple", "Pear", "Quince", "Wasp"))
        return "stop" if stopping >= picking(player.score, yours)(*basket) else "pick"

    match = PlainMatch(lm.load(template_folder("push-your-luck")), "random")
    with match.running():
        won = [it.outcome()[0] for it in match.played(range(4000), [perfect] * 2)]
    assert sum(won) / len(won) == pytest.approx(wins[0, 0], abs=0.025)
