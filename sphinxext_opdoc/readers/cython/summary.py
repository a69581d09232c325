"""Summarise Cython as the Python that it is respelled to, and put back what that lost."""

from __future__ import annotations

import re
from bisect import bisect_left

from sphinxext_opdoc.model.signature import Default, Parameter
from sphinxext_opdoc.readers.cython.declarations import Header
from sphinxext_opdoc.readers.cython.tokens import Sort, Statement, statements
from sphinxext_opdoc.readers.cython.translation import translate
from sphinxext_opdoc.readers.python.summary import Decorator, FileSummary, Import, Written
from sphinxext_opdoc.readers.python.syntax import summarise as python
from sphinxext_opdoc.readers.python.syntax.density import refuse_if_dense

#: What Python passes for a C type. Any other type says nothing that a docstring could contradict.
_PYTHON_TYPES = {
    "bool": re.compile(r"bint|c_bool|bool"),
    "float": re.compile(r"(long )?double|float|(\w+\.)?(npy_)?float\d+(_t)?"),
    "int": re.compile(
        r"((un)?signed ?)?(short|int|long|long long)( int)?|(Py_s|s)?size_t"
        r"|(\w+\.)?(npy_)?u?int(16|32|64|p)(_t)?"
    ),
}
_OBJECT_TYPE = re.compile(r"str|bytes|list|tuple|dict|set|[A-Z][a-z]\w*(?<!_t)")
_TEMPLATE_TAG = re.compile(r"^[ \t]*\{%", re.MULTILINE)
_DOCSTRING = re.compile(r"""^[ \t]*[rRuU]?['"]""", re.MULTILINE)
_TRUTHS = {"0": "False", "1": "True"}


def summarise(path: str, text: str) -> FileSummary:
    refuse_if_dense(text)
    if _TEMPLATE_TAG.search(text) and not _DOCSTRING.search(text):
        text = ""  # It is no Cython yet, and has nothing to check.
    read = list(statements(text))
    try:
        translation = translate(text, read, careful=False)
        summary = python.summarise(path, translation.text)
    except SyntaxError:
        translation = translate(text, read, careful=True)
        summary = python.summarise(path, translation.text)
    lines = [statement.line for statement in read]
    for written in summary.definitions:
        # Compiler directives change nothing for a caller.
        written.decorators = tuple(d for d in written.decorators if not _is_directive(d, summary))
        if header := translation.headers.get(written.place.line):
            _restore_header(written, header)
        if written.docstring:
            block = _block_at(read, bisect_left(lines, written.place.line))
            _restore_body(written, block, translation.unread)
    return summary._replace(
        names=summary.names | _names_in(read),
        # Headers, templates and .pxd files give it names that are not read.
        namespace=summary.namespace._replace(dynamic=True),
        attachers=frozenset(),  # Only Python is interpreted.
        unread_lines=tuple(translation.unread),
    )


def _is_directive(decorator: Decorator, summary: FileSummary) -> bool:
    first = decorator.name.partition(".")[0]
    imported = summary.namespace.bindings.get(first)
    module = imported.module if isinstance(imported, Import) else first
    return module == "cython" and "dataclass" not in decorator.name


def _restore_header(written: Written, header: Header) -> None:
    written.internal = header.keyword not in ("def", "cpdef", "property")
    if header.keyword == "property":
        written.decorators += (Decorator("property"),)
    if written.signature and header.types:
        typed = (_typed(p, header.types.get(p.name, "")) for p in written.signature.parameters)
        written.signature = written.signature._replace(parameters=tuple(typed))
    if header.returns not in ("", "object"):  # What it returns is converted.
        results = tuple(one._replace(kind="") for one in written.behaviour.results)
        written.behaviour = written.behaviour._replace(results=results)
    if written.internal:  # C hands results back through pointers, beside a status.
        written.behaviour = written.behaviour._replace(results=())


def _typed(parameter: Parameter, c_type: str) -> Parameter:
    kinds = (kind for kind, pattern in _PYTHON_TYPES.items() if pattern.fullmatch(c_type))
    kind = next(kinds, c_type if _OBJECT_TYPE.fullmatch(c_type) else "")
    default = parameter.default
    if default and kind == "bool" and default.text in _TRUTHS:
        default = Default(_TRUTHS[default.text], literal=True)
    if not kind:
        return parameter
    return parameter._replace(annotation=kind, default=default, c_typed=True)


def _block_at(read: list[Statement], start: int) -> list[Statement]:
    end = start + 1
    while end < len(read) and read[end].indent > read[start].indent:
        end += 1
    return read[start:end]


def _restore_body(written: Written, block: list[Statement], unread: list[int]) -> None:
    """A docstring may name the types that were left out."""
    parameters = written.signature.names if written.signature else frozenset()
    types = _names_in(block) - parameters - {written.name}
    written.behaviour = written.behaviour._replace(names=written.behaviour.names | types)
    if bisect_left(unread, block[0].line) < bisect_left(unread, block[-1].line + 1):
        written.behaviour = written.behaviour._replace(results=(), raises=frozenset(), uses=())


def _names_in(read: list[Statement]) -> frozenset[str]:
    return frozenset(t.text for one in read for t in one.tokens if t.sort is Sort.NAME)
