"""Read what markup a site has from its ``conf.py`` and ``docutils.conf``, without running them."""

from __future__ import annotations

import ast
import configparser
from collections.abc import Iterator, Sequence
from pathlib import Path

from sphinxext_opdoc.model.site import (
    CHARACTER_LEVEL,
    DEFAULT_ROLE,
    MYST,
    UNREAD,
    Feature,
    Site,
    defined_in,
)
from sphinxext_opdoc.readers.python.syntax.nodes import (
    Assignment,
    arguments_of,
    dotted,
    string_of,
    strings_among,
    target_of,
)

_ADD_BOTH = ("add_object_type", "add_crossref_type")
_ADD_DIRECTIVES = ("add_directive", "register_directive", *_ADD_BOTH)
_ADD_ROLES = ("add_role", "add_generic_role", "register_local_role", *_ADD_BOTH)
_SHARED_TEXT = ("rst_prolog", "rst_epilog")
_MYST = ("myst_parser", "myst_nb")
# None of these has a directive or role that could be taken for a misspelling.
_FAMILIAR = ("sphinx.ext.", "numpydoc", "sphinxext_opdoc", *_MYST)
# As docutils reads them: a later section overrides an earlier one.
_SECTIONS = ("general", "parsers", "restructuredtext parser", "applications")


def read_site(conf: Path, tree: ast.Module, extensions: Sequence[str]) -> Site:
    features = {feature for node in ast.walk(tree) for feature in _stated(node)}
    has_setup = any(getattr(node, "name", "") == "setup" for node in tree.body)
    if has_setup or not all(name.startswith(_FAMILIAR) for name in extensions):
        features |= {Feature("directive", UNREAD), Feature("role", UNREAD)}
    if any(name in _MYST for name in extensions):
        features.add(MYST)
    if _is_on(conf.with_name("docutils.conf"), CHARACTER_LEVEL.name):
        features.add(CHARACTER_LEVEL)
    return Site(tuple(sorted(features)), is_known=bool(extensions or features))


def _stated(node: ast.AST) -> Iterator[Feature]:
    if isinstance(node, ast.Call):
        method = dotted(node.func).rpartition(".")[2].removesuffix("_to_domain")
        for name in map(str.lower, strings_among(arguments_of(node))):
            if method in _ADD_DIRECTIVES:
                yield Feature("directive", name)
            if method in _ADD_ROLES:
                yield Feature("role", name)
    elif isinstance(node, ast.alias) and node.name == "*":  # Shared settings may have one.
        yield DEFAULT_ROLE
    elif isinstance(node, Assignment) and node.value:
        setting, texts = dotted(target_of(node)), strings_among(ast.walk(node.value))
        if setting == "extlinks":
            yield from (Feature("role", text.lower()) for text in texts)
        elif setting == DEFAULT_ROLE.name and texts:
            yield DEFAULT_ROLE
        elif setting in _SHARED_TEXT:
            yield from defined_in("\n".join(texts))
            if not string_of(node.value) or "include::" in texts[0]:
                yield from (Feature("target", UNREAD), Feature("role", UNREAD))


def _is_on(path: Path, setting: str) -> bool:
    parser = configparser.RawConfigParser()
    try:
        parser.read(path, encoding="utf-8")
    except (configparser.Error, UnicodeError):  # As with conf.py, the build reports it.
        return False
    values = [
        value
        for section in filter(parser.has_section, _SECTIONS)
        for key, value in parser.items(section)
        if key.replace("-", "_") == setting
    ]
    return any(values[-1:])  # docutils does not parse this value, so even "no" turns it on.
