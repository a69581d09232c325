"""The reader of types."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.model.type_words import members_of

PIECES = ["int", "tuple", "Optional", "Union", "a.B", " of ", " or ", "...", *"[](),|'` "]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Optional[Union[int, 'Grid']]", [("int", "int", 0), ("Grid", "", 0)]),
        ("t.Tuple[int, dict[str, int]] | None", [("t.Tuple", "tuple", 2)]),
        ("tuple[int, ...]", [("tuple", "tuple", 0)]),
        (":class:`~numpy.ndarray`, optional", [("numpy.ndarray", "array", 0)]),
        ("np.random.Generator", [("np.random.Generator", "", 0)]),
        ("list of int or str", [("list", "list", 0), ("", "", 0)]),
    ],
)
def test_members(written, expected):
    assert [(one.name, one.kind, one.length) for one in members_of(written)] == expected


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_a_length_is_that_of_a_tuples_items(written):
    for member in members_of(written):
        assert not member.length or (member.kind, member.length) == ("tuple", len(member.items))
