"""One player against a table of others, taking each seat in turn on the same deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ludometry.analysis.base.progress import progress
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.model.players import Player
from ludometry.analysis.play.match import Match
from ludometry.analysis.stats.estimates import Estimate, Pairs, estimate


def win_metric(game: Game, seat: int = 0) -> Metric:
    """The metric that holds a seat's share of the win."""
    return game.metrics["win" if game.spec.cooperative else f"win_{seat + 1}"]


@dataclass(frozen=True)
class Contest:
    """In a cooperative game the player fills every seat. `seat` keeps it to one of them."""

    player: str | Player = "baseline"
    rivals: str | Player = "baseline"
    changes: Mapping[str, Any] = field(default_factory=dict)
    seat: int | None = None

    def matches(self, game: Game, seed: int) -> dict[int, Match]:
        """A match for each seat that the player takes."""
        game = game.with_rules(self.changes)
        if not game.contested:
            return {0: Match(game, [self.player], seed)}
        seats = range(game.seats)
        return {
            seat: Match(game, [self.player if it == seat else self.rivals for it in seats], seed)
            for seat in (seats if self.seat is None else [self.seat])
        }


@dataclass(frozen=True)
class Played:
    """A contest's matches and their rows, by the seat that the player took."""

    matches: dict[int, Match]
    rows: dict[int, Any]

    def column(self, seat: int, metric: str) -> Any:
        """One metric of the games in which the player had this seat."""
        return self.rows[seat][:, list(self.matches[seat].game.metrics).index(metric)]

    def wins(self, seat: int) -> Any:
        """The player's share of each game in this seat."""
        return self.column(seat, win_metric(self.matches[seat].game, seat).name)

    @property
    def shares(self) -> Any:
        """The player's mean share of each deal. Deals, unlike games, are independent."""
        return np.mean([self.wins(seat) for seat in self.rows], axis=0)

    @property
    def share(self) -> Estimate:
        """The player's share of the wins. Its count is of deals."""
        return estimate(self.shares, share=True)

    @property
    def games(self) -> int:
        """How many games were played."""
        return sum(map(len, self.rows.values()))

    def gain_over(self, other: "Played") -> Estimate:
        """How much more the player won than another did with the same deals."""
        return difference(self.shares, other.shares)


def difference(after: Any, before: Any) -> Estimate:
    """The paired difference of two shares, each given deal by deal."""
    before = np.broadcast_to(before, after.shape)
    return Pairs.of(before[:, None], after[:, None]).difference(0, share=True)


def play(
    study: Study, contests: Sequence[Contest], games: int, seed: int | None = None, doing: str = ""
) -> list[Played]:
    """About so many games of each contest, shared among the seats that its player takes."""
    seed, runner = study.seed if seed is None else seed, study.runner
    tables = [contest.matches(study.game, seed) for contest in contests]
    jobs = [
        (number, seat, batch)
        for number, matches in enumerate(tables)
        for seat, match in matches.items()
        for batch in match.batches(-(-games // len(matches)))
    ]
    parts: list[dict[int, list[Any]]] = [{seat: [] for seat in matches} for matches in tables]
    done = runner.map(lambda job: runner.batch(tables[job[0]][job[1]], job[2]), jobs)
    with progress(doing or f"Playing {study.game.title}", len(jobs)) as advance:
        for count, ((number, seat, _), rows) in enumerate(zip(jobs, done, strict=True), 1):
            parts[number][seat].append(rows)
            advance(count)
    return [
        Played(matches, {seat: np.concatenate(rows) for seat, rows in part.items()})
        for matches, part in zip(tables, parts, strict=True)
    ]


def games_for(study: Study, contest: Contest, among: int = 1) -> int:
    """The games for one contest, when the study's budget is shared among so many."""
    match = next(iter(contest.matches(study.game, study.seed).values()))
    count = study.count(match.players)
    return max(count // among, min(count, 16 if match.searches else 1000))
