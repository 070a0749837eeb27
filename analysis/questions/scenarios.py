"""The conditions that a question is measured under, and how many games each gets."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import by_effort
from ludometry.analysis.base.threads import Done, Job
from ludometry.analysis.learning.self_play import playing
from ludometry.analysis.learning.variants import covers
from ludometry.analysis.measure.games import Games, Inapplicable
from ludometry.analysis.measure.learners import brain_for, scripts_of
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.measure.study import FailedGames, Study
from ludometry.analysis.measure.twins import (
    LEARNERS,
    LUCK_APART,
    for_each_learner,
    learner_in,
    twin,
)
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player, Players, seat_players

_FEWEST = 32


class Failed(Inapplicable):
    """The game's code failed, under other rules or players than those that were asked about."""


@dataclass(frozen=True)
class Budget:
    """The games behind a main figure at each effort: of scripts, searchers and learned players."""

    plain: tuple[int, int, int]
    searching: tuple[int, int, int]
    searcher: str = "search:40"
    learned: tuple[int, int, int] = (2_000, 8_000, 40_000)


@dataclass
class Trace:
    """What went into one figure."""

    games: set[Game] = field(default_factory=set)
    learned: set[tuple[Player, Game, Game]] = field(default_factory=set)
    """Each learned player, the rules that it was trained on, and those that it played."""

    @property
    def rules(self) -> set[str]:
        """The rule sets that were played, however they were arrived at."""
        return {repr((it.ruleset.values, it.ruleset.components)) for it in self.games}

    @property
    def unpractised(self) -> bool:
        """Whether a learned player met rules that its training did not cover."""
        return not all(
            game is centre or (player.brain and covers(player.brain, centre, game))
            for player, centre, game in self.learned
        )


@dataclass(frozen=True)
class Scenario:
    """A study with other rules, players or luck, and a `part` of the usual games.

    Its learned players are those of the study's own rules, which have practised nearby ones too,
    unless it is `practising` a change.
    """

    study: Study
    budget: Budget
    changes: Changes = field(default_factory=dict)
    lineup: Players = ()
    luck: int = 0
    part: float = 1.0
    failures: list[FailedGames] = field(default_factory=list)
    """Shared with every scenario that is made from this one."""
    learned: str = ""
    """The learned player that was asked for, if any, even where casual ones now sit."""
    practised: Changes = field(default_factory=dict)
    learner: int | None = None
    """Which of the independent learners plays, while a figure is being measured."""
    strict: bool = False
    """Whether a side figure is left out if learned players have not practised its rules."""
    trace: Trace = field(default_factory=Trace)

    @classmethod
    def of(cls, study: Study, budget: Budget) -> "Scenario":
        """The study as it stands."""
        return cls(study, budget, learned=str(learner_in(study) or ""))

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

    @property
    def learns(self) -> bool:
        """Whether any of its players is a learned one."""
        return any(player.learns for player in self.players)

    @property
    def expert(self) -> str:
        """The strongest player to hand: the learned one, or else one who searches."""
        return self.learned or self.budget.searcher

    @property
    def experts(self) -> str:
        """Such players, in words."""
        return "practised players" if self.learned else "players who search ahead"

    def usual_games(self, searches: bool) -> int:
        """The games behind a main figure, with searchers or without."""
        study, budget = self.study, self.budget
        plain = by_effort(study.effort, *(budget.learned if self.learns else budget.plain))
        searching = by_effort(study.effort, *budget.searching)
        if study.searches:  # then every figure needs searchers
            return study.games or max(min(plain, searching) // 4, _FEWEST)
        return study.games or (min(plain, searching) if searches else plain)

    @property
    def count(self) -> int:
        """How many games it plays. Learners share them."""
        usual = self.usual_games(self.searches)
        games = max(round(usual * self.part), min(usual, _FEWEST))
        return -(-games // LEARNERS) if self.learns else games

    def under(self, changes: Changes) -> "Scenario":
        """With more rules changed."""
        return replace(self, changes={**self.changes, **changes})

    def practising(self, changes: Changes) -> "Scenario":
        """The same, with learned players who have been trained on the changed rules."""
        changed = self.under(changes)
        return replace(changed, practised=changed.changes)

    def by(self, players: Players) -> "Scenario":
        """With other players."""
        return replace(self, lineup=players)

    def casual(self) -> "Scenario":
        """With the game's usual script in place of learned players."""
        if not self.learns:
            return self
        if not (scripts := scripts_of(self.game)):
            raise Inapplicable("it compares scripted styles of play, and the game has none")
        return replace(self, study=replace(self.study, players=scripts[0]), lineup=())

    def smaller(self, part: float) -> "Scenario":
        """With a part of its games."""
        return replace(self, part=self.part * part)

    def afresh(self, number: int = 1) -> "Scenario":
        """On other luck, so that what was picked on one set of games is measured on another."""
        return replace(self, luck=self.luck + number)

    def each_learner(self) -> list["Scenario"]:
        """Once for each independent learner, or once if none plays."""
        return [replace(self, learner=it) for it in range(LEARNERS if self.learns else 1)]

    def ready(self) -> None:
        """Train its learned players now, where progress shows and Ctrl-C is heard."""

        def train(each: "Scenario") -> None:
            each.study.match(each.game, [each._taught(it) for it in each.players])

        for_each_learner(self.study, train, self.each_learner())

    def play(self) -> Games:
        """Its games, or one learner's share of them."""
        study, game = self.study.afresh(self.luck + LUCK_APART * (self.learner or 0)), self.game
        players = [self._taught(it) for it in self.players]
        try:
            match = study.match(game, players)
        except InputError as error:
            raise Inapplicable(f"its players do not fit these rules ({error})") from None
        self.trace.games.add(game)
        centre = study.game_with(self.practised)
        self.trace.learned.update((it, centre, game) for it in players if it.learns)
        try:
            return study.play([(match, self.count)])[0]
        except FailedGames as failure:
            if (game.rules, self.players) == (study.game.rules, study.lineup):
                raise
            self.failures.append(failure)
            raise Failed("the game failed under rules or players that it needs") from None

    def each(self, work: Callable[[Job], Done], jobs: Iterable[Job]) -> list[Done]:
        """`work` for each job, on every core."""
        return list(self.study.runner.map(work, jobs))

    def _taught(self, player: Player) -> Player:
        player = twin(player, self.learner or 0)
        if not player.learns or (player.brain and not self.practised):
            return player
        study, centre = self.study, self.study.game_with(self.practised)
        key = centre, "brain", repr(player.weights)
        return playing(study.memory.once(key, lambda: brain_for(study, centre, player)), player)
