"""Further self-play in which one seat must leave or take some cards, and is told which."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ludometry.analysis.learning.self_play import Lineup, Training, copied, playing
from ludometry.analysis.model.brain import Brain
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player
from ludometry.kernels.learning.network import FIRST_BIAS, RULES, SEEN


class Drill(NamedTuple):
    """A table to practise at. `weight` is how often, beside the others."""

    game: Game
    player: Player
    rivals: Player
    weight: float


@dataclass
class Drilling(Training):
    """One brain plays every seat of every drill, so that what one teaches serves the rest."""

    drills: Sequence[Drill] = ()

    @cached_property
    def _chances(self) -> Any:
        weights = np.array([it.weight for it in self.drills])
        return weights / weights.sum()

    def _lineup(self, done: float) -> Lineup:
        game, own, rivals, _ = self.drills[self._luck.choice(len(self.drills), p=self._chances)]
        seats, seat = tuple(range(game.seats)), self._luck.integers(game.seats)
        players = [own if it == seat or not game.contested else rivals for it in seats]
        return self._seated(game, seats, [playing(self.brain, it) for it in players])


def ready_for(brain: Brain, game: Game, drills: Sequence[Drill]) -> Brain:
    """A brain that plays `game` as before, with its inputs for changed rules freed for limits."""
    fresh, network = copied(brain), brain.network
    for row, value in brain.rule_entries(game.ruleset.values).tolist():
        fresh.network[FIRST_BIAS] += value * network[row]
    often = sorted(drills, key=lambda it: -it.weight)
    limits = [name for it in often for name in (*it.player.limits, *it.rivals.limits)]
    names = tuple(dict.fromkeys(limits))[: SEEN - RULES]
    known = dict(zip(brain.rule_inputs, network[RULES:SEEN], strict=False))
    fresh.network[RULES:SEEN] = 0
    for row, name in enumerate(names, RULES):
        fresh.network[row] = known.get(name, 0)
    return replace(fresh, home=game.rules, rule_inputs=names)
