"""What a Sphinx site adds to the markup of its docstrings."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

#: As a name: the site may have more of this kind than could be read.
UNREAD = "*"
#: As a target: a footnote that reST numbers itself.
NUMBERED = "#"


class Feature(NamedTuple):
    """Something that text can use only where it is provided. Footnotes count as targets."""

    kind: Literal["directive", "role", "target", "substitution", "syntax"]
    name: str


MYST = Feature("syntax", "myst")
DEFAULT_ROLE = Feature("syntax", "default_role")
CHARACTER_LEVEL = Feature("syntax", "character_level_inline_markup")

_DEFINITION = re.compile(
    r"""(?<!\S)\.\.\s+(?:
        _`?(?P<label>[^`:\n]{1,200})`?:
      | \[(?P<auto>\#?)(?P<footnote>[\w.-]*)\]
      | \|(?P<substitution>[^|\n]{1,200})\|
      | role\ ?::\s+(?P<role>[\w.+:-]+))
    | (?<!\w)_`(?P<inline>[^`]{1,200})`
    | `(?P<link>[^`<\s][^`<]{0,200})<[^`<>]{1,500}>`_(?!_)
    | ^[ \t]*(?P<title>\S.{0,200})(?=\n[ \t]*(?P<rule>[-=~^"'*+\#.])(?P=rule){2,}[ \t]*$)""",
    re.VERBOSE | re.MULTILINE,
)


def normal_name(name: str) -> str:
    """Spell a name as reST compares it."""
    return " ".join(name.lower().split())


def defined_in(text: str) -> frozenset[Feature]:
    """Give the targets, substitutions and roles that reST text defines."""
    features = set()
    for match in _DEFINITION.finditer(text):
        if match["role"]:
            features.add(Feature("role", match["role"].lower()))
        elif match["substitution"]:
            features.add(Feature("substitution", normal_name(match["substitution"])))
        else:
            names = match.group("label", "auto", "footnote", "inline", "link", "title")
            features.update(Feature("target", normal_name(name)) for name in names if name)
    return frozenset(features)


@dataclass(frozen=True)
class Site:
    #: What every page has, sorted, since it is part of a cache key.
    features: tuple[Feature, ...] = ()
    #: In a build, what the pages that render an operator define, by its identity.
    beside: Mapping[str, frozenset[Feature]] = field(default_factory=dict, hash=False)
    #: There is a site at all.
    is_known: bool = False

    def provides(self, feature: Feature, identity: str = "") -> bool:
        return feature in self.beside.get(identity, ()) or feature in self.features

    def may_provide(self, feature: Feature) -> bool:
        return feature._replace(name=UNREAD) in self.features
