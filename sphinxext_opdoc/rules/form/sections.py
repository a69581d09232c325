"""Rules on whether documentation can be rendered and read at all."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from sphinxext_opdoc.analysis.pairing import pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Renderer
from sphinxext_opdoc.rules.rule import Fault, Flaw

_ENOUGH_FOREIGN = 5


def section_format(op: Operator, project: Project) -> Iterator[Fault]:
    '''A heading or entry is so written that the renderer loses or garbles content.

    The source looks right, and nothing warns that the page is not. It is a warning when the
    ``renderer`` in use is affected, and a hint when only the other would be. Google and reST
    docstrings are always judged as napoleon would. Where no renderer is named, and many of a
    folder's docstrings are written as numpydoc would never take them, it is not assumed.

    Bad::

        def negate(data):
            """Flip each sign.
            Parameters
            ----------
            data : Tensor
                The values to flip.
            """

    Good::

        def negate(data):
            """Flip each sign.

            Parameters
            ----------
            data : Tensor
                The values to flip.
            """
    '''
    for defect in op.doc.defects:
        harm = ""
        if len(defect.breaks) == 1 and not defect.tells_harm:
            harm = f", so {next(iter(defect.breaks)).value} loses or garbles it"
        elif len(defect.breaks) == len(Renderer):
            harm = ", so it renders wrongly"
        message = f"{defect.problem}{harm}; {defect.remedy}"
        hint = project.renderer not in defect.breaks
        if not hint and project.renderer_is_assumed and defect.breaks == {project.renderer}:
            hint = project.derived(_written_for_another)
        yield Fault(
            defect.span, message, defect.subject, hint, repair=defect.repair, flaw=Flaw.UNTIDY
        )
    for parameter, span, host in pair_up(op).buried:
        under = f"'{host.names[0].text}'" if host.names else "another"
        message = f"the entry of '{parameter.name}' is indented into that of {under}; dedent it"
        yield Fault(span, message, parameter.name, flaw=Flaw.UNTIDY)


def _written_for_another(project: Project) -> bool:
    """Whether the folder keeps to forms that are no slips, and that only this renderer refuses."""
    foreign = (
        op
        for op in project.operators
        if any(d.breaks == {project.renderer} and not d.repair for d in op.doc.defects)
    )
    return len(list(islice(foreign, _ENOUGH_FOREIGN))) == _ENOUGH_FOREIGN


def unreadable(op: Operator, project: Project) -> Iterator[Fault]:
    """A file, module or object could not be checked.

    A pass must mean that the documentation was read, so whatever was not is reported with the
    cause, and everything else is still checked. It stays on whatever ``select`` says; only
    ``ignore`` turns it off.

    Bad::

        def negate(data:
            return -data

    Good::

        def negate(data):
            return -data
    """
    yield from ()  # Readers and the engine report it: there is no operator to judge.
