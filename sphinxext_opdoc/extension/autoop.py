"""The ``autoop`` directive, which renders registered operators, and the ``:op:`` role."""

from __future__ import annotations

from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import ClassVar, NamedTuple, cast

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_id
from sphinx.util.typing import OptionSpec

from sphinxext_opdoc.extension.entry_nodes import content_nodes, signature_nodes
from sphinxext_opdoc.extension.page_store import PageStore
from sphinxext_opdoc.extension.registries import registered
from sphinxext_opdoc.model.document import Edition, Kind
from sphinxext_opdoc.model.operator import Operator

logger = logging.getLogger(__name__)

OBJECT_TYPE = "op"
_ONLY_EDITION = Edition("", 1)


class Selection(NamedTuple):
    """What a directive asks for."""

    pattern: str
    #: The operator set: each schema is shown as it stood there.
    version: int | None = None
    domain: str | None = None

    def holds(self, op: Operator) -> bool:
        domain, version, _ = op.edition or _ONLY_EDITION
        is_in_set = self.version is None or version <= self.version
        return fnmatchcase(op.name, self.pattern) and is_in_set and self.domain in (None, domain)


#: What each page asks for, with the place of each directive.
patterns = PageStore[list[tuple[Selection, str]]]("opdoc_patterns")


def matching(env: BuildEnvironment, selection: Selection) -> list[Operator]:
    """Give the newest version of each operator that is selected, or else the bindings."""
    selected = list(filter(selection.holds, reversed(registered(env).operators)))
    # autodoc shows bindings as a rule, so a glob over a registry does not bring them along.
    registrations = [op for op in selected if op.kind is Kind.REGISTRATION]
    if not registrations:
        return sorted(selected, key=lambda op: (op.name.lower(), op.name, op.place))
    by_age = sorted(registrations, key=lambda op: (op.edition or _ONLY_EDITION).version)
    found = {op.identity: op for op in by_age}
    return sorted(found.values(), key=lambda op: (op.name.lower(), op.name, op.identity))


def warn_of_unmatched(app: Sphinx, env: BuildEnvironment) -> None:
    """Warn in every build, not only in the one that reads the page."""
    for _, used in sorted(patterns(env).items()):
        for selection, location in used:
            if matching(env, selection):
                continue
            pattern = selection.pattern
            names = [op.name for op in registered(env).operators]
            nearest = get_close_matches(pattern, names, n=1)
            advice = f"did you mean '{nearest[0]}'?" if nearest else "see opdoc_registries"
            if matching(env, Selection(pattern)):
                advice = "none has that :version: or :domain:"
            message = f"autoop: no documented operator matches '{pattern}'; {advice}"
            logger.warning("%s", message, location=location, type="opdoc", subtype="autoop")


class AutoOp(SphinxDirective):
    required_arguments = 1
    option_spec: ClassVar[OptionSpec] = {
        "no-index": directives.flag,
        "version": directives.positive_int,
        "domain": directives.unchanged,
    }

    def run(self) -> list[nodes.Node]:
        selection = Selection(
            self.arguments[0], self.options.get("version"), self.options.get("domain")
        )
        patterns(self.env).setdefault(self.env.docname, []).append((selection, self.get_location()))
        operators = matching(self.env, selection)
        # Overloads share one link target.
        first = set({(op.name, op.edition): op for op in reversed(operators)}.values())
        return [node for op in operators for node in self._entry(op, is_target=op in first)]

    def _entry(self, op: Operator, *, is_target: bool) -> list[nodes.Node]:
        signature = addnodes.desc_signature(op.name, "", *signature_nodes(op))
        content = addnodes.desc_content("", *content_nodes(op))
        entry = addnodes.desc("", signature, content, domain="std", objtype=OBJECT_TYPE)
        # Themes style Python entries, and these should look the same.
        entry["classes"] += ["py", "function", "opdoc-op"]
        entry["desctype"], entry["support_smartquotes"] = OBJECT_TYPE, False
        for node in entry.findall(nodes.Element):
            self.set_source_info(node)
        if "no-index" in self.options or not is_target:
            return [entry]
        label = self._label(op)
        anchor = make_id(self.env, self.state.document, OBJECT_TYPE, label)
        signature["ids"].append(anchor)
        signature["_toc_parts"], signature["_toc_name"] = (label,), label
        self.state.document.note_explicit_target(signature)
        domain = cast(StandardDomain, self.env.get_domain("std"))
        domain.note_object(OBJECT_TYPE, label, anchor, location=signature)
        listed = [("single", f"{label} (operator)", anchor, "", None)]
        return [addnodes.index(entries=listed), entry]

    def _label(self, op: Operator) -> str:
        """Name the link target. The bare name is for the newest version, in the first domain."""
        if op.edition is None:
            return op.name
        namesakes = (one.identity for one in registered(self.env).operators if one.name == op.name)
        name = op.name if op.identity == min(namesakes, key=len) else op.identity
        return f"{name}-{op.edition.version}" if "version" in self.options else name


def register(app: Sphinx) -> None:
    app.add_crossref_type(OBJECT_TYPE, OBJECT_TYPE, objname="operator")
    app.add_directive("autoop", AutoOp)
    patterns.register(app)
    app.connect("env-updated", warn_of_unmatched)
