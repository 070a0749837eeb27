"""Learned players in a game in ordinary Python: many wait at once, and one call answers them."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ludometry.analysis.model.brain import Brain
from ludometry.analysis.model.game import Game
from ludometry.analysis.plain.box import Bot
from ludometry.analysis.plain.inputs import ENTRY_BYTES, Inputs, Surveying
from ludometry.analysis.plain.sight import Sight
from ludometry.analysis.plain.stepping import wait
from ludometry.analysis.plain.table import Player, Table
from ludometry.analysis.play.experience import Decisions, decide
from ludometry.kernels.kit.view import Entry
from ludometry.kernels.learning.network import MOST_OPTIONS, OPTIONS, SEEN, Decision
from ludometry.kernels.learning.playing import ADVISED

_ROWS = {"seen": range(SEEN, OPTIONS), "offered": range(OPTIONS, ADVISED)}


class Request(NamedTuple):
    """A waiting decision. `lists` are the entries for what is seen, and for each option."""

    seat: int
    game: int
    luck: float
    lists: list[bytes]


def showing(
    game: Game, brain: Brain, limits: Sequence[str] = ()
) -> Callable[[Table, Player, str, list[Any]], list[bytes]]:
    """Gives a brain's entries for a decision: those for what is seen, and for each option."""
    sight = _sight(game, _Senses(brain.senses))
    rules = brain.rule_entries(game.ruleset.values, limits).tobytes()

    def show(table: Table, player: Player, question: str, options: list[Any]) -> list[bytes]:
        if len(options) > MOST_OPTIONS:
            raise ValueError(
                f"{question!r} has {len(options):,} options, and a learned player takes at most "
                f"{MOST_OPTIONS:,}. Ask in two steps"
            )
        lists = sight(table, player, question, options)
        lists[0] = rules + lists[0]
        return lists

    return show


def learned_bot(game: Game, brain: Brain, limits: Sequence[str]) -> Bot:
    """A bot that shows what its seat sees, and waits for an answer."""
    show = showing(game, brain, limits)

    def learned(table: Table, player: Player, question: str, options: list[Any]) -> Any:
        lists, sitting = show(table, player, question, options), table._sitting
        return options[wait(Request(player.seat, sitting.index, sitting.luck().random(), lists))]

    return learned


class _Senses:
    """Equal for equal contents, so that a brain's copies share the entries already made."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.arrays = arrays
        self._digest = hashlib.sha256(
            repr([it.tobytes() for it in arrays.values()]).encode()
        ).digest()

    def __hash__(self) -> int:
        return hash(self._digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Senses) and self._digest == other._digest


@lru_cache(maxsize=128)
def _sight(game: Game, senses: _Senses) -> Sight:
    return Sight(game.box, *(Inputs(senses.arrays.get(it), rows) for it, rows in _ROWS.items()))


class Looking:
    """Finds a brain's `senses`, by looking on as other bots play."""

    def __init__(self) -> None:
        self._inputs = {part: Surveying() for part in _ROWS}

    def over(self, game: Game, bot: Bot) -> Bot:
        """The same bot, watched."""
        sight = Sight(game.box, *self._inputs.values())

        def watched(table: Table, player: Player, question: str, options: list[Any]) -> Any:
            sight(table, player, question, options)
            return bot(table, player, question, options)

        return watched

    def senses(self) -> dict[str, Any]:
        """All that was met."""
        return {part: self._inputs[part].surveyed(rows) for part, rows in _ROWS.items()}


def answering(
    brains: Mapping[int, Brain],
    exploring: float = 0.0,
    kept: Sequence[int] = (),
    keep: Callable[[Decisions], None] | None = None,
) -> Callable[[list[Request]], list[int]]:
    """Answers waiting decisions. Only the seats that are `kept` explore, and `keep` gets theirs."""
    groups = {seat: (brain, seat in kept) for seat, brain in brains.items()}

    def answer(requests: list[Request]) -> list[int]:
        places: dict[tuple[Brain, bool], list[int]] = {}
        for place, request in enumerate(requests):
            places.setdefault(groups[request.seat], []).append(place)
        chosen = np.empty(len(requests), int)
        for (brain, learning), own in places.items():
            waiting = _packed([requests[place] for place in own])
            decide(brain.network, waiting, exploring * learning)
            chosen[own] = waiting.decisions["chosen"]
            if learning and keep:
                keep(waiting)
        return list(chosen.tolist())

    return answer


def weighed(brain: Brain, lists: list[bytes]) -> tuple[list[float], float]:
    """The chance of each option of one decision, and the share that the brain expects."""
    waiting = _packed([Request(0, 0, 0.0, lists)])
    chances = decide(brain.network, waiting)
    return chances.tolist(), min(max(float(waiting.decisions["value"][0]), 0.0), 1.0)


def _packed(requests: list[Request]) -> Decisions:
    seats, games, lucks, lists = zip(*requests, strict=True)
    flat, counts = list(chain.from_iterable(lists)), np.fromiter(map(len, lists), np.int32)
    starts = np.zeros(len(flat) + 1, np.int32)
    np.cumsum(np.fromiter(map(len, flat), np.int32) // ENTRY_BYTES, out=starts[1:])
    decisions = np.zeros(len(requests), Decision.__dtype__)
    decisions["first"], decisions["options"] = counts.cumsum() - counts, counts - 1
    decisions["seat"], decisions["luck"], decisions["standing"] = seats, lucks, 0.5
    decisions["game"] = np.array(games) % 2**31
    return Decisions(np.frombuffer(bytearray().join(flat), Entry.__dtype__), starts, decisions)


def joined(batches: Iterable[Decisions], first_game: int) -> Decisions:
    """Batches end to end, with their games counted from 0."""
    entries, decisions = [np.zeros(0, Entry.__dtype__)], [np.zeros(0, Decision.__dtype__)]
    starts, lists = [np.zeros(1, np.int32)], 0
    for batch in batches:
        batch.decisions["first"] += lists
        batch.decisions["game"] = (batch.decisions["game"].astype(int) - first_game) % 2**31
        entries.append(batch.entries)
        decisions.append(batch.decisions)
        starts.append(batch.starts[1:] + starts[-1][-1])
        lists += len(batch.starts) - 1
    return Decisions(_end_to_end(entries), np.concatenate(starts), _end_to_end(decisions))


def _end_to_end(records: list[Any]) -> Any:
    """NumPy's `concatenate` copies records field by field, and drops their padding."""
    return np.frombuffer(bytearray().join(it.view("u1").data for it in records), records[0].dtype)
