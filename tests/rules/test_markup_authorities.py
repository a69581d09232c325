"""The markup rule agrees with docutils, TeX, CommonMark and MyST."""

import textwrap

import pytest
from docutils.core import publish_doctree
from hypothesis import given, settings
from hypothesis import strategies as st
from in_process import findings

from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.rules.markup.bare_signs import unclosed_emphasis, undefined_reference


@pytest.fixture
def severities(work, capsys):
    def check(body):
        text = textwrap.indent(body, "    ")
        work.write("ops.py", f'def flip(*args, **kwargs):\n    r"""Flip.\n\n{text}\n    """\n')
        return [f["severity"] for f in findings(work, capsys, "--select=markup", "--hints")]

    return check


def docutils_warnings(text):
    overrides = {"warning_stream": False, "halt_level": 5, "_disable_config": True}
    tree = publish_doctree(text, settings_overrides=overrides)
    return [m.astext() for m in (*tree.parse_messages, *tree.transform_messages) if m["level"] > 1]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Run::\n\n$ flip run`date\n$ flip *all", []),
        ("Reply::\n\n> a (b\n> ``c`\n\nThen go on.", []),
        ("Set it so::\n\n# one `\n#. two::\n\nDone.", []),
        ("Run::\n\n$ flip\n\nThen ``stop`.", ["warning"]),
        ("Run:\n\n$ flip ``all`", ["warning"]),
        (r"Print :code:`a\`b\`c` and `\`` now.", []),
        ("Print `top\n\\`edge` and `rest`.", []),
        (r"Print ``a\`` and `b\\` and `c`.", []),
        (r"Print `a\`b` and ``c`.", ["warning"]),
        ("Hand *args on.", ["warning"]),
        ("Hand them (**kwargs) on.", ["warning"]),
        ("Hand *args and **kwargs on.", ["warning"]),
        ("Read all *.txt files.", ["warning"]),
        ("Be **very* sure.", ["warning"]),
        ("Be *sure.\n\nVery* sure.", ["warning"]),
        (".. note:: Hand *args on.", ["warning"]),
        ("- Hand *args on\n- and *these* too", ["warning"]),
        (r"Hand \*args, ``**kwargs`` and `*rest` on.", []),
        ("Give a * b, a*b, 2**n, (*) or '*'.", []),
        ("Be *very\nsure*, or **quite ``so`` sure**.", []),
        ("* one\n* two", []),
        ("Title\n*****\n\nText.", []),
        (".. note:: Call it so::\n\n      flip(1, *rest)\n\n   Done.", []),
        ("Set slope_ now.", ["hint"]),
        ("See `the book`_.", ["hint"]),
        ("Give |x| back.", ["hint"]),
        (r"Set ``a_``, b\_, __init__, _c_ and a | b.", []),
        ("See Book_ and `the\nsite`_.\n\n.. _book: https://a.org\n.. _The Site: https://b.org", []),
        ("See `book <https://a.org>`_, book_, _`here` and here_.", []),
        ("Usage\n=====\n\nSee usage_ and |x|.\n\n.. |x| replace:: y", []),
    ],
)
def test_rest_is_read_as_docutils_reads_it(work, severities, body, expected):
    work.site(extensions=["sphinx.ext.autodoc"])
    assert bool(docutils_warnings(body)) == bool(expected)
    assert severities(body) == expected


@pytest.mark.parametrize(
    "body",
    [
        "Args:\n    *args: The values.\n    **kwargs: The options.",
        "Parameters\n----------\n*args : int\n    The values.\n**kwargs\n    The options.",
        "Since |release|.",
        "Methods\n-------\nfit(x, *, y)\n    Fit it.",
    ],
)
def test_what_sphinx_handles_before_docutils_is_sound(severities, body):
    assert severities(body) == []


def test_a_bare_star_is_a_hint_where_the_text_may_be_plain(work, severities):
    assert severities("Call f(*args).") == ["hint"]
    assert severities("Call f(*args), as :func:`flop` does.") == ["warning"]
    work.write("pyproject.toml", '[tool.opdoc]\nmarkup = "rst"\n')
    assert severities("Call f(*args).") == ["warning"]


PIECES = ["*", "**", " ", " ", "a", "b_", "|", "(", ")", "'", ",", "=", "-", "\\", " ``c`` ", "é"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_docutils_warns_of_each_bare_sign_that_is_reported(text):
    value = f"Flip {text} now."
    doc = parse_docstring(Text.at(value, Place("ops.py")))
    if [*unclosed_emphasis(doc), *undefined_reference(doc)]:
        assert docutils_warnings(value)


@pytest.mark.parametrize(
    ("formula", "is_slip"),
    [
        (r"x % x_max \nosuch {", False),
        ("\\frac{a % }\n}{b}", False),
        (r"a \\% {", False),
        (r"\text{50%} + \verb|%| + x", False),
        (r"\frac{%(top)s}{2}", False),
        (r"\frac{a}{b % }", True),
        (r"5\% \nosuch", True),
        ("x % fine\n+ x_max", True),
    ],
)
def test_a_tex_comment_is_passed_over(severities, formula, is_slip):
    assert severities(".. math::\n\n" + textwrap.indent(formula, "   ")) == ["warning"] * is_slip
    assert severities(f"Give :math:`{formula}`.") == ["warning"] * is_slip


@pytest.mark.parametrize(
    ("body", "in_markdown", "in_myst"),
    [
        ("<!--\nOld `name\n\n```\n[this](TODO)\n-->", 0, 0),
        ("Flip `a`. <!-- it`s\n(old -->", 0, 0),
        ("[//]: # (old `name)", 0, 0),
        ("Flip `a <!-- b --> now.", 1, 1),
        ("Flip <!-- `b --> a` now.", 1, 1),
        ("Write `<!--`, [this](TODO) and `-->`.", 1, 1),
        ("```\n<!--\n```\n\nSee [this](TODO).", 1, 1),
        ("Flip.\n% Old `name\nNow.", 1, 0),
        ("% Old\nSee [this](TODO).", 1, 1),
        ("Take 5 % of [this](TODO).", 1, 1),
        (r"Split at `\` or `/`, with *args and slope_.", 0, 0),
        (r"Print `top\`edge` now.", 1, 1),
    ],
)
def test_markdown_comments_are_passed_over(work, severities, body, in_markdown, in_myst):
    work.write("pyproject.toml", '[tool.opdoc]\nmarkup = "markdown"\n')
    assert len(severities(body)) == in_markdown
    work.write("docs/conf.py", 'extensions = ["myst_parser"]\n')
    assert len(severities(body)) == in_myst


def test_rest_shows_an_html_comment(severities):
    assert severities("<!-- Old ``name` -->") == ["warning"]
