"""Say what could not be known of something that was checked."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.call_forms import call_forms
from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.docstrings.examples.snippets import has_too_much_code
from sphinxext_opdoc.docstrings.sections.unread_lists import find_unread_list
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator


def unknown_parts(document: Document) -> Iterator[Skip]:
    """Give the gravest gap, if there is any."""
    name = document.identity
    if document.edition and document.edition.unread:
        yield Skip(name, Reason.UNREAD_SCHEMA, document.edition.unread)
    elif document.doc.template:
        yield Skip(name, Reason.TEMPLATE)
    elif isinstance(document, Operator) and (gap := _of_parameters(document)):
        yield gap
    elif has_too_much_code(document.doc):
        yield Skip(name, Reason.LONG_EXAMPLES)
    elif document.kind is Kind.PAGE and (skipped := document.doc.script.skipped):
        lines = (f"line {document.doc.text.position(start).line}" for start in skipped)
        yield Skip(name, Reason.UNPARSED_BLOCK, ", ".join(lines))


def _of_parameters(op: Operator) -> Skip | None:
    return next(filter(None, map(_of_form, call_forms(op))), None)


def _of_form(op: Operator) -> Skip | None:
    if op.signature is None and op.kind is not Kind.PROPERTY and op.doc.parameter_entries:
        return Skip(op.identity, Reason.UNKNOWN_SIGNATURE)
    if op.signature and op.signature.unread is Reason.UNKNOWN_DECORATOR:
        return Skip(op.identity, Reason.UNKNOWN_DECORATOR)
    if op.kind is not Kind.PROPERTY and (heading := op.doc.derived(find_unread_list)):
        return Skip(op.identity, Reason.UNREAD_LIST, heading)
    if op.signature and not op.inherited_from and (names := pair_up(op).unverified):
        return Skip(op.identity, Reason.UNFOLLOWED_KEYWORDS, ", ".join(map(repr, names)))
    return None
