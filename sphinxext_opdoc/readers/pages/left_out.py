"""Tell the pages that nobody edits by hand, or that are not the project's to reword."""

from __future__ import annotations

import re

from sphinxext_opdoc.model.omissions import Reason

_BUILT = re.compile(
    r"""(?:^|/)(?:
        _?(?:build|generated) | _(?:autosummary|deps|downloads|site|sources|templates) | dist
      | auto_(?:examples|gallery|tutorials)\w* | jupyter_execute | site-packages
      | \.ipynb_checkpoints | [^/]*\.(?:egg|dist)-info | [^/]*\{\{[^/]*
    )/ | (?:^|/)sg_execution_times\.rst$""",
    re.VERBOSE,
)
_LEGAL = re.compile(
    r"(?:^|/)(?:licen[cs]es/|(?:authors|contributors|copying|credits|licen[cs]e|notice|thanks)"
    r"(?:[-_.](?:apache|bsd|gpl|mit|txt))?\.(?:md|markdown|rst)$)",
    re.IGNORECASE,
)
_MACHINE_MADE = r"(?:auto(?:matically)?[- ]?generated|generated\ (?:automatically|by|from|with))"
_SAYS_GENERATED = re.compile(
    rf"""\bthis\ (?:file|page|document|readme)\ (?:is|was|has\ been)\ {_MACHINE_MADE}
    | \bdo\ not\ (?:edit|modify)\ this\ (?:file|page)
    | \A\s*(?:<!--|\.\.\s|%|\#)\s*(?:{_MACHINE_MADE}|@generated|(?-i:DO\ NOT\ (?:EDIT|MODIFY)))
    | ^\.\.\ _sphx_glr_""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
#: It may follow a licence.
_HEAD = 1500


def reason_to_leave_out(name: str, text: str) -> Reason | None:
    """`name` is the page's path from its project's root."""
    if _BUILT.search(name) or _SAYS_GENERATED.search(text, 0, _HEAD):
        return Reason.GENERATED_PAGE
    return Reason.LEGAL_PAGE if _LEGAL.search(name) else None
