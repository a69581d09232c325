"""Rename, remove or retype an entry."""

from __future__ import annotations

import re

from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.analysis.parameters.entry_edits import renaming
from sphinxext_opdoc.analysis.parameters.pairing import SIMILAR, Extra, pair_up, similarity
from sphinxext_opdoc.analysis.parameters.renames import (
    is_likely_meant,
    is_of_another_type,
    one_becomes_many,
)
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.siblings.index import Index
from sphinxext_opdoc.english.stems import hints_at, stems
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Fix, Replacement, Topic
from sphinxext_opdoc.model.signature import Parameter, Passing
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.type_words import bare_type, kinds_of
from sphinxext_opdoc.model.values import evaluate
from sphinxext_opdoc.rules.rule import Fault

BY_HAND: Fix = ()
_SPACE = re.compile(r"\s*")
_SCALARS = {"bool", "int", "float", "str"}
_OF_A_SWITCH = re.compile(r"\b(?:true|false|whether)\b", re.IGNORECASE)


def of_unknown(op: Operator, fault: Fault, project: Project) -> list[Fix]:
    pairing = pair_up(op)
    extra = next((one for one in pairing.unknown if one.name.span == fault.span), None)
    if extra is None or not (op.signature and op.doc[extra.entry.description]):
        return []  # A word on a line of its own is as often a heading, or the end of a sentence.
    lacking = [extra.meant] if extra.meant else pairing.missing
    heirs = [one for one in lacking if is_likely_meant(op, extra.name, extra.entry, one)]
    # What stands in its place may be the same thing, so removing it is never the only choice.
    edits = [_renamed(op, extra, one) for one in ([extra.meant] if extra.meant else heirs)]
    if _may_tell_of_something_real(op, extra):
        edits.append(BY_HAND)
    elif extra.meant and heirs and _is_plain_rename(op, extra, extra.meant, project):
        return edits
    edits.append(removal(op.doc, extra.entry))
    # Callers may pass it to ``*args``, though this body ignores that.
    return [*edits, BY_HAND] if op.signature.takes(Passing.VAR_POSITIONAL) else edits


def _may_tell_of_something_real(op: Operator, extra: Extra) -> bool:
    """Whether it may be an attribute, a listed value, or one of a parameter's several parts."""
    pairing, name = pair_up(op), extra.name.text
    if op.kind is Kind.CLASS and (name in op.behaviour.names or not pairing.pairs):
        return True
    strays = [one.name.text for one in pairing.unknown]
    wholes = [p for p in op.parameter_names - op.doc.documented_names if _is_alike(p, name)]
    is_part = len(wholes) == 1 and sum(_is_alike(wholes[0], stray) for stray in strays) > 1
    return is_part or has_cue(op.doc, extra.entry, Cue.BULLETED)


def _is_alike(one: str, other: str) -> bool:
    return similarity(one, other) >= SIMILAR


def _is_plain_rename(op: Operator, extra: Extra, heir: Parameter, project: Project) -> bool:
    old, entry = extra.name.text, extra.entry
    alike = {one for one in op.parameter_names if _is_alike(old, one)}
    if alike - op.doc.documented_names - {heir.name} or is_of_another_type(op, entry, heir):
        return False
    speaks_of_heir = any(entry.span.holds(at) for at, _ in op.doc.mentions.get(heir.name, ()))
    if speaks_of_heir or one_becomes_many(op, entry, old, heir.name):
        return False
    said = op.doc.prose[slice(*entry.description)]
    leaning = _leaning_on(old, heir.name, f"{op.doc[entry.type]} {said}")
    is_turned_round = not leaning.isdisjoint(project.derived(Index).exclusive)
    return not leaning or (heir.name in alike and not is_turned_round)


def _leaning_on(old: str, new: str, text: str) -> set[str]:
    """Give the words that a text shares with the old name alone, unless it has the new one's."""
    said, before, after = (set(stems(one)) for one in (text, old, new))
    return set() if any(hints_at(word, said) for word in after - before) else said & before - after


