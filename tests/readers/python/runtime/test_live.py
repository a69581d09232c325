"""Objects that only exist once a module has run, through real sphinx-build runs."""

import os
import re
import shutil
import sys

import markupsafe._speedups
import pytest
from conftest import ROOT


def stale_entries(folder):
    return sorted(
        (path.name, number, "unknown-param")
        for path in folder.glob("[!_]*.py")
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if re.search(r"\bstale_", line)
    )


def test_every_front_end_reports_every_kind_of_definition_at_its_line(work):
    kinds = shutil.copytree(ROOT / "tests/fixtures/kinds", work.root / "kinds")
    modules = ("functions", "classes")
    work.site("".join(f".. automodule:: kinds.{name}\n   :members:\n" for name in modules))
    assert work.build().warnings == stale_entries(kinds)
    assert work.places("kinds") == stale_entries(kinds)
    assert work.findings("--import", "kinds") == work.findings("kinds")


def test_partials_callable_objects_and_attached_text(work):
    work.write(
        "ops.py",
        '''
        import functools

        def _power(data, exponent):
            pass

        square = functools.partial(_power, exponent=2)
        square.__doc__ = """Multiply each element by itself.

        Args:
            data: The values.
            stale_partial: Gone.
        """

        class Scale:
            """Multiply when called.

            Args:
                data: The values.
                stale_instance: Gone.
            """

            def __call__(self, data):
                pass

        scale = Scale()

        def _make(text):
            def operator(data):
                pass
            operator.__doc__ = text
            return operator

        first = _make("""Come out of a factory.

        Args:
            data: The values.
            stale_first: Gone.
        """)
        second = _make("""Come out of it as well.

        Args:
            data: The values.
            stale_second: Gone.
        """)
        ''',
    )
    names = ("square", "scale", "first", "second")
    work.site("".join(f".. autofunction:: ops.{name}\n" for name in names))
    assert work.build().warnings == stale_entries(work.root)


def test_generated_operators_are_checked_but_not_for_the_generators_boilerplate(work):
    work.write(
        "ops.py",
        """
        for number in range(12):
            extra = ", axis=0" if number == 3 else ""
            exec(f"def op{number}(data{extra}, name=None): pass")
            globals()[f"op{number}"].__doc__ = "Work.\\n\\n" + ":param data: The values."
        """,
    )
    work.site()
    build = work.build()
    assert build.warnings == [("ops.py", 1, "undocumented-param")]
    assert "op3: parameter 'axis' has no entry" in build.err


def test_the_first_line_is_the_signature_of_a_ufunc(work):
    work.write(
        "ops.py",
        """
        import numpy

        def make(name, entries):
            ufunc = numpy.frompyfunc(pow, 2, 1)
            ufunc.__doc__ = f"{name}(v, z, out=None)\\n\\nWork.\\n\\n:param v: One.\\n{entries}"
            return ufunc

        right = make("right", ":param z: Two.\\n:param out: Three.")
        wrong = make("wrong", ":param out: Three.")
        """,
    )
    work.site(".. autofunction:: ops.right\n.. autofunction:: ops.wrong\n")
    build = work.build()
    assert build.rules == ["undocumented-param"]
    assert "wrong: parameter 'z' has no entry" in build.err


def test_an_override_that_outgrew_its_inherited_docstring_is_blamed(work):
    work.write(
        "ops.py",
        '''
        class Base:
            """A base."""

            def run(self, data):
                """Run.

                :param data: The values.
                """

        class Heir(Base):
            """An heir."""

            def run(self, data, axis): ...
        ''',
    )
    work.site()
    assert work.build().warnings == work.places("ops.py") == [("ops.py", 13, "undocumented-param")]


def test_what_has_no_source_is_reported_once_under_two_modules(work):
    source = '''
        exec("""
        class Walker:
            def step(self, length):
                \'\'\'Move on.

                :param lenght: How far.
                \'\'\'
        """)
    '''
    work.write("pkg/core.py", source)
    work.write("pkg/__init__.py", "from .core import Walker\n")
    found = work.findings("--import", "pkg")
    assert [(f["op"], f["subject"]) for f in found] == [("pkg.core.Walker.step", "lenght")]


ADDS_BACKEND = """
import functools, inspect

def widened(function):
    signature = inspect.signature(function)
    backend = inspect.Parameter("backend", inspect.Parameter.KEYWORD_ONLY, default=None)
    return signature.replace(parameters=[*signature.parameters.values(), backend])

def wrapping(function):
    @functools.wraps(function)
    def wrapper(*args, backend=None, **kwargs): ...
    wrapper.__signature__ = widened(function)
    return wrapper

def copying(function):
    def wrapper(data, axis, *, backend=None):
        return function(data, axis)
    wrapper.__name__, wrapper.__doc__ = function.__name__, function.__doc__
    wrapper.__module__ = function.__module__
    return wrapper

def in_place(function):
    function.__signature__ = widened(function)
    return function

class dispatching:
    def __init__(self, function):
        functools.update_wrapper(self, function)
        self.__signature__ = widened(function)

    def __call__(self, *args, **kwargs): ...
"""


