"""The rule on entries for parameters that do not exist."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.analysis.parameters.entry_edits import renaming
from sphinxext_opdoc.analysis.parameters.pairing import (
    describes_instances,
    pair_up,
    renamed_by_override,
)
from sphinxext_opdoc.analysis.parameters.renames import is_likely_meant, stays_true
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Topic
from sphinxext_opdoc.model.signature import Form
from sphinxext_opdoc.rules.each_form import each_form
from sphinxext_opdoc.rules.rule import Fault


@each_form
def unknown_param(op: Operator, project: Project) -> Iterator[Fault]:
    '''An entry describes a parameter that does not exist.

    Whoever passes it gets an error. A renamed parameter draws one finding, which has both names.
    Keys that the code takes from ``**kwargs`` count as parameters.

    Bad::

        def shift(data, offset):
            """Move the elements along.

            Args:
                data: The values to move.
                ofset: How far they go.
            """

    Good::

        def shift(data, offset):
            """Move the elements along.

            Args:
                data: The values to move.
                offset: How far they go.
            """
    '''
    for name, entry, meant, _ in pair_up(op).unknown:
        if has_cue(op.doc, entry, Cue.REMOVED):
            continue
        message = f"there is no {entry.role.value} '{name.text}'"
        if op.inherited_from:
            if name.text in op.inherited_from.names:
                inherited = (Related(op.doc.text.place(name.span), "the inherited entry"),)
                remedy = f"it is '{meant.name}' here" if meant else "give the override its own"
                message += f", which the inherited docstring describes; {remedy}"
                hint = bool(meant) or name.text in renamed_by_override(op)
                yield Fault(op.place, message, name.text, hint, inherited)
        elif name.text in op.call_parameters or describes_instances(op):
            message += " of the constructor; describe it in the method that takes it"
            yield Fault(name.span, message, name.text, hint=True)
        elif meant:
            rename = (
                renaming(op.doc, name, meant.name) if stays_true(op, name, entry, meant) else ()
            )
            remedy = f"did you mean '{meant.name}'?"
            if not (rename or is_likely_meant(op, name, entry, meant)):
                remedy = f"remove its entry, and add one for '{meant.name}'"
            # The prefix is for linters, not readers.
            hint = meant.name in (f"unused_{name.text}", f"_{name.text}")
            yield Fault(name.span, f"{message}; {remedy}", name.text, hint, fix=rename)
        elif op.doc.signature_lines and op.signature and op.signature.form is Form.DESCRIBED:
            # With no code to ask, the line may be what is out of date.
            message = f"the signature line has no '{name.text}'; add it there, or remove its entry"
            yield Fault(name.span, message, name.text, _is_second_name(op, entry))
        else:
            hint = _is_key(op, entry) or _is_second_name(op, entry)
            if op.signature and op.signature.gathered is not None:
                message += ", and nothing takes it from the keywords"
                hint = hint or has_cue(op.doc, entry, Cue.IGNORED)
            yield Fault(name.span, f"{message}; remove its entry", name.text, hint)


def _is_second_name(op: Operator, entry: Entry) -> bool:
    """Whether it is only another word for a real parameter, as in ``matrix / vector``."""
    between = op.doc.text.value[entry.names[0].span.end : entry.names[-1].span.start]
    real = op.parameter_names
    return between.strip() == "/" and any(name.text in real for name in entry.names)


def _is_key(op: Operator, entry: Entry) -> bool:
    """Whether a further section lists the keys of a mapping that the code looks into."""
    further = op.doc.about(Topic.PARAMETERS)[1:]
    listed = next((section.entries for section in further if entry in section.entries), ())
    names = {other.text for one in listed for other in one.names}
    real = op.signature
    is_apart = real is not None and names.isdisjoint(real.names.union(real.gathered or ()))
    return is_apart and not names.isdisjoint(op.behaviour.strings)
