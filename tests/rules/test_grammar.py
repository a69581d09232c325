"""The grammar rule's edits, in Python and C++, and its search on any text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinxext_opdoc.rules.grammar.search import find_mistakes

LONG = "Scale each of the rows that are given by"
MENDED = {
    "The the rows.": "The rows.",
    "Sum all the rows.. Keep the rest..": "Sum all the rows. Keep the rest.",
    f"{LONG} the\n    the factor.": f"{LONG}\n    the factor.",
    "One scale per per-axis group.": "One scale per-axis group.",
    "A array, or an `float`.": "An array, or a `float`.",
    "It will always returns more then two.": "It will always return more than two.",
    "Maybe be empty, and can be use to pad.": "May be empty, and can be used to pad.",
    "Pasted\xa0from\xa0the\xa0the\xa0web.": "Pasted\xa0from\xa0the\xa0web.",
    "Größe İ of the the rows.": "Größe İ of the rows.",
}
#: Each of these can be put right in more than one way.
LEFT = [
    "It it not sorted.",
    "Rows will passed on.",
    "Types an shapes.",
    "Return a another list.",
    "Sum a the rows.",
    "Types must be correspond to it.",
    "It not assume a shape.",
    "This methods returns a row.",
    "The table has be sorted.",
    "It can be tampered with with ease.",
]


def module(texts):
    return "".join(f'def f{n}():\n    """{text}"""\n' for n, text in enumerate(texts))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_a_slip_with_one_right_edit_is_mended(work, line_end):
    path = work.root / "ops.py"
    path.write_bytes(module([*MENDED, *LEFT]).replace("\n", line_end).encode())
    work.run("check", "--select=grammar", "--fix", "--unsafe-fixes")
    assert path.read_bytes().decode() == module([*MENDED.values(), *LEFT]).replace("\n", line_end)
    left = [finding["subject"] for finding in work.findings("--select=grammar")]
    assert left == ["it", "passed", "an", "a", "a", "correspond", "assume", "methods", "be", "with"]


def test_a_plural_that_qualifies_and_stops_that_elide_pass(work):
    texts = ["Read this options table.", "Draw on this axes.", "Sum rows, cells and so forth..."]
    work.write("ops.py", module([*texts, "Take it from first.. last.", "Sum rows, cells, etc.."]))
    assert work.findings("--select=grammar") == []


def test_an_operators_own_name_is_not_mended_as_an_article(work):
    work.write("ops.py", 'def A():\n    """A element of the ABCD matrix."""\n')
    assert [one["fixable"] for one in work.findings("--select=grammar")] == [False]


def test_a_coined_name_in_u_takes_either_article(work):
    work.write("ops.py", module(["Wrap a umask or an ulimit in a upsampled grid."]))
    (found,) = work.findings("--select=grammar")
    assert "'upsampled'" in found["message"]


def test_doxygen_and_registered_text_are_mended(work):
    source = """\
/**
 * @brief Blends each pair of the values that are in{}
 * the two inputs into {} image.
 */
REG_OP(Blend).OP_END_FACTORY_REG(Blend)

RELAY_REGISTER_OP("fold").describe("Folds {}rows.");
"""
    path = work.write("ops.cc", source.format(" the", "a", "the the "))
    assert work.run("check", "--select=grammar", "--fix").status == 0
    assert path.read_text(encoding="utf-8") == source.format("", "an", "the ")


PIECES = "a A an the The is not to will it and of per use uses used rows then more . , ( İ \0 - `"


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", "\n", ""]))))
def test_each_slip_is_placed_on_a_whole_word(parts):
    text = "".join(word + gap for word, gap in parts)
    for slip, _ in find_mistakes(text, text, ()):
        start, end = slip.span
        assert text[start:end].isalpha()
        assert not (text[start - 1 : start].isalpha() or text[end : end + 1].isalpha())
