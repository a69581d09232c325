"""What the one visit of a body finds out."""

import textwrap

import pytest

from sphinxext_opdoc.model import behaviour as facts
from sphinxext_opdoc.readers.python.syntax.summarise import summarise


def behaviour(body, parameters="size, mode, **options"):
    source = f"def op({parameters}):\n" + textwrap.indent(textwrap.dedent(body), "    ")
    return summarise("ops.py", source).definitions[0].behaviour


def test_comments_and_docstrings_are_no_part_of_it():
    assert behaviour('"""Grow."""\nreturn size + 1  # like shrink') == behaviour("return size + 1")
    assert behaviour("return size + 1").digest != behaviour("return size - 1").digest


@pytest.mark.parametrize(
    ("body", "test", "operand"),
    [
        ("if size is None:\n    log()\n    size = 3", facts.Test.EQUALS, "None"),
        ("if size == 'auto':\n    self.size = 3", facts.Test.EQUALS, "'auto'"),
        ("if size <= 0:\n    size, mode = 3, 0", facts.Test.IS_NOT_POSITIVE, ""),
        ("width = size if size is not None else 3", facts.Test.EQUALS, "None"),
        ("width = size or 3", facts.Test.IS_FALSE, ""),
    ],
)
def test_a_fallback_in_each_spelling(body, test, operand):
    assert behaviour(body).use_of("size").fallbacks == ((test, operand, ("3", True)),)


def test_results_raises_and_guards():
    found = behaviour("""
        if mode not in ("edge", "wrap"):
            raise ValueError(mode)
        def inner():
            yield 1
        return size, mode, 0
    """)
    assert (found.results, found.yields) == (((3, ("size", "mode", ""), "tuple"),), False)
    assert (found.raises, found.defines) == ({"ValueError"}, {"inner"})
    assert found.use_of("mode").accepted.values == ("edge", "wrap")


def test_keys_that_are_taken_and_passed_on():
    found = behaviour("""
        fill = options.pop("fill", "zero") if "pad" in options else options["edge"]
        super().op(**options)
    """)
    assert (found.keys, found.spreads_keys_to) == ({"fill", "pad", "edge"}, {"super().op"})
    assert not found.use_of("size").read


@pytest.mark.parametrize("name", ["needs_gpu", "needs_docker"])
def test_a_pass_through_decorator_hides_nothing_whatever_its_name(work, name):
    source = f'''
        def {name}(function):
            return function

        @{name}
        def run(image, timeout):
            """Start it.

            :param image: What to start.
            """
    '''
    work.write("ops.py", source)
    assert [(f["rule"], f["subject"]) for f in work.findings()] == [
        ("undocumented-param", "timeout")
    ]


def test_a_comment_does_not_make_a_module_dynamic(work):
    work.write("pkg/__init__.py", "def fill():\n    return 1  # Not through globals().\n")
    work.write("pkg/ops.py", 'def wrap(data):\n    """Make a `pkg.Tensor`."""\n')
    assert [finding["rule"] for finding in work.findings("pkg")] == ["dead-name"]


@pytest.mark.parametrize(
    ("test", "dead"), [("not typing.TYPE_CHECKING", ["pkg.gone"]), ("typing.Text", [])]
)
def test_a_getattr_that_type_checkers_do_not_see_leaves_a_module_closed(work, test, dead):
    work.write("pkg/__init__.py", f"import typing\nif {test}:\n    def __getattr__(name): ...\n")
    work.write("pkg/ops.py", 'def blur(data):\n    """Undo :func:`pkg.gone`."""\n')
    assert [finding["subject"] for finding in work.findings("pkg")] == dead
