"""Tell whether an occurrence of an old name still means the thing that had it."""

from __future__ import annotations

import re
import sys
from enum import IntEnum
from functools import cached_property

from sphinxext_opdoc.english.dictionary import is_derived, is_word
from sphinxext_opdoc.model.api import Api, Found, Parts
from sphinxext_opdoc.model.changes import Change, Thing
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.outdated_name.occurrences import (
    Occurrence,
    Setting,
    current_module,
    imported_at,
    imports_of,
)

# These make a name of the plain word before them: "the fold operator".
_KIND_OF_NAME = re.compile(r" (?:op|operator|function|method|class|argument|parameter|attribute)\b")

#: How many characters of a page are about what they name.
_SECTION = 1000


class Meaning(IntEnum):
    OTHER = 0
    #: The text is about the thing, so the word should mean it.
    LIKELY = 1
    #: The reference led to the thing.
    RESOLVED = 2


def is_distinctive(name: str) -> bool:
    """Whether prose could hardly have it but as a name."""
    if re.search(r"[^\W_]_+[^\W_]|[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Za-z]\d", name):
        return True
    word = name.strip("_").lower()
    return len(word) > 4 and not (is_word(word) or is_derived(word))


class Reader:
    """Reads one document's names as they were meant at the base."""

    def __init__(self, document: Document, now: Api, then: Api) -> None:
        self._document, self._doc, self._now, self._then = document, document.doc, now, then
        self._scope = now.scope_of(document)
        is_constructor = document.kind is Kind.CONSTRUCTOR
        self._own = document.identity.rpartition(".")[0] if is_constructor else document.identity

    def still_works(self, change: Change) -> bool:
        """Whether its holder may now have it from elsewhere, as from a base class."""
        holder = self._now.resolve(self._scope, tuple(change.new_holder.split(".")))
        if not isinstance(holder, Found) or change.old == change.new:
            return False
        if change.thing is Thing.PARAMETER:
            if holder.signature is None:
                return holder.kind is Kind.CLASS and not change.new
            return change.old in {*holder.signature.names, *(holder.keywords or ())}
        lineage = self._now.lineage(self._scope._replace(module=""), holder.identity)
        if lineage is None or change.new:
            return bool(lineage and change.old in lineage.members)
        return lineage.is_open or (bool(lineage.ancestors) and self._is_in_code(change))

    def _is_in_code(self, change: Change) -> bool:
        return self._now.may_have(self._scope, change.old)

    def meaning(self, change: Change, one: Occurrence) -> Meaning:
        meaning = self._meaning(change, one)
        is_word = one.setting in (Setting.PROSE, Setting.QUOTED) and not one.written
        if change.new or not meaning or (meaning is Meaning.RESOLVED and not is_word):
            return meaning
        # What was removed leaves no heir to compare, and its word may go on to name the idea.
        is_marked = one.setting not in (Setting.PROSE, Setting.ENTRY)
        is_member = change.old_holder != self._scope_name or change.thing is Thing.PARAMETER
        is_own = is_member and self._is_within(change.new_holder)
        if change.lingers or not (is_marked or is_own):
            return Meaning.OTHER
        is_clear = is_own or meaning is Meaning.RESOLVED or one.setting is Setting.KEYWORD
        return Meaning(is_clear or self._has_vanished(change))

    def _meaning(self, change: Change, one: Occurrence) -> Meaning:
        if change.thing is Thing.PARAMETER:
            return self._of_parameter(change, one)
        if one.setting is Setting.KEYWORD:
            return Meaning.OTHER
        if change.old == change.new and self.is_bound(one, change.old):
            return Meaning.OTHER  # It only moved, so nothing but a path can be wrong.
        parts = self.path_of(change.old, one)
        if parts and parts[0] not in self._scope.names:
            return Meaning.OTHER  # Another library's.
        if parts and (meaning := self._of_path(change, parts)) is not None:
            is_plain = one.setting is Setting.PROSE and not one.written
            return min(meaning, self._of_word(change, one, is_near=True)) if is_plain else meaning
        if change.old == change.new:
            return Meaning.OTHER
        if one.written and one.written != ("self",):
            is_part = set(one.written) <= set(change.old_holder.split("."))
            return Meaning(is_part or self._has_vanished(change))
        is_own = self._belongs_to(change)
        if is_own and one.setting is Setting.ENTRY:
            is_parameter = change.old in self._document.parameter_names
            return Meaning.OTHER if is_parameter else Meaning.RESOLVED
        return self._of_word(change, one, is_near=is_own or bool(self.heir_in_view(change)))

    def _belongs_to(self, change: Change) -> bool:
        """Whether the text is the thing's own, or that of its class or of a fellow member."""
        if change.new and self._is_within(change.new_identity):
            return True
        is_member = change.old_holder != self._scope_name
        return is_member and change.new_holder in (self._own, self._own.rpartition(".")[0])

    def _is_within(self, identity: str) -> bool:
        return f"{self._own}.".startswith(f"{identity}.")

    def is_bound(self, one: Occurrence, word: str) -> bool:
        """Whether the word stands alone, and has its meaning from an import or from its module."""
        if one.written or imported_at(self._doc, one.span.start):
            return False
        return word in self._imports or not current_module(self._doc, one.span.start)

    def path_of(self, word: str, one: Occurrence) -> Parts:
        """Write out the dotted name that ends in the word, as far as the text tells."""
        if module := imported_at(self._doc, one.span.start):
            return (*module, word)
        return self._in_full((*one.written, word), one)

    def _in_full(self, parts: Parts, one: Occurrence) -> Parts:
        first, *rest = parts
        if first in self._imports:
            first, *more = self._imports[first]
            rest = [*more, *rest]
        if first in self._scope.names or first in self._imported_packages:
            return (first, *rest)
        if self._is_local(first):
            return ()
        for api in (self._then, self._now):
            if known := api.full_name(self._scope, first):
                return (*known, *rest)
        is_link = one.setting is Setting.REFERENCE and not one.in_code
        module = current_module(self._doc, one.span.start) if is_link else ()
        return (*module, first, *rest) if module else ()

    def _of_path(self, change: Change, parts: Parts) -> Meaning | None:
        """Give None where the path tells nothing."""
        then, holder = (self._then.resolve(self._scope, one) for one in (parts, parts[:-1]))
        if isinstance(self._now.resolve(self._scope, parts), Found):
            return Meaning.OTHER
        if isinstance(then, Found):
            return Meaning.RESOLVED if then.identity == change.old_identity else Meaning.OTHER
        if isinstance(holder, Found) and _is_or_inherits(holder, change.old_holder):
            return Meaning.RESOLVED
        is_anothers = isinstance(holder, Found) and not self._has_vanished(change)
        return Meaning.OTHER if is_anothers else None

    def _of_parameter(self, change: Change, one: Occurrence) -> Meaning:
        if one.setting is Setting.KEYWORD:
            return self._of_keyword(change, one)
        if one.written or change.old in self._document.parameter_names:
            return Meaning.OTHER
        if one.in_code and one.setting is not Setting.QUOTED:
            return Meaning.OTHER  # An example may call its variables what it likes.
        if self._own != change.new_holder:
            return self._of_word(change, one, is_near=self._speaks_of_holder(change, one))
        if one.setting is Setting.ENTRY:
            is_listed = any(
                entry.span.holds(one.span.start) for entry in self._doc.parameter_entries
            )
            is_typed = self._doc.text.value.endswith(":type ", 0, one.span.start)
            return Meaning.RESOLVED if is_listed or is_typed else Meaning.OTHER
        if one.setting is not Setting.PROSE and not one.in_code:
            return Meaning.RESOLVED
        return self._of_word(change, one, is_near=True)

    def _speaks_of_holder(self, change: Change, one: Occurrence) -> bool:
        """The plainer the parameter's name, the closer and clearer its function must be named."""
        holder = change.new_holder.rpartition(".")[2]
        if self._is_within(change.new_holder) or self._passes_keywords(holder):
            return True
        if change.new_holder.partition(".")[0] not in self._scope.names and self._scope.packages:
            return False  # A script's own function.
        is_quoted, near = one.setting is Setting.QUOTED, self._paragraph(one.span)
        if not is_distinctive(change.old):
            quoted = (code.span for code in self._doc.inline_code if near.holds(code.span.start))
            return is_quoted and any(holder in re.findall(r"\w+", self._doc[s]) for s in quoted)
        if is_quoted and self._document.kind is Kind.PAGE:
            near = Span(max(one.span.start - _SECTION, 0), one.span.end + _SECTION)
        return bool(re.search(rf"\b{holder}\b", self._doc[near]))

    def _of_keyword(self, change: Change, one: Occurrence) -> Meaning:
        holder, callee = change.new_holder.rpartition(".")[2], one.written[-1]
        parts = self._in_full(one.written, one)
        if parts and parts[0] not in self._scope.names:  # Its own example may know another path.
            return Meaning(
                callee == holder and self._own == change.new_holder and not self._imports
            )
        then, now = (
            api.resolve(self._scope, parts) if parts else None for api in (self._then, self._now)
        )
        if isinstance(found := now if isinstance(now, Found) else then, Found):
            if now is found and found.signature and change.old in found.signature.names:
                return Meaning.OTHER
            if _is_or_inherits(found, change.old_holder, change.new_holder):
                return Meaning.RESOLVED
        elif self._is_local(callee):
            # A decorator's wrapper takes keywords that the function under it lacks.
            decorated = rf"@[^\n]*\b{holder}\b[^\n]*\n(?:[ .>]*@.*\n)*[ .>]*def {callee}\b"
            decorated += rf"|\b{callee} = [\w.]*\b{holder}\("
            return Meaning(bool(re.search(decorated, self._doc.code)))
        elif callee == holder:
            instance = self._now.resolve(self._scope, parts[:-1]) if parts[1:] else None
            if isinstance(instance, Found) and instance.kind is Kind.CLASS:
                owner = change.new_holder.rpartition(".")[0]
                return Meaning.RESOLVED if _is_or_inherits(instance, owner) else Meaning.OTHER
            if self._own == change.new_holder:
                return Meaning.RESOLVED
            return Meaning(is_distinctive(holder) or is_distinctive(change.old))
        return Meaning(self._has_vanished(change))

    def _of_word(self, change: Change, one: Occurrence, *, is_near: bool) -> Meaning:
        """Judge a bare word. `is_near` says that the text is about the thing."""
        is_variable = one.in_code and self._is_local(change.old)
        if is_variable or change.old in self._document.parameter_names:
            return Meaning.OTHER
        is_inline_code = one.setting is Setting.QUOTED and not one.in_code
        is_called_so = _KIND_OF_NAME.match(self._doc.text.value, one.span.end)
        is_marked = one.setting is Setting.REFERENCE or is_inline_code or is_called_so
        is_name = is_marked or is_distinctive(change.old)
        return Meaning(bool(is_near and is_name) or self._has_vanished(change))

    def _has_vanished(self, change: Change) -> bool:
        """Whether the name can mean nothing else, since no code has it any more."""
        if not is_distinctive(change.old):
            return False
        if change.is_unregistered and not self._scope.packages:
            return True
        is_in_scope = (
            change.is_unregistered or change.old_identity.partition(".")[0] in self._scope.names
        )
        return is_in_scope and not self._is_in_code(change)

    def heir_in_view(self, change: Change) -> str:
        """Give the new name, or its rival, that the operator's own name or code has."""
        document, heirs = self._document, [one for one in (change.new, *change.rivals) if one]
        used = document.behaviour.mentioned if isinstance(document, Operator) else frozenset()
        own = f"_{_snake(self._own.rpartition('.')[2])}_"
        named = [one for one in heirs if f"_{_snake(one)}_" in own]
        named = named or [one for one in heirs if one in used]
        return named[0] if len(named) == 1 else ""

    def _passes_keywords(self, callee: str) -> bool:
        document = self._document
        if not (
            isinstance(document, Operator) and document.signature and document.signature.variadics
        ):
            return False
        called = {name.rpartition(".")[2] for name in document.behaviour.spreads_keys_to}
        return callee in called | document.behaviour.bases

    def _paragraph(self, span: Span) -> Span:
        value = self._doc.text.value
        end = value.find("\n\n", span.end)
        return Span(value.rfind("\n\n", 0, span.start) + 1, end if end > 0 else len(value))

    def _is_local(self, name: str) -> bool:
        return name in self._doc.bindings.defined and name not in self._imports

    @cached_property
    def _imports(self) -> dict[str, Parts]:
        return imports_of(self._doc)

    @cached_property
    def _imported_packages(self) -> set[str]:
        names = (
            parts[0]
            for name, parts in self._imports.items()
            if name not in self._doc.bindings.assigned
        )
        return {*names, *(sys.stdlib_module_names & self._imports.keys())}

    @cached_property
    def _scope_name(self) -> str:
        """Name the module that holds the text."""
        depth = {Kind.MODULE: 0, Kind.FUNCTION: 1, Kind.CLASS: 1}.get(self._document.kind, 2)
        parts = self._document.identity.split(".")
        return ".".join(parts[: len(parts) - depth])


def _is_or_inherits(found: Found, *identities: str) -> bool:
    return found.identity in identities or not found.ancestors.isdisjoint(identities)


def _snake(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower().strip("_")
