"""Two learners for every verdict, since two trainings differ by more than the luck of the games."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.players import Player
from ludometry.analysis.stats.estimates import Estimate, Z

LEARNERS = 2
LUCK_APART = 500
"""Each learner plays on luck of its own, so many of `Study.afresh` from the other's."""


def learner_in(study: Study) -> Player | None:
    """The first learned player at the study's table, if it has one."""
    return next((it for it in study.lineup if it.learns), None)


def twin(player: Player, number: int) -> Player:
    """A learned player that was trained in the same way, from the next seed or a later one."""
    if not (player.learns and number):
        return player
    seed = (player.weights.get("seed", 1) + number) % 2**63
    return replace(player, weights={**player.weights, "seed": seed}, brain=None)


def twin_studies(study: Study) -> list[Study]:
    """The study once for each learner. One with no learned player stands alone."""
    if learner_in(study) is None:
        return [study]
    return [
        replace(
            study.afresh(LUCK_APART * number), players=[twin(it, number) for it in study.lineup]
        )
        for number in range(LEARNERS)
    ]


def pooled(
    samples: Sequence[Any], of: Callable[[Any], Estimate], limits: tuple[float, float]
) -> Estimate:
    """One estimate from each learner's values. Its error is at least half the gap between them."""
    whole = of(np.concatenate(samples))
    apart = float(np.ptp([np.mean(it) for it in samples])) / 2
    if not apart > whole.se:
        return whole
    low = max(min(whole.low, whole.mean - Z * apart), limits[0])
    high = min(max(whole.high, whole.mean + Z * apart), limits[1])
    return Estimate(whole.mean, low, high, apart, whole.n)
