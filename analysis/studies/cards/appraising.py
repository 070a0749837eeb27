"""Each card's figures and verdict. Games go to the verdicts that are still open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ludometry.analysis.measure.seating import Played
from ludometry.analysis.model.cards import Card
from ludometry.analysis.stats.estimates import Estimate, difference
from ludometry.analysis.studies.cards.panel import Panel, Terms
from ludometry.analysis.studies.cards.readings import Reading
from ludometry.analysis.studies.cards.tallies import Tallies

STRONG, FAIR, WEAK, OPEN = "too-strong", "fair", "too-weak", "cannot-tell"
OFTEN, MOST_SEATS = 2 / 3, 0.8
"""Nearly always taken: on this share of its offers, and by this share of the seats offered it."""
SELDOM, FEW_SEATS = 0.15, 0.6
"""Hardly taken: on no more than these."""
_LIMITS = ("without", "forced")
_LEAST_PRACTICE = 0.05
_FREE_TABLES = 0.1


@dataclass(frozen=True)
class Appraisal:
    """One card's figures, with None for what does not apply."""

    card: Card
    verdict: str = OPEN
    taken: Reading | None = None
    takers: Reading | None = None
    offered: Reading | None = None
    with_it: Reading | None = None
    without: Reading | None = None
    forced: Reading | None = None
    dealt: Reading | None = None
    against_mix: Reading | None = None
    price: Any = None
    usual: float = 0.0
    """What being made to take an ordinary card gains: it may stand in the way of a better one."""

    @property
    def tried(self) -> bool:
        """Whether any seat could get it."""
        return bool(self.forced or self.against_mix)

    @property
    def worth(self) -> float:
        """How far it leans to the strong side: what taking it gains, and what leaving it costs."""
        if self.against_mix:
            return self.against_mix.mean
        if self.without and self.forced:
            return self.forced.mean - self.usual - self.without.mean
        return self.dealt.mean if self.dealt else 0.0

    def sought(self, among: Callable[[list[float]], Any] = np.mean) -> bool:
        """Whether it is nearly always taken."""
        if not (self.taken and self.takers):
            return False
        return bool(among(self.taken.means) >= OFTEN and among(self.takers.means) >= MOST_SEATS)

    def shunned(self, among: Callable[[list[float]], Any] = np.mean) -> bool:
        """Whether it is hardly taken."""
        if not (self.taken and self.takers):
            return False
        return bool(among(self.taken.means) <= SELDOM and among(self.takers.means) <= FEW_SEATS)

    def overlooked(self, band: float) -> bool:
        """Whether a seat that is made to take it does much better than by its own choices."""
        forced = self.forced
        return bool(self.taken and forced and forced.mean > band and forced.estimate.low > 0)


def practised(panel: Panel, cards: Sequence[Card], part: float | None = None) -> Panel:
    """The panel once it has practised each limit, the more so the more that it changes its play."""
    if not panel.players[0].learns:
        return panel
    drills = []
    for player in panel.players:
        seen, own = panel.survey(player, len(cards)), []
        for card in (it for it in cards if it.place is not None and seen.chosen(it)):
            takers = round(seen.takers(card).mean, 2)
            own.append((Terms(without=(card.id,)), max(takers, _LEAST_PRACTICE)))
            own.append((Terms(forced=(card.id,)), 1.25 - takers))
        free = _FREE_TABLES * sum(weight for _, weight in own) or 1
        drills.append([*own, (Terms(), free)] if own or part else [])
    chosen = max(map(len, drills)) // 2
    return panel.practised(drills, part or panel.practice_for(chosen))


def appraised(
    panel: Panel,
    cards: Sequence[Card],
    band: float,
    looks: Sequence[int],
    tests: int,
    usual: float | None = None,
) -> list[Appraisal]:
    """Every card at the first look, and at each further one those that are not yet settled."""
    found = {card: Appraisal(card) for card in cards}
    left = [card for card in cards if card.place is not None]
    for look, games in enumerate(looks):
        left = [it for it in left if games <= panel.looks[-1] or not found[it].taken]
        if not left:
            break
        control = panel.control(games)
        found |= {card: _counted(found[card], control) for card in left}
        trials = [(card, limit) for card in left for limit in _wanted(found[card], band)]
        terms = [_terms(card, limit, control) for card, limit in trials]
        for (card, limit), played in zip(trials, panel.play(terms, games), strict=True):
            gains: dict[str, Any] = {limit: Reading.of(map(_gain, played, control))}
            found[card] = replace(found[card], **gains)
        if usual is None:
            usual = _usual(list(found.values()))
        found |= {card: replace(found[card], usual=usual) for card in left if found[card].taken}
        judged = {card: judgement(found[card], band, tests) for card in left}
        found |= {card: replace(found[card], verdict=it) for card, (it, _) in judged.items()}
        unseen = {card for card in left if look and not found[card].tried}
        left = [card for card, (_, settled) in judged.items() if not settled and card not in unseen]
    return list(found.values())


