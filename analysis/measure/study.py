"""The one way from games to a figure: rules, players, a budget and a seed in, estimates out."""

import pickle
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from ludometry.analysis.base.errors import GameError
from ludometry.analysis.base.limits import (
    DEFAULT_SEED,
    MOST_GAMES,
    checked_effort,
    checked_seed,
    whole,
)
from ludometry.analysis.base.progress import progress
from ludometry.analysis.display.results import Result
from ludometry.analysis.display.wording import listed, uncapitalised, who_played
from ludometry.analysis.measure.games import Games, Summary
from ludometry.analysis.measure.learners import doubts_about, scripts_of, taught
from ludometry.analysis.measure.memory import Memory
from ludometry.analysis.measure.odds import Odds, odds
from ludometry.analysis.measure.runs import Run
from ludometry.analysis.measure.seating import Changes, Contest, Played
from ludometry.analysis.model.commands import changed_rules, command
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player, Players, seat_players
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.runner import Runner, batches_of

Batch = tuple[Any, Match, range]
"""A label, and some games of a match."""

Shown = TypeVar("Shown", bound=Result)

_ONLY_RANDOM = (
    "This game has no `choose`, so its bots play at random. For players who try to win, give "
    "`--players learned`."
)
_SEEDS_APART = 1_000_003
_CELLS_KEPT = 1_000_000
"""A run with more numbers than this keeps none, and plays again if its frame is asked for."""


class FailedGames(GameError):
    """The game's own code failed in a study of `game`, within the first `games` of a match."""

    def __init__(self, cause: GameError, game: Game, match: Match, games: int) -> None:
        self.cause, self.match, self.command = cause, match, _simulate_command(match, games)
        rules = [f"{name}={spell(it)}" for name, it in changed_rules(game, match.game).items()]
        self.setting = listed([*rules, who_played(match.players)])
        self.text = f"The game failed with {self.setting}, on seed {match.seed}: {cause}"
        super().__init__(f"{uncapitalised(self.text)}\nTo repeat it: {self.command}")


