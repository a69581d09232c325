"""Cython, from its source and as compiled objects."""

import json
import shutil
import subprocess
import sys
import sysconfig

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.files.limits import LARGEST_FILE
from sphinxext_opdoc.readers.cython.summary import summarise

FOLD = '''\
# cython: language_level=3, embedsignature=True
cimport cython
from libc.math cimport sqrt

@cython.boundscheck(False)
cpdef double fold(const double* sheet, int creases=2) except -1:
    """Fold the recieved sheet.

    Args:
        sheet: The paper.
        creases: How many folds. Defaults to 3.
    """
    cdef int i, n = <int>sqrt(creases)
    return sheet[0] * n
'''
C_TYPES = (
    *("", "int ", "unsigned long long ", "const char *", "double[:, ::1] ", "object "),
    *("np.ndarray[np.float64_t, ndim=2, mode='c'] ", "vector[pair[int, int]]& ", "(int, int) "),
)
DEFAULTS = {
    "2": "2",
    "-1.5": "-1.5",
    "'a,b'": "'a,b'",
    "None": "None",
    "10UL": "10",
    "(1, 2)": "(1, 2)",
}
STATEMENTS = (
    "cdef int a = 1, *b, c[3]",
    "cdef:\n        double[::1] view = None\n        int (*step)(int) noexcept nogil",
    "x = <double *>malloc(n * sizeof(unsigned int *)) if a < b > c else &y[0]",
    "(<Sheet?>x).width = c'a' + 1L & 0xFFu",
    "for i from 0 <= i < n by 2:\n        pass",
    "with nogil, parallel():\n        p = new vector[int]()",
    "IF DEBUG:\n        print 'x', y\n    ELSE:\n        pass",
    "x = <int[:n, :m]> \\\n        data  # <int>",
    "raise ValueError, 'flat', trace",
    "cdef object f = lambda a, b: a",
)


@given(
    st.sampled_from(["def ", "cpdef ", "cdef inline unsigned int *", "cpdef (int, int) \\\n  "]),
    st.lists(st.tuples(st.sampled_from(C_TYPES), st.sampled_from(["", " not None"])), max_size=4),
    st.sampled_from(sorted(DEFAULTS)),
    st.sampled_from([", ", ",  # a (remark\n    "]),
    st.sampled_from(["", " nogil", " except? -1 nogil", " except *", " noexcept with gil"]),
    st.lists(st.sampled_from(STATEMENTS), max_size=4),
)
def test_any_header_gives_its_parameters_and_the_docstrings_place(
    opening, typed, default, comma, tail, body
):
    parameters = [f"{kind}p{n}{clause}={default}" for n, (kind, clause) in enumerate(typed)]
    header = f"{opening}földe({comma.join(parameters)}){tail * (opening != 'def ')}:\n"
    summary = summarise("a.pyx", header + "\n    ".join(['    """Fold."""', *body]) + "\n")
    (written,) = summary.definitions
    found = [(p.name, p.default.text) for p in written.signature.parameters]
    assert found == [(f"p{n}", DEFAULTS[default]) for n in range(len(typed))]
    assert (written.name, summary.unread_lines) == ("földe", ())
    assert written.docstring.position(0)[1:3] == (header.count("\n") + 1, 8)


WORDS = (
    "cdef cpdef def class enum struct extern from for by property int x * & < > ( ) [ ] : , = ;"
    " ... not None except nogil lambda @ 1L 'a' \" \\ include DEF IF print try else"
)


@given(st.lists(st.lists(st.sampled_from([*WORDS.split(), "\n   "]), max_size=7), max_size=3))
def test_any_text_is_summarised_or_refused_at_one_of_its_lines(lines):
    text = "\n".join(map(" ".join, lines))
    try:
        places = summarise("a.pyx", text).unread_lines
    except SyntaxError as error:
        places = [error.lineno]
    assert all(1 <= line <= text.count("\n") + 1 for line in places)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_findings_and_fixes_are_at_the_line_to_edit(work, newline):
    path = work.root / "ops.pyx"
    path.write_bytes(FOLD.replace("\n", newline).encode("utf-8-sig"))
    assert work.places() == [("ops.pyx", 7, "typo"), ("ops.pyx", 11, "wrong-default")]
    assert work.run("check", "--fix").status == 0
    mended = FOLD.replace("recieved", "received").replace("to 3", "to 2")
    assert path.read_bytes() == mended.replace("\n", newline).encode("utf-8-sig")


def test_a_directive_hides_nothing_however_it_is_imported():
    text = FOLD.replace("cimport cython", "from cython cimport boundscheck").replace(
        "@cython.", "@"
    )
    assert summarise("a.pyx", text).definitions[0].decorators == ()


