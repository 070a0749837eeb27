"""Whether one seed always gives the same games of a game in ordinary Python, and if not, why."""

import os
import pickle
import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

import numpy as np

from ludometry.analysis.authoring import suspects
from ludometry.analysis.model.game import Game
from ludometry.analysis.plain.bots import at_random
from ludometry.analysis.plain.showing import label
from ludometry.analysis.plain.survey import repeats, samples

_AT_ONCE = 16
_ORDERS = 8
"""Each process puts a set of words in an order of its own. So many seldom all agree by chance."""


def unrepeatable(game: Game) -> str | None:
    """What keeps its results from repeating, and what to write. None if they do repeat."""
    with _fresh_global_luck() as used:
        first, second = _traces(game), _traces(game)
    luck, sets = suspects.outside_luck(game), suspects.sets(game)
    if any(used) and first == second:
        fault = "it uses or seeds the luck that all of Python shares, and not its own"
        return _told(fault, luck or [suspects.LUCK])
    there, changed = _in_a_new_process(game, 1)
    kept = suspects.kept_between_games(changed)
    if first != second:
        fault = "one seed gives different games each time"
        return _told(fault, luck if any(used) and luck else luck + kept or sets)
    if not repeats(game.box, _AT_ONCE):
        return _told("games that are played side by side mix each other up", kept)
    others = (_in_a_new_process(game, it)[0] for it in range(2, _ORDERS + 1) if sets)
    if there != first or any(it != first for it in others):
        return _told("one seed gives different games in each run of Python", luck + kept + sets)
    return None


def _told(fault: str, causes: list[str]) -> str:
    return "\n".join([f"{fault}.", *(causes or [suspects.LUCK, suspects.KEPT, suspects.SETS])])


@contextmanager
def _fresh_global_luck() -> Iterator[list[bool]]:
    """Afterwards the list says whether `random` or NumPy was used. The caller's are put back."""

    def states() -> list[bytes]:
        return [pickle.dumps(it) for it in (random.getstate(), np.random.get_state())]

    python, numpy = random.getstate(), np.random.get_state()
    random.seed()
    np.random.seed()
    before, used = states(), list[bool]()
    try:
        yield used
        used.append(states() != before)
    finally:
        random.setstate(python)
        np.random.set_state(numpy)


def _traces(game: Game) -> list[Any]:
    """The choices and results in a few games of random players, and of each script."""
    return [
        ([*map(label, it.choices)], it.shares, it.table.round, _rounded(it.records))
        for bot in (at_random, *game.plain_code.bots.values())
        for it in samples(game.box, [bot] * game.seats, part=0.25)
    ]


def _rounded(records: dict[Any, Any]) -> dict[Any, str]:
    """A sum's last digits depend on its order, and NaN equals nothing."""
    return {name: f"{float(value):.9g}" for name, value in records.items()}


def _in_a_new_process(game: Game, order: int) -> tuple[list[Any], list[str]]:
    """Its traces where the code has just been imported, and the globals that playing changed."""
    paths = os.pathsep.join(sys.path)
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps(game),
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": str(order), "PYTHONPATH": paths},
    )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise AssertionError(f"it cannot be played in a second process: {cause}")
    traces, changed = pickle.loads(done.stdout)
    return traces, changed


def _answer_the_first_process() -> None:
    with redirect_stdout(sys.stderr):  # the game may print as it is imported
        game = pickle.load(sys.stdin.buffer)
        before, traces, changed = suspects.globals_of(game), _traces(game), set()
        for games in range(1, 6):  # a global may come back to where it began
            after = suspects.globals_of(game)
            changed |= {name for name, value in after.items() if before.get(name) != value}
            samples(game.box, [at_random] * game.seats, part=games / 200)
    pickle.dump((traces, sorted(changed)), sys.stdout.buffer)


if __name__ == "__main__":
    _answer_the_first_process()
