from ludometry.analysis.stats.verdicts import holm


def test_holm_relaxes_step_by_step_and_stops_at_the_first_failure():
    # Of four tests, the thresholds are 0.0125, 0.0167, 0.025 and 0.05.
    assert holm({"a": 0.012, "b": 0.016, "c": 0.03, "d": 0.04}) == {"a", "b"}
