"""Of the branches of an ``#if`` within one expression, one is read."""

import pytest

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.readers.cpp.tree import read_registries
from sphinxext_opdoc.readers.sources import Sources

BRANCHES = """
#if {}
"First."
#elif WIDE
"Second."
#else
"Third."
#endif
"""
BINDING = 'PYBIND11_MODULE(paper, m) { m.def("fold", &fold, %s); }'
SCHEMA = "const char* kText = %s;\nONNX_OPERATOR_SET_SCHEMA(Fold, 1, OpSchema().SetDoc(kText));"


@pytest.mark.parametrize("source", [BINDING, SCHEMA], ids=["binding", "schema"])
@pytest.mark.parametrize(("condition", "text"), [("NARROW", "First."), ("0", "Second.")])
def test_the_first_that_may_hold_is_read(work, source, condition, text):
    path = work.write("fold.cc", source % BRANCHES.format(condition))
    (op,) = read_registries(Sources(Store()), [path]).operators
    assert op.doc.text.value.strip() == text