@dataclass(frozen=True)
class Study:
    """Plays a game and its variations, all on one seed, so that any two can be paired.

    `play` and `contest` give a row for each game. `totals`, `compare` and `run` keep only totals,
    and so take any number of games. All go through `batch`: the store, the threads or the cluster.
    """

    game: Game
    players: Players = "baseline"
    seed: int = DEFAULT_SEED
    effort: str = "standard"
    games: int | None = None
    threads: int | None = None
    cluster: str | None = None
    store: bool = True
    retrains: bool = field(default=True, kw_only=True)
    """Whether learned players practise each changed rule set. If not, those of the study's own
    game play any change that their training covered, as suits a search through hundreds."""
    caveats: dict[str, None] = field(default_factory=dict, kw_only=True, compare=False)
    """What to know of the players that it has used so far. A copy shares them."""
    memory: Memory = field(default_factory=Memory, kw_only=True, repr=False, compare=False)
    """A copy made with `replace` shares it."""
    shared: dict[str, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """What the parts of one report keep for each other."""

    def __post_init__(self) -> None:
        _ = self.lineup, self.runner
        games = None if self.games is None else whole("games", self.games, 1, MOST_GAMES)
        vars(self).update(
            seed=checked_seed(self.seed), effort=checked_effort(self.effort), games=games
        )

    @cached_property
    def lineup(self) -> tuple[Player, ...]:
        """The player in each seat."""
        return seat_players(self.game, self.players)

    @property
    def searches(self) -> bool:
        """Whether any of them searches."""
        return any(player.rollouts for player in self.lineup)

    @property
    def runner(self) -> Runner:
        """Where the study's games come from."""
        return Runner(self.threads, self.cluster, self.store)

    def afresh(self, number: int = 1) -> "Study":
        """On luck that this study has not met, nor one on any seed near its own."""
        return replace(self, seed=(self.seed + number * _SEEDS_APART) % 2**63)

    def game_with(self, changes: Changes | None) -> Game:
        """The study's game with some rules changed."""
        key = self.game, pickle.dumps(dict(changes or {}))
        return self.memory.once(key, lambda: self.game.with_rules(changes or {}))

    def match(self, rules: Changes | Game | None = None, players: Players = "") -> Match:
        """The study's match, or one with other rules or players. Every match is made here."""
        game = rules if isinstance(rules, Game) else self.game_with(rules)
        seated = seat_players(game, players or self.players)

        def made() -> Match:
            match = Match(game, [taught(self, game, it) for it in seated], self.seed)
            for brain in match.brains.values():
                self.caveats.update(dict.fromkeys(doubts_about(game, brain)))
            return match

        brains = tuple(it.brain for it in seated)
        return self.memory.once((game, seated, brains, self.seed, self.retrains), made)

    def with_caveats(self, result: Shown) -> Shown:
        """The result, with what its reader should know of the players."""
        scripted = any(not (it.learns or it.style == "random") for it in self.lineup)
        aimless = scripted and not (self.searches or scripts_of(self.game))
        vars(result)["caveats"] = [*[_ONLY_RANDOM] * aimless, *sorted(self.caveats)]
        return result

    def count(self, players: Players = "") -> int:
        """The games behind each estimate. Searchers that the user did not ask for play fewer."""
        match = self.match(players=players)
        if self.games is None:
            return match.usual_games(self.effort)
        if match.searches and not self.searches:
            return min(self.games, match.usual_games(self.effort))
        return self.games

    def count_for(self, contest: Contest, among: int = 1) -> int:
        """The games for one contest, when the budget is shared among so many."""
        players = next(iter(contest.lineups(self.game).values()))
        count = self.count(players)
        return max(count // among, min(count, 16 if self.match(None, players).searches else 1000))

    def batch(self, match: Match, games: range) -> Games:
        """One of a match's batches."""
        try:
            return Games(match, self.runner.batch(match, games))
        except GameError as error:
            raise FailedGames(error, self.game, match, games.stop) from None

    def play(self, jobs: Sequence[tuple[Match, int]], doing: str = "") -> list[Games]:
        """The first so many games of each match. Only those that are not in memory are played."""
        keys = [_key(match) for match, _ in jobs]
        longest = dict(sorted(zip(keys, jobs, strict=True), key=lambda it: it[1][1]))
        with self.memory.alone(longest):
            parts = {key: self.memory.rows(key) for key in longest}
            missing = {
                key: (match, range(sum(map(len, parts[key])), games))
                for key, (match, games) in longest.items()
            }
            for key, found in self._each(*_in_batches(missing), lambda it: it.rows, doing):
                parts[key].append(found)
            rows = {key: np.concatenate(it) if it[1:] else it[0] for key, it in parts.items()}
            for key, found in rows.items():
                self.memory.keep(key, found)
        return [Games(it, rows[key][:games]) for key, (it, games) in zip(keys, jobs, strict=True)]

    def contest(self, contests: Sequence[Contest], games: int, doing: str = "") -> list[Played]:
        """About so many games of each contest, shared among the seats that its player takes."""
        tables = [it.lineups(self.game_with(it.changes)) for it in contests]
        jobs = [
            (self.match(contest.changes, players), -(-games // len(lineups)))
            for contest, lineups in zip(contests, tables, strict=True)
            for players in lineups.values()
        ]
        played = iter(self.play(jobs, doing))
        return [Played({seat: next(played) for seat in lineups}) for lineups in tables]

    def totals(
        self, jobs: Sequence[tuple[Match, range]], played: Callable[[int], None] = lambda _: None
    ) -> list[Summary]:
        """The totals of some games of each match. `played` is told the size of each batch."""
        totals: dict[int, Summary] = {}
        for number, more in self._each(*_in_batches(dict(enumerate(jobs))), Games.summary):
            totals[number] = totals[number] + more if number in totals else more
            played(more.games)
        return list(totals.values())

    def compare(self, matches: Sequence[Match], games: int, doing: str = "") -> list[Summary]:
        """The totals of the study's own match, then of each other one, paired with its own."""
        sides = list(enumerate([self.match(), *matches]))
        batches = ((at, it, batch) for batch in self.match().batches(games) for at, it in sides)
        totals: dict[int, Summary] = {}
        for number, found in self._each(batches, games * len(sides), lambda it: it, doing):
            if number == 0:
                reference = found
            more = found.summary(reference)
            totals[number] = totals[number] + more if number in totals else more
        return list(totals.values())

    def run(
        self, match: Match, games: int, watch: Callable[[Games, Summary], int] | None = None
    ) -> Run:
        """A timed run. `watch` sees each batch and the totals, and says how many games to play."""

        def work(batch: range) -> tuple[Games, Summary, float, float]:
            began, found = time.perf_counter(), self.batch(match, batch)
            return found, found.summary(), began, time.perf_counter()

        total = Games(match, np.empty((0, len(match.game.metrics)))).summary()
        keep, kept = games * len(match.game.metrics) <= _CELLS_KEPT, []
        seconds = busy_until = 0.0
        with progress(f"Playing {match.game.title}", games) as advance:
            for found, more, began, ended in self.runner.map(work, match.batches(games)):
                seconds += max(ended - max(began, busy_until), 0)
                total, busy_until = total + more, max(ended, busy_until)
                kept += [found.rows] if keep else []
                games = watch(found, total) if watch else games
                advance(total.games, games)
                if total.games >= games:
                    break

        def rows() -> Any:
            return np.concatenate(kept) if kept else self.runner.rows(match, range(total.games))

        return Run.of(total, seconds, rows)

    def simulate(self, changes: Changes | None = None, players: Players = "") -> Run:
        """A run of the usual length, with some rules or the players changed."""
        match, games = self.match(changes, players), self.count(players)
        return self.memory.once((_key(match), games), lambda: self.run(match, games))

    def odds(self, mechanic: str, changes: Changes | None = None, **given: Any) -> Odds:
        """A mechanic's odds, with some rules changed."""
        game = self.game_with(changes)
        return odds(game, mechanic, given, seed=self.seed, effort=self.effort, threads=self.threads)

    def simulate_command(self, changes: Changes | None = None, players: Players = "") -> str:
        """The command line for the same run."""
        return _simulate_command(self.match(changes, players), self.count(players))

    def odds_command(self, mechanic: str, *arguments: str) -> str:
        """The command line for the same odds."""
        effort = ("--effort", self.effort) if self.effort != "standard" else ()
        return command("odds", self.game, mechanic, *arguments, *effort, seed=self.seed)

    def budget_words(self) -> list[str]:
        """The options that give a command the same budget."""
        return ["--effort", self.effort] + ["--games", str(self.games)] * (self.games is not None)

    def _each(
        self, batches: Iterable[Batch], games: int, work: Callable[[Games], Any], doing: str = ""
    ) -> Iterator[tuple[Any, Any]]:
        """Each batch's label, with what `work` makes of its games, in order and with progress."""
        if not games:
            return
        found = self.runner.map(lambda it: (it, work(self.batch(*it[1:]))), batches)
        with progress(doing or f"Playing {self.game.title}", games) as advance:
            done = 0
            for (label, _, batch), made in found:
                yield label, made
                advance(done := done + len(batch))


def _in_batches(jobs: Mapping[Any, tuple[Match, range]]) -> tuple[Iterable[Batch], int]:
    batches = ((at, job[0], it) for at, job in jobs.items() for it in batches_of(*job) if it)
    return batches, sum(len(games) for _, games in jobs.values())


def _key(match: Match) -> str:
    """The same for matches that play the same games, however their rules were arrived at."""
    game, players = (
        match.game,
        [(str(it), it.brain and it.brain.fingerprint) for it in match.players],
    )
    rules = game.ruleset.values, game.ruleset.components
    return repr((game.source, rules, players, match.seed, match.counts))


def _simulate_command(match: Match, games: int) -> str:
    return command("simulate", match.game, "--games", games, players=match.players, seed=match.seed)
