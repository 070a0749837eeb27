"""Two learners for every verdict, since two trainings differ by more than the luck of the games."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ludometry.analysis.base.limits import thread_count
from ludometry.analysis.base.threads import Done, Job, in_order
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.players import Player
from ludometry.analysis.play.match import Match
from ludometry.analysis.stats.estimates import Estimate, widened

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


def for_each_learner(study: Study, work: Callable[[Job], Done], jobs: Sequence[Job]) -> list[Done]:
    """Work that may train a learner. One training cannot keep all the cores busy, and two can."""
    return list(in_order(work, jobs, min(thread_count(study.threads), len(jobs))))


def pooled(
    samples: Sequence[Any], of: Callable[[Any], Estimate], limits: tuple[float, float]
) -> Estimate:
    """One estimate from each learner's values. Its error is at least half the gap between them."""
    return widened(of(np.concatenate(samples)), [np.mean(it) for it in samples], limits)


def compared(study: Study, matches: Sequence[Match], games: int, doing: str) -> list[Summary]:
    """As `Study.compare`. With learned players, each learner plays its share of the games."""
    twins = twin_studies(study)[:games]
    if len(twins) == 1 or any(it.brain for it in study.lineup):  # that very player is wanted
        return study.compare(matches, games, doing)
    found = []
    for number, each in enumerate(twins):
        tables = ((it.game, [twin(player, number) for player in it.players]) for it in matches)
        theirs = [each.match(*it) for it in tables] if number else matches
        found.append(each.compare(theirs, len(range(number, games, len(twins))), doing))
    return [replace(sum(it[1:], it[0]), learners=it) for it in zip(*found, strict=True)]
