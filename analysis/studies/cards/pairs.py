"""Pairs of cards that are worth more together than apart: suspected first, and then tried."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ludometry.analysis.measure.seating import Played
from ludometry.analysis.model.cards import Card
from ludometry.analysis.model.players import Player
from ludometry.analysis.stats.estimates import NOTHING, Estimate, Z
from ludometry.analysis.studies.cards.appraising import Appraisal, seats_offered
from ludometry.analysis.studies.cards.panel import Panel, Terms
from ludometry.analysis.studies.cards.readings import Reading
from ludometry.analysis.studies.cards.tallies import Tallies

_SUSPICIOUS = 2.5
"""Standard errors."""
_SIGNS = np.array([1, -1, -1, 1])
"""For a seat with both cards, with the first alone, with the second alone and with neither."""
Pair = tuple[Card, Card]


@dataclass(frozen=True)
class Combination:
    """`gain` is what the two add together, less what each adds alone."""

    cards: Pair
    gain: Reading


class Cells(NamedTuple):
    """One player's four shares, and each deal's part in their errors."""

    means: Any
    errors: Any
    best_together: bool
    """Whether seats that got both won most. Two duds that compete for one slot do not."""


def combinations_among(
    panel: Panel, found: Sequence[Appraisal], band: float
) -> tuple[list[Combination], int]:
    """The pairs that stand up on fresh luck, and how many were tried there."""
    looks, fresh = panel.looks, panel.afresh(2)
    chosen = [it.card for it in found if it.taken]
    dealt = [it.card for it in found if it.dealt and not it.taken]
    pairs = _suspects(panel.control(looks[-1]), dealt, 6) if len(dealt) > 1 else []
    if len(chosen) > 1:  # players who take at random find pairs that nobody would take singly
        aimless = Panel(panel.study, (Player("random"),)).control(looks[len(looks) // 2])
        for seen in (panel.control(looks[0]), aimless):
            pairs += _suspects(seen, chosen, 2 + len(chosen) // 40)
    pairs = list(dict.fromkeys(pairs))
    tests, confirmed = len(pairs) * len(looks), []
    for pair in pairs:
        for games in looks[-1:] if pair[0] in dealt else looks[:2]:
            cells = _dealt(fresh, pair, games) if pair[0] in dealt else _forced(fresh, pair, games)
            gain, odds = (
                Reading.of(_extra(it, scaled) for it in cells) for scaled in (False, True)
            )
            if not (gain and odds and gain.estimate.high > band and odds.mean > 0):
                break
            clear = gain.clear_of(0, tests) > 0 and odds.clear_of(0, tests) > 0
            if clear and gain.mean > band / 2 and all(it.best_together for it in cells):
                confirmed.append(Combination(pair, gain))
                break
    return sorted(confirmed, key=lambda it: -it.gain.mean), len(pairs)


def _suspects(seen: Sequence[Tallies], cards: Sequence[Card], most: int) -> list[Pair]:
    """The pairs whose holders win most beyond what a sum of single cards' log-odds expects."""
    got = np.concatenate([np.column_stack([it.got(c).ravel() for c in cards]) for it in seen])
    wins = np.concatenate([it.wins.ravel() for it in seen])
    centred = got - got.mean(axis=0)
    known, weights = np.column_stack([centred, np.ones(len(wins))]), np.zeros(len(cards) + 1)
    for _ in range(6):
        expected = 1 / (1 + np.exp(-np.clip(known @ weights, -20, 20)))
        spread = expected * (1 - expected)
        curvature = (known.T * spread) @ known + np.eye(len(weights))
        weights += np.linalg.solve(curvature, known.T @ (wins - expected) - weights)
    surprise = (centred.T * (wins - expected)) @ centred
    scores = surprise / np.sqrt((centred.T**2 * spread) @ centred**2 + 1e-9)
    scores = np.triu(scores, 1) * (got.T.astype(float) @ got >= 10)
    top = zip(*np.unravel_index(np.argsort(-scores, axis=None)[:most], scores.shape), strict=True)
    return [(cards[a], cards[b]) for a, b in top if scores[a, b] > _SUSPICIOUS]


def _forced(panel: Panel, pair: Pair, games: int) -> list[Cells]:
    """From seats that must take each card, or may not."""
    seats, terms = seats_offered(pair, panel.control(panel.looks[0])), []
    for has in product((True, False), repeat=2) if seats else ():
        ids = {
            side: tuple(it.id for it, x in zip(pair, has, strict=True) if x == side) for side in has
        }
        terms.append(Terms(ids.get(False, ()), ids.get(True, ()), seats=seats))
    found = []
    for four in zip(*panel.play(terms, games, counting=True), strict=True):
        shares = np.array([it.shares for it in four])
        both, *alone = map(_share_with, four, (pair, pair[:1], pair[1:]))
        means = shares.mean(axis=1)
        found.append(Cells(means, (shares - means[:, None]) / shares.shape[1], both > max(alone)))
    return found


def _share_with(played: Played, cards: Sequence[Card]) -> float:
    wins = [
        played.wins(seat)[np.all([Tallies(games).got(it)[:, seat] for it in cards], axis=0)]
        for seat, games in played.seats.items()
    ]
    return float(np.concatenate(wins).mean()) if sum(map(len, wins)) >= 10 else 0.0


def _dealt(panel: Panel, pair: Pair, games: int) -> list[Cells]:
    """From the seats that luck dealt both, one or neither."""
    found = []
    for seen in panel.control(games):
        first, second = map(seen.dealt, pair)
        cells = np.array(
            [(first == a) & (second == b) for a, b in product((True, False), repeat=2)]
        )
        counts = cells.sum(axis=(1, 2))
        if counts.min() < 20:
            return []
        means = (cells * seen.wins).sum(axis=(1, 2)) / counts
        errors = (cells * (seen.wins - means[:, None, None])).sum(axis=2) / counts[:, None]
        found.append(Cells(means, errors, means[0] > means[1:].max()))
    return found


def _extra(cells: Cells, in_odds: bool) -> Estimate:
    """Shares level off near 0 and 1, where any two cards seem to need each other. Odds do not."""
    means, errors, slopes = cells.means, cells.errors, np.ones(4)
    if in_odds:
        means = np.clip(means, 0.02, 0.98)
        means, slopes = np.log(means / (1 - means)), 1 / (means * (1 - means))
    mean, n = float(_SIGNS @ means), errors.shape[1]
    se = max(float(np.linalg.norm((_SIGNS * slopes) @ errors)), slopes.max() / n)
    return Estimate(mean, mean - Z * se, mean + Z * se, se, n) if n > 1 else NOTHING
