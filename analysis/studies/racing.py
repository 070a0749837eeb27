"""The search behind `tune`.

Many settings get a few games each, on the same luck. More go only to those that could still take
the lead, until none can or the budget is spent.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nsmallest
from itertools import islice
from random import Random
from typing import Any

from ludometry.analysis.base.limits import by_effort
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.measure.study import Study
from ludometry.analysis.play.match import Match
from ludometry.analysis.stats.estimates import NOTHING
from ludometry.analysis.studies.goals import Goal
from ludometry.analysis.studies.space import Setting, Skipped, Space, nothing_to_play
from ludometry.analysis.studies.standings import Standing, standing

Goals = tuple[Goal, ...]
Order = tuple[float, ...]

_MOST_LISTED = 50_000
_NEIGHBOURS = 60
_HOPEFULS, _FAVOURITES = 6, 2
"""How many settings get more games in each round, for what they might be and what they seem."""
_GROWTH = 3.2
_POLISHES = 6
_MAIN_RACE, _SIDE_RACE, _OVERTIME = 30, 4, 4
"""Budgets, in the games of one setting that goes the whole way."""


@dataclass(eq=False)
class Entrant:
    """A setting in the race. A `twin` has so far played exactly as a smaller change has."""

    setting: Setting
    distance: tuple[int, float]
    total: Summary
    twin: bool = False
    standings: dict[Goals, Standing] = field(default_factory=dict)

    @property
    def games(self) -> int:
        """How many it has played."""
        return self.total.games

    def reorders(self, other: "Entrant", goals: Goals) -> bool:
        """Whether it differs only in the order of its lists, and no goal is seen to notice."""
        if self is other or self._unordered != other._unordered:
            return False
        for goal in goals:
            one, two = (it.total.metrics.get(goal.metric.name, NOTHING) for it in (self, other))
            if abs(one.mean - two.mean) > goal.metric.margin + one.halfwidth + two.halfwidth:
                return False
        return True

    @cached_property
    def _unordered(self) -> tuple[Any, ...]:
        rules = self.total.match.game.ruleset
        values = (sorted(it) if isinstance(it, list) else it for it in rules.values.values())
        return *values, rules.components


class Race:
    """The settings of a space that have been tried so far. All budgets are counts of games."""

    def __init__(self, study: Study, space: Space, played: Callable[[int], None]) -> None:
        self.study, self.space, self.played = study, space, played
        self.confirming = study.count()
        self.full = max(self.confirming // 2, min(self.confirming, 30))
        self.first = min(max(self.confirming // 200, 30), self.full)
        affordable = max(5 * self.confirming // self.first, 30)
        self.most_settings = min(by_effort(study.effort, 400, 1000, 2000), affordable)
        self.entrants: list[Entrant] = []
        self.skipped: Skipped = []
        self.games = 0
        self.exhaustive = False
        """Whether every allowed setting has been tried."""
        self.settled = True
        """Whether the search ended because no setting could take the lead."""
        self._tried: set[Setting] = set()
        self._results: dict[bytes, Entrant] = {}

    def search(self, goals: Goals) -> Entrant:
        """The best setting for the goals: the smallest change among those that are as good."""
        self._explore(goals)
        if not self.entrants:
            raise nothing_to_play(self.skipped)
        best, self.settled = self._race(goals, self.entrants, _MAIN_RACE)
        for _ in range(0 if self.exhaustive else _POLISHES):
            if not self._enter(self.space.around(best.setting), _NEIGHBOURS):
                break
            best, self.settled = self._race(goals, self.entrants, _SIDE_RACE)
        return best

    def best(
        self, goals: Goals, among: Callable[[Entrant], bool], unlike: Sequence[Entrant]
    ) -> Entrant | None:
        """The best of some settings already tried, for the same goals or others.

        It is not one of `unlike`, or today's, with a list in another order.
        """
        known = [*unlike, *(it for it in self.entrants if not it.distance[0])]
        entrants = [it for it in self.entrants if not it.twin and among(it)]
        entrants = [it for it in entrants if not any(it.reorders(one, goals) for one in known)]
        return self._race(goals, entrants, _SIDE_RACE)[0] if entrants else None

    def standing(self, entrant: Entrant, goals: Goals) -> Standing:
        """How an entrant stands now."""
        if goals not in entrant.standings:
            budgets = entrant.games, self.full, self.confirming
            entrant.standings[goals] = standing(goals, entrant.total.metrics, *budgets)
        return entrant.standings[goals]

    def _explore(self, goals: Goals) -> None:
        """Try every setting or, of too many, near ones, random ones, then promising ones."""
        space, most, chance = self.space, self.most_settings, Random(self.study.seed)
        listed = list(space) if space.size <= _MOST_LISTED else None
        if listed is not None and len(listed) <= most:
            self._enter(sorted(listed, key=space.distance), most)
            self.exhaustive = True
            return
        self._enter([space.today] * (space.today in space), 1)
        self._enter(space.around(space.today), most * 2 // 5)
        anywhere = chance.sample(listed, most) if listed else space.at_random(chance, _MOST_LISTED)
        self._enter(anywhere, most // 4)
        explored: set[Entrant] = set()
        while len(self._tried) < most:
            open_ = [it for it in self.entrants if not it.twin and it not in explored]
            if not open_:
                break
            explored.add(start := min(open_, key=lambda it: self._seeming(it, goals)))
            self._enter(space.around(start.setting), min(_NEIGHBOURS, most - len(self._tried)))

    def _enter(self, settings: Iterable[Setting], most: int) -> bool:
        """Give their first games to some settings that are new, and say if there were any."""
        matches = {}
        for setting in islice((it for it in settings if it not in self._tried), most):
            self._tried.add(setting)
            if match := self.space.playable(self.study, setting, self.skipped):
                matches[setting] = match
        totals = self._totals([(it, range(self.first)) for it in matches.values()])
        new = list(map(Entrant, matches, map(self.space.distance, matches), totals))
        for entrant in new:
            result = entrant.total.moments.total.tobytes() + entrant.total.moments.squares.tobytes()
            known = self._results.setdefault(result, entrant)
            if entrant.distance < known.distance:
                known.twin, self._results[result] = True, entrant
            else:
                entrant.twin = known is not entrant
        self.entrants += new
        return bool(new)

    def _race(self, goals: Goals, entrants: Sequence[Entrant], budget: int) -> tuple[Entrant, bool]:
        """The leader, and whether it is past overtaking. `budget` counts `full` games."""
        start = self.games
        while True:
            leader, threatens = self._lead(goals, [it for it in entrants if it.games == self.full])
            miss = math.inf if leader is None else self.standing(leader, goals).miss
            rivals = [it for it in entrants if it.games < self.full and threatens(it)]
            # Twins may still differ in something rare, which matters only if nothing else will do.
            rivals = [it for it in rivals if not it.twin] or rivals * (miss > 0)
            left = budget - (self.games - start) / self.full
            picked = self._picked(goals, rivals, leader, left)
            if not picked and leader is not None:
                return leader, all(it.twin for it in rivals)
            self._play(picked or [max(rivals, key=lambda it: it.games)])

    def _picked(
        self, goals: Goals, rivals: Sequence[Entrant], leader: Entrant | None, left: float
    ) -> list[Entrant]:
        """Who plays next, with so much of the budget `left`."""

        def first(count: int, order: Callable[[Entrant, Goals], Order]) -> list[Entrant]:
            return nsmallest(count, rivals, key=lambda it: order(it, goals))

        lead = (math.inf,) if leader is None else self._seeming(leader, goals)
        # Until some setting is safely in the bands, the surest one always plays on.
        picked = [it for it in first(1, self._safety) if self.standing(it, goals).miss < lead[0]]
        if left > 0:
            picked += first(_FAVOURITES, self._seeming) + first(_HOPEFULS, self._promise)
        else:  # one that seems to lead is given the chance to finish
            ahead = [
                it for it in first(len(rivals), self._seeming) if self._seeming(it, goals) < lead
            ]
            picked += nsmallest(1, ahead, key=lambda it: -it.games)
        return list(dict.fromkeys(picked)) if left > -_OVERTIME else []

    def _lead(
        self, goals: Goals, finished: Sequence[Entrant]
    ) -> tuple[Entrant | None, Callable[[Entrant], bool]]:
        """The smallest change that cannot be told from the best, and a test for its rivals."""
        if not finished:
            return None, lambda _: True
        stands = {entrant: self.standing(entrant, goals) for entrant in finished}
        nearest = min(stands.values(), key=lambda it: it.miss)
        most_miss = nearest.miss + nearest.miss_error
        near = [entrant for entrant, it in stands.items() if it.miss <= most_miss]
        top = max((stands[entrant] for entrant in near), key=lambda it: it.score)
        least_score = top.score - 2 * top.score_error
        tied = [entrant for entrant in near if stands[entrant].score >= least_score]
        leader = min(tied, key=lambda it: (it.distance, *self._seeming(it, goals)))

        def threatens(entrant: Entrant) -> bool:
            it = self.standing(entrant, goals)
            smaller = entrant.distance < leader.distance and it.most_score >= least_score
            better = it.least_miss < nearest.miss or it.most_score > top.score
            return it.least_miss <= most_miss and (smaller or better)

        return leader, threatens

    def _seeming(self, entrant: Entrant, goals: Goals) -> Order:
        it = self.standing(entrant, goals)
        return it.miss, -it.score, *entrant.distance, it.off_centre

    def _promise(self, entrant: Entrant, goals: Goals) -> Order:
        it = self.standing(entrant, goals)
        return it.least_miss, -it.most_score, *entrant.distance, it.miss

    def _safety(self, entrant: Entrant, goals: Goals) -> Order:
        it = self.standing(entrant, goals)
        return it.most_miss, -it.score, *entrant.distance

    def _play(self, entrants: Sequence[Entrant]) -> None:
        jobs = [(it.total.match, range(it.games, self._next(it.games))) for it in entrants]
        for entrant, more in zip(entrants, self._totals(jobs), strict=True):
            entrant.total, entrant.standings = entrant.total + more, {}

    def _totals(self, jobs: Sequence[tuple[Match, range]]) -> list[Summary]:
        self.games += sum(len(games) for _, games in jobs)
        return self.study.totals(jobs, self.played)

    def _next(self, games: int) -> int:
        return min(math.ceil(games * _GROWTH), self.full)
