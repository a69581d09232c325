"""The command, run as users run it."""

import json
import os
import subprocess
import sys

import pytest
from conftest import ROOT

import sphinxext_opdoc
from sphinxext_opdoc.rules.catalogue import RULES

WRONG = '''
def scale(data, factor):
    """Multiply each element.

    Args:
        data: The values.
        factr: The multiplier.
    """
'''
RIGHT = WRONG.replace("factr", "factor")


@pytest.mark.parametrize("name", ["-neg.py", "-jit.py", "-v.py", "--fix.py", "-old/ops.py"])
def test_a_file_whose_name_starts_with_a_dash_is_no_flag(work, name):
    work.write(name, WRONG)
    done = work.run("check", "--changed", name, "--no-cache")
    assert (done.status, done.out.partition(":")[0]) == (1, name)
    assert work.run("check", "--changed", "--formt=a.b", name).status == 2


def test_text_shows_the_place_underlined(work):
    work.write("ops.py", WRONG)
    done = work.run("check")
    assert (done.status, done.err) == (1, "")
    assert done.out == (
        "ops.py:6:9: warning: scale: there is no parameter 'factr'; did you mean 'factor'?"
        " [unknown-param] (fixable)\n"
        "     6 |         factr: The multiplier.\n"
        "       |         ^^^^^\n\n"
        "1 operator checked, 0 skipped, 1 finding, 1 fixable with opdoc check --fix\n"
    )


def test_json(work):
    work.write("pkg/__init__.py", "def bare(): ...\n")
    work.write("pkg/ops.py", WRONG.replace("factr", "data"))
    report = json.loads(work.run("check", "pkg", "--format", "json").out)
    assert (report["version"], report["checked"], report["skipped"]) == (1, 1, 1)
    (finding,) = report["findings"]
    expected = {"rule": "duplicate-param", "severity": "warning", "op": "pkg.ops.scale"}
    expected |= {"subject": "data", "path": "pkg/ops.py", "line": 6, "column": 9}
    assert expected.items() <= finding.items()
    first = {"path": "pkg/ops.py", "line": 5, "column": 9, "message": "the first entry"}
    assert finding["related"] == [first]


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["right.py"], 0, "0 findings"),
        (["wrong.py", "--ignore", "unknown-param"], 0, "0 findings"),
        (["wrong.py", "--select", "param-order,wrong-type"], 0, "0 findings"),
        (["wrong.py", "--select", "unknwn-param"], 2, "did you mean 'unknown-param'?"),
        (["absent.py"], 2, "absent.py: there is no such file"),
        (["empty"], 2, "nothing to check"),
        (["--import", "absent"], 2, "there is no module"),
        (["--import", "right.absent"], 2, "right.absent"),
        (["wrong.py", "--output", "absent/report.txt"], 2, "cannot be written"),
    ],
)
def test_exit_status(work, arguments, status, said):
    work.write("right.py", RIGHT)
    work.write("wrong.py", WRONG)
    (work.root / "empty").mkdir()
    done = work.run("check", *arguments)
    assert done.status == status
    assert said in done.out + done.err
    assert "Traceback" not in done.err


def test_rules_explain_and_version(work):
    assert [line.split()[0] for line in work.run("rules").out.splitlines()] == list(RULES)
    assert "Bad:" in work.run("explain", "wrong-default").out
    assert "did you mean 'wrong-default'?" in work.run("explain", "wrong-defualt").err
    assert work.run("--version").out == f"opdoc {sphinxext_opdoc.__version__}\n"


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(work, no_color, coloured):
    work.write("ops.py", WRONG)
    ours, theirs = os.openpty()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    command = [sys.executable, "-m", "sphinxext_opdoc", "check"]
    subprocess.run(command, cwd=work.root, stdout=theirs, env=environment, check=False)
    assert (b"\x1b[" in os.read(ours, 4096)) is coloured


def test_nothing_is_run_and_sphinx_is_not_imported(work):
    broken_heading = RIGHT.replace("Args:", "Parameters\n    -----")
    work.write("ops.py", "open('ran', 'w')\n" + broken_heading)
    script = "from sphinxext_opdoc.command.main import main\nimport sys\nmain(['check'])\n"
    script += "assert not {'sphinx', 'docutils'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=work.root, check=True)
    assert not (work.root / "ran").exists()


def test_folders_are_walked_as_git_would(work):
    (work.root / ".git").mkdir()
    work.write(".gitignore", "built/\n*_gen.py\n")
    work.write("src/.gitignore", "!kept_gen.py\n")
    for name in ("ops", "kept_gen", "other_gen", "built/ops", "tests/ops", "_vendor/ops"):
        work.write(f"src/{name}.py", WRONG)
    assert [f["path"] for f in work.findings("src")] == ["src/kept_gen.py", "src/ops.py"]
    assert [f["path"] for f in work.findings("src/built")] == ["src/built/ops.py"]
    work.write("pyproject.toml", "[tool.opdoc]\nexclude_paths = ['src/kept_*', '_vendor']\n")
    assert [f["path"] for f in work.findings("src")] == ["src/ops.py", "src/tests/ops.py"]


