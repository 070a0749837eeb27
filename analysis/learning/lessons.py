"""Changing a network by what came of its decisions."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ludometry.analysis.learning.recipes import SHARDS, Recipe
from ludometry.analysis.model.brain import blank_rows
from ludometry.analysis.play.compiling import compiled_once
from ludometry.analysis.play.experience import Decisions
from ludometry.kernels.learning.network import FIRST_BIAS, OPTIONS, ROWS, SECOND_BIAS, SEEN, Thought
from ludometry.kernels.learning.playing import ADVISED
from ludometry.kernels.learning.training import Dials, add_slopes, find_gains, take_step
from ludometry.kernels.learning.vectors import WIDTH

_STEADY = 8
"""So many units of the second layer begin as constants, for what does not depend on the state."""

Mapper = Callable[[Callable[[int], Any], Iterable[int]], Iterable[Any]]


def first_layers(network: Any, trust: float, luck: np.random.Generator) -> None:
    """Begin a blank network, which then follows its first adviser and is otherwise random."""
    network[:WIDTH, _STEADY:] = luck.normal(0, WIDTH**-0.5, (WIDTH, WIDTH - _STEADY))
    network[FIRST_BIAS] = 0.1
    network[SECOND_BIAS, :_STEADY] = 1
    network[ADVISED, :_STEADY] = trust / _STEADY


def first_inputs(network: Any, met: Decisions, luck: np.random.Generator) -> None:
    """Give the inputs that these decisions use their first weights. Any other begins at 0."""
    seen = met.entries[(met.entries["row"] >= SEEN) & (met.entries["row"] < OPTIONS)]
    rows = np.unique(seen["row"])
    size = np.sqrt(np.square(seen["value"], dtype=float).sum() / max(len(met.decisions), 1))
    network[rows] = luck.normal(0, 0.7 / max(size, 1), (len(rows), WIDTH))


def _call(kernel: Any, *arguments: Any) -> None:
    compiled_once(kernel, arguments)(*arguments)


def with_gains(met: Decisions, shares: Any, foresight: float) -> Decisions:
    """The decisions, each with what came of it."""
    _call(find_gains, met.decisions, np.array(shares, float), foresight)
    return met


class Lessons:
    """The state of one network's training. `each` maps work over the shards, on any threads."""

    def __init__(self, network: Any, recipe: Recipe, each: Mapper) -> None:
        self.network, self.recipe, self.each = network, recipe, each
        self._slopes, self._touched = blank_rows(SHARDS), np.zeros((SHARDS, ROWS), np.uint8)
        self._adam = (blank_rows(), blank_rows(), np.zeros((ROWS, 2)))
        self._thoughts = blank_rows(SHARDS).reshape(SHARDS, -1).view("u1")
        self._thoughts = self._thoughts[:, : Thought.__dtype__.itemsize].view(Thought.__dtype__)
        self._slow, self._done = blank_rows(), 0.0
        self._slow[:] = network
        self._dials = np.zeros(1, Dials.__dtype__)

    def learn(
        self, shards: Sequence[Sequence[Decisions]], done: float, luck: np.random.Generator
    ) -> None:
        """Take some steps on each shard's decisions, when a share of the training is done."""
        gains = np.concatenate([it.decisions["gain"] for shard in shards for it in shard])
        if len(gains) == 0:
            return
        recipe, (high, low) = self.recipe, self.recipe.rate
        steps, dials = max(round(len(gains) / recipe.step), 1), self._dials
        dials["spread"] = max(np.sqrt(np.square(gains, dtype=float).mean()), 1e-3)
        dials["variety"], dials["anchor"] = recipe.at(recipe.variety, done), recipe.anchor
        dials["rate"] = rate = high + (low - high) * done
        dials["option_rate"], dials["value_weight"] = rate * recipe.option_rate, recipe.value_weight
        dials["least"] = recipe.least * len(gains) / steps
        self.network[OPTIONS:] *= recipe.sharpening ** ((1 - self._done) ** 2 - (1 - done) ** 2)
        if recipe.anchor:
            self._slow += min((done - self._done) / recipe.lag, 1) * (self.network - self._slow)
        self._done = done
        for _ in range(recipe.passes):
            orders = [
                [np.array_split(luck.permutation(len(it.decisions)), steps) for it in shard]
                for shard in shards
            ]
            for step in range(steps):
                self._step(shards, [[it[step] for it in shard] for shard in orders])

    def _step(self, shards: Sequence[Sequence[Decisions]], orders: Any) -> None:
        def slopes(shard: int) -> None:
            own = (self.network, self._slow, self._slopes[shard], self._touched[shard])
            for met, order in zip(shards[shard], orders[shard], strict=True):
                _call(add_slopes, *own, *met, order, self._dials, self._thoughts[shard])

        list(self.each(slopes, range(SHARDS)))
        _call(take_step, self.network, self._slopes, self._touched, *self._adam, self._dials)
