"""Text that is right on a second reading draws no warning, and the slip beside it still does."""

import pytest
from in_process import findings


def function(text, parameters="x", name="work", result="locals()"):
    body = text.replace("\n", "\n    ")
    return f'def {name}({parameters}):\n    r"""{body}\n    """\n    return {result}\n\n\n'


@pytest.fixture
def warnings(work, capsys):
    def check(source, path="ops/tools.py"):
        work.write("ops/__init__.py", function("Do nothing.", "", "rest", "None"))
        work.write(path, source)
        return findings(work, capsys)

    return check


def subjects(found):
    return [one["subject"] for one in found]


@pytest.mark.parametrize(
    ("definition", "count"),
    [
        (r'r"\def\bold{c} {{\mathbf {c}}}".format(c=c)', 0),
        (r'rf"\newcommand{{\bold{c}}}{{\mathbf {c}}}"', 0),
        (r'r"\newcommand{\bold%s}{\mathbf %s}" % (c, c)', 0),
        (r'r"\def\bold" + c + "{x}"', 0),
        (r'r"\def\bold{B}"', 1),
    ],
)
def test_a_loop_may_define_a_family_of_macros(work, warnings, definition, count):
    work.site(conf=f'preamble = [{definition} for c in "uv"]')
    assert len(warnings(function(r"Map to :math:`\boldu`."))) == count


def test_a_dotted_name_may_be_a_loggers(warnings):
    text = "Report it, by default to `ops.audit.trail`."
    assert subjects(warnings(function(text))) == ["ops.audit.trail"]
    assert warnings(function(text, result='getLogger("ops.audit.trail")')) == []


@pytest.mark.parametrize(("member", "count"), [("Shadow", 0), ("shadow", 1), ("Width", 1)])
def test_a_member_in_another_manner_may_be_of_another_api(work, warnings, member, count):
    work.write("pyproject.toml", '[project]\nname = "ops"\n')
    work.write("ops/pens.py", "class Pen:\n    def width(self):\n        return 1\n")
    page = f"Draw.\n\n>>> from ops.pens import Pen\n\nThen set ``Pen.{member}``.\n"
    assert len(warnings(page, "README.rst")) == count


@pytest.mark.parametrize(("result", "count"), [("self.pivot", 0), ("self._left + self._span", 1)])
def test_a_sibling_that_only_returns_it_is_the_same_thing(warnings, result, count):
    members = [
        ("pivot", "Centre of the beam.", "self._pivot"),
        ("length", "Length of the beam.", "self._length"),
        ("centre", "Work out the centre.", result),
    ]
    body = "".join(function(text, "self", name, code) for name, text, code in members)
    assert len(warnings("class Beam:\n    " + body.replace("\n", "\n    "))) == count


@pytest.mark.parametrize(("name", "count"), [("recordN", 0), ("recordd", 1)])
def test_an_example_may_name_the_last_of_a_series(warnings, name, count):
    text = f"Read.\n\nGive it::\n\n    record = (key, value)\n    table = [first, ..., {name}]"
    assert len(warnings(function(text))) == count


def test_a_list_without_any_required_parameter_is_of_options(warnings):
    text = "Join the given rows and columns.\n\n:param gap: The space between."
    assert warnings(function(text, "rows, columns, gap=0")) == []
    assert subjects(warnings(function(text, "rows, gap=0"))) == ["rows"]
    text += "\n:param columns: What to join."
    assert subjects(warnings(function(text, "rows, *, columns, gap=0"))) == ["rows"]


def test_one_sentence_may_explain_several_options(warnings):
    text = "Send.\n\nThe *host*, *port*, and *user* options go to the socket.\n\n:param x: A text."
    assert subjects(warnings(function(text, "x, host=1, port=2, user=3, wait=4"))) == ["wait"]


@pytest.mark.parametrize(
    ("summary", "count"), [("Give the softmax of masked rows.", 0), ("Give the masked softmax.", 1)]
)
def test_a_variant_may_go_by_the_plain_name(warnings, summary, count):
    entry = "\n\n:param x: The rows to which softmax is applied."
    source = function(f"Turn rows into shares.{entry}", name="softmax", result="exp(x)")
    source += function(summary + entry, name="masked_softmax", result="hide(x)")
    assert len(warnings(source)) == count


