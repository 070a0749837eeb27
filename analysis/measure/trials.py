"""The games behind all the answers about one game. Each is played once, whoever asks for it."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import by_effort
from ludometry.analysis.base.threads import Done, Job
from ludometry.analysis.measure.measuring import fresh_seed
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player, Players, seat_players
from ludometry.analysis.play.match import Match

Changes = Mapping[str, Any]

_FEWEST = 32
_BYTES_KEPT = 400_000_000


class Inapplicable(Exception):
    """These rules leave nothing to measure. The message says why, as a clause."""


@dataclass(frozen=True)
class Budget:
    """The games behind a main figure at each effort: of plain players, and of searchers."""

    plain: tuple[int, int, int]
    searching: tuple[int, int, int]
    searcher: str = "search:40"


class Lab:
    """Keeps the rule sets and the games that a study's questions have used."""

    def __init__(self, study: Study, budget: Budget) -> None:
        self.study, self.searcher = study, budget.searcher
        self.players = study.match().players
        self.games = study.games or by_effort(study.effort, *budget.plain)
        self.search_games = min(self.games, by_effort(study.effort, *budget.searching))
        if any(player.rollouts for player in self.players):  # then every figure needs searchers
            self.games = self.search_games = study.games or max(self.search_games // 4, _FEWEST)
        self._today = study.game.rules
        self._games: dict[str, Game] = {}
        self._rows: OrderedDict[str, Any] = OrderedDict()
        self._turns: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._lock, self._bytes = threading.RLock(), 0

    def game(self, changes: Changes) -> Game:
        """The study's game with some rules changed."""
        with self._lock:
            if (key := self._key(changes)) not in self._games:
                try:
                    self._games[key] = self.study.game.with_rules(changes)
                except InputError as error:
                    why = str(error).removeprefix("these rules cannot be played: ").rstrip(".")
                    raise Inapplicable(f"it needs rules that the game refuses ({why})") from None
            return self._games[key]

    def rows(self, changes: Changes, players: tuple[Player, ...], seed: int, games: int) -> Any:
        """The first games of a match. Only those not yet kept are played."""
        key = repr((self._key(changes), [str(it) for it in players], seed))
        with self._lock:
            turn = self._turns[key]
        with turn:
            rows = self._rows.get(key)
            if (kept := 0 if rows is None else len(rows)) < games:
                try:
                    match = Match(self.game(changes), players, seed)
                except InputError as error:
                    raise Inapplicable(f"its players do not fit these rules ({error})") from None
                more = self.study.runner.rows(match, range(kept, games))
                rows = more if rows is None else np.concatenate([rows, more])
            self._keep(key, rows)
        return rows[:games]  # type: ignore[index]

    def _keep(self, key: str, rows: Any) -> None:
        with self._lock:
            self._bytes += rows.nbytes - self._rows.pop(key, rows[:0]).nbytes
            self._rows[key] = rows
            while self._bytes > _BYTES_KEPT:
                self._bytes -= self._rows.popitem(last=False)[1].nbytes

    def _key(self, changes: Changes) -> str:
        return repr(sorted(it for it in changes.items() if self._today.get(it[0]) != it[1]))


@dataclass(frozen=True)
class Games:
    """Played games: `games["rounds"]` has a value for each."""

    game: Game
    rows: Any

    def __getitem__(self, metric: str) -> Any:
        if metric not in self.game.metrics:
            raise Inapplicable(f"these rules have no metric `{metric}`")
        return self.rows[:, list(self.game.metrics).index(metric)]

    @property
    def rules(self) -> Mapping[str, Any]:
        """The rules that they were played under."""
        return self.game.ruleset.values


@dataclass(frozen=True)
class Trial:
    """The conditions of a measurement: rules, players, luck, and a `part` of the usual games."""

    lab: Lab
    changes: Changes = field(default_factory=dict)
    lineup: Players = ()
    luck: int = 0
    part: float = 1.0

    @property
    def game(self) -> Game:
        """The game under these rules."""
        return self.lab.game(self.changes)

    @property
    def rules(self) -> Mapping[str, Any]:
        """The value of each parameter."""
        return self.game.ruleset.values

    @property
    def players(self) -> tuple[Player, ...]:
        """A player for each seat. The study's players take turns to fill any other number."""
        if not self.lineup:
            usual = self.lab.players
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
    def count(self) -> int:
        """How many games it plays."""
        usual = self.lab.search_games if self.searches else self.lab.games
        return max(round(usual * self.part), min(usual, _FEWEST))

    def under(self, changes: Changes) -> "Trial":
        """With more rules changed."""
        return replace(self, changes={**self.changes, **changes})

    def by(self, players: Players) -> "Trial":
        """With other players."""
        return replace(self, lineup=players)

    def smaller(self, part: float) -> "Trial":
        """With a part of its games."""
        return replace(self, part=self.part * part)

    def afresh(self, number: int = 1) -> "Trial":
        """On other luck, so that what was picked on one set of games is measured on another."""
        return replace(self, luck=self.luck + number)

    def play(self) -> Games:
        """Its games."""
        seed = fresh_seed(self.lab.study.seed, self.luck)
        return Games(self.game, self.lab.rows(self.changes, self.players, seed, self.count))

    def each(self, work: Callable[[Job], Done], jobs: Iterable[Job]) -> list[Done]:
        """`work` for each job, on every core."""
        return list(self.lab.study.runner.map(work, jobs))