def test_the_renderer_is_read_from_conf_without_running_it(work):
    work.write(
        "pkg/ops.py",
        RIGHT.replace("Args:", "Parameters\n    -----")
        .replace("    data:", "data :")
        .replace("    factor:", "factor :"),
    )
    assert 'set renderer = "napoleon"' in work.run("check", "pkg").out
    work.write("docs/conf.py", "raise SystemExit\nextensions = ['sphinx.ext.napoleon']\n")
    assert work.run("check", "pkg").status == 0


def test_a_file_that_cannot_be_parsed_is_one_finding(work):
    work.write("broken.py", "x = 1\ndef f(:\n")
    work.write("ops.py", WRONG)
    assert work.places() == [("broken.py", 2, "unreadable"), ("ops.py", 6, "unknown-param")]


@pytest.mark.parametrize("export", ["__init__.py", "__init__.pyi"])
def test_globs_match_public_names(work, export):
    work.write("pkg/__init__.py", "")
    work.write(f"pkg/{export}", "from ._impl import scale as times\n")
    work.write("pkg/_impl.py", WRONG + WRONG.replace("def scale", "def other"))
    work.write("pyproject.toml", "[tool.opdoc]\ninclude = ['pkg.times']\n")
    assert [f["op"] for f in work.findings("pkg")] == ["pkg._impl.scale"]


def test_a_constructor_is_inherited_across_folders(work):
    work.write("pkg/__init__.py", "from .core.base import *\n")
    work.write("pkg/core/__init__.py", "")
    work.write("pkg/core/base.py", "class Base:\n    def __init__(self, data, factor): ...\n")
    heir = WRONG.replace("def scale(data, factor)", "class Scale(pkg.Base)")
    work.write("pkg/ops.py", "import pkg" + heir)
    assert work.places("pkg/ops.py") == [("ops.py", 7, "unknown-param")]


def test_what_hides_a_signature_is_listed_as_checked_in_part(work):
    hiding = "def hide(f):\n    def wrapper(*args): ...\n    return wrapper\n@hide"
    work.write("ops.py", hiding + WRONG)
    done = work.run("check", "-v")
    assert done.status == 0
    assert "checked ops.scale only in part: its signature is unknown" in done.err


@pytest.mark.parametrize(
    "code", ["raise ValueError('no')", "import sys; sys.exit(3)", "import os; os._exit(3)"]
)
def test_import_survives_a_submodule(work, code):
    work.write("pkg/__init__.py", "import os\nprint('noise')\nos.write(1, b'more')\n")
    work.write("pkg/bad.py", code)
    work.write("pkg/ops.py", WRONG)
    work.write("pkg/_private.py", code)
    assert work.places("--import", "pkg") == [
        ("bad.py", 1, "unreadable"),
        ("ops.py", 6, "unknown-param"),
    ]


def test_import_prefers_the_attribute_to_the_submodule(work):
    work.write("pkg/__init__.py", "from .scale import scale\n")
    work.write("pkg/scale.py", WRONG + WRONG.replace("def scale", "def other"))
    assert [f["op"] for f in work.findings("--import", "pkg.scale")] == ["pkg.scale"]


def test_a_module_that_raises_for_every_unknown_name(work):
    lazy = "def __getattr__(name):\n    raise ImportError('install the plug-in')\n"
    work.write("pkg/__init__.py", "")
    work.write("pkg/plugin.py", WRONG + lazy)
    assert [f["op"] for f in work.findings("--import", "pkg")] == ["pkg.plugin.scale"]


def test_the_python_api_honours_a_baseline(work, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests/fixtures")
    from kinds import functions

    work.run("check", functions.__file__, "--update-baseline")
    assert sphinxext_opdoc.check(functions.wrapped)
    known = work.root / "opdoc-baseline.json"
    assert sphinxext_opdoc.check(functions.wrapped, baseline=known) == []


def test_verbose_shows_settings_as_they_are_written(work):
    work.write("pyproject.toml", "[tool.opdoc]\nexclude_paths = ['old/']\nregistries = ['.']\n")
    remarks = work.run("check", "-v").err
    assert 'exclude_paths = ["old/"] (from ' in remarks
    assert f'registries = ["{work.root}"] (from ' in remarks


def test_the_python_api(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests/fixtures")
    from kinds import classes, functions

    (finding,) = sphinxext_opdoc.check(functions.wrapped)
    assert (finding.rule, finding.subject) == ("unknown-param", "stale_wrapped")
    assert (finding.path, finding.op) == (functions.__file__, "kinds.functions.wrapped")
    assert [f.subject for f in sphinxext_opdoc.check(classes.Base.run)] == ["stale_method"]
    assert len(sphinxext_opdoc.check(classes.Base)) == 5
    assert len(sphinxext_opdoc.check(classes)) == 9
    assert sphinxext_opdoc.check(classes, ignore=["unknown-param"]) == []
    with pytest.raises(TypeError, match="expected a function, class or module"):
        sphinxext_opdoc.check("kinds")


def test_an_extension_that_is_inserted_names_the_renderer(work):
    work.write("ops.py", RIGHT)
    work.write("docs/conf.py", "extensions = []\nextensions.insert(0, 'sphinx.ext.napoleon')\n")
    assert 'renderer = "napoleon"' in work.run("check", "-v", "ops.py").err
