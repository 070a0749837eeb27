"""The compiled network beside a naive twin in NumPy, and its slopes beside finite differences."""

import numpy as np
import pytest

from ludometry.analysis.model.brain import blank_rows
from ludometry.analysis.play.compiling import compiled_once
from ludometry.analysis.play.experience import Decisions, decide
from ludometry.kernels.kit.view import Entry
from ludometry.kernels.learning import network as net
from ludometry.kernels.learning import training

SEEN = [(net.SEEN + 3, 1.0), (net.SEEN + 40, -0.5), (net.RULES, 2.0)]
OPTIONS = [
    [(net.OPTIONS, 1.0)],
    [(net.OPTIONS + 1, 1.0), (net.OPTIONS + 9, 0.25)],
    [],
]
STANDING = 0.7


def call(kernel, *arguments):
    compiled_once(kernel, arguments)(*arguments)


def weights(seed):
    rows = blank_rows()
    rows[:] = np.random.default_rng(seed).normal(0, 0.2, rows.shape)
    return rows


def waiting(lucks):
    lists = [SEEN, *OPTIONS]
    entries = np.array([entry for each in lists for entry in each], Entry.__dtype__)
    starts = np.cumsum([0, *map(len, lists)]).astype(np.int32)
    decisions = np.zeros(len(lucks), net.Decision.__dtype__)
    decisions["options"], decisions["luck"], decisions["standing"] = len(OPTIONS), lucks, STANDING
    return Decisions(entries, starts, decisions)


def naive(rows):
    """The options' chances, and the value."""

    def summed(entries):
        return sum((value * rows[row] for row, value in entries), np.zeros(64))

    first = np.maximum(rows[net.FIRST_BIAS] + summed(SEEN), 0)
    second = np.maximum(rows[net.SECOND_BIAS] + first @ rows[:64], 0)
    odds = np.exp([summed(option) @ second for option in OPTIONS])
    correction = rows[net.VALUE] + (STANDING - 0.5) * rows[net.TRUST]
    return odds / odds.sum(), STANDING + net.VALUE_SCALE * correction @ second


@pytest.mark.parametrize("exploring", [0.0, 0.3])
def test_it_chooses_by_the_twins_chances(exploring):
    rows, met = weights(1), waiting((np.arange(2000) + 0.5) / 2000)
    chances, value = naive(rows)
    assert decide(rows, met, exploring) == pytest.approx(chances, rel=1e-4)
    assert met.decisions["value"] == pytest.approx(value, rel=1e-4)
    chosen = np.bincount(met.decisions["chosen"]) / 2000
    assert chosen == pytest.approx((1 - exploring) * chances + exploring / 3, abs=1e-3)


def test_the_slopes_are_those_of_the_objective():
    rows, slow, met = weights(2), weights(3), waiting([0.5])
    decide(rows, met)
    met.decisions["gain"] = gain = 0.3
    (decision,) = met.decisions
    dials = np.zeros(1, training.Dials.__dtype__)
    dials["spread"], dials["variety"], dials["anchor"], dials["value_weight"] = 0.5, 0.1, 0.2, 3
    slopes, touched = blank_rows(), np.zeros(net.ROWS, np.uint8)
    thoughts = np.empty(1, net.Thought.__dtype__)
    call(training.add_slopes, rows, slow, slopes, touched, *met, np.arange(1), dials, thoughts)

    def objective(rows):
        chances, value = naive(rows)
        return (
            gain / 0.5 * chances[decision["chosen"]] / decision["chance"]
            - 0.1 * chances @ np.log(chances)
            - 0.2 * chances @ np.log(chances / naive(slow)[0])
            - 3 / 0.5 * (decision["value"] + gain - value) ** 2 / 2
        )

    assert not slopes[touched == 0].any()
    used = [row for each in (SEEN, *OPTIONS) for row, _ in each]
    for row in [*range(net.TRUST + 1), *used]:
        way = np.zeros(rows.shape)
        way[row] = 1e-6 * np.random.default_rng(row).normal(size=64)
        expected = (objective(rows + way) - objective(rows - way)) / 2
        assert slopes[row] @ way[row] == pytest.approx(expected, rel=2e-3, abs=1e-11), row


def test_gains_are_generalised_advantages_of_each_seat():
    decisions = np.zeros(3, net.Decision.__dtype__)
    decisions["seat"], decisions["value"], decisions["usual"] = [0, 1, 0], [0.5, 0.4, 0.75], 1
    call(training.find_gains, decisions, np.array([[1.0, 0.0]]), 0.5)
    assert decisions["gain"] == pytest.approx([0.25 + 0.5 * 0.25, -0.4, 0.25])


def test_a_step_is_adams_and_leaves_other_rows_alone():
    rows, slopes, touched = blank_rows(), blank_rows(2), np.zeros((2, net.ROWS), np.uint8)
    state, dials = (
        (blank_rows(), blank_rows(), np.zeros((net.ROWS, 2))),
        np.zeros(1, training.Dials.__dtype__),
    )
    dials["rate"], dials["least"] = 0.01, 1e-3
    mean = square = expected = 0
    for step, parts in enumerate(np.random.default_rng(4).normal(size=(3, 2, 64)), 1):
        slopes[:, 200], touched[:, 200] = parts, 1
        call(training.take_step, rows, slopes, touched, *state, dials)
        mean, square = 0.9 * mean + 0.1 * parts.sum(0), 0.99 * square + 0.01 * parts.sum(0) ** 2
        expected += 0.01 * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-3)
    assert rows[200] == pytest.approx(expected, rel=1e-3, abs=1e-6)
    assert np.flatnonzero(rows.any(axis=1)).tolist() == [200]
    assert not slopes.any()
    assert not touched.any()
