"""The witnesses that a signature rejects a call, which the rules on examples share."""

from __future__ import annotations

from typing import NamedTuple

from sphinxext_opdoc.analysis.parameters.pairing import similarity
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.examples import Arguments
from sphinxext_opdoc.model.signature import Passing, Role, Signature
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault, matching_witnesses

_ALIKE = 0.7


class Callee(NamedTuple):
    name: str
    signature: Signature
    decorated: bool
    is_written: bool = True
    #: For a generated operator, the parameters that it lists.
    listed: frozenset[str] = frozenset()
    #: All that its ``**kwargs`` accepts, if that is known.
    keywords: frozenset[str] | None = None


def rejection(document: Document, callee: Callee, passed: Arguments, lead: str) -> Fault | None:
    """Say why a call in the docstring of `document` fails, in a message that starts with `lead`."""
    witnesses = matching_witnesses(_WITNESSES, callee, passed)
    if not witnesses:
        return None
    span, signature = passed.span, callee.signature
    if subject := unknown_keyword(callee, passed):
        start = document.doc.text.value.find(subject, span.start + len(callee.name))
        spans = dict(zip(passed.keywords, passed.keyword_spans, strict=False))
        span = spans.get(subject, Span(start, start + len(subject)))
        free = sorted(signature.names.difference(passed.keywords))
        near = " or ".join(f"'{n}'" for n in free if similarity(subject, n) >= _ALIKE)
        advice = f"did you mean {near}?" if near else "update the call"
        message = f"passes '{subject}', which is no parameter; {advice}"
    elif too_many_arguments(callee, passed):
        most = len(_positional(signature))
        message = f"passes {passed.positional} arguments by position, and it takes {most}"
        message += "; update the call"
    elif lacking := missing_arguments(callee, passed):
        subject, listed = lacking[0], ", ".join(f"'{name}'" for name in lacking)
        message = f"leaves out the required {listed}; update the call"
    else:
        subject = passed_twice(callee, passed)
        message = f"passes '{subject}' both by position and by name; update the call"
    key = (document.place, callee.name, witnesses, subject or passed.positional)
    return Fault(span, f"{lead} {message}", subject, duplicate_key=key, witnesses=witnesses)


def unknown_keyword(callee: Callee, passed: Arguments) -> str:
    unknown = (keyword for keyword in passed.keywords if keyword not in callee.signature.names)
    return next((keyword for keyword in unknown if not _may_accept(callee, keyword)), "")


def too_many_arguments(callee: Callee, passed: Arguments) -> bool:
    is_more = passed.positional > len(_positional(callee.signature))
    is_open = callee.signature.takes(Passing.VAR_POSITIONAL)
    return is_more and not is_open and _is_countable(callee, passed)


def missing_arguments(callee: Callee, passed: Arguments) -> list[str]:
    signature = callee.signature
    given = {*passed.keywords, *_positional(signature)[: passed.positional]}
    lacking = [p.name for p in signature.parameters if p.required and p.name not in given]
    # A decorator may supply one argument itself.
    is_short = len(lacking) > callee.decorated
    return lacking if is_short and _is_countable(callee, passed) else []


def passed_twice(callee: Callee, passed: Arguments) -> str:
    if callee.decorated or not _is_countable(callee, passed):
        return ""
    filled = (p for p in callee.signature.parameters[: passed.positional] if p.positional)
    named = (p.name for p in filled if p.passing is Passing.POSITIONAL)
    return next((name for name in named if name in passed.keywords), "")


def _positional(signature: Signature) -> list[str]:
    return [parameter.name for parameter in signature.parameters if parameter.positional]


def _is_countable(callee: Callee, passed: Arguments) -> bool:
    signature = callee.signature
    by_role = any(parameter.role is not Role.ARGUMENT for parameter in signature.parameters)
    is_open = passed.partial or by_role or signature.unread or signature.further_names
    return callee.is_written and not is_open


def _may_accept(callee: Callee, keyword: str) -> bool:
    signature = callee.signature
    if keyword in signature.other_names or signature.unread:
        return True
    if not signature.takes(Passing.VAR_KEYWORD):
        return False
    if callee.keywords is not None:
        return keyword in callee.keywords
    # A generated operator takes **kwargs only to hand them to a parser of the listed ones.
    kin = any(name.split("_")[0] == keyword.split("_")[0] for name in signature.names)
    return not (callee.listed and kin) or keyword in callee.listed


_WITNESSES = (unknown_keyword, too_many_arguments, missing_arguments, passed_twice)
