"""The play loop, written once and compiled for each game.

Everything here closes over one game's hooks, so that they are inlined into its own machine code.
A record does not keep its array alive: Python allocates what an entry point is given.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ludometry.kernels.kit.bits import has
from ludometry.kernels.kit.language import Array, Metrics, Rules, Weights, inlined, kernel
from ludometry.kernels.kit.mistakes import KernelError
from ludometry.kernels.kit.moves import fill, offered
from ludometry.kernels.kit.pulse import heed
from ludometry.kernels.kit.records import Record, field, record_class
from ludometry.kernels.kit.rng import Rng, below, derive, start

MOST_SEATS = 8
NAN = np.nan
Kernel = Callable[..., Any]
Games = tuple[int, int]
"""The number of the first game, and how many to play."""
Sheet = tuple[Array, Array, Array, Array]
"""One row to work in, the same memory as floats, each metric's place there, and its column."""


class Streams(Record):
    """Each seat's own random numbers, which tell it nothing of the dice."""

    minds: list[Rng] = field(Rng, MOST_SEATS)


class Setting(Record):
    """What the engine needs to know of a run."""

    seed: int
    seats: int
    cap: int
    cooperative: bool  # or alone: the seats win or lose against the game
    search_rounds: int
    rollouts: int  # counted by search


class Outcome(Record):
    """The metrics that every game has."""

    win: Array = field(float, MOST_SEATS)
    decisions: float
    capped: float


@kernel
def hide_nothing(state: Any, rules: Rules, seat: int, rng: Rng) -> None:
    """The default `redeal`."""


@kernel
def measure_nothing(state: Any, rules: Rules, out: Metrics) -> None:
    """The default `measure`."""


@kernel
def choose_anything(
    state: Any, rules: Rules, weights: Weights, actions: Array, n: int, rng: Rng
) -> int:
    """The default `choose`."""
    return actions[below(rng, n)]


@kernel
def own_kind(state: Any, rules: Rules, action: int) -> int:
    """The default `kind_of`: each action is a kind of its own."""
    return action


@kernel
def start_streams(seed: int, index: int, seats: int, dice: Rng, streams: Streams) -> None:
    """Game `index` of `seed` depends on those two numbers alone."""
    key = derive(derive(0, seed), index)
    start(dice, derive(key, 0))
    for seat in range(seats):
        start(streams.minds[seat], derive(key, seat + 1))


