import math

import numpy as np
import pytest
from scipy import stats

from ludometry.analysis.playtests.inference.statistics import compare_versions, find_all
from ludometry.analysis.playtests.reading.plays import Entry, Play
from ludometry.analysis.stats.samples import Sample, difference, plays_for_mean


def play(*scores, winner=None, factions="", **details):
    best = {winner} if winner is not None else {n for n, s in enumerate(scores) if s == max(scores)}
    entries = [
        Entry(f"P{n}", score, won=n in best, seat=n + 1, faction=factions[n : n + 1])
        for n, score in enumerate(scores)
    ]
    return Play("log", None, entries, **details)


def found(plays, margin=0.1):
    return {finding.name: finding for finding in find_all(plays, margin)}


def test_nine_wins_in_twelve_leave_the_first_seat_an_open_question():
    seat = found([play(2, 1)] * 9 + [play(1, 2)] * 3)["Seat 1 of 2"]
    wilson = stats.binomtest(9, 12).proportion_ci(method="wilson")
    assert (seat.estimate.low, seat.estimate.high) == pytest.approx(tuple(wilson))
    assert (seat.estimate.mean, seat.fair, seat.verdict) == (0.75, 0.5, "cannot-tell")
    assert seat.more_plays == math.ceil(1.96**2 * 0.25 / 0.1**2) - 12


@pytest.mark.parametrize(("wins", "losses", "verdict"), [(12, 0, "higher"), (60, 60, "same")])
def test_a_settled_question_needs_no_more_plays(wins, losses, verdict):
    seat = found([play(2, 1)] * wins + [play(1, 2)] * losses)["Seat 1 of 2"]
    assert (seat.verdict, seat.more_plays) == (verdict, 0)


def test_luck_alone_seldom_gets_a_verdict():
    rng = np.random.default_rng(1)
    logs = [[play(*rng.integers(9, size=4)) for _ in range(12)] for _ in range(200)]
    seats = [[one for one in find_all(log, 0.1) if one.group == "seat"] for log in logs]
    assert sum(any(one.verdict != "cannot-tell" for one in log) for log in seats) <= 10


def test_a_play_counts_once_however_many_rows_it_has():
    findings = found([play(5, 3, 1, factions="aab"), play(1, 2, 9, factions="aab")])
    assert (findings["a"].estimate.n, findings["a"].estimate.mean) == (2, 0.5)
    assert findings["a"].fair == pytest.approx(2 / 3)
    assert (findings["mean_score"].estimate.n, findings["mean_score"].estimate.mean) == (2, 3.5)


def test_tables_of_different_sizes_have_their_own_seats():
    findings = found([play(2, 1), play(1, 2, 3, 4)])
    assert (findings["Seat 1 of 2"].fair, findings["Seat 1 of 4"].fair) == (0.5, 0.25)
    assert findings["P0"].fair == 0.375


def test_copies_of_one_record_count_in_the_mean_but_prove_no_more():
    seat = found([play(2, 1, quantity=30), play(1, 2, quantity=10)])["Seat 1 of 2"]
    assert (seat.estimate.mean, seat.estimate.n, seat.verdict) == (0.75, 40, "cannot-tell")


def test_a_log_without_winners_has_no_win_shares():
    assert set(found([play(2, 1, winner=-1)] * 3)) == {"mean_score"}


def test_a_cooperative_game_that_was_always_lost_is_a_real_zero():
    findings = found([play(2, 1, winner=-1, cooperative=True)] * 3)
    assert (findings["win"].estimate.mean, findings["P0"].fair) == (0, None)


def test_the_lead_is_over_the_next_best_whichever_way_scores_run():
    assert found([play(9, 5, 1), play(4, 4, 1)])["margin"].estimate.mean == 2
    assert found([play(9, 5, 2, winner=2)])["margin"].estimate.mean == 3


def test_the_plays_needed_for_a_mean_allow_for_a_small_sample():
    # With a deviation of 10, t gives ±5.14 at 17 plays and ±4.97 at 18.
    assert plays_for_mean(10, 5) == 18


def test_a_change_between_versions_has_welchs_interval():
    before, after = [30, 42, 35, 50], [20, 22, 27]
    gap, chance = difference(Sample(False, before, [1] * 4), Sample(False, after, [1] * 3))
    welch = stats.ttest_ind(after, before, equal_var=False)
    assert (gap.low, gap.high, chance) == pytest.approx(
        (*welch.confidence_interval(), welch.pvalue)
    )


def test_versions_stand_side_by_side_in_the_order_played():
    new = [play(2, 1, version="b", date="2025-04-01", minutes=30 + n) for n in range(6)]
    old = [play(2, 1, version="a", date="2025-03-01", minutes=60 + n) for n in range(6)]
    versions = compare_versions(new + old, 0.1)
    changes = {change.name: change for change in versions.changes["b"]}
    assert list(versions.plays.items()) == [("a", 6), ("b", 6)]
    assert (changes["minutes"].estimate.mean, changes["minutes"].verdict) == (-30, "lower")
    assert changes["Seat 1 of 2 wins"].verdict == "cannot-tell"
    assert compare_versions(new, 0.1) is None
