"""The rule on examples that cannot run. No example is ever run."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator

from sphinxext_opdoc.analysis.names.likeness import is_mistyped, meant_name
from sphinxext_opdoc.analysis.names.references import (
    Resolved,
    in_text,
    meant_to_run,
    other_versions,
)
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.kinship import own_name, owner_name
from sphinxext_opdoc.model.api import Absent, Found
from sphinxext_opdoc.model.document import Document, Kind
from sphinxext_opdoc.model.examples import Arguments, Break, Breakage, Variable
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.references import INSTANCE, UnsetAttribute
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.signature import Passing
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rejected_calls import Callee, rejection
from sphinxext_opdoc.rules.rule import Fault, Flaw, Habit

_PROBLEMS = {
    Breakage.SYNTAX: "the example is not valid Python: {}; correct it",
    Breakage.LOST_PROMPT: "this line of the example has no prompt, so it reads as output; "
    "start it with '>>> '",
    Breakage.LOST_CONTINUATION: "the example's statement goes on here with no prompt, so the "
    "rest reads as output; start each further line with '... '",
    Breakage.MALFORMED_PROMPT: "the example's prompt is malformed; write '>>> '",
}
_ESCAPED = "an escape in this plain docstring breaks the example; make the docstring raw"
_SELF = re.compile(r"\bself\b")
_SELF_AS_ARGUMENT = re.compile(r"[(,=] ?self\.\w")
_MOST_NAMES = 100
#: So many examples that nothing could run show that a folder writes sketches.
_MANY_SKETCHES = 3


def broken_example(document: Document, project: Project) -> Iterator[Fault]:
    '''An example cannot run as written.

    It has a syntax error or a lost prompt, uses a misspelled or missing name, passes arguments that
    are rejected, or unpacks the wrong number of results.

    Bad::

        def negate(data):
            """Flip each sign.

            >>> values = [1, 2]
            >>> negate(valeus)
            """

    Good::

        def negate(data):
            """Flip each sign.

            >>> values = [1, 2]
            >>> negate(values)
            """
    '''
    if document.kind is Kind.PAGE:
        yield from _in_page(document, project)
        return
    if document.kind is Kind.REGISTRATION or document.doc.template or not document.doc.code_blocks:
        return
    yield from _breaks(document, project)
    yield from _unbound_self(document, project)
    for fault in (*_misspellings(document, project), *_misuses(document, project)):
        yield fault._replace(
            duplicate_key=fault.duplicate_key or (document.place, fault.witnesses, fault.subject)
        )


def _in_page(document: Document, project: Project) -> Iterator[Fault]:
    """Report each place, since a page's lines are corrected one by one."""
    past = project.derived(other_versions, document)
    if past[:1] == [Span(0, len(document.doc.text.value))]:
        return
    faults = [*_breaks(document, project), *_misspellings(document, project), *_unset(document)]
    inline = (one for one in project.derived(in_text, document) if one.reference.passed)
    inline = (one for one in inline if not document.doc.tells_of_past(one.reference.span))
    for one in (*project.derived(meant_to_run, document), *inline):
        faults += _rejected(document, one)
    for fault in faults:
        if not any(isinstance(fault.span, Span) and span.holds(fault.span.start) for span in past):
            yield fault._replace(duplicate_key=None)


def _unset(document: Document) -> Iterator[Fault]:
    for one in {one.name: one for one in reversed(document.doc.script.unset)}.values():
        if is_never_set(one):
            meant = meant_name(one.name, one.others)
            advice = f"did you mean '{meant}'?" if meant else "set it, or update the name"
            message = f"{one.owner} reads 'self.{one.name}', which nothing sets; {advice}"
            yield Fault(one.span, message, one.name, witnesses=(is_never_set.__name__,))


def is_never_set(one: UnsetAttribute) -> bool:
    """No base can have it, or it has several words and is one typo from one that is set."""
    return one.is_closed or ("_" in one.name and bool(meant_name(one.name, one.others)))


def _breaks(document: Document, project: Project) -> Iterator[Fault]:
    for one in document.doc.script.breaks:
        if not is_no_python(document, one):
            continue
        is_for_doctest = one.kind in (Breakage.LOST_CONTINUATION, Breakage.LOST_PROMPT)
        problem = _ESCAPED if _has_escape(document, one.span) else _PROBLEMS[one.kind]
        yield Fault(
            one.span,
            problem.format(one.detail),
            hint=is_for_doctest and _is_among_sketches(document, project),
            duplicate_key=(document.place, one.kind, one.detail),
            witnesses=(is_no_python.__name__,),
            flaw=Flaw.FALSE if one.kind is Breakage.SYNTAX else Flaw.UNTIDY,
            habits=(_NO_DOTS,) if one.kind is Breakage.LOST_CONTINUATION else (),
        )


def _has_escape(document: Document, line: Span) -> bool:
    """Whether an escape ends the line early, or leaves in it what nobody types."""
    text = document.doc.text
    return document.kind is not Kind.PAGE and any(
        not " " <= text.value[at] <= "~" and text.is_escaped(at)
        for at in range(line.start, min(line.end + 1, len(text.value)))
    )


