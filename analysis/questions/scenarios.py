"""The conditions that a question is measured under, and how many games each gets."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import by_effort
from ludometry.analysis.base.threads import Done, Job
from ludometry.analysis.measure.games import Games, Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.measure.study import FailedGames, Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player, Players, seat_players

_FEWEST = 32


class Failed(Inapplicable):
    """The game's code failed, under other rules or players than those that were asked about."""


@dataclass(frozen=True)
class Budget:
    """The games behind a main figure at each effort: of plain players, and of searchers."""

    plain: tuple[int, int, int]
    searching: tuple[int, int, int]
    searcher: str = "search:40"


@dataclass(frozen=True)
class Scenario:
    """A study with other rules, players or luck, and a `part` of the usual games."""

    study: Study
    budget: Budget
    changes: Changes = field(default_factory=dict)
    lineup: Players = ()
    luck: int = 0
    part: float = 1.0
    failures: list[FailedGames] = field(default_factory=list)
    """Shared with every scenario that is made from this one."""

    @property
    def game(self) -> Game:
        """The game under these rules."""
        try:
            return self.study.game_with(self.changes)
        except InputError as error:
            why = str(error).removeprefix("these rules cannot be played: ").rstrip(".")
            raise Inapplicable(f"it needs rules that the game refuses ({why})") from None

    @property
    def rules(self) -> Mapping[str, Any]:
        """The value of each parameter."""
        return self.game.ruleset.values

    @property
    def players(self) -> tuple[Player, ...]:
        """A player for each seat. The study's players take turns to fill any other number."""
        if not self.lineup:
            usual = self.study.lineup
            return tuple(usual[seat % len(usual)] for seat in range(self.game.seats))
        try:
            return seat_players(self.game, self.lineup)
        except InputError as error:
            raise Inapplicable(f"its players do not fit these rules ({error})") from None

    @property
    def searches(self) -> bool:
        """Whether any of its players searches."""
        return any(player.rollouts for player in self.players)

    def usual_games(self, searches: bool) -> int:
        """The games behind a main figure, with searchers or without."""
        study, budget = self.study, self.budget
        plain, searching = (by_effort(study.effort, *it) for it in (budget.plain, budget.searching))
        if study.searches:  # then every figure needs searchers
            return study.games or max(min(plain, searching) // 4, _FEWEST)
        return study.games or (min(plain, searching) if searches else plain)

    @property
    def count(self) -> int:
        """How many games it plays."""
        usual = self.usual_games(self.searches)
        return max(round(usual * self.part), min(usual, _FEWEST))

    def under(self, changes: Changes) -> "Scenario":
        """With more rules changed."""
        return replace(self, changes={**self.changes, **changes})

    def by(self, players: Players) -> "Scenario":
        """With other players."""
        return replace(self, lineup=players)

    def smaller(self, part: float) -> "Scenario":
        """With a part of its games."""
        return replace(self, part=self.part * part)

    def afresh(self, number: int = 1) -> "Scenario":
        """On other luck, so that what was picked on one set of games is measured on another."""
        return replace(self, luck=self.luck + number)

    def play(self) -> Games:
        """Its games."""
        study = self.study.afresh(self.luck)
        try:
            match = study.match(self.game, self.players)
        except InputError as error:
            raise Inapplicable(f"its players do not fit these rules ({error})") from None
        try:
            return study.play([(match, self.count)])[0]
        except FailedGames as failure:
            if (match.game.rules, match.players) == (study.game.rules, study.lineup):
                raise
            self.failures.append(failure)
            raise Failed("the game failed under rules or players that it needs") from None

    def each(self, work: Callable[[Job], Done], jobs: Iterable[Job]) -> list[Done]:
        """`work` for each job, on every core."""
        return list(self.study.runner.map(work, jobs))
