"""What can be measured in a scenario. Each has a value a deal, so any two can be paired."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import round_figures, rounded
from ludometry.analysis.measure.findings import chances_in
from ludometry.analysis.measure.games import Games, Inapplicable
from ludometry.analysis.measure.odds import exact_odds, odds
from ludometry.analysis.measure.seating import Changes, Contest, Played, seat_shares, win_metric
from ludometry.analysis.measure.twins import LEARNERS, pooled
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.model.players import LEARNED, Player, Players, weights_of
from ludometry.analysis.questions.scenarios import Scenario, Trace
from ludometry.analysis.stats.bands import Band
from ludometry.analysis.stats.estimates import Estimate, Z, difference, estimate
from ludometry.analysis.studies.telling import rules_words

SHARE = "a share"
"""The unit of a figure that is read like a share of the wins."""

_SURELY = 2.6
_NEVER = "what it measures never happened in these games"

Column = str | Callable[[Games], Any]


@dataclass(frozen=True)
class Measured:
    """A figure, the same for each of the `learners` behind it, and what was played for it."""

    found: Estimate
    learners: Sequence[Estimate]
    trace: Trace

    @property
    def disputed(self) -> bool:
        """Whether its learners lie further apart than luck would put them."""
        means, errors = ([getattr(it, key) for it in self.learners] for key in ("mean", "se"))
        return bool(means) and max(means) - min(means) > _SURELY * math.hypot(*errors)

    def settles(self, band: Band, early: bool = False) -> bool:
        """Whether it is surely on one side of a band. An `early` look must be surer."""
        spare = (_SURELY / Z - 1) * self.found.halfwidth if early and self.found.se else 0
        return band.stretch(band.side(self.found.mean)).widened(-spare).holds(self.found)


@dataclass(frozen=True)
class Statistic:
    """`values` gives an array with one for each deal, or one exact number.

    Its `unit` is the metric whose margin it takes, `SHARE`, or a margin of its own.
    """

    name: str
    values: Callable[[Scenario], Any]
    unit: str | float = SHARE
    signed: bool = False
    own_players: bool = False
    """Whether it is the same whoever sits at the scenario's table."""
    searches: bool = False
    casual: bool = False
    """Whether it is of a scripted habit, which no learned player keeps to."""
    sets: Changes = field(default_factory=dict)
    """The rules that it was last put `under`."""

    def metric(self, game: Game) -> Metric:
        """Its margin, and whether it is a share."""
        if not isinstance(self.unit, str):
            return Metric(self.name, self.name, self.unit, False)
        return win_metric(game) if self.unit == SHARE else game.metrics[self.unit]

    def estimate(self, scenario: Scenario) -> Estimate:
        """Its mean. An exact figure has no spread, and a count of 1."""
        return self.measure(scenario).found

    def measure(self, scenario: Scenario) -> Measured:
        """Its mean, over both learners if learned players have a part in it."""
        whole = scenario.learner is None
        first = replace(scenario, learner=0, trace=Trace()) if whole else scenario
        samples = [self.values(first)]
        if np.ndim(samples[0]) == 0:
            value = float(samples[0])
            return Measured(Estimate(value, value, value, 0.0, 1), (), first.trace)
        if whole and first.trace.learned:
            samples += [self.values(replace(first, learner=it)) for it in range(1, LEARNERS)]
        samples = [it[~np.isnan(it)] for it in samples]
        if not all(map(len, samples)):
            raise Inapplicable(_NEVER)
        share = self.metric(scenario.game).share

        def mean(values: Any) -> Estimate:
            if self.signed and (share or set(np.unique(values)) <= {0, 1}):
                return difference(values, 0.0)
            return estimate(values, share and 0 <= values.mean() <= 1)

        each = [mean(it) for it in samples]
        if len(each) == 1:
            return Measured(each[0], (), first.trace)
        bounded = share and not self.signed and all(0 <= it.mean <= 1 for it in each)
        limits = (0, 1) if bounded else (-math.inf, math.inf)
        return Measured(pooled(samples, mean, limits), each, first.trace)

    def settle(
        self, scenario: Scenario, band: Band, looks: Sequence[float]
    ) -> tuple[Measured, Scenario]:
        """Play each part of the games in turn, until more could not change which side it is on."""
        for part in looks:
            measured = self.measure(last := scenario.smaller(part))
            if measured.settles(band, early=True) or measured.disputed:
                break
        return measured, last

    def find(self, scenario: Scenario) -> Estimate | None:
        """Its mean, or None where it does not apply."""
        try:
            return self.estimate(scenario)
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

    def roughly(self, game: Game, found: Estimate) -> str:
        """The same as one round number: a whole percentage, or two digits."""
        if not self.metric(game).share:
            digits = round(found.mean, 2 if abs(found.mean) < 1 else int(abs(found.mean) < 10))
            return f"{digits:{'+' * self.signed}z,g}"
        percent = round(100 * found.mean) if abs(found.mean) >= 0.01 else round(100 * found.mean, 1)
        points = " point" + "s" * (abs(percent) != 1)
        return f"{percent:+zg}{points}" if self.signed else f"{percent:zg}%"

    def under(
        self, changes: Changes | Callable[[Scenario], Changes] | None = None, **more: Any
    ) -> "Statistic":
        """The same, with some rules changed. They may be worked out from the scenario's."""
        if callable(changes):
            return replace(
                self, values=lambda scenario: self.values(scenario.under(changes(scenario)))
            )
        given = {**(changes or {}), **more}
        name = f"{self.name} with {rules_words(given)}"
        return replace(self, name=name, sets=given, values=lambda it: self.values(it.under(given)))

    def by(self, players: Players) -> "Statistic":
        """The same, at a table of these players."""
        return replace(
            self,
            name=f"{self.name} among {players}",
            values=lambda scenario: self.values(scenario.by(players)),
            own_players=True,
            searches=self.searches or "search" in str(players),
        )

    def practised(self) -> "Statistic":
        """The same among learned players. It applies only where those were asked for."""

        def values(scenario: Scenario) -> Any:
            if not scenario.learned:
                raise Inapplicable("no learned players were asked for")
            return self.values(scenario.by(scenario.learned))

        name = f"{self.name} among practised players"
        return replace(self, name=name, values=values, own_players=True, casual=False)

    def retrained(self, changes: Changes) -> "Statistic":
        """The same under changed rules, among learned players who have been trained on them."""
        changed = replace(self, values=lambda scenario: self.values(scenario.practising(changes)))
        name = self.name if len(changes) > 1 else self.under(changes).name
        return changed.practised().called(f"{name}, retrained")

    def smaller(self, part: float) -> "Statistic":
        """The same, from a part of the games."""
        return replace(self, values=lambda scenario: self.values(scenario.smaller(part)))

    def called(self, name: str) -> "Statistic":
        """The same, under another name in the evidence."""
        return replace(self, name=name)

    def __sub__(self, other: "Statistic") -> "Statistic":
        def values(scenario: Scenario) -> Any:
            after, before = _same_deals([self.values(scenario), other.values(scenario)])
            return after - before

        return Statistic(
            f"{self.name}, less {other.name}",
            values,
            self.unit,
            True,
            self.own_players and other.own_players,
            self.searches or other.searches,
            self.casual or other.casual,
        )


