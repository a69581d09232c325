from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import TextDocumentContentChangePartial
from pygls.workspace import PositionCodec, TextDocument

from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.server.buffers import Buffer, Drift

TEXTS = st.lists(st.sampled_from(["a", "b", " ", "😀", "é", "\n", "\r\n"]), max_size=25).map(
    "".join
)


def buffer(text):
    return Buffer("file:///ops.py", Path("/ops.py"), text, PositionCodec())


@given(TEXTS, TEXTS)
def test_edits_turn_one_text_into_the_other(old, new):
    document = TextDocument("file:///ops.py", old + "end")
    for edit in reversed(buffer(old + "end").edits_to(new + "end")):
        document.apply_change(TextDocumentContentChangePartial(edit.range, edit.new_text))
    assert document.source == new + "end"


@given(TEXTS, TEXTS, st.integers(1, 9), st.integers(1, 9))
def test_a_drifted_range_lies_in_the_new_text(old, new, line, column):
    found = Drift(buffer(old), buffer(new)).range_of(Place("/ops.py", line, column))
    assert found.start <= found.end <= buffer(new).position(len(new))
