"""The part of ``wrong-default`` that needs the old API: a default that text has elsewhere."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.claims.defaults import stated_defaults
from sphinxext_opdoc.analysis.names.references import other_versions
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.changes import ChangedDefault
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Replacement
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.values import evaluate, same_value
from sphinxext_opdoc.rules.rule import Fault

_SENTENCE = re.compile(r"(?:[^.\n]|\.(?=\S)|\n(?![ \t]*(?:\n|[-*|:]|\w+ ?[:(])))+")
_PAST = re.compile(r"\b(?:was|were|changed|used to|previously|formerly|before|until)\b", re.I)
#: How far above a page's sentence the function must be named.
_REACH = 400


def wrong_default(document: Document, project: Project) -> Iterator[Fault]:
    for change in project.changes.defaults if project.changes else ():
        if change.name not in document.doc.text.value:
            continue
        holder = change.holder.rpartition(".")[2]
        is_own = change.holder in (document.identity, document.identity.removesuffix(".__init__"))
        is_wrapper = isinstance(document, Operator) and _passes_on(document, change.name, holder)
        spans = set(_in_entries(document, change)) if is_wrapper else set()
        if is_own or is_wrapper or change.name not in document.parameter_names:
            spans.update(_in_sentences(document, change, "" if is_own or is_wrapper else holder))
        past = project.derived(other_versions, document)
        for span in sorted(one for one in spans if not any(p.holds(one.start) for p in past)):
            said = f"'{change.name}' is said to default to {document.doc[span]}"
            is_unquoted = document.doc[span] == change.old.strip("'") != change.old
            new = change.new.strip("'") if is_unquoted else change.new
            yield Fault(
                span,
                f"{said}, but the default of {holder} is now {change.new}",
                change.name,
                related=(Related(change.place, "the change"),),
                fix=(Replacement(span, new, sure=False),),
            )


def _passes_on(op: Operator, name: str, callee: str) -> bool:
    """Whether it leaves the parameter's default to the callee."""
    parameters = op.signature.parameters if op.signature else ()
    own = next((one for one in parameters if one.name == name), None)
    called = op.behaviour.calls if own else op.behaviour.spreads_keys_to
    is_left = own is None or (
        own.default is not None
        and own.default.text == "None"
        and not op.behaviour.use_of(name).behind_none
    )
    return is_left and callee in {one.rpartition(".")[2] for one in called} | op.behaviour.bases


def _in_entries(document: Document, change: ChangedDefault) -> Iterator[Span]:
    if change.old == "None":
        return
    for entry in _entries_for(document, change.name):
        for claim in stated_defaults(document.doc, entry):
            if claim.firm and same_value(claim.value, evaluate(change.old)):
                yield claim.span


def _entries_for(document: Document, name: str) -> list[Entry]:
    return [e for e in document.doc.parameter_entries if any(n.text == name for n in e.names)]


def _as_written(default: str) -> re.Pattern[str]:
    """Match a value in prose. A string without a word needs its quotes, or any comma would do."""
    bare = default.strip("'")
    if bare != default and not re.search(r"\w", bare):
        return re.compile(rf"""(['"]){re.escape(bare)}\1""")
    return re.compile(rf"(?<![\w.-]){re.escape(bare)}(?!\w|\.\d)")


def _in_sentences(document: Document, change: ChangedDefault, holder: str) -> Iterator[Span]:
    """Find the old value in a sentence with the name and "default", below the holder's name."""
    doc, value = document.doc, document.doc.text.value
    old, new = _as_written(change.old), _as_written(change.new)
    taken = [*doc.code_blocks, *(entry.span for entry in _entries_for(document, change.name))]
    for sentence in _SENTENCE.finditer(value):
        text, (start, end) = sentence[0], sentence.span()
        if "efault" not in text or not re.search(rf"\b{re.escape(change.name)}\b", text):
            continue
        is_about = re.search(rf"\b{re.escape(holder)}\b", value[max(start - _REACH, 0) : end])
        stated = old.search(value, start, end)
        is_free = stated and not any(span.holds(stated.start()) for span in taken)
        if stated and is_about and is_free and not (new.search(text) or _PAST.search(text)):
            yield Span(*stated.span())
