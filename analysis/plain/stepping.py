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
    fresh, ended = iter(sittings), list[Sitting]()

    def one_after_another() -> None:
        """A new greenlet for each game would cost more than a short game does."""
        for sitting in fresh:
            ended.append(sitting.run())
            wait(None)

    def step(game: greenlet, *reply: Any) -> Iterator[Sitting]:
        request = game.switch(*reply)
        while ended:
            yield ended.pop()
            request = game.switch()
        if not game.dead:
            waiting.append((game, request))

    waiting: list[tuple[greenlet, Any]] = []
    try:
        for _ in range(width):
            yield from step(greenlet(one_after_another))
        while waiting:
            games, requests = zip(*waiting, strict=True)
            replies = answer(list(requests))
            waiting.clear()
            PULSE[0] += 1
            for game, reply in zip(games, replies, strict=True):
                yield from step(game, reply)
    finally:
        waiting.clear()


def alone(call: Callable[[], Any], answer: Callable[[list[Any]], Iterable[Any]]) -> Any:
    """The result of a call that may `wait`."""
    running = greenlet(call)
    found = running.switch()
    while not running.dead:
        found = running.switch(*answer([found]))
    return found
