"""A game with its players and seed, ready to play any of its numbered games."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED, checked_seed
from ludometry.analysis.model.brain import Brain
from ludometry.analysis.model.cards import tally_size
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player, Players, seat_players
from ludometry.analysis.play.experience import Decisions, Practice

COURSE_MARKS = 21
"""A game's course is its standings at the start, and after each twentieth of its decisions."""


class Match:
    """Game `i` of a match depends on its rules, its players, its seed and `i`, and nothing else.

    `Match(game)` gives the subclass that plays that kind of game.
    """

    counts = False
    """Whether each row ends with a tally of cards, for each seat in turn."""

    def __new__(
        cls, game: Game, players: Players = "baseline", seed: int = DEFAULT_SEED
    ) -> "Match":
        from ludometry.analysis.play.compiled_match import CompiledMatch
        from ludometry.analysis.play.plain_match import PlainMatch

        kind = PlainMatch if game.plain else CompiledMatch
        return super().__new__(kind if cls is Match else cls)

    def __init__(self, game: Game, players: Players = "baseline", seed: int = DEFAULT_SEED) -> None:
        self.game, self.players, self.seed = game, seat_players(game, players), checked_seed(seed)
        self.searches = any(player.rollouts for player in self.players)
        self.brains = {seat: _brain(it) for seat, it in enumerate(self.players) if it.learns}
        """What each learned player has learned, by its seat."""
        self.rollouts = 0
        """How many imagined games its searchers have played, if it runs on one thread."""

    def counting(self) -> "Match":
        """The same games, with their tallies."""
        return _counting(self.game, self.players, self.seed)

    @property
    def width(self) -> int:
        """How many numbers a game's row has."""
        tallies = self.game.seats * tally_size(self.game) if self.counts else 0
        return len(self.game.metrics) + tallies

    @property
    def smallest_batch(self) -> int:
        """How many games are worth handing to a core at once."""
        raise NotImplementedError

    @property
    def fewest_for_precision(self) -> int:
        """How many games are played before an interval's width may stop a run."""
        return max(self.smallest_batch, 256)

    def usual_games(self, effort: str) -> int:
        """How many games an effort stands for."""
        raise NotImplementedError

    def ready(self) -> Self:
        """Compile or train now, so that playing does not wait for it."""
        self.play(range(0))
        return self

    def play(self, games: range) -> Any:
        """A matrix with a row for each game and a column for each of `game.metrics`."""
        raise NotImplementedError

    def play_among(self, cores: int, games: range) -> Any:
        """`play`, as one of the calls that so many threads make at once."""
        return self.play(games)

    def final_states(self, games: range) -> Any:
        """The state that each game ended in."""
        raise NotImplementedError

    def courses(self, games: range) -> tuple[Any, Any]:
        """The games' rows, and their standings by game, mark and seat."""
        raise NotImplementedError

    def practise(self, games: range, how: Practice) -> tuple[Decisions, Any]:
        """Learned players' decisions in the order made, and the shares by game and seat."""
        raise NotImplementedError

    def senses(self, others: Sequence["Match"]) -> dict[str, Any]:
        """A brain's `senses`, from a few games of this match and of some under other rules."""
        raise NotImplementedError

    def fingerprint(self) -> Any:
        """Values whose `repr` changes with the code, the rules, the seed or how players play."""
        raise NotImplementedError

    def batches(self, games: int) -> Iterator[range]:
        """Games 0 to `games` - 1 in batches that grow. The split never depends on the threads."""
        first, size = 0, self.smallest_batch
        while first < games:
            yield range(first, min(first + size, games))
            first += size
            if first >= 16 * size and size < 4 * self.smallest_batch:
                size *= 2

    def __reduce__(self) -> tuple[Any, ...]:
        return _counting if self.counts else Match, (self.game, self.players, self.seed)


def _counting(game: Game, players: Players, seed: int) -> Match:
    match = Match(game, players, seed)
    match.counts = True
    return match


def _brain(player: Player) -> Brain:
    if player.brain is None:
        raise InputError(f"`{player}` has yet to be trained: give `ludometry.learn(game).player`.")
    return player.brain