def test_a_comment_in_a_header_suppresses(work):
    work.write("ops.pyx", FOLD.replace("-1:", "-1:  # opdoc: ignore[typo]"))
    assert work.places() == [("ops.pyx", 11, "wrong-default")]


DECLARED = """
cdef class Card(Sheet):
    cdef readonly int plies
    @staticmethod
    cdef Card wrap(CSheet& sheet, int plies=*)

cdef inline int count "paper_count"(int n) except*:
    return n
"""


def test_init_may_describe_what_cinit_takes(work):
    work.write(
        "ops.pyx",
        '''
        cdef class Sheet:
            def __init__(self, *args, **kwargs):
                """Make a sheet.

                Args:
                    plies: How many layers. Defaults to 2.
                """
            def __cinit__(self, int plies=1):
                pass
        ''',
    )
    assert work.places() == [("ops.pyx", 6, "wrong-default")]


def test_classes_are_linked_across_a_modules_files(work):
    work.write("paper/__init__.py", "")
    work.write("paper/lib.pxd", DECLARED)
    work.write(
        "paper/lib.pyx",
        '''
        cdef extern from "paper.h" nogil:
            """verbatim C, teh end"""
            cdef cppclass CSheet[T]:
                CSheet(int) except +
                T& operator[](size_t)

        cdef class Sheet:
            cdef public double width
            def __cinit__(self, double width=1.0, bint lined=0):
                self.width = width

        include "parts/all.pxi"
        ''',
    )
    work.write("paper/parts/all.pxi", 'include "card.pxi"\n')
    work.write(
        "paper/parts/card.pxi",
        '''
        cdef class Card(Sheet):
            """Stiff paper.

            Args:
                widht: How wide.
                lined (bool): Whether it has lines. Defaults to False.

            Attributes:
                plies: How many layers.
                gloss: How shiny.
            """
            def __cinit__(self):
                pass

            property area:
                """The recieved area."""
                def __get__(self):
                    return 1
        ''',
    )
    found = [(f["op"], f["line"], f["rule"]) for f in work.findings("paper/parts/card.pxi")]
    assert found == [
        ("paper.lib.Card", 5, "unknown-param"),
        ("paper.lib.Card", 10, "unknown-attribute"),
        ("paper.lib.Card.area", 16, "typo"),
    ]


def test_what_only_c_can_call_is_private(work):
    text = 'cdef int fold(int a, int b):\n    """Fold the recieved sheet.\n\n'
    text += '    Args:\n        a: One.\n    """\n'
    work.write("hidden.pyx", text)
    work.write("shown.pyx", text.replace("cdef", "cpdef"))
    found = [(name, rule) for name, _, rule in work.places()]
    assert sorted(found) == [
        ("hidden.pyx", "typo"),
        ("shown.pyx", "typo"),
        ("shown.pyx", "undocumented-param"),
    ]


def test_c_types_are_compared_as_python_sees_them(work):
    work.write(
        "ops.pyx",
        '''
        def fold(double angle, int flat, bint wet=1, Py_ssize_t creases=2, char mark=b'x'):
            """Fold a sheet.

            Args:
                angle (float): How far.
                flat (bool): Whether to press it.
                wet (bool): Whether to damp it. Defaults to True.
                creases (str): How many folds.
                mark (bytes): What to draw.

            Returns:
                float: The height.
            """
            cdef double height = 0
            return height
        ''',
    )
    assert work.places() == [("ops.pyx", 8, "wrong-type")]


def test_what_cannot_be_read_is_named(work):
    work.write("odd.pyx", FOLD + "    sheet.as = 0\n")
    work.write("open.pyx", "x = 1\ncdef int fold(int a:\n    pass\n")
    work.write("header.pyx", "x = 1\ncdef int fold(int a=):\n    pass\n")
    work.write("null.pyx", FOLD.replace("The paper", "The\0paper"))
    work.write("made.pyx.in", FOLD)
    work.write("whole.pyx", 'include "made.pxi"\n')
    work.write("large.pxi", "#" * (LARGEST_FILE + 1))
    assert work.places() == [
        ("header.pyx", 2, "unreadable"),
        ("large.pxi", 1, "unreadable"),
        ("null.pyx", 7, "unreadable"),
        ("odd.pyx", 7, "typo"),
        ("odd.pyx", 11, "wrong-default"),
        ("open.pyx", 2, "unreadable"),
    ]
    said = work.run("check", "-v").err
    assert "skipped odd: the statement at odd.pyx:15 could not be read" in said
    assert "skipped whole: it includes made.pxi, which was not found" in said
    assert "skipped made.pyx.in: it is a template" in said


def test_a_template_is_unreadable_only_if_it_has_docstrings(work):
    template = "{% block main %}\n    cdef int rows = {{count}}\n{% endblock %}\n"
    work.write("bare.pyx", template)
    work.write("told.pyx", template + FOLD)
    assert [(path, rule) for path, _, rule in work.places()] == [("told.pyx", "unreadable")]


