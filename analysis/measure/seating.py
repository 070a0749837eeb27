"""Taking turns in the seats, on the same deals: one player among others, or the whole table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ludometry.analysis.measure.games import Games
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.model.players import Player, Players
from ludometry.analysis.stats.estimates import Estimate, difference, estimate

Changes = Mapping[str, Any]


def win_metric(game: Game, seat: int = 0) -> Metric:
    """The metric that holds a seat's share of the win."""
    return game.metrics["win" if game.spec.cooperative else f"win_{seat + 1}"]


@dataclass(frozen=True)
class Contest:
    """One player among rivals, in each seat or just in `seat`. A team all play as `player`."""

    player: str | Player = "baseline"
    rivals: str | Player = "baseline"
    changes: Changes = field(default_factory=dict)
    seat: int | None = None

    def lineups(self, game: Game) -> dict[int, Players]:
        """Who plays, for each seat that the player takes."""
        if not game.contested:
            return {0: [self.player]}
        seats = range(game.seats)
        return {
            seat: [self.player if it == seat else self.rivals for it in seats]
            for seat in (seats if self.seat is None else [self.seat])
        }


@dataclass(frozen=True)
class Played:
    """A contest's games, by the seat that the player took."""

    seats: dict[int, Games]

    def wins(self, seat: int) -> Any:
        """The player's share of each game in this seat."""
        return self.seats[seat][win_metric(self.seats[seat].game, seat).name]

    @property
    def shares(self) -> Any:
        """The player's mean share of each deal. Deals, unlike games, are independent."""
        return np.mean([self.wins(seat) for seat in self.seats], axis=0)

    @property
    def share(self) -> Estimate:
        """The player's share of the wins. Its count is of deals."""
        return estimate(self.shares, share=True)

    @property
    def games(self) -> int:
        """How many games were played."""
        return sum(map(len, self.seats.values()))

    def gain_over(self, other: "Played") -> Estimate:
        """How much more the player won than another did with the same deals."""
        return difference(self.shares, other.shares)


def seat_shares(
    game: Game, players: tuple[Player, ...], play: Callable[[Changes, Players], Games]
) -> list[Any]:
    """Each seat's share of each deal, as the players and all they bring move round the table."""
    names, rules, turns = brought(game), game.ruleset.values, []
    for turn in range(game.seats):
        moved = zip(names, names[turn:] + names[:turn], strict=True)
        games = play({name: rules[other] for name, other in moved}, players[turn:] + players[:turn])
        turns.append([games[f"win_{seat + 1}"] for seat in range(game.seats)])
    return [np.mean(shares, axis=0) for shares in zip(*turns, strict=True)]


def brought(game: Game) -> list[str]:
    """The parameter that each seat's player chooses, such as an army, if each has one."""
    chosen = [(it.chosen_by, name) for name, it in game.spec.parameters.items() if it.chosen_by]
    return [name for _, name in sorted(chosen)] if len(chosen) == game.seats else []
