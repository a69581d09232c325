"""The part of ``dead-name`` on pages, which have no module of their own."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from sphinxext_opdoc.analysis.names.likeness import meant_name
from sphinxext_opdoc.analysis.names.references import Resolved, other_versions, references
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.api import Absent, Found
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.references import Setting
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault

#: A host or a file.
NO_NAME = (
    r"org|com|io|ai|net|dev|readthedocs|github|apache|pydata|py[ci]?|so|h|cc?|cpp|js|json|txt"
    r"|cfg|toml|ya?ml|ini|log|html|rst|md|pdf|png|zip"
)
_FILE = re.compile(rf"{NO_NAME}|ipynb|sh|git|conf|dll|exe|lib|jar|tar|whl|egg|db|csv|cmake|proto")
_PLACEHOLDER = re.compile(
    r"(?i:(?:my|your|some|new|custom)(?:_\w+)?|(?:my|your|some)\w+|foo\w*|bar|baz|x+|xyz|abc"
    r"|(?:sub)?(?:module|package)\w?|func(?:tion)?|\w*_name|name)|[A-Z]|\w*(?:XX|Xxx|ClassName)\w*"
)
_IN_TEXT = (Setting.INLINE, Setting.LITERAL, Setting.LABEL)
_MOST_MENTIONS = 3


def faults(document: Document, project: Project) -> Iterator[Fault]:
    seen: set[Span] = set()
    mentioned: Counter[str] = Counter()
    imagined: set[str] = set()
    dead: list[tuple[Resolved, Absent, Span]] = []
    for one in references(project, document):
        reference = one.reference
        if reference.guarded or reference.setting in (Setting.PROSE, Setting.VERBATIM):
            continue
        if one.is_of_other_version or not isinstance(absent := one.found, Absent):
            continue
        part = next((span for span, answer in one.steps() if isinstance(answer, Absent)), None)
        if not part or part in seen or document.doc[part] != absent.name:
            continue
        if reference.imported and part.start == reference.span.start and not _is_import(one):
            continue  # The import is at fault.
        seen.add(part)
        dead.append((one, absent, part))
        if document.doc.imagines(reference.span):
            imagined.add(absent.name)
    for one, absent, part in dead:
        if absent.name not in imagined and lacks_name(document, project, one, absent):
            mentioned[absent.name] += one.reference.setting in _IN_TEXT
            if one.reference.setting not in _IN_TEXT or mentioned[absent.name] <= _MOST_MENTIONS:
                yield _fault(document, project, one, absent, part)
    past = project.derived(other_versions, document)
    for span in document.missing_files:
        if lacks_file(span, past):
            message = f"the repository has no '{document.doc[span]}'; update the path"
            yield Fault(span, message, document.doc[span], witnesses=(lacks_file.__name__,))


def lacks_file(link: Span, past: list[Span]) -> bool:
    return not any(span.holds(link.start) for span in past)


def lacks_name(document: Document, project: Project, one: Resolved, absent: Absent) -> bool:
    """The package lacks it, and it is the package that the page means."""
    api, scope, setting = project.api, project.api.scope_of(document), one.reference.setting
    if absent.name.startswith("_") or _PLACEHOLDER.fullmatch(absent.name):
        return False
    if setting in _IN_TEXT and (_FILE.fullmatch(one.parts[-1]) or _is_plural(project, one, absent)):
        return False
    is_prose = setting in (*_IN_TEXT, Setting.LINK)
    if is_prose and document.doc.tells_of_past(one.reference.span):
        return False
    if one.implied and not _is_ours(document, project, one, absent):
        return False
    return absent.holder.kind is Kind.CLASS or not api.may_supply(scope, absent, quoted=is_prose)


def _is_import(one: Resolved) -> bool:
    return one.reference.setting is Setting.IMPORT or len(one.reference.written) == len(one.parts)


def _is_plural(project: Project, one: Resolved, absent: Absent) -> bool:
    singular = absent.name.removesuffix("s")
    return absent.name[0].isupper() and singular in project.api.members(absent.holder)


def _is_ours(document: Document, project: Project, one: Resolved, absent: Absent) -> bool:
    """Judge a name whose first part the page never imports."""
    reference, scope = one.reference, project.api.scope_of(document)
    first, *rest = reference.parts
    if reference.under and absent.name == first:
        if reference.setting is Setting.DIRECTIVE and not rest:
            return True
        # It may be another library's, or one that Sphinx finds in a class or by its ending.
        is_variable = first in dict(document.doc.script.names)
        is_own = not is_variable and (not rest or first[0].isupper())
        return is_own and not project.api.may_have(scope, first)
    if reference.under or one.nicknamed or first in dict(scope.imports):
        return True
    # A variable may go by the name of a module.
    return project.derived(_resolving, document)[first] > 0


def _resolving(project: Project, document: Document) -> Counter[str]:
    """Count, by their first part, how many more of the page's names are found than absent."""
    balance: Counter[str] = Counter()
    for (first, *_), found in {
        one.reference.parts: one.found
        for one in references(project, document)
        if one.implied and len(one.reference.parts) > 1
        if one.reference.setting is not Setting.PROSE
    }.items():
        balance[first] += isinstance(found, Found) - isinstance(found, Absent)
    return balance


def _fault(
    document: Document, project: Project, one: Resolved, absent: Absent, part: Span
) -> Fault:
    reference, holder = one.reference, absent.holder_name
    spans = [span for span in reference.written if not span.empty]
    name = ".".join(document.doc[span] for span in spans)
    if reference.setting is Setting.IMPORT and part != spans[-1]:
        name = f"{holder}.{absent.name}"
    # Another first letter makes another name, as with ``vmap`` and ``pmap``.
    members, initial = project.api.members(absent.holder), absent.name[0]
    by_case = ([m for m in members if m[0] == one] for one in (initial, initial.swapcase()))
    meant = next(filter(None, (meant_name(absent.name, names) for names in by_case)), "")
    home = None
    if not meant and absent.name[0].isupper() and absent.holder.kind is Kind.MODULE:
        scope = project.api.scope_of(document)
        home = project.api.home_of_class(scope, holder, absent.name)
    remedy = f"it is defined in {home}" if home else "update the name"
    remedy = f"did you mean '{meant}'?" if meant else remedy
    message = f"'{name}' does not exist: {holder} has no '{absent.name}'; {remedy}"
    is_shorthand = bool(home) and reference.setting in _IN_TEXT
    # Under a plain word, as in ``ir.add``, it may be the name of a key or a registered operator.
    is_key = document.doc[spans[0]] in one.parts[1:] and name.islower() and not reference.passed
    hint = is_shorthand or reference.setting is Setting.LABEL
    # A member in another manner than all of the class's own may be a namesake's, in another API.
    is_foreign = absent.holder.kind is Kind.CLASS and absent.name.istitle() and not meant
    is_foreign = is_foreign and "".join(members).islower()
    hint = hint or ((is_key or is_foreign) and reference.setting in _IN_TEXT)
    span = part if reference.setting is Setting.IMPORT else Span(spans[0].start, spans[-1].end)
    return Fault(span, message, name, hint, witnesses=(lacks_name.__name__,))