def test_a_parameter_that_a_decorator_adds_needs_no_entry(work):
    work.write("adding.py", ADDS_BACKEND)
    decorators = ("copying", "dispatching", "in_place", "wrapping")
    source = "import adding\n"
    for name in decorators:
        source += f"@adding.{name}\ndef {name}(data, axis):\n"
        source += '    """Work.\n\n    :param data: The values.\n    """\n'
    source += "@adding.wrapping\ndef told(data):\n"
    source += (
        '    """Work.\n\n    :param data: The values.\n    :param backend: Who runs it.\n    """\n'
    )
    source += '@adding.wrapping\ndef v(*sizes):\n    """Work.\n\n    :param sizes: N.\n    """\n'
    work.write("ops.py", source)
    found = [(f["op"], f["subject"]) for f in work.findings("--import", "ops")]
    assert sorted(found) == [(f"ops.{name}", "axis") for name in decorators]
    work.site("".join(f".. autofunction:: ops.{name}\n" for name in (*decorators, "told")))
    build = work.build()
    assert (build.rules, "backend" in build.err) == (["undocumented-param"] * 4, False)


def test_a_proxy_that_raises_is_skipped_and_hides_nothing_near_it(work):
    work.write(
        "ops.py",
        '''
        class _Proxy:
            """Stands for the current request."""

            def __call__(self): ...

            def __getattr__(self, name):
                raise RuntimeError("there is no request")

        class _Thorough(_Proxy):
            def __getattribute__(self, name):
                raise RuntimeError("there is no request")

        request, session = _Proxy(), _Thorough()

        class View:
            """Shows a page."""

            current = session

            def show(self, source=session):
                """Show it.

                :param source: Who asks.
                :param stale_page: Gone.
                """
        ''',
    )
    assert work.places("--import", "ops") == stale_entries(work.root)
    done = work.run("check", "-v", "--import", "ops.request", "--import", "ops")
    for name in ("request", "session", "View.current"):
        assert f"skipped ops.{name}: it is a proxy" in done.out + done.err


def test_an_annotation_that_only_a_type_checker_can_resolve_keeps_the_signature(work):
    future = "from __future__ import annotations" if sys.version_info < (3, 14) else ""
    work.write(
        "ops.py",
        f'''
        {future}
        import dataclasses, functools, os
        from typing import TYPE_CHECKING

        if TYPE_CHECKING:
            from decimal import Decimal

        @functools.cache
        def scale(data: Decimal, where: os.Absent) -> list[Decimal]:
            """Enlarge.

            :param data: The values.
            :param where: The place.
            :param stale_factor: Gone.
            """

        @dataclasses.dataclass
        class Price:
            """Hold a sum.

            :param amount: How much.
            :param stale_currency: Gone.
            """

            amount: Decimal | None

            def add(self, other: Decimal):
                """Raise the sum.

                :param other: How much more.
                :param stale_tax: Gone.
                """
        ''',
    )
    work.site()
    assert work.places("--import", "ops") == stale_entries(work.root)
    assert sorted(work.build().warnings) == stale_entries(work.root)


def test_a_proxy_that_cannot_be_called_is_counted_too(work):
    work.write(
        "ops.py",
        """
        class _Proxy:
            def __getattr__(self, name):
                raise RuntimeError("there is no request")

        request, limit = _Proxy(), 3

        class View:
            "Shows a page."

            current = request
        """,
    )
    done = work.run("check", "-v", "--import", "ops")
    assert "1 operator checked, 2 skipped" in done.out + done.err
    for name in ("request", "View.current"):
        assert f"skipped ops.{name}: it is a proxy" in done.out + done.err


def test_a_name_that_a_package_lists_and_lacks_is_counted(work):
    work.write("ops/__init__.py", "__all__ = ['folds', 'gone']")
    work.write("ops/folds.py", "def fold(): 'Bend the sheet.'")
    done = work.run("check", "-v", "--import", "ops")
    assert "1 operator checked, 1 skipped" in done.out + done.err
    assert "skipped ops.gone: there is no ops.gone here" in done.out + done.err


@pytest.mark.skipif(sys.platform == "win32", reason="a DLL is never taken for a module")
def test_a_shared_library_is_no_module_but_a_broken_extension_is_reported(work):
    work.write("paper/__init__.py", 'def fold(sheet):\n    """Fold it."""\n')
    shutil.copy(markupsafe._speedups.__file__, work.root / "paper/libpress.so")
    work.write("paper/torn.so", "not compiled")
    found = work.findings("--import", "paper")
    assert [(one["op"], one["rule"]) for one in found] == [("paper.torn", "unreadable")]


def test_an_alias_of_a_builtin_belongs_to_the_standard_library(work):
    work.write(
        "ops.py",
        '__all__ = ["table", "size", "negate"]\ntable, size = dict, len\n'
        'def negate(x):\n    """Flip each sign."""\n',
    )
    done = work.run("check", "-v", "--import", "ops")
    assert done.out == "1 operator checked, 2 skipped, 0 findings\n"
    assert "skipped ops.table: it belongs to the standard library" in done.err


def test_a_compiled_method_that_was_copied_is_named_after_its_own_class(work):
    source = """
    class _Compiled:
        def __get__(self, instance, owner): return self
    class _Sheet: ...
    _fold = _Compiled()
    _fold.__doc__, _fold.__objclass__ = "Make a seperate page.", _Sheet
    class BlueSheet:
        fold = _fold
    """
    work.write("ops.py", source)
    environment = {**os.environ, "PYTHONPATH": str(work.root)}
    done = work.run("check", "--import", "ops", env=environment)
    assert "_Sheet.fold: " in done.out
    assert "BlueSheet" not in done.out
