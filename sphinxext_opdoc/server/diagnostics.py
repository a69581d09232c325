"""Present findings, and their rules' explanations."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from functools import cache

from lsprotocol import types

from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.rules.catalogue import RULES

_SEVERITIES = {"warning": types.DiagnosticSeverity.Warning, "hint": types.DiagnosticSeverity.Hint}
_LITERAL_BLOCK = re.compile(r"::\n\n((?: {4}.*(?:\n+|$))+)")


def diagnostic_of(
    finding: Finding, where: types.Range, related: Sequence[types.Location | None]
) -> types.Diagnostic:
    notes = [
        types.DiagnosticRelatedInformation(location, one.message)
        for one, location in zip(finding.related, related, strict=True)
        if location
    ]
    return types.Diagnostic(
        range=where,
        message=finding.message,
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source="opdoc",
        related_information=notes or None,
        data={"explanation": explanation_of(finding.rule)},
    )


@cache
def explanation_of(rule: str) -> str:
    """Give what ``opdoc explain`` says, as Markdown."""

    def fenced(block: re.Match[str]) -> str:
        return f":\n\n~~~\n{textwrap.dedent(block[1]).rstrip()}\n~~~\n\n"

    return _LITERAL_BLOCK.sub(fenced, RULES[rule].explanation).strip() if rule in RULES else ""


def touches(one: types.Range, other: types.Range) -> bool:
    return one.start <= other.end and other.start <= one.end


def hover_at(
    position: types.Position, shown: Sequence[types.Diagnostic], formats: Sequence[str]
) -> types.Hover | None:
    """`formats` are those that the editor reads, its favourite first."""
    here = [one for one in shown if touches(one.range, types.Range(position, position))]
    rules = dict.fromkeys(str(one.code) for one in here if one.code in RULES)
    if not rules:
        return None
    if formats and formats[0] == types.MarkupKind.PlainText:
        texts = [f"opdoc: {rule}\n\n{RULES[rule].plain_explanation}" for rule in rules]
        content = types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(texts))
    else:
        texts = [f"**opdoc: {rule}**\n\n{explanation_of(rule)}" for rule in rules]
        content = types.MarkupContent(types.MarkupKind.Markdown, "\n\n---\n\n".join(texts))
    return types.Hover(content, here[0].range)
