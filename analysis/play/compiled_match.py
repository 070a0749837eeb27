"""Matches of a compiled game: packed players, entry points, and a fingerprint of the code."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from importlib.metadata import version
from typing import Any

import numpy as np

from ludometry.analysis.base.limits import DEFAULT_SEED, by_effort, checked_seed
from ludometry.analysis.model.cards import cards_of
from ludometry.analysis.model.code import Code
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import row_layout
from ludometry.analysis.model.players import Player, Players, pack_players
from ludometry.analysis.play.compiled_cards import card_engine, cards_key, with_takings
from ludometry.analysis.play.compiled_learners import LearnedSeats, Room, describing, entry_for
from ludometry.analysis.play.compiled_senses import fields_in
from ludometry.analysis.play.compiling import compiled
from ludometry.analysis.play.experience import Decisions, Practice
from ludometry.analysis.play.match import COURSE_MARKS, Match
from ludometry.kernels.engine.play import Engine, Setting, Sheet, Streams
from ludometry.kernels.engine.search import search_entry
from ludometry.kernels.kit.records import field, layout
from ludometry.kernels.kit.rng import Rng

_SURVEYED_BYTES = 20_000_000
_learned_keys: dict[Code, str] = {}
_PADDING = 8
"""Columns whose length is a power of two would all contend for one set of the processor's cache."""


def setting_of(game: Game, seed: int) -> Any:
    """The engine's `Setting`, in an array of one."""
    rounds = game.spec.search_rounds
    values = (checked_seed(seed), game.seats, game.cap, not game.contested, rounds, 0)
    return np.array([values], Setting.__dtype__)


def snapshot_layout(game: Game) -> np.dtype[Any]:
    """One game in progress: its state and streams, and room for what its hooks give back."""
    return layout(
        [
            ("state", game.code.engine.State.__dtype__),
            ("setting", Setting.__dtype__),
            ("dice", Rng.__dtype__),
            ("streams", Streams.__dtype__),
            ("player", pack_players(game, []).dtype),
            ("row", row_layout(game.spec)),
            ("actions", field(int, game.spec.max_actions + 1)),
            ("answer", "f8"),
        ]
    )


@cache
def code_key(code: Code) -> str:
    """A fingerprint of a game's kernels and of the engine that plays them."""
    from ludometry.kernels.compiler.digest import digest

    return digest(code.engine.play_entry(), digest(search_entry(code.engine)), version("ludometry"))


def learned_key(game: Game) -> str:
    """The same for the kernels that play its learned players."""
    if game.code not in _learned_keys:
        from ludometry.kernels.compiler.digest import digest

        _learned_keys[game.code] = digest(entry_for(game, game.code.engine, searching=False))
    return _learned_keys[game.code]


