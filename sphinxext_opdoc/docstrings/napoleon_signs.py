"""Tell from its habits that NumPy-style text is written for napoleon, and not for numpydoc."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sphinxext_opdoc.docstrings.titles import look_up

_UNDERLINED = re.compile(r"\n[ \t]+([A-Z][A-Za-z ]{2,20}):?\r?\n[ \t]+---")
_GOOGLE = re.compile(r"Args:\r?\n")
# numpydoc warns of each such title, so the projects that it renders have next to none.
_FEWEST = 4
_LEAST_SHARE = 0.01
_ENOUGH_HEADINGS = 1000


def is_written_for_napoleon(groups: Iterable[Iterable[str]]) -> bool:
    """Count the titles that only napoleon knows, in groups of texts with the nearest first."""
    headings = its_own = 0
    for texts in map(list, groups):
        its_own += sum(len(_GOOGLE.findall(text)) for text in texts)
        for written in (written for text in texts for written in _UNDERLINED.findall(text)):
            if (title := look_up(written)) and title.napoleon_knows:
                headings += 1
                its_own += written.lower() != title.standard.lower()
        if its_own >= max(_FEWEST, _LEAST_SHARE * headings):
            return True
        if headings >= _ENOUGH_HEADINGS:
            break
    return False
