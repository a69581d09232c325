"""Fuzz the docstring parsers, the C++ reader or the fixer with atheris.

    python benchmarks/fuzz.py {docstrings,cpp,fixer} CORPUS_FOLDER -max_total_time=600

Further arguments go to libFuzzer. An input that fails or stalls is saved in the working folder;
give that file in place of the folder to run it again.
"""

from __future__ import annotations

import ast
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["sphinxext_opdoc"]):
    from sphinxext_opdoc.docstrings.described import Item, assemble
    from sphinxext_opdoc.docstrings.doxygen import parse_doxygen
    from sphinxext_opdoc.docstrings.python import parse_docstring
    from sphinxext_opdoc.engine.edits import apply_fixes
    from sphinxext_opdoc.engine.workspace import Workspace
    from sphinxext_opdoc.model.finding import Finding
    from sphinxext_opdoc.model.signature import Parameter, Signature
    from sphinxext_opdoc.model.text import Place, Span, Text
    from sphinxext_opdoc.readers.cpp.tokens import CppFile, tokenize
    from sphinxext_opdoc.readers.languages import language_of
    from sphinxext_opdoc.settings.schema import Settings

SETTINGS = Settings(hints=True)
PYTHON, CPP = Path("/absent/ops.py"), Path("/absent/ops.cc")
SIGNATURE = Signature(tuple(map(Parameter, ("data", "width", "fill"))))
MOST_ROUNDS = 12

DOCSTRINGS = (
    """Calcualte a border around `dta`.
    Parameters
    -----
    widht : int, optional
        How far it reaches. Must be positive.
    data, *rest : {'a', 'b'} or list of int
        The the values, see :func:`ops.pad` and :math:`x^2`.
    fill : float, required
        Default is 0.25.

    Return
    ------
    list

    Examples
    --------
    >>> pad([1], size=2)
    [1]
    """,
    """pad(data, width[, fill=1]) -> list

    Args:
        data (list[int]): The minimum.
        data (str, optional): The maximum (default: ``None``).
      fil: One of "a" or "b". Defaults to -1.
        **kwargs: %(shared)s

    Raises:
        ValueError: If ``wide`` is 0::

            pad(1)
    """,
    """Pad it.

    :param int widht: How far.
    :param data: The values.
    :type data: bool
    :param fill What it holds, default 2.
    :returns: A list.
    :rtype: None

    .. code-block:: python

        pad(data=1)
    """,
)
REGISTRIES = (
    """namespace ge {
/**
* @brief Pads a tensr. \\n
* @par Inputs:
* Two inputs, including:
* @li data: A tensor of type float16 or int8.
* @li widht, fill: An optional int. Defaults to "2". @f$ x @f$
* @par Outputs:
* y: Same shape as "x".
*/
// opdoc: ignore[typo]
REG_OP(Pad).INPUT(data, TensorType({DT_FLOAT})).OUTPUT(y, "T").DATATYPE(T, TensorType::ALL())
#if 0
#else
  .ATTR(width, ListInt, {1, -2}).REQUIRED_ATTR(fill, Float)
#endif
  .OP_END_FACTORY_REG(Pad)
}""",
    """struct PadParam {
  dmlc::optional<int> width;
  DMLC_DECLARE_PARAMETER(PadParam) {
    DMLC_DECLARE_FIELD(width).set_default(1).add_enum("one", 1).describe("Default is 2.");
  }
};
#define UNARY(name, ...) NNVM_REGISTER_OP(_##name) \\
  .set_num_inputs(2).add_alias(#name).add_argument("data", "NDArray[]", __VA_ARGS__)
UNARY(pad, "The\\n" "vlaues").describe(R"code(Pad ``dta``.

- **data**: In.
- **out**: Out.
)code" ADD_FILELINE).set_attr_parser(Parser<PadParam>).add_arguments(PadParam::__FIELDS__());""",
    """TVM_DECLARE_ATTRS(PadAttrs, "pad") { TVM_ATTR_FIELD(fill).set_default(0.5f).describe("A"); }
refl::ObjectDef<Cut>().def_ro("axis", &Cut::axis, "Where.", refl::DefaultValue(Array<int>({1})));
RELAY_REGISTER_OP("nn.pad").describe("One.").describe("Two.").set_num_inputs(1)
    .add_argument("data", "Tensor", "").set_attrs_type<PadAttrs>();""",
)


def spans_in(value: object) -> Iterator[Span]:
    if isinstance(value, Span):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from spans_in(part)


def fuzz_docstrings(data: bytes) -> None:
    place = Place("ops.py")
    text = Text.at(data.decode("utf-8", "replace"), place)
    items = [Item(p, Text.at(p.name, place), text, False) for p in SIGNATURE.parameters[:1]]
    for doc in (
        parse_docstring(text),
        parse_doxygen(text, SIGNATURE),
        assemble(text, False, items, None, place),
    ):
        length = len(doc.text.value)
        assert len(doc.prose) == length
        for span in spans_in(tuple(vars(doc).values())):
            assert 0 <= span.start <= length and 0 <= span.end <= length, span


def checked(path: Path, content: bytes) -> list[Finding]:
    workspace = Workspace(SETTINGS)
    workspace.lay_over(path, content)
    findings = workspace.check(workspace.walk([path])).findings
    lines = workspace.sources.lines(path)
    for finding in findings:
        assert " raised " not in finding.message, finding
        for place in (finding.place, *(edit.place for edit in finding.fix)):
            for line, column in (place[1:3], place[3:] if place.end_line else (1, 1)):
                assert 1 <= line <= len(lines), finding
                assert 1 <= column <= len(lines[line - 1]) + 1, finding
    return findings


def mended(path: Path, content: bytes) -> bytes:
    for _ in range(MOST_ROUNDS):
        findings = [finding for finding in checked(path, content) if finding.fix]
        content, count = (
            apply_fixes(language_of(path), content, findings) if findings else (content, 0)
        )
        if not count:
            return content
    raise AssertionError("the fixes do not converge")


def fuzz_cpp(data: bytes) -> None:
    content = data.replace(b"\0", b" ") + b"\n"
    file = CppFile(str(CPP), lambda: language_of(CPP).decode(content))
    end = 0
    for token in tokenize(file):
        assert end <= token.offset < token.offset + len(token.text) <= len(file.text)
        end = token.offset + len(token.text)
    mended(CPP, content)


def code_of(content: bytes) -> str:
    tree = ast.parse(content)
    function = tree.body[0]
    assert isinstance(function, ast.FunctionDef) and ast.get_docstring(function) is not None
    del function.body[0]
    return ast.dump(tree)


def fuzz_fixer(data: bytes) -> None:
    text = data.decode("utf-8", "replace").replace('"""', "'''").replace("\0", " ")
    head = "def pad(data: list, width: int, fill=0.5, *rest, mode='edge'):"
    content = f'{head}\n    """{text} """\n    return data + ["Calcualte"]\n'.encode()
    try:
        code = code_of(content)
    except SyntaxError:  # A broken escape.
        return
    assert code_of(mended(PYTHON, content)) == code


TARGETS = {
    "docstrings": (fuzz_docstrings, (*DOCSTRINGS, REGISTRIES[0])),
    "cpp": (fuzz_cpp, REGISTRIES),
    "fixer": (fuzz_fixer, DOCSTRINGS),
}


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    target, seeds = TARGETS[sys.argv[1]]
    corpus = Path(sys.argv[2])
    if not corpus.is_file():
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    warnings.simplefilter("ignore")
    defaults = ["-timeout=10", "-max_len=2048", "-rss_limit_mb=2048", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], *defaults, *sys.argv[2:]], target)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
