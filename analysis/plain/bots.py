"""Bots that any game has, and limits on what a bot may pick.

Every seat is played by a `Bot`, so whatever narrows, forces or counts options wraps one.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from ludometry.analysis.plain.box import Bot, slug
from ludometry.analysis.plain.cards import Card
from ludometry.analysis.plain.sitting import Halt, refusal
from ludometry.analysis.plain.table import Player, Table


def at_random(table: Table, player: Player, question: str, options: list[Any]) -> Any:
    """Any option."""
    return options[int(table._sitting.luck().random() * len(options))]


def repeating(choices: Iterable[Any]) -> Bot:
    """Makes the choices of an earlier sitting, for all seats, and then halts the game."""
    left = iter(choices)

    def repeat(table: Table, player: Player, question: str, options: list[Any]) -> Any:
        for choice in left:
            return _here(choice, table._sitting.players)
        raise Halt

    return repeat


def _here(option: Any, players: list[Player]) -> Any:
    if isinstance(option, Player):
        return players[option.seat]
    return tuple(_here(it, players) for it in option) if type(option) is tuple else option


def narrowed(bot: Bot, narrow: Callable[[Player, str, list[Any]], list[Any]]) -> Bot:
    """A bot that is offered only what `narrow` leaves, unless that is nothing.

    A script that asks for a withheld option anyway gets one of the rest at random.
    """

    def choose(table: Table, player: Player, question: str, options: list[Any]) -> Any:
        left = narrow(player, question, options) or options
        if len(left) == 1:
            return left[0]
        choice = bot(table, player, question, list(left))
        if choice not in options:
            raise refusal(bot, question, choice, options)
        return choice if choice in left else at_random(table, player, question, left)

    return choose


def forbidding(bot: Bot, kinds: Collection[str]) -> Bot:
    """A bot that never takes these kinds of option while it has another."""
    banned = {slug(kind) for kind in kinds}
    return narrowed(bot, lambda _, __, options: [it for it in options if kind_of(it) not in banned])


def kind_of(option: Any) -> str:
    """An option's word or card, the first of those in a tuple, `pass`, or else nothing."""
    if isinstance(option, tuple):
        return next(filter(None, (kind_of(it) for it in option if it is not None)), "")
    if option is None:
        return "pass"
    return slug(option) if isinstance(option, str | Card) else ""
