"""Forbidding, forcing and counting cards in a game in ordinary Python."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from ludometry.analysis.model import players
from ludometry.analysis.model.cards import places_of, tally_size
from ludometry.analysis.model.game import Game
from ludometry.analysis.plain.bots import narrowed
from ludometry.analysis.plain.box import Bot
from ludometry.analysis.plain.sitting import Sitting
from ludometry.analysis.plain.table import Player, Table
from ludometry.analysis.plain.takings import Takings, takings_of
from ludometry.kernels.engine.cards import DEALT, HELD, OFFERED, TAKEN


@lru_cache(maxsize=16)
def takings(game: Game) -> Takings:
    """Which of the game's choices take a card."""
    return takings_of(game.box, list(game.plain_code.bots.values()))


def limited(bot: Bot, game: Game, limits: players.Player) -> Bot:
    """A bot that leaves some cards while it has a choice, and takes others at its first chance."""
    taken_by = takings(game).taken_by
    without, forced = places_of(game, limits.without), places_of(game, limits.forced)
    wanted: WeakKeyDictionary[Sitting, set[int]] = WeakKeyDictionary()

    def narrow(player: Player, question: str, options: list[Any]) -> list[Any]:
        if without:
            options = [
                it for it in options if without.isdisjoint(taken_by(question, it))
            ] or options
        if left := wanted.get(player._sitting, forced):
            return [it for it in options if not left.isdisjoint(taken_by(question, it))] or options
        return options

    choosing = narrowed(bot, narrow)

    def choose(table: Table, player: Player, question: str, options: list[Any]) -> Any:
        choice = choosing(table, player, question, options)
        if forced and not forced.isdisjoint(taken := taken_by(question, choice)):
            wanted[player._sitting] = wanted.get(player._sitting, forced) - taken
        return choice

    return choose


class Tallies:
    """For each game in progress, a number for each seat and card, as a compiled game keeps it."""

    def __init__(self, game: Game) -> None:
        self._takings, self._cards, self._seats = takings(game), tally_size(game), game.seats
        self._games: dict[int, tuple[list[int], set[tuple[int, str]]]] = {}

    def over(self, bot: Bot) -> Bot:
        """The same bot, counted."""
        found = self._takings

        def choose(table: Table, player: Player, question: str, options: list[Any]) -> Any:
            tally = self._looked_at(player._sitting)
            if found.hands:
                self._deal(player, found.shown_by(question, options))
            choice = bot(table, player, question, list(options))
            offers = [found.taken_by(question, it) for it in options]
            if any(offers) and choice in options:
                first, anyway = player._seat * self._cards, frozenset.intersection(*offers)
                taken = offers[options.index(choice)]
                for place in frozenset.union(*offers) - anyway:
                    tally[first + place] += OFFERED + TAKEN * (place in taken)
            return choice

        return choose

    def of(self, sitting: Sitting) -> list[int]:
        """A finished game's numbers."""
        self._looked_at(sitting)
        return self._games.pop(sitting.index)[0]

    def _looked_at(self, sitting: Sitting) -> list[int]:
        if sitting.index not in self._games:
            undealt = {(seat, it) for seat in range(self._seats) for it in self._takings.dealt}
            self._games[sitting.index] = [0] * (self._seats * self._cards), undealt
        tally, undealt = self._games[sitting.index]
        for seat in {seat for seat, _ in undealt}:
            player = sitting.players[seat]
            held, by_hand = self._takings.reader.holdings(player), self._takings.hands
            tables, unseen = self._takings.reader.tables, {way[0] for way in by_hand}
            self._deal(player, (it for it in held if tables[it] not in unseen))
        return tally

    def _deal(self, player: Player, places: Iterable[int]) -> None:
        (tally, undealt), seat = self._games[player._sitting.index], player._seat
        tables = self._takings.reader.tables
        first = [it for it in places if (seat, tables[it]) in undealt]
        for place in first:
            tally[seat * self._cards + place] += DEALT + HELD
        undealt -= {(seat, tables[it]) for it in first}
