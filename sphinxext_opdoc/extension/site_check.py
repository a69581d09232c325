"""Judge everything that the site renders, in every build, and say what was found."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from sphinxext_opdoc.engine.fix_command import (
    fixable_from_source,
    in_writable_files,
    offer_fix,
)
from sphinxext_opdoc.engine.running.heap import collector_paused
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.extension import autoapi, descriptions, handwritten
from sphinxext_opdoc.extension.autoop import patterns
from sphinxext_opdoc.extension.collector import readings
from sphinxext_opdoc.extension.config import conf_file, read_settings
from sphinxext_opdoc.extension.pages.packages import SiteApi, documented_packages, imported_modules
from sphinxext_opdoc.extension.pages.sources import SitePages
from sphinxext_opdoc.extension.registries import refresh, registered
from sphinxext_opdoc.extension.repeats import BuildLog
from sphinxext_opdoc.extension.site import ask_site
from sphinxext_opdoc.files.roots import name_in_project
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Document, Reading
from sphinxext_opdoc.model.report import Report, counted, shown_path
from sphinxext_opdoc.reports.statistics import remarks
from sphinxext_opdoc.settings.flags import Flags

logger = logging.getLogger(__name__)

_NOTHING_CHECKED = "nothing-checked"


class SiteCheck:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._report = Report()
        self._documents: list[Document] = []
        self._why_nothing = ""
        self._log = BuildLog()

    def configure(self, app: Sphinx, config: Config) -> None:
        try:
            self._workspace.settings = read_settings(app, config)
        except UsageError as error:
            _stop(error)
        for line in self._workspace.settings.described():
            logger.verbose("opdoc: %s", line)

    def read_registries(self, app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> list[str]:
        """Name the pages that render operators, or bindings, if their sources have changed."""
        if not refresh(app.env, self._workspace):
            return []
        pages = readings(app.env).items()
        binding = {page for page, read in pages if any(op.is_bound for op in read.operators)}
        return sorted(binding.union(patterns(app.env)) & app.env.found_docs)

    @collector_paused()
    def judge(self, app: Sphinx, env: BuildEnvironment) -> None:
        """Judge here, not while reading, so that an unchanged rerun fails again."""
        workspace, pages = self._workspace, SitePages(env, self._workspace)
        hosts = pages.hosts
        workspace.settings = replace(workspace.settings, site=ask_site(app, env, hosts))
        site = self._site(app, env)
        site.extend(pages.read(documented_packages(env, workspace.settings.written_signatures)))
        self._documents = [*site.operators, *site.documents]
        report = self._report = workspace.judge(site, SiteApi(env))
        report.findings = list(pages.shown(report.findings))
        if workspace.settings.pages:
            report.covered.add(name_in_project(Path(env.srcdir).resolve()))
        try:
            if not workspace.settings.update_baseline:
                files = {Path(one.doc.text.anchors[0].path) for one in self._documents}
                workspace.keep_new(report, conf_file(app).parent, files)
            self._compare_with_baseline(app)
        except UsageError as error:
            _stop(error)
        suppressed = app.config.suppress_warnings
        report.findings = [
            finding
            for finding in report.findings
            if not logging.is_suppressed_warning("opdoc", finding.rule, suppressed)
        ]
        excused = logging.is_suppressed_warning("opdoc", _NOTHING_CHECKED, suppressed)
        is_told = any(finding.op not in hosts for finding in report.warnings)
        skipped = [skip for skip in report.skipped if skip.name not in hosts]
        is_quiet = report.checked or is_told or excused
        self._why_nothing = "" if is_quiet else self._lack_of_operators(env, pages, skipped)

    def _site(self, app: Sphinx, env: BuildEnvironment) -> Reading:
        site = Reading(rendered=True)
        for _, reading in sorted(readings(env).items()):
            site.extend(reading)
        site.extend(registered(env))
        pages = [page for _, page in sorted(descriptions.pages(env).items())]
        names = (name for page in pages for _, name in page.by_autoapi)
        site.extend(autoapi.read(env, names, self._workspace))
        signatures = (one for page in pages for one in page.by_hand)
        site.extend(handwritten.read(signatures, self._workspace, app.config, conf_file(app)))
        return site

    def _lack_of_operators(
        self, env: BuildEnvironment, pages: SitePages, skipped: list[Skip]
    ) -> str:
        """Say why none was checked, unless the site is one of pages alone."""
        settings = self._workspace.settings
        if any(skip.reason is Reason.EXCLUDED_NAME for skip in skipped):
            names = [f"opdoc_{name}" for name in ("include", "exclude") if getattr(settings, name)]
            return f"no rendered operator gets past {' and '.join(names)}; -v lists their names"
        if skipped:
            return "every rendered object was skipped; -v says why"
        if autoapi.is_loaded(env):
            return "autoapi rendered no function or class; see autoapi_dirs and autoapi_options"
        if any(page.by_hand for page in descriptions.pages(env).values()):
            return (
                "the signatures are written by hand; list their package in opdoc_written_signatures"
            )
        has_pages = not set(self._report.pages).isdisjoint(pages.hosts)
        if has_pages and not (imported_modules(env) or pages.mean_to_render_operators()):
            return ""
        return "autodoc rendered no function or class; see that your modules can be imported"

    def _compare_with_baseline(self, app: Sphinx) -> None:
        updating = self._workspace.settings.update_baseline
        home = conf_file(app).parent if updating else None
        path = self._workspace.conclude(self._report, update_in=home)
        if updating:
            recorded = counted(self._report.baselined, "finding")
            logger.info("opdoc: recorded %s in %s", recorded, path)

    def _name_fix_command(self) -> None:
        flags = Flags.standing_for(self._workspace.settings)
        sources = self._workspace.sources
        paths, reach = fixable_from_source(
            self._report.findings, lambda one: Workspace(flags.applied_to(one), sources=sources)
        )
        offer_fix(self._report, flags.words(), paths, in_writable_files(reach))

    def conclude(self, app: Sphinx, exception: Exception | None) -> None:
        """Warn last, since ``-n`` speaks only while the pages are written."""
        report, sources = self._report, self._workspace.sources
        # Only what is printed, and not the baseline or the exit status, depends on the others.
        documents, self._documents = self._documents, []
        news = self._log.without_repeats(report.findings, documents, app.env, sources)
        if exception is not None:
            return
        for finding in news:
            _log(app, finding)
        if self._why_nothing:
            _warn(app, f"opdoc checked nothing: {self._why_nothing}", _NOTHING_CHECKED)
        for line in self._report.omissions():
            logger.verbose("opdoc: %s", line)
        if not app.quiet:  # It takes a look at the source, and only the summary shows it.
            self._name_fix_command()
        advice = remarks(self._report, "opdoc_")
        for line in (self._report.summary(), *advice):
            logger.info("opdoc: %s", line)
        if self._workspace.settings.fail_on_findings and (report.warnings or self._why_nothing):
            app.statuscode = 1


def _stop(error: UsageError) -> None:
    # Sphinx answers any exception with a traceback and a request for a bug report.
    print(f"opdoc: error: {error}", file=sys.stderr)
    raise SystemExit(2)


def _log(app: Sphinx, finding: Finding) -> None:
    location = f"{shown_path(finding.path)}:{finding.line}"
    if finding.severity == "hint":
        logger.info("%s: HINT: %s [opdoc.%s]", location, finding.message, finding.rule)
    else:
        _warn(app, finding.message, finding.rule, location)


def _warn(app: Sphinx, message: str, subtype: str, location: str | None = None) -> None:
    tag = "" if app.config.show_warning_types else f" [opdoc.{subtype}]"
    logger.warning("%s%s", message, tag, location=location, type="opdoc", subtype=subtype)
