"""The exact worth of a learned player's poker, and what a best response wins against it."""

from collections import Counter
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import Any

import ludometry as lm
from ludometry import kit

POKER = Path(__file__).parent / "poker"
VALUES = {"kuhn": -1 / 18, "leduc": -0.0856}
"""The chips that the first seat wins when both play their best."""
Deal = tuple[int, ...]
"""The two seats' cards, and the one that may be shared."""


def judged(game: lm.Game, player: Any) -> tuple[float, float]:
    """The first seat's chips in self-play, and a best response's mean gain over the two seats."""
    copies = 2 if game.rules["variant"] == "leduc" else 1
    deals = Counter(permutations([0, 1, 2] * copies, 3))
    start = kit.Position(game)

    @cache
    def reached(deal: Deal, line: tuple[int, ...]) -> Any:
        position = (reached(deal, line[:-1]) if line else start).copy()
        position.step(*line[-1:])
        state = position.state
        state.card[:], state.board = deal[:2], deal[2] if state.board >= 0 else -1
        state.deck[:] = [copies - [*deal[:2], state.board].count(rank) for rank in range(3)]
        return position

    def known(deal: Deal, line: tuple[int, ...]) -> Any:
        position = reached(deal, line)
        return deal[position.mover], position.state.board, line

    chances: dict[Any, dict[int, float]] = {}

    def worth(line: tuple[int, ...], reach: dict[Deal, float], responder: int) -> Counter[Deal]:
        position = reached(next(iter(deals)), line)
        if position.mover < 0:
            chips = {it: reached(it, line).metrics()["chips_1"] for it in deals}
            return Counter({it: reach[it] * chips[it] for it in deals})
        after = {}
        for action in position.legal():
            onward = dict(reach)
            for deal in deals if position.mover != responder else ():
                if (seen := known(deal, line)) not in chances:
                    chances[seen] = reached(deal, line).weigh(player, 100)[0]
                onward[deal] *= chances[seen][action]
            after[action] = worth((*line, action), onward, responder)
        if position.mover != responder:
            return Counter({it: sum(each[it] for each in after.values()) for it in deals})

        def best_for(deal: Deal) -> Counter[Deal]:
            alike = [it for it in deals if known(it, line) == known(deal, line)]
            return max(after.values(), key=lambda it: (1 - 2 * responder) * sum(map(it.get, alike)))

        return Counter({it: best_for(it)[it] for it in deals})

    reach = {deal: count / deals.total() for deal, count in deals.items()}
    own, first, second = (sum(worth((), reach, seat).values()) for seat in (-1, 0, 1))
    return own, (first - second) / 2
