"""Put a living name in the place of a dead, stale or copied one."""

from __future__ import annotations

import re
from os.path import commonprefix

from sphinxext_opdoc.analysis.names.likeness import is_mistyped
from sphinxext_opdoc.analysis.names.references import Resolved, references
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.engine.fixes.likely.entries import BY_HAND
from sphinxext_opdoc.english.lexicon import MOSTLY_VERBS
from sphinxext_opdoc.english.stems import split_words
from sphinxext_opdoc.model.api import Absent, Found
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.references import Parts
from sphinxext_opdoc.model.sections import Fix, Replacement
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault

_AFTER_ARTICLE = re.compile(r"\b(?:an?|the) \Z", re.IGNORECASE)
_IN_SENTENCE = re.compile(r"[\w,][ _`]+\Z")


def of_stale_mention(op: Operator, fault: Fault, project: Project) -> list[Fix]:
    spans = op.doc.mentions.get(fault.subject, ())
    return [tuple(Replacement(span, name) for span in spans) for name in fault.candidates]


def of_copy(op: Operator, fault: Fault, project: Project) -> list[Fix]:
    """Exchange the words in which the two names differ, if the copy spells them out."""
    assert isinstance(fault.span, Span)
    names = (fault.written_for[0] if fault.written_for else "", own_name(op))
    theirs, ours = ([word.lower() for word in split_words(name)] for name in names)
    for _ in ("start", "end"):
        shared = len(commonprefix([theirs, ours]))  # noqa: RUF071 (these are no paths)
        theirs, ours = theirs[shared:][::-1], ours[shared:][::-1]
    if not (theirs and ours):
        return []
    spelled = re.compile(rf"(?<![a-z]){'[ _]?'.join(theirs)}(?![a-z])", re.IGNORECASE)
    found = list(spelled.finditer(op.doc.text.value, *fault.span))
    # What follows an opening verb was written for that verb.
    if len(found) != 1 or not _IN_SENTENCE.search(op.doc.text.value, 0, found[0].start()):
        return []
    old = found[0][0]
    new = (" " if " " in old else "_").join(ours)
    # A plain word may stand for the name by chance, as a noun: "a summary of".
    is_noun = bool(_AFTER_ARTICLE.search(op.doc.text.value, 0, found[0].start()))
    misfits = ("_" in new and "_" not in old) or (is_noun and new in MOSTLY_VERBS)
    return [(Replacement(Span(*found[0].span()), new),)] if old.islower() and not misfits else []


def of_dead_name(document: Document, fault: Fault, project: Project) -> list[Fix]:
    """A docstring is told of a name once, so there the edit takes in its other mentions."""
    assert isinstance(fault.span, Span)
    doc = document.doc
    if fault.candidates:
        spans = [link.span for link in doc.links if doc[link.span] == fault.subject]
        holder = fault.subject[: fault.subject.rfind(".") + 1]
        edits = [tuple(Replacement(s, holder + name) for s in spans) for name in fault.candidates]
        # A class is not mistyped as a function.
        is_other_kind = fault.candidates[0].islower() != fault.subject[len(holder) :].islower()
        return [*edits, BY_HAND] if is_other_kind else edits
    named = {_spelled(one): one for one in references(project, document) if one.reference.written}
    span = next((span for span in named if span.holds(fault.span.start)), None)
    if span is None or not isinstance(named[span].found, Absent):
        return []
    spans = [span] if document.kind is Kind.PAGE else [s for s in named if doc[s] == doc[span]]
    written, parts = doc[span].split("."), named[span].parts
    # An alias or a current module stands for the start of the name, which must then stay.
    alias = written[:1] if parts[-len(written) :] != tuple(written) else []
    implied = parts[: len(parts) - len(written) + len(alias)]
    living = _living(document, named[span], project)
    if not all(map(str.isidentifier, written)):
        return []
    texts = [
        ".".join((*alias, *new[len(implied) :]) if new[: len(implied)] == implied else new)
        for new in living
    ]
    return [tuple(Replacement(one, text) for one in spans) for text in texts]


def _spelled(one: Resolved) -> Span:
    spans = [span for span in one.reference.written if not span.empty] or [one.reference.span]
    return Span(spans[0].start, spans[-1].end)


def _living(document: Document, dead: Resolved, project: Project) -> list[Parts]:
    """List what it may mean: a name one typo away, or a namesake in another module."""
    api, scope, parts, absent = project.api, project.api.scope_of(document), dead.parts, dead.found
    assert isinstance(absent, Absent)
    at = next(
        n for n in range(len(parts)) if isinstance(api.resolve(scope, parts[: n + 1]), Absent)
    )
    near = (name for name in api.members(absent.holder) if is_mistyped(absent.name, name))
    # Another first letter makes another name, as with ``vmap`` and ``pmap``.
    names = [
        (*parts[:at], name, *parts[at + 1 :]) for name in sorted(near) if name[0] == absent.name[0]
    ]
    for index in range(at, len(parts)) if absent.holder.kind is Kind.MODULE else ():
        names += [(*home, *parts[index + 1 :]) for home in api.homes(scope, parts[0], parts[index])]
        if not parts[index].islower():  # What follows is a member of that class.
            break
    # Of a definition's names, take the one that changes least, and then the shortest.
    names.sort(key=lambda name: (-len(commonprefix([name, parts])), len(name)))  # noqa: RUF071
    living: dict[str, Parts] = {}
    for name in names:
        if isinstance(found := api.resolve(scope, name), Found):
            living.setdefault(found.identity, name)
    return list(living.values())