class CompiledMatch(Match):
    """Games played by the kernels, on as many threads as call it."""

    def __init__(self, game: Game, players: Players = "baseline", seed: int = DEFAULT_SEED) -> None:
        super().__init__(game, players, seed)
        self._learned = LearnedSeats(game, self.brains, self.players) if self.brains else None
        advisers = [Player(it) for it in self._learned.advisers] if self._learned else []
        self.packed_players = pack_players(game, [*self.players, *advisers, Player()])
        forbids = any(player.forbidden for player in self.players)
        self._plain = not (self.searches or self.brains or forbids)
        self._setting, self._row = setting_of(game, seed), row_layout(game.spec)
        self._places = np.array([metric.column for metric in game.metrics.values()], np.int64)

    @property
    def watches_cards(self) -> bool:
        """Whether it forbids, forces or counts any."""
        return self.counts or any(player.limits for player in self.players)

    @property
    def smallest_batch(self) -> int:
        """How many games are worth handing to a thread at once."""
        return 4 if self.searches else 256 if self.brains else 2048

    def usual_games(self, effort: str) -> int:
        """How many games an effort stands for. With search, that is a budget of imagined moves."""
        if self.brains and not self.searches:
            return by_effort(effort, 2000, 20_000, 200_000)
        if not self.searches:
            return by_effort(effort, 10_000, 100_000, 1_000_000)
        affordable = by_effort(effort, 30, 150, 600) * 10**6 / self._imagined_moves()
        most = by_effort(effort, 1000, 10_000, 50_000)
        return int(float(f"{min(max(affordable, by_effort(effort, 16, 48, 200)), most):.2g}"))

    def _imagined_moves(self) -> float:
        """About how many the searchers make in a game, going by the length of a few plain ones."""
        game = self.game
        lengths = dict(zip(game.metrics, Match(game).play(range(64)).mean(axis=0), strict=True))
        rollout = lengths["decisions"] / 2
        if game.spec.search_rounds and lengths.get("rounds", 0) > 0:
            rollout *= min(2 * game.spec.search_rounds / lengths["rounds"], 1)
        budget = sum(player.rollouts for player in self.players) / game.seats
        return max(float(lengths["decisions"] * budget * rollout), 1.0)

    def play(self, games: range) -> Any:
        """A matrix with a row for each game and a column for each of `game.metrics`."""
        return self._play(games, 0)[0]

    def final_states(self, games: range) -> Any:
        """The state that each game ended in, as a structured array."""
        return self._play(games, len(games))[1]

    def courses(self, games: range) -> tuple[Any, Any]:
        """The games' rows, and their standings by game, mark and seat. Each is played twice."""
        rows = self.play(games)
        lengths = rows[:, list(self.game.metrics).index("decisions")].copy()
        courses = np.zeros((len(games), COURSE_MARKS, self.game.seats))
        self._search(games, *self._buffers(len(games), 0), watched=(courses, lengths))
        return rows, courses

    def decide(self, snapshots: Any, taken: int = 0) -> int:
        """What the mover at a snapshot decides, when it has `taken` a set of cards."""
        return self._search(range(0), *self._buffers(0, 0), snapshots=snapshots, taken=taken)

    def weigh(self, snapshots: Any) -> tuple[dict[int, float], float]:
        """A learned mover's chance of taking each action, and the share that it expects."""
        assert self._learned is not None
        room = self._learned.room(Practice(tuple(self.brains), 0))
        action = self._search(range(0), *self._buffers(0, 0), snapshots=snapshots, room=room)
        work = room.workspaces[0]
        if (n := work["decision"]["options"]) == 1:
            return {action: 1.0}, math.nan
        chances = zip(
            work["actions"][:n].tolist(), work["thought"]["chances"].tolist(), strict=False
        )
        return dict(chances), float(work["decision"]["value"])

    def practise(self, games: range, how: Practice) -> tuple[Decisions, Any]:
        """Learned players' decisions in the order made, and the shares by game and seat."""
        assert self._learned is not None
        room = self._learned.room(how, len(games))
        self._search(games, *self._buffers(1, 1), room=room)
        return room.noted(), room.shares

    def senses(self, others: Sequence[Match]) -> dict[str, Any]:
        """The fields of `State` that vary, unless the game describes itself."""
        if describing(self.game, "describe_state"):
            return {}
        most = _SURVEYED_BYTES // self.game.code.engine.State.__dtype__.itemsize
        matches = [it for it in others if isinstance(it, CompiledMatch)]
        states = [it._states(min(most, 10_000) // len(matches)) for it in matches]
        states.append(self._states(min(most, 10_000)))
        seats = [it.game.seats for it in (self, *matches)]
        return {"fields": fields_in(np.concatenate(states), range(min(seats), max(seats) + 1))}

    def _states(self, count: int) -> Any:
        """What the mover is shown at about so many decisions."""
        assert self._learned is not None
        room = self._learned.room(samples=count + 1)
        for game in range(0, 4 * count + 1, 8):
            self._search(range(game, game + 8), *self._buffers(8, 0), room=room)
            if room.learners["samples"][0] > count:
                break
        return room.samples[: room.learners["samples"][0]]

    def fingerprint(self) -> Any:
        """The code, the packed rules and the packed players."""
        game = self.game
        return (
            code_key(game.code),
            self.brains and learned_key(game),
            setting_of(game, self.seed).tolist(),
            [(str(each.dtype), each.tobytes()) for each in (game.packed, self.packed_players)],
            *([cards_key(game.code), cards_of(game)] if self.watches_cards else []),
        )

    def _buffers(self, games: int, states: int) -> tuple[Sheet, Any]:
        row, columns = np.zeros(1, self._row), np.empty((self.width, games + _PADDING))
        columns[len(self._places) :] = 0
        ends = np.zeros(states, self.game.code.engine.State.__dtype__)
        return (row, row.view("f8"), self._places, columns), ends

    def _play(self, games: range, states: int) -> tuple[Any, Any]:
        sheet, ends = self._buffers(len(games), states)
        if self._plain and not self.watches_cards:
            self._run("play", Engine.play_entry, games, sheet, ends)
        else:
            self._search(games, sheet, ends)
        return self.game.code.finite(self.game.metrics, sheet[-1][:, : len(games)].T), ends

    def _search(
        self,
        games: range,
        sheet: Sheet,
        ends: Any,
        watched: Any = None,
        snapshots: Any = None,
        room: Room | None = None,
        taken: int = 0,
    ) -> int:
        watched = watched or (np.zeros((0, 0, 0)), np.zeros(0))
        snapshots = self._no_snapshots if snapshots is None else snapshots
        arguments = (sheet, ends, *watched, snapshots)
        if self._learned is None:
            return int(self._run("search", search_entry, games, *arguments, taken=taken))
        purpose = "learned players" + " and search" * self.searches
        build = partial(entry_for, self.game, searching=self.searches)
        return int(
            self._run(
                purpose, build, games, *arguments, *(room or self._learned.room()), taken=taken
            )
        )

    @cached_property
    def _no_snapshots(self) -> Any:
        return np.zeros(0, snapshot_layout(self.game))

    def _run(
        self, purpose: str, build: Callable[[Engine], Any], games: range, *more: Any, taken: int = 0
    ) -> Any:
        game, setting, numbers = self.game, self._setting.copy(), (games.start, len(games))
        engine, shared = game.code.engine, [game.packed, self.packed_players]
        if self.watches_cards:  # each call then writes to players of its own
            engine, purpose = card_engine(game.code, bool(self.brains)), f"{purpose}, with cards"
            more = (with_takings(game, shared.pop(), self.players), *more)
            more[0]["cards"]["wanted"] &= ~taken
        entry = compiled(game, purpose, lambda: build(engine), (numbers, setting, *shared, *more))
        with game.code.running(), game.code.lending(*shared) as lent:
            answer = entry(numbers, setting, *lent, *more)
        self.rollouts += int(setting["rollouts"][0])
        return answer
