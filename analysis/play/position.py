"""One game that Python steps through, a decision at a time."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED, MOST_GAMES, checked_seed, whole
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Player
from ludometry.kernels.kit.canvas import Canvas


@dataclass(frozen=True)
class Event:
    """A line of a replay. `seat` counts from 1, and is None for an event that is nobody's."""

    round: int
    seat: int | None
    text: str


class Position:
    """Game `index` of `seed`, just set up, to be stepped through. Seats count from 0.

    It becomes the subclass for that kind of game. `rules` cannot be set: start from
    `game.with_rules` instead. If `quiet`, a game's `print` and `breakpoint()` do nothing.
    """

    state: Any
    rules: Any

    def __init__(
        self, game: GameLike, *, seed: int = DEFAULT_SEED, index: int = 0, quiet: bool = False
    ) -> None:
        from ludometry.analysis.play.compiled_position import CompiledPosition
        from ludometry.analysis.play.plain_position import PlainPosition

        self.game, self.seed = load(game), checked_seed(seed)
        kind: type[Position] = PlainPosition if self.game.plain else CompiledPosition
        if not isinstance(self, kind):
            bases: Any = (self.__class__, kind)
            self.__class__ = _joined(bases)
            kind.__init__(self, self.game, seed=seed, index=index, quiet=quiet)
        self.index = whole("index", index, 0, MOST_GAMES)
        self.decisions, self.quiet = 0, quiet

    @property
    def mover(self) -> int:
        """The seat to decide, or -1 when the game is over."""
        raise NotImplementedError

    @property
    def round(self) -> int:
        """The round that the game has reached."""
        raise NotImplementedError

    @property
    def events(self) -> list[Event]:
        """All that has been told so far."""
        raise NotImplementedError

    @property
    def told(self) -> int:
        """How many events there have been."""
        raise NotImplementedError

    def events_for(self, seat: int | None) -> list[Event]:
        """The events that one seat has seen."""
        raise NotImplementedError

    @property
    def question(self) -> str:
        """What the mover is asked, if the game has words for that."""
        raise NotImplementedError

    def label(self, action: int) -> str:
        """An action in words."""
        kinds, kind = list(self.game.spec.actions.values()), self.kind_of(action)
        return f"{kinds[kind]} (action {action})" if 0 <= kind < len(kinds) else f"action {action}"

    def legal(self) -> list[int]:
        """The actions open to the mover."""
        raise NotImplementedError

    def step(self, *actions: int) -> None:
        """Take each action in turn. One that is not legal is refused."""
        for action in actions:
            if action not in (legal := self.legal()):
                raise InputError(f"action {action} is not legal here, only {legal}.")
            self._take(action)
            self.decisions += 1

    def choose(self, player: str | Player = "baseline") -> int:
        """The action that a player would take now. It uses up some of the mover's own stream."""
        raise NotImplementedError

    def weigh(self, player: Player) -> tuple[dict[int, float], float]:
        """A learned player's chance of taking each action, and the share that it expects."""
        raise NotImplementedError

    def kind_of(self, action: int) -> int:
        """The place in `[actions]` of the kind that this action would be now, or -1 for none."""
        raise NotImplementedError

    def redeal(self, seed: int = 0) -> None:
        """Draw again, from a stream of its own, all that the mover cannot know."""
        raise NotImplementedError

    def result(self, seat: int) -> float:
        """The seat's share of the win."""
        raise NotImplementedError

    def standing(self, seat: int) -> float:
        """How well the seat is doing, from 0 to 1."""
        raise NotImplementedError

    def metrics(self) -> dict[str, float]:
        """The row that `simulate` would give if the game stopped here."""
        raise NotImplementedError

    def picture(self, seat: int | None = None) -> Canvas:
        """The position with nothing hidden, or as one seat may see it."""
        raise NotImplementedError

    def copy(self) -> "Position":
        """A position that goes its own way from here, with the same luck to come."""
        raise NotImplementedError

    def _take(self, action: int) -> None:
        raise NotImplementedError


@cache
def _joined(bases: tuple[Any, Any]) -> Any:
    """A designer's subclass of `Position`, over the class for their kind of game."""
    own, kind = bases
    return kind if own is Position else type(own.__name__, bases, {})
