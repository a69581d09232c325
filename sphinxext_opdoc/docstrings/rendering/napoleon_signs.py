"""Tell from its habits that NumPy-style text is written for napoleon, and not for numpydoc."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from sphinxext_opdoc.docstrings.sections.titles import look_up

_UNDERLINED = re.compile(r"\n[ \t]+([A-Z][A-Za-z ]{2,20}):?\r?\n[ \t]+---")
_GOOGLE = re.compile(r"Args:\r?\n")
# numpydoc warns of each such title, so the projects that it renders have next to none.
_FEWEST = 4
_LEAST_SHARE = 0.01
_ENOUGH_HEADINGS = 1000


def is_written_for_napoleon(groups: Iterable[Iterable[str]]) -> bool:
    """Count the titles that only napoleon knows, in groups of texts with the nearest first."""
    headings = its_own = 0
    for texts in groups:
        for underlined, special in map(_count_titles, texts):
            headings, its_own = headings + underlined, its_own + special
        if its_own >= max(_FEWEST, _LEAST_SHARE * headings):
            return True
        if headings >= _ENOUGH_HEADINGS:
            break
    return False


@lru_cache(maxsize=256)  # Neighbouring folders weigh the same files.
def _count_titles(text: str) -> tuple[int, int]:
    """Count the underlined titles that napoleon knows, and all that only it knows."""
    headings, its_own = 0, len(_GOOGLE.findall(text))
    for written in _UNDERLINED.findall(text):
        if (title := look_up(written)) and title.napoleon_knows:
            headings += 1
            its_own += written.lower() != title.standard.lower()
    return headings, its_own
