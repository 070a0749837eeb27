"""One compiled game that Python steps through, a decision at a time."""

import copy
import string
from collections.abc import Mapping
from statistics import fmean
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.model.loading import GameLike
from ludometry.analysis.model.players import Player
from ludometry.analysis.play.compiled_cards import card_engine
from ludometry.analysis.play.compiled_match import CompiledMatch, setting_of, snapshot_layout
from ludometry.analysis.play.compiling import compiled
from ludometry.analysis.play.position import Event, Position
from ludometry.kernels.engine import stepping
from ludometry.kernels.kit.canvas import Canvas
from ludometry.kernels.kit.events import EVENT, MOST_EVENTS, Told, read_event
from ludometry.kernels.kit.records import Record


class _Words(string.Formatter):
    """Fills a `tell` text, passing `{:name}` through the game's `WORDS`."""

    def __init__(self, words: Mapping[str, Any], rules: Record) -> None:
        self.words = {"seat": lambda rules, seat: f"Seat {seat + 1}", **words}
        self.rules = rules

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in self.words:
            return str(self.words[format_spec](self.rules, value))
        return format(value, format_spec)

    def event(self, told: Told) -> Event:
        try:
            text = self.format(told.text, *told.values)
        except (ValueError, IndexError, KeyError) as error:
            raise InputError(
                f"`tell` cannot put {told.values} into {told.text!r}: {error}"
            ) from None
        seat = told.seat + 1 if told.seat >= 0 else None
        return Event(told.round, seat, text[:1].upper() + text[1:])


