"""What a package writes on purpose draws no warning, and the slip beside it still does."""

import pytest
from in_process import findings


def function(text, parameters="x", name="work"):
    body = text.replace("\n", "\n    ")
    return f'def {name}({parameters}):\n    """{body}\n    """\n    return locals()\n\n\n'


def listing(names, parameters, heading="Args"):
    entries = "".join(f"\n    {name}: The {name} to use." for name in names.split())
    return function(f"Work.\n\n{heading}:{entries}", parameters)


@pytest.fixture
def warnings(work, capsys):
    def check(source, path="ops/tools.py"):
        work.write("ops/__init__.py", function("Do nothing.", "", "rest"))
        work.write(path, source)
        return findings(work, capsys)

    return check


def subjects(found):
    return [(one["rule"], one["subject"]) for one in found]


TERMS = "Work.\n\nParameters:\n\nrows : int\n    * 0 for all\n\n    Or a count.\n\ncols\n    Width."


def test_an_unindented_list_of_terms_is_read_to_its_end(warnings):
    assert warnings(function(TERMS, "rows, cols")) == []
    found = warnings(function(f"{TERMS}\n\nNote: it is slow.", "rows, cols, depth"))
    assert subjects(found) == [("undocumented-param", "depth")]


def test_an_underlined_google_heading_loses_its_underline(work, warnings):
    source = function("Work.\n\nArguments:\n---------\n    x (int): How many.")
    assert warnings(source) == []
    work.write("pyproject.toml", '[tool.opdoc]\nrenderer = "napoleon"\n')
    assert warnings(source)[0]["message"].endswith("drop the underline")
    work.run("check", "--fix", "ops")
    fixed = (work.root / "ops/tools.py").read_text(encoding="utf-8")
    assert "    Arguments:\n        x (int): How many.\n" in fixed


def test_a_condition_in_the_type_of_a_result_is_no_prose(warnings):
    text = "Work.\n\nReturns\n-------\nlist\n    The rows.\nint (only if x is set)\n    The count."
    assert warnings(function(text)) == []


@pytest.mark.parametrize(("count", "expected"), [(1, 1), (3, 0)])
def test_labels_above_headings_are_chosen(warnings, count, expected):
    text = "Work.\n\nParameters\n----------\nx : int\n    One.\n\n.. _n{}:\nNotes\n-----\nSlow."
    source = "".join(function(text.format(n), name=f"step{n}") for n in range(count))
    assert len(warnings(source)) == expected


@pytest.mark.parametrize(
    ("names", "parameters", "warns"),
    [
        ("b a c", "a, b, c=1", True),
        ("a d b c", "a, b=1, c=2, d=3", True),
        ("a c d b", "a, b=1, c=2, d=3", False),
        ("a b c d e f g i h", "a, b=0, c=0, d=0, e=0, f=0, g=0, h=0, i=0", False),
        ("b a c d e f g h i", "a, b=0, c=0, d=0, e=0, f=0, g=0, h=0, i=0", True),
    ],
)
def test_an_order_warns_where_it_misleads(warnings, names, parameters, warns):
    assert [one["rule"] for one in warnings(listing(names, parameters))] == ["param-order"] * warns


@pytest.mark.parametrize(
    ("heading", "parameters", "missing"),
    [
        ("Keyword Args", "route='/', wait=1", []),
        ("Keyword Args", "route='/', wait=1, tries=2", ["tries"]),
        ("Args", "route='/', wait=1", ["route"]),
    ],
)
def test_a_list_that_is_short_on_purpose(warnings, heading, parameters, missing):
    assert [one["subject"] for one in warnings(listing("wait", parameters, heading))] == missing


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        ("ops/bregman.py", '"""Bregman solvers for the algoritm."""\n', ["algoritm"]),
        ("ops/tools.py", '"""Fit the sweighted samples, and the weighted ones."""\n', []),
        ("ops/tools.py", '"""Build the image with buildx, or build it by hand."""\n', []),
        ("README.md", "The parser was mended by rachele and is now availble.\n", ["availble"]),
    ],
)
def test_names_that_are_near_a_word(warnings, path, text, words):
    assert [one["subject"] for one in warnings(text, path)] == words


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (".. math::\n    a + b\nwhere a is small.", "indent it, or put a blank line first"),
        (
            "While the usual loop of a training script has the form\n"
            "  rates = find(x)\n  state = update(rates)",
            "end this line with '::' and a blank line",
        ),
    ],
)
def test_code_and_formulas_are_not_joined_with_prose(warnings, text, remedy):
    (found,) = warnings(function(f"Work.\n\n{text}"))
    assert found["message"].endswith(remedy)


def test_a_special_method_may_share_the_summary_of_its_named_form(warnings):
    source = '''
class Shelf:
    def __setitem__(self, key, book):
        """Add or update the book with the given key.

        An older one keeps its place.
        """
        if key in self.books:
            self.books[key].merge(book.notes, book.marks)
        else:
            self.books[key] = book

    def add(self, key, title, author=None):
        """Add or update the book with the given key."""
        book = Book(title, author)
        self[key] = book
        return book
'''
    assert warnings(source) == []


def test_twins_may_give_the_same_kind_of_result(warnings):
    result = "\n\nReturns:\n    The list of tensor product rows."
    source = function(f"Give the tensor product.{result}", name="tensor")
    expand = function(f"Expand each row, in reverse order.{result}", name="expand")
    assert warnings(source + expand.replace("locals()", "x.expand_rows()")) == []


@pytest.mark.parametrize(
    ("line", "count"), [("Note: keep this sorted", 0), ("note: It is slow", 1)]
)
def test_a_page_may_have_a_remark_in_a_comment(warnings, line, count):
    assert len(warnings(f"Guide\n=====\n\n.. {line}.\n", "README.rst")) == count


def test_a_mistyped_module_is_not_taken_for_its_class(work, warnings):
    work.write("ops/joints.py", "class Joint:\n    pass\n")
    warnings("See :class:`ops.joint.Joint`.\n", "README.rst")
    (found,) = warnings("from . import joints\nfrom .joints import Joint\n", "ops/__init__.py")
    assert found["message"].endswith("did you mean 'joints'?")
