"""The network's forward pass and training step, on real decisions, by our kernels and by NumPy."""

from collections.abc import Callable
from typing import Any

import numpy as np

import ludometry as lm
from ludometry.analysis.learning.lessons import Lessons, with_gains
from ludometry.analysis.learning.recipes import SHARDS, Recipe
from ludometry.analysis.learning.self_play import copied
from ludometry.analysis.measure.study import Study
from ludometry.analysis.play.experience import Practice, decide
from ludometry.kernels.learning import network as net

BATCHES = (128, 256, 512, 1024, 2048)


class Sample:
    """Some decisions of a game's learned player, as lists of entries and as dense matrices."""

    def __init__(self, game: str, games: int = 60) -> None:
        match = Study(lm.load(game), "learned").match()
        how = Practice(tuple(match.brains), 20_000)
        self.met = met = with_gains(*match.practise(range(games), how), 0.9)
        self.brain, decisions = match.brains[0], met.decisions
        self.count, self.ends = len(decisions), np.cumsum([0, *decisions["options"]])
        lists = [range(it["first"] + 1, it["first"] + 1 + it["options"]) for it in decisions]
        self.seen, first = self._dense(decisions["first"])
        self.options, scoring = self._dense(np.concatenate(lists))
        rows = self.brain.network
        rest = rows[net.FIRST_BIAS], rows[:64], rows[net.SECOND_BIAS], rows[net.VALUE]
        self.weights = [it.copy() for it in (first, scoring, *rest)]

    def _dense(self, lists: Any) -> tuple[Any, Any]:
        """A row for each list, with only the inputs that are ever used, and those rows' weights."""
        dense = np.zeros((len(lists), net.ROWS), np.float32)
        for row, at in zip(dense, lists, strict=True):
            entries = self.met.entries[self.met.starts[at] : self.met.starts[at + 1]]
            np.add.at(row, entries["row"], entries["value"])
        used = dense.any(axis=0)
        return np.ascontiguousarray(dense[:, used]), self.brain.network[used]

    def our_forward(self) -> Callable[[], Any]:
        return lambda: decide(self.brain.network, self.met)

    def our_step(self) -> Callable[[], Any]:
        lessons, luck = Lessons(copied(self.brain).network, Recipe(), map), np.random.default_rng(1)
        parts = np.array_split(self.met.decisions, SHARDS)
        shards = [[self.met._replace(decisions=it)] for it in parts]
        return lambda: lessons.learn(shards, 0.0, luck)

    def numpy(self, batch: int, training: bool) -> Callable[[], Any]:
        """The same sums by matrix products. Making the dense inputs is not timed."""
        moments = [[np.zeros_like(it), np.zeros_like(it)] for it in self.weights]

        def run() -> None:
            for begin in range(0, self.count, batch):
                found = self._forward(begin, min(begin + batch, self.count))
                if training:
                    self._step(moments, *found)

        return run

    def chances(self) -> Any:
        """Of each decision's first option, to check that both sides work out the same."""
        chances = self._forward(0, self.count)[-2]
        return chances[self.ends[:-1] + self.met.decisions["chosen"]]

    def _forward(self, begin: int, end: int) -> tuple[Any, ...]:
        first, scoring, first_bias, second, second_bias, value = self.weights
        decisions, cuts = self.met.decisions[begin:end], self.ends[begin:end] - self.ends[begin]
        seen, options = self.seen[begin:end], self.options[self.ends[begin] : self.ends[end]]
        one = np.maximum(seen @ first + first_bias, 0)
        two = np.maximum(one @ second + second_bias, 0)
        marks, counts = options @ scoring, decisions["options"]
        wide = two.repeat(counts, axis=0)
        scores = np.einsum("ij,ij->i", marks, wide)
        odds = np.exp(scores - np.maximum.reduceat(scores, cuts).repeat(counts))
        chances = odds / np.add.reduceat(odds, cuts).repeat(counts)
        return decisions, cuts, seen, options, one, two, marks, wide, chances, two @ value

    def _step(self, moments: Any, *found: Any) -> None:
        decisions, cuts, seen, options, one, two, marks, wide, chances, values = found
        pull = -chances * decisions["gain"].repeat(decisions["options"])
        pull[cuts + decisions["chosen"]] += decisions["gain"]
        error = decisions["gain"] - values
        back = np.add.reduceat(marks * pull[:, None], cuts) + error[:, None] * self.weights[5]
        back *= two > 0
        further = back @ self.weights[3].T * (one > 0)
        slopes = [seen.T @ further, options.T @ (wide * pull[:, None]), further.sum(0)]
        slopes += [one.T @ back, back.sum(0), error @ two]
        for weights, slope, (mean, square) in zip(self.weights, slopes, moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weights += 1e-9 * mean / (np.sqrt(square) + 1e-4)
