"""The rule on descriptions that say nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.claims.cues import UNWRITTEN, Cue, has_cue
from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Topic
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.rules.each_form import each_form
from sphinxext_opdoc.rules.rule import Fault, Flaw, Habit


@each_form
def missing_description(op: Operator, project: Project) -> Iterator[Fault]:
    '''A description is empty, or is a placeholder such as ``TODO``.

    It passes for documentation and tells the reader nothing.

    Bad::

        def roll(data, shift):
            """Rotate the elements.

            Args:
                data: The values.
                shift: TODO
            """

    Good::

        def roll(data, shift):
            """Rotate the elements.

            Args:
                data: The values.
                shift: How many places each one moves.
            """
    '''
    return (fault._replace(flaw=Flaw.UNTIDY) for fault in _gaps(op))


def _gaps(op: Operator) -> Iterator[Fault]:
    doc = op.doc
    internal = op.kind is Kind.REGISTRATION and op.name.startswith("_")
    if UNWRITTEN.fullmatch(doc[doc.summary]):
        yield Fault(doc.summary, "the summary is a placeholder; say what it does")
    elif doc.blank_summary:
        yield Fault(doc.blank_summary, "the summary is empty; say what it does", hint=internal)
    elif (
        doc.summary.empty and doc.sections and op.kind is not Kind.CONSTRUCTOR and not doc.template
    ):
        yield Fault(op.place, "there is no summary; say what it does", hint=True)
    pairs = pair_up(op).pairs
    described = sum(not pair.entry.description.empty for pair in pairs)
    non_entries = any(s.non_entries for s in doc.about(Topic.PARAMETERS) if s.role is Role.ARGUMENT)
    for index, (name, entry, parameter) in enumerate(pairs):
        if has_cue(doc, entry, Cue.PLACEHOLDER):
            message = f"the description of '{name.text}' is a placeholder; write one"
            yield Fault(entry.description, message, name.text)
        elif not entry.description.empty or parameter.variadic or doc.template or non_entries:
            continue
        elif has_cue(doc, entry, Cue.UNDESCRIBED):
            following = pairs[index + 1].entry if index + 1 < len(pairs) else None
            hint = 2 * described < len(pairs) or _shares_text(doc, entry, following)
            # Several entries with only a type are a manner of writing, not an oversight.
            hint = hint or (not entry.type.empty and len(pairs) - described > 1)
            hint = hint or has_cue(doc, entry, Cue.LINKED_TYPE)  # That page describes it.
            if op.kind is Kind.REGISTRATION:
                hint = internal or doc.summary.empty
            hint = hint or op.behaviour.deprecated or _named_after_type(name.text, doc[entry.type])
            message = f"'{name.text}' has no description; write one"
            habits = (_left_bare(name.text),) if op.is_written else ()
            yield Fault(name.span, message, name.text, hint, habits=habits)
    for section in doc.about(Topic.RETURNS, Topic.YIELDS):
        for entry in section.entries:
            if has_cue(doc, entry, Cue.PLACEHOLDER):
                yield Fault(entry.description, "the result's description is a placeholder")


def _left_bare(name: str) -> Habit:
    def has_entry(op: Operator) -> bool:
        return name in op.doc.documented_names

    return Habit(f"no description for '{name}'", has_entry, is_chosen=True)


def _named_after_type(name: str, written: str) -> bool:
    """Whether the type leaves little to add, as in ``G : Graph`` or ``axes : list of Axes``."""
    words = re.findall(r"[A-Z]?[a-z]+", written)
    stems = [stem for stem in re.split(r"[\d_]+", name.lower()) if stem]
    initials = {"".join(filter(str.isupper, word)).lower() for word in words}
    return (len(name) > 1 and name in initials) or any(
        word.lower().startswith(stem[:5]) and (len(stem) > 2 or word.istitle() or name.isupper())
        for stem in stems
        for word in words
    )


def _shares_text(doc: Docstring, entry: Entry, following: Entry | None) -> bool:
    """Whether it is stacked on an entry of its own type, whose text may be meant for both."""
    if following is None or entry.type.empty or doc[entry.type] != doc[following.type]:
        return False
    return doc.text.value.count("\n", entry.span.end, following.span.start) == 1
