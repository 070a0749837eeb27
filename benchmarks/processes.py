"""Whole processes: the wait before a command's first game, and what a long run costs."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ludometry as lm
from ludometry.analysis.model.loading import built_in_ids
from ludometry.analysis.play.match import Match

GAME = "no-mans-land"
# A child starts with its parent's peak memory, so a small process stands between.
PEAK_OF_A_CHILD = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def python(*words: str, cache: str | None = None, within: Path | None = None) -> tuple[float, str]:
    """The seconds that a process takes, and its output. Its bytecode is cached, as a user's is."""
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    env |= {"LUDOMETRY_CACHE": cache} if cache else {}
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *words], cwd=within, env=env, check=True, capture_output=True
    )
    return time.perf_counter() - began, done.stdout.decode()


def waiting() -> None:
    print("\n| Game | First `simulate` | Later `simulate` | Later `odds` |\n|---|---|---|---|")
    units = []
    for game in map(lm.load, built_in_ids()):
        play = ("-m", "ludometry", "simulate", game.name, "--games", "100")
        roll = ("-m", "ludometry", "odds", game.name, next(iter(game.spec.odds)), "--trials", "100")
        commands = (("-c", "import numba, pandas"), play, roll)
        with tempfile.TemporaryDirectory() as cache:
            python(*commands[0])
            python(*roll, cache=cache)
            cold, _ = python(*play, cache=cache)
            turns = [[python(*words, cache=cache)[0] for words in commands] for _ in range(5)]
        unit, warm, rolled = map(statistics.median, zip(*turns, strict=True))
        units.append(unit)
        cells = f"{cold / unit:.0f} ({cold:.0f} s) | {warm / unit:.1f} | {rolled / unit:.1f}"
        print(f"| {game.title} | {cells} |", flush=True)
    unit = statistics.median(units)
    print(f'\nIn multiples of `python -c "import numba, pandas"`, which takes {unit:.2f} s.')


def peak_of(*words: str, cache: str | None = None) -> tuple[float, float]:
    """A command's seconds and its peak memory in megabytes, on one thread."""
    command = (sys.executable, "-m", "ludometry", *words, "--threads", "1")
    seconds, said = python("-c", PEAK_OF_A_CHILD, *command, cache=cache)
    return seconds, int(said.split()[-1]) / (1e6 if sys.platform == "darwin" else 1e3)


def whole_run(games: int) -> tuple[float, float]:
    return peak_of("simulate", GAME, "--games", str(games))


def kernel_rate(seconds: float) -> float:
    """Games a second, with no statistics taken."""
    match, games = Match(lm.load(GAME)).ready(), 0
    began = time.perf_counter()
    while (took := time.perf_counter() - began) < seconds:
        games += len(match.play(range(games, games + 8192)))
    return games / took


def scaling() -> None:
    whole_run(1)
    before = kernel_rate(15)
    count = int(3 * before)
    (short, small), (long, large) = whole_run(count), whole_run(10 * count)
    kernel = (before + kernel_rate(15)) / 2
    print(
        f"\nA whole `simulate` of {long:.0f} s runs at {10 * count / long / kernel:.2f} times its "
        f"kernel's speed. Ten times the games take {long / short:.1f} times as long and "
        f"{large / small:.2f} times the memory ({large:.0f} MB)."
    )
