"""Objects that only exist once a module has run, through real sphinx-build runs."""

import re
import shutil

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