def test_the_baseline_keeps_an_included_files_entries(work):
    work.write("pyproject.toml", '[tool.opdoc]\nbaseline = "known.json"\n')
    work.write("lib.pyx", 'include "fold.pxi"\ndef cut():\n    """Cut the recieved sheet."""\n')
    work.write("fold.pxi", FOLD)
    work.run("check", "--update-baseline")
    work.run("check", "lib.pyx", "--update-baseline")
    assert "3 in the baseline" in work.run("check").out


SHEET = '''
cdef class Sheet:
    """A sheet of papper."""

    def cut(self, int pieces=2):
        """Cut it.

        Args:
            peices: How many.
        """

    @property
    def area(self):
        """The recieved area."""

    def bare(self):
        pass
'''


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs cc on Linux")
@pytest.mark.parametrize("binding", [True, False])
def test_a_compiled_objects_findings_point_at_its_source(work, binding):
    work.write("src/ops.pyx", FOLD.replace("const double* ", "list ") + 'include "sheet.pxi"\n')
    work.write("src/sheet.pxi", SHEET)
    cython = [sys.executable, "-m", "cython", f"-Xbinding={binding}", "src/ops.pyx", "-o", "ops.c"]
    compiler = ["cc", "-shared", "-fPIC", "-I", sysconfig.get_path("include"), "ops.c", "-oops.so"]
    for command in (cython, compiler):
        subprocess.run(command, cwd=work.root, check=True)
    expected = [("ops.pyx", 7, "typo"), ("ops.pyx", 11, "wrong-default")]
    expected += [("sheet.pxi", 2, "typo"), ("sheet.pxi", 8, "unknown-param")]
    expected += [("sheet.pxi", 13, "typo")]
    assert work.places("src", "--import", "ops") == expected
    assert json.loads(work.run("check", "src", "--import=ops", "--format=json").out)["checked"] == 4
    work.site(conf="opdoc_registries = ['../src']")
    assert sorted(work.build().warnings) == expected
    for source in (work.root / "src").iterdir():
        shutil.move(source, work.root)
    assert work.places("--import", "ops") == expected


@pytest.mark.parametrize("line", [":", "*", "* :"])
def test_a_line_of_marks_alone_is_left_unread(line):
    body = "    pass\n" * line.endswith(":")
    summary = summarise("a.pyx", f'{line}\n{body}def fold():\n    "Fold it."\n')
    assert (summary.unread_lines, [one.name for one in summary.definitions]) == ((1,), ["fold"])


@pytest.mark.parametrize(
    "header",
    [
        "cdef void (*pick(int which))() noexcept",
        "cdef inline int (*pick(int which) except NULL)(int a, int b) except -1 nogil",
        "cdef int (**pick(int (*which)(int)))(int)",
        "cdef double (*pick(int which))[3]",
        "cdef (int, int) (*(*pick(int which))(int))(char)",
    ],
)
def test_a_function_may_return_a_pointer_to_one(header):
    (pick,) = summarise("paper.pyx", f'{header}:\n    """Choose."""\n    return NULL\n').definitions
    assert (pick.name, pick.signature.names) == ("pick", {"which"})


@pytest.mark.parametrize(
    "string",
    [
        'f"{rows\n    + 1} by {{"',
        'f"{rows["a"]:{f"{rows}"}}" "b"',
        "f'{rows  # it's {\n}'",
        """rf'\\{"\\n".join(rows)!r:">10}\\''""",
        'f"""{rows["""a"""]}"\n"""',
        'f"{(lambda: rows)():#x}"',
    ],
)
def test_the_fields_of_an_f_string_are_code(string):
    text = f'def label(size={string}):\n    """Name."""\n    {string}\n    return {string}\n'
    summary = summarise("paper.pyx", f"{text}def trim(int margin): pass\n")
    label, trim = summary.definitions
    assert "rows" in label.behaviour.names
    assert (trim.place.line, summary.unread_lines) == (text.count("\n") + 1, ())


def test_the_c_attributes_of_a_dataclass_are_its_parameters(work):
    work.write(
        "paper.pyx",
        """
        from cython.dataclasses cimport dataclass, field

        @dataclass(order=True)
        @cython.final
        cdef class Sheet:
            '''A ruled sheet.

            Args:
                rows: How many lines it has.
                columns: How many strips it has.
                width: The distance between its edges. Default: 3.
                label: What is written on it.
                worn: Whether it is creased.
            '''
            cdef public int rows, columns
            cdef readonly:
                double width = 2
                str label = field(default="")
            cdef bint worn = field(init=False, default=False)

            def area(self):
                cdef int cells
        """,
    )
    found = [(one["rule"], one["subject"]) for one in work.findings()]
    assert found == [("wrong-default", "width"), ("unknown-param", "worn")]
