"""The manual builds, names everything that the product has, and shows what really happens."""

import html
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT, opdoc, run_module, sphinx_build

from sphinxext_opdoc.files import limits
from sphinxext_opdoc.rules.catalogue import RULES
from sphinxext_opdoc.settings.schema import PARSERS

DOCS = ROOT / "docs"
MODULES = {"opdoc": "sphinxext_opdoc", "sphinx-build": "sphinx"}


def source(page):
    return (DOCS / f"{page}.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", source(page), re.MULTILINE | re.DOTALL)


def test_it_builds_clean_with_every_rule_setting_and_flag(tmp_path):
    build = sphinx_build("docs", tmp_path, "-W", cwd=ROOT)
    assert (build.status, build.err) == (0, "")
    assert re.search(r"[1-9]\d* operators checked, \d+ skipped, 0 findings", build.out)

    rules = (tmp_path / "rules.html").read_text(encoding="utf-8")
    for name in RULES:
        entry = rules.partition(f'<section id="{name}">')[2].partition("</section>")[0]
        assert entry.count("<pre>") >= 2, name

    settings = (tmp_path / "settings.html").read_text(encoding="utf-8")
    words = set(re.findall(r"[\w-]+", html.unescape(re.sub(r"<[^>]+>", "", settings))))
    helps = opdoc("--help", cwd=ROOT).out + opdoc("check", "--help", cwd=ROOT).out
    flags = set(re.findall(r"--[a-z][a-z-]+", helps))
    assert "--fix" in flags
    assert {*flags, *PARSERS, *(f"opdoc_{name}" for name in PARSERS)} - words == set()


def test_opdoc_passes_its_own_readme_and_manual():
    done = opdoc("check", "--no-cache", "README.md", "docs", cwd=ROOT)
    assert done.status == 0, done.out
    assert int(done.out.split()[0]) > len(list(DOCS.glob("*.md")))


def test_the_rules_page_is_current(tmp_path):
    for name in ("rules.md", "write_rules.py"):
        shutil.copy(DOCS / name, tmp_path)
    subprocess.run([sys.executable, tmp_path / "write_rules.py"], check=True)
    written = (tmp_path / "rules.md").read_text(encoding="utf-8")
    assert source("rules") == written, "run: python docs/write_rules.py"


@pytest.mark.parametrize(
    "page", ["getting-started", "adopting", "rules", "settings", "registries", "ci"]
)
def test_transcripts_print_what_is_shown(tmp_path, page):
    example = shutil.copytree(ROOT / "example_docs/drifted", tmp_path.resolve() / "drifted")
    steps = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]
    assert steps
    for step in steps:
        command, *shown = step.splitlines()
        program, *arguments = shlex.split(command)
        done = run_module(MODULES[program], *arguments, cwd=example)
        plain = re.sub(r"\x1b\[[\d;]*m", "", done.out + done.err)
        assert done.status in (0, 1) or "opdoc: error" in step, plain
        assert set(shown) - {"...", *plain.splitlines()} == set(), command


@pytest.mark.parametrize("page", ["adopting", "settings"])
def test_sample_settings_are_accepted(work, page):
    work.write("ops.py", 'def negate(data):\n    """Flip each sign."""\n')
    for table in blocks(page, "toml"):
        work.write("pyproject.toml", table)
        assert work.run("check", "--update-baseline").status == 0


@pytest.mark.parametrize(("page", "operators"), [("adopting", 2), ("registries", 3)])
def test_sample_operators_are_read_and_pass(work, page, operators):
    work.write("ops.cc", "\n".join(blocks(page, "cpp")))
    work.write("ops.py", "\n".join(blocks(page, "python")))
    assert work.run("check").out == f"{operators} operators checked, 0 skipped, 0 findings\n"


def test_the_sample_rule_and_dialect_work(work):
    # The copy is found first, since the command runs in the folder that holds it.
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "sphinxext_opdoc", work.root / "sphinxext_opdoc", ignore=ignored)
    rule, dialect = blocks("architecture", "python")
    work.write("sphinxext_opdoc/rules/shouted_summary.py", rule)
    catalogue = "sphinxext_opdoc/rules/catalogue.py"
    work.edit(catalogue, "RULES = {", "from . import shouted_summary\nRULES = {")
    work.edit(catalogue, "for rule in (", "for rule in (Rule(shouted_summary.shouted_summary),")
    work.write("sphinxext_opdoc/readers/cpp/dialects/kernels.py", dialect)
    dialects = "sphinxext_opdoc/readers/cpp/dialects/__init__.py"
    work.edit(dialects, "import cann,", "import kernels, cann,")
    work.edit(dialects, "DIALECTS = (", "DIALECTS = (kernels.DIALECT, ")
    (registration,) = blocks("architecture", "cpp")
    shouted = registration.replace("Flips each sign", "FLIPS EACH SIGN")
    work.write("ops/negate.cc", shouted.replace("The values to flip.", "TODO"))
    assert work.places("ops") == [
        ("negate.cc", 2, "shouted-summary"),
        ("negate.cc", 3, "missing-description"),
    ]


def test_the_size_limits_are_the_real_ones():
    assert f"{limits.LARGEST_FILE // 2**20} MiB" in source("limits")
    for name, value in vars(limits).items():
        if name.startswith("MOST_"):
            assert f"{value:,} " in source("limits"), name
