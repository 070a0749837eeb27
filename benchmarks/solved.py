"""Learned players in games in ordinary Python whose best play, or a good one, is known.

In Pig a player's share is the best play's, less what each of its choices gives away. That sum has
far less luck in it than a count of wins.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import ludometry as lm
from ludometry import kit
from ludometry.analysis.plain.box import Bot
from ludometry.analysis.play.plain_match import PlainMatch
from ludometry.analysis.stats.estimates import Estimate, estimate

HERE = Path(__file__).parent
PIG, SOLO_PIG = (HERE / "plain_games" / name for name in ("pig", "solo_pig"))
KUHN, REEF = (HERE.parent / "tests" / it for it in ("analysis/plain/kuhn", "stored/plain-1"))
Worths = Callable[[Any, Any], dict[str, float]]
"""The chance of winning after each option, for a player at a table, with best play later."""


def _turn(held: Callable[[int], Any], goal: int) -> tuple[Any, Any]:
    """By pot, the worth of rolling and of holding. `held` gives the latter."""
    holding = np.array([held(pot) for pot in range(goal + 12)])
    rolling, best = holding.copy(), holding.copy()
    for pot in reversed(range(goal + 6)):
        rolling[pot] = (holding[0] + best[pot + 2 : pot + 7].sum(axis=0)) / 6
        best[pot] = np.maximum(rolling[pot], holding[pot])
    return rolling, holding


def _banked(after: Any, goal: int, pot: int) -> Any:
    """`after` is by score, once a turn is over. Gives that by the score before the pot is added."""
    return np.concatenate([after[pot:], np.ones_like(after[: min(pot, goal)])])


def _worths(turn: tuple[Any, Any], pot: int, *place: int) -> dict[str, float]:
    at = (min(pot, len(turn[0]) - 7), *place)
    return {"roll": turn[0][at], "hold": turn[1][at]}


def _given_away(game: lm.Game, player: Any, rival: Bot, worths: Worths, games: int) -> Any:
    """In each game, averaged over the learner's seats."""
    lost, match = np.zeros(games), PlainMatch(game, player)

    def learner(table: Any, me: Any, question: str, options: list[Any]) -> Any:
        choice, worth = match.bots[me.seat](table, me, question, options), worths(table, me)
        lost[table._sitting.index] += max(worth.values()) - worth[choice]
        return choice

    for seat in range(game.seats):
        bots = [learner if it == seat else rival for it in range(game.seats)]
        with match.running():
            list(match.played(range(games), bots))
    return lost / game.seats


def _at_twenty(table: Any, player: Any, question: str, options: list[Any]) -> str:
    return "hold" if table.pot >= min(20, table.rules.goal - player.score) else "roll"


def pig(player: Any, games: int = 3000) -> tuple[Estimate, float]:
    """Its share against holding at 20, over both seats, and the most that anyone could take."""
    game = lm.load(PIG)
    goal = game.rules["goal"]
    moves = np.zeros((goal, goal + 30))  # the rival's score, before and after a turn
    for score in range(goal):
        pots = np.zeros(30)
        pots[0], enough = 1, min(20, goal - score)
        for pot in range(enough):
            pots[pot + 2 : pot + 7] += pots[pot] / 6
        moves[score, score + enough : score + 30] = pots[enough:]
        moves[score, score] = 1 - pots[enough:].sum()
    starting = np.zeros((goal, goal))
    for _ in range(120):
        waiting = starting @ moves[:, :goal].T
        turn = _turn(partial(_banked, waiting, goal), goal)
        starting = np.maximum(turn[0][0], turn[1][0])

    def worths(table: Any, me: Any) -> dict[str, float]:
        return _worths(turn, table.pot, me.score, me.rivals[0].score)

    best = (starting[0, 0] + waiting[0, 0]) / 2
    return estimate(best - _given_away(game, player, _at_twenty, worths, games)), best


def solo_pig(player: Any, games: int = 6000) -> tuple[Estimate, float]:
    """Its share of games won, and the best play's."""
    game = lm.load(SOLO_PIG)
    goal, turns, starting = game.rules["goal"], {}, np.zeros(game.rules["goal"])
    for number in range(game.rules["turns"], 0, -1):
        turns[number] = turn = _turn(partial(_banked, starting, goal), goal)
        starting = np.maximum(turn[0][0], turn[1][0])

    def worths(table: Any, me: Any) -> dict[str, float]:
        return _worths(turns[table.round], table.pot, me.score)

    lost = _given_away(game, player, _at_twenty, worths, games)
    return estimate(starting[0] - lost), starting[0]


def kuhn(player: Any) -> float:
    """The chips that the first seat wins when the player has both, from its exact chances."""
    game, chips = lm.load(KUHN), {}

    def worth(position: Any) -> float:
        if position.mover < 0:
            return float(position.metrics()["chips_1"])
        total = 0.0
        for action, chance in position.weigh(player)[0].items():
            (after := position.copy()).step(action)
            total += chance * worth(after)
        return total

    for seed in range(60):
        position = kit.Position(game, seed=seed)
        chips[tuple(it.secret_card for it in position.state.players)] = position
    assert len(chips) == 6, "each deal must be met"
    return float(np.mean([worth(it) for it in chips.values()]))


def _with_a_helper(name: str, shells: Bot) -> Bot:
    """Reef's `shells` script, but it buys one of a helper card, and plays it."""

    def script(table: Any, player: Any, question: str, options: list[Any]) -> Any:
        helper = next((card for card in options if card and card.name == name), None)
        if question == "Play a helper":
            return helper
        owned = [*player.deck, *player.hand, *player.played, *player.discards]
        if question == "Buy a card" and helper and helper not in owned and player.shells < 6:
            return helper
        return shells(table, player, question, options)

    return script


def reef(player: Any, games: int = 1000) -> dict[str, tuple[Estimate, Counter[str]]]:
    """Against `shells`: the share of two scripts and of the player, and the helpers each played."""
    match = PlainMatch(lm.load(REEF), player)
    shells = match.game.plain_code.bots["shells"]

    def against_shells(bot: Bot) -> tuple[Estimate, Counter[str]]:
        played, shares = Counter[str](), np.zeros(games // 2)

        def counted(table: Any, me: Any, question: str, options: list[Any]) -> Any:
            if (card := bot(table, me, question, options)) and question == "Play a helper":
                played[card.name] += 1 / games  # type: ignore[assignment]
            return card

        for seat, bots in enumerate(([counted, shells], [shells, counted])):
            with match.running():
                for sitting in match.played(range(games // 2), bots):
                    shares[sitting.index] += sitting.outcome()[seat] / 2
        return estimate(shares), played

    scripts = {f"`shells` with one {it}": _with_a_helper(it, shells) for it in ("Diver", "Pirate")}
    return {name: against_shells(it) for name, it in {**scripts, "learned": match.bots[0]}.items()}
