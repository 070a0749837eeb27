"""What can be measured in a trial. A figure has a value for each deal, so any two can be paired."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import round_figures, rounded
from ludometry.analysis.measure.contests import difference, win_metric
from ludometry.analysis.measure.findings import chances_in
from ludometry.analysis.measure.odds import exact_odds, odds
from ludometry.analysis.measure.trials import Changes, Games, Inapplicable, Trial
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.model.players import Player, Players, weights_of
from ludometry.analysis.stats.estimates import Estimate, estimate
from ludometry.analysis.studies.telling import rules_words

SHARE = "a share"
"""The unit of a figure that is read like a share of the wins."""

_NEVER = "what it measures never happened in these games"

Column = str | Callable[[Games], Any]


@dataclass(frozen=True)
class Figure:
    """`values` gives an array with one for each deal, or one exact number.

    Its `unit` is the metric whose margin it takes, `SHARE`, or a margin of its own.
    """

    name: str
    values: Callable[[Trial], Any]
    unit: str | float = SHARE
    signed: bool = False
    own_players: bool = False
    """Whether it is the same whoever sits at the trial's table."""
    searches: bool = False

    def metric(self, game: Game) -> Metric:
        """Its margin, and whether it is a share."""
        if not isinstance(self.unit, str):
            return Metric(self.name, self.name, self.unit, False)
        return win_metric(game) if self.unit == SHARE else game.metrics[self.unit]

    def estimate(self, trial: Trial) -> Estimate:
        """Its mean. An exact figure has no spread, and a count of 1."""
        values = self.values(trial)
        if np.ndim(values) == 0:
            return Estimate(float(values), float(values), float(values), 0.0, 1)
        if not len(values := values[~np.isnan(values)]):
            raise Inapplicable(_NEVER)
        share = self.metric(trial.game).share
        if self.signed and (share or set(np.unique(values)) <= {0, 1}):
            return difference(values, 0.0)
        return estimate(values, share and 0 <= values.mean() <= 1)

    def find(self, trial: Trial) -> Estimate | None:
        """Its mean, or None where it does not apply."""
        try:
            return self.estimate(trial)
        except Inapplicable:
            return None

    def words(self, game: Game, found: Estimate, interval: bool = True) -> str:
        """An estimate of it, with no more digits than a reader can use."""
        share, sign = self.metric(game).share, "+" * self.signed
        unit = (" points" if self.signed else "%") * share
        if found.se == 0 and found.low == found.high:
            return f"{round(found.mean * 100**share, 2 - share):{sign}z,g}{unit}"
        if found.mean == 0 == found.se and self.signed:
            return f"0{unit}"
        if interval:
            return rounded(found, share, self.signed)
        return round_figures(found, share, self.signed)[0]

    def under(
        self, changes: Changes | Callable[[Trial], Changes] | None = None, **more: Any
    ) -> "Figure":
        """The same, with some rules changed. They may be worked out from the trial's."""
        if callable(changes):
            return replace(self, values=lambda trial: self.values(trial.under(changes(trial))))
        given = {**(changes or {}), **more}
        name = f"{self.name} with {rules_words(given)}"
        return replace(self, name=name, values=lambda trial: self.values(trial.under(given)))

    def by(self, players: Players) -> "Figure":
        """The same, at a table of these players."""
        return replace(
            self,
            name=f"{self.name} among {players}",
            values=lambda trial: self.values(trial.by(players)),
            own_players=True,
            searches=self.searches or "search" in str(players),
        )

    def smaller(self, part: float) -> "Figure":
        """The same, from a part of the games."""
        return replace(self, values=lambda trial: self.values(trial.smaller(part)))

    def called(self, name: str) -> "Figure":
        """The same, under another name in the evidence."""
        return replace(self, name=name)

    def __sub__(self, other: "Figure") -> "Figure":
        def values(trial: Trial) -> Any:
            after, before = _same_deals([self.values(trial), other.values(trial)])
            return after - before

        return Figure(
            f"{self.name}, less {other.name}",
            values,
            self.unit,
            True,
            self.own_players and other.own_players,
            self.searches or other.searches,
        )


def _same_deals(samples: Sequence[Any]) -> list[Any]:
    deals = min((len(it) for it in samples if np.ndim(it)), default=0)
    return [it[:deals] if np.ndim(it) else it for it in samples]


def _column(games: Games, column: Column) -> Any:
    return np.asarray(games[column] if isinstance(column, str) else column(games), dtype=float)


def metric(name: str) -> Figure:
    """One of the game's metrics."""
    return per_game(name, name, name)


def per_game(name: str, column: Column, unit: str | float = SHARE) -> Figure:
    """Something worked out from each game's metrics."""
    return Figure(name, lambda trial: _column(trial.play(), column), unit)


def rate(
    name: str, top: Column, bottom: Column, unit: str | float = SHARE, none: str = _NEVER
) -> Figure:
    """One total over another. Each game's value is its pull on that ratio (the delta method)."""

    def values(trial: Trial) -> Any:
        games = trial.play()
        above, below = _column(games, top), _column(games, bottom)
        if not below.sum():
            raise Inapplicable(none)
        ratio = above.sum() / below.sum()
        if set(np.unique(below)) <= {0, 1} and ratio in (0, 1):  # only those games are evidence
            return np.where(below, ratio, np.nan)
        return ratio + (above - ratio * below) / below.mean()

    return Figure(name, values, unit)


