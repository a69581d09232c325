"""The rule on a class's list of attributes."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.analysis.parameters.attributes import attribute_names, attribute_sections
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault

#: From this length on, a list with no real attribute is about something else, such as keys.
_LONG_LIST = 5


def unknown_attribute(op: Operator, project: Project) -> Iterator[Fault]:
    '''An entry describes an attribute that the class does not have.

    Whoever reads it gets an error. Attributes of its bases, and of its subclasses in the same
    folder, count too.

    Bad::

        class Tally:
            """Count the calls.

            Attributes:
                calls: How many there were.
            """

            count = 0

    Good::

        class Tally:
            """Count the calls.

            Attributes:
                count: How many there were.
            """

            count = 0
    '''
    members, doc = op.members, op.doc
    if members is None or doc.template:
        return
    entries = [entry for section in attribute_sections(doc) for entry in section.entries]
    lists_parameters = doc.documented_names or op.documented_elsewhere
    listed = attribute_names(doc)
    is_of_other_things = len(listed) >= _LONG_LIST and listed.isdisjoint(members.found)
    for entry in entries:
        for name in entry.names:
            if name.text in members.found or name.stars or not name.text.isidentifier():
                continue
            if entry.elided or has_cue(doc, entry, Cue.REMOVED):
                continue
            message = f"there is no attribute '{name.text}'; rename or remove its entry"
            is_parameter = name.text in op.parameter_names
            if is_parameter:
                message = f"'{name.text}' is only a parameter; move or remove its entry"
            elif members.computed and name.text in project.code_names:
                continue
            # Bullets are rendered as text, and often list options or patterns of names.
            is_bullet = has_cue(doc, entry, Cue.BULLETED)
            hint = members.computed or is_bullet or (is_parameter and not lists_parameters)
            yield Fault(name.span, message, name.text, hint or is_of_other_things)
