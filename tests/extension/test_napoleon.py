"""opdoc reads sections as napoleon's settings have them rendered, in Sphinx and on the command."""

import pytest

CUSTOM = """
SHARED = [("Side Effects", "params_style")]
napoleon_custom_sections = ["Theory", ("Tuning-Knobs", "params_style"), *SHARED]
napoleon_custom_sections += [("Inputs", "Parameters")]
napoleon_custom_sections.append(("Extra Args", "params_style"))
"""
OPS = '''
def shift(data, offset, wrap):
    """Move each element.

    Args:
        data: The values.

    Tuning-Knobs:
        offset: How far.

    Extra Args:
        wrap: Whether to come round.
        fill: What enters.

    Side Effects:
        cache: It is emptied.
    """


def scale(data, factor=2):
    """Multiply each element.

    Parameters
    ----------
    data : list
        The values.

    Inputs
    ------
    factor : float, optional
        The multiplier. Default is 3.

    Theory
    ------
    It is linear.
    """


class Pool:
    """Pool a signal.

    Tuning-Knobs:
        size: The window.
    """

    def __init__(self, size, stride):
        """Set it up.

        Args:
            stride: The step.
        """
'''
UNKNOWN = '''
def {name}(data):
    """Flip each sign.

    Parameters
    ----------
    data : list
        The values.
{gap}
    Background
    ----------
    Signs are old.
    """
'''


def test_custom_sections(work):
    work.write("ops.py", OPS)
    work.site(conf=CUSTOM + "autoclass_content = 'both'")
    expected = [
        ("ops.py", work.line_of("ops.py", "fill:"), "unknown-param"),
        ("ops.py", work.line_of("ops.py", "Default is 3"), "wrong-default"),
    ]
    assert work.build().warnings == expected
    assert work.places("ops.py") == expected


def test_an_unknown_section_is_reported_where_it_renders_as_parameters(work):
    glued, apart = UNKNOWN.format(name="glued", gap=""), UNKNOWN.format(name="apart", gap="\n")
    work.write("ops.py", glued + apart)
    work.site()
    build = work.build()
    assert (work.root / "out/index.txt").read_text().count("**Background**") == 1
    assert build.warnings == [("ops.py", 9, "section-format")]
    assert "napoleon renders it as entries of 'Parameters'" in build.err


@pytest.mark.parametrize(("converts", "rules"), [(True, []), (False, ["section-format"])])
def test_numpydoc_renders_what_napoleon_is_told_to_leave(work, converts, rules):
    work.write("ops.py", UNKNOWN.format(name="apart", gap="\n"))
    extensions = ["sphinx.ext.napoleon", "numpydoc", "sphinxext_opdoc"]
    work.site(conf=f"napoleon_numpy_docstring = {converts}", extensions=extensions)
    assert work.build().rules == rules
    assert [rule for _, _, rule in work.places("ops.py")] == rules


RECORD = '''
from dataclasses import dataclass


@dataclass
class Window:
    """A stretch of a signal.

    Attributes:
        start: Where it opens.
        lenght: How long it is.
        step: How far it moves. Default is 2.

    Theory:
        It is half open.
    """

    start: int
    length: int
    step: int = 1
'''


def test_a_custom_section_leaves_the_attributes_of_a_dataclass_its_parameters(work):
    work.write("ops.py", RECORD)
    work.site(conf=CUSTOM)
    expected = [
        ("ops.py", work.line_of("ops.py", "lenght"), "unknown-param"),
        ("ops.py", work.line_of("ops.py", "Default is 2"), "wrong-default"),
    ]
    assert work.places("ops.py", "--ignore=typo") == expected
    assert [row for row in work.build().warnings if row[2] != "typo"] == expected