def mean_of(name: str, parts: Sequence[Figure]) -> Figure:
    """The mean of some figures, deal by deal."""

    def values(trial: Trial) -> Any:
        return np.mean(_same_deals([part.values(trial) for part in parts]), axis=0)

    return replace(parts[0], name=name, values=values)


def ratio_of(name: str, top: Figure, bottom: Figure) -> Figure:
    """One figure as a share of another, on the same deals."""

    def values(trial: Trial) -> Any:
        above, below = _same_deals([top.values(trial), bottom.values(trial)])
        if not np.mean(below):
            raise Inapplicable(_NEVER)
        ratio = np.mean(above) / np.mean(below)
        return ratio + (above - ratio * below) / np.mean(below)

    own, searches = top.own_players and bottom.own_players, top.searches or bottom.searches
    return Figure(name, values, SHARE, False, own, searches)


def exact(name: str, value: Callable[[Trial], float], unit: str | float = SHARE) -> Figure:
    """A number that needs no games."""
    return Figure(name, value, unit, own_players=True)


def chances(trial: Trial, mechanic: str, **given: Any) -> dict[int, float]:
    """A mechanic's exact odds, or its sampled ones where a house rule has left those behind."""
    game, study = trial.game, trial.lab.study
    try:
        if game.code_file is None:
            return exact_odds(game, mechanic, given) or {}
        found = odds(game, mechanic, given, trials=200_000, seed=study.seed, threads=study.threads)
    except InputError as error:
        raise Inapplicable(f"its odds do not fit these rules ({error})") from None
    return chances_in(found)


def expected(trial: Trial, mechanic: str, **given: Any) -> float:
    """A mechanic's mean outcome."""
    return math.fsum(value * it for value, it in chances(trial, mechanic, **given).items())


def seat_share(seat: int) -> Figure:
    """A seat's share of the wins, with the players, and whatever they bring, taking turns in it."""

    def values(trial: Trial) -> Any:
        seats, players, declared = trial.game.seats, trial.players, trial.game.spec.parameters
        if seat > seats:
            raise Inapplicable(f"there is no seat {seat}")
        brought = sorted((it.chosen_by, name) for name, it in declared.items() if it.chosen_by)
        names = [name for _, name in brought] if len(brought) == seats else []
        shares = []
        for turn in range(seats):
            moved = zip(names, names[turn:] + names[:turn], strict=True)
            turned = trial.under({name: trial.rules[other] for name, other in moved})
            shares.append(turned.by(players[turn:] + players[:turn]).play()[f"win_{seat}"])
        return np.mean(shares, axis=0)

    return Figure(f"win_{seat}", values)


def duel(player: str, rivals: str = "") -> Figure:
    """One player's share of the wins, taking each seat in turn. A team all play that way.

    With no `rivals`, the table is the trial's, and a style (or `weight=value`) is one of those
    players with that style's habits. So the answer can be tried on other players.
    """

    def values(trial: Trial) -> Any:
        named = (trial.by(it).players[0] for it in (player, rivals))
        one, table = named if rivals else _with_habits(trial, player)
        if not trial.game.contested:
            return trial.by([one]).play()[win_metric(trial.game).name]
        seats = range(trial.game.seats)
        # A searcher in one seat costs a part of a table of them, so it plays every deal.
        each = trial.smaller(1 if one.rollouts and not table.rollouts else 1 / len(seats))
        lineups = [[one if it == seat else table for it in seats] for seat in seats]
        shares = [each.by(it).play()[f"win_{seat}"] for seat, it in enumerate(lineups, 1)]
        return np.mean(shares, axis=0)

    name = f"{player} against {rivals or 'the rest'}"
    return Figure(name, values, own_players=bool(rivals), searches="search" in player + rivals)


def _usual(trial: Trial) -> Player:
    first, *others = trial.players
    return first if set(others) <= {first} else Player()


def _with_habits(trial: Trial, habits: str) -> tuple[Player, Player]:
    """One of the trial's players with some habits, and the others."""
    game, table = trial.game, _usual(trial)
    weights: Changes
    if habits in game.spec.styles:
        weights = game.spec.styles[habits].weights
    elif "=" in habits:
        weights = trial.by(f"baseline:{habits}").players[0].weights
    else:
        return trial.by(habits).players[0], table
    one = replace(table, weights={**table.weights, **weights})
    if table.style != "random" and weights_of(game, one) != weights_of(game, table):
        return one, table
    if trial.lineup:
        raise Inapplicable("these players have those habits already")
    return Player(weights=weights), Player()


def worst_of(name: str, duels: Sequence[Figure], enough: Callable[[Trial], float]) -> Figure:
    """The lowest of some figures, or the first that is at most `enough`."""

    def values(trial: Trial) -> Any:
        seen = []
        for each in duels:
            seen.append(each.values(trial))
            if seen[-1].mean() <= enough(trial):
                break
        return min(seen, key=np.mean)

    return replace(duels[0], name=name, values=values)
