"""A game with its players and seed, ready to play any of its numbered games."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ludometry.analysis.compiling import compiled
from ludometry.analysis.game import Game
from ludometry.analysis.limits import DEFAULT_SEED, by_effort, checked_seed
from ludometry.analysis.metrics import row_layout
from ludometry.analysis.players import Players, pack_players, seat_players
from ludometry.kernels.engine import Setting


def setting_of(game: Game, seed: int) -> Any:
    """The engine's `Setting`, in an array of one."""
    values = (checked_seed(seed), game.seats, game.cap, game.spec.cooperative)
    return np.array([values], Setting.__dtype__)


class Match:
    """Game `i` of a match depends on its rules, its players, its seed and `i`, and nothing else."""

    def __init__(self, game: Game, players: Players = "baseline", seed: int = DEFAULT_SEED) -> None:
        self.game, self.players, self.seed = game, seat_players(game, players), checked_seed(seed)
        self._shared = (setting_of(game, seed), game.packed, pack_players(game, self.players))
        self._row = row_layout(game.spec)
        self._columns = [metric.column for metric in game.metrics.values()]
        self._entry: Any = None

    @property
    def smallest_batch(self) -> int:
        """How many games are worth handing to a thread at once."""
        return 2048

    @property
    def fewest_for_precision(self) -> int:
        """How many games are played before an interval's width may stop a run."""
        return max(self.smallest_batch, 256)

    def usual_games(self, effort: str) -> int:
        """How many games an effort stands for."""
        return by_effort(effort, 10_000, 100_000, 1_000_000)

    def ready(self) -> "Match":
        """Load or compile the machine code now, so that playing does not wait for it."""
        if self._entry is None:
            examples = (0, *self._shared, *self._buffers(0, 0))
            self._entry = compiled(self.game, "play", self.game.code.engine.play_entry, examples)
        return self

    def play(self, games: range) -> Any:
        """A matrix with a row for each game and a column for each of `game.metrics`."""
        rows, _ = self._play(games, 0)
        return rows.view("f8").reshape(len(games), -1)[:, self._columns]

    def final_states(self, games: range) -> Any:
        """The state that each game ended in, as a structured array."""
        return self._play(games, len(games))[1]

    def batches(self, games: int) -> Iterator[range]:
        """Games 0 to `games` - 1 in batches that grow. The split never depends on the threads."""
        first, size = 0, self.smallest_batch
        while first < games:
            yield range(first, min(first + size, games))
            first += size
            if first >= 16 * size and size < 4 * self.smallest_batch:
                size *= 2

    def _buffers(self, rows: int, states: int) -> tuple[Any, Any]:
        unset = np.full(rows * self._row.itemsize // 8, np.nan).view(self._row)
        return unset, np.zeros(states, self.game.code.engine.State.__dtype__)

    def _play(self, games: range, states: int) -> tuple[Any, Any]:
        buffers = self._buffers(len(games), states)
        with self.game.code.running():
            self.ready()._entry(games.start, *self._shared, *buffers)
        return buffers

    def __reduce__(self) -> tuple[Any, ...]:
        return Match, (self.game, self.players, self.seed)
