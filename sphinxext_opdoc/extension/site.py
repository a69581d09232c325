"""Ask Sphinx and docutils what markup the site has."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from docutils import nodes
from docutils.parsers.rst import directives, roles
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinxext_opdoc.extension.collector import readings
from sphinxext_opdoc.extension.page_store import PageStore
from sphinxext_opdoc.model.site import (
    CHARACTER_LEVEL,
    DEFAULT_ROLE,
    MYST,
    Feature,
    Site,
    normal_name,
)

_defined: PageStore[frozenset[Feature]] = PageStore("opdoc_page_features")


def register(app: Sphinx) -> None:
    _defined.register(app)
    app.connect("doctree-read", _note)


def _note(app: Sphinx, doctree: nodes.document) -> None:
    """Keep what a page defines, with its prolog, epilog and includes."""
    features = {Feature("target", name) for name, target in doctree.nameids.items() if target}
    features.update(Feature("substitution", normal_name(n)) for n in doctree.substitution_defs)
    # A page's ``role`` directive registers its role only in the process that reads the page.
    features.update(Feature("role", name) for name in vars(roles)["_roles"])
    if getattr(doctree.settings, CHARACTER_LEVEL.name, False):
        features.add(CHARACTER_LEVEL)
    _defined(app.env)[app.env.docname] = frozenset(features)


def ask_site(app: Sphinx, env: BuildEnvironment, hosts: Mapping[str, set[str]]) -> Site:
    """`hosts` names the documents that show each page."""
    pages = _defined(env)
    beside: dict[str, frozenset[Feature]] = {
        name: frozenset().union(*(pages.get(docname, ()) for docname in docnames))
        for name, docnames in hosts.items()
    }
    for page, reading in readings(env).items():
        defined = pages.get(page, frozenset())
        for op in reading.operators:
            beside[op.identity] = (
                beside[op.identity] | defined if op.identity in beside else defined
            )
    # Markdown pages get no prolog or epilog.
    in_rest = [
        found for page, found in pages.items() if not str(env.doc2path(page)).endswith(".md")
    ]
    everywhere = frozenset.intersection(*in_rest) if in_rest else frozenset()
    return Site(tuple(sorted({*everywhere, *_registered(app, env)})), beside, is_known=True)


def _registered(app: Sphinx, env: BuildEnvironment) -> Iterator[Feature]:
    # docutils has no public view of its registries.
    yield from (Feature("directive", name) for name in vars(directives)["_directives"])
    yield from (Feature("role", name) for name in vars(roles)["_roles"])
    for domain in env.domains.values():
        for prefix in ("", f"{domain.name}:"):  # A page may make any domain its default.
            yield from (Feature("directive", prefix + name) for name in domain.directives)
            yield from (Feature("role", prefix + name) for name in domain.roles)
    citations = env.domaindata["citation"].get("citations", ())
    yield from (Feature("target", name.lower()) for name in citations)
    if app.config.default_role:
        yield DEFAULT_ROLE
    if "myst_parser" in app.extensions or "myst_nb" in app.extensions:
        yield MYST
