"""Who sits in each seat.

A player is written `random`, a style's name, `search:N` or `learned`, followed by any of
`:weight=value` and `:no=kind`, which forbids a kind of action. In place of weights, `learned` takes
`:seed=N` and `:decisions=N`. `:without=CARD` forbids a card, and `:forced=CARD` has the player take
it at its first chance.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.brain import Brain
from ludometry.analysis.model.cards import find_card, tally_size
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.packing import fields_of, pack
from ludometry.analysis.model.rules.spec import Derived, Value
from ludometry.analysis.model.rules.values import assignments, checked, find, spell
from ludometry.kernels.kit.records import layout

MOST_ROLLOUTS = 1_000_000
LEARNED = "learned"
_LIMITS = ("without", "forced")
_TRAINING = {
    "seed": Value.model_construct(default=1, range=(0, 2**63 - 1)),
    "decisions": Value.model_construct(default=0, range=(1000, 10**11)),
}


@dataclass(frozen=True)
class Player:
    """A style with some weights changed. With `rollouts`, it searches for better moves."""

    style: str = "baseline"
    weights: Mapping[str, Any] = field(default_factory=dict)
    forbidden: tuple[str, ...] = ()
    rollouts: int = 0
    learns: bool = False
    """Whether it taught itself. Its weights are then its `seed` and `decisions`, if not usual."""
    brain: Brain | None = field(default=None, compare=False)
    without: tuple[str, ...] = ()
    forced: tuple[str, ...] = ()

    @property
    def limits(self) -> list[str]:
        """The cards that it must leave or take, as they are written."""
        return [f"{limit}={card}" for limit in _LIMITS for card in getattr(self, limit)]

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        head = f"search:{self.rollouts}" if self.rollouts else self.style
        changes = [f"{name}={spell(value)}" for name, value in self.weights.items()]
        return ":".join([head, *changes, *(f"no={kind}" for kind in self.forbidden), *self.limits])


Players = str | Player | Sequence[str | Player]


def seat_players(game: Game, players: Players) -> tuple[Player, ...]:
    """A player for each seat. One name fills them all."""
    if isinstance(players, str):
        players = players.split(",")
    elif isinstance(players, Player):
        players = [players]
    parsed = {text: parse_player(game, text) for text in dict.fromkeys(map(str, players))}
    seated = tuple(replace(parsed[str(it)], brain=getattr(it, "brain", None)) for it in players)
    if len(seated) not in (1, game.seats):
        raise InputError(
            f"{len(seated)} players were named, and {game.title} has {game.seats} seats. "
            "Name one for each seat, or one for all of them."
        )
    return seated * (game.seats // len(seated))


def parse_player(game: Game, text: str) -> Player:
    """One player, from the way that it is written."""
    parts = [(part, *map(str.strip, part.partition("=")[::2])) for part in text.split(":")]
    limits = [it for it in _LIMITS if it not in game.spec.weights]
    cards: dict[str, Any] = {
        limit: tuple(find_card(game, card).id for _, name, card in parts[1:] if name == limit)
        for limit in limits
    }
    rest = [part for at, (part, name, _) in enumerate(parts) if not at or name not in limits]
    player = replace(_unlimited(game, ":".join(rest)), **cards)
    if player.limits and not tally_size(game):
        raise InputError(f"`{text}`: {game.title} has no hook `row_of` to say what takes a card.")
    return player


def _unlimited(game: Game, text: str) -> Player:
    head, *parts = (part.strip() for part in text.split(":"))
    style = find("style", head, [*game.spec.styles, "baseline", "random", "search", LEARNED])
    if style == "baseline" and style not in game.spec.styles:
        style = LEARNED
    rollouts = 0
    if style == "search":
        budget = parts.pop(0) if parts else ""
        if not (budget.isdecimal() and 1 <= int(budget) <= MOST_ROLLOUTS):
            raise InputError(
                f"`{text}`: search takes 1 to {MOST_ROLLOUTS:,} rollouts a decision: search:200."
            )
        style, rollouts = "baseline", int(budget)
    kinds = [part.removeprefix("no=") for part in parts if part.startswith("no=")]
    forbidden = tuple(find("kind of action", kind, game.spec.actions) for kind in kinds)
    given = assignments((part for part in parts if not part.startswith("no=")), f"`{text}`")
    if style == LEARNED and style not in game.spec.styles:
        return Player(style, _checked_training(given), forbidden, learns=True)
    if given and style == "random":
        raise InputError(f"`{text}`: a random player has no weights. Start from a style.")
    return Player(style, _checked_weights(game, given), forbidden, rollouts)


def _checked_training(given: Mapping[str, Any]) -> dict[str, Any]:
    named = {find("setting of `learned`", name, _TRAINING): it for name, it in given.items()}
    values = {
        name: checked(name, named[name], it) for name, it in _TRAINING.items() if name in named
    }
    return {name: value for name, value in values.items() if value != _TRAINING[name].default}


@lru_cache(maxsize=32)
def weights_under(game: Game) -> Mapping[str, Derived]:
    """The game's weights, with their defaults and ranges under its rules."""
    return {name: game.ruleset.worked_out(it) for name, it in game.spec.weights.items()}


def weights_of(game: Game, player: Player) -> dict[str, Any]:
    """The value of every weight for this player."""
    defaults = {name: weight.default for name, weight in weights_under(game).items()}
    style = game.spec.styles.get(player.style)
    return _checked_weights(
        game, {**defaults, **(style.weights if style else {}), **player.weights}
    )


def _checked_weights(game: Game, given: Mapping[str, Any]) -> dict[str, Any]:
    declared = weights_under(game)
    named = {find("weight", name, declared): value for name, value in given.items()}
    return {name: checked(name, value, declared[name]) for name, value in named.items()}


def pack_players(game: Game, players: Sequence[Player]) -> Any:
    """The records that the engine reads, one a player."""
    weights = layout(fields_of(game.spec.weights))
    head = [("random", "?"), ("rollouts", "i8"), ("forbidden", "i8")]
    packed = np.zeros(len(players), layout([*head, ("weights", weights)]))
    kinds = list(game.spec.actions)
    for seat, (record, player) in enumerate(zip(packed, players, strict=True)):
        if (first := players.index(player)) < seat:
            packed[seat] = packed[first]
            continue
        record["random"], record["rollouts"] = player.style == "random", player.rollouts
        record["forbidden"] = sum({1 << kinds.index(kind) for kind in player.forbidden})
        scripted = Player() if player.learns else player
        pack(record["weights"], weights_under(game), weights_of(game, scripted))
    return packed
