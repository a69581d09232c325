"""What is left out, or renders badly, where no reader is the worse for it."""

import pytest
from in_process import findings


def severities(work, capsys, rule):
    return [f["severity"] for f in findings(work, capsys, "--hints", f"--select={rule}")]


def fold(text="", above="", first="pass"):
    doc = f'"""Fold it.\n\n    {text}\n\n    :param sheet: The paper.\n    """'
    body = f"    {doc}\n    {first}\n    print(sheet, crease)\n"
    return f"{above}\ndef fold(sheet, crease=True):\n{body}"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (fold("If `crease`, each line is scored first."), "hint"),
        (fold("Lines are scored unless ``crease=False`` is what you pass."), "hint"),
        (fold("Set *crease* to score each line."), "hint"),
        (fold("``crease`` decides whether lines are scored."), "hint"),
        (fold("It leaves a crease in the paper for good."), "warning"),
        (fold("It is slow, for any `crease` that you give."), "warning"),
        (fold(first="warnings.warn('Use bend.', DeprecationWarning)"), "hint"),
        (fold(first="if crease: warnings.warn('No more.', DeprecationWarning)"), "warning"),
        (fold(first="warnings.warn('It is slow.')"), "warning"),
        (fold(above="@deprecated('Use bend.')"), "hint"),
        (fold(above="@deprecated('sheet')"), "warning"),
        (fold(".. deprecated:: 2.0"), "hint"),
        (fold("Keyword arguments:").replace(":param sheet", ":param crease"), "hint"),
        (fold().replace(":param sheet", ":param crease"), "warning"),
        (fold().replace(" The paper.", ""), "hint"),
    ],
)
def test_a_missing_entry(work, capsys, source, expected):
    work.write("ops.py", source)
    assert severities(work, capsys, "undocumented-param") == [expected]


LABELS = '''
class Label:
    def resized(self, width=None, margin=0):
        """Give one of another size.

        :param width: How wide.
        :param margin: How much is left blank.
        """

class Round({base}):
    """A label with no corners.

    {entry}
    """

    def resized(self, width=None, margin=0{method}
'''
OWN = '):\n        """Resize.\n\n        :param width: The diameter.\n        """\n        return '
BARE = ", rim=1):\n        return rim"


@pytest.mark.parametrize(
    ("base", "entry", "method", "expected"),
    [
        ("Label", "", OWN + "width", "hint"),
        ("widgets.Label", "", OWN + "width", "hint"),
        ("", "", OWN + "width", "warning"),
        ("Label", "", OWN + "width + margin", "warning"),
        ("Label", ":param rim: The edge.", BARE, "hint"),
        ("Label", "", BARE, "warning"),
    ],
)
def test_an_option_of_an_override(work, capsys, base, entry, method, expected):
    work.write("ops.py", LABELS.format(base=base, entry=entry, method=method))
    assert severities(work, capsys, "undocumented-param") == [expected]


SLIP = 'def sample():\n    """Give some :class:`dict`s."""\n'


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("sales.py", "", "hint"),
        ("sales.py", "from ._aid.data import sample\ndef sell(): return sample()", "hint"),
        ("sales.py", "from ._aid.data import sample", "warning"),
        (
            "sales.py",
            "from ._aid.data import sample as s\n__all__=['s']\ndef f(): s()",
            "warning",
        ),
        ("__init__.py", "from ._aid.data import sample", "warning"),
        ("__init__.py", "from ._aid import data", "warning"),
        ("__init__.py", "def __getattr__(name): ...", "hint"),
        ("__init__.py", "def __getattr__(name): return load('_aid.data', name)", "warning"),
        ("tools/__init__.py", "from shop._aid.data import *", "warning"),
    ],
)
def test_a_private_package_is_public_as_far_as_it_is_exported(work, capsys, path, source, expected):
    work.write("shop/__init__.py", "")
    work.write("shop/_aid/__init__.py", "")
    work.write("shop/_aid/data.py", SLIP)
    work.write(f"shop/{path}", source)
    assert severities(work, capsys, "markup") == [expected]


def test_a_new_export_reaches_a_cached_verdict(work):
    work.write("shop/__init__.py", "")
    work.write("shop/tools/__init__.py", "")
    work.write("shop/_aid/__init__.py", SLIP)
    assert work.findings() == []
    work.write("shop/tools/__init__.py", "from shop._aid import sample")
    assert len(work.findings()) == 1


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("__all__ = ['area']\n@_area.register(int)", "hint"),
        ("__all__ = ['sample']\n@_area.register(int)", "warning"),
        ("__all__ = ['area']", "warning"),
    ],
)
def test_a_registered_case_that_is_not_listed_is_private(work, capsys, head, expected):
    work.write("ops.py", f"{head}\n{SLIP}")
    assert severities(work, capsys, "markup") == [expected]
