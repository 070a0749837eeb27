"""The built-in games' trained players are for today's code, are strong, and never peek."""

import random

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.analysis.learning import keeping
from ludometry.analysis.learning.self_play import playing
from ludometry.analysis.measure.seating import Contest
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.loading import built_in_ids
from ludometry.analysis.model.players import parse_player


def shipped(name, player="learned"):
    game = lm.load(name)
    player = parse_player(game, player)
    brain = keeping.read(keeping.shipped_file(name, player), keeping.player_key(game, player))
    assert brain is not None, f"{name} has changed: run `make players`"
    return playing(brain, player)


@pytest.mark.parametrize("player", ["learned", "learned:seed=2"])
@pytest.mark.parametrize("game", built_in_ids())
def test_it_is_not_stale_and_beats_the_baseline(game, player):
    ours, theirs = Study(lm.load(game)).contest([Contest(shipped(game, player)), Contest()], 600)
    assert ours.gain_over(theirs).low > 0.02


@pytest.mark.parametrize("game", built_in_ids())
def test_what_the_mover_cannot_know_changes_no_chance(game):
    player, dice, mixed = shipped(game), random.Random(5), 0
    for index in range(4):
        position = kit.Position(game, index=index)
        while position.mover >= 0 and position.decisions < 300:
            if position.decisions < 3 or dice.random() < 0.15:
                other = position.copy()
                other.redeal(dice.randrange(1000))
                other._snapshot["dice"]["key"] = dice.getrandbits(64)
                weigh = position._table_of(player).weigh  # from the very state, with no guess
                chances = weigh(position.copy()._snapshots)[0]
                assert weigh(other._snapshots)[0] == chances
                mixed += max(chances.values()) < 0.99
            position.step(position.choose(dice.choice([player] * 5 + ["random"])))
    assert mixed > 0
