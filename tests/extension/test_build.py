"""The extension, through real sphinx-build runs."""

import pytest

OPS = '''
def scale(data, factor):
    """Multiply each element.

    Parameters
    ----------
    data : list
        The values.
    factr : float
        The multiplier.
    """
'''
FOUND = [("ops.py", 8, "unknown-param")]
AUTODOC, NAPOLEON, OPDOC = "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinxext_opdoc"


@pytest.fixture
def ops(work):
    work.write("ops.py", OPS)
    work.site()
    return work


@pytest.mark.parametrize(
    "extensions",
    [
        [OPDOC],
        [AUTODOC, "numpydoc", OPDOC],
        [OPDOC, "numpydoc", AUTODOC],
        [OPDOC, AUTODOC, NAPOLEON],
        [AUTODOC, NAPOLEON, OPDOC, "numpydoc"],
        [AUTODOC, "numpydoc", NAPOLEON, OPDOC],
        [AUTODOC, NAPOLEON, "sphinx_autodoc_typehints", OPDOC],
    ],
    ids="+".join,
)
def test_finds_the_same_beside_any_converter_and_leaves_the_page_alone(ops, extensions):
    ops.site(extensions=extensions)
    assert ops.build("-b", "html").warnings == FOUND
    ops.site(extensions=[AUTODOC if name == OPDOC else name for name in extensions])
    ops.build("-b", "html", output="plain")
    assert (ops.root / "out/index.html").read_bytes() == (
        ops.root / "plain/index.html"
    ).read_bytes()


def test_autosummary_stubs_are_checked_once_and_bare_rows_not_at_all(ops):
    ops.write("ops.py", OPS + OPS.replace("def scale", "def listed"))
    page = ".. autosummary::\n   :toctree: api\n\n   ops.scale\n\n.. autosummary::\n\n   ops.listed"
    ops.site(page, extensions=["sphinx.ext.autosummary", "numpydoc", OPDOC])
    assert ops.build().warnings == FOUND


def test_autodocsumm(ops):
    page = ".. automodule:: ops\n   :members:\n   :autosummary:\n"
    ops.site(page, extensions=[AUTODOC, NAPOLEON, "autodocsumm", OPDOC])
    assert ops.build().warnings == FOUND


def test_myst(ops):
    ops.site(".. toctree::\n\n   api\n", extensions=["myst_parser", AUTODOC, NAPOLEON, OPDOC])
    ops.write("docs/api.md", "# API\n\n```{eval-rst}\n.. autofunction:: ops.scale\n```\n")
    assert ops.build().warnings == FOUND


def test_what_is_not_rendered_is_not_reported(ops):
    ops.write("front.py", "from ops import scale\ndef own():\n    'Do nothing.'\n")
    ops.site(".. automodule:: front\n   :members:\n")
    build = ops.build("-W")
    assert (build.status, build.warnings) == (0, [])
    assert "1 operator checked" in build.out


def test_imports_from_elsewhere_are_skipped_and_listed(ops):
    ops.write("front.py", "from textwrap import dedent\nfrom numpy import savetxt\n")
    ops.site(".. automodule:: front\n   :members:\n   :imported-members:\n")
    build = ops.build("-v")
    assert build.warnings == []
    assert "skipped front.dedent: it belongs to the standard library" in build.out
    assert "skipped front.savetxt: it belongs to the package 'numpy'" in build.out
    assert "and 0 operators checked, 2 skipped, 0 findings" in build.out


def test_a_definition_under_several_names_is_reported_once(ops):
    ops.write("front.py", "from ops import scale, scale as times\n")
    ops.site(
        "".join(f".. autofunction:: {n}\n" for n in ("ops.scale", "front.scale", "front.times"))
    )
    build = ops.build()
    assert build.warnings == FOUND
    assert "and 1 operator checked, 0 skipped, 1 finding," in build.out


def test_a_failed_build_fails_again_until_the_docstring_is_mended(ops):
    assert [ops.build("-W").status for _ in range(2)] == [1, 1]
    ops.edit("ops.py", "factr", "factor")
    assert ops.build("-W").status == 0
    ops.edit("ops.py", "factor : ", "factr : ")
    assert ops.build("-W").warnings == FOUND


