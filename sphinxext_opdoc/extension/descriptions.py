"""Note the Python objects that a page describes without autodoc: by autoapi, or by hand."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinxext_opdoc.extension import autoapi
from sphinxext_opdoc.extension.page_store import PageStore

_CALLABLES = ("function", "method", "staticmethod", "classmethod", "class", "exception")
_LEADING_NAME = re.compile(r"[\w.]*")
# The page itself says that the object is not everywhere, or is for the reader to write.
_MAY_BE_ABSENT = re.compile(
    r"\b(?:availab(?:ility|le (?:only|on|if|when))|only (?:available|exists)|platforms?"
    r"|(?-i:Windows)|mac ?os|linux|unix|posix|\w*bsd|removed in|version [\w.]+: removed"
    r"|if (?:defined|present|implemented)"
    r"|subclass(?:es)? (?:may|can|must|should))\b",
    re.IGNORECASE,
)
_DEPRECATED = re.compile(r"\bdeprecated\b", re.IGNORECASE)


class Handwritten(NamedTuple):
    module: str
    qualname: str
    signature: str
    path: str
    #: The line of its directive.
    line: int
    may_be_absent: bool
    is_deprecated: bool

    @property
    def name(self) -> str:
        return f"{self.module}.{self.qualname}".lstrip(".")


@dataclass
class Page:
    #: The names that autoapi shows, each with its line in a page that autoapi wrote, or else 0.
    by_autoapi: list[tuple[int, str]] = field(default_factory=list)
    by_hand: list[Handwritten] = field(default_factory=list)


pages = PageStore[Page]("opdoc_descriptions")


class Descriptions:
    """Notes them whatever the settings, so that a change of those needs no page read again."""

    def __init__(self, is_from_autodoc: Callable[[str], bool]) -> None:
        self._is_from_autodoc = is_from_autodoc
        self._generated: set[str] = set()

    def start_reading(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        self._generated = autoapi.generated_pages(env)

    def note(self, app: Sphinx, domain: str, objtype: str, content: nodes.Element) -> None:
        if domain != "py" or content.parent is None:
            return
        env = app.env
        page = pages(env).setdefault(env.docname, Page())
        for node in content.parent.children:
            if not isinstance(node, addnodes.desc_signature):
                continue
            module, qualname = _names(node, env)
            name, path = f"{module}.{qualname}".lstrip("."), str(node.source or "")
            if not path or "docstring of " in path:  # Sphinx 9 gives autodoc's headers no source.
                if not self._is_from_autodoc(name) and autoapi.is_operator(env, name):
                    page.by_autoapi.append((0, name))
                    if shown := autoapi.source_of(env, name):
                        env.note_dependency(shown.path)  # autoapi's directives note none.
            elif env.docname in self._generated:
                if autoapi.is_operator(env, name):
                    page.by_autoapi.append((node.line or 0, name))
            elif objtype in _CALLABLES:
                remarks = _says(content, _MAY_BE_ABSENT), _says(content, _DEPRECATED)
                page.by_hand.append(
                    Handwritten(module, qualname, node.rawsource, path, node.line or 1, *remarks)
                )


def _names(node: addnodes.desc_signature, env: BuildEnvironment) -> tuple[str, str]:
    if "fullname" in node:
        module, qualname = node["module"] or "", node["fullname"]
        # Under a module, a name that is written out in full is still shown as it is meant.
        is_full = qualname.startswith(f"{module}.")
        return "" if is_full else module, qualname
    # Sphinx could not parse it, and shows it as it is.
    leading = _LEADING_NAME.match(node.rawsource)
    parts = (env.ref_context.get("py:class"), leading and leading[0])
    return env.ref_context.get("py:module") or "", ".".join(filter(None, parts))


def _says(content: nodes.Element, remark: re.Pattern[str]) -> bool:
    own = (child for child in content.children if not isinstance(child, addnodes.desc))
    return any(remark.search(" ".join(child.astext().split())) for child in own)


def register(app: Sphinx, is_from_autodoc: Callable[[str], bool]) -> None:
    descriptions = Descriptions(is_from_autodoc)
    app.connect("env-before-read-docs", descriptions.start_reading)
    app.connect("object-description-transform", descriptions.note)
    pages.register(app)
