"""Fuzz one of the parsers, or the fixer, with atheris.

    pip install atheris
    python benchmarks/fuzz.py TARGET CORPUS_FOLDER -max_total_time=600

Put real texts in the folder to start from those too. Further arguments go to libFuzzer. An input
that fails or stalls is saved in the working folder; give that file in place of the folder to run
it again. The targets that read a whole file also fix it.
"""

from __future__ import annotations

import ast
import importlib
import pkgutil
import random
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import atheris
import fuzz_seeds as seeds

with atheris.instrument_imports(include=["sphinxext_opdoc"]):
    from sphinxext_opdoc import readers
    from sphinxext_opdoc.analysis.claims.choices import listed_choices
    from sphinxext_opdoc.analysis.claims.defaults import stated_defaults
    from sphinxext_opdoc.analysis.claims.markers import find_marker
    from sphinxext_opdoc.analysis.claims.shapes import read_shapes
    from sphinxext_opdoc.docstrings.python import parse_docstring
    from sphinxext_opdoc.docstrings.registered.described import Item, assemble
    from sphinxext_opdoc.docstrings.registered.doxygen import parse_doxygen
    from sphinxext_opdoc.engine.fixes.splicing import apply_fixes
    from sphinxext_opdoc.engine.workspace import Workspace
    from sphinxext_opdoc.model.finding import Finding
    from sphinxext_opdoc.model.reading import Reading
    from sphinxext_opdoc.model.report import Report
    from sphinxext_opdoc.model.signature import Parameter, Signature
    from sphinxext_opdoc.model.text import Place, Span, Text
    from sphinxext_opdoc.readers.cpp.tokens import CppFile, tokenize
    from sphinxext_opdoc.readers.languages import READ_ERRORS, language_of
    from sphinxext_opdoc.readers.python.linking.files import SourceFiles
    from sphinxext_opdoc.readers.python.runtime.described import Described, DescribedReader
    from sphinxext_opdoc.rules.markup.detectors import markup_defects
    from sphinxext_opdoc.settings.schema import Settings

    # What opdoc imports on demand would come too late to be instrumented.
    importlib.import_module("sphinxext_opdoc.engine.judging.judge")
    for module in pkgutil.walk_packages(readers.__path__, f"{readers.__name__}."):
        importlib.import_module(module.name)

SETTINGS = Settings(hints=True)
SITE = Workspace(SETTINGS)  # Kept, so that the described objects' source is read once.
PYTHON, STUB, CYTHON, CPP = (Path(f"/absent/ops.{end}") for end in ("py", "pyi", "pyx", "cc"))
REST, MARKDOWN, NOTEBOOK = (Path(f"/absent/guide.{end}") for end in ("rst", "md", "ipynb"))
SCRIPT = Path("/absent/examples/tour.py")
SIGNATURE = Signature(tuple(map(Parameter, ("data", "width", "fill"))))
HEAD = "def pad(data: list, width: int, fill=0.5, *rest, mode='edge'):"
DOCUMENTED = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
MOST_ROUNDS = 12
# A refusal names its cause in words. These are the marks of an accident.
ACCIDENT = re.compile(r" raised |out of range|to unpack|(Key|Index|Type|Attribute)Error")


def pad(data, width=2, /, fill=0.5, *rest, mode="edge"):
    """Stand as the object that a written signature describes."""


def spans_in(value: object) -> Iterator[Span]:
    if isinstance(value, Span):
        yield value
    elif isinstance(value, tuple | list):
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
        entries = [entry for section in doc.sections for entry in section.entries]
        reads = (listed_choices, stated_defaults, find_marker)
        claims = [read(doc, entry) for read in reads for entry in entries]
        parts = (markup_defects(doc), doc.script, doc.calls, doc.links, [*read_shapes(doc)])
        for span in spans_in((*vars(doc).values(), claims, parts)):
            assert 0 <= span.start <= length and 0 <= span.end <= length, span


def require_sound(findings: list[Finding], lines: Sequence[str]) -> None:
    for finding in findings:
        assert not (finding.rule == "unreadable" and ACCIDENT.search(finding.message)), finding
        for place in (finding.place, *(edit.place for edit in finding.fix)):
            for line, column in (place[1:3], place[3:] if place.end_line else (1, 1)):
                assert 1 <= line <= len(lines), finding
                assert 1 <= column <= len(lines[line - 1]) + 1, finding


def checked(path: Path, content: bytes) -> Report:
    workspace = Workspace(SETTINGS)
    workspace.lay_over(path, content)
    if path in (STUB, REST, MARKDOWN, NOTEBOOK, SCRIPT):
        workspace.lay_over(PYTHON, f"{HEAD}\n    'Calcualte it.'\nclass Row: ...\n")
    report = workspace.check(workspace.walk([path]))
    if report.checked or report.pages:
        require_sound(report.findings, workspace.sources.lines(path))
    else:  # Python places some syntax errors beyond the text.
        assert not any(ACCIDENT.search(one.message) for one in report.findings), report.findings
    return report


