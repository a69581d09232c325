"""Name the habit that a defect would be part of: one kind of mistake in one kind of construct."""

from __future__ import annotations

import re

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import MarkupDefect
from sphinxext_opdoc.rules.rule import Habit

#: Each matches its construct whether that is written rightly or not.
_CONSTRUCTS = {
    name: re.compile(pattern, re.MULTILINE)
    for name, pattern in {
        "examples": r">>> ",
        "lists": r"^[ \t]*(?:[-*+•]|\d\d?[.)]) ",
        "code blocks": r"```|(?<!:)::$|\.\. code",
        "directives": r"\.\. ?[\w-]+ ?:",
        "fields": r"^[ \t]*:\w[^:`\n]*:(?!`)",
        "roles": r":\w+:? ?`",
        "links": r"\]\(|>`",
        "backticks": r"`",
        "paragraphs": r"\S[ \t]*\n[ \t]*\S",
    }.items()
}


def habits_of(doc: Docstring, defect: MarkupDefect) -> tuple[Habit, ...]:
    if defect.macro:  # Something unseen defines one that is much used.
        macro = f"\\{defect.macro}"
        return (
            Habit(f"the macro {macro}", lambda one: macro in one.doc.text.value, is_chosen=True),
        )
    value, at = doc.text.value, defect.span.start
    start, end = value.rfind("\n", 0, at) + 1, value.find("\n", at)
    # A line that is out of place may show no construct itself, and belong to the one above.
    for first in (start, value.rfind("\n", 0, max(start - 1, 0)) + 1):
        lines = value[first : end if end >= 0 else None]
        if name := next((n for n, form in _CONSTRUCTS.items() if form.search(lines)), None):
            return (_in_construct(name, defect.witness),)
    return ()


def _in_construct(name: str, witness: str) -> Habit:
    search = _CONSTRUCTS[name].search
    return Habit(f"the markup of {name}", lambda one: bool(search(one.doc.text.value)), witness)
