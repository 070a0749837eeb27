"""Figures and tables as a person reads them."""

import pytest
from rich.console import Console

from ludometry.analysis.estimates import Estimate
from ludometry.analysis.results import Table
from ludometry.analysis.wording import phrase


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


def test_a_narrow_table_keeps_its_title_on_one_line(capsys):
    Console(width=100).print(Table("plays.csv: a row per player", ["Column"], [["Won"]]))
    assert "plays.csv: a row per player" in capsys.readouterr().out