def test_editing_an_inherited_docstring_is_noticed(work):
    good = OPS.replace("factr", "factor").replace("(data", "(self, data")
    work.write("base.py", "class Base:" + good.replace("\n", "\n    "))
    heir = "from base import Base\nclass Heir(Base):\n    'An heir.'\n"
    work.write("ops.py", heir + "    def scale(self, data, factor): ...\n")
    work.site()
    assert work.build("-W").status == 0
    work.edit("base.py", "factor : ", "factr : ")
    assert work.build("-W").warnings == [("base.py", 9, "unknown-param")]


def test_editing_a_template_is_noticed(work):
    work.write("texts.py", 'FACTOR = "factor : float"\n')
    template = OPS.replace("factr : float", "%s")
    work.write("ops.py", f"from texts import FACTOR\n{template}\nscale.__doc__ %= FACTOR\n")
    work.site()
    assert work.build("-W").status == 0
    work.edit("texts.py", "factor :", "factr :")
    assert work.build("-W").warnings == [("ops.py", 10, "unknown-param")]


def test_parallel_builds_give_the_same_warnings_in_the_same_order(work):
    work.site(".. toctree::\n   :glob:\n\n   *\n")
    for number in range(8):
        work.write(f"ops{number}.py", OPS)
        work.write(f"docs/page{7 - number}.rst", f"P\n=\n\n.. autofunction:: ops{number}.scale\n")
    serial, parallel = work.build("-W"), work.build("-W", "-j", "2", output="parallel")
    assert serial.warnings == [(f"ops{n}.py", 8, "unknown-param") for n in range(8)]
    assert parallel.err == serial.err


def test_a_removed_page_takes_its_findings_along(ops):
    ops.site("Nothing.\n")
    page = ops.write("docs/api.rst", ":orphan:\n\n.. autofunction:: ops.scale\n")
    assert ops.build().warnings == FOUND
    page.unlink()
    assert ops.build().warnings == []


@pytest.mark.parametrize("name", ["opdoc", "opdoc.unknown-param"])
def test_suppress_warnings(ops, name):
    ops.site(conf=f"suppress_warnings = [{name!r}]\nopdoc_fail_on_findings = True")
    assert ops.build("-W").status == 0


def test_warning_file(ops):
    ops.build("-w", "log.txt")
    assert (ops.root / "log.txt").read_text().strip() == (
        "ops.py:8: WARNING: scale: there is no parameter 'factr'; did you mean 'factor'?"
        " [opdoc.unknown-param]"
    )


def test_fail_on_findings(ops):
    assert ops.build().status == 0
    build = ops.build("-D", "opdoc_fail_on_findings=1")
    assert (build.status, "Traceback" in build.err) == (1, False)


@pytest.mark.parametrize(
    "conf",
    [
        "opdoc_select = ['param-order']",
        "opdoc_ignore = ['unknown-param']",
        "opdoc_include = ['ops.other*']",
        "opdoc_exclude = ['*.scale']",
        "opdoc_ignore_params = ['factr']",
    ],
)
def test_settings_that_silence(ops, conf):
    ops.write("ops.py", OPS + "def other():\n    'Do nothing.'\n")
    ops.site(conf=conf)
    assert ops.build("-W").status == 0


@pytest.mark.parametrize(
    ("conf", "module", "cause"),
    [
        ("opdoc_include = ['opz.*']", OPS, "no rendered operator gets past opdoc_include"),
        ("", "import absent", "autodoc rendered no function or class"),
    ],
    ids=["glob", "import"],
)
def test_a_build_that_checks_nothing_warns(work, conf, module, cause):
    work.write("ops.py", module)
    work.site(conf=f"{conf}\nopdoc_fail_on_findings = True")
    build = work.build()
    assert build.status == 1
    assert f"WARNING: opdoc checked nothing: {cause}" in build.err
    assert build.err.count("[opdoc.nothing-checked]") == 1
    build = work.build("-D", "suppress_warnings=opdoc.nothing-checked")
    assert (build.status, "checked nothing" in build.err) == (0, False)


def test_conf_wins_over_pyproject_and_overrides_over_conf(ops):
    ops.write("pyproject.toml", "[tool.opdoc]\nignore = ['unknown-param']\n")
    build = ops.build("-v")
    assert build.warnings == []
    assert f"(from {ops.root / 'pyproject.toml'})" in build.out
    ops.site(conf="opdoc_ignore = []")
    assert ops.build().warnings == FOUND
    assert ops.build("-D", "opdoc_ignore=param-order,unknown-param").warnings == []


