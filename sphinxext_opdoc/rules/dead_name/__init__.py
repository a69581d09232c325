"""The rule on names that lead nowhere."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.names.references import in_text
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.references import Reference, Setting
from sphinxext_opdoc.rules.dead_name import links, pages
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses

# A host, a file, or a placeholder for the reader's own name.
_NO_NAME = re.compile(rf"\.(?:{pages.NO_NAME}|foo|bar|xxx|my\w*|some\w*|[A-Z])\b")


def dead_name(document: Document, project: Project) -> Iterator[Fault]:
    '''A name or link into the checked package does not resolve.

    What it named was moved or renamed, so links break and examples fail. The rule reads dotted
    names, roles and See Also, and in a page also imports and links to files. It also finds a name
    that See Also lists twice.

    Bad::

        def negate(data):
            """Flip each sign, like `ops.gone.negate`."""

    Good::

        def negate(data):
            """Flip each sign, like `ops.example.negate`."""
    '''
    if document.kind is Kind.PAGE:
        yield from pages.faults(document, project)
        return
    yield from _dead_paths(document, project)
    yield from links.faults(document, project)


def _written_in_full(document: Document, project: Project) -> Iterator[tuple[str, Reference]]:
    text, scope = document.doc.text.value, project.api.scope_of(document)
    for package in scope.names:
        if f"{package}." not in text or package in document.parameter_names:
            continue
        if re.search(rf"\b{re.escape(package)} = |\bas {re.escape(package)}\b", text):
            continue
        named = (one.reference for one in project.derived(in_text, document))
        for one in sorted(named, key=lambda one: one.span):
            name = document.doc[one.span].partition("._")[0].partition(" ")[0]
            if name.startswith(f"{package}.") and not _NO_NAME.search(name):
                yield name, one


def _dead_paths(document: Document, project: Project) -> Iterator[Fault]:
    api, scope, seen = project.api, project.api.scope_of(document), set()
    for name, dotted in _written_in_full(document, project):
        absent = None if name in seen else api.absent_from_package(scope, name)
        if not absent or document.doc.tells_of_past(dotted.span):
            continue
        holder, part = absent.holder_name, absent.name
        singular = part.removesuffix("s")
        if not api.absent_from_package(scope, f"{holder}.{singular}"):
            continue  # The plural of a class.
        seen.add(name)
        homes = (api.home_of_class(scope, holder, form) for form in dict.fromkeys((part, singular)))
        home = next(filter(None, homes), None) if part[0].isupper() else None
        remedy = f"it is defined in {home}" if home else "update the name"
        message = f"'{name}' does not exist: {holder} has no '{part}'; {remedy}"
        witnesses = matching_witnesses(_OF_PATHS, name, dotted)
        is_shorthand = bool(home) and dotted.setting not in (Setting.LINK, Setting.VERBATIM)
        hint = is_shorthand or missing_key_or_name(name, dotted) or dotted.setting is Setting.LABEL
        if name.islower() and dotted.setting not in (Setting.LINK, Setting.VERBATIM):
            # The code may have it in quotes, as the name of a logger or a key.
            is_own_quotation = document.doc.text.value.endswith(("'", '"'), 0, dotted.span.start)
            hint = hint or (not is_own_quotation and api.may_supply(scope, absent, quoted=True))
        if dotted.setting is not Setting.VERBATIM:  # A link needs only a target.
            hint = hint or api.is_declared(scope, name)
        yield Fault(dotted.span, message, name, hint, witnesses=witnesses)


def missing_key_or_name(name: str, dotted: Reference) -> bool:
    """It reads like a configuration key or a logger's name too: ``package.echo``."""
    return dotted.setting is Setting.LITERAL and name.islower() and name.count(".") == 1


def missing_python_name(name: str, dotted: Reference) -> bool:
    return not missing_key_or_name(name, dotted)


_OF_PATHS = (missing_python_name, missing_key_or_name)
