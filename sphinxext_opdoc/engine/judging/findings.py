"""Turn a document's faults into the findings that are shown, each at its place in the source."""

from __future__ import annotations

from collections.abc import Hashable

from sphinxext_opdoc.engine.judging.globs import ignored_by_name, matches
from sphinxext_opdoc.engine.judging.severity import shows_hints
from sphinxext_opdoc.engine.judging.suppressions import silenced_rules
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.document import Document, Kind, Provenance
from sphinxext_opdoc.model.finding import Edit, Finding
from sphinxext_opdoc.model.ignored import EVERY_RULE
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Replacement, is_sure
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Rated
from sphinxext_opdoc.settings.schema import Settings


def shown_findings(
    document: Document, rated: list[Rated], settings: Settings, seen: set[Hashable]
) -> list[Finding]:
    """Report the faults that are to be shown."""
    by_name = ignored_by_name(document, settings)
    findings = []
    for one in sorted(rated, key=lambda one: not one.warns):
        rule, fault, warns = one
        if not (warns or shows_hints(rule, settings)):
            continue
        finding = finding_of(document, one)
        # The versions of a schema share an identity, and need not share their text.
        mistakes = {(fault.duplicate_key, document.edition)} if fault.duplicate_key else set()
        # Several operators may show one piece of text.
        is_exact = finding.place.end_line or document.edition
        places = {(rule.name, fault.subject, finding.place)} if is_exact else set()
        ignored = by_name | silenced_rules(document, fault.span)
        is_ignored_subject = matches([fault.subject], settings.ignore_params)
        silenced = is_ignored_subject or not ignored.isdisjoint({rule.name, EVERY_RULE})
        if not silenced and seen.isdisjoint((key, warns) for key in mistakes | places):
            findings.append(finding)
        # A fault that was silenced under one rule must not come back under another, and a hint
        # must not stand in for a warning.
        keys = mistakes if silenced else mistakes | places
        seen.update((key, level) for key in keys for level in {False, warns})
    return findings


def finding_of(document: Document, rated: Rated) -> Finding:
    rule, fault, warns = rated
    text, span = document.doc.text, fault.span
    message = f"{document.short_name}: {fault.message}"
    is_python = document.kind is not Kind.PAGE and not (
        document.is_from_cpp_source or document.provenance is Provenance.DESCRIBED
    )
    if isinstance(span, Span) and is_python and not text.anchor(span.start).exact:
        line = text.value.count("\n", 0, span.start) + 1
        message += f" (line {line} of its generated docstring)"
    has_literal = document.is_written or (isinstance(document, Operator) and document.attachment)
    return Finding(
        rule.name,
        "warning" if warns else "hint",
        document.name,
        fault.subject,
        text.place(span) if isinstance(span, Span) else span,
        " ".join(message.split()),
        fault.related,
        document.identity,
        _edits(document.doc, fault.fix),
        generated=is_python and not (has_literal and all(a.exact for a in text.anchors)),
        witnesses=fault.witnesses,
        written_for=fault.written_for,
        parameters=fault.parameters,
        unsafe=bool(fault.fix) and not is_sure(fault.fix),
        short_name=document.short_name,
        choices=tuple(filter(None, (_edits(document.doc, one) for one in fault.choices))),
    )


def _edits(doc: Docstring, fix: tuple[Replacement, ...]) -> tuple[Edit, ...]:
    """Place a fix in the source. Text that is not written out in one file has none."""
    spans = [span for one in fix for span in one if isinstance(span, Span)]
    if not all(map(doc.text.is_written, spans)) or len({doc.text.place(s).path for s in spans}) > 1:
        return ()
    if any(isinstance(new, str) and "\\" in new for _, new, _ in fix):
        return ()  # What a backslash means depends on the kind of literal.
    return tuple(
        Edit(doc.text.place(span), doc[span], doc.text.place(new) if isinstance(new, Span) else new)
        for span, new, _ in fix
    )
