"""The game, players, seed and budget that all the parts of one report share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ludometry.analysis.base.limits import DEFAULT_SEED, MOST_GAMES, checked_effort, whole
from ludometry.analysis.measure.odds import Odds, odds
from ludometry.analysis.measure.runs import Run, run_of
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Players
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.runner import Runner


@dataclass(frozen=True)
class Study:
    """Runs one game's simulations, each only once, and words the commands that repeat them."""

    game: Game
    players: Players = "baseline"
    seed: int = DEFAULT_SEED
    effort: str = "standard"
    games: int | None = None
    threads: int | None = None
    cluster: str | None = None
    store: bool = True
    _runs: dict[str, Run] = field(default_factory=dict, init=False, repr=False, compare=False)
    shared: dict[str, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """What the questions asked on this study keep for each other."""

    def __post_init__(self) -> None:
        self.match()
        checked_effort(self.effort)
        _ = self.runner
        whole("games", 1 if self.games is None else self.games, 1, MOST_GAMES)

    @property
    def runner(self) -> Runner:
        """Where the study's games come from."""
        return Runner(self.threads, self.cluster, self.store)

    def match(self, changes: Mapping[str, Any] | None = None, players: Players = "") -> Match:
        """The study's match, with some rules or the players changed."""
        return Match(self.game.with_rules(changes or {}), players or self.players, self.seed)

    def count(self, players: Players = "") -> int:
        """The games behind each estimate. Searchers that the user did not ask for play fewer."""
        match = self.match(players=players)
        if self.games is None:
            return match.usual_games(self.effort)
        if match.searches and not self.match().searches:
            return min(self.games, match.usual_games(self.effort))
        return self.games

    def simulate(self, changes: Mapping[str, Any] | None = None, players: Players = "") -> Run:
        """A run of the game, with some rules or the players changed."""
        match = self.match(changes, players)
        key = repr((match.game.rules, match.game.components, match.players))
        if key not in self._runs:
            self._runs[key] = run_of(match, self.count(players), self.runner)
        return self._runs[key]

    def odds(self, mechanic: str, changes: Mapping[str, Any] | None = None, **given: Any) -> Odds:
        """A mechanic's odds, with some rules changed."""
        game = self.game.with_rules(changes or {})
        return odds(game, mechanic, given, seed=self.seed, effort=self.effort, threads=self.threads)

    def simulate_command(
        self, changes: Mapping[str, Any] | None = None, players: Players = ""
    ) -> str:
        """The command line for the same run."""
        match, count = self.match(changes, players), self.count(players)
        return command(
            "simulate", match.game, "--games", count, players=match.players, seed=self.seed
        )

    def odds_command(self, mechanic: str, *arguments: str) -> str:
        """The command line for the same odds."""
        effort = ("--effort", self.effort) if self.effort != "standard" else ()
        return command("odds", self.game, mechanic, *arguments, *effort, seed=self.seed)

    def budget_words(self) -> list[str]:
        """The options that give a command the same budget."""
        return ["--effort", self.effort] + ["--games", str(self.games)] * (self.games is not None)
