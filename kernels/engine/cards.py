"""The engine for players who must avoid or take some cards, and for counting who takes what.

Cards come as sets of places in the list that the game's `cards` gives.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ludometry.kernels.engine.play import Engine, Games, Kernel, Setting, Sheet
from ludometry.kernels.kit.bits import members
from ludometry.kernels.kit.language import Array, Rules, kernel
from ludometry.kernels.kit.mistakes import KernelError
from ludometry.kernels.kit.records import Record
from ludometry.kernels.kit.rng import Rng

OFFERED, TAKEN, DEALT, HELD = 1, 2**24, 2**48, 2**49
"""What a seat had to do with a card is one number: two counts and two marks, in these units."""


class Takings(Record):
    """A player's limits, and what it has had in this game."""

    without: int
    forced: int
    wanted: int  # the forced cards that it has yet to take
    held: int


@kernel
def hold_nothing(state: Any, rules: Rules, seat: int) -> int:
    """The default `rows_held`."""
    return 0


@kernel
def themselves(players: Array) -> Array:
    """The players, where an entry point passes nothing else."""
    return players


@kernel
def first_of(table: Any) -> Array:
    """The players, where an entry point passes more beside them."""
    return table[0]


@kernel
def mark(tally: Array, seats: int, seat: int, cards: int, unit: int) -> None:
    """Add to a seat's number for each of some cards."""
    listed = len(tally) // seats
    for card in members(cards):
        if card >= listed:
            raise KernelError("`row_of` and `rows_held` give places in the list from `cards`")
        tally[seat * listed + card] += unit


@dataclass(frozen=True, eq=False, kw_only=True)
class CardEngine(Engine):
    """Each player has `Takings`. A sheet with more columns than metrics gets the tallies."""

    row_of: Kernel
    rows_held: Kernel = hold_nothing
    players_in: Kernel = themselves

    @cached_property
    def options(self) -> Kernel:
        """The usual options, narrowed by the player's limits unless that would leave nothing."""
        usual, row_of = super().options, self.row_of

        @kernel
        def keep(state: Any, rules: Rules, actions: Array, n: int, cards: int, taking: bool) -> int:
            kept = 0
            for place in range(n if cards != 0 else 0):
                if (row_of(state, rules, actions[place]) & cards != 0) == taking:
                    actions[kept] = actions[place]
                    kept += 1
            return kept if kept > 0 else n

        @kernel
        def options(state: Any, rules: Rules, player: Any, actions: Array) -> int:
            n = usual(state, rules, player, actions)
            n = keep(state, rules, actions, n, player.cards.without, False)
            return keep(state, rules, actions, n, player.cards.wanted, True)

        return options

    @cached_property
    def count(self) -> Kernel:
        """Tally what each seat holds, what the mover could have taken or left, and what it took."""
        legal, row_of, rows_held, Actions = self.legal, self.row_of, self.rows_held, self.Actions

        @kernel
        def count(
            state: Any, rules: Rules, players: Array, tally: Array, seats: int, mover: int, got: int
        ) -> None:
            for seat in range(seats):
                own = players[seat].cards
                new = rows_held(state, rules, seat) & ~own.held
                mark(tally, seats, seat, new, HELD + DEALT * (own.held == 0))
                own.held |= new
            actions, some, every = Actions().list, 0, -1
            for place in range(legal(state, rules, actions)):
                cards = row_of(state, rules, actions[place])
                some, every = some | cards, every & cards
            mark(tally, seats, mover, some & ~every, OFFERED)
            mark(tally, seats, mover, got & ~every, TAKEN)

        return count

    def games_kernel(self, decide: Kernel, watching: bool) -> Kernel:
        """Plays games one by one, so that each begins with its own `Takings`."""
        row_of, count, players_in = self.row_of, self.count, self.players_in

        @kernel
        def noting(
            state: Any, rules: Rules, setting: Setting, both: Any, seat: int, now: int, mind: Rng
        ) -> int:
            table, tally = both
            players, action = (
                players_in(table),
                decide(state, rules, setting, table, seat, now, mind),
            )
            got = row_of(state, rules, action) + 0
            players[seat].cards.wanted &= ~got
            if len(tally) > 0:
                count(state, rules, players, tally, setting.seats, seat, got)
            return action

        play_one = super().games_kernel(noting, watching)

        @kernel
        def play_games(
            games: Games,
            setting: Setting,
            rules: Rules,
            table: Any,
            sheet: Sheet,
            ends: Array,
            courses: Array,
            lengths: Array,
        ) -> None:
            (row, cells, places, columns), players = sheet, players_in(table)
            for game in range(games[1]):
                for seat in range(setting.seats):
                    own = players[seat].cards
                    own.wanted, own.held = own.forced, 0
                one, both = (games[0] + game, 1), (table, columns[len(places) :, game])
                rest = (row, cells, places, columns[:, game:])
                play_one(
                    one, setting, rules, both, rest, ends[game:], courses[game:], lengths[game:]
                )

        return play_games