def _is_among_sketches(document: Document, project: Project) -> bool:
    """Whether doctest could run neither this example nor those around it."""
    return bool(_from_nowhere(document, project)) and project.derived(_has_only_sketches)


def _has_only_sketches(project: Project) -> bool:
    prompted = (one for one in project.documents if ">>>" in one.doc.text.value)
    whole = [one for one in prompted if not one.doc.script.breaks]
    if any(one.doc[step.output].strip() for one in whole for step in one.doc.statements):
        return False
    sketches = sum(bool(_from_nowhere(one, project)) for one in whole)
    return sketches >= _MANY_SKETCHES and 2 * sketches > len(whole)


def _from_nowhere(document: Document, project: Project) -> list[Variable]:
    """List the names that neither the examples nor the package nor Python give a meaning."""
    unbound = document.doc.script.unbound[:_MOST_NAMES]
    unbound = tuple(one for one in unbound if not hasattr(builtins, one.name))
    return [one for one in unbound if not _is_provided(document, project, one.name)]


def _unbound_self(document: Document, project: Project) -> Iterator[Fault]:
    if used := only_self_is_unbound(document, project):
        alike = sum(bool(only_self_is_unbound(op, project)) for op in project.operators)
        is_sketch = alike >= _MANY_SKETCHES
        message = "the example uses 'self', which nothing binds"
        witnesses = (only_self_is_unbound.__name__,)
        yield Fault(used.span, message, used.name, is_sketch, witnesses=witnesses)


def only_self_is_unbound(document: Document, project: Project) -> Variable | None:
    """A session that would run but for it. One that sets or calls on it shows a method's body."""
    code = document.doc.code
    if document.kind not in (Kind.CLASS, Kind.CONSTRUCTOR, Kind.FUNCTION) or "self." not in code:
        return None
    is_only_passed = len(_SELF.findall(code)) == len(_SELF_AS_ARGUMENT.findall(code))
    if ">>>" not in code or not is_only_passed or "self" in document.parameter_names:
        return None
    lacking = _from_nowhere(document, project)
    return lacking[0] if [one.name for one in lacking] == ["self"] else None


def is_no_python(document: Document, one: Break) -> bool:
    """It fails to parse, and is an example: by its form, or by its place and what it calls."""
    if not one.undeclared:
        return True
    block = next(span for span in document.doc.code_blocks if span.end >= one.span.start)
    is_example = any(part.body.holds(one.span.start) for part in document.doc.about(Topic.EXAMPLES))
    lead = document.doc[Span(max(block.start - 60, 0), block.start)]
    is_example = is_example or "example" in lead.lower()
    packages = document.scope.names if document.scope else (document.package,)
    marks = f"{own_name(document)}(", *(f"{package}." for package in packages)
    return is_example and any(mark in document.doc[block] for mark in marks)


def _continues_a_line(document: Document) -> bool:
    doc = document.doc
    return ">>>" in doc.text.value and (
        any(one.kind is Breakage.LOST_CONTINUATION for one in doc.script.breaks)
        or any("\n" in doc[one.source] for one in doc.statements)
    )


_NO_DOTS = Habit("examples that go on without '...'", _continues_a_line, is_chosen=True)


def _misspellings(document: Document, project: Project) -> Iterator[Fault]:
    script = document.doc.script
    for used in script.unbound[:_MOST_NAMES]:
        is_given = hasattr(builtins, used.name) or used.name == "__file__"
        if is_given or used.name in document.parameter_names or script.stars:
            continue
        earlier = [one for one in script.bound[:_MOST_NAMES] if one.statement < used.statement]
        pairs = ((w, one) for w in (is_respelled, is_renamed) for one in earlier)
        witness, bound = next(
            ((w, one) for w, one in pairs if w(document, used, one)), (None, used)
        )
        if witness and not _is_provided(document, project, used.name):
            message = f"the example uses '{used.name}', and binds '{bound.name}'; use one spelling"
            is_weak = witness is is_renamed
            yield Fault(used.span, message, used.name, is_weak, witnesses=(witness.__name__,))


def is_renamed(document: Document, used: Variable, bound: Variable) -> bool:
    """A name that goes to waste has a word more or less, or another number."""
    one, other = ({*name.rstrip("0123456789").split("_")} for name in (used.name, bound.name))
    return bound.name in document.doc.script.unused and (one <= other or other <= one)


def is_respelled(document: Document, used: Variable, bound: Variable) -> bool:
    """A name that was bound earlier is one typo away."""
    if not is_mistyped(used.name, bound.name):
        return False
    one, other = used.name, bound.name
    is_called = document.doc.text.value.startswith("(", used.span.end)
    if is_called and one[0].isupper() != other[0].isupper():
        return False  # A class and its instance.
    if one[:-1] == other and one[-1].isupper():
        return False  # The last of a series, as in "row1, ..., rowN".
    # x_train and y_train, or item and items, are two things unless the first goes to waste.
    words = zip(one.split("_"), other.split("_"), strict=False)
    if any(a.lower() != b.lower() and max(len(a), len(b)) < 3 for a, b in words):
        return False
    if one[0].lower() != other[0].lower():
        return False
    is_variant = one.startswith(other) or other.startswith(one) or one.lower() == other.lower()
    return other in document.doc.script.unused or not (is_variant or len(one) < 5)


