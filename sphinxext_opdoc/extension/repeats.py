"""Tell which mistakes of markup docutils has itself reported in this build."""

from __future__ import annotations

from collections.abc import Iterable

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from sphinxext_opdoc.extension.descriptions import Page, pages
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.operator import Document, Kind
from sphinxext_opdoc.rules.markup.detectors import markup_defects

_WARNING = 2


def _warned_of(env: BuildEnvironment) -> set[str]:
    """Name the objects in whose docstrings docutils found fault, on the pages just read."""
    stored: set[str] = vars(env).setdefault("opdoc_docutils_warned_of", set())
    return stored


def forget(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Start afresh, since docutils says nothing of a page that is not read again."""
    _warned_of(env).clear()


def note(app: Sphinx, doctree: nodes.document) -> None:
    if logging.is_suppressed_warning("docutils", "", app.config.suppress_warnings):
        return
    placed = doctree.findall(nodes.system_message)
    for message in (*doctree.parse_messages, *doctree.transform_messages, *placed):
        if message["level"] >= _WARNING:
            _warned_of(app.env).update(_owner_of(message, app.env))


def _owner_of(message: nodes.system_message, env: BuildEnvironment) -> list[str]:
    _, found, name = str(message.get("source")).rpartition("docstring of ")
    if found:
        return [name]
    # autoapi copies each docstring into its page, below the signature.
    shown = sorted(pages(env).get(env.docname, Page()).by_autoapi)
    return [name for line, name in shown if 0 < line <= (message.get("line") or 0)][-1:]


def merge(app: Sphinx, env: BuildEnvironment, docnames: list[str], other: BuildEnvironment) -> None:
    _warned_of(env).update(_warned_of(other))


def without_repeats(
    findings: list[Finding], operators: Iterable[Document], env: BuildEnvironment
) -> list[Finding]:
    """Keep the mistakes that docutils is silent on, and all in text that it did not complain of."""
    warned = _warned_of(env)
    reported = {
        (op.identity, op.doc.text.place(defect.span))
        for op in (operators if warned else ())
        if op.kind is not Kind.REGISTRATION and not warned.isdisjoint(_names(op))
        for defect in markup_defects(op.doc)
        if defect.docutils_reports
    }
    return [f for f in findings if f.rule != "markup" or (f.identity, f.place) not in reported]


def _names(op: Document) -> list[str]:
    names = [op.name, op.identity, *op.aliases]
    if op.kind is Kind.CONSTRUCTOR:  # Its text may be shown as that of the class.
        names += [name.rpartition(".")[0] for name in names]
    return names


def register(app: Sphinx) -> None:
    app.connect("env-before-read-docs", forget)
    app.connect("doctree-read", note)
    app.connect("env-merge-info", merge)
