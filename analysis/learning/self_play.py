"""Training: games at many tables, a lesson from them, and again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np

from ludometry.analysis.base.threads import heed, workers
from ludometry.analysis.learning.lessons import (
    Lessons,
    first_inputs,
    first_layers,
    with_gains,
)
from ludometry.analysis.learning.recipes import SHARDS, Recipe
from ludometry.analysis.learning.variants import reach_of
from ludometry.analysis.model.brain import Brain, blank_rows
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import LEARNED, Player
from ludometry.analysis.play.experience import Decisions, Practice
from ludometry.analysis.play.match import Match
from ludometry.kernels.learning.network import OPTIONS, RULES, SEEN

STAGES = 10
"""A copy of the player is put by after each tenth of its training."""
_MATCHES_KEPT = 1000
_TRAINING_SEEDS = 2**62
"""Games to train on have seeds from here up, so that no estimate is made on them."""


def playing(brain: Brain, like: Player | None = None) -> Player:
    """The learned player with this brain."""
    return replace(like or Player(LEARNED, learns=True), brain=brain)


def copied(brain: Brain, network: Any = None) -> Brain:
    """A brain with a network of its own, rounded to the 16 bits in which it would be stored."""
    own, rows = blank_rows(), brain.network if network is None else network
    used = rows.any(axis=1)  # the rest are never written to, and so take no memory
    own[used] = rows[used].astype(np.float16)
    return replace(brain, network=own)


def newborn(
    game: Game, variants: Sequence[Game], advisers: Sequence[str], recipe: Recipe, seed: int
) -> Brain:
    """An untrained brain. Its senses depend on the rule sets, and not on the seed."""
    brain = Brain(advisers=tuple(advisers), home=game.rules)
    first_layers(brain.network, recipe.trust, luck := np.random.default_rng([seed, 0]))
    first, *others = (Match(it, playing(brain), _TRAINING_SEEDS) for it in (game, *variants[:16]))
    brain = replace(brain, senses=first.senses(others))
    everyone = Practice(tuple(range(game.seats)), recipe.table)
    met, _ = Match(game, playing(brain), _TRAINING_SEEDS).practise(range(32), everyone)
    first_inputs(brain.network, met, luck)
    return brain


@dataclass
class Lineup:
    """Some of a lesson's games. The learner has `seats`."""

    match: Match
    seats: tuple[int, ...]
    games: range
    kind: Any


@dataclass
class Training:
    """One learner's training under `game`, and under the `variants` of its rules.

    Against a `rival`, it plays nobody else. Otherwise it plays itself, earlier selves and `styles`.
    """

    game: Game
    brain: Brain
    recipe: Recipe
    seed: int = 1
    variants: Sequence[Game] = ()
    styles: Sequence[str] = ()
    rival: Player | None = None
    stages: list[Brain] = field(default_factory=list, init=False)

    def run(self, decisions: int, threads: int, told: Callable[[int], None]) -> Brain:
        """Train on so many decisions. `told` hears how many have been made."""
        reach = reach_of(self.brain.home, [self.game, *self.variants])
        inputs = tuple(dict.fromkeys([*self.brain.rule_inputs, *reach]))[: SEEN - RULES]
        self.brain = replace(copied(self.brain), rule_inputs=inputs)
        self.brain.network[OPTIONS:] *= self.recipe.reopening
        self._luck = np.random.default_rng([self.seed, 1])
        self._cores = min(threads, SHARDS)
        self._matches: dict[Any, Match] = {}
        self._lengths: dict[Any, float] = {}
        self._played = made = averaged = 0
        self.recipe = self.recipe.lasting(decisions)
        total = np.zeros(self.brain.network.shape)
        with workers(self._cores) as pool:
            lessons = Lessons(self.brain.network, self.recipe, pool.map if threads > 1 else map)
            while made < decisions:
                heed()
                made += self._lesson(lessons, made / decisions)
                if made >= (1 - self.recipe.averaged) * decisions:
                    total, averaged = total + self.brain.network, averaged + 1
                while len(self.stages) < min(made * STAGES // decisions, STAGES - 1):
                    self.stages.append(copied(self.brain))
                told(min(made, decisions))
        total[OPTIONS:] *= self.recipe.certainty
        known = {name: reach[name] for name in inputs if name in reach}
        return replace(copied(self.brain, total / averaged), facts={"reach": known})

    def _lesson(self, lessons: Lessons, done: float) -> int:
        recipe = self.recipe
        tables = [[self._lineup(done) for _ in range(recipe.tables)] for _ in range(SHARDS)]
        exploring, foresight = (recipe.at(it, done) for it in (recipe.exploring, recipe.foresight))

        def play(table: Lineup) -> Decisions:
            how = Practice(table.seats, self.recipe.table, exploring, recipe.margin, self._cores)
            return with_gains(*table.match.practise(table.games, how), foresight)

        shards = list(lessons.each(lambda it: list(map(play, tables[it])), range(SHARDS)))
        made = 0
        for table, met in zip(chain(*tables), chain(*shards), strict=True):
            length = max(len(met.decisions) / len(table.games), 0.25)
            self._lengths[table.kind] = (self._lengths.get(table.kind, length) + length) / 2
            made += max(len(met.decisions), recipe.table // 8)  # there may be nothing to decide
        lessons.learn(shards, done, self._luck)
        return made

    def _lineup(self, done: float) -> Lineup:
        luck, varied = self._luck, bool(self.variants) and self._luck.random() < self.recipe.varied
        game = self.variants[int(luck.integers(len(self.variants)))] if varied else self.game
        rival = self._rival(done) if game.contested else None
        seats = tuple(range(game.seats))
        if rival is not None:
            count = 1 if self.rival or not rival.learns else int(luck.integers(1, game.seats))
            seats = tuple(sorted(luck.permutation(game.seats)[:count].tolist()))
        learner = playing(self.brain)
        players = [rival if rival and it not in seats else learner for it in range(game.seats)]
        return self._seated(game, seats, players)

    def _seated(self, game: Game, seats: tuple[int, ...], players: list[Player]) -> Lineup:
        key = (game, *((it, it.brain) for it in players))
        if key not in self._matches:
            if len(self._matches) == _MATCHES_KEPT:
                self._matches.clear()
            self._matches[key] = Match(game, players, _TRAINING_SEEDS + self.seed % _TRAINING_SEEDS)
        kind = (game, len(seats))
        usual = self._lengths.get((self.game, len(seats)), self.recipe.table / 2)
        games = max(round(self.recipe.table / self._lengths.get(kind, usual)), 1)
        self._played += games
        return Lineup(self._matches[key], seats, range(self._played - games, self._played), kind)

    def _rival(self, done: float) -> Player | None:
        if self.rival is not None:
            return self.rival
        draw, styles = self._luck.random(), self.recipe.at(self.recipe.styles, done)
        if draw < styles and self.styles:
            return Player(self.styles[int(self._luck.integers(len(self.styles)))])
        if 1 - draw < self.recipe.elders and self.stages:
            return playing(self.stages[self._luck.integers(len(self.stages))])
        return None
