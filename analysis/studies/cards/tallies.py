"""What each seat was offered, took and was dealt, in games that counted it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ludometry.analysis.measure.games import Games
from ludometry.analysis.measure.seating import win_metric
from ludometry.analysis.model.cards import Card
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.cards.readings import ratio
from ludometry.kernels.engine.cards import DEALT, HELD, TAKEN


@dataclass(frozen=True, eq=False)
class Tallies:
    """Each array is by game and seat. A team counts as one seat."""

    games: Games

    @cached_property
    def wins(self) -> Any:
        """Shares of the win."""
        game = self.games.game
        seats = range(game.seats if game.contested else 1)
        return np.column_stack([self.games[win_metric(game, seat).name] for seat in seats])

    def offers(self, card: Card) -> Any:
        """How often the seat could take it or leave it."""
        return self._by_side(self._numbers(card) % TAKEN)

    def takes(self, card: Card) -> Any:
        """How often it then took it."""
        return self._by_side(self._numbers(card) % DEALT // TAKEN)

    def dealt(self, card: Card) -> Any:
        """Whether it was among the seat's first cards."""
        return self._by_side(self._numbers(card) & DEALT) > 0

    def got(self, card: Card) -> Any:
        """Whether the seat took it or was given it."""
        return (self._by_side(self._numbers(card) & HELD) > 0) | (self.takes(card) > 0)

    def by_luck(self, card: Card) -> bool:
        """Whether some seat is dealt it in some games, and not in others."""
        return bool((np.ptp(self.dealt(card).astype(int), axis=0) > 0).any())

    def chosen(self, card: Card) -> bool:
        """Whether seats choose to have it. A compiled game offers a dealt card only to be used."""
        return bool(self.offers(card).any()) and (self.games.game.plain or not self.by_luck(card))

    def taken(self, card: Card) -> Estimate:
        """The share of offers that were taken."""
        return _ratio(self.takes(card), self.offers(card))

    def takers(self, card: Card) -> Estimate:
        """The share of the seats that were ever offered it who took it at least once."""
        return _ratio(self.takes(card) > 0, self.offers(card) > 0)

    def offered(self, card: Card) -> Estimate:
        """The share of seats that were ever offered it."""
        ever = self.offers(card) > 0
        return _ratio(ever, np.broadcast_to(ever.any(axis=0), ever.shape))

    def with_it(self, card: Card) -> Estimate:
        """The share of wins of seats that got it."""
        got = self.got(card)
        return _ratio(self.wins * got, got)

    def gain_if_dealt(self, card: Card) -> Estimate:
        """What seats that were dealt it won, over what those seats win on any deal."""
        dealt = self.dealt(card)
        return _ratio((self.wins - self.wins.mean(axis=0)) * dealt, dealt, share=False)

    def _numbers(self, card: Card) -> Any:
        game = self.games.game
        tallies = self.games.rows[:, len(game.metrics) :]
        return tallies[:, card.place :: tallies.shape[1] // game.seats].astype(np.int64)

    def _by_side(self, numbers: Any) -> Any:
        return numbers if self.games.game.contested else numbers.sum(axis=1, keepdims=True)


def _ratio(parts: Any, wholes: Any, share: bool = True) -> Estimate:
    return ratio(parts.sum(axis=1), wholes.sum(axis=1), share)
