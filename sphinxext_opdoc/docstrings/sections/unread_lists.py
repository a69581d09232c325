"""Notice a list of parameters in a form that no parser here reads."""

from __future__ import annotations

import re

from sphinxext_opdoc.docstrings.sections.titles import look_up
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.sections import Topic

_SIGN = re.compile(r"arg|param|input", re.IGNORECASE)
# It opens with one set of characters, which lets the search skip ahead.
_REST_OF_SIGNED_LINE = re.compile(r"[APIapi](?i:rg|aram|nput).*")
_TAG = re.compile(r"^[ \t]*(?:[*-] )?([@\\](?:param|arg|keyword))\b.*\w", re.MULTILINE)
# A title in any dress: Markdown, HTML, a rubric, a field. Entries may follow its colon at once.
_TITLE = re.compile(
    r"^[ \t]*(?![ \t])(?P<written>(?P<dress>(?:\.\. rubric::|<\w+>|[#*_=:`\[-]) ?){0,8}"
    r"(?P<title>[A-Za-z]+(?: [A-Za-z]+)?)(?:\(s\))?(?P<close>(?: ?(?:</\w+>|[#*_=:`\]-])){0,8}))"
    r"(?P<rest>(?:(?<=[:*_>])[ \t]+[-*` ]*\w+[*`]* ?(?:[:(]|- |-- ).*)?)[ \t]*$",
    re.MULTILINE,
)
_ITEM = re.compile(r"^[ \t*`|+-]*\w+[*`]*(?: ?[:(,=|\u2013\u2014]| -|  |\t)", re.MULTILINE)
_NOTHING = re.compile(r"\W*(?:none|n/a|no \w+|nothing)?\W*", re.IGNORECASE)


def find_unread_list(doc: Docstring) -> str | None:
    """Give the heading or tag of the first such list, as it is written."""
    value = doc.text.value
    if doc.style is Style.REGISTERED:
        return None
    for section in doc.about(Topic.PARAMETERS):
        if not section.entries and _ITEM.search(doc[section.body]):
            return doc[section.heading].partition("\n")[0].strip()
    headings = {section.heading.start for section in doc.about(Topic.PARAMETERS)}
    signed = (value.rfind("\n", 0, one.start()) + 1 for one in _REST_OF_SIGNED_LINE.finditer(value))
    titles = filter(None, (_TITLE.match(value, start) for start in signed))
    found = [one for one in titles if one.start(1) not in headings and _opens_list(doc, one)]
    found += _TAG.finditer(value) if "@" in value or "\\" in value else ()
    # In one of several call forms, the text of the others is blank.
    found = [one for one in found if not doc.prose[one.start(1)].isspace()]
    if not found:
        return None
    read = [block.span for block in doc.verbatim if block.kind is not BlockKind.OTHER]
    read += [section.heading for section in doc.about(Topic.PARAMETERS)]
    read += [entry.description for section in doc.sections for entry in section.entries]
    read += [entry.span for entry in doc.parameter_entries if entry.names]
    for match in found:
        if not any(span.holds(match.start(1)) or span.holds(match.end(1) - 1) for span in read):
            return match[1]
    return None


def _opens_list(doc: Docstring, match: re.Match[str]) -> bool:
    written = match["title"]
    if written[0].islower() and not match["written"].startswith(("#", "**", "__")):
        return False  # The end of a sentence.
    if not match["close"] and match["dress"] and match["dress"][0] in "*-":
        return False  # An item of a list, or a cell of a table.
    if written.lower() in ("input", "inputs", "input parameters", "input arguments"):
        # Beside a list that was read, these are what an instance is called with.
        is_title = not doc.parameter_entries
    else:
        title = look_up(written) if _SIGN.search(written) else None
        is_title = title is not None and title.topic is Topic.PARAMETERS and not title.misspelled
    return is_title and not _NOTHING.fullmatch(doc.text.value, match.end("written"))
