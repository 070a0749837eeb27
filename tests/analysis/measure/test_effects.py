from dataclasses import replace

import pytest

import ludometry as lm
from ludometry.analysis.measure.effects import effects_of, judged, side_effects
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.stats.estimates import student


def difference(mean, se, n=10_000, name="score"):
    return Metric(name, name, 1.0, False), student(mean, se * se * n * (n - 1), n)


@pytest.mark.parametrize(
    ("mean", "se", "verdict"),
    [
        (0.0, 0.4, "same"),
        (0.5, 0.1, "same"),
        (0.9, 0.1, "higher"),
        (-3.0, 1.0, "lower"),
        (0.0, 0.6, "cannot-tell"),
        (1.5, 1.0, "cannot-tell"),
    ],
)
def test_same_needs_the_whole_interval_in_the_margin_and_outranks_higher(mean, se, verdict):
    assert judged({"a": difference(mean, se)}, 10_000)["a"].verdict == verdict


def test_a_difference_that_would_stand_alone_does_not_among_twenty():
    found = {"a": difference(2.5, 1.0)}
    assert judged(found, 10_000)["a"].verdict == "higher"
    others = {n: difference(0.0, 1.0) for n in range(19)}
    assert judged(found | others, 10_000)["a"].verdict == "cannot-tell"


def test_a_handful_of_games_that_agree_is_no_verdict():
    assert judged({"a": difference(5.0, 0.0, n=3)}, 3)["a"].verdict == "cannot-tell"
    assert judged({"a": difference(5.0, 0.0, n=1)}, 1)["a"].games_needed is None


def test_the_games_needed_settle_any_result():
    # One margin is then 2 x 1.96 standard errors: 10,000 x 3.92^2 = 153,700 games, rounded up.
    needed = judged({"a": difference(0.0, 1.0)}, 10_000)["a"].games_needed
    assert needed == 160_000
    for tenths in range(30):
        again = difference(tenths / 10, (10_000 / needed) ** 0.5, needed)
        assert judged({"a": again}, needed)["a"].verdict != "cannot-tell"


def test_side_effects_are_those_past_their_margin_with_the_games_length_first():
    sizes = {"small": 0.95, "large": 9, "rounds": 2, "medium": -4, "target": 20}
    effects = judged({it: difference(size, 0.1, name=it) for it, size in sizes.items()}, 10_000)
    found = side_effects(effects.values(), but=["target"])
    assert [effect.metric.name for effect in found] == ["rounds", "large", "medium"]


def test_equal_rules_on_different_luck_raise_false_alarms_in_at_most_5_percent_of_runs():
    game = lm.load("no-mans-land").with_rules({"turn_limit": 7})
    strict = {name: replace(metric, margin=0.0) for name, metric in game.metrics.items()}
    corrected = uncorrected = 0
    for run in range(1000):
        one, other = (Study(game, seed=2 * run + it, threads=1) for it in (0, 1))
        _, found = one.compare([other.match()], 150)
        effects = effects_of(replace(found, paired=strict)).values()
        corrected += any(it.verdict in ("higher", "lower") for it in effects)
        uncorrected += any(it.difference.low > 0 or it.difference.high < 0 for it in effects)
    assert corrected <= 70
    assert uncorrected > 250, "without the correction this test would fail"