def _same_deals(samples: Sequence[Any]) -> list[Any]:
    deals = min((len(it) for it in samples if np.ndim(it)), default=0)
    return [it[:deals] if np.ndim(it) else it for it in samples]


def _column(games: Games, column: Column) -> Any:
    return np.asarray(games[column] if isinstance(column, str) else column(games), dtype=float)


def metric(name: str) -> Statistic:
    """One of the game's metrics."""
    return per_game(name, name, name)


def per_game(name: str, column: Column, unit: str | float = SHARE) -> Statistic:
    """Something worked out from each game's metrics."""
    return Statistic(name, lambda scenario: _column(scenario.play(), column), unit)


def rate(
    name: str, top: Column, bottom: Column, unit: str | float = SHARE, none: str = _NEVER
) -> Statistic:
    """One total over another. Each game's value is its pull on that ratio (the delta method)."""

    def values(scenario: Scenario) -> Any:
        games = scenario.play()
        above, below = _column(games, top), _column(games, bottom)
        if not below.sum():
            raise Inapplicable(none)
        ratio = above.sum() / below.sum()
        if set(np.unique(below)) <= {0, 1} and ratio in (0, 1):  # only those games are evidence
            return np.where(below, ratio, np.nan)
        return ratio + (above - ratio * below) / below.mean()

    return Statistic(name, values, unit)


def mean_of(name: str, parts: Sequence[Statistic]) -> Statistic:
    """The mean of some figures, deal by deal."""

    def values(scenario: Scenario) -> Any:
        return np.mean(_same_deals([part.values(scenario) for part in parts]), axis=0)

    return replace(parts[0], name=name, values=values)


def ratio_of(name: str, top: Statistic, bottom: Statistic) -> Statistic:
    """One figure as a share of another, on the same deals."""

    def values(scenario: Scenario) -> Any:
        above, below = _same_deals([top.values(scenario), bottom.values(scenario)])
        if not np.mean(below):
            raise Inapplicable(_NEVER)
        ratio = np.mean(above) / np.mean(below)
        return ratio + (above - ratio * below) / np.mean(below)

    own, searches = top.own_players and bottom.own_players, top.searches or bottom.searches
    return Statistic(name, values, SHARE, False, own, searches)


def exact(name: str, value: Callable[[Scenario], float], unit: str | float = SHARE) -> Statistic:
    """A number that needs no games."""
    return Statistic(name, value, unit, own_players=True)


