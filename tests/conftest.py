import compileall
import json
import re
import shutil
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest
import warm_process
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
WARNING = re.compile(r"^(.+?):(\d+): WARNING: (.*) \[opdoc\.([\w-]+)\]$", re.MULTILINE)


def pytest_configure():
    # The commands run with -B, so each would otherwise compile the whole package again.
    compileall.compile_dir(ROOT / "sphinxext_opdoc", quiet=1)


def pytest_unconfigure():
    warm_process.stop_all()


@dataclass
class Build:
    status: int
    out: str
    err: str

    @property
    def warnings(self):
        """List (file name, line, rule) for each of opdoc's warnings."""
        return [(Path(p).name, int(n), rule) for p, n, _, rule in WARNING.findall(self.err)]

    @property
    def rules(self):
        return [rule for _, _, rule in self.warnings]


def run_module(module, *arguments, cwd, fresh=False, **options):
    """Run ``python -m module``, with the options of `subprocess.run`.

    It runs in a fork of a warm process, unless the test needs a `fresh` interpreter.
    """
    arguments = list(map(str, arguments))
    may_fork = not fresh and options.keys() <= {"env", "input"}
    if may_fork and (done := warm_process.run(module, arguments, cwd, **options)):
        return Build(*done)
    command = [sys.executable, "-B", "-m", module, *arguments]
    done = subprocess.run(
        command, cwd=cwd, capture_output=True, encoding="utf-8", check=False, **options
    )
    return Build(done.returncode, done.stdout, done.stderr)


def sphinx_build(source, output, *arguments, cwd, **options):
    arguments = ["--keep-going", "--no-color", *arguments, source, output]
    return run_module("sphinx", *arguments, cwd=cwd, **options)


def opdoc(*arguments, cwd, **options):
    return run_module("sphinxext_opdoc", *arguments, cwd=cwd, **options)


class Workspace:
    """A folder in which a test lays out a library and its site."""

    def __init__(self, root):
        self.root = root

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def edit(self, name, old, new):
        path = self.root / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def git(self, *arguments):
        command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", *arguments]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True).stdout

    def commit(self):
        for step in (["init", "-qb", "main"], ["add", "."], ["commit", "-qm", "Start"]):
            self.git(*step)

    def line_of(self, name, text):
        lines = (self.root / name).read_text(encoding="utf-8").splitlines()
        (number,) = [n for n, line in enumerate(lines, 1) if text in line]
        return number

    def site(self, page=".. automodule:: ops\n   :members:\n", conf="", extensions=None):
        extensions = extensions or ["sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinxext_opdoc"]
        head = f"import sys\nsys.path.insert(0, {str(self.root)!r})\nextensions = {extensions}\n"
        self.write("docs/conf.py", head + textwrap.dedent(conf))
        self.write("docs/index.rst", "Operators\n=========\n\n" + textwrap.dedent(page))

    def run(self, *arguments, **options):
        return opdoc(*arguments, cwd=self.root, **options)

    def findings(self, *arguments):
        """Run ``opdoc check``, and give the findings of its JSON report."""
        done = self.run("check", "--format=json", *arguments)
        assert done.status in (0, 1), done.err
        return json.loads(done.out)["findings"]

    def places(self, *arguments):
        found = self.findings(*arguments)
        return [(Path(f["path"]).name, f["line"], f["rule"]) for f in found]

    def build(self, *arguments, output="out", **options):
        return sphinx_build("docs", output, "-b", "text", *arguments, cwd=self.root, **options)


@pytest.fixture
def work(tmp_path):
    return Workspace(tmp_path.resolve())


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not executable:
        pytest.skip("no Chromium or Chrome is on PATH")
    offline = ["--disable-background-networking", "--disable-component-update"]
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=offline)


@pytest.fixture
def show(browser, work):
    """Open the report on lib/. It must raise no error, and load nothing but itself."""
    page = browser.new_page()
    report = work.root / "report.html"
    elsewhere = work.write("elsewhere.html", "<p>Another page</p>")
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def open_report(*arguments):
        done = work.run("check", "lib", "--format=html", "--output", report, *arguments)
        assert done.status in (0, 1), done.err
        page.goto(report.as_uri())
        return page

    yield open_report
    page.close()
    assert errors == []
    assert {url.partition("#")[0] for url in requests} <= {report.as_uri(), elsewhere.as_uri()}
