"""The rule on documented exceptions."""

from __future__ import annotations

import builtins
from collections.abc import Iterator

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Topic
from sphinxext_opdoc.model.type_words import members_of
from sphinxext_opdoc.rules.rule import Fault

#: They mark what is unfinished or impossible, and nobody documents them.
_INCIDENTAL = frozenset({"NotImplementedError", "AssertionError", "StopIteration"})


def wrong_raises(op: Operator, project: Project) -> Iterator[Fault]:
    '''A documented exception is never raised, while the body raises another. It is a hint.

    It is only a hint because a function that the body calls may still raise the documented one.

    Bad::

        def pick(data, axis):
            """Give the length along an axis.

            Raises:
                TypeError: If there is no such axis.
            """
            if axis >= data.ndim:
                raise IndexError(axis)

    Good::

        def pick(data, axis):
            """Give the length along an axis.

            Raises:
                IndexError: If there is no such axis.
            """
            if axis >= data.ndim:
                raise IndexError(axis)
    '''
    sections = op.doc.about(Topic.RAISES) if op.behaviour.raises else ()
    stated = [(e, name) for s in sections for e in s.entries for name in _exceptions(op, e)]
    if not stated or op.doc.template or op.behaviour.decorated:
        return
    documented = {_last(name) for _, name in stated}
    raised = {
        _last(name): _with_bases(op, project, name)
        for name in op.behaviour.raises
        if _last(name)[:1].isupper()
    }
    text = op.doc.text.value
    others = [n for n, bases in raised.items() if n not in text and not bases & documented]
    others = sorted(set(others) - _INCIDENTAL)
    for entry, name in stated if others else ():
        short = _last(name)
        if short not in op.behaviour.names and not any(short in one for one in raised.values()):
            message = f"{short} is documented, but the code raises {', '.join(others)}; correct it"
            yield Fault(entry.span if entry.type.empty else entry.type, message, short)


def _last(name: str) -> str:
    return name.rpartition(".")[2]


def _exceptions(op: Operator, entry: Entry) -> list[str]:
    names = [name.text for name in entry.names]
    written = op.doc[entry.description if entry.type.empty else entry.type]
    names = names or [member.name for member in members_of(written)]
    return [n for n in names if _last(n)[:1].isupper() and not n.endswith("Warning")]


def _with_bases(op: Operator, project: Project, name: str) -> set[str]:
    names = {_last(name)}
    if cls := project.api.lineage(project.api.scope_of(op), name):
        names |= {*map(_last, cls.ancestors), *cls.unread}
    standard = (getattr(getattr(builtins, one, None), "__mro__", ()) for one in names)
    return names | {base.__name__ for bases in standard for base in bases}
