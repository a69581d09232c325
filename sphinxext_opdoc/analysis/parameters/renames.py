"""Tell whether an entry would be true under another parameter's name."""

from __future__ import annotations

import re
from functools import partial

from sphinxext_opdoc.analysis.claims.defaults import stated_defaults
from sphinxext_opdoc.analysis.parameters.pairing import SIMILAR, similarity
from sphinxext_opdoc.english.dictionary import american, is_derived, is_plain_english, is_word
from sphinxext_opdoc.english.stems import hints_at, split_words, stems
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Entry, Name
from sphinxext_opdoc.model.signature import Parameter
from sphinxext_opdoc.model.type_words import kinds_of
from sphinxext_opdoc.model.values import evaluate, same_value

# Names that say no more than "the operand".
_PLACEHOLDER = re.compile(r"[ax]|data|inputs?|arr|array|tensor|operand|val|value", re.IGNORECASE)
# Words whose loss turns a name round, or may change its unit.
_DECISIVE = re.compile(
    r"no[nt]?|disabled?|skip|ignore|exclude|without|inv|inverse|log|neg"
    r"|[mun]?s|secs?|seconds|deg|degrees|rad|radians|[km]?hz|[kmgd]b|px|pct|percent"
)
# Where a description stops saying what the thing is, and turns to other things.
_ENDS_HEAD = frozenset({"of", "for", "to", "in", "on", "from", "with", "by", "that", "which", "if"})
_ALIKE = 0.5
_COMMON_DEFAULTS = ("", "None", "True", "False", "0", "1")
_UNSAID = frozenset({"the", "a", "an", "of"})
_CONTAINERS = frozenset({"arr", "array", "tensor", "matrix", "list", "dict", "seq", "sequence"})
_OF_MANY = re.compile(r"list|tuple|seq|iter|array|tensor|set|dict|map|collection|s\b", re.I)


def stays_true(op: Operator, name: Name, entry: Entry, meant: Parameter) -> bool:
    """Whether a rename is the one right answer, not a new parameter in an old one's place."""
    assert op.signature is not None
    lacking = op.signature.names - op.doc.documented_names
    alike = [other for other in lacking if similarity(name.text, other) >= SIMILAR]
    if alike not in ([], [meant.name]) or is_of_another_type(op, entry, meant):
        return False
    if re.search(rf"[`'\"*]{re.escape(meant.name)}[`'\"*]", op.doc[entry.description]):
        return False  # The entry speaks of that parameter as of another.
    old, new = _words(name.text), _words(meant.name)
    said = _words(op.doc[entry.description])
    if "".join(old) == "".join(new):
        return True
    if len(old) == len(new) and all(map(partial(_is_one_word, said), old, new)):
        return not one_becomes_many(op, entry, old[-1], new[-1]) or new[-1] in said
    if len(entry.names) > 1:
        return False  # In "(c, lower)" each name is a part of the one parameter.
    if re.search(rf"`{re.escape(name.text)}\b", op.doc.text.value):
        return False  # The text goes on calling it by the old name.
    if meant.required and meant == next(p for p in op.signature.parameters if p.role is meant.role):
        is_initial = [old[0][:1]] == new
        if is_initial or all(map(_PLACEHOLDER.fullmatch, (name.text, meant.name))):
            return True
    dropped = [word for word in old if word not in new]
    if any(_DECISIVE.fullmatch(word) for word in dropped if len(old) > 1):
        return False
    leans_on_old = any(word in said and not _PLACEHOLDER.fullmatch(word) for word in dropped)
    return not leans_on_old and _opens_with(said, new)


def is_likely_meant(op: Operator, name: Name, entry: Entry, meant: Parameter) -> bool:
    """Whether more than their place speaks for an entry being about an optional parameter."""
    if meant.required or similarity(name.text, meant.name) >= _ALIKE:
        return True
    default = meant.default.text if meant.default else ""
    stated = (claim.value for claim in stated_defaults(op.doc, entry) if claim.firm)
    if default not in _COMMON_DEFAULTS and any(same_value(v, evaluate(default)) for v in stated):
        return True
    said = stems(f"{name.text} {op.doc[entry.description]}")
    return any(hints_at(word, said) for word in stems(meant.name))


def _words(text: str) -> list[str]:
    return [word.lower() for word in split_words(text)] or [text]


def is_of_another_type(op: Operator, entry: Entry, meant: Parameter) -> bool:
    stated, annotated = kinds_of(op.doc[entry.type]), kinds_of(meant.annotation)
    if stated and not annotated and _words(meant.name)[-1] in _CONTAINERS:
        return stated <= {"bool", "int", "float"}
    return bool(stated and annotated and stated.isdisjoint(annotated))


def _is_one_word(said: list[str], old: str, new: str) -> bool:
    """Whether two spellings are of one word: inflected, cut short or mistyped."""
    short, long = sorted((american(old), american(new)), key=len)
    if short == long or _is_plural(old, new) or _is_plural(new, old):
        return True
    if not (old + new).isalpha():
        return False
    if long.startswith(short) and len(short) > 2:
        # Two real words may be two things: norm and normalize.
        return long in said or len(long) - len(short) == 1 or not is_plain_english(short)
    if is_word(old) or is_derived(old):
        return False
    # Another letter at either end more likely makes a sibling: xscale, sigmay.
    same_ends = (old[:1], old[-1:]) == (new[:1], new[-1:])
    return sorted(old) == sorted(new) or (same_ends and similarity(old, new) > SIMILAR)


def _is_plural(one: str, many: str) -> bool:
    return many in (f"{one}s", f"{one}es", re.sub("is$", "es", one), re.sub("y$", "ies", one))


def one_becomes_many(op: Operator, entry: Entry, old: str, new: str) -> bool:
    if _is_plural(new, old) and "..." in op.doc[entry.type]:  # Or many become one.
        return True
    is_single = not entry.type.empty and not _OF_MANY.search(op.doc[entry.type])
    return is_single and old != new and _is_plural(old, new)


def _opens_with(said: list[str], name: list[str]) -> bool:
    """Whether a description starts by calling the thing by this name, perhaps written out."""
    said = said[2:] if said[:2] == ["whether", "to"] else said
    for at, word in enumerate(said):
        if word in _ENDS_HEAD:
            break
        phrase = [one for one in said[at : at + 3 * len(name)] if one not in _UNSAID][: len(name)]
        if len(phrase) == len(name) and all(map(str.startswith, phrase, name)):
            return len("".join(name)) > 2
    return False
