"""What a package's habits say of it decides whether a slip of form or an omission is a warning."""

from textwrap import indent

import pytest
from in_process import findings


def function(name, *lines):
    return f'def {name}(x):\n    """Work.\n\n    ' + "\n    ".join(lines) + '\n    """\n\n'


def severities(work, capsys, rule, *paths):
    return [f["severity"] for f in findings(work, capsys, "--hints", f"--select={rule}", *paths)]


PARAMETERS = ("Parameters", "----------", "x : int", "    One.")


@pytest.mark.parametrize(
    ("lines", "among_others"),
    [
        (("Return", "------", "int"), "hint"),
        ((*PARAMETERS, "", "", ".. versionadded:: 2.0"), "hint"),
        ((*PARAMETERS, "", ".. versionadded:: 2.0"), "warning"),
        (("Returns", "---", "int"), "warning"),
    ],
)
def test_a_form_of_napoleon_is_no_slip_in_a_package_of_them(work, capsys, lines, among_others):
    work.write("ops/__init__.py", "")
    work.write("ops/near/__init__.py", function("work", *lines))
    assert severities(work, capsys, "section-format", "ops/near") == ["warning"]
    others = (function(f"f{n}", "Example", "-------", ">>> 1") for n in range(4))
    work.write("ops/far/__init__.py", "".join(others))
    assert severities(work, capsys, "section-format", "ops/near") == [among_others]
    work.write("pyproject.toml", '[tool.opdoc]\nrenderer = "numpydoc"\n')
    assert severities(work, capsys, "section-format", "ops/near") == ["warning"]


@pytest.mark.parametrize(("count", "expected"), [(10, "hint"), (9, "warning")])
def test_an_option_that_every_override_adds_is_a_hint(work, capsys, count, expected):
    base = "".join(function(f"f{n}", *PARAMETERS) for n in range(count)).replace("(x)", "(self, x)")
    heir = "".join(f"def f{n}(self, x, wait=1):\n    return x, wait\n" for n in range(count))
    base, heir = indent(base, "    "), indent(heir, "    ")
    work.write("ops.py", f'class Base:\n{base}class Heir(Base):\n    """Wait too."""\n{heir}')
    assert severities(work, capsys, "undocumented-param") == [expected] * count


GLUED = ("It has two modes:", "- fast", "- exact")


@pytest.mark.parametrize(
    ("text", "conf", "expected"),
    [
        ("See ``work``.", "", []),
        ("See :func:`work`.", "", ["warning"]),
        ("See ``work``.", 'extensions = ["sphinx.ext.napoleon"]', ["warning"]),
    ],
)
def test_much_text_with_no_sign_of_sphinx_is_not_held_to_rest(work, capsys, text, conf, expected):
    others = "".join(function(f"f{n}", text) for n in range(200))
    work.write("ops.py", function("work", *GLUED) + others)
    work.write("docs/conf.py", conf)
    assert severities(work, capsys, "markup") == expected


@pytest.mark.parametrize(("link", "count"), [("[`work`][ops.work]", 0), (":func:`work`", 20)])
def test_underlined_headings_do_not_outweigh_markdown(work, capsys, link, count):
    lines = (f"Like {link}, with ``x``, ``y`` and ``z``.", "", *PARAMETERS, "", "")
    lines += ("Examples", "--------", "```python", "work(1)", "```")
    work.write("ops.py", "".join(function(f"f{n}", *lines) for n in range(20)))
    work.write("pyproject.toml", "[tool.opdoc]\nhouse_style = false\n")
    assert severities(work, capsys, "markup") == ["warning"] * count


@pytest.mark.parametrize(("title", "expected"), [("## {}", "hint"), ("{} follow.", "warning")])
def test_a_docstring_with_markdown_headings_is_not_for_sphinx(work, capsys, title, expected):
    lines = (title.format("Modes"), "", *GLUED, "", title.format("Costs"), "", "None.")
    work.write("ops.py", function("work", *lines))
    assert severities(work, capsys, "markup") == [expected]