def chances(scenario: Scenario, mechanic: str, **given: Any) -> dict[int, float]:
    """A mechanic's exact odds, or its sampled ones where a house rule has left those behind."""
    game, study = scenario.game, scenario.study
    try:
        if game.code_file is None:
            return exact_odds(game, mechanic, given) or {}
        found = odds(game, mechanic, given, trials=200_000, seed=study.seed, threads=study.threads)
    except InputError as error:
        raise Inapplicable(f"its odds do not fit these rules ({error})") from None
    return chances_in(found)


def expected(scenario: Scenario, mechanic: str, **given: Any) -> float:
    """A mechanic's mean outcome."""
    return math.fsum(value * it for value, it in chances(scenario, mechanic, **given).items())


def seat_share(seat: int) -> Statistic:
    """A seat's share of the wins, with the players, and whatever they bring, taking turns in it."""

    def values(scenario: Scenario) -> Any:
        def play(changes: Changes, players: Players) -> Games:
            return scenario.under(changes).by(players).play()

        if seat > scenario.game.seats:
            raise Inapplicable(f"there is no seat {seat}")
        return seat_shares(scenario.game, scenario.players, play)[seat - 1]

    return Statistic(f"win_{seat}", values)


def duel(player: str, rivals: str = "") -> Statistic:
    """One player's share of the wins, taking each seat in turn. A team all play that way.

    With no `rivals`, the table is the scenario's, and a style (or `weight=value`) is one of those
    players with that style's habits. So the answer can be tried on other players.
    """

    def values(scenario: Scenario) -> Any:
        named = (scenario.by(it).players[0] for it in (player, rivals))
        one, table = named if rivals else _with_habits(scenario, player)
        return _shares(scenario, one, table)

    name, searches = f"{player} against {rivals or 'the rest'}", "search" in player + rivals
    casual = not (searches or player == "random" or LEARNED in player + rivals)
    return Statistic(name, values, own_players=bool(rivals), searches=searches, casual=casual)


def against_practised(habits: str) -> Statistic:
    """The share of one casual player with some habits, at a table of learned ones."""

    def values(scenario: Scenario) -> Any:
        one = scenario.by(f"baseline:{habits}" if "=" in habits else habits).players[0]
        return _shares(scenario, one, scenario.players[0])

    return Statistic(habits, values).practised()


def giving_up(kind: str, habits: str = "") -> Statistic:
    """The share of a player who never takes a kind of action, among others who may.

    A scripted one does so by its `habits`, if it has such.
    """

    def values(scenario: Scenario) -> Any:
        table = next((it for it in scenario.players if it.learns), scenario.players[0])
        if habits and not table.learns:
            return duel(habits).values(scenario)
        return _shares(scenario, replace(table, forbidden=(*table.forbidden, kind)), table)

    return Statistic(f"{habits or f'no={kind}'} against the rest", values)


def _shares(scenario: Scenario, one: Player, table: Player) -> Any:
    lineups = Contest(one, table).lineups(scenario.game)
    # A searcher in one seat costs a part of a table of them, so it plays every deal.
    each = scenario.smaller(1 if one.rollouts and not table.rollouts else 1 / len(lineups))
    return Played({seat: each.by(it).play() for seat, it in lineups.items()}).shares


def _with_habits(scenario: Scenario, habits: str) -> tuple[Player, Player]:
    """One of the scenario's players with some habits, and the others."""
    game, seated = scenario.game, set(scenario.players)
    table = seated.pop() if len(seated) == 1 else Player()
    weights: Changes
    if habits in game.spec.styles:
        weights = game.spec.styles[habits].weights
    elif "=" in habits:
        weights = scenario.by(f"baseline:{habits}").players[0].weights
    else:
        return scenario.by(habits).players[0], table
    table = Player() if table.learns else table
    one = replace(table, weights={**table.weights, **weights})
    if table.style != "random" and weights_of(game, one) != weights_of(game, table):
        return one, table
    if scenario.lineup:
        raise Inapplicable("these players have those habits already")
    return Player(weights=weights), Player()


def worst_of(
    name: str, duels: Sequence[Statistic], enough: Callable[[Scenario], float]
) -> Statistic:
    """The lowest of some figures, or the first that is at most `enough`."""

    def values(scenario: Scenario) -> Any:
        seen = []
        for each in duels:
            seen.append(each.values(scenario))
            if seen[-1].mean() <= enough(scenario):
                break
        return min(seen, key=np.mean)

    return replace(duels[0], name=name, values=values)


def highest_of(name: str, figures: Sequence[Statistic]) -> Statistic:
    """The highest of some figures."""

    def values(scenario: Scenario) -> Any:
        return max((it.values(scenario) for it in figures), key=np.mean)

    return replace(figures[0], name=name, values=values)
