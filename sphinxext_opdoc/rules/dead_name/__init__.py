"""The rule on names that lead nowhere."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.api import Api
from sphinxext_opdoc.model.operator import Document
from sphinxext_opdoc.model.prose import DottedName
from sphinxext_opdoc.model.scope import Scope
from sphinxext_opdoc.rules.dead_name import links
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses


def dead_name(document: Document, project: Project) -> Iterator[Fault]:
    '''A name or link into the checked package does not resolve.

    What it named was moved or renamed, so links break and examples fail. The rule reads dotted
    names, and bare ones in a role or under See Also. It also finds a name that See Also lists
    twice, and a mistyped link to another library's function of the same name.

    Bad::

        def negate(data):
            """Flip each sign, like `ops.gone.negate`."""

    Good::

        def negate(data):
            """Flip each sign, like `ops.example.negate`."""
    '''
    scope = project.api.scope_of(document)
    for package in scope.names:
        if package not in document.parameter_names:
            yield from _dead_paths(document, project.api, scope, package)
    yield from links.faults(document, project)


def _dead_paths(document: Document, api: Api, scope: Scope, package: str) -> Iterator[Fault]:
    seen = set()
    for dotted in document.doc.dotted_names(package):
        name = document.doc[dotted.span]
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
        is_shorthand = bool(home) and not dotted.must_resolve
        hint = is_shorthand or missing_key_or_name(name, dotted) or dotted.is_label
        yield Fault(dotted.span, message, name, hint, witnesses=witnesses)


def missing_key_or_name(name: str, dotted: DottedName) -> bool:
    """It reads like a configuration key or a logger's name too: ``package.echo``."""
    return dotted.literal and name.islower() and name.count(".") == 1


def missing_python_name(name: str, dotted: DottedName) -> bool:
    return not missing_key_or_name(name, dotted)


_OF_PATHS = (missing_python_name, missing_key_or_name)
WITNESSES = (*_OF_PATHS, *links.WITNESSES)
