"""The docstring parser, against the renderers' own parsers and against arbitrary text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpydoc.docscrape import NumpyDocString
from sphinx.ext.napoleon import Config, GoogleDocstring, NumpyDocstring

from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.model.docstring import NOT_PROSE, Style
from sphinxext_opdoc.model.sections import Renderer
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile
from sphinxext_opdoc.rules.section_format.detectors import section_defects


def parse(value):
    return parse_docstring(Text.at(value, Place("ops.py")))


def entries(doc):
    return [
        (", ".join(n.text for n in e.names), doc[e.type], " ".join(doc[e.description].split()))
        for e in doc.parameter_entries
    ]


def napoleon_entries(converter, value):
    text = str(converter(value, Config(napoleon_use_param=True)))
    types = dict(re.findall(r"^:type (\w+): (.*)$", text, re.MULTILINE))
    found = re.findall(r"^:param (\w+):(.*(?:\n +.*)*)", text, re.MULTILINE)
    return [(name, types.get(name, ""), " ".join(said.split())) for name, said in found]


sentences = st.lists(st.sampled_from(["the", "axis", "`x`", "(see above)", "1.5"]), min_size=1)
well_formed = st.lists(
    st.tuples(
        st.from_regex(r"[a-z][a-z0-9]{0,6}", fullmatch=True),
        st.sampled_from(["", "int", "tuple(int, int), optional", ":class:`Tensor`", "{'a', 'b'}"]),
        st.lists(sentences.map(" ".join), min_size=1, max_size=3),
    ),
    min_size=1,
    max_size=5,
    unique_by=lambda entry: entry[0],
)


@given(well_formed)
def test_numpy_entries_are_those_of_numpydoc_and_napoleon(listed):
    body = "".join(
        f"{name}{' : ' * bool(kind)}{kind}\n" + "".join(f"    {line}\n" for line in lines)
        for name, kind, lines in listed
    )
    value = f"Sum up.\n\nParameters\n----------\n{body}\nReturns\n-------\nint\n    The sum.\n"
    doc = parse(value)
    theirs = [(p.name, p.type, " ".join(p.desc)) for p in NumpyDocString(value)["Parameters"]]
    assert entries(doc) == theirs == napoleon_entries(NumpyDocstring, value)
    assert (doc.style, section_defects(doc)) == (Style.NUMPY, ())


@given(well_formed)
def test_google_entries_and_their_fields_are_those_of_napoleon(listed):
    body = "".join(
        f"    {name}{f' ({kind})' * bool(kind)}: " + "\n        ".join(lines) + "\n"
        for name, kind, lines in listed
    )
    value = f"Sum up.\n\nArgs:\n{body}\nReturns:\n    int: The sum.\n"
    google, fields = parse(value), parse(str(GoogleDocstring(value)))
    assert entries(google) == entries(fields) == napoleon_entries(GoogleDocstring, value)
    assert (google.style, fields.style) == (Style.GOOGLE, Style.FIELDS)
    assert section_defects(google) == section_defects(fields) == ()


PIECES = ["Parameters", "Returns", "Args:", "See Also", "----------", "--", "\n", "\n\n", "\n    "]
PIECES += ["x", " : ", ":", ":param ", "(", ")", "[", "`", "``", "::", ">>> ", ",", "*", "\t", "é"]
PIECES += [".. math::", "%(a)s", "\\", "$", " ", "f(", "="]
soup = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(soup)
def test_any_text_parses_and_every_span_lies_inside_it(value):
    doc = parse(value)
    spans = [doc.summary, *doc.code_blocks, *(d.span for d in section_defects(doc))]
    for section in doc.sections:
        spans += [section.heading, section.body]
        for entry in section.entries:
            spans += [entry.span, entry.type, entry.description, *(n.span for n in entry.names)]
    assert len(doc.prose) == len(value)
    assert all(0 <= span.start <= span.end <= len(value) for span in spans)


@given(
    st.sampled_from(["", "r"]),
    st.lists(st.sampled_from(["é", " ", "\n", "\\\n", "\\n", "\\rho", "\\x41", "\\d", '""" """'])),
)
@pytest.mark.filterwarnings("ignore")
def test_a_word_is_placed_exactly_after_any_escapes(prefix, pieces):
    source = f'(\n  {prefix}"""{"".join(pieces)} WORD""")'
    lines = source.split("\n")
    file = ParsedFile("ops.py", source)
    text = file.text_of(file.tree.body[0].value)
    place = text.position(text.value.index("WORD"))
    assert lines[place.line - 1][place.column - 1 :].startswith("WORD")


BOTH = set(Renderer)
ENTRY = "x : int\n    A value.\n"


@pytest.mark.parametrize(
    ("value", "breaks"),
    [
        (f"Sum.\nParameters\n----------\n{ENTRY}", BOTH),
        (f"Sum.\n\nParameters\n----------\n{ENTRY}Returns\n-------\nint\n", {Renderer.NUMPYDOC}),
        (f"Sum.\n\nParameters\n-----\n{ENTRY}", {Renderer.NUMPYDOC}),
        (f"Sum.\n\nParameters\n\n----------\n{ENTRY}", BOTH),
        (f"Sum.\n\nParameters:\n----------\n{ENTRY}", BOTH),
        (f"Sum.\n\nParameters\n----–-----\n{ENTRY}", BOTH),
        (f"Sum.\n\nParamters\n---------\n{ENTRY}", BOTH),
        (f"Sum.\n\nParams\n------\n{ENTRY}", {Renderer.NUMPYDOC}),
        (f"Sum.\n\nParameters\n{ENTRY}", BOTH),
        (f"Sum.\n\nParameters\n----------\n{ENTRY}which runs on.\n", BOTH),
        (
            f"Sum.\n\nParameters\n----------\n{ENTRY}\nSee Also\n--------\nAll of it.",
            {Renderer.NUMPYDOC},
        ),
        ("Sum.\n\nParameters\n----------\nx: int\n    A value.\n", set()),
        ("Sum.\nArgs:\n    x: A value.\n", BOTH),
        ("Sum.\n\nArgs:\nx: A value.\n", BOTH),
        ("Sum.\n\nArgs:\n    x: A value.\n\n    Returns:\n        The sum.\n", BOTH),
        ("Sum.\n:param x: A value.\n", BOTH),
        ("Sum.\n\n:param x A value.\n", BOTH),
    ],
)
def test_a_broken_docstring_has_one_defect_and_its_entries_are_recovered(value, breaks):
    doc = parse(value)
    assert [set(defect.breaks) for defect in section_defects(doc)] == [breaks]
    assert doc.documented_names == {"x"}


def test_prose_is_told_from_code_maths_and_examples():
    doc = parse(
        "one ``code`` two :math:`code` three $code$ https://code.example four::\n\n    code\n\n"
        ".. math:: code\n\n.. note:: five\n\n>>> code\ncode\n\nArgs:\n    code (code): six\n"
    )
    words = re.findall(r"\w+", doc.prose.replace(NOT_PROSE, " "))
    assert words == ["one", "two", "three", "four", "five", "six"]


def test_a_docstring_shown_as_an_example_is_not_parsed():
    doc = parse(
        "Write this::\n\n    Parameters\n    ----------\n    y : int\n\n    :param z: No.\nEnd."
    )
    assert doc.sections == section_defects(doc) == ()


NAMESAKES = '''
def look_up(name, rtype="A"):
    """Ask for a record.

    :param name: The host.
    :type name: str
    :param rtype: The kind of record.
    :type rtype: str
    :returns: The answers.
    :rtype: list
    """
    return [name, rtype]


class Hosts:
    """Some hosts.

    :param names: Parted by commas.
    :type names: str
    :ivar names: One by one.
    :vartype names: list
    """

    def __init__(self, names: str):
        self.names = names.split(",")
'''


def test_each_type_field_goes_to_its_own_entry(work):
    work.write("ops.py", NAMESAKES)
    assert work.places() == []
    work.edit("ops.py", ":type rtype: str", ":type rtype: bool")
    work.edit("ops.py", ":type names: str", ":type names: int")
    lines = [work.line_of("ops.py", text) for text in (":type rtype:", ":type names:")]
    assert work.places() == [("ops.py", line, "wrong-type") for line in lines]
