"""The statistics behind `holds` and `depends`."""

from types import SimpleNamespace

import numpy as np
import pytest

from ludometry.analysis.questions.statistics import rate
from ludometry.analysis.questions.support import outcome
from ludometry.analysis.stats.bands import Band
from ludometry.analysis.stats.estimates import estimate, wilson

EVEN = Band(0.48, 0.52)


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    [(5000, 10_000, "holds"), (6000, 10_000, "flips"), (55, 100, "open"), (10, 10, "open")],
)
def test_a_check_holds_flips_or_stays_open(wins, games, expected):
    assert outcome(wilson(wins, games), EVEN, 0.02, 20) == expected


def test_noise_at_the_very_edge_is_called_a_dependence_less_than_one_time_in_twenty():
    wins = np.random.default_rng(1).binomial(1000, 0.52, (1000, 20))
    alarms = [
        any(outcome(wilson(it, 1000), EVEN, 0.02, 20) == "flips" for it in row) for row in wins
    ]
    assert sum(alarms) <= 50


def test_the_interval_of_a_rate_covers_its_true_value():
    random, paid, covered = np.random.default_rng(2), rate("paid", "paid", "demands"), 0
    for _ in range(2000):
        demands = random.poisson(4, 300)
        games = {"demands": demands, "paid": random.binomial(demands, 0.3)}
        found = estimate(paid.values(SimpleNamespace(play=lambda games=games: games)))
        covered += found.low <= 0.3 <= found.high
    assert 0.93 <= covered / 2000 <= 0.97
