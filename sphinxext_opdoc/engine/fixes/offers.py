"""Withdraw the fixes that ``--fix`` would refuse, so that "fixable" is a promise."""

from __future__ import annotations

import re
from collections import defaultdict
from os.path import commonprefix

from sphinxext_opdoc.engine.fixes.splicing import Editable, Trial
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.finding import Edit, Finding
from sphinxext_opdoc.readers.languages import READ_ERRORS, language_of

#: Characters that open or close no literal, comment or placeholder, and that any encoding has.
_INERT = re.compile(r"[\w \n`:;,.=~<>|\[\]+-]*", re.ASCII)
#: What puts a line's text in a literal or a comment that ends with the line.
_OPENERS = re.compile(r"[\"'#/]")
#: Lines that may trade places in their literal: with no escape, and no quote to join its own.
_LINES = re.compile(r"[^\\\n\"'][^\\\n]*\n[^\\]*[^\\\"']")


def with_sound_fixes(findings: list[Finding], store: Store) -> list[Finding]:
    offered: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.fix and all(edit.place.path == finding.path for edit in finding.fix):
            offered[finding.path].append(finding)
    sound = {one for path, some in offered.items() for one in _sound(path, some, store)}
    return [one if not one.fix or one in sound else one._replace(fix=()) for one in findings]


def with_each_choice(findings: list[Finding], store: Store) -> list[Finding]:
    """Repeat a finding that has choices, once with each as its fix."""
    rivals = (with_sound_fixes(one.edits, store) if one.choices else [one] for one in findings)
    return [one for some in rivals for one in some]


def _sound(path: str, findings: list[Finding], store: Store) -> list[Finding]:
    language = language_of(path)
    if language is None:
        return []
    try:
        trial = Trial(language, store.read(path))
        plain = {one for one in findings if all(_is_plain(e, trial.lines) for e in one.fix)}
        return [*plain, *trial.sound([one for one in findings if one not in plain])]
    except READ_ERRORS:
        return []


def _is_plain(edit: Edit, lines: Editable) -> bool:
    """Whether it cannot touch code, which spares the file two parses."""
    place, old, new = edit
    found = lines.splices([edit])
    if not found:
        return False
    start, end, written = found[0]
    if lines.text[start:end] != old:
        return False
    if not isinstance(new, str):
        if _LINES.fullmatch(old) and _LINES.fullmatch(written):
            return True
        new = written
    # Text that nothing on its line opens is in a literal or comment that may hold more lines.
    top = lines.index.offset(place.line, 1)
    is_continued = lines.text.endswith(("\\\n", "\\\r\n"), 0, top)
    is_open = not (is_continued or _OPENERS.search(lines.text, top, start))
    kept = len(commonprefix([old[::-1], new[::-1]]))  # noqa: RUF071 (these are no paths)
    gone, added = old[: len(old) - kept], new[: len(new) - kept]
    may_break = is_open or "\n" in gone
    return bool(_INERT.fullmatch(gone + added)) and (may_break or "\n" not in added)
