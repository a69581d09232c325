"""Follow the names of a text's examples from top to bottom, as if they were one program."""

from __future__ import annotations

import ast
import re
from collections import ChainMap, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sphinxext_opdoc.docstrings.examples.definitions import Function, OwnClass, callee_of
from sphinxext_opdoc.docstrings.examples.namespace import UNKNOWN, Meaning, Namespace
from sphinxext_opdoc.docstrings.examples.python_code import Row, is_open_call, parse_code
from sphinxext_opdoc.docstrings.examples.snippets import Snippet, Snippets, read_snippets
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.examples import Arguments, Break, Breakage, Variable
from sphinxext_opdoc.model.references import (
    INSTANCE,
    OwnCallee,
    Reference,
    Script,
    Setting,
    UnsetAttribute,
)
from sphinxext_opdoc.model.text import NO_SPAN, Span

_WORD = re.compile(r"\w+")
_BINDS = re.compile(
    r"\b(?:def|class|as) (\w+)|\b(?:for|import) ([\w, ()]+)|^([\w, ()*]+)(?::[^=]+)?=(?!=)"
)
_EXPECTS_FAILURE = re.compile(r"[Rr]aises|suppress|hasattr|version|xfail")
_STAND_IN = re.compile(r"\w\d?|fn|func?|foo|bar|[Mm]y[A-Z_]\w*")
#: These give the object back, on another device.
_MOVES = frozenset({"to", "cuda", "cpu"})
_Located = ast.expr | ast.stmt | ast.alias | ast.arg | ast.keyword


class _Body(NamedTuple):
    """A function whose body is still to be read, with all that surrounds it."""

    node: Function
    snippet: Snippet
    statement: int
    guarded: bool
    owner: OwnClass | None
    enclosing: dict[str, Meaning]
    imports: dict[str, Meaning]


def read_script(doc: Docstring) -> Script:
    snippets = read_snippets(doc)
    if not (snippets.parsed or snippets.unread):
        return Script(tuple(snippets.breaks))
    reader = _Reader(doc, snippets)
    reader.read()
    unread = {word for row in snippets.unread for word in _WORD.findall(row.text)}
    used = sorted(reader.used.values(), key=lambda one: one.span)
    unbound = {v.name: v for v in used if v.name not in reader.bound and v.name not in unread}
    for name, row in snippets.unprompted:
        if name in unbound and unbound[name].span.start > row.start:
            snippets.breaks.append(Break(row.span, Breakage.LOST_PROMPT))
            del unbound[name]
    return Script(
        tuple(snippets.breaks),
        tuple(sorted(reader.references(), key=lambda one: one.span)),
        tuple(sorted(reader.bound.values(), key=lambda one: one.span)),
        tuple(unbound.values()),
        frozenset(reader.bound.keys() - reader.used.keys() - unread),
        tuple((name, reader.names.always_imported(name).parts) for name in reader.names.anywhere),
        tuple(reader.stars),
        tuple(reader.unset(unread)),
        tuple(snippets.skipped),
    )


