"""What holds for any text: no exception, every position inside the source, fixes converge."""

import ast
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinxext_opdoc.engine.fixes.splicing import apply_fixes
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.languages import language_of
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.python.runtime.described import Described, DescribedReader
from sphinxext_opdoc.settings.schema import Settings

WORDS = ["Calcualte", "`dta`", "Default is 2.", "é", "(", "`", "::", "\t", "TODO", ""]
PYTHON_LINES = [
    *("Parameters\n    ----------", "Parameters\n    ---", "Return\n    ------", "Args:", "Args"),
    *("data : list, optional", "widht : int", "width: int", "fill : float", "data, fill : str"),
    *("    data (int): A.", "    fill (str, required):", ":param width: A.", ":param data:"),
    *(":type data: int", ">>> pad(size=1)", "pad(width, data)", "\\n", "\\", "    Text", ""),
]
COMMENT_LINES = [
    *("@brief", "@par Inputs:", "@par Attributes:", "Two inputs:", "@li data: A tensor."),
    *("@li widht: An optional tensor.", "@li width:", "@li fill: A required int.", "\\n", ""),
]
PROSE_LINES = [
    *("Args:", "    fill: One of 'a' or", "    fill (str): If None (default), 1", "        - 'b':"),
    *("    width ({1, 2}, default=", "Returns:", "    A tuple (a, b", "Same as ``pad(1,"),
    *(".. note:", ".. math::", "func:`pad`", ":func:pad", "``a`", "[a](http://b.c", "```", "* a"),
    *(">>> pad(fil=1", "... 2)", ">> x", "a apple", "of of", "can used", "more then", ""),
]
#: By file name, the code before and after a text.
FRAMES = {
    "ops.py": ('def pad(data, width, fill=0.5):\n    r"""', '"""\n    return "Calcualte"\n'),
    "markdown.py": ("# ```\n" * 20 + 'def pad(data, width, fill=0.5):\n    """', '"""\n'),
    "ops.pyi": ('@overload\ndef pad(data, width, fill: float = ...) -> int:\n    """', '"""\n'),
    "ops.pyx": ('cpdef pad(int *data, width, float fill=0.5):\n    """', '"""\n    <int>data\n'),
    "binding.cc": (
        'NB_MODULE(ops, m) { m.def("pad", &pad, "data"_a, "width"_a, "fill"_a = 0.5, R"doc(',
        ')doc"); }',
    ),
    "schema.cc": (
        'ONNX_OPERATOR_SET_SCHEMA(Pad, 1, OpSchema().Attr("fill", R"doc(',
        ')doc", AttributeProto::FLOAT, 0.5f));',
    ),
    "opdef.cc": ('OpDef("pad", "Pad it.").arg("data", R"doc(', ')doc");'),
}
SIGNATURE_PIECES = [*"[](),,*/=: ", "text", "widht", "width=3", "**more", "...", "'a,'", "self"]
CALLS = [
    *('.describe("§")', '.describe(R"(§\n§)")', '.add_argument("data", "NDArray", "§")'),
    *('.add_argument("", "int", "§\\n" "§")', ".set_num_inputs(3)", ".describe(TEXT)", "\n"),
]


def lines_of(choices):
    line = st.tuples(st.sampled_from(choices), st.just("") | st.sampled_from(WORDS))
    return st.lists(line, max_size=14)


def checked(path, content):
    workspace = Workspace(Settings(hints=True))
    workspace.lay_over(path, content)
    findings = workspace.check(workspace.walk([path])).findings
    lines = content.decode().split("\n")
    for finding in findings:
        assert finding.rule != "unreadable", finding
        for place in (finding.place, *(edit.place for edit in finding.fix)):
            for line, column in (place[1:3], place[3:] if place.end_line else (1, 1)):
                assert line >= 1 and 1 <= column <= len(lines[line - 1]) + 1, finding
    return findings


def mended(name, source):
    path, content = Path("/absent", name).resolve(), source.encode()
    for _ in range(12):
        content, count = apply_fixes(language_of(path), content, checked(path, content))
        if not count:
            return content.decode()
    raise AssertionError("the fixes do not converge")


@settings(max_examples=60)
@given(lines_of(PYTHON_LINES))
def test_fixes_to_any_docstring_converge_and_leave_the_code(lines):
    doc = "".join(f"{line} {word}".rstrip(" ") + "\n    " for line, word in lines)
    head, tail = 'def pad(data, width, fill=0.5):\n    r"""', '"""\n    return "Calcualte"\n'
    result = mended("ops.py", head + doc + tail)
    assert result.startswith(head) and result.endswith(tail)
    assert len(ast.parse(result).body[0].body) == 2


@pytest.mark.parametrize("name", FRAMES)
@settings(max_examples=25)
@given(lines_of(PROSE_LINES))
def test_fixes_to_any_prose_converge_in_each_kind_of_file(name, lines):
    doc = "".join(f"\n    {line} {word}".rstrip(" ") for line, word in lines)
    head, tail = FRAMES[name]
    result = mended(name, f"{head}Calcualte it.\n{doc}\n    {tail}")
    assert result.startswith(head) and result.endswith(tail)


@given(st.lists(st.sampled_from(SIGNATURE_PIECES), max_size=8))
def test_any_written_signature_is_judged_or_counted(pieces):
    line = f"wrap({''.join(pieces)})"
    workspace, reading = Workspace(Settings(hints=True)), Reading(rendered=True)
    reader = DescribedReader(workspace.live_reader(), SourceFiles(workspace.sources))
    texts = [Text.at(line, Place("api.rst"))]
    reading.add(reader.read(Described("textwrap", "wrap", texts, frozenset(), False, False)))
    report = workspace.judge(reading)
    assert [*report.checked, *(skip.name for skip in report.skipped)] == ["py:textwrap.wrap"]
    for finding in report.findings:
        assert (finding.rule, finding.line) == ("signature-line", 1)
        assert (
            line.startswith(finding.subject, finding.place.column - 1) or finding.place.column == 1
        )


@settings(max_examples=60)
@given(lines_of(COMMENT_LINES))
def test_fixes_to_any_comment_converge_and_leave_the_code(lines):
    comment = "".join(f"* {line} {word}\n" for line, word in lines)
    code = "*/\nREG_OP(Pad).INPUT(data, T).INPUT(width, T).ATTR(fill, Int, 1)"
    code += ".OP_END_FACTORY_REG(Pad)"
    assert mended("ops.h", f"/**\n{comment}{code}").endswith(code)


@settings(max_examples=60)
@given(lines_of(CALLS))
def test_fixes_to_any_registration_converge(calls):
    chain = "".join(call.replace("§", word) for call, word in calls)
    mended("ops.cc", f'#define TEXT "Calcualte it."\nNNVM_REGISTER_OP(pad){chain};')


@given(st.lists(st.integers(0, 3000), min_size=1, max_size=8), st.data())
def test_a_position_is_exact_however_long_the_text(lengths, data):
    value = "".join("a" * length + "\n" for length in lengths)
    offset = data.draw(st.integers(0, len(value)))
    above = value[:offset].split("\n")
    place = Place("ops.py", len(above), len(above[-1]) + 1)
    assert Text.at(value, Place("ops.py")).position(offset) == place
