"""Have the site judged in every build, and say what was found."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxWarning
from sphinx.util import logging

from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.extension.autoop import patterns
from sphinxext_opdoc.extension.background import Background
from sphinxext_opdoc.extension.collector import readings
from sphinxext_opdoc.extension.config import read_settings
from sphinxext_opdoc.extension.pages.packages import imported_modules
from sphinxext_opdoc.extension.registries import refresh
from sphinxext_opdoc.extension.repeats import BuildLog
from sphinxext_opdoc.extension.verdict import NOTHING_CHECKED, Verdict, judge_site
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import Finding
from sphinxext_opdoc.model.report import counted, shown_path
from sphinxext_opdoc.reports.statistics import remarks

logger = logging.getLogger(__name__)


class SiteCheck:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._judging: Background[Verdict] | None = None
        self._log = BuildLog()

    def configure(self, app: Sphinx, config: Config) -> None:
        with _stopping_on_misuse():
            self._workspace.settings = read_settings(app, config)
        for line in self._workspace.settings.described():
            logger.verbose("opdoc: %s", line)

    def read_registries(self, app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> list[str]:
        """Name the pages that render operators, or bindings, if their sources have changed."""
        if not refresh(app.env, self._workspace):
            return []
        pages = readings(app.env).items()
        binding = {page for page, read in pages if any(op.is_bound for op in read.operators)}
        return sorted(binding.union(patterns(app.env)) & app.env.found_docs)

    def judge(self, app: Sphinx, env: BuildEnvironment) -> None:
        """Judge here, not while reading, so that an unchanged rerun fails again."""
        workspace = self._workspace
        # A user's module may hang in a fork. Under -j, Sphinx imports it in one anyway.
        imports = workspace.settings.written_signatures or imported_modules(env) - set(sys.modules)
        with _stopping_on_misuse():
            work = partial(judge_site, app, workspace)
            self._judging = Background(work, may_fork=app.parallel > 1 or not imports)

    def conclude(self, app: Sphinx, exception: Exception | None) -> None:
        """Warn once the pages are written or the build has crashed: ``-n`` speaks until then."""
        judging, self._judging = self._judging, None
        if judging is None:
            return
        with _stopping_on_misuse():
            verdict = judging.result()
        # Only what is printed, and not the baseline or the exit status, depends on the others.
        findings, sources = verdict.report.findings, self._workspace.sources
        news = self._log.without_repeats(findings, verdict.documents, app.env, sources)
        if exception is None:
            self._tell(app, verdict, news)
        elif not isinstance(exception, SphinxWarning):  # That build stops at its first warning.
            # No warning of ours may take the place of the crash.
            with suppress(SphinxWarning), logging.skip_warningiserror():
                self._tell(app, verdict, news)

    def _tell(self, app: Sphinx, verdict: Verdict, news: list[Finding]) -> None:
        report, settings = verdict.report, self._workspace.settings
        if settings.update_baseline:
            recorded = counted(report.baselined, "finding")
            logger.info("opdoc: recorded %s in %s", recorded, verdict.baseline)
        for finding in news:
            _log(app, finding)
        if verdict.why_nothing:
            _warn(app, f"opdoc checked nothing: {verdict.why_nothing}", NOTHING_CHECKED)
        for line in report.omissions():
            logger.verbose("opdoc: %s", line)
        for line in (report.summary(), *remarks(report, "opdoc_")):
            logger.info("opdoc: %s", line)
        if settings.fail_on_findings and (report.warnings or verdict.why_nothing):
            app.statuscode = 1


@contextmanager
def _stopping_on_misuse() -> Iterator[None]:
    # Sphinx answers any exception with a traceback and a request for a bug report.
    try:
        yield
    except UsageError as error:
        print(f"opdoc: error: {error}", file=sys.stderr)
        raise SystemExit(2) from None


def _log(app: Sphinx, finding: Finding) -> None:
    location = f"{shown_path(finding.path)}:{finding.line}"
    if finding.severity == "hint":
        logger.info("%s: HINT: %s [opdoc.%s]", location, finding.message, finding.rule)
    else:
        _warn(app, finding.message, finding.rule, location)


def _warn(app: Sphinx, message: str, subtype: str, location: str | None = None) -> None:
    tag = "" if app.config.show_warning_types else f" [opdoc.{subtype}]"
    logger.warning("%s%s", message, tag, location=location, type="opdoc", subtype=subtype)
