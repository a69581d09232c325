"""Rules on what a docstring calls optional or required."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from sphinxext_opdoc.analysis.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Replacement
from sphinxext_opdoc.model.signature import Role
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault

# The word by itself among the parts of a type: not "Optional[int]" or "optional int".
_IN_TYPE = re.compile(
    r"(?:^|[,;(\s])(?P<word>optional|required)(?=\s*(?:$|[,;.)]|\(default))", re.IGNORECASE
)
_OPENS_TEXT = re.compile(
    r"\((?P<word>optional|required)\)|(?P<bare>Optional|Required)[.,:;]", re.IGNORECASE
)
_AFTER_ARTICLE = re.compile(r"An? +(optional|required)\b", re.IGNORECASE)
_ANY_MARK = re.compile(
    r"optional|required|default|if (?:not )?(?:given|provided|specified)|None|ignored", re.I
)
_MOST_MARKERS = 20
_ENOUGH_MARKED = 10
_NEARLY_ALL = 0.9
_MENTIONS_NONE = re.compile(r"\bNone\b|\bOptional\b|\bAny\b")


def marker(doc: Docstring, entry: Entry) -> Span | None:
    """Find the word by which an entry calls its parameter optional or required."""
    stated = doc[entry.type]
    for match in islice(_IN_TYPE.finditer(stated), _MOST_MARKERS):
        before = stated[: match.start("word")]
        unclosed = before.rpartition(")")[2].partition("(")[2]
        # "(x, y, optional z)" and "Tuple[int, optional]" speak of a part of the value.
        if before.count("[") == before.count("]") and "," not in unclosed[1:]:
            return Span(*(entry.type.start + offset for offset in match.span("word")))
    if entry.role is not Role.ARGUMENT and (
        article := _AFTER_ARTICLE.match(doc.text.value, *entry.description)
    ):
        return Span(*article.span(1))
    if opening := _OPENS_TEXT.match(doc.text.value, *entry.description):
        return Span(*opening.span("word" if opening["word"] else "bare"))
    return None


def wrong_optional(op: Operator, project: Project) -> Iterator[Fault]:
    '''A required parameter is called optional, or an optional one required.

    Whoever leaves it out gets an error. Outside a NumPy type line ``optional`` may also mean
    that ``None`` is accepted, so it passes if the annotation, the entry or the code says so.

    Bad::

        def subsample(data, step):
            """Keep every few elements.

            Parameters
            ----------
            data : Tensor
                The values to thin out.
            step : int, optional
                The distance between those kept.
            """

    Good::

        def subsample(data, step):
            """Keep every few elements.

            Parameters
            ----------
            data : Tensor
                The values to thin out.
            step : int
                The distance between those kept.
            """
    '''
    if op.signature is None or not op.signature.declared:
        return
    pairs = pair_up(op).pairs
    has_default = {pair.entry for pair in pairs if not pair.parameter.required}
    for pair in pairs:
        name, entry, parameter = pair
        span = marker(op.doc, entry)
        if (
            span is None
            or not parameter.ordinary
            or not parameter.default_known
            or parameter.role is Role.OUTPUT
        ):
            continue
        if op.doc[span].lower() == "optional":
            if not (entry in has_default or _means_none(op, pair) or leads_like_range(op, pair)):
                message = f"'{name.text}' is called optional but has no default; drop the word"
                yield Fault(
                    span,
                    message,
                    name.text,
                    hint=op.doc.style is Style.NUMPY and not entry.type.holds(span.start),
                    repair=_reworded(op.doc, entry, span),
                    slip=(op.identity, "optional", entry),
                )
        elif parameter.default and parameter.role is Role.INPUT:
            message = f"'{name.text}' is called required but registered as optional; say so"
            yield Fault(span, message, name.text, repair=_reworded(op.doc, entry, span))
        elif parameter.default and parameter.default.literal and parameter.default.text != "None":
            default = parameter.default.text
            message = f"'{name.text}' is called required but defaults to {default}; say 'optional'"
            yield Fault(span, message, name.text, repair=_reworded(op.doc, entry, span))


def _reworded(doc: Docstring, entry: Entry, word: Span) -> tuple[Replacement, ...]:
    """Turn a marker into its opposite. In a type, "optional" just goes."""
    before, written = doc.text.value[entry.span.start : word.start], doc[word]
    was_optional = written.lower() == "optional"
    if was_optional and "efault" in doc[entry.span]:
        return ()  # The stated default would have to go as well.
    if was_optional and entry.type.holds(word.start):
        comma = re.search(r"[\w\])}`'\"](\s*,\s*)$", before)
        return (Replacement(Span(word.start - len(comma[1]), word.end), ""),) if comma else ()
    if was_optional and entry.role is Role.ARGUMENT:
        return ()  # In prose it may be meant as "may be None".
    opposite = "required" if was_optional else "optional"
    opposite = opposite.capitalize() if written.istitle() else opposite
    if article := re.search(r"\b([Aa])n? +$", before):
        start = word.start - len(article[0])
        return (
            Replacement(
                Span(start, word.end), f"{article[1]}{'n' * (not was_optional)} {opposite}"
            ),
        )
    return (Replacement(word, opposite),)


def leads_like_range(op: Operator, pair: Pair) -> bool:
    """Whether, as in ``range(start, stop=None)``, a lone argument is taken for the second."""
    pairs = pair_up(op).pairs
    if op.signature is None or op.signature.parameters[:2] != tuple(p.parameter for p in pairs[:2]):
        return False
    if len(pairs) < 2 or pair != pairs[0]:
        return False
    default = pairs[1].parameter.default
    return bool(default and default.text == "None") and not marker(op.doc, pairs[1].entry)


def _means_none(op: Operator, pair: Pair) -> bool:
    span = marker(op.doc, pair.entry)
    if op.doc.style is Style.NUMPY and span and pair.entry.type.holds(span.start):
        return False
    if op.behaviour.use_of(pair.name.text).tested_for_none:
        return True
    said = op.doc[pair.entry.type] + " " + op.doc[pair.entry.description]
    return bool(_MENTIONS_NONE.search(pair.parameter.annotation)) or "None" in said


def missing_optional(op: Operator, project: Project) -> Iterator[Fault]:
    '''A parameter has a default, but its entry does not say so.

    It is a warning only in a module that marks nearly all other such parameters, where readers
    take an unmarked one to be required. Elsewhere it is a hint.

    Bad::

        def total(data, axis=0):
            """Add up the elements.

            Args:
                data (Tensor): The values.
                axis (int): The direction.
            """

    Good::

        def total(data, axis=0):
            """Add up the elements.

            Args:
                data (Tensor): The values.
                axis (int, optional): The direction.
            """
    '''
    unmarked = [pair for pair in _with_defaults(op) if not _is_marked(op.doc, pair.entry)]
    if not unmarked or leads_like_range(op, pair_up(op).pairs[0]):
        return
    marked, total = project.derived(_marking_habit, op.place.path)
    habit = marked >= _ENOUGH_MARKED and marked >= _NEARLY_ALL * (total - 1)
    for name, entry, _ in unmarked:
        message = f"'{name.text}' has a default but is not marked optional"
        last = Span(entry.type.end - 1, entry.type.end)
        plain = op.doc[last] not in ".,;:" and op.doc.style is not Style.REGISTERED
        # An inline field type is one word, and a long "type" is a description.
        plain = plain and entry.type.start > name.span.start and len(op.doc[entry.type].split()) < 8
        repair = (Replacement(last, f"{op.doc[last]}, optional"),) if plain else ()
        if habit:
            message += f", unlike {marked} of the {total} such parameters in this module"
        yield Fault(name.span, message, name.text, hint=not habit, repair=repair)


def _with_defaults(op: Operator) -> list[Pair]:
    if op.signature is None or not op.signature.declared or op.inherited_from:
        return []
    return [
        pair
        for pair in pair_up(op).pairs
        if pair.parameter.default
        and pair.parameter.ordinary
        and not pair.entry.type.empty
        and len(pair.entry.names) == 1
    ]


def _is_marked(doc: Docstring, entry: Entry) -> bool:
    return bool(_ANY_MARK.search(doc[entry.span]) or "=" in doc[entry.type])


def _marking_habit(project: Project, path: str) -> tuple[int, int]:
    """Count a module's parameters with defaults that are marked in their type, and in all."""
    marks = []
    for op in project.in_file(path):
        for pair in _with_defaults(op):
            in_type = bool(_ANY_MARK.search(op.doc[pair.entry.type]))
            if in_type or not _is_marked(op.doc, pair.entry):
                marks.append(in_type)
    return sum(marks), len(marks)
