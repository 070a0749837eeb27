"""Trials side by side, against the same code run as plain Python on every pair of faces."""

import itertools
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy import stats

from ludometry.analysis.measure import odds
from ludometry.analysis.play.compiling import cache_folder
from ludometry.kernels.compiler import compile_entry
from ludometry.kernels.engine.lanes import LANES
from ludometry.kernels.engine.sampling import WIDEST_OUTCOME, sampling_entry
from ludometry.kernels.kit.mistakes import KernelError
from ludometry.kit import kernel, roll, successes

TABLE = np.array([0, 5, -3, 5, 40, 2, -7], np.int8)
ABREAST, ALONE = range(10), range(10, 15)


@kernel
def work(case, a, b):
    if case == 0:
        return 3 * a - 2 * b
    if case == 1:
        return (a - 4) * (2 - b)
    if case == 2:
        return min(a, b) + 10 * max(a - 2, 1)
    if case == 3:
        return (a < b) + 2 * (a <= 2) + 4 * (b > 4) + 8 * (a >= b + 2)
    if case == 4:
        return (a == b) + 2 * (a != 3)
    if case == 5:
        return ((a > 2) & (b > 3)) + 2 * ((a == 1) | (b == 1))
    if case == 6:
        return TABLE[a] - b
    if case == 7:
        return b if a <= 6 and TABLE[a] != 41 else 0  # no roll can change this choice
    if case == 8:
        return 7
    if case == 9:
        return a
    if case == 10:
        return a if b > 1 else 0
    if case == 11:
        return a * 20_000 > 70_000  # past 16 bits
    if case == 12:
        return a & b
    if case == 13:
        return 1000 * a  # too wide to count value by value
    if case == 14:
        return 1 if a + b == 12 else 0
    return TABLE[a + 1]


@kernel
def two_dice(rules, given, dice):
    return work(given.case, roll(dice, given.sides), roll(dice))


@kernel
def pool(rules, given, dice):
    return successes(dice, 3, 4)


@cache
def entry_for(mechanic, backed):
    given, counts = np.zeros(1, [("case", "i8"), ("sides", "i8")]), np.zeros(1, np.int64)
    examples = (0, 0, 0, given, given, counts)
    return compile_entry(sampling_entry(mechanic, backed), examples, cache_folder() / "code")


def sampled(mechanic, trials, case=0, sides=6, seed=1, backed=True):
    given = np.array([(case, sides)], [("case", "i8"), ("sides", "i8")])
    counts = np.zeros(2 * WIDEST_OUTCOME + 1, np.int64)
    abreast = entry_for(mechanic, backed)(seed, 0, trials, given, given, counts)
    return {int(at) - WIDEST_OUTCOME: int(counts[at]) for at in counts.nonzero()[0]}, abreast


def follows(counts, ways):
    if set(counts) != set(ways):
        return False
    expected = [sum(counts.values()) * ways[value] / sum(ways.values()) for value in counts]
    return len(counts) == 1 or stats.chisquare(list(counts.values()), expected).pvalue > 1e-4


@pytest.mark.parametrize("case", [*ABREAST, *ALONE])
def test_a_mechanic_has_the_same_odds_abreast_as_alone(case):
    counts, abreast = sampled(two_dice, 1000 * LANES + 5, case)
    faces = itertools.product(range(1, 7), repeat=2)
    assert follows(counts, Counter(int(work(case, a, b)) for a, b in faces))
    assert sum(counts.values()) == 1000 * LANES + 5
    assert abreast == (1000 * LANES if case in ABREAST else 0)


@pytest.mark.parametrize(("sides", "abreast"), [(1, True), (241, True), (256, True), (257, False)])
def test_every_face_is_as_likely(sides, abreast):
    # 16 bits hold 271.9 of each face of a d241, so without redraws 16 faces would be too rare.
    counts, done = sampled(two_dice, 1 << (27 if sides == 241 else 18), case=9, sides=sides)
    assert follows(counts, dict.fromkeys(range(1, sides + 1), 1))
    assert bool(done) == abreast


def test_the_lanes_roll_independently():
    sixes = [sampled(two_dice, LANES, case=9, seed=seed)[0].get(6, 0) for seed in range(2000)]
    assert np.var(sixes) == pytest.approx(LANES * 5 / 36, rel=0.1)


@kernel
def in_a_range(rules, given, dice):
    return roll(dice) in range(4, 7)


@kernel
def is_true(rules, given, dice):
    return (roll(dice) > 3) is True


@kernel
def matched(rules, given, dice):
    match roll(dice) > 3:
        case True:
            return 1
    return 0


@kernel
def asked_its_kind(rules, given, dice):
    face = roll(dice)
    return (face > 3) * hasattr(face, "real")


@kernel
def high_roll(dice):
    return 1 if roll(dice) > 3 else 0


@kernel
def guarded(rules, given, dice):
    try:
        return high_roll(dice)
    except Exception:
        return -1


@pytest.mark.parametrize("mechanic", [in_a_range, is_true, matched, asked_its_kind])
def test_what_would_mean_something_else_abreast_runs_alone(mechanic):
    counts, abreast = sampled(mechanic, 10_000)
    assert follows(counts, {0: 1, 1: 1})
    assert abreast == 0


def test_a_try_that_could_catch_the_signal_to_give_up_is_refused():
    with pytest.raises(KernelError, match="cannot use `try`"):
        sampled(guarded, 10_000)


def test_a_mechanic_that_nothing_backs_runs_alone():
    assert sampled(two_dice, LANES, backed=False)[1] == 0


@pytest.mark.parametrize(
    ("game", "mechanic"),
    [
        ("car-cult", "attack"),
        ("no-mans-land", "shell"),
        ("waste-what", "combo"),
        ("waste-what", "rent"),
    ],
)
def test_the_simple_built_in_mechanics_run_abreast(game, mechanic, monkeypatch):
    done, compiled = [], odds.compiled

    def watched(*arguments):
        entry = compiled(*arguments)
        return lambda *given: done.append(entry(*given))

    monkeypatch.setattr(odds, "compiled", watched)
    assert odds.odds(game, mechanic, trials=1000 * LANES).agrees
    assert done == [1000 * LANES]


@kernel
def halved(rules, given, dice):
    return roll(dice) / 2


def test_a_mechanic_that_gives_a_fraction_is_named_with_its_line():
    with pytest.raises(KernelError, match=r"test_lanes.py, line \d+: `halved` must `return`"):
        sampled(halved, 1)


def test_a_mechanic_that_cannot_be_compiled_abreast_runs_alone():
    counts, abreast = sampled(pool, 100_000)
    assert follows(counts, {0: 1, 1: 3, 2: 3, 3: 1})
    assert abreast == 0


def test_a_look_up_past_its_table_is_still_a_mistake():
    with pytest.raises(KernelError, match="past the end of its array"):
        sampled(two_dice, LANES, case=15)
