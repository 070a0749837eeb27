"""Games that wait at a choice, each in a greenlet, while something else decides."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from greenlet import getcurrent, greenlet

from ludometry.analysis.plain.guarding import PULSE
from ludometry.analysis.plain.sitting import Sitting


def wait(request: Any) -> Any:
    """For a bot: hand a request to whatever runs the game, and get its answer."""
    return getcurrent().parent.switch(request)


def in_step(
    sittings: Iterable[Sitting], answer: Callable[[list[Any]], Iterable[Any]], width: int
) -> Iterator[Sitting]:
    """Play `width` games at once, and give each as it ends.

    `answer` is given what all their bots `wait` with, and gives a reply to each.
    """
    fresh = iter(sittings)
    waiting: list[tuple[greenlet, Any]] = []
    try:
        while True:
            games = [game for game, _ in waiting]
            replies = answer([request for _, request in waiting]) if waiting else ()
            waiting = []
            PULSE[0] += 1
            for game, reply in zip(games, replies, strict=True):
                request = game.switch(reply)
                if game.dead:
                    yield request
                else:
                    waiting.append((game, request))
            while len(waiting) < width and (sitting := next(fresh, None)):
                game = greenlet(sitting.run)
                request = game.switch()
                if game.dead:
                    yield request
                else:
                    waiting.append((game, request))
            if not waiting:
                return
    finally:
        waiting.clear()


def alone(call: Callable[[], Any], answer: Callable[[list[Any]], Iterable[Any]]) -> Any:
    """The result of a call that may `wait`."""
    running = greenlet(call)
    found = running.switch()
    while not running.dead:
        found = running.switch(*answer([found]))
    return found
