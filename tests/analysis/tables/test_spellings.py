import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludometry.analysis.tables.dates import parse_dates
from ludometry.analysis.tables.numbers import decimal_mark, parse_number, parse_sum, spell

seeded = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[(text, 12) for text in ("12", " 12 ", "+12", "12.0", "12,00", "1.2E+01", "１２", "١٢")],
        *[(text, 1234.5) for text in ("1,234.5", "1.234,5", "1\u202f234,5", "1'234.5")],
        *[(text, -3) for text in ("−3", "(3)", "3-", "-$3", "-3 €")],
        *[(".5", 0.5), ("0,125", 0.125), ("1.234.567", 1234567), ("1,23,456", 123456)],
    ],
)
def test_a_number_is_read_in_any_spelling(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize(
    "text", ["", "-", "nan", "inf", "1e999", "1_000", "1,234", "1.234", "6,4,4", "1 2", "2²", "½"]
)
def test_what_is_no_number_or_could_be_two_is_none(text):
    assert parse_number(text) is None


def test_neighbours_settle_the_decimal_mark():
    assert parse_number("1,234", decimal_mark(["7", "2,5"])) == 1.234
    assert parse_number("1,234", decimal_mark(["7", "2.5"])) == 1234
    assert decimal_mark(["1,234", "7"]) == decimal_mark(["2,5", "2.5"]) == ""


@pytest.mark.parametrize(
    ("text", "total"),
    [
        *[("3+20-5", 18), ("3 + 20 +", 23), ("=-3+1,5", -1.5), ("1e+1+2", 12), ("0.1+0.2", 0.3)],
        *[(text, None) for text in ("9**9**9", "len('a')", "2025-03-06", "DNF", "+", "")],
    ],
)
def test_a_sum_is_added_up_and_code_is_not_run(text, total):
    assert parse_sum(text) == total


@seeded
@given(st.lists(st.integers(-999, 999), min_size=1, max_size=8))
def test_any_sum_of_whole_numbers_adds_up(numbers):
    assert parse_sum("".join(f"{number:+}" for number in numbers)) == sum(numbers)


@seeded
@given(st.integers(-(10**9), 10**9), st.integers(0, 5), st.sampled_from(["", ".", ","]))
def test_a_stored_number_reads_back_under_either_mark(digits, places, mark):
    assert parse_number(spell(digits / 10**places), mark) == digits / 10**places


@pytest.mark.parametrize(
    "text",
    [
        *("2025-03-13", "2025/3/13", "2025-03-13T19:10:00Z", "13.03.2025", "13/03/25", "3/13/2025"),
        *("13 Mar 2025", "Thursday, March 13th, 2025", "13-Mar-25", "45729", "2025年3月13日"),
    ],
)
def test_a_date_is_read_in_any_spelling(text):
    assert parse_dates([text]) == {text: "2025-03-13"}


def test_day_and_month_are_ordered_by_the_column_and_never_guessed():
    assert parse_dates(["03/06/2025", "03/13/2025"])["03/06/2025"] == "2025-03-06"
    assert parse_dates(["03/06/2025", "13/03/2025"])["03/06/2025"] == "2025-06-03"
    assert parse_dates(["03/06/2025"]) == {"03/06/2025": "03/06/2025"}
