"""Parse a file, and keep what linking and judging will need of it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable

from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.signature import Status
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.python.conventions import (
    CONSTRUCTORS,
    RECEIVERS,
    is_decorated,
)
from sphinxext_opdoc.readers.python.summary import (
    NO_BEHAVIOUR,
    Decorator,
    FileSummary,
    ModuleDoc,
    Written,
)
from sphinxext_opdoc.readers.python.syntax.arguments import only_deprecated, read_forwarding
from sphinxext_opdoc.readers.python.syntax.assigned_docs import note_assigned_docs
from sphinxext_opdoc.readers.python.syntax.attachments import sites_in
from sphinxext_opdoc.readers.python.syntax.behaviours import read_behaviour, read_vocabulary
from sphinxext_opdoc.readers.python.syntax.bindings import makes_names, read_namespace
from sphinxext_opdoc.readers.python.syntax.class_shapes import class_shape
from sphinxext_opdoc.readers.python.syntax.headers import written_signature
from sphinxext_opdoc.readers.python.syntax.nodes import (
    DefinitionNode,
    docstring_of,
    dotted,
    literal_of,
    string_of,
)
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile, extent_of
from sphinxext_opdoc.readers.python.syntax.presets import presets_of_definition, presets_of_use
from sphinxext_opdoc.readers.python.syntax.value_sets import read_value_sets
from sphinxext_opdoc.readers.python.syntax.visit import Visit
from sphinxext_opdoc.readers.suppressions import IGNORE_PAGE, ignored_rules

_SHORTEST_DOCSTRING = 13
_FILLS_MODULE_DOC = re.compile(r"^\s*__doc__ *(?:%=|= *__doc__)", re.MULTILINE)
_NONE: frozenset[Ignored] = frozenset()


def summarise(path: str, text: str) -> FileSummary:
    return _Summariser(ParsedFile(path, text)).summary()


class _Summariser:
    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        self._assigns_docs = "__doc__" in file.text
        self._nodes: dict[Written, DefinitionNode] = {}
        self._strings: list[ast.Constant] = []
        self._names: set[str] = set()
        self._dynamic = False
        self._attributes: list[ast.Attribute] = []

    def summary(self) -> FileSummary:
        visit = self._visit(self._file.tree.body, detailed=False)
        for node in visit.definitions:
            self._define(node, "", None, within_detailed=False)
        by_name: dict[str, list[Written]] = {}
        for written in self._nodes:
            by_name.setdefault(written.qualname, []).append(written)
        note_assigned_docs(self._file, self._nodes, by_name)
        strings = [(str(node.value), node) for node in self._strings]
        return FileSummary(
            tuple(self._nodes),
            by_name,
            read_namespace(self._file.top_level, by_name, dynamic=self._dynamic),
            read_value_sets(self._file),
            frozenset(self._names),
            frozenset(value for value, _ in strings),
            tuple(
                (v, extent_of(n)) for v, n in strings if len(v) >= _SHORTEST_DOCSTRING and " " in v
            ),
            frozenset(one.attr for one in _stores(self._attributes) if not _is_own(one)),
            self._module_doc(),
            frozenset(site.callee for site in sites_in(self._file)),
        )

    def _module_doc(self) -> ModuleDoc:
        file, doc = self._file, docstring_of(self._file.tree)
        if doc is None:
            return ModuleDoc(Text.at("", Place(file.path)), False, _NONE)
        is_filled = self._assigns_docs and _FILLS_MODULE_DOC.search(file.text)
        lines = (doc.lineno - 1, extent_of(doc)[2]) if file.has_ignore_comments else ()
        comments = file.comments.values() if file.has_ignore_comments else ()
        of_page = (ignored_rules(*comment, IGNORE_PAGE) for comment in comments)
        ignored = self._comments_on(lines).union(*of_page)
        return ModuleDoc(file.text_of(doc), bool(is_filled), ignored)

    def _visit(self, body: list[ast.stmt], *, detailed: bool) -> Visit:
        visit = Visit(body, detailed=detailed)
        self._names.update(visit.names)
        self._strings += visit.strings
        self._attributes += visit.attributes
        self._dynamic = self._dynamic or makes_names(visit)
        return visit

    def _define(
        self, node: DefinitionNode, prefix: str, owner: Written | None, *, within_detailed: bool
    ) -> Written:
        file, doc = self._file, docstring_of(node)
        first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
        ignored = self._ignored_rules(node, first_line) if file.has_ignore_comments else _NONE
        written = Written(
            prefix + node.name,
            file.place_of(node),
            first_line,
            owner,
            file.text_of(doc) if doc else None,
            tuple(_decorator(one, file) for one in node.decorator_list),
            ignored | owner.ignored_rules if owner and node.name in CONSTRUCTORS else ignored,
            None if isinstance(node, ast.ClassDef) else written_signature(node, file),
            class_shape(node, file) if isinstance(node, ast.ClassDef) else None,
        )
        self._nodes[written] = node
        work = node.body[1:] if doc else node.body
        detailed = not written.shape and (within_detailed or self._may_be_judged(node, written))
        earlier = len(self._attributes)
        visit = self._visit(work, detailed=detailed)
        scope = (
            (f"{written.qualname}.", written)
            if written.shape
            else (f"{written.qualname}.<locals>.", None)
        )
        inner = [self._define(one, *scope, within_detailed=detailed) for one in visit.definitions]
        behaviours = [one.behaviour for one in inner]
        if detailed and not isinstance(node, ast.ClassDef):
            written.behaviour = read_behaviour(node, work, visit, behaviours, file)
        else:
            written.behaviour = read_vocabulary(visit, behaviours)
        if written.shape:
            within = self._attributes[earlier:]
            used = (one.attr for one in (*_stores(within), *filter(_is_own, within)))
            written.shape = written.shape._replace(members=written.shape.members.union(used))
            written.presets = next((one.presets for one in inner if one.name == "__call__"), ())
        elif written.signature and not isinstance(node, ast.ClassDef):
            if not written.is_local:
                written.presets = presets_of_definition(node, visit, file)
            written.forwarding = read_forwarding(node, work, visit)
            retired = only_deprecated(written.signature, work, visit)
            written.signature = written.signature.marking(retired, Status.DEPRECATED)
        for member in inner if written.shape else ():
            if not (member.docstring or member.behaviour.digest or member.shape):
                member.behaviour = NO_BEHAVIOUR  # It is asked for only as part of its class.
        if headers := visit.all(ast.arguments):
            wrappers = [given for given in headers if given.vararg or given.kwarg]
            own = {part.arg for given in wrappers for part in _parameters(given)}
            written.wrapper_parameters = frozenset(own).union(
                *(i.wrapper_parameters for i in inner)
            )
        return written

    def _may_be_judged(self, node: DefinitionNode, written: Written) -> bool:
        """Whether a docstring may ever be held against this function's body."""
        if written.docstring or self._assigns_docs or node.name in CONSTRUCTORS:
            return True
        takes_keys = not isinstance(node, ast.ClassDef) and node.args.kwarg
        may_get_doc = is_decorated(written) and not written.is_local
        return bool(takes_keys or may_get_doc)

    def _ignored_rules(self, node: DefinitionNode, first_line: int) -> frozenset[Ignored]:
        """Read the comments on its header, on the line above, and after its docstring."""
        file = self._file
        above = file.lines[first_line - 2] if first_line > 1 else ""
        top = first_line - above.lstrip().startswith("#")
        lines = set(range(top, max(node.body[0].lineno, node.lineno + 1)))
        if doc := docstring_of(node):
            lines.add(extent_of(doc)[2])
        return self._comments_on(lines)

    def _comments_on(self, lines: Iterable[int]) -> frozenset[Ignored]:
        comments = (self._file.comments.get(line) for line in lines)
        return _NONE.union(*(ignored_rules(*comment) for comment in comments if comment))


