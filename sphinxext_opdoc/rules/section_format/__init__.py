"""The rule on headings and entries that render wrongly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from sphinxext_opdoc.analysis.parameters.entry_edits import unburying
from sphinxext_opdoc.analysis.parameters.pairing import pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Renderer, Topic, unsure
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault, Flaw, Habit
from sphinxext_opdoc.rules.section_format.defect import BOTH, NUMPYDOC, Defect
from sphinxext_opdoc.rules.section_format.detectors import section_defects
from sphinxext_opdoc.rules.section_format.entries import property_defects

_USUAL_WITH_NAPOLEON = ("example", "note", "warning", "todo")
_ENOUGH_FOREIGN = 5


def section_format(op: Operator, project: Project) -> Iterator[Fault]:
    '''A heading or entry is so written that the renderer loses or garbles content.

    A heading is misspelled, missing or misplaced, or entries do not line up. It is a hint if only
    the ``renderer`` that you do not use would mind.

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
    of_property = property_defects(op.doc.text.value) if op.kind is Kind.PROPERTY else ()
    for defect in (*section_defects(op.doc), *of_property):
        if defect.names and not _are_parameters(op, defect.names):
            continue
        harm = ""
        if len(defect.breaks) == 1 and not defect.tells_harm:
            harm = f", so {next(iter(defect.breaks)).value} loses or garbles it"
        elif len(defect.breaks) == len(Renderer) and not defect.tells_harm:
            harm = ", so it renders wrongly"
        message = f"{defect.problem}{harm}; {defect.remedy}"
        fix = defect.fix
        if defect.is_hybrid and project.derived(_usual_style) is Style.GOOGLE:
            message += ", or rewrite the docstring in Google's style, like its neighbours"
            fix = unsure(fix)  # A linter that asks for that style puts the colon back.
        hint = not _breaks_the_renderer(defect, project)
        yield Fault(
            defect.span,
            message,
            defect.subject,
            hint,
            fix=fix,
            witnesses=tuple(sorted(renderer.value for renderer in defect.breaks)),
            flaw=Flaw.UNTIDY,
            habits=_habits(op, defect, project),
        )
    yield from _buried_entries(op)


def _breaks_the_renderer(defect: Defect, project: Project) -> bool:
    """Where nothing names one, it has to break each that the package could be using."""
    if not project.renderer_is_assumed:
        return project.renderer in defect.breaks
    if defect.may_be_meant:
        return False
    if not defect.breaks or (defect.rest_only and project.markup() is Markup.MARKDOWN):
        return False
    if defect.breaks == NUMPYDOC:
        if project.derived(_usual_style) in (Style.GOOGLE, Style.FIELDS):
            return False
        return not (project.derived(_written_for_another) or _is_anothers_way(defect, project))
    return defect.breaks == BOTH or project.derived(_usual_style) is Style.GOOGLE


def _usual_style(project: Project) -> Style | None:
    """Give that of most docstrings with sections, which tells what can be rendering them."""
    styles = Counter(op.doc.style for op in project.operators if op.doc.style is not Style.PLAIN)
    return next((style for style, count in styles.items() if 2 * count > styles.total()), None)


def _is_anothers_way(defect: Defect, project: Project) -> bool:
    """Whether it is a form that numpydoc alone refuses, in a package written for another."""
    if defect.fix and not defect.chosen:
        return False  # A mistake, whatever renders it.
    is_usual = defect.subject.lower() in _USUAL_WITH_NAPOLEON
    return is_usual or project.suits_napoleon() or project.markup() is Markup.MARKDOWN


def _habits(op: Operator, defect: Defect, project: Project) -> tuple[Habit, ...]:
    """Count it among the docstrings that have a section on the same topic."""
    at = defect.span.start
    section = next((s for s in op.doc.sections if s.body.end >= at), None)
    if defect.fatal or section is None:
        return ()
    topic = section.topic
    # Another title is no choice where a renderer that is named, or either, loses the section.
    may_work = project.renderer_is_assumed and Renderer.NAPOLEON not in defect.breaks
    is_chosen = bool(defect.chosen) and (may_work or at >= section.body.start)
    name = defect.chosen or f"the layout of its sections on {topic.value}"
    kind = f"{topic.value} {defect.remedy}"
    # What goes wrong with a heading right under the prose cannot with one that stands elsewhere.
    if at < section.body.start and _follows_prose(op, topic):
        could_show = partial(_follows_prose, topic=topic)
        return (Habit(name, could_show, f"first {kind}", is_chosen=is_chosen),)
    return (Habit(name, lambda one: bool(one.doc.about(topic)), kind, is_chosen=is_chosen),)


def _follows_prose(op: Operator, topic: Topic) -> bool:
    first = op.doc.sections[:1]
    return bool(
        first and first[0].topic is topic and op.doc[Span(0, first[0].heading.start)].strip()
    )


def _are_parameters(op: Operator, names: tuple[str, ...]) -> bool:
    known = op.parameter_names
    return names[0] in known and 2 * len(known.intersection(names)) > len(names)


def _buried_entries(op: Operator) -> Iterator[Fault]:
    """Give one fault for all the entries that are indented into the same one."""
    by_host: dict[Entry, list[tuple[Span, str]]] = {}
    for parameter, span, host in pair_up(op).buried:
        by_host.setdefault(host, []).append((span, parameter.name))
    for host, buried in by_host.items():
        span, name = min(buried)
        under = f"'{host.names[0].text}'" if host.names else "another"
        starts = [one.start for one, _ in buried]
        first = op.doc.parameter_entries[0].span
        if len(buried) == 1 and _column(op, span) == _column(op, first) and host.names:
            message = f"the entry of {under} is indented less than the others; line them up"
            span = host.names[0].span
        elif len(buried) == 1:
            message = f"the entry of '{name}' is indented into that of {under}; dedent it"
        elif host.names and len(op.doc.parameter_entries) == 1:
            message = (
                f"the entry of {under} is indented less than the {len(buried)} after it, "
                "so they are rendered as its description; line them up"
            )
            span = host.names[0].span
        else:
            message = (
                f"the entries of '{name}' and {len(buried) - 1} more are indented into that of "
                f"{under}; dedent them"
            )
        fix = unburying(op.doc.text.value, host, starts, move_host=span.start < min(starts))
        yield Fault(span, message, name, fix=fix, flaw=Flaw.UNTIDY)


def _column(op: Operator, span: Span) -> int:
    return span.start - op.doc.text.value.rfind("\n", 0, span.start)


def _written_for_another(project: Project) -> bool:
    """Whether the folder keeps to forms that have no fix, and that only this renderer refuses."""
    foreign = (
        op
        for op in project.operators
        if any(d.breaks == {project.renderer} and not d.fix for d in section_defects(op.doc))
    )
    return len(list(islice(foreign, _ENOUGH_FOREIGN))) == _ENOUGH_FOREIGN
