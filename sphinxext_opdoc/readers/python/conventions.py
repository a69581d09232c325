"""What the live reader and the source reader must decide alike about a signature."""

from __future__ import annotations

import inspect
import re
from functools import lru_cache
from itertools import takewhile

from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.signature import Signature, Status
from sphinxext_opdoc.readers.python.summary import Written

RECEIVERS = frozenset({"self", "cls"})
CONSTRUCTORS = ("__init__", "__new__", "__cinit__")
CALL_METHODS = ("forward", "__call__")
#: The standard decorators, after which a function still takes and returns the same.
TRANSPARENT = frozenset(
    {"staticmethod", "classmethod", "property", "cached_property", "final", "override"}
    | {"cache", "lru_cache", "dataclass", "total_ordering", "runtime_checkable"}
)

DOC_ATTRIBUTE = "__doc__"
#: Matches the bytes of nearly every file that attaches docstrings, and of few others.
MAY_ATTACH = re.compile(
    rb"""\n(?: {4}|\t)?(?:\w+ = |@)?[\w.]*(?:[dD]oc\w*\(|\.__doc__ \+?=|\([^()]{1,200}["']{3})"""
)

_DOC_WORD = r"(?:new|add|set)?doc(?:str(?:ing)?)?s?"
_ON_DOCS = re.compile(rf"\b{_DOC_WORD}\b")
_ATTACHES = re.compile(r"\b(?:add|attach|set|register|assign)")
_ADDS_A_PART = re.compile(r"\b(?:append|prepend|extend|insert|notes?|examples?|sections?)\b")
_RETIRED = re.compile(r"deprecat|renam|remov|obsolete|legacy|alias", re.IGNORECASE)
_DEPRECATES = re.compile(r"_?deprecated?(?:_(?:class|func|function|method|api))?", re.IGNORECASE)
_DIRECTIVE = ".. deprecated::"
_COMPILES = re.compile(r"(?:jit|\bcompile|\b[vp]map)$")


@lru_cache(maxsize=1024)
def words_of(name: str) -> str:
    """Spell the last part of a dotted name as words in lower case."""
    return re.sub(r"_+|(?<=[a-z])(?=[A-Z])", " ", name.rpartition(".")[2]).lower().strip()


def is_named_for_docs(name: str) -> bool:
    """Whether it has a whole word such as ``docstr``, which ``add_document`` has not."""
    return "doc" in name.lower() and bool(_ON_DOCS.search(words_of(name)))


def is_named_for_attaching(name: str) -> bool:
    return is_named_for_docs(name) and bool(_ATTACHES.search(words_of(name)))


def is_named_for_a_part(name: str) -> bool:
    return bool(_ADDS_A_PART.search(words_of(name)))


def is_decorated(written: Written) -> bool:
    """Whether it has a decorator that may change it."""
    return not TRANSPARENT.issuperset(written.decorator_names)


def is_deprecated(written: Written) -> bool:
    """Whether all of it or of its class is, and not just a parameter."""
    names = written.signature.names if written.signature else frozenset()
    text = written.docstring.value if written.docstring else ""
    # At the margin, and so in no entry.
    lines = inspect.cleandoc(text).split("\n") if _DIRECTIVE in text else ()
    return (
        written.behaviour.deprecated
        or any(line.startswith(_DIRECTIVE) for line in takewhile(_is_no_heading, lines))
        or any(
            _DEPRECATES.fullmatch(one.last_name) and names.isdisjoint({*one.strings, *one.keywords})
            for one in written.decorators
        )
        or bool(written.owner and is_deprecated(written.owner))
    )


def _is_no_heading(line: str) -> bool:
    return not (line.startswith(("---", ":param")) or line in ("Args:", "Arguments:"))


def without_receiver(signature: Signature) -> Signature:
    parameters = signature.parameters
    if not parameters or not parameters[0].positional:
        return signature._replace(receivers=RECEIVERS)
    return signature._replace(parameters=parameters[1:], receivers=frozenset({parameters[0].name}))


def with_loose_receiver(signature: Signature) -> Signature:
    """Mark the ``self`` of a function that is made a method elsewhere."""
    if signature.parameters and signature.parameters[0].name in RECEIVERS:
        return signature.marking(RECEIVERS, Status.SUPPLIED)
    return signature


def merge_constructors(distinctive: list[Signature], defined: int) -> Signature:
    """Merge those of ``__init__`` and ``__new__`` that tell; one that does not takes anything."""
    merged = distinctive[0].also_taking(distinctive[-1].names - distinctive[0].names)
    unread = Reason.INDIRECT_CALL if len(distinctive) < defined else None
    return merged._replace(returns="", unread=merged.unread or unread)


def with_source_notes(signature: Signature, written: Written) -> Signature:
    """Add what ``old=DEPRECATED``, ``@renamed("old", "new")`` or ``@preset(size=8)`` tell."""
    parameters = written.signature.parameters if written.signature else ()
    retired = {p.name for p in parameters if p.status is Status.DEPRECATED}
    for name, strings, keywords, _, presets in written.decorators:
        if _COMPILES.search(name):
            continue  # Its arguments are its own options.
        signature = signature.also_taking({*strings, *keywords})
        if _RETIRED.search(name):
            renames = not signature.names.issuperset(s for s in strings if s.isidentifier())
            # In a renaming, the old name comes first.
            retired.update(strings[:1] if renames and len(strings) > 1 else {*strings, *keywords})
        else:
            signature = signature.with_presets(presets)
    return signature.marking(retired, Status.DEPRECATED)
