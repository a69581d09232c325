"""The rule on grammar."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.sections import Replacement, Topic
from sphinxext_opdoc.rules.grammar import search
from sphinxext_opdoc.rules.rule import Fault


def grammar(document: Document, project: Project) -> Iterator[Fault]:
    '''A word is doubled, or cannot stand beside its neighbour.

    An unfinished edit left it, and readers stumble over it: "the the", "a array", "will returns",
    "more then", "this methods". It is no style checker.

    Bad::

        def relu(data):
            """Apply the the rectifier to a array."""

    Good::

        def relu(data):
            """Apply the rectifier to an array."""
    '''
    doc = document.doc
    symbols = doc.documented_names.union(document.parameter_names, [own_name(document)])
    for mistake, witness in search.find_mistakes(doc.prose, doc.text.value, symbols):
        if not any(
            section.body.holds(mistake.span.start) for section in doc.about(Topic.REFERENCES)
        ):
            yield Fault(
                mistake.span,
                mistake.complaint,
                doc[mistake.span],
                hint=mistake.doubtful,
                fix=(Replacement(*mistake.edit),) if mistake.edit else (),
                witnesses=(witness,),
            )