@dataclass(frozen=True, eq=False)
class Engine:
    """One game's hooks, and the kernels that are made from them."""

    State: type[Record]
    reset: Kernel
    mover: Kernel
    legal: Kernel
    step: Kernel
    result: Kernel
    redeal: Kernel = hide_nothing
    standing: Kernel | None = None
    measure: Kernel = measure_nothing
    choose: Kernel = choose_anything
    kind_of: Kernel = own_kind
    max_actions: int = 256
    checked: bool = False

    @cached_property
    def Actions(self) -> Any:
        """Room for the legal actions, and for one more that `offer` may write."""
        room = record_class("Actions", [("list", field(int, self.max_actions + 1))])
        room.__zeroed__ = False
        return room

    @cached_property
    def Imagined(self) -> Any:
        """Room for search's copies of the state."""
        room = record_class("Imagined", [("states", field(self.State, 2))])
        room.__zeroed__ = False
        return room

    @cached_property
    def rate(self) -> Kernel:
        """`standing`, or by default the result of a finished game and 0.5 before that."""
        mover, result = self.mover, self.result

        def rate(state: Any, rules: Rules, seat: int) -> float:
            return result(state, rules, seat) if mover(state) < 0 else 0.5

        return self.standing or kernel(rate)

    @cached_property
    def turn(self) -> Kernel:
        """`mover`, held to the seats that there are."""
        mover, checked = self.mover, self.checked

        @kernel
        def turn(state: Any, setting: Setting) -> int:
            heed()
            seat = mover(state)
            if checked and not -1 <= seat < setting.seats:
                raise KernelError("`mover` must give a seat, counted from 0, or -1 at the end")
            return seat

        return turn

    @cached_property
    def options(self) -> Kernel:
        """`legal`, less the kinds forbidden to the player, unless that would leave nothing."""
        legal, kind_of = self.legal, self.kind_of

        @inlined
        def options(state: Any, rules: Rules, player: Any, actions: Array) -> int:
            n = legal(state, rules, actions)
            kept = 0
            for place in range(n if player.forbidden != 0 else 0):
                kind = kind_of(state, rules, actions[place])
                if not (0 <= kind < 63 and has(player.forbidden, kind)):
                    actions[kept] = actions[place]
                    kept += 1
            return kept if kept > 0 else n

        return options

    @cached_property
    def pick(self) -> Kernel:
        """A player's choice among the first `n` actions, without search."""
        choose, checked, most = self.choose, self.checked, self.max_actions

        @inlined
        def pick(state: Any, rules: Rules, player: Any, actions: Array, n: int, mind: Rng) -> int:
            if n <= 0:
                raise KernelError("`legal` gave no action, though `mover` says the game goes on")
            if checked and n > most:
                raise KernelError("`legal` gave too many actions: raise `max_actions`")
            if player.random:
                return actions[below(mind, n)]
            action = choose(state, rules, player.weights, actions, n, mind)
            if checked and not offered(actions, n, action):
                raise KernelError("`choose` gave an action that `legal` did not offer")
            return action

        return pick

    @cached_property
    def record(self) -> Kernel:
        """Fill in a game's row. One cut short by the cap is a draw, or a cooperative loss."""
        mover, result, measure, checked = self.mover, self.result, self.measure, self.checked

        @kernel
        def record(state: Any, rules: Rules, setting: Setting, decisions: int, row: Any) -> None:
            capped = mover(state) >= 0
            draw = 0.0 if setting.cooperative else 1 / setting.seats
            total = 0.0
            for seat in range(setting.seats):
                share = draw if capped else result(state, rules, seat)
                row.outcome.win[seat] = share
                total += share if 0 <= share <= 1 else NAN
            if checked and not (total >= 0 if setting.cooperative else abs(total - 1) < 1e-9):
                raise KernelError("`result` must give shares from 0 to 1 that add up to 1")
            row.outcome.decisions = decisions
            row.outcome.capped = capped
            measure(state, rules, row.metrics)

        return record

    def games_kernel(self, decide: Kernel, watching: bool) -> Kernel:
        """Plays some numbered games, and writes each one's metrics down the sheet's columns.

        `ends` gets the final states, if it has room. When `watching`, so does `courses` the
        standings at even steps through each game, whose `lengths` an earlier run has found.
        """
        State, reset, step = self.State, self.reset, self.step
        turn, record, rate = self.turn, self.record, self.rate

        @kernel
        def play_games(
            games: Games,
            setting: Setting,
            rules: Rules,
            players: Array,
            sheet: Sheet,
            ends: Array,
            courses: Array,
            lengths: Array,
        ) -> None:
            dice, streams, (first, count) = Rng(), Streams(), games
            row, cells, places, columns = sheet
            for game in range(count):
                start_streams(setting.seed, first + game, setting.seats, dice, streams)
                state = State()
                reset(state, rules, dice)
                decisions = mark = 0
                while True:
                    if watching and game < len(courses):
                        length, marks = lengths[game], courses.shape[1]
                        while mark < marks and mark * length <= decisions * (marks - 1):
                            for each in range(setting.seats):
                                courses[game, mark, each] = rate(state, rules, each)
                            mark += 1
                    seat = turn(state, setting)
                    if seat < 0 or decisions == setting.cap:
                        break
                    mind = streams.minds[seat]
                    action = decide(state, rules, setting, players, seat, dice.round, mind)
                    step(state, rules, action, dice)
                    decisions += 1
                fill(cells, NAN)
                record(state, rules, setting, decisions, row[0])
                for metric in range(len(places)):
                    columns[metric, game] = cells[places[metric]]
                if game < len(ends):
                    ends[game] = state

        return play_games

    def play_entry(self) -> Kernel:
        """Whole games among players who neither search nor have anything forbidden."""
        legal, pick, Actions = self.legal, self.pick, self.Actions

        @kernel
        def decide(
            state: Any, rules: Rules, _: Setting, players: Array, seat: int, now: int, mind: Rng
        ) -> int:
            actions = Actions().list
            return pick(state, rules, players[seat], actions, legal(state, rules, actions), mind)

        play_games = self.games_kernel(decide, watching=False)

        def play(
            games: Games,
            settings: Array,
            rule_sets: Array,
            players: Array,
            sheet: Sheet,
            ends: Array,
        ) -> None:
            play_games(games, settings[0], rule_sets[0], players, sheet, ends, ends, ends)

        return play