def of_repeated(op: Operator, fault: Fault, project: Project) -> list[Fix]:
    doc = op.doc
    extra = next((one for one in pair_up(op).repeated if one.name.span == fault.span), None)
    if extra is None or extra.first is None:
        return []
    first, second = extra.first.entry, extra.entry
    if extra.meant and doc[first.description] != doc[second.description]:
        rename = (Replacement(extra.name.span, extra.meant.name),)
        is_plain = is_likely_meant(op, extra.name, second, extra.meant)
        return [rename] if is_plain and doc.style is not Style.FIELDS else [rename, BY_HAND]
    if first.type == second.type and not first.type.empty:
        return []  # The two share a ``:type:`` field.
    said = {one: set(stems(doc[one.span])) for one in (second, first)}
    idle = [one for one in said if said[one] <= said[first] & said[second]]
    return [removal(doc, one) for one in idle[:1] or said]


def of_wrong_type(op: Operator, fault: Fault, project: Project) -> list[Fix]:
    assert op.signature is not None
    assert isinstance(fault.span, Span)
    doc, written = op.doc, bare_type(op.doc[fault.span])
    pair = next((one for one in pair_up(op).pairs if one.name.text == fault.subject), None)
    start = doc.text.value.find(written, *fault.span)
    if start < 0 or "`" in written or (pair and len(pair.entry.names) > 1):
        return []
    real = declared_type(pair.parameter.annotation if pair else op.signature.returns)
    if pair and not real:
        real = type_of_default(pair.parameter)
        # The default may be one more thing that it takes, as "auto" is beside a number.
        is_switch = _OF_A_SWITCH.search(doc[pair.entry.description])
        stated = kinds_of(written) or frozenset()
        is_other_case = (real == "bool") != bool(is_switch) or (
            real == "str" and "bool" not in stated
        )
        if len(stated) != 1 or not stated <= _SCALARS or is_other_case:
            return []
    entry = pair.entry if pair else next(e for s in doc.about(Topic.RETURNS) for e in s.entries)
    said = " ".join([*(name.text for name in entry.names if not pair), doc[entry.description]])
    edit = (Replacement(Span(start, start + len(written)), real),)
    if not real:
        return []
    return [edit, BY_HAND] if _leaning_on(written, real, said) else [edit]


def declared_type(annotation: str) -> str:
    """Give an annotation as a docstring would have it."""
    has_values = "Literal" in annotation or "Annotated" in annotation
    return " ".join((annotation if has_values else re.sub("['\"]", "", annotation)).split())


def type_of_default(parameter: Parameter) -> str:
    default = parameter.default
    name = type(evaluate(default.text)).__name__ if default and default.literal else ""
    return name if name in _SCALARS else ""


def _renamed(op: Operator, extra: Extra, heir: Parameter) -> Fix:
    """Give the entry another name, and so the mentions of it."""
    fix = renaming(op.doc, extra.name, heir.name)
    mentions = set(op.doc.mentions.get(extra.name.text, ())) - {one.span for one in fix}
    return fix and (*fix, *(Replacement(span, heir.name) for span in sorted(mentions)))


def removal(doc: Docstring, entry: Entry) -> Fix:
    """Remove an entry with one gap beside it, or the section that has nothing else."""
    value, whole = doc.text.value, entry.span
    section = next(one for one in doc.about(Topic.PARAMETERS) if entry in one.entries)
    if len(entry.names) != 1 or not (entry.type.empty or whole.holds(entry.type.start)):
        return ()
    is_alone = len(section.entries) == 1
    if is_alone and doc.style is not Style.FIELDS:
        if doc[section.body].strip() != doc[whole]:
            return ()
        whole = Span(section.heading.start, whole.end)
    gap = _SPACE.match(value, whole.end)
    above, below = len(value[: whole.start].rstrip()), gap.end() if gap else whole.end
    goes_on = is_alone or any(one.span.start == below for one in section.entries)
    if goes_on and below < len(value) and margin(doc, below) == margin(doc, whole.start):
        return (Replacement(Span(whole.start, below), ""),)
    return (Replacement(Span(above, whole.end), ""),) if above else ()


def margin(doc: Docstring, offset: int) -> str:
    """Give what stands before an offset on its line."""
    return doc.text.value[doc.text.value.rfind("\n", 0, offset) + 1 : offset]
