"""Random kernels give Python's answer, or stop for one of the reasons that the manual states.

`KERNEL_ROUNDS=40 pytest` runs this for longer.
"""

import itertools
import os
import random
from collections import Counter

import numpy as np
import pytest

from ludometry.analysis.play.compiling import cache_folder
from ludometry.kernels.compiler import compile_entry
from ludometry.kernels.kit.mistakes import KernelError
from tests.kernels.compiler.writing import PRELUDE, Writer, entry, load

ROUNDS = range(int(os.environ.get("KERNEL_ROUNDS", "1")))
KERNELS, MECHANICS = 8, 12
ALWAYS_STOPS = ("is negative", "negative power", "this overwrites")
TOO_LARGE = ("passes 2 ** 63", "too large to make whole")
ABREAST = """
from ludometry.kernels.engine.lanes import DiceAbreast, count_lanes, succeeds

def attempt(mechanic):
    @kernel
    def abreast(answers, agreed):
        dice = DiceAbreast()
        for _ in range(8):
            a, b = roll(dice), roll(dice)
            count_lanes(mechanic(a, b) == answers[6 * a + b - 7], agreed)
    return abreast
"""


def random_state(space, dice):
    states = np.zeros(1, space["State"].__dtype__)
    state = space["State"].over(states[0])
    state.total, state.wide = dice.choice([5, -(2**40)]), dice.choice([1, 2**32 - 1])
    state.small, state.coins, state.flag = (
        dice.randint(-99, 99),
        dice.randint(0, 255),
        dice.random() < 0.5,
    )
    state.real, state.short = dice.uniform(-3, 9), dice.uniform(-3, 9)
    for place in range(4):
        state.row[place], state.bytes[place] = dice.randint(-128, 127), dice.randint(0, 255)
        state.cards[place].pips = state.grid[place, 1] = dice.randint(-9, 9)
    return states


def outcome(run, states, stops):
    """What a run returns and the state that it leaves, or else why it stopped."""
    states = states.copy()
    try:
        return int(run(states)), repr(states.tolist()).replace("-0.0,", "0.0,")
    except stops as error:
        return f"{type(error).__name__}: {error}"


@pytest.mark.parametrize("seed", ROUNDS)
def test_a_kernel_gives_pythons_answer_or_stops(seed, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    writer, dice, seen = Writer(seed), random.Random(seed), Counter()
    kernels = [writer.kernel(f"kernel_{case}") for case in range(KERNELS)]
    calls = [f"kernel_{case}(states[0], a, b, c)" for case in range(KERNELS)]
    source = "\n".join([PRELUDE, *kernels, entry("states, a, b, c", calls)])
    space, bare = (load(source, tmp_path / "written.py", checked) for checked in (True, False))
    examples = (0, random_state(space, dice), 0, 0, 0)
    checked, unchecked = (
        compile_entry(it["entry"], examples, cache_folder() / "code") for it in (space, bare)
    )

    def python(case, states, *numbers):
        return space[f"kernel_{case}"](space["State"].over(states[0]), *numbers)

    for case, _ in itertools.product(range(KERNELS), range(40)):
        states, numbers = random_state(space, dice), [dice.randint(-5, 9) for _ in range(3)]

        def run(form, stops=(KernelError, IndexError), case=case, states=states, numbers=numbers):
            return outcome(lambda copy: form(case, copy, *numbers), states, stops)

        wanted = run(python, (ArithmeticError, ValueError, IndexError, UnboundLocalError))
        got, story = run(checked), f"{kernels[case]}{numbers} {states}"
        if isinstance(wanted, str):
            assert isinstance(got, str), f"{wanted}\n{story}"
        elif not (isinstance(got, str) and any(cause in got for cause in TOO_LARGE)):
            stopped = isinstance(got, str) and any(cause in got for cause in ALWAYS_STOPS)
            assert stopped or got == wanted, story
            bare_got = run(unchecked)
            assert isinstance(bare_got, str) if stopped else bare_got == wanted, story
        seen[got == wanted] += 1
    assert seen[True] > seen.total() / 4


@pytest.mark.parametrize("seed", ROUNDS)
def test_every_lane_gives_pythons_answer_or_the_attempt_is_given_up(seed, tmp_path):
    writer, cases = Writer(seed), range(MECHANICS)
    mechanics = [writer.mechanic(f"mechanic_{case}") for case in cases]
    attempts = [f"attempt_{case} = attempt(mechanic_{case})" for case in cases]
    calls = [f"succeeds(attempt_{case}, answers, agreed)" for case in cases]
    source = "\n".join([PRELUDE, ABREAST, *mechanics, *attempts, entry("answers, agreed", calls)])
    space = load(source, tmp_path / "written.py", True)
    run = compile_entry(
        space["entry"], (0, space["STEPS"], space["STEPS"]), cache_folder() / "code"
    )
    ran = 0
    for case in cases:
        faces, agreed = itertools.product(range(1, 7), repeat=2), np.zeros(2, np.int64)
        answers = np.array([space[f"mechanic_{case}"](a, b) for a, b in faces], np.int64)
        if run(case, answers, agreed):
            assert agreed.tolist() == [0, 8 * 128], mechanics[case]
            ran += 1
    assert ran >= MECHANICS // 3
