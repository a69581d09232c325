"""Judge everything that the site renders. This may run in a fork, so it tells the build nothing."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sphinx.application import Sphinx
from sphinx.util.logging import is_suppressed_warning

from sphinxext_opdoc.engine.fix_command import fixable_from_source, in_writable_files, offer_fix
from sphinxext_opdoc.engine.running.heap import collector_paused
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.extension import autoapi, descriptions, handwritten
from sphinxext_opdoc.extension.collector import readings
from sphinxext_opdoc.extension.config import conf_file
from sphinxext_opdoc.extension.pages.packages import SiteApi, documented_packages, imported_modules
from sphinxext_opdoc.extension.pages.sources import SitePages
from sphinxext_opdoc.extension.registries import registered
from sphinxext_opdoc.extension.repeats import may_repeat
from sphinxext_opdoc.extension.site import ask_site
from sphinxext_opdoc.files.roots import name_in_project
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.report import Report
from sphinxext_opdoc.settings.flags import Flags

NOTHING_CHECKED = "nothing-checked"


class Verdict(NamedTuple):
    report: Report
    #: Those with a finding that the build may report itself.
    documents: list[Document]
    #: Why no operator was checked, where that is a fault.
    why_nothing: str
    baseline: Path | None


@collector_paused()
def judge_site(app: Sphinx, workspace: Workspace) -> Verdict:
    env, home = app.env, conf_file(app).parent
    # A first build has its summaries at hand, and is often the only one.
    cache = None if app.fresh_env_used else Path(app.doctreedir, "opdoc")
    if cache:
        workspace = Workspace(workspace.settings, cache=cache)
    pages = SitePages(env, workspace)
    settings = replace(workspace.settings, site=ask_site(app, env, pages.hosts))
    workspace.settings = settings
    site = _rendered(app, workspace)
    site.extend(pages.read(documented_packages(env, settings.written_signatures)))
    documents = [*site.operators, *site.documents]
    report = workspace.judge(site, SiteApi(env))
    report.findings = list(pages.shown(report.findings))
    if settings.pages:
        report.covered.add(name_in_project(Path(env.srcdir).resolve()))
    if not settings.update_baseline:
        workspace.keep_new(report, home, {Path(one.doc.text.anchors[0].path) for one in documents})
    baseline = workspace.conclude(report, update_in=home if settings.update_baseline else None)
    report.findings = [one for one in report.findings if not _is_suppressed(app, one.rule)]
    why_nothing = _lack_of_operators(app, workspace, pages, report)
    if not app.quiet:  # It takes a look at the source, and only the summary shows it.
        _name_fix_command(workspace, cache, report)
    return Verdict(report, may_repeat(report.findings, documents), why_nothing, baseline)


def _rendered(app: Sphinx, workspace: Workspace) -> Reading:
    env, site = app.env, Reading(rendered=True)
    for _, reading in sorted(readings(env).items()):
        site.extend(reading)
    site.extend(registered(env))
    pages = [page for _, page in sorted(descriptions.pages(env).items())]
    names = (name for page in pages for _, name in page.by_autoapi)
    site.extend(autoapi.read(env, names, workspace))
    signatures = (one for page in pages for one in page.by_hand)
    site.extend(handwritten.read(signatures, workspace, app.config, conf_file(app)))
    return site


def _is_suppressed(app: Sphinx, rule: str) -> bool:
    return is_suppressed_warning("opdoc", rule, app.config.suppress_warnings)


def _lack_of_operators(app: Sphinx, workspace: Workspace, pages: SitePages, report: Report) -> str:
    """Say why none was checked, unless the site is one of pages alone."""
    env, settings, hosts = app.env, workspace.settings, pages.hosts
    is_told = any(finding.op not in hosts for finding in report.warnings)
    if report.checked or is_told or _is_suppressed(app, NOTHING_CHECKED):
        return ""
    skipped = [skip for skip in report.skipped if skip.name not in hosts]
    if any(skip.reason is Reason.EXCLUDED_NAME for skip in skipped):
        names = [f"opdoc_{name}" for name in ("include", "exclude") if getattr(settings, name)]
        return f"no rendered operator gets past {' and '.join(names)}; -v lists their names"
    if skipped:
        return "every rendered object was skipped; -v says why"
    if autoapi.is_loaded(env):
        return "autoapi rendered no function or class; see autoapi_dirs and autoapi_options"
    if any(page.by_hand for page in descriptions.pages(env).values()):
        return "the signatures are written by hand; list their package in opdoc_written_signatures"
    has_pages = not set(report.pages).isdisjoint(hosts)
    if has_pages and not (imported_modules(env) or pages.mean_to_render_operators()):
        return ""
    return "autodoc rendered no function or class; see that your modules can be imported"


def _name_fix_command(workspace: Workspace, cache: Path | None, report: Report) -> None:
    flags, sources = Flags.standing_for(workspace.settings), workspace.sources
    paths, reach = fixable_from_source(
        report.findings, lambda one: Workspace(flags.applied_to(one), cache=cache, sources=sources)
    )
    offer_fix(report, flags.words(), paths, in_writable_files(reach))
