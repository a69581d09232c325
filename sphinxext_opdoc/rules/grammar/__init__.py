"""The rule on grammar."""

from __future__ import annotations

from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.kinship import own_name
from sphinxext_opdoc.model.operator import Document
from sphinxext_opdoc.model.sections import Replacement, Topic
from sphinxext_opdoc.rules.grammar import search
from sphinxext_opdoc.rules.rule import Fault

WITNESSES = search.WITNESSES


def grammar(document: Document, project: Project) -> Iterator[Fault]:
    '''A word is doubled, or cannot stand beside its neighbour.

    This finds a doubled word, also across a line break; the wrong one of "a" and "an"; a verb in
    a form that the word before rules out ("will returns", "is not allow"); two articles or
    prepositions that an edit left behind; a real word for another ("more then"); a noun in the
    wrong number ("this methods returns"); and a full stop that is doubled, or in mid-sentence. It
    is no style checker. Code, quotations, references and an initialism that can be read in two
    ways ("a SQL query") pass. A repeat that may be meant ("passed in in order") is a hint.

    Bad::

        def relu(data):
            """Apply the the rectifier to a array."""

    Good::

        def relu(data):
            """Apply the rectifier to an array."""
    '''
    doc = document.doc
    symbols = doc.documented_names.union(document.parameter_names, [own_name(document)])
    for slip, witness in search.find_slips(doc.prose, doc.text.value, symbols):
        if not any(section.body.holds(slip.span.start) for section in doc.about(Topic.REFERENCES)):
            yield Fault(
                slip.span,
                slip.complaint,
                doc[slip.span],
                hint=slip.doubtful,
                fix=(Replacement(*slip.edit),) if slip.edit else (),
                witnesses=(witness,),
            )
