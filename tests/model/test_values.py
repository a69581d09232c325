"""Values, as prose and code write them."""

import pytest

from sphinxext_opdoc.model.values import evaluate


@pytest.mark.parametrize(
    ("text", "value"),
    [("2*10^3", 2000), ("'^'", "^"), ('"^a"', "^a"), ("('^', 2^3, 'v')", ("^", 8, "v"))],
)
def test_a_caret_is_a_power_only_outside_strings(text, value):
    assert evaluate(text) == value
