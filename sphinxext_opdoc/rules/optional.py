"""Rules on what a docstring calls optional or required."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.model.docstring import Docstring, Entry, Style
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.project import Project
from sphinxext_opdoc.rules.pairing import Pair, pair_up
from sphinxext_opdoc.rules.rule import Fault

# The word by itself among the parts of a type: not "Optional[int]" or "optional int".
_IN_TYPE = re.compile(
    r"(?:^|[,;(]|\s)\s*(?P<word>optional|required)(?=\s*(?:$|[,;.)]|\(default))", re.IGNORECASE
)
_OPENS_TEXT = re.compile(
    r"\((?P<word>optional|required)\)|(?P<bare>Optional|Required)[.,:;]", re.IGNORECASE
)
_MENTIONS_NONE = re.compile(r"\bNone\b|\bOptional\b|\bAny\b")


def marker(doc: Docstring, entry: Entry) -> Span | None:
    """Find the word by which an entry calls its parameter optional or required."""
    stated = doc[entry.type]
    for match in _IN_TYPE.finditer(stated):
        before = stated[: match.start("word")]
        # "(x, y, optional z)" and "Tuple[int, optional]" speak of a part of the value.
        if before.count("[") == before.count("]") and not re.search(r"\([^)]+,[^)]*$", before):
            return Span(*(entry.type.start + offset for offset in match.span("word")))
    if opening := _OPENS_TEXT.match(doc.text.value, *entry.description):
        return Span(*opening.span("word" if opening["word"] else "bare"))
    return None


def wrong_optional(op: Operator, project: Project) -> Iterator[Fault]:
    '''A required parameter is called optional, or an optional one required.

    Whoever leaves it out gets an error. In Google and reST styles ``optional`` may also mean
    that ``None`` is accepted, so it passes there if the annotation or the entry says so.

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
    if op.signature is None or not op.signature.exact:
        return
    pairs = pair_up(op).pairs
    has_default = {pair.entry for pair in pairs if not pair.parameter.required}
    for pair in pairs:
        name, entry, parameter = pair
        span = None if parameter.exempt else marker(op.doc, entry)
        if span is None:
            continue
        if op.doc[span].lower() == "optional":
            if not (entry in has_default or _means_none(op, pair) or leads_like_range(op, pair)):
                message = f"'{name.text}' is called optional but has no default; drop the word"
                yield Fault(span, message, name.text, slip=(op.identity, "optional", entry))
        elif parameter.default and parameter.default.literal and parameter.default.text != "None":
            default = parameter.default.text
            message = f"'{name.text}' is called required but defaults to {default}; say 'optional'"
            yield Fault(span, message, name.text)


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
    if op.doc.style is Style.NUMPY:
        return False
    said = op.doc[pair.entry.type] + " " + op.doc[pair.entry.description]
    return bool(_MENTIONS_NONE.search(pair.parameter.annotation)) or "None" in said