def mended(path: Path, content: bytes) -> bytes:
    report = checked(path, content)
    operators = sorted(report.checked)
    for _ in range(MOST_ROUNDS):
        findings = [finding for finding in report.findings if finding.fix]
        if not findings:
            return content
        result, count = apply_fixes(language_of(path), content, findings)
        if not count:
            return content
        places = [edit.place for finding in findings for edit in finding.fix]
        lines = content.splitlines(True) if path != CPP else re.findall(b".*\n", content)
        assert result.startswith(b"".join(lines[: min(place.line for place in places) - 1]))
        assert result.endswith(b"".join(lines[max(place.end_line for place in places) :]))
        content, report = result, checked(path, result)
        assert sorted(report.checked) == operators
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
    """Give all but the docstrings. Unlike the fixer's own check, this keeps the other strings."""
    tree = ast.parse(content)
    for node in ast.walk(tree):
        if isinstance(node, DOCUMENTED) and ast.get_docstring(node) is not None:
            node.body[0] = ast.Pass()
    return ast.dump(tree)


def fuzz_python(path: Path, content: bytes) -> None:
    try:
        code = code_of(content)
    except READ_ERRORS:
        return
    assert code_of(mended(path, content)) == code


def fuzz_fixer(data: bytes) -> None:
    text = data.decode("utf-8", "replace").replace('"""', "'''").replace("\0", " ")
    prefix = "r" * ("\\" in text and len(data) % 3 > 0)
    # Fences make a folder count as Markdown.
    habits = "# ```\n" * 20 * (len(data) % 4 == 0)
    source = f'{habits}{HEAD}\n    {prefix}"""{text} """\n    return data + ["Calcualte"]\n'
    fuzz_python(PYTHON, source.encode())


def fuzz_text(path: Path, data: bytes) -> None:
    mended(path, data.decode("utf-8", "ignore").encode())


def fuzz_signatures(data: bytes) -> None:
    lines = data.decode("utf-8", "replace").split("\n")
    texts = [Text.at(line, Place("/absent/api.rst", n)) for n, line in enumerate(lines, 1)]
    workspace, reading = SITE, Reading(rendered=True)
    reader = DescribedReader(workspace.live_reader(), SourceFiles(workspace.sources))
    name = (__name__, "pad") if len(data) % 4 else ("fractions", "Fraction")
    reading.add(reader.read(Described(*name, texts, frozenset(), False, False)))
    require_sound(workspace.judge(reading).findings, lines)


PROSE = (*seeds.MARKUP, *seeds.EXAMPLES, *seeds.CLAIMS, *seeds.GRAMMAR)
TARGETS: dict[str, tuple[Callable[[bytes], None], Sequence[str]]] = {
    "docstrings": (fuzz_docstrings, (*seeds.DOCSTRINGS, *PROSE, seeds.REGISTRIES[0])),
    "fixer": (fuzz_fixer, seeds.DOCSTRINGS),
    "markup": (fuzz_fixer, seeds.MARKUP),
    "examples": (fuzz_fixer, seeds.EXAMPLES),
    "claims": (fuzz_fixer, seeds.CLAIMS),
    "grammar": (fuzz_fixer, seeds.GRAMMAR),
    "cpp": (fuzz_cpp, seeds.REGISTRIES),
    "schemas": (fuzz_cpp, seeds.SCHEMAS),
    "bindings": (fuzz_cpp, seeds.BINDINGS),
    "opdef": (fuzz_cpp, seeds.OPDEFS),
    "cython": (partial(fuzz_text, CYTHON), seeds.CYTHON),
    "stubs": (partial(fuzz_python, STUB), seeds.STUBS),
    "rest": (partial(fuzz_text, REST), (*seeds.REST_PAGES, *seeds.MARKUP)),
    "markdown": (partial(fuzz_text, MARKDOWN), seeds.MARKDOWN_PAGES),
    "notebooks": (partial(fuzz_text, NOTEBOOK), seeds.NOTEBOOKS),
    "scripts": (partial(fuzz_text, SCRIPT), seeds.SCRIPTS),
    "attached": (partial(fuzz_text, PYTHON), seeds.ATTACHED),
    "signatures": (fuzz_signatures, seeds.SIGNATURES),
}
TOKEN = re.compile(rb"\w+|\s+|.", re.DOTALL)


def mutate(donors: Sequence[bytes], data: bytes, most: int, seed: int) -> bytes:
    """Mostly move whole tokens or lines, as a change of bytes seldom gets past a tokenizer."""
    draw = random.Random(seed)
    if draw.random() < 0.2:
        return atheris.Mutate(data, most)
    for _ in range(draw.choice((1, 2, 4))):
        split = draw.choice(
            (TOKEN.findall, TOKEN.findall, partial(bytes.splitlines, keepends=True))
        )
        parts, given = split(data), split(draw.choice((data, draw.choice(donors))))
        at, start = draw.randint(0, len(parts)), draw.randint(0, len(given))
        lengths = (0, 1, 1, 2, 3, 8)
        parts[at : at + draw.choice(lengths)] = given[start : start + draw.choice(lengths)]
        data = b"".join(parts)
    return data[:most]


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    target, texts = TARGETS[sys.argv[1]]
    donors = [text.encode() for text in texts]
    corpus = Path(sys.argv[2])
    if not corpus.is_file():
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(donors):
            (corpus / f"seed-{number}").write_bytes(seed)
    warnings.simplefilter("ignore")
    defaults = ["-timeout=10", "-max_len=2048", "-rss_limit_mb=2048", "-print_final_stats=1"]
    arguments = [sys.argv[0], *defaults, *sys.argv[2:]]
    atheris.Setup(arguments, target, custom_mutator=partial(mutate, donors))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
