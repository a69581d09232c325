"""Gather what a function's code tells."""

from __future__ import annotations

from sphinxext_opdoc.model.behaviour import Behaviour
from sphinxext_opdoc.readers.python.decorators import TRANSPARENT, decorator_names
from sphinxext_opdoc.readers.python.source_file import Definition
from sphinxext_opdoc.readers.python.syntax.behaviours import read_behaviour
from sphinxext_opdoc.readers.python.syntax.nodes import DefinitionNode, docstring_of
from sphinxext_opdoc.readers.python.syntax.visit import Visit


def read_body(definition: Definition) -> Behaviour:
    found = _read(definition.node)
    if TRANSPARENT.issuperset(decorator_names(definition)):
        return found
    return found._replace(decorated=True, results=(), yields=False)


def _read(node: DefinitionNode) -> Behaviour:
    work = node.body[1:] if docstring_of(node) else node.body
    visit = Visit(work)
    inner = [_read(one) for one in visit.definitions]
    for one in visit.definitions:
        header = Visit([*one.decorator_list, *getattr(one, "bases", ()), getattr(one, "args", 0)])
        visit.names += [one.name, *header.names]
    return read_behaviour(node, work, visit, inner)