def judgement(it: Appraisal, band: float, tests: int) -> tuple[str, bool]:
    """The verdict, and whether more games would be wasted on it."""
    if it.dealt and it.dealt.clear_of(band, tests) > 0:
        return STRONG, True
    if not (it.without and it.forced):
        if it.dealt and it.dealt.clear_of(-band, tests) < 0:
            return WEAK, True
        inside = it.dealt and -band < it.dealt.estimate.low and it.dealt.estimate.high < band
        return (FAIR, True) if inside else (OPEN, False)
    if it.sought() and it.without.clear_of(-band, tests) < 0:
        return STRONG, True
    costly = it.shunned() and it.forced.mean < it.usual - _slight(it, band)
    if costly and it.forced.clear_of(it.usual, tests) < 0:
        return WEAK, True
    if it.overlooked(band):
        return OPEN, it.forced.clear_of(band, tests) > 0
    doubts = (
        it.sought(max) and it.without.estimate.low <= -band,
        it.shunned(min) and it.forced.estimate.low <= it.usual - band,
        it.dealt and it.dealt.estimate.high >= band,
    )
    return (OPEN, False) if any(doubts) else (FAIR, not costly)


def _usual(found: Sequence[Appraisal]) -> float:
    """From the better of the cards that are neither nearly always taken nor passed over.

    Where many are on offer at once, even an ordinary card is hardly taken.
    """
    chosen = [(it, it.taken.mean) for it in found if it.taken]
    enough = sum(taken for _, taken in chosen) / max(len(chosen), 1) / 2
    middling = [
        it for it, taken in chosen if not (it.sought() or (it.shunned() and taken <= enough))
    ]
    gains = [it.forced.mean for it in middling if it.forced]
    return min(float(np.quantile(gains, 0.7)), 0.0) if gains else 0.0


def _slight(it: Appraisal, band: float) -> float:
    """A cost of forcing that is too small to name: half the band, or less for a rare card."""
    return band / 2 * max(it.offered.mean if it.offered else 1, 0.5)


def _counted(it: Appraisal, control: Sequence[Tallies]) -> Appraisal:
    def reading(figure: Callable[[Tallies, Card], Estimate], least: float = 0) -> Reading | None:
        return Reading.of((figure(each, it.card) for each in control), least)

    lucky = any(each.by_luck(it.card) for each in control)
    it = replace(it, dealt=reading(Tallies.gain_if_dealt, -1) if lucky else None)
    it = replace(it, with_it=reading(Tallies.with_it))
    if not any(each.chosen(it.card) for each in control):
        return replace(it, forced=it.dealt)
    taken, takers, offered = map(reading, (Tallies.taken, Tallies.takers, Tallies.offered))
    return replace(it, taken=taken, takers=takers, offered=offered)


def _wanted(it: Appraisal, band: float) -> Sequence[str]:
    """Both limits at first, and then any that a verdict may turn on."""
    if not (it.taken and it.without):
        return _LIMITS if it.taken else ()
    matters = it.sought(max), it.shunned(min) or it.overlooked(band)
    return [limit for limit, needed in zip(_LIMITS, matters, strict=True) if needed]


def seats_offered(cards: Sequence[Card], control: Sequence[Tallies]) -> list[int]:
    """The seats that may be offered all of some cards. In a game with sides, not all are."""
    ever = [np.any([each.offers(card).any(axis=0) for each in control], axis=0) for card in cards]
    return list(np.flatnonzero(np.all(ever, axis=0)).tolist())


def _terms(card: Card, limit: str, control: Sequence[Tallies]) -> Terms:
    limits: dict[str, Any] = {limit: (card.id,)}
    return Terms(**limits, seats=seats_offered([card], control))


def _gain(played: Played, control: Tallies) -> Estimate:
    shares = played.shares
    return difference(shares, control.wins[: len(shares), list(played.seats)].mean(axis=1))
