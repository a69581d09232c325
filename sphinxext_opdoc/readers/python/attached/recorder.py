"""Follow a file's sites with the interpreter, and note which text each gives to which object."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sphinxext_opdoc.model.values import UNKNOWN
from sphinxext_opdoc.readers.python.conventions import (
    DOC_ATTRIBUTE,
    is_named_for_a_part,
    is_named_for_attaching,
    is_named_for_docs,
)
from sphinxext_opdoc.readers.python.evaluation.modules import Interpreter, TopLevel
from sphinxext_opdoc.readers.python.evaluation.strings import GAP, joined
from sphinxext_opdoc.readers.python.evaluation.values import LimitError, Named, Scope, Value
from sphinxext_opdoc.readers.python.linking.namespaces import same_project
from sphinxext_opdoc.readers.python.syntax.attachments import CallSite, has_words
from sphinxext_opdoc.readers.python.syntax.nodes import (
    DefinitionNode,
    docstring_of,
    dotted,
    statements,
)

_STEPS_OF_STATEMENT, _STEPS_OF_FILE = 100_000, 500_000
_DOTTED = re.compile(r"\w+(?:\.\w+)*")
#: A whole ``def``, or a parameter list with or without a name before it.
_STATED = re.compile(r"\s*(?:@.*\s*)*def \w+\(|\w*\(.*\)(?: ->.*)?\Z")


class Deed(NamedTuple):
    """One text that a site gives to one object."""

    site: CallSite
    #: The dotted name of what gets the text, or an empty string if that is unknown.
    target: str
    #: A string, or else it is unknown.
    text: Value
    #: The name that the statement binds the object to.
    bound: str = ""
    #: A signature that is given beside the text.
    stated: str = ""
    #: The text went to a function of another project, which may do more with it.
    is_handed_on: bool = False


@dataclass
class _SiteRun:
    """One run of one site."""

    site: CallSite
    #: The definition that is decorated, or whose ``__doc__`` is assigned.
    subject: str = ""
    deeds: list[Deed] = field(default_factory=list)
    #: The last text that was put in a table, for the build to read.
    stored: Value = None
    #: The call whose result is thrown away.
    bare: ast.expr | None = None
    #: What that call calls, once it is reached.
    calling: ast.expr | None = None


class Recorder(Interpreter):
    def deeds(self, module: TopLevel, sites: list[CallSite]) -> list[Deed]:
        self._module = module
        self._visit: _SiteRun | None = None
        self._sites: dict[ast.stmt, list[CallSite]] = {}
        self._deeds: list[Deed] = []
        #: What each subject's ``__doc__`` is by now.
        self._docs: dict[str, Value] = {}
        #: A statement is being run only for the value of a name, so nothing is noted.
        self._is_aside = False
        for site in sites:
            self._sites.setdefault(site.statement, []).append(site)
        left = _STEPS_OF_FILE
        for index, statement in enumerate(module.file.tree.body):
            if within := list(self._sites_within(statement)):
                self.steps = granted = min(left, _STEPS_OF_STATEMENT)
                try:
                    module.run(index)
                except (LimitError, RecursionError):
                    self._deeds += [Deed(site, "", UNKNOWN) for site in within]
                left -= granted - max(self.steps, 0)
        return self._deeds

    def _sites_within(self, statement: ast.stmt) -> Iterator[CallSite]:
        for node in statements([statement]):
            yield from self._sites.get(node, ())
            for member in node.body if isinstance(node, ast.ClassDef) else ():
                yield from self._sites_within(member)

    def aside(self, module: TopLevel, index: int) -> Scope:
        earlier = self._visit, self._is_aside
        self._visit, self._is_aside = None, True
        try:
            return module.run(index)
        finally:
            self._visit, self._is_aside = earlier

    def execute(self, node: ast.stmt, scope: Scope) -> tuple[type[ast.stmt], Value] | None:
        if self._visit and isinstance(node, ast.Expr):
            self._visit.bare = node.value
        if self._visit or self._is_aside:
            return super().execute(node, scope)
        if isinstance(node, ast.ClassDef):
            body = Scope(scope.file, f"{scope.name}.{node.name}", scope.get)
            self.run([one for one in node.body if any(self._sites_within(one))], body)
        for clause in node.handlers if isinstance(node, ast.Try) else ():
            attaching = [one for one in clause.body if any(self._sites_within(one))]
            self.run(attaching, Scope(scope.file, scope.name, scope.get))
        for site in reversed(self._sites.get(node, ())):
            self._visit = _SiteRun(site, bare=site.node if isinstance(node, ast.Expr) else None)
            try:
                self._deeds += self._follow(self._visit, scope)
            finally:
                self._visit = None
        is_done = node in self._sites and not isinstance(node, DefinitionNode)
        return None if is_done else super().execute(node, scope)

    def _follow(self, visit: _SiteRun, scope: Scope) -> list[Deed]:
        statement, node, callee = visit.site
        if isinstance(statement, DefinitionNode):
            visit.subject = f"{scope.name}.{statement.name}"
            self._decorate(visit, scope)
            return [deed._replace(target=visit.subject) for deed in visit.deeds[-1:]]
        if callee == DOC_ATTRIBUTE and isinstance(node, ast.Attribute):
            visit.subject = getattr(self.evaluate(node.value, scope), "name", "")
        super().execute(statement, scope)
        binds = getattr(statement, "targets", [getattr(statement, "target", None)])[0]
        if isinstance(binds, ast.Name) and len(visit.deeds) == 1:
            return [visit.deeds[0]._replace(bound=f"{scope.name}.{binds.id}")]
        return visit.deeds

    def _decorate(self, visit: _SiteRun, scope: Scope) -> None:
        node = visit.site.node
        self._docs.setdefault(visit.subject, None)
        decorator = self.evaluate(node, scope)
        if isinstance(decorator, Named):
            super().call(decorator, [Named(visit.subject)], {})
        elif isinstance(node, ast.Call) and is_named_for_attaching(dotted(node)):
            # Unseen, it may supply only a part.
            texts = [one for arg in node.args if _is_text(one := self.data(arg, scope))]
            self._note(visit.subject, joined([*texts[:1], "\n", GAP]))

    def evaluate(self, node: ast.expr, scope: Scope) -> Value:
        if self._visit and node is self._visit.bare and isinstance(node, ast.Call):
            self._visit.calling = node.func
        return super().evaluate(node, scope)

    def attribute(self, owner: Value, name: str) -> Value:
        """Only the subject's own docstring is read: a copy is checked where it is written."""
        subject = self._visit.subject if self._visit else ""
        if name != DOC_ATTRIBUTE or not subject or owner != Named(subject):
            return super().attribute(owner, name)
        if subject in self._docs:
            return self._docs[subject]
        file, qualname = self._module.file, subject.removeprefix(f"{self._module.source.module}.")
        nodes = [one for one in file.top_level if getattr(one, "name", None) == qualname]
        if not nodes or not isinstance(nodes[-1], DefinitionNode):
            return UNKNOWN
        literal = docstring_of(nodes[-1])
        return literal and self.evaluate(literal, Scope(file, subject, self._module.get))

    def assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        if isinstance(target, ast.Attribute) and target.attr == DOC_ATTRIBUTE:
            self._note(getattr(self.evaluate(target.value, scope), "name", ""), value)
        elif self._visit and isinstance(target, ast.Subscript) and _is_text(value):
            self._visit.stored = value
        super().assign(target, value, scope)

    def _note(self, target: str, text: Value, *, is_handed_on: bool = False) -> None:
        if self._visit and (text := self.loaded(text)) is not None:
            self._visit.deeds.append(
                Deed(self._visit.site, target, text, is_handed_on=is_handed_on)
            )
            self._docs[self._visit.subject or target] = text

    def call(self, callee: Named, given: list[Value], keywords: dict[str, Value]) -> Value:
        visit = self._visit
        if visit is None:
            return super().call(callee, given, keywords)
        if callee.name == "setattr" and given[1:2] == [DOC_ATTRIBUTE]:
            self._note(getattr(given[0], "name", ""), given[2])
            return None
        first, is_bare = len(visit.deeds), _is_call_of(visit.calling, callee)
        result = super().call(callee, given, keywords)
        given = [*given, *keywords.values()]
        if not (is_named_for_docs(callee.name) or visit.deeds[first:]):
            return result
        is_data = isinstance(result, (str, dict, list))
        if visit.deeds[first:]:
            for index, deed in enumerate(visit.deeds[first:], first):
                if not deed.target or "<locals>" in deed.target:
                    visit.deeds[index] = deed._replace(target=self._target(given))
        elif not is_data and not isinstance(visit.site.statement, DefinitionNode):
            self._by_name(callee, given, is_bare=is_bare)
            result = given[0] if visit.deeds[first:] and isinstance(given[0], Named) else result
        stated = [one for one in given if isinstance(one, str) and _STATED.match(one)]
        for index, deed in enumerate(visit.deeds[first:] if stated else (), first):
            if isinstance(deed.text, str) and stated[-1].strip() not in deed.text:
                visit.deeds[index] = deed._replace(stated=stated[-1])
        return result

    def _by_name(self, callee: Named, given: list[Value], *, is_bare: bool) -> None:
        """Take a callee at its name, where its code shows no ``__doc__``."""
        assert self._visit is not None
        is_plain = is_named_for_attaching(callee.name)
        if len(given) < 2 or not (is_plain or is_bare) or is_named_for_a_part(callee.name):
            return
        is_foreign = not same_project(callee.name, self._module.source.module)
        values = [given[0], *map(self.loaded, given[1:])]
        for index, value in enumerate(values[1:], 1):
            if pairs := list(_pairs(value)):
                owner = self._target(values[:index])
                for member, text in pairs:
                    self._note(owner and f"{owner}.{member}", text, is_handed_on=is_foreign)
                return
            # A signature may be stated before the text.
            if _is_text(value) and not (value.lstrip().startswith("def ") and values[index + 1 :]):
                if not _is_text(values[0]):
                    text, self._visit.stored = self._visit.stored or value, None
                    self._note(self._target(values[:index]), text, is_handed_on=is_foreign)
                return
        if is_plain:
            self._note(self._target(values[:-1]), values[-1], is_handed_on=is_foreign)

    def _target(self, given: list[Value]) -> str:
        """Join the object and the names that come before the text."""
        parts: list[str] = []
        for one in given:
            if isinstance(one, Named) and not parts:
                parts.append(one.name)
            elif isinstance(one, str) and _DOTTED.fullmatch(one):
                parts.append(str(one))
            else:
                break
        if not parts:
            return ""
        module = self._module.source.module
        is_whole = isinstance(given[0], Named) or "." in parts[0] or same_project(parts[0], module)
        return ".".join(parts if is_whole else [module, *parts])


def _is_call_of(func: ast.expr | None, callee: Named) -> bool:
    return func is not None and callee.name.rpartition(".")[2] == dotted(func).rpartition(".")[2]


def _is_text(value: Value) -> bool:
    return isinstance(value, str) and has_words(value)


def _pairs(value: Value) -> Iterator[tuple[str, Value]]:
    for one in value if isinstance(value, list) else [value]:
        match one:
            case (str(member), text) if member.isidentifier():
                yield member, text
