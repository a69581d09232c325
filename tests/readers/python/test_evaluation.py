"""The interpreter gives what Python gives, with each character at its place in the source."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.omissions import Skip
from sphinxext_opdoc.readers.python.attached.reader import ModuleReader
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.sources import Sources

HEAD = """\
import inspect, re, textwrap
WORD = "pleated"
PARTS = {"sheet": "the rows", "edge": "a margin"}
def split_entries(text):
    pieces = [one.strip() for one in re.compile(r"\\n\\s{2}(?!\\s)").split(text)]
    return {one.split(" ")[0]: one for one in pieces if len(one) > 0}
def merged(*tables):
    return {key: table[key] for table in tables for key in table}
def listing(*names, last=None):
    lines = []
    for name in names:
        if name.startswith("_"):
            continue
        lines.append(f"- {name}")
    if last is not None:
        lines += [last]
    return "\\n".join(lines)
"""


def worked_out(folder, source):
    store = Store()
    store.lay_over(folder / "ops.py", source.encode())
    reader = ModuleReader(SourceFiles(Sources(store)))
    (found,) = reader.attached.of(reader.files.get(folder / "ops.py"))
    return found


def assert_as_python_has_it(folder, setup, expression):
    source = f"{HEAD}{setup}\nset_doc('fold', {expression})\n"
    texts = []
    exec(source, {"set_doc": lambda _, text: texts.append(text)})
    text, lines = worked_out(folder, source).text, source.split("\n")
    assert [text.value] == texts
    for offset, character in enumerate(text.value):
        if character.isalnum():
            _, line, column, *_ = text.position(offset)
            assert lines[line - 1][column - 1] == character


@pytest.mark.parametrize(
    "expression",
    [
        '"Fold it " + WORD + " twice"',
        '"Fold {sheet} by {{edge}}".format(**PARTS) + " and {edge}"',
        '"Fold {} to {}, {other}".format(WORD, "half", other="then rest")',
        '"Fold %s to 5%% of %s" % (WORD, "it")',
        '"Fold %(sheet)s once" % PARTS',
        'f"Fold {WORD}\\tin {{two}} " f\'by {PARTS["edge"]}\' " now"',
        'rf"""Fold \\alpha\n  {WORD} twice"""',
        '"Fold $WHAT twice".replace("$WHAT", PARTS["sheet"])',
        'textwrap.dedent("""\n    Fold it.\n\n      Then rest.\n    """).strip()',
        'inspect.cleandoc("""Fold it.\n\n    Then rest.\n    """)',
        'textwrap.indent("Fold it.\\n\\nThen rest.", "  ")',
        're.sub(r"<\\w+>", WORD, "Fold <this> twice")',
        '"{rows} {edge}".format(**merged(PARTS, split_entries("""\n  rows (a): b\n     c""")))',
        'listing("fold it", "_hidden", "trim it", last="and rest")',
        '"Fold it twice"[5:] if WORD in ("plain", "pleated") else "Not this"',
    ],
)
def test_an_expression(tmp_path, expression):
    assert_as_python_has_it(tmp_path, "", expression)


def test_a_name_has_the_value_of_its_time(tmp_path):
    setup = """
        first = "Fold {sheet} " + WORD
        early = first.format(**PARTS)
        WORD = "flat"
        PARTS["sheet"] = "the page"
        PARTS.update(edge="no edge")
    """
    expression = '" ".join([WORD, "{sheet} {edge}".format(**PARTS), early])'
    assert_as_python_has_it(tmp_path, textwrap.dedent(setup), expression)


LITERALS = st.text("ab \n\t\\'\"{}%é", max_size=8).map(lambda text: repr(f"x y{text}z"))
EXPRESSIONS = st.recursive(
    LITERALS,
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                "({} + {})",
                "'p {{}} {{{{q}}}} {{}}'.format({}, {})",
                "('p %s %% %s' % ({}, {}))",
                "{}.replace('a', {})",
                "{1}.join({0}.split('b'))",
                "textwrap.dedent('  ' + {} + {}).strip()",
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=4,
)


@given(expression=EXPRESSIONS)
def test_any_mixture(tmp_path_factory, expression):
    assert_as_python_has_it(tmp_path_factory.getbasetemp(), "", expression)


@pytest.mark.parametrize(
    "body",
    [
        "return grow(text) + grow(text)",
        "for _ in range(99):\n        text = text + text\n    return text",
        "return ''.join(text for a in range(9999) for b in range(9999) if not b)",
        "return re.sub('(a+)+$', 'b', 'a' * 99 + '!')",
        "while text:\n        text += 'a'\n    return text",
        "if open('flag'):\n        return 'One text.'\n    return text",
        "if open('flag'):\n        text = 'One text.'\n    return text",
    ],
)
def test_what_has_no_end_or_no_one_answer_is_skipped(tmp_path, body):
    source = f"import re\ndef grow(text):\n    {body}\nset_doc('fold', grow('Fold it.'))\n"
    assert isinstance(worked_out(tmp_path, source), Skip)
