"""One game in ordinary Python, held at each choice until it is told what to do."""

import copy
import threading
from typing import Any

from greenlet import greenlet

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.model.loading import GameLike
from ludometry.analysis.model.players import Player
from ludometry.analysis.plain.bots import kind_of
from ludometry.analysis.plain.box import slug
from ludometry.analysis.plain.drawing import picture
from ludometry.analysis.plain.showing import Shown, label, shown
from ludometry.analysis.plain.sitting import Sitting
from ludometry.analysis.plain.stepping import wait
from ludometry.analysis.plain.telling import Story
from ludometry.analysis.play.plain_match import PlainMatch
from ludometry.analysis.play.position import Event, Position
from ludometry.kernels.kit.canvas import Canvas


class PlainPosition(Position):
    """`state` is the game's `table`. An action is a place in `options`.

    A running function cannot be copied, so a copy plays the same choices again. It lacks whatever
    was set on `state` by hand.
    """

    def __init__(
        self, game: GameLike, *, seed: int = DEFAULT_SEED, index: int = 0, quiet: bool = False
    ) -> None:
        super().__init__(game, seed=seed, index=index, quiet=quiet)
        self._match = PlainMatch(self.game, "random", self.seed)
        self._matches: dict[Any, PlainMatch] = {}
        self._actions: list[int] = []
        self._viewers: tuple[int | None, ...] = (None,)
        self._begin(not quiet)

    @property
    def mover(self) -> int:
        """The seat to decide, or -1 when the game is over."""
        return self._waiting[0]

    @property
    def question(self) -> str:
        """What the mover is asked."""
        return self._waiting[1]

    @property
    def options(self) -> list[Any]:
        """What the mover may pick. None is a pass."""
        return list(self._waiting[2])

    @property
    def round(self) -> int:
        """`table.round`."""
        return int(self.state.round)

    @property
    def events(self) -> list[Event]:
        """All that has happened so far, secrets included."""
        return self.events_for(None)

    @property
    def told(self) -> int:
        """How many events there have been."""
        return len(self._stories[None].lines)

    def events_for(self, seat: int | None) -> list[Event]:
        """What one seat has seen happen: no roll, no rival's choice and no secret."""
        if seat not in self._viewers:
            self._viewers += (seat,)
            self._begin_again()
        lines = self._stories[seat].lines
        return [Event(it.round, None if it.seat is None else it.seat + 1, it.text) for it in lines]

    def legal(self) -> list[int]:
        """The actions open to the mover."""
        return list(range(len(self._waiting[2])))

    def label(self, action: int) -> str:
        """An action in words."""
        return label(self._waiting[2][action], self._sitting.players[self.mover])

    def choose(self, player: str | Player = "baseline") -> int:
        """The action that a player would take now. It uses up some of the mover's own stream."""
        seat, question, options = self._waiting
        match = self._table_of(player)
        with match.running(not self.quiet, repeatable=False):
            return options.index(match.decide(self._sitting, seat, question, options))

    def weigh(self, player: Player) -> tuple[dict[int, float], float]:
        """A learned player's chance of taking each action, and the share that it expects."""
        seat, question, options = self._waiting
        match = self._table_of(player)
        with match.running(repeatable=False):
            chances, value = match.weigh(self._sitting, seat, question, options)
        return dict(enumerate(chances)), value

    def _table_of(self, player: str | Player) -> PlainMatch:
        if self.mover < 0:
            raise InputError("the game is over, so there is nothing to choose.")
        if (key := (str(player), getattr(player, "brain", None))) not in self._matches:
            self._matches[key] = PlainMatch(self.game, [player], self.seed).ready()
        return self._matches[key]

    def kind_of(self, action: int) -> int:
        """The place in `[actions]` of this action's kind, or -1 for none."""
        kinds, kind = [*map(slug, self.game.spec.actions)], kind_of(self._waiting[2][action])
        return kinds.index(kind) if kind in kinds else -1

    def redeal(self, seed: int = 0) -> None:
        """Refused: only a compiled game can be dealt again."""
        raise InputError("a game in ordinary Python cannot be redealt. Start from another `index`.")

    def result(self, seat: int) -> float:
        """The seat's share of the win."""
        return self._sitting.outcome()[seat]

    def standing(self, seat: int) -> float:
        """How well the seat is doing, by the game's `standing` if it has one."""
        match, sitting = self._match, self._sitting
        with match.running(repeatable=False):
            return float(sitting.consult(lambda: match.standings(sitting))[seat])

    def metrics(self) -> dict[str, float]:
        """The row that `simulate` would give if the game stopped here."""
        row = self._match.row(self._sitting)
        return dict(zip(self.game.metrics, map(float, row), strict=True))

    def things(self, seat: int | None = None) -> list[Shown]:
        """What is on the table, in words, with nothing hidden or as one seat may see it."""
        return shown(self._sitting, seat)

    def picture(self, seat: int | None = None) -> Canvas:
        """The table's piles and numbers, with nothing hidden or as one seat may see them."""
        return picture(self.things(seat), self.game.seats, self.mover)

    def copy(self) -> "PlainPosition":
        """A position that goes its own way from here, with the same luck to come."""
        other = copy.copy(self)
        other._actions = list(self._actions)
        other._begin_again()
        return other

    def _take(self, action: int) -> None:
        if self._thread is not threading.current_thread():  # a greenlet keeps to its own thread
            self._begin_again()
        self._resume(not self.quiet, self._waiting[2][action])
        self._actions.append(action)

    def _begin(self, aloud: bool) -> None:
        game = self.game
        self._sitting = Sitting(game.box, self.seed, self.index, [_waiting] * game.seats, True)
        self._stories = {seat: Story(self._sitting, seat) for seat in self._viewers}
        self.state, self.rules = self._sitting.table, self._sitting.table.rules
        self._game, self._thread = greenlet(self._sitting.run), threading.current_thread()
        self._resume(aloud)

    def _begin_again(self) -> None:
        before, asked = self._sitting, self._asked()
        self._begin(False)
        for action in self._actions:
            if action < len(self._waiting[2]):
                self._resume(False, self._waiting[2][action])
        if self._asked() != asked:
            raise InputError(
                f"{self.game.title} went another way from the same seed and choices. Take all "
                "luck from `table.random`, and keep nothing in global variables."
            )
        for seat in range(self.game.seats):
            self._sitting.stream(seat).setstate(before.stream(seat).getstate())

    def _asked(self) -> Any:
        return self.mover, self.question, [*map(self.label, self.legal())]

    def _resume(self, aloud: bool, *choice: Any) -> None:
        self._waiting: tuple[int, str, list[Any]] = (-1, "", [])
        with self._match.running(aloud, repeatable=False):
            self._game.parent = greenlet.getcurrent()
            request = self._game.switch(*[choice] * bool(choice))
        if not self._game.dead:
            self._waiting = request
        for story in self._stories.values():
            story.catch_up()


def _waiting(table: Any, player: Any, question: str, options: list[Any]) -> Any:
    return wait((player.seat, question, options))[0]
