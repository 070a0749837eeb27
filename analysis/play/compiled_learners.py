"""What a compiled game's entry point needs when some of its players are learned ones."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ludometry.analysis.model.brain import Brain
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player
from ludometry.analysis.play.experience import Decisions, Practice
from ludometry.kernels.engine.play import Engine, Kernel
from ludometry.kernels.kit.language import is_kernel
from ludometry.kernels.kit.view import Entry
from ludometry.kernels.learning.fields import Field
from ludometry.kernels.learning.network import Decision
from ludometry.kernels.learning.playing import Learners, Workspace, learned_entry

_ENTRIES_A_DECISION, _OPTIONS_A_DECISION = 400, 40
"""Room is set aside for so many on average. Memory that is not written to costs nothing."""


class Room(NamedTuple):
    """The entry point's last arguments, which it writes to."""

    learners: Any
    workspaces: Any
    fields: Any
    samples: Any
    notes: tuple[Any, Any, Any]
    shares: Any

    def noted(self) -> Decisions:
        """The decisions that were kept."""
        used = (self.learners[name][0] for name in ("entries", "lists", "decisions"))
        parts = (it[:count] for it, count in zip(self.notes, used, strict=True))
        return Decisions(*(it.view("u1").copy().view(it.dtype) for it in parts))  # as one block


def describing(game: Game, name: str) -> Kernel | None:
    """One of the two hooks that show a learned player the game. A helper of that name is none."""
    hook = game.code.hook(name)
    takes = hook.__code__.co_varnames[: hook.__code__.co_argcount] if is_kernel(hook) else ()
    return hook if "view" in takes else None


def entry_for(game: Game, engine: Engine, searching: bool) -> Kernel:
    """The entry point, not yet compiled."""
    hooks = (describing(game, name) for name in ("describe_state", "describe_action"))
    return learned_entry(engine, next(hooks), next(hooks), searching)


class LearnedSeats:
    """The brains at one table. Those of one game all have the same senses and advisers."""

    def __init__(self, game: Game, brains: Mapping[int, Brain], players: Sequence[Player]) -> None:
        self.game, brain = game, next(iter(brains.values()))
        self.advisers = brain.advisers
        self._fields = brain.senses.get("fields", np.zeros(0, Field.__dtype__))
        self._learners = learners = np.zeros(1, Learners.__dtype__)
        learners["advisers"] = len(brain.advisers)
        for seat, each in brains.items():
            entries = each.rule_entries(game.ruleset.values, players[seat].limits)
            learners["networks"][0, seat] = each.network.ctypes.data
            learners["changed"][0, seat] = len(entries)
            learners["rules"][0, seat, : len(entries)] = entries

    def room(self, how: Practice | None = None, games: int = 0, samples: int = 1) -> Room:
        """Fresh arguments, for plain play or for so many games of practice."""
        learners, most = self._learners.copy(), 2 * how.room + 1000 if how else 0
        if how:
            learners["noting"] = sum(1 << seat for seat in how.seats)
            learners["exploring"], learners["margin"] = how.exploring, how.margin
        notes = (
            np.empty(most * _ENTRIES_A_DECISION, Entry.__dtype__),
            np.empty(most * _OPTIONS_A_DECISION, np.int32),
            np.empty(most, Decision.__dtype__),
        )
        # A field is read as part of a word, which may reach past the last state.
        states = np.zeros(samples + 8, self.game.code.engine.State.__dtype__)[:samples]
        shares = np.zeros((games, self.game.seats))
        return Room(learners, np.empty(1, Workspace.__dtype__), self._fields, states, notes, shares)