def _stores(attributes: list[ast.Attribute]) -> list[ast.Attribute]:
    return [one for one in attributes if type(one.ctx) is ast.Store]


def _is_own(attribute: ast.Attribute) -> bool:
    return type(attribute.value) is ast.Name and attribute.value.id in RECEIVERS


def _parameters(given: ast.arguments) -> list[ast.arg]:
    starred = filter(None, (given.vararg, given.kwarg))
    return [*given.posonlyargs, *given.args, *given.kwonlyargs, *starred]


def _decorator(node: ast.expr, file: ParsedFile) -> Decorator:
    presets = presets_of_use(node, file)
    if not isinstance(node, ast.Call):
        return Decorator(dotted(node), presets=presets)
    parts = list(ast.walk(node))
    applied: ast.expr = node
    while isinstance(applied, ast.Call) and applied.args and _is_partial(applied):
        applied = applied.args[0]
    unpacked = [keyword.value for keyword in node.keywords if keyword.arg is None]
    given = [*node.args[applied is not node :], *unpacked]
    return Decorator(
        dotted(applied),
        tuple(str(string.value) for part in parts if (string := string_of(part))),
        frozenset(part.arg for part in parts if isinstance(part, ast.keyword) and part.arg),
        any(literal_of(argument) is None for argument in given),
        presets,
    )


def _is_partial(call: ast.Call) -> bool:
    return dotted(call).rpartition(".")[2].strip("_").lower() == "partial"
