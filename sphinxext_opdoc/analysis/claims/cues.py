"""The wording by which an entry gives each `Cue`."""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import Enum

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Entry

#: What people leave behind, and what editors' docstring templates put in.
UNWRITTEN = re.compile(
    r"\W*(?:todo|tbd|tba|fixme|xxx+|_(?:description|summary)_|to be (?:added|done|written)"
    r"|(?:todo|fixme)\W+(?:\w+\W+){0,2}(?:doc|descri|fill|write)[\w ]{0,20})\W*"
    r"|[\[<{](?:description|summary)[\]>}]\.?|(?-i:DESCRIPTION)\.?|\?+",
    re.IGNORECASE,
)
# Held against lowered text, which is much quicker than ignoring case.
_OMISSIBLE = re.compile(
    r"optional|required|default|if (?:not )?(?:given|provided|specified)|none|ignored"
)
_MAPPING = re.compile(r"dict|mapping", re.IGNORECASE)
_NONE_AS_A_CASE = re.compile(
    r"\b(?:If|When)\s+(?:set\s+to\s+)?(?::\w+:)?`*None`*,?\s(?![^.]*\bdefaults\b)[a-z\s,]{1,120}\.\s"
)
_SINGLE = re.compile(r"\b(?:single|scalar)\b")
_REMOVED = re.compile(r"\b(?:was|been) removed|\bno longer\b")
_IGNORED = re.compile(r"ignored|unused|not used|no effect|deprecated|compatibility")
_LINK_OPENERS = ("`~", "`.", ":class:", ":py:class:")
_POINTS_AROUND = re.compile(
    r"\b(?:above|below|previous(?:ly)?|preceding|former|latter|ditto|idem|likewise|similarly"
    r"|aforementioned|as before|(?:next|following|last) (?:argument|param|option|one|two|three))"
    r"|(?:^|[:.]\s+)(?:the )?(?:same|similar|as for|also|again|and|another|its|their|that)\b"
    r"(?! as \W*\w+\W*[.,])",
    re.IGNORECASE,
)
_NO_RESULT = re.compile(r"\b(?:none|nothing|no|void|n/a|in[- ]?place|never|NoReturn)\b", re.I)
# A sentence on what a call does, where a result would be named. Nouns such as "Sets of" are not.
_EFFECT = re.compile(
    r"(?:(?:this|the) (?:function|method) |it )?"
    r"(?:add|alter|append|assign|change|clear|close|delete"
    r"|display|draw|fill|insert|log|modifie|mutate|overwrite|plot|populate|print|register|remove"
    r"|replace|reset|save|send|set|show|sort|store|update|write)s\s(?!of\b|for\b|that\b|in\b)",
    re.IGNORECASE,
)
_LAZY = re.compile(r"generat|iter|yield|context|stream|sequence|coroutine|lazy|lazily", re.I)
_VARYING_TYPE = re.compile(r"\b(?:optional|only|if|when|unless|otherwise|tuple|or)\b|\.\.\.", re.I)
_VARYING_TEXT = re.compile(r"\bonly\b|\breturned (?:if|when)", re.IGNORECASE)
_TYPE_FILLER = re.compile(r"\[.*\]|\b(?:or|of|optional)\b|,?\s*default.*")
_LONGEST_TYPE_WORDS = 2
_LONGEST_TYPE = 1000


class Cue(Enum):
    """Something that an entry's wording lets on."""

    #: Anywhere, or in its type: that the argument may be left out, however loosely.
    OMISSIBLE = "omissible"
    OMISSIBLE_BY_TYPE = "omissible by type"
    ALLOWS_NONE = "allows none"
    #: It says what None does, in a sentence that offers no value in its place.
    NONE_IS_A_CASE = "none is a case"
    #: Its type is a mapping, so its text may be about the keys.
    MAPPING = "mapping"
    #: One value will do in place of several.
    ALLOWS_SINGLE = "allows single"
    REMOVED = "removed"
    DEPRECATED = "deprecated"
    #: It owns up that the argument has no effect.
    IGNORED = "ignored"
    #: It is an item of a list, which is rendered as text.
    BULLETED = "bulleted"
    #: Its type is a link to a class.
    LINKED_TYPE = "linked type"
    #: It leans on its place in the list, as with "as above".
    POINTS_AROUND = "points around"
    PLACEHOLDER = "placeholder"
    #: There is no description, not even one in the place of the type.
    UNDESCRIBED = "undescribed"
    #: Of a result: that there is none, that it comes piecemeal, or only sometimes.
    NO_RESULT = "no result"
    LAZY_RESULT = "lazy result"
    VARYING_RESULT = "varying result"


def _is_undescribed(kind: str, said: str, whole: str) -> bool:
    if said or whole.endswith(",") or len(kind) > _LONGEST_TYPE:
        return False
    kind = _TYPE_FILLER.sub(" ", kind)
    return len(kind.split()) <= _LONGEST_TYPE_WORDS and not re.search(r"""[{'"]""", kind)


def _denies_result(kind: str, said: str, whole: str) -> bool:
    text = f"{kind} {said}"
    return (
        bool(_NO_RESULT.search(text))
        or not re.search(r"\w", text)
        or bool(_EFFECT.match(text.strip()))
    )


#: Each takes an entry's type, its description and all of its text.
_CUES: dict[Cue, Callable[[str, str, str], object]] = {
    Cue.OMISSIBLE: lambda kind, said, whole: "=" in kind or _OMISSIBLE.search(whole.lower()),
    Cue.OMISSIBLE_BY_TYPE: lambda kind, said, whole: _OMISSIBLE.search(kind.lower()),
    Cue.ALLOWS_NONE: lambda kind, said, whole: "None" in kind or "None" in said,
    Cue.NONE_IS_A_CASE: lambda kind, said, whole: _NONE_AS_A_CASE.search(said),
    Cue.MAPPING: lambda kind, said, whole: _MAPPING.search(kind),
    Cue.ALLOWS_SINGLE: lambda kind, said, whole: _SINGLE.search(said),
    Cue.REMOVED: lambda kind, said, whole: _REMOVED.search(said[:100]),
    Cue.DEPRECATED: lambda kind, said, whole: "deprecated" in f"{kind} {said[:100]}".lower(),
    Cue.IGNORED: lambda kind, said, whole: _IGNORED.search(whole.lower()),
    Cue.BULLETED: lambda kind, said, whole: whole.startswith(("- ", "* ")),
    Cue.LINKED_TYPE: lambda kind, said, whole: kind.startswith(_LINK_OPENERS),
    Cue.POINTS_AROUND: lambda kind, said, whole: _POINTS_AROUND.search(whole),
    Cue.PLACEHOLDER: lambda kind, said, whole: UNWRITTEN.fullmatch(said),
    Cue.UNDESCRIBED: _is_undescribed,
    Cue.NO_RESULT: _denies_result,
    Cue.LAZY_RESULT: lambda kind, said, whole: _LAZY.search(f"{kind} {said}"),
    Cue.VARYING_RESULT: lambda kind, said, whole: (
        _VARYING_TYPE.search(kind) or _VARYING_TEXT.search(said)
    ),
}


def has_cue(doc: Docstring, entry: Entry, cue: Cue) -> bool:
    return bool(_CUES[cue](doc[entry.type], doc[entry.description], doc[entry.span]))
