"""The part of ``dead-name`` on links: bare names, repeated entries and mistyped namesakes."""

from __future__ import annotations

import builtins
import sys
from collections import Counter
from collections.abc import Iterator

from sphinxext_opdoc.analysis.names.likeness import is_mistyped, meant_name
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.index import Index
from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.english.stems import stems
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.links import Link
from sphinxext_opdoc.rules.rule import Fault, Flaw, matching_witnesses

_MOST_LINKS = 200
_FAMILY = 5


def faults(document: Document, project: Project) -> Iterator[Fault]:
    if document.kind is Kind.REGISTRATION:
        return
    seen: dict[str, Link] = {}
    for link in document.doc.links[:_MOST_LINKS]:
        name = document.doc[link.span]
        if name in seen:
            if listed_twice(document, seen[name], link):
                message = f"See Also lists '{name}' twice, for two things; correct one name"
                witnesses = (listed_twice.__name__,)
                yield Fault(link.span, message, name, witnesses=witnesses, flaw=Flaw.FALSE)
        elif "." not in name:
            yield from _bare_name(document, project, link)
        elif mistyped_namesake(document, project, name):
            message = f"'{name}' is close to this name; did you mean '{own_name(document)}'?"
            witnesses, meant = (mistyped_namesake.__name__,), (own_name(document),)
            yield Fault(link.span, message, name, witnesses=witnesses, candidates=meant)
        seen.setdefault(name, link)


def listed_twice(document: Document, first: Link, second: Link) -> bool:
    one, other = (document.doc[link.description].strip(" .").lower() for link in (first, second))
    return bool(one and other) and one != other


def mistyped_namesake(document: Document, project: Project, name: str) -> bool:
    """Another library's function is linked under this one's name, but for a letter within it."""
    last, own = name.rpartition(".")[2], own_name(document)
    if name.partition(".")[0] == document.package or len(own) < 6:
        return False
    if (last[:2], last[-1]) != (own[:2], own[-1]) or not is_mistyped(last, own):
        return False
    is_restyled = last.replace("_", "").lower() == own.replace("_", "").lower()
    return not is_restyled and not project.api.may_have(project.api.scope_of(document), last)


def _bare_name(document: Document, project: Project, link: Link) -> Iterator[Fault]:
    name, scope = document.doc[link.span], project.api.scope_of(document)
    if (link.role == "obj" and not link.listed) or _is_known(document, project, name):
        return
    if document.doc.tells_of_past(link.span) or project.api.may_have(scope, name):
        return
    if link.role in ("meth", "") and document.kind not in (Kind.FUNCTION, Kind.MODULE):
        cls = document.identity.split(".")[-1 if document.kind is Kind.CLASS else -2]
        lineage = project.api.lineage(scope, cls)
        if (not lineage or lineage.is_open) and not is_near_miss(document, project, link):
            return
    witnesses = matching_witnesses(_OF_OWNING, document, project, link)
    near = (one for one in project.derived(Index).defined if is_mistyped(name, one))
    # A helper that speaks of its public twin does not mean itself.
    meant = tuple(sorted(one for one in near if not one == own_name(document) == f"_{name}"))
    advice = f"did you mean '{meant[0]}'?" if meant else "update or remove the link"
    message = f"'{name}' does not exist: nothing in the package has that name; {advice}"
    yield Fault(link.span, message, name, not witnesses, witnesses=witnesses, candidates=meant)


def _is_known(document: Document, project: Project, name: str) -> bool:
    return (
        name in project.code_names
        or name in project.derived(Index).defined
        or name in sys.stdlib_module_names
        or name.startswith(("__", "test_"))
        or hasattr(builtins, name)
        or bool(project.api.full_name(project.api.scope_of(document), name))
    )


def is_near_miss(document: Document, project: Project, link: Link) -> bool:
    return bool(meant_name(document.doc[link.span], project.derived(Index).defined))


def is_named_alike(document: Document, project: Project, link: Link) -> bool:
    """It has several words, and shares one with a definition of the same file."""
    name = document.doc[link.span]
    if name.partition("_")[0] in project.derived(_families_without_code):
        return False
    words = set(stems(name))
    neighbours = (own_name(one) for one in project.in_file(document.place.path))
    alike = (one for one in neighbours if one[0].isupper() == name[0].isupper())
    return len(words) > 1 and any(words.intersection(stems(one)) for one in alike)


def _families_without_code(project: Project) -> set[str]:
    """Find the first words of names that are too many to be dead: pages describe them by hand."""
    unknown = {
        one.doc[link.span]
        for one in project.documents
        for link in one.doc.links[:_MOST_LINKS]
        if one.doc[link.span].isidentifier() and not _is_known(one, project, one.doc[link.span])
    }
    sizes = Counter(name.partition("_")[0] for name in unknown)
    return {first for first, size in sizes.items() if first and size >= _FAMILY}


def is_listed_as_own(document: Document, project: Project, link: Link) -> bool:
    """It is an entry of See Also, where a bare name means the package's own."""
    if not link.listed:
        return False
    others = [
        document.doc[one.span] for one in document.doc.links if one.listed and one is not link
    ]
    defined = project.derived(Index).defined
    return (document.is_public and "_" in document.doc[link.span]) or any(
        name in defined for name in others
    )


_OF_OWNING = (is_near_miss, is_named_alike, is_listed_as_own)
