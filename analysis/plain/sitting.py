"""One game, from `play(table)` to its result."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from numbers import Real
from random import Random
from typing import Any, Protocol, TypeVar

from ludometry.analysis.plain.box import Bot, Box
from ludometry.analysis.plain.guarding import PULSE, Mistake, Stuck
from ludometry.analysis.plain.piles import Pile, WatchedPile
from ludometry.analysis.plain.table import Player, Table

Answer = TypeVar("Answer")


class Listener(Protocol):
    """Hears what happens in a game."""

    def chose(self, player: Player, question: str, option: Any, asked: bool) -> None:
        """A player has taken an option."""

    def rolled(self, sides: int, face: int) -> None:
        """A die has been rolled."""

    def told(self, text: str) -> None:
        """The game has said something."""

    def catch_up(self) -> None:
        """A round is about to end."""


class Halt(BaseException):
    """Stops a game where it stands. It is no `Exception`, so that a game does not catch it."""


class Sitting:
    """Game `index` of `seed`, with a bot for each seat. `watched` seats remember their piles."""

    def __init__(
        self, box: Box, seed: int, index: int, bots: Sequence[Bot], watched: bool = False
    ) -> None:
        self.box, self.seed, self.index, self.bots, self.cap = box, seed, index, bots, box.cap
        self.players = players = [Player(self, seat) for seat in range(box.seats)]
        for seat, player in enumerate(players):
            player.rivals = players[seat + 1 :] + players[:seat]
        self.table = Table(self, players, box.rules())
        self.pile: Callable[..., Pile] = WatchedPile if watched else Pile
        self.in_the_air: tuple[Any, Any] = None, None
        """The pile that something was last taken from, and that thing, until it is put down."""
        self.listeners: tuple[Listener, ...] = ()
        self.thinking: int | None = None
        """The seat whose bot is running."""
        self.choices: list[Any] = []
        self.last_choices: list[tuple[str, Any] | None] = [None] * box.seats
        self.records: dict[tuple[str, int | None], Any] = {}
        self.shares: list[float] | None = None
        """Each seat's share of the win, unless the game is unfinished."""
        self._streams: dict[int | None, Random] = {}

    def luck(self) -> Random:
        """The dice or, while a seat thinks, that seat's own random numbers."""
        return self._streams.get(self.thinking) or self.stream(self.thinking)

    def stream(self, seat: int | None) -> Random:
        """A seat's random numbers, or the dice. They depend on the seed and the index alone."""
        if seat not in self._streams:
            number = 0 if seat is None else seat + 1
            self._streams[seat] = Random((self.seed << 68) + (self.index << 4) + number)
        return self._streams[seat]

    def run(self) -> "Sitting":
        """Play to the end, or to the cap on decisions. Call it where `guarded`."""
        with suppress(Halt):
            self.shares = self.consult(lambda: self._shares(self.box.play(self.table)))
        return self

    def consult(self, call: Callable[[], Answer]) -> Answer:
        """Run some of the designer's code. Whatever goes wrong in it is a `Mistake`."""
        PULSE[0] += 1
        try:
            return call()
        except (Exception, SystemExit, Stuck) as error:
            raise Mistake(self) from error

    def pick(self, bot: Bot, seat: int, question: str, ways: Collection[Any]) -> Any:
        """A bot's answer to a question."""
        choice = bot(self.table, self.players[seat], question, list(ways))
        if choice.__hash__ is None or choice not in ways:
            raise refusal(bot, question, choice, list(ways))
        return choice

    def ask(self, player: Player, question: str, ways: Mapping[Any, None]) -> Any:
        """Have a seat's bot pick one of several ways."""
        if len(self.choices) >= self.cap:
            raise Halt
        if self.thinking is not None:
            raise RuntimeError("a bot cannot call `choose`. It returns one of its options")
        PULSE[0] += 1
        seat = self.thinking = player._seat
        choice = self.pick(self.bots[seat], seat, question, ways)
        self.thinking = None
        self.choices.append(choice)
        self.last_choices[seat] = question, choice
        for listener in self.listeners:
            listener.chose(player, question, choice, True)
        return choice

    def settle(self, player: Player, question: str, only: Any) -> None:
        """Note a choice with one way to go."""
        self.last_choices[player._seat] = question, only
        for listener in self.listeners:
            listener.chose(player, question, only, False)

    def outcome(self) -> list[float]:
        """Each seat's share. An unfinished game is a draw, or a loss in a game against no one."""
        return self.shares or self._shares(None)

    def _shares(self, result: Any) -> list[float]:
        players = self.players
        together = self.box.cooperative or len(players) == 1
        if isinstance(result, Mapping):
            return self._given_shares(result, together)
        if together and isinstance(result, bool):
            return [float(result)] * len(players)
        winners = [] if result is None else [result]
        if isinstance(result, list | tuple | set | frozenset):
            winners = list(result)
        if not all(isinstance(winner, Player) for winner in winners):
            raise TypeError(
                f"`play` returned {result!r}. It returns the winner, a list of players who share "
                "the win, None for a draw or a loss, or {player: share}"
            )
        if together:
            return [float(bool(winners))] * len(players)
        sharing = set(winners or players)
        return [(player in sharing) / len(sharing) for player in players]

    def _given_shares(self, result: Mapping[Any, Any], together: bool) -> list[float]:
        given = list(result.values())
        if all(isinstance(it, Player) for it in result) and all(map(_is_share, given)):
            if together:
                return [float(sum(given)) / max(len(given), 1)] * len(self.players)
            if math.isclose(sum(given), 1, abs_tol=1e-6):
                return [float(result.get(player, 0)) for player in self.players]
        raise ValueError(
            f"`play` returned {result!r}. In {{player: share}}, each share is from 0 to 1"
            + ("" if together else ", and they add up to 1")
        )


def refusal(bot: Bot, question: str, choice: Any, options: list[Any]) -> ValueError:
    """The error for a bot that picks what was not offered."""
    offered = ", ".join(map(repr, options[:12])) + ", ..." * (len(options) > 12)
    return ValueError(
        f"the bot `{getattr(bot, '__name__', bot)}` answered {question!r} with {choice!r}, "
        f"which is not among its options: {offered}"
    )


def _is_share(value: Any) -> bool:
    return isinstance(value, float | int | Real) and 0 <= float(value) <= 1
