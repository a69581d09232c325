"""A build that follows an edit gives what a fresh one would."""

import pytest

OPS = '''
{imports}

{decorator}
def scale(data, factor={default}):
    """Multiply each element.

    Args:
        data: The values.
        factor: The multiplier. Defaults to 2.
        {entry}
    """
'''
SPELLINGS = [
    ("from lib.values{n} import FACTOR", "FACTOR"),
    ("from .values{n} import FACTOR as F\nG = F", "G"),
    ("import lib.values{n}", "lib.values{n}.FACTOR"),
    ("from . import values{n} as v", "v.Defaults.factor"),
    ("from .values{n} import *", "FACTOR"),
    ("from .front{n} import FACTOR", "FACTOR"),
    ("from .front{n} import factor", "factor()"),
]
DECORATOR = """
import functools
def wrap(function):
    @functools.wraps(function)
    def wrapper(*args, verbose=False, **kwargs):
        return function(*args, **kwargs)
    return wrapper
"""


@pytest.mark.parametrize("preserve", [False, True])
def test_a_constant_in_another_module_however_it_is_reached(work, preserve):
    work.write("lib/__init__.py", "")
    work.site(".. toctree::\n   :glob:\n\n   *\n", f"autodoc_preserve_defaults = {preserve}")
    for n, (imports, default) in enumerate(SPELLINGS):
        source = OPS.format(imports=imports, decorator="", default=default, entry="")
        work.write(f"lib/ops{n}.py", source.format(n=n))
        work.write(f"lib/values{n}.py", "FACTOR = 2\nclass Defaults:\n    factor = FACTOR\n")
        work.write(
            f"lib/front{n}.py", f"from .values{n} import FACTOR\ndef factor(): return FACTOR"
        )
        work.write(f"docs/page{n}.rst", f"P\n=\n\n.. autofunction:: lib.ops{n}.scale\n")
    assert work.build("-W", "-j", "2").status == 0
    work.edit("lib/values0.py", "2", "3")
    assert "0 added, 1 changed" in work.build().out
    for n in range(1, len(SPELLINGS)):
        work.edit(f"lib/values{n}.py", "2", "3")
    found = [(name, rule) for name, _, rule in work.build().warnings]
    assert found == [(f"ops{n}.py", "wrong-default") for n in range(len(SPELLINGS))]


@pytest.mark.parametrize("preserve", [False, True])
def test_a_keyword_of_a_decorator_in_another_module(work, preserve):
    work.write("wrapping.py", DECORATOR)
    parts = {"imports": "import wrapping", "decorator": "@wrapping.wrap", "default": "2"}
    work.write("ops.py", OPS.format(**parts, entry="verbose: Whether to log."))
    work.site(conf=f"autodoc_preserve_defaults = {preserve}")
    assert work.build("-W").status == 0
    work.edit("wrapping.py", "verbose=False, ", "")
    assert work.build().rules == ["unknown-param"]


def test_writing_after_a_check_leaves_no_stale_page(work):
    work.write("ops.py", OPS.format(imports="", decorator="", default="2", entry=""))
    work.site()
    outputs = {"html": "index.html", "text": "index.txt"}

    def make(builder):  # As the Makefile does, with one environment for all builders.
        return work.build("-b", builder, "-d", "doctrees", output=builder)

    for builder in outputs:
        make(builder)
    work.edit("ops.py", "Multiply each", "Stretch each")
    make("opdoc")
    for builder, page in outputs.items():
        make(builder)
        assert "Stretch each" in (work.root / builder / page).read_text(encoding="utf-8")
    assert "no targets are out of date" in make("html").out


def test_a_checkout_in_a_folder_named_like_site_packages_is_followed(work):
    work.write("my-packages/values.py", "FACTOR = 2")
    parts = {"imports": "from values import FACTOR", "decorator": "", "default": "FACTOR"}
    work.write("my-packages/ops.py", OPS.format(**parts, entry=""))
    work.site(conf=f"sys.path.insert(0, {str(work.root / 'my-packages')!r})")
    assert work.build("-W").status == 0
    work.edit("my-packages/values.py", "2", "3")
    assert work.build().rules == ["wrong-default"]
