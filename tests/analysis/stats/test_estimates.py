import math

import numpy as np
import pytest
from scipy import stats

import ludometry as lm
from ludometry.analysis.stats.estimates import Moments, Pairs, estimate, wilson

SEEDS = range(2000)


def coverage(intervals, truth):
    return np.mean([found.low <= truth <= found.high for found in intervals])


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611)]
)
def test_a_share_of_yes_or_no_has_wilsons_interval(wins, games, low, high):
    found = estimate([1] * wins + [0] * (games - wins))
    assert found == wilson(wins, games)
    assert (found.low, found.high) == pytest.approx((low, high), abs=5e-5)


def test_any_other_mean_has_students_interval():
    values = [3, 1, 4, 1, 5, 9, 2, 6]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    found = estimate(values)
    assert (found.low, found.high) == pytest.approx((expected.low, expected.high))


def test_one_game_has_no_interval_and_a_missing_value_is_not_counted():
    found = estimate([7, math.nan])
    assert (found.mean, found.n) == (7, 1)
    assert math.isnan(found.low)


def test_batches_add_up_to_the_whole_even_far_from_zero():
    matrix = np.random.default_rng(1).normal(1e9, 1, (1000, 2))
    matrix[::3, 1] = np.nan
    added = Moments.of(matrix[:10]) + Moments.of(matrix[10:])
    for column in range(2):
        values = matrix[~np.isnan(matrix[:, column]), column]
        assert added.estimate(column).se == pytest.approx(stats.sem(values), rel=1e-5)


@pytest.mark.parametrize(
    "budget",
    [{"games": 400}, {"precision": {"win_1": 0.0152}}, {"precision": {"busts": 0.0212}}],
    ids=["games", "precision of a share", "precision of a mean"],
)
def test_intervals_cover_the_truth_95_times_in_100(pig, budget):
    # To 1 point, the first roll that is not a 1 wins. So seat 1 wins 5/6 / (1 - 1/36) = 6/7 of
    # games, after 1/6 / (5/6) = 0.2 busts on average.
    game = lm.load(pig).with_rules({"goal": 1})
    runs = [lm.simulate(game, seed=seed, threads=1, **budget) for seed in SEEDS]
    for name, truth in {"win_1": 6 / 7, "busts": 0.2}.items():
        assert 0.93 <= coverage([run.metrics[name] for run in runs], truth) <= 0.97
    # These precisions are about those of the first batch, so that stopping there is a toss-up.
    for name, width in budget.get("precision", {}).items():
        assert all(run.metrics[name].halfwidth <= width for run in runs)
        assert len({run.games for run in runs}) > 1, "the data decide when to stop"


def test_a_paired_difference_is_the_paired_t_test():
    before, extra = np.random.default_rng(2).normal(size=(2, 50, 1))
    after = before + 0.1 * extra
    expected = stats.ttest_rel(after[:, 0], before[:, 0]).confidence_interval()
    found = (Pairs.of(before[:7], after[:7]) + Pairs.of(before[7:], after[7:])).difference(0)
    assert (found.low, found.high) == pytest.approx((expected.low, expected.high))


def test_a_difference_covers_the_truth_when_each_side_has_values_in_different_games():
    # The same luck counts below 0.5 before, and below 0.8 after: means of 0.25 and 0.4. In the
    # games that have both values, the two are equal.
    luck = np.random.default_rng(3).random((300, len(SEEDS)))
    before, after = (np.where(luck < limit, luck, np.nan) for limit in (0.5, 0.8))
    pairs = Pairs.of(before[:100], after[:100]) + Pairs.of(before[100:], after[100:])
    assert 0.93 <= coverage([pairs.difference(column) for column in SEEDS], 0.15) <= 0.97


def test_shares_that_have_not_differed_yet_may_still_do_so():
    wins = np.array([[1.0], [0.0]] * 10)
    found = Pairs.of(wins, wins).difference(0, share=True)
    assert (found.low, found.high) == pytest.approx((-0.1611, 0.1611), abs=5e-5)
