"""What a compiled game's entry point needs to forbid, force and count cards."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.cards import card_hooks, places_of
from ludometry.analysis.model.code import Code
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player
from ludometry.kernels.engine.cards import CardEngine, Takings, first_of, hold_nothing, themselves
from ludometry.kernels.engine.search import search_entry
from ludometry.kernels.kit.language import is_kernel
from ludometry.kernels.kit.records import layout

_HOOKS = {"row_of": "state, rules, action", "rows_held": "state, rules, seat"}


@cache
def card_engine(code: Code, learned: bool) -> CardEngine:
    """The game's engine, with the hooks that say which cards an action takes and a seat holds."""
    hooks: dict[str, Any] = dict.fromkeys(_HOOKS, hold_nothing) | card_hooks(code)
    for name, hook in hooks.items():
        if not is_kernel(hook) or hook.__code__.co_argcount != 3:
            raise InputError(
                f"{code.module.__file__}: `{name}` is a kernel, written "
                f"`def {name}({_HOOKS[name]})` with `@kernel` above it."
            )
    usual = {it.name: getattr(code.engine, it.name) for it in fields(code.engine)}
    return CardEngine(**usual, **hooks, players_in=first_of if learned else themselves)


@cache
def cards_key(code: Code) -> str:
    """A fingerprint of those hooks and of the engine that calls them."""
    from ludometry.kernels.compiler.digest import digest

    return digest(search_entry(card_engine(code, False)))


def with_takings(game: Game, packed: Any, players: Sequence[Player]) -> Any:
    """Packed players with room for their `Takings`. The first are `players`, with their limits."""
    own = [(name, packed.dtype[name]) for name in packed.dtype.names]
    wider = np.zeros(len(packed), layout([*own, ("cards", Takings.__dtype__)]))
    for name, _ in own:
        wider[name] = packed[name]
    for seat, player in enumerate(players):
        without, forced = (
            sum(1 << place for place in places_of(game, it))
            for it in (player.without, player.forced)
        )
        wider["cards"][seat] = without, forced, forced, 0
    return wider