@pytest.mark.parametrize(("names", "count"), [("tcp smtp imap", 0), ("tcp smtp", 1)])
def test_an_acronym_that_several_keep_is_a_term(warnings, names, count):
    entry = "\n\n:param x: How long the TCP connection may stay idle."
    parts = (
        function(f"Talk over {name.upper()}.{entry}", f"x, **{name}_args", name, "x.go()")
        for name in names.split()
    )
    assert len(warnings("".join(parts))) == count


def test_dashed_entries_may_hang_where_nothing_renders_them(work, warnings):
    source = function("Cut.\n\nstart -- The first row.\nstop -- The last row.\n        It is kept.")
    assert warnings(source) == []
    work.site()
    assert [one["rule"] for one in warnings(source)] == ["markup"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Train a unop on the rows.", 0),
        ("Give a unused row.", 1),
        ("Put the name in the iss field of the token.", 0),
        ("The name iss used in the token.", 1),
    ],
)
def test_a_clipped_word_is_no_slip(warnings, text, count):
    assert len(warnings(function(text))) == count


def test_a_hybrid_heading_among_googles_has_two_remedies(work, warnings):
    hybrid = function("Count.\n\nReturns:\n-------\nint\n    The count.")
    assert warnings(hybrid) == []
    work.write("pyproject.toml", '[tool.opdoc]\nrenderer = "napoleon"\n')
    (alone,) = warnings(hybrid)
    assert (alone["message"].endswith("drop the colon"), alone["fixable"]) == (True, True)
    others = "".join(function("Step.\n\nArgs:\n    x: A row.", name=f"step{n}") for n in range(3))
    (among,) = warnings(hybrid + others)
    assert ("in Google's style" in among["message"], among["fixable"]) == (True, False)


@pytest.mark.parametrize(
    ("name", "rules"), [("__str__", ["typo"]), ("__call__", ["markup", "typo"])]
)
def test_markup_matters_only_in_the_special_methods_that_manuals_show(warnings, name, rules):
    source = f'class Row:\n    def {name}(self):\n        """Give the ``text` to recieve."""\n'
    assert sorted(one["rule"] for one in warnings(source)) == rules


def test_a_name_that_the_manual_declares_is_not_dead(work, warnings):
    source = function("Give a :class:`ops.Label` or an :class:`ops.Tag`.")
    work.write("docs/api/types.rst", "Types\n=====\n")

    def dead():
        return [one["subject"] for one in warnings(source) if one["op"].endswith("work")]

    assert dead() == ["ops.Label", "ops.Tag"]
    page = ".. module:: ops\n\n.. class:: Label()\n\n.. module:: other\n\n.. class:: Tag()\n"
    work.write("docs/api/types.rst", page)
    assert dead() == ["ops.Tag"]


def test_a_helper_is_not_offered_for_its_dead_twin(warnings):
    (found,) = warnings(function("Do as :func:`scale_rows` does.", name="_scale_rows"))
    assert found["message"].endswith("update or remove the link")


@pytest.mark.parametrize(("line", "count"), [("Header()", 0), ("Header(stream)", 1)])
def test_empty_brackets_hide_a_constructor(warnings, line, count):
    source = f'class Header:\n    """{line}\n\n    The start of a file.\n    """\n\n'
    assert len(warnings(f"{source}    def __init__(self, stream, offset): ...\n")) == count


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("Cut.\n\nSteps:\n- Read all\nof the rows.\n- Cut them.", "that continue an item"),
        ("Cut.\n\nSteps:\n- Read the rows.\n- Cut them.", "add one"),
        ("Cut.\n\nIt is slow.\n:param x: The rows\n    to cut.", "blank line before the fields"),
    ],
)
def test_the_remedy_for_a_glued_block_is_whole(warnings, text, remedy):
    (found,) = (one for one in warnings(function(text)) if one["rule"] == "markup")
    assert found["message"].endswith(remedy)