class _Reader:
    def __init__(self, doc: Docstring, snippets: Snippets) -> None:
        self._doc, self._snippets = doc, snippets
        self.names = Namespace()
        self.bound: dict[str, Variable] = {}
        self.used: dict[str, Variable] = {}
        self.stars: list[tuple[str, ...]] = []
        self._uses: list[tuple[Meaning, Reference]] = []
        self._bodies: deque[_Body] = deque()
        self._given_attributes: set[str] = set()
        self._strings: set[object] = set()
        #: What the attributes of the examples' own classes hold.
        self._held: dict[tuple[OwnClass, str], Meaning] = {}
        self._read_of_self: list[tuple[OwnClass, str, Span]] = []
        self._defined_in: dict[object, Snippet] = {}
        self._owner: OwnClass | None = None
        self._statement, self._guarded, self._is_global = 0, False, True

    def read(self) -> None:
        pieces: list[Snippet | Row] = [*self._snippets.parsed, *self._snippets.unread]
        for piece in sorted(pieces, key=lambda one: one.start):
            if isinstance(piece, Row):
                self._read_unparsed(piece)
                continue
            self._snippet, self._guarded = piece, piece.fails
            for statement in piece.tree.body:
                self._statement = piece.span(statement).start
                self._read_all([statement])
        self._is_global = False
        while self._bodies:
            self._read_body(self._bodies.popleft())

    def references(self) -> Iterator[Reference]:
        for meaning, reference in self._uses:
            parts, imported, _ = self.names.settled(meaning)
            is_given = not self._given_attributes.isdisjoint(parts[1:])
            if parts and (reference.setting is Setting.IMPORT or reference.own or not is_given):
                is_shown = any(one.holds(reference.span.start) for one in self._snippets.failing)
                guarded = reference.guarded or is_shown
                yield reference._replace(parts=parts, imported=imported, guarded=guarded)

    def unset(self, unread: set[str]) -> Iterator[UnsetAttribute]:
        known = {*self._given_attributes, *self._strings, *unread}
        for cls, name, span in self._read_of_self:
            if name not in known and not cls.may_inherit(name):
                yield UnsetAttribute(name, span, cls.name, frozenset(cls.stores), cls.is_closed)

    def _read_all(self, nodes: Iterable[ast.AST]) -> None:
        try:
            for node in nodes:
                self._visit(node)
        except RecursionError:
            self._snippets.unread += self._snippet.rows

    def _read_unparsed(self, row: Row) -> None:
        """Its imports still count, and whatever else it may bind is unknown from here on."""
        code = row.text.lstrip(" \t>.")
        tree = parse_code(code) if code.startswith(("import ", "from ")) else None
        match tree:
            case ast.Module([ast.Import() | ast.ImportFrom() as node]):
                for _, name, meaning in _imported(node):
                    self.names.bind(name, meaning, is_global=True)
            case _:
                for name in _WORD.findall(" ".join(map("".join, _BINDS.findall(code[:200])))):
                    self.names.bind(name, UNKNOWN, is_global=True)

    def _read_body(self, body: _Body) -> None:
        node, owner = body.node, body.owner
        self._snippet, self._statement, self._guarded = body.snippet, body.statement, body.guarded
        self.names.layers, self.names.at_definition = ChainMap({}, body.enclosing), body.imports
        self._bind_parameters(node.args)
        if owner and node.args.args and node.args.args[0].arg == "self":
            self.names.layers["self"] = Meaning((owner.name, INSTANCE), own=owner)
        self._read_all(node.body)

    def _bind(self, name: str, node: _Located, meaning: Meaning = UNKNOWN) -> None:
        self.names.bind(name, meaning, is_global=self._is_global)
        self._note(self.bound, name, node)
        self._defined_in[meaning.own] = self._snippet
        if self._owner:
            self._given_attributes.add(name)

    def _bind_parameters(self, given: ast.arguments) -> None:
        for one in (*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg):
            if one:
                self._bind(one.arg, one)

    def _note(self, first: dict[str, Variable], name: str, node: _Located) -> None:
        if name not in first or first[name].statement > self._statement:
            first[name] = Variable(name, self._snippet.span(node), self._statement)

    def _meaning(self, node: ast.expr) -> Meaning:
        match node:
            case ast.Name(name):
                return self.names.meaning(name)
            case ast.Attribute(value, name):
                holder = self._meaning(value)
                if isinstance(holder.own, OwnClass) and holder.parts[1:] == (INSTANCE,):
                    return self._held.get((holder.own, name)) or holder.then(name)
                return holder.then(name)
            case ast.Call(callee):
                called = self._meaning(callee)
                if called.parts[-2:-1] == (INSTANCE,) and called.parts[-1] in _MOVES:
                    return called._replace(parts=called.parts[:-1])
                return called.then(INSTANCE)
        return UNKNOWN

    def _use(self, node: ast.expr, call: ast.Call | None = None, unpacked: int = 0) -> None:
        meaning, base, written = self._meaning(node), node, []
        while isinstance(base, ast.Attribute):
            end = self._snippet.span(base).end
            written.append(Span(end - len(base.attr), end))
            name, base = base.attr, base.value
        if isinstance(base, ast.Name):
            self._note(self.used, base.id, base)
            own = self.names.meaning(base.id).own
            if written and base.id == "self" and isinstance(own, OwnClass) and not self._guarded:
                self._read_of_self.append((own, name, written[-1]))
            written.append(self._snippet.span(base))
        else:
            self._visit(base)
        if call and meaning.parts[-1:] == (INSTANCE,):
            meaning, written = meaning.then("__call__"), [NO_SPAN]
        # In pseudo-code, a bare function may be any that the reader knows.
        is_named = len(meaning.parts) > 1 or meaning.imported or (call and self._snippet.is_program)
        callee = _own_callee(meaning) if call else None
        # Each block may have an ``f`` of its own in mind.
        if callee and _STAND_IN.fullmatch(callee.name):
            callee = callee if self._defined_in.get(meaning.own) is self._snippet else None
        if not (meaning.parts and is_named) or (meaning.own and not callee):
            return
        # A page's plain block that calls nothing may be a list of settings.
        is_doubtful = self._doc.style is Style.PAGE and not (call or self._snippet.is_program)
        reference = Reference(
            (),
            self._snippet.span(node),
            tuple(reversed(written[: len(meaning.parts)])),
            Setting.CODE,
            passed=arguments_of(self._snippet, call) if call else None,
            unpacked=unpacked,
            guarded=self._guarded or is_doubtful,
            own=callee,
        )
        self._uses.append((meaning, reference))

    def _visit(self, node: ast.AST, unpacked: int = 0) -> None:
        match node:
            case ast.Constant(value):
                self._strings.add(value)
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                self._use(node)
            case ast.Name(name):
                self._bind(name, node)
            case ast.Attribute(value, name):
                self._given_attributes.add(name)
                self._visit(value)
            case ast.Call(callee, arguments, keywords):
                self._use(callee, node, unpacked)
                self._visit_each(*arguments, *(keyword.value for keyword in keywords))
            case ast.Assign([target], value):
                self._assign(target, value)
            case ast.AnnAssign(target, annotation, ast.expr() as value):
                self._visit(annotation)
                self._assign(target, value)
            case ast.Import() | ast.ImportFrom():
                self._import(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._function(node)
            case ast.ClassDef():
                self._class(node)
            case ast.stmt() if hasattr(node, "body") or hasattr(node, "cases"):
                self._compound(node)
            case ast.Lambda(given, body):
                with self._local():
                    self._bind_parameters(given)
                    self._visit(body)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                with self._local():
                    self._visit_each(*reversed(list(ast.iter_child_nodes(node))))
            case ast.Global(names):
                self.names.globals.update((name, {UNKNOWN}) for name in names)
            case _:
                if isinstance(captured := getattr(node, "name", None), str):
                    self._bind(captured, node)  # type: ignore[arg-type]
                self._visit_each(*ast.iter_child_nodes(node))

    def _visit_each(self, *nodes: ast.AST | None) -> None:
        for node in filter(None, nodes):
            self._visit(node)

    @contextmanager
    def _local(self, owner: OwnClass | None = None) -> Iterator[None]:
        before = self.names.layers, self._is_global, self._owner
        self.names.layers, self._is_global, self._owner = before[0].new_child(), False, owner
        try:
            yield
        finally:
            self.names.layers, self._is_global, self._owner = before

    def _compound(self, node: ast.stmt) -> None:
        if isinstance(node, ast.For | ast.AsyncFor | ast.While):  # A later round sees these.
            names = (one for one in ast.walk(node) if isinstance(one, ast.Name))
            self.names.join([{one.id: UNKNOWN for one in names if isinstance(one.ctx, ast.Store)}])
        heads = [getattr(node, key, None) for key in ("test", "iter", "target", "subject")]
        heads += [one.context_expr for one in getattr(node, "items", ())]
        clauses = [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]
        tests = (self._doc[self._snippet.span(one)] for one in heads if one)
        was_guarded, layers, branches = self._guarded, self.names.layers, []
        self._guarded |= bool(getattr(node, "handlers", ()))
        self._guarded |= any(map(_EXPECTS_FAILURE.search, tests))
        self._visit_each(*heads, *(one.optional_vars for one in getattr(node, "items", ())))
        bodies = [getattr(node, key, ()) for key in ("body", "orelse", "finalbody")]
        for body in filter(None, [*bodies, *([one] for one in clauses)]):
            branch: dict[str, Meaning] = {}
            branches.append(branch)
            self.names.layers = layers.new_child(branch)
            self._visit_each(*body)
        self._guarded, self.names.layers = was_guarded, layers
        self.names.join(branches)

    def _function(self, node: Function) -> None:
        given = node.args
        typed = (one.annotation for one in ast.iter_child_nodes(given) if isinstance(one, ast.arg))
        self._visit_each(*node.decorator_list, *given.defaults, *given.kw_defaults, *typed)
        self._visit_each(node.returns)
        callee = None if self._owner else callee_of(node)
        self._bind(node.name, node, Meaning((node.name,), own=callee) if callee else UNKNOWN)
        enclosing, imports = {}, self.names.at_definition
        if imports is None:
            imports = self.names.imports()
        else:  # It may be called after any of these has changed.
            enclosing = {**dict.fromkeys(self.names.layers, UNKNOWN), **self.names.imports()}
        where = self._snippet, self._statement, self._guarded
        self._bodies.append(_Body(node, *where, self._owner, enclosing, imports))

    def _class(self, node: ast.ClassDef) -> None:
        self._visit_each(*node.decorator_list, *node.bases, *(one.value for one in node.keywords))
        meanings = map(self._meaning, node.bases)
        bases = [one.own if isinstance(one.own, OwnClass) else one.parts for one in meanings]
        cls = OwnClass(node, bases, elided=_is_elided(self._doc[self._snippet.span(node)]))
        with self._local(cls):
            self._visit_each(*node.body)
        self._bind(node.name, node, Meaning((node.name,), own=cls))

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        elements = target.elts if isinstance(target, ast.Tuple | ast.List) else []
        is_open = any(isinstance(element, ast.Starred) for element in elements)
        self._visit(value, 0 if is_open else len(elements))
        if isinstance(target, ast.Name):
            self._bind(target.id, target, self._meaning(value))
            return
        self._visit(target)
        if isinstance(target, ast.Attribute):
            holder = self._meaning(target.value)
            cls = holder.own if holder.parts[1:] == (INSTANCE,) else None
            if isinstance(cls, OwnClass) and cls.stores[target.attr] == 1:
                self._held[cls, target.attr] = self._meaning(value)

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        module: Sequence[Span] = ()
        if isinstance(node, ast.ImportFrom):
            module = self._words(node)[1 : (node.module or "").count(".") + 2]
        for alias, name, meaning in _imported(node):
            parts = meaning.parts if isinstance(node, ast.ImportFrom) else alias.name.split(".")
            if name == "*":
                self.stars.append(meaning.parts)
            else:
                self._bind(name, alias, meaning)
            written = (*module, *self._words(alias))[: len(parts)]
            span = self._snippet.span(alias)
            reference = Reference((), span, written, Setting.IMPORT, guarded=self._guarded)
            self._uses.append((Meaning(tuple(parts), imported=True), reference))

    def _words(self, node: _Located) -> list[Span]:
        words = _WORD.finditer(self._doc.text.value, *self._snippet.span(node))
        return [Span(*word.span()) for word in words]


def _imported(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[ast.alias, str, Meaning]]:
    module: tuple[str, ...] = ()
    if isinstance(node, ast.ImportFrom):
        module = tuple(("." * node.level + (node.module or "")).split("."))
    for alias in node.names:
        parts = module if alias.name == "*" else (*module, *alias.name.split("."))
        name = alias.asname or alias.name.partition(".")[0]
        yield alias, name, Meaning(parts if module or alias.asname else parts[:1], imported=True)


def _is_elided(code: str) -> bool:
    return bool(re.search(r"(?m)(?:^|[:#])[ \t]*\.\.\.[ \t]*(?:#.*)?$|#.*\.\.\.|\bpass$", code))


def _own_callee(meaning: Meaning) -> OwnCallee | None:
    match meaning.own, meaning.parts[1:]:
        case OwnCallee() as callee, ():
            return callee
        case OwnClass() as cls, ():
            return cls.method("__init__")
        case OwnClass() as cls, (first, name) if first == INSTANCE:
            return cls.method(name)
    return None


def arguments_of(snippet: Snippet, call: ast.Call) -> Arguments:
    named = [(one.arg, snippet.span(one).start) for one in call.keywords if one.arg]
    keywords = tuple(name for name, _ in named)
    spans = tuple(Span(start, start + len(name)) for name, start in named)
    partial = is_open_call(call) or not (call.args or keywords)
    return Arguments(
        snippet.span(call),
        len(call.args),
        keywords,
        partial,
        fails=False,
        in_equation=False,
        keyword_spans=spans,
    )
