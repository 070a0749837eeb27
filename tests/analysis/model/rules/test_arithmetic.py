import pytest

from ludometry.analysis.model.rules.arithmetic import evaluate


@pytest.mark.parametrize(
    ("text", "value"),
    [("size ^ 2", 25), ("1 + 2 * size^2", 51), ("2^-1", 0.5), ("mark == 'a^b'", True)],
)
def test_a_caret_is_a_power(text, value):
    assert evaluate(text, {"size": 5, "mark": "a^b"}) == value
