"""Layouts and spellings that must not hide a true fault."""

import pytest

TYPO = 'def pack(rows):\n    """Lay the specifed rows side by side."""\n'
DEAD = 'def echo(signal):\n    """Repeat it, unlike :func:`waves.smooth.sharpen`."""\n'
BLUR = "def blur(signal): ...\n"


@pytest.mark.parametrize("name", ["OPS.PY", "ops.Pyi", "OPS.PYX", "ops.PXI"])
def test_a_suffix_in_capitals(work, name):
    work.write(name, TYPO)
    assert work.places() == work.places(name) == [(name, 2, "typo")]


@pytest.mark.parametrize("suffix", ["py", "pyx"])
def test_only_a_real_comment_silences_python(work, suffix):
    shapes = [
        TYPO.replace("rows)", 'rows, mark="# opdoc: ignore")'),
        TYPO.replace("rows)", 'rows, mark="""\n# opdoc: ignore[typo]\n""")'),
        'HEAD = """\n# opdoc: ignore"""\n' + TYPO,
        TYPO.replace('."""', '."""; mark = "# opdoc: ignore"'),
    ]
    for n, text in enumerate(shapes):
        work.write(f"ops{n}.{suffix}", text)
    work.write(f"quiet.{suffix}", TYPO.replace("rows):", 'rows, mark="#"):  # opdoc: ignore'))
    found = [name for name, _, rule in work.places() if rule == "typo"]
    assert found == [f"ops{n}.{suffix}" for n in range(len(shapes))]


def test_only_a_real_comment_silences_cpp(work):
    op = 'NNVM_REGISTER_OP({})\n.describe(R"(Lay the specifed rows.{})");{}\n'
    work.write("a.cc", op.format("a", "\n\n// opdoc: ignore\n", ""))
    work.write("b.cc", op.format("b", "", ' auto mark = "// opdoc: ignore";'))
    work.write("c.cc", op.format("c", " See http://example.org", "  // opdoc: ignore"))
    assert [name for name, _, rule in work.places() if rule == "typo"] == ["a.cc", "b.cc"]


@pytest.mark.parametrize("path", ["extras/echo.py", "extras/more/echo.py", "extras/a/__init__.py"])
def test_a_folder_without_init_is_part_of_the_package_around_it(work, path):
    work.write("waves/__init__.py", "")
    work.write("waves/smooth.py", BLUR)
    work.write(f"waves/{path}", DEAD)
    assert [finding["rule"] for finding in work.findings()] == ["dead-name"]


def test_entries_that_lack_the_package_around_such_a_folder_still_excuse(work):
    work.write("waves/__init__.py", "")
    work.write("waves/extras/ops.py", TYPO)
    work.write("waves/extras/broken.py", "def broken(:\n")
    rows = '{"op": "ops.pack", "rule": "typo", "subject": "specifed"},'
    rows += '{"op": "broken", "rule": "unreadable", "subject": ""}'
    work.write("known.json", f'{{"version": 1, "findings": [{rows}]}}')
    assert work.findings("--baseline=known.json") == []


@pytest.mark.parametrize("home", ["", "src/"])
@pytest.mark.parametrize(
    ("marker", "text"),
    [("pyproject.toml", "[project]\nname = 'py-waves'\n"), ("setup.py", "setup(name='waves')\n")],
)
def test_a_stray_init_at_the_root_of_a_project(work, home, marker, text):
    work.write(marker, text)
    for name in ("__init__.py", f"{home}waves/__init__.py"):
        work.write(name, "")
    work.write(f"{home}waves/smooth.py", BLUR + DEAD)
    assert [(f["op"], f["rule"]) for f in work.findings()] == [("waves.smooth.echo", "dead-name")]


@pytest.mark.parametrize(("init", "name"), [("from . import smooth\n", "other"), ("", "waves")])
def test_a_project_that_is_itself_the_package(work, init, name):
    work.write("waves/pyproject.toml", f"[project]\nname = '{name}'\n")
    work.write("waves/__init__.py", init)
    work.write("waves/smooth/__init__.py", BLUR + DEAD)
    assert [(f["op"], f["rule"]) for f in work.findings()] == [("waves.smooth.echo", "dead-name")]


@pytest.mark.parametrize(
    ("listed", "rules"),
    [
        ("", ["dead-name"]),
        ("__all__ = ['version']", ["dead-name"]),
        ("__all__ = ['sharpen']", []),
        ("__all__ = list(LAZY)", []),
        ("__all__ = []\n__all__.extend(LAZY)", []),
    ],
)
def test_a_star_import_asks_getattr_only_for_what_is_listed(work, listed, rules):
    work.write("waves/__init__.py", f"LAZY = {{}}\n{listed}\ndef __getattr__(name): ...\n")
    work.write("waves/common.py", "from . import *\n")
    work.write("waves/smooth.py", "from waves.common import *\n" + DEAD)
    assert [finding["rule"] for finding in work.findings()] == rules


@pytest.mark.parametrize(
    ("edited", "before", "after"),
    [
        ("tuning", "GAIN = 2", "WINDOW = 9"),
        ("deeper", "GAIN = 2", "WINDOW = 9"),
        ("names", "NAMES = []", "NAMES = ['WINDOW']"),
    ],
)
def test_an_incremental_build_sees_behind_star_imports(work, edited, before, after):
    files = {
        "limits": "WINDOW = 3",
        "tuning": "from deeper import *\nGAIN = 2",
        "deeper": "GAIN = 2",
        "hidden": "from names import NAMES\n__all__ = NAMES\nWINDOW = 9",
        "names": "NAMES = []",
        "ops": "from limits import *\nfrom tuning import *\nfrom hidden import *\n"
        'def smooth(n=WINDOW):\n    """Calm it.\n\n    :param n: How many. Default is 3.\n    """',
    }
    for name, text in files.items():
        work.write(f"{name}.py", text)
    work.site(".. autofunction:: ops.smooth\n")
    assert work.build("-W").status == 0
    work.edit(f"{edited}.py", before, after)
    assert work.build().rules == ["wrong-default"]


BINDING = """
PYBIND11_MODULE({}, m) {{
  m.def("pack", &pack, "Lay the specifed rows side by side.");
}}
"""
METHOD = "class Crate:\n" + "".join(f"    {line}\n" for line in TYPO.splitlines())


@pytest.mark.parametrize(
    ("module", "stub", "text", "is_copy"),
    [
        ("lanes", "lanes.pyi", TYPO, True),
        ("_core", "lanes/_core.pyi", TYPO, True),
        ("_core", "lanes/__init__.pyi", TYPO, True),
        ("lanes", "lanes-stubs/__init__.pyi", TYPO, True),
        ("lanes", "freight.pyi", TYPO, False),
        ("lanes", "lanes.pyi", METHOD, False),
        ("lanes", "lanes.pyi", TYPO.replace("rows side by side", "goods down"), False),
    ],
)
def test_a_stub_repeats_a_binding_only_with_its_name_and_words(work, module, stub, text, is_copy):
    work.write("native/lanes.cc", BINDING.format(module))
    work.write(f"stubs/{stub}", text)
    assert [rule for _, _, rule in work.places()] == ["typo"] * (1 if is_copy else 2)


def test_a_stub_does_not_repeat_an_unrelated_module_of_its_name(work):
    work.write("a/utils.py", TYPO)
    work.write("b/utils.pyi", TYPO.replace("rows side by side", "goods down"))
    assert work.places() == [("utils.py", 2, "typo"), ("utils.pyi", 2, "typo")]
