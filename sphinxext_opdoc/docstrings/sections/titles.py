"""Section titles: which renderer knows each, and what a misspelled one was meant to be."""

from __future__ import annotations

from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from sphinxext_opdoc.model.sections import Topic


class Title(NamedTuple):
    topic: Topic
    #: The title that numpydoc has for such a section.
    standard: str
    napoleon_knows: bool = True
    misspelled: bool = False


def _titles(topic: Topic, standard: str, known: str = "", unknown: str = "") -> dict[str, Title]:
    titles = {name: Title(topic, standard, False) for name in unknown.split(",") if name}
    for name in filter(None, [standard.lower(), *known.split(",")]):
        titles[name] = Title(topic, standard)
    return titles


_TITLES = {
    **_titles(
        Topic.PARAMETERS,
        "Parameters",
        "args,arguments",
        "parameter,params,arg,argument,required args,required arguments,required parameters",
    ),
    **_titles(
        Topic.PARAMETERS,
        "Other Parameters",
        "keyword args,keyword arguments",
        "kwargs,keyword parameters,optional parameters,optional args,optional arguments",
    ),
    **_titles(Topic.RETURNS, "Returns", "return"),
    **_titles(Topic.YIELDS, "Yields", "yield"),
    **_titles(Topic.RAISES, "Raises", "raise"),
    **_titles(Topic.RAISES, "Warns", "warn"),
    **_titles(Topic.MEMBERS, "Attributes"),
    **_titles(Topic.MEMBERS, "Methods"),
    **_titles(Topic.EXAMPLES, "Examples", "example"),
    **_titles(Topic.REFERENCES, "References", unknown="reference"),
    **_titles(Topic.REFERENCES, "See Also"),
    **_titles(Topic.OTHER, "Notes", "note,attention,hint,important,tip,todo"),
    **_titles(Topic.OTHER, "Warnings", "warning,caution,danger,error"),
    **_titles(Topic.OTHER, "Receives", "receive"),
}
_OFTEN_MISSPELLED = [
    *("parameters", "arguments", "args", "returns", "yields", "raises"),
    *("examples", "attributes"),
]


@lru_cache(maxsize=1024)
def look_up(written: str) -> Title | None:
    key = written.lower()
    if key in _TITLES:
        return _TITLES[key]
    for near in get_close_matches(key, _OFTEN_MISSPELLED, n=1, cutoff=0.8):
        if key[0] != near[0] and key[1:] == near[1:]:
            continue  # Another word, as "Fields" is beside "Yields".
        if " " not in key and abs(len(near) - len(key)) < 2 and not near.startswith(key):
            return _TITLES[near]._replace(napoleon_knows=False, misspelled=True)
    return None
