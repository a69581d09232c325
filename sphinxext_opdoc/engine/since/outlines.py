"""Reduce the definitions of some files to what tells whether two are the same thing."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Parameter, Passing
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.python.conventions import CONSTRUCTORS, RECEIVERS
from sphinxext_opdoc.readers.python.linking.files import SourceFile
from sphinxext_opdoc.readers.python.summary import Written

_WORD = re.compile(r"\w+")
_STRING_OR_COMMENT = re.compile(r'''r?"""[\s\S]*?"""|r?\'\'\'[\s\S]*?\'\'\'|(?<!\S)#.*''')


class Outline(NamedTuple):
    identity: str
    kind: Kind
    place: Place
    parameters: tuple[Parameter, ...] = ()
    #: Its source, without docstrings and comments. A class has its constructor's parameters.
    code: str = ""
    doc: str = ""
    #: A class's or module's variables, and all the names that it binds in any way.
    variables: frozenset[str] = frozenset()
    bound: frozenset[str] = frozenset()
    #: The words by which it may still take a keyword that is no parameter.
    keywords: frozenset[str] = frozenset()

    @property
    def name(self) -> str:
        return self.identity.rpartition(".")[2]

    @property
    def holder(self) -> str:
        return self.identity.rpartition(".")[0]


def of_module(file: SourceFile, text: str) -> Iterator[Outline]:
    summary, lines = file.summary, text.split("\n")
    bindings = summary.namespace.bindings
    yield Outline(
        file.module,
        Kind.MODULE,
        Place(file.path),
        code=_STRING_OR_COMMENT.sub("", text),
        variables=frozenset(name for name, value in bindings.items() if value is None),
        # A table of deprecations names in strings what ``__getattr__`` still gives.
        bound=frozenset(bindings).union(summary.strings if summary.namespace.answers_all else ()),
    )
    methods: dict[int, set[str]] = defaultdict(set)
    for one in summary.definitions:
        methods[id(one.owner)].add(one.name)
    for name, (*_, written) in summary.by_name.items():
        if not (written.is_local or (written.owner and written.name in CONSTRUCTORS)):
            members = (summary.by_name.get(f"{name}.{one}", [None])[-1] for one in CONSTRUCTORS)
            callee = next(filter(None, members), written)
            outline = _of_definition(written, callee, lines)
            yield outline._replace(
                identity=f"{file.module}.{name}", variables=outline.bound - methods[id(written)]
            )


def _of_definition(written: Written, callee: Written, lines: list[str]) -> Outline:
    shape, signature = written.shape, callee.signature
    parameters = signature.parameters if signature else ()
    if shape and shape.is_record and not signature:
        parameters = tuple(field for _, field in shape.fields if field)
    keywords = {word for one in callee.decorators for word in (*one.strings, *one.keywords)}
    if any(parameter.variadic for parameter in parameters):
        keywords |= callee.behaviour.strings
    elif not shape:  # A decorator's wrapper may take more.
        added = written.wrapper_parameters - {"args", "kwargs"} - {p.name for p in parameters}
        parameters += tuple(Parameter(name, Passing.KEYWORD_ONLY) for name in sorted(added))
    return Outline(
        "",
        Kind.CLASS if shape else Kind.METHOD if written.owner else Kind.FUNCTION,
        written.place,
        tuple(one for one in parameters if one.name not in RECEIVERS and not one.variadic),
        _STRING_OR_COMMENT.sub("", "\n".join(_lines_of(written, lines))),
        written.docstring.value if written.docstring else "",
        bound=shape.members.union(name for name, _ in shape.fields) if shape else frozenset(),
        keywords=frozenset(keywords),
    )


def _lines_of(written: Written, lines: list[str]) -> list[str]:
    _, first, column, *_ = written.place
    below = (lines[number] for number in range(first, len(lines)))
    return [
        lines[first - 1],
        *takewhile(lambda line: line[:column].strip() in ("", ")", "#"), below),
    ]


def of_registered(operators: Iterable[Operator]) -> Iterator[Outline]:
    for op in operators:
        parameters = op.signature.parameters if op.signature else ()
        aliases = frozenset(_WORD.findall(" ".join(op.registered_aliases)))
        yield Outline(
            op.identity, op.kind, op.place, parameters, doc=op.doc.text.value, bound=aliases
        )
