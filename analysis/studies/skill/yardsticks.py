"""The player that others are measured against, and contests that rest on more than one learner."""

from collections.abc import Sequence

import numpy as np

from ludometry.analysis.measure.learners import scripts_of
from ludometry.analysis.measure.seating import Contest, Played
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import LEARNERS, LUCK_APART, pooled, twin
from ludometry.analysis.model.players import Player, seat_players
from ludometry.analysis.stats.estimates import Estimate, difference


def yardstick(study: Study) -> str:
    """`baseline`, or the study's own player in a game that has no such script."""
    scripts, own = scripts_of(study.game), study.lineup[0]
    if "baseline" in scripts:
        return "baseline"
    if own.learns or own.style in scripts:
        return str(own)
    return next(iter(scripts), "baseline")


def by_each_learner(
    study: Study, contests: Sequence[Contest], games: int, doing: str
) -> list[tuple[Played, ...]]:
    """Each contest's games. If the first one's player learns, it shares them with its twin."""

    def nth(player: str | Player, number: int) -> Player:
        return twin(seat_players(study.game, player)[0], number)

    count = LEARNERS if nth(contests[0].player, 0).learns else 1
    played = (
        study.afresh(LUCK_APART * number).contest(
            [Contest(nth(it.player, number), nth(it.rivals, number)) for it in contests],
            -(-games // count),
            doing,
        )
        for number in range(count)
    )
    return list(zip(*played, strict=True))


def gain_of(one: Sequence[Played], other: Sequence[Played]) -> Estimate:
    """How much more one player won than another. The interval spans each learner's figure."""
    whole = difference(*(np.concatenate([it.shares for it in side]) for side in (one, other)))
    gains = [a.shares - b.shares for a, b in zip(one, other, strict=True)]
    return pooled(gains, lambda _: whole, (-1, 1))