def _is_provided(document: Document, project: Project, name: str) -> bool:
    """Whether the name means something without the example's help."""
    spoken_of = name in document.doc.mentions or name in (own_name(document), owner_name(document))
    return spoken_of or bool(project.api.full_name(project.api.scope_of(document), name))


def _misuses(document: Document, project: Project) -> Iterator[Fault]:
    names = project.derived(meant_to_run, document)
    for one in names:
        if isinstance(one.found, Absent):
            yield from _absence(document, project, one, one.found, names)
        else:
            yield from _rejected(document, one)


def _rejected(document: Document, one: Resolved) -> Iterator[Fault]:
    reference, is_page = one.reference, document.kind is Kind.PAGE
    if not (passed := reference.passed):
        return
    name, target, callee = reference.parts[-1], one.found, None
    if reference.own and is_page:
        callee = Callee(*reference.own, decorated=False)
    elif isinstance(target, Found) and target.signature and not one.is_operator(document):
        if reference.parts[-2:] == (INSTANCE, "__call__"):
            name = ".".join(target.identity.split(".")[-2:])
        is_in_doubt = is_page and not target.signature.names.issuperset(passed.keywords)
        keywords = target.keywords if is_in_doubt else None
        callee = Callee(name, target.signature, target.decorated, keywords=keywords)
    if callee:
        lead = f"the example's call to {callee.name}"
        if fault := rejection(document, callee, passed, lead):
            if _fits_own_signature(document, passed, fault.subject):
                problem = fault.message.partition(";")[0]
                message = f"{problem}; the arguments fit {own_name(document)} itself"
                fault = fault._replace(message=message)
            yield fault._replace(subject=fault.subject or callee.name)
    if isinstance(target, Found) and unpacks_wrongly(reference.unpacked, target):
        counts = " or ".join(map(str, sorted(target.result_counts)))
        message = f"the example unpacks {reference.unpacked} results, and {name} returns "
        message += f"{counts}; update the assignment"
        yield Fault(reference.span, message, name, witnesses=(unpacks_wrongly.__name__,))


def _fits_own_signature(document: Document, passed: Arguments, keyword: str) -> bool:
    """Whether the callee may be what is wrong, and not the arguments."""
    if not (isinstance(document, Operator) and document.signature):
        return False
    own = Callee(own_name(document), document.signature, decorated=False)
    is_shown = any(call.name == own.name for call in document.doc.calls)
    is_own_keyword = keyword in passed.keywords and keyword in own.signature.names
    is_alike = is_own_keyword or not (is_shown or own.signature.takes(Passing.VAR_KEYWORD))
    return is_alike and rejection(document, own, passed, "") is None


def unpacks_wrongly(count: int, target: Found) -> bool:
    return bool(count and target.result_counts) and count not in target.result_counts


def _absence(
    document: Document, project: Project, one: Resolved, absent: Absent, names: list[Resolved]
) -> Iterator[Fault]:
    if _is_dead_name(document, project, absent):
        return
    offered = project.api.members(absent.holder)
    if not is_lacking(one, absent, offered, names):
        return
    if one.nicknamed and project.api.may_have(project.api.scope_of(document), absent.name):
        return
    meant = meant_name(absent.name, offered)
    advice = f"did you mean '{meant}'?" if meant else "update the name"
    message = (
        f"the example uses '{absent.name}', which {absent.holder_name} does not have; {advice}"
    )
    span = one.reference.span
    if (start := document.doc.text.value.rfind(absent.name, *span)) >= 0:
        span = Span(start, start + len(absent.name))
    yield Fault(span, message, absent.name, witnesses=(is_lacking.__name__,))


def is_lacking(
    one: Resolved, absent: Absent, offered: frozenset[str], names: list[Resolved]
) -> bool:
    """The package lacks it, and it is the package that the example means."""
    if absent.name.lower().startswith(("my", "your", "some", "foo", "xxx")):
        return False
    if absent.holder.kind is Kind.CLASS or not (one.implied or absent.in_loose_module):
        return True
    first = one.reference.parts[0]
    is_borne_out = any(isinstance(n.found, Found) and n.reference.parts[0] == first for n in names)
    is_used = one.reference.passed is not None or one.reference.imported
    # The name may be a variable's, and a method is often spelled like a class.
    alike = (name for name in offered if name[0] == absent.name[0])
    return is_used and (is_borne_out or bool(meant_name(absent.name, alike)))


def _is_dead_name(document: Document, project: Project, absent: Absent) -> bool:
    """Whether it is written out in full, which is the concern of ``dead-name``."""
    full = f"{absent.holder_name}.{absent.name}"
    written = (document.doc[one.span].partition("._")[0] for one in document.doc.named)
    is_written = any(f"{name}.".startswith(f"{full}.") for name in written)
    return is_written and bool(
        project.api.absent_from_package(project.api.scope_of(document), full)
    )