class CompiledPosition(Position):
    """Game `index` of `seed`, just set up, to be changed and stepped through by the real kernels.

    `state` and `rules` are the records that the kernels see. Seats count from 0, as they do there.
    `rules` cannot be set: start from `game.with_rules` instead.
    """

    def __init__(
        self, game: GameLike, *, seed: int = DEFAULT_SEED, index: int = 0, quiet: bool = False
    ) -> None:
        super().__init__(game, seed=seed, index=index, quiet=quiet)
        game = self.game
        engine = game.code.engine
        self._players: dict[tuple[str, Any], CompiledMatch] = {}
        self._taken: dict[int, int] = {}
        self._sit_at(np.zeros(1, snapshot_layout(game)))
        self._snapshot["setting"] = setting_of(game, seed)[0]
        self._log = np.empty(MOST_EVENTS, EVENT)
        self._told: list[Told] = []
        readable = game.packed.view()
        readable.flags.writeable = False
        self.rules: Any = Record.over(readable[0])
        examples = (0, 0, 0, self._snapshots, game.packed)
        self._entry = compiled(game, "replays", lambda: stepping.stepping_entry(engine), examples)
        self._tell(stepping.RESET, self.index)

    @property
    def mover(self) -> int:
        """The seat to decide, or -1 when the game is over."""
        return self._call(stepping.MOVER)

    @property
    def round(self) -> int:
        """The number last given to `begin_round`."""
        return int(self._snapshot["dice"]["round"])

    @property
    def events(self) -> list[Event]:
        """All that has been told so far."""
        return self.events_for(None)

    def events_for(self, seat: int | None) -> list[Event]:
        """What `tell_to` lets a seat hear. Without it, a game with secrets tells only its own."""
        words, lines = _Words(self.game.code.hook("WORDS", {}), self.rules), self._told
        with self.game.code.running():
            if seat is not None and (tell_to := self._display_hook("tell_to")):
                lines = list(tell_to(self.copy().state, self.rules, seat, list(lines)))
            elif seat is not None and self._has_secrets:
                lines = [told for told in lines if told.seat == seat]
            return [words.event(told) for told in lines]

    @property
    def question(self) -> str:
        """What the game's `question_of` asks the mover."""
        return self._in_words("question_of") if self.mover >= 0 else ""

    def label(self, action: int) -> str:
        """What the game's `label_of` calls an action, or else its kind and number."""
        return self._in_words("label_of", action) or super().label(action)

    @property
    def told(self) -> int:
        """How many events there have been."""
        return len(self._told)

    def legal(self) -> list[int]:
        """The actions open to the mover."""
        n = self._call(stepping.LEGAL) if self.mover >= 0 else 0
        return list(self._snapshot["actions"][:n].tolist())

    def choose(self, player: str | Player = "baseline") -> int:
        """The action that a player would take now. It uses up some of the mover's own stream."""
        match, seat = self._table_of(player), self.mover
        if match.watches_cards:
            action = match.decide(self._snapshots, taken := self._taken.get(seat, 0))
            got = card_engine(self.game.code, False).row_of(self.state, self.rules, action)
            self._taken = self._taken | {seat: taken | int(got)}
            return action
        if match.searches or match.brains:
            return match.decide(self._snapshots)
        self._snapshot["player"] = match.packed_players[seat]
        return self._call(stepping.PICK, seat)

    def weigh(self, player: Player, guesses: int = 32) -> tuple[dict[int, float], float]:
        """A learned player's chance of taking each action, and the share that it expects.

        Both are means over some guesses at what the mover cannot know.
        """
        match, guess, found = self._table_of(player), self.copy(), []
        for seed in range(guesses):
            guess.redeal(seed)
            found.append(match.weigh(guess._snapshots))
        chances = {action: fmean(it[action] for it, _ in found) for action in found[0][0]}
        return chances, fmean(value for _, value in found)

    def _table_of(self, player: str | Player) -> CompiledMatch:
        key = (str(player), getattr(player, "brain", None))
        if key not in self._players:
            self._players[key] = CompiledMatch(self.game, [player])
        if self.mover < 0:
            raise InputError("the game is over, so there is nothing to choose.")
        return self._players[key]

    def kind_of(self, action: int) -> int:
        """The place in `[actions]` of the kind that this action would be now, or -1 for none."""
        return self._call(stepping.KIND, action)

    def redeal(self, seed: int = 0) -> None:
        """Draw again, from a stream of its own, all that the mover cannot know."""
        self._call(stepping.REDEAL, self.mover, seed)

    def result(self, seat: int) -> float:
        """The seat's share of the win."""
        self._call(stepping.RESULT, seat)
        return float(self._snapshot["answer"])

    def standing(self, seat: int) -> float:
        """How well the seat is doing, from 0 to 1."""
        self._call(stepping.STANDING, seat)
        return float(self._snapshot["answer"])

    def metrics(self) -> dict[str, float]:
        """The row that `simulate` would give if the game stopped here."""
        row = np.full(self._snapshot["row"].itemsize // 8, np.nan)
        self._snapshot["row"] = row.view(self._snapshot["row"].dtype)[0]
        self._call(stepping.RECORD, self.decisions)
        row = np.frombuffer(self._snapshot["row"].tobytes())
        values = row[[metric.column for metric in self.game.metrics.values()]]
        self.game.code.finite(self.game.metrics, values[None])
        return dict(zip(self.game.metrics, values.tolist(), strict=True))

    def picture(self, seat: int | None = None) -> Canvas:
        """What `draw` makes of the position, or `draw_for` of a seat's view. Else it is blank."""
        canvas, draw = Canvas(), self.game.code.hook("draw")
        with self.game.code.running():
            if seat is not None and (draw_for := self._display_hook("draw_for")):
                draw_for(self.copy().state, self.rules, seat, canvas)
            elif draw and seat is not None and self._has_secrets:
                canvas.explain("`draw` might show a secret. For a picture here, write `draw_for`.")
            elif draw:
                draw(self.copy().state, self.rules, canvas)
        return canvas

    def copy(self) -> "CompiledPosition":
        """A position that goes its own way from here, with the same luck to come."""
        other = copy.copy(self)
        other._sit_at(self._snapshots.view("u1").copy().view(self._snapshots.dtype))
        other._told = list(self._told)
        return other

    @property
    def _has_secrets(self) -> bool:
        return self.game.code.hook("redeal") is not None

    def _display_hook(self, name: str) -> Any:
        """It may be in the game's `display` package, whose edits leave trained players valid."""
        code = self.game.code
        return code.hook(name) or getattr(code.hook("display"), name, None)

    def _in_words(self, name: str, *given: int) -> str:
        hook = self._display_hook(name)
        with self.game.code.running():
            return str(hook(self.copy().state, self.rules, *given) or "") if hook else ""

    def _take(self, action: int) -> None:
        self._tell(stepping.STEP, action)

    def _sit_at(self, snapshots: Any) -> None:
        self._snapshots, self._snapshot = snapshots, snapshots[0]
        self.state: Any = self.game.code.engine.State.over(self._snapshot["state"])

    def _call(self, hook: int, a: int = 0, b: int = 0) -> int:
        try:
            with self.game.code.lending(self.game.packed) as lent:
                return int(self._entry(hook, a, b, self._snapshots, *lent))
        except Exception:
            with self.game.code.running():
                raise

    def _tell(self, hook: int, a: int) -> None:
        dice = self._snapshot["dice"]
        dice["log"], dice["told"] = self._log.ctypes.data, 0
        self._call(hook, a)
        if dice["told"] > MOST_EVENTS:
            raise InputError(f"one step may `tell` at most {MOST_EVENTS} events.")
        self._told += map(read_event, self._log[: dice["told"]])