def test_pyproject_is_sought_from_where_a_linked_conf_really_is(ops, tmp_path_factory):
    ops.write("pyproject.toml", "[tool.opdoc]\nignore = ['unknown-param']\n")
    staging = tmp_path_factory.mktemp("staging")
    (staging / "conf.py").symlink_to(ops.root / "docs/conf.py")
    assert ops.build("-W", "-c", str(staging)).status == 0


def test_the_renderer_decides_between_warning_and_hint(work):
    work.write("ops.py", OPS.replace("factr", "factor").replace("----------", "-----"))
    work.site(conf="opdoc_hints = True")
    build = work.build("-W")
    assert build.status == 0
    assert "ops.py:4: HINT: scale: the underline of 'Parameters' is too short" in build.out
    assert work.build("-D", "opdoc_renderer=numpydoc").rules == ["section-format"]


@pytest.mark.parametrize(
    ("conf", "pyproject", "arguments", "advice"),
    [
        ("opdoc_selct = []", "", [], "did you mean 'opdoc_select'?"),
        ("opdoc_ignore = ['param-ordr']", "", [], "did you mean 'param-order'?"),
        ("opdoc_hints = 'maybe'", "", [], "expected true or false"),
        ("", "", ["-D", "opdoc_hint=1"], "did you mean 'opdoc_hints'?"),
        ("", "[tool.opdoc]\nrenderer = 'napolean'", [], "did you mean 'napoleon'?"),
        ("", "[tool.opdoc]\nexclud = []", [], "did you mean 'exclude'?"),
        ("", "[tool.opdoc", [], "pyproject.toml: cannot be read"),
    ],
)
def test_bad_settings_are_a_clear_error(ops, conf, pyproject, arguments, advice):
    ops.site(conf=conf)
    ops.write("pyproject.toml", pyproject)
    build = ops.build(*arguments)
    assert build.status == 2
    assert advice in build.err
    assert "Traceback" not in build.err


def test_an_object_that_raises_is_one_warning_and_the_rest_is_checked(ops):
    trap = """
class Trap:
    def __call__(self): ...
    def __getattr__(self, name):
        raise (RuntimeError("no") if name == "__objclass__" else AttributeError(name))
trap = Trap()
trap.__doc__ = "Spring."
"""
    ops.write("ops.py", OPS + trap)
    ops.site(".. autofunction:: ops.scale\n.. autodata:: ops.trap\n")
    build = ops.build()
    assert sorted(build.rules) == ["unknown-param", "unreadable"]
    assert "ops.trap: not checked: RuntimeError: no" in build.err


CLASS = '''
class Pool:
    """Pool a signal.

    Args:
        sise: The window.
    """

    def __init__(self, size, stride):
        """Set it up.

        Args:
            strid: The step.
        """
'''


@pytest.mark.parametrize(("content", "lines"), [("class", {5}), ("init", {12}), ("both", {5, 12})])
def test_autoclass_content(work, content, lines):
    work.write("ops.py", CLASS)
    work.site(conf=f"autoclass_content = {content!r}")
    found = work.build().warnings
    assert {line for _, line, rule in found if rule == "unknown-param"} == lines
    assert [rule for _, _, rule in found] == ["unknown-param"] * len(lines)


def test_mocked_imports(work):
    work.write(
        "ops.py",
        '''
        import absent

        class Layer(absent.Module):
            """Wrap a layer.

            Args:
                width: Taken by the mocked base.
            """

        @absent.jit
        def scale(data, dtype=absent.float32):
            """Multiply.

            Args:
                data: The values.
            """
        ''',
    )
    work.site(conf="autodoc_mock_imports = ['absent']")
    assert work.build().warnings == [("ops.py", 14, "undocumented-param")]


def test_text_that_an_earlier_handler_rewrote_is_what_is_checked(ops):
    conf = """
    def mend(app, what, name, obj, options, lines):
        lines[:] = [line.replace("factr", "factor") for line in lines]
    def setup(app):
        app.connect("autodoc-process-docstring", mend, priority=100)
    """
    ops.site(conf=conf)
    build = ops.build("-W")
    assert build.status == 0
    assert "1 operator checked" in build.out


def test_a_docstring_that_numpydoc_rejects_fails_every_build(work):
    see_also = "\n    See Also\n    --------\n    The other operators.\n"
    work.write("ops.py", OPS.replace("factr", "factor").replace("multiplier.", "one.\n" + see_also))
    work.site(extensions=[AUTODOC, "numpydoc", OPDOC])
    for _ in range(2):
        assert work.build("-W").warnings == [("ops.py", 13, "section-format")]
