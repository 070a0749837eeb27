"""Figures and tables as a person reads them."""

import pytest
from rich.console import Console

from ludometry.analysis.display.results import TextTable
from ludometry.analysis.display.wording import phrase, rounded, titled
from ludometry.analysis.stats.estimates import Estimate


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        (-0.028, -0.004, "-1.6 points (-2.8 to -0.4)"),
        (0.004, 0.028, "+1.6 points (+0.4 to +2.8)"),
        (0.008, 0.032, "+2 points (+1 to +3)"),
    ],
)
def test_a_difference_that_is_clear_of_zero_is_not_rounded_to_it(low, high, words):
    assert phrase(Estimate((low + high) / 2, low, high, 0.006, 100), True, True) == words


@pytest.mark.parametrize(
    ("low", "high", "share", "signed", "words"),
    [
        (0.7714, 0.7726, False, False, "0.77 (0.77 to 0.78)"),
        (-16.61, -16.51, False, False, "-16.6 (-16.7 to -16.5)"),
        (0.0692, 0.0701, True, False, "7.0% (6.9 to 7.1%)"),
        (0.0, 0.00002, True, False, "0.0% (0.0 to 0.1%)"),
        (0.00315, 0.00317, False, False, "0.0032 (0.0031 to 0.0032)"),
        (0.00011, 0.00029, True, True, "+0.02 points (+0.01 to +0.03)"),
        (0.42, 0.58, True, False, "50% (42 to 58%)"),
    ],
)
def test_a_sentence_drops_useless_digits_and_never_narrows_an_interval(
    low, high, share, signed, words
):
    assert rounded(Estimate((low + high) / 2, low, high, 0.1, 100), share, signed) == words


def test_a_narrow_table_keeps_its_title_on_one_line(capsys):
    Console(width=100).print(TextTable("plays.csv: a row per player", ["Column"], [["Won"]]))
    assert "plays.csv: a row per player" in capsys.readouterr().out


def test_a_name_becomes_a_heading():
    assert [titled(name) for name in ("just_waste", "co2")] == ["Just waste", "CO2"]
