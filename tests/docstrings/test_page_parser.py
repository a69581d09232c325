"""Whatever a page holds, its parts keep their offsets and its code is never prose."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.docstrings.pages import code_in, parse_page
from sphinxext_opdoc.model.docstring import NOT_PROSE
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.page_comments import ignored_in
from sphinxext_opdoc.rules.markup.detectors import markup_defects

SIGNS = (
    "word Authors é ` `` ``` ```` ~~~ ::: {note} {eval-rst} {code-cell} python :: note:: ==== ---"
    " code-block:: +---+ [ ]( ] ( ) < > `_ <!-- --> <pre> $$ $ :ref: {ref} https://a.example \\"
)
SPACED = "\n|\n|\n\n|\n   |\n    |\t| |\x0c|.. |>>> |* |1. |> |# |== ==|{% x %}|!!! a|opdoc: ignore"
PIECES = [*SIGNS.split(), *SPACED.split("|")]
SOUP = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
CODE = "secret = 1\n\nsecret += 2"
INDENTED = "    " + CODE.replace("\n\n", "\n\n    ")
FORMS = {
    Markup.REST: (
        ["Plain words.", "Plain\n=====", "* Plain\n* item", ".. note:: Plain words."],
        [f"So::\n\n{INDENTED}", f".. code-block:: python\n\n{INDENTED}"],
    ),
    Markup.MARKDOWN: (
        ["Plain words.", "# Plain", "- Plain\n- item", "```{note}\nPlain\n```", "> Plain"],
        [f"```python\n{CODE}\n```", f"So:\n\n{INDENTED}", f":::{{code-block}}\n{CODE}\n:::"],
    ),
}


def parsed(value, markup):
    return parse_page(Text.at(value, Place("page")), markup)


@pytest.mark.parametrize("markup", Markup)
@given(SOUP)
def test_any_text_keeps_its_offsets(markup, value):
    doc = parsed(value, markup)
    assert len(doc.prose) == len(value)
    assert all(new in (old, NOT_PROSE, " ", ";") for old, new in zip(value, doc.prose, strict=True))
    edges = [0, *(at for block in doc.verbatim for at in block.span), len(value)]
    assert edges == sorted(edges)
    spans = [one.span for one in (*doc.inline_code, *markup_defects(doc))]
    spans += [one.reach for one in ignored_in(doc) if one.reach]
    assert all(0 <= start <= end <= len(value) for start, end in spans)


@pytest.mark.parametrize("markup", Markup)
@given(st.data())
def test_code_and_prose_are_told_apart_in_any_order(markup, data):
    prose, code = FORMS[markup]
    parts = data.draw(st.lists(st.sampled_from(prose + code), max_size=8))
    value = "\n\n".join(parts) + "\n"
    doc = parsed(value, markup)
    assert code_in(value, markup) == [CODE for part in parts if part in code]
    assert (doc.prose.count("Plain"), "secret" in doc.prose) == (value.count("Plain"), False)
    assert not markup_defects(doc)
