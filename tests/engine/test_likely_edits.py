"""What --unsafe-fixes writes, and what it leaves to the user."""

import textwrap

import pytest

from sphinxext_opdoc.command.main import main

NUMPY = "Parameters\n----------\n"
AXIS = "The dimension to run along."


def function(name, parameters, text, summary="Do the work."):
    body = textwrap.indent(f"{summary}\n\n{text}".rstrip(), "    ").lstrip()
    return f'def {name}({parameters}):\n    """{body}\n    """\n    return locals()\n\n\n'


def family(words=AXIS, parameters="data, axis=0", names=("total", "product", "median")):
    text = f"{NUMPY}data : list\n    The values.\naxis : int, optional\n    {words}"
    return "".join(function(name, parameters, text) for name in names)


@pytest.fixture
def fixed(work, monkeypatch):
    monkeypatch.chdir(work.root)

    def fixed(text, *flags, name="ops.py"):
        path = work.write(name, text)
        main(["check", "-j1", "--fix", *flags])
        assert path.read_text() == text
        main(["check", "-j1", "--fix", "--unsafe-fixes", *flags])
        return path.read_text()

    return fixed


# The parameters, and a docstring in which the part between bars is missing.
ADDED = [
    ("data, axis=0", f"{NUMPY}data : list\n    The values.|\naxis : int, optional\n    {AXIS}|"),
    ("axis: int, data", f"{NUMPY}|axis: int\n  {AXIS}\n|data: list\n  The values."),
    ("a, axis, b", f"{NUMPY}a\n    The first.|\n\naxis\n    {AXIS}|\n\nb\n    The second."),
    ("data, axis=0", f"Args:\n    data: The values.|\n    axis: {AXIS}|"),
    ("a, axis: 'int | None'", f"Args:\n  a (list): The values.|\n  axis (int ¦ None): {AXIS}|"),
    ("data, axis", f":param data: The values.|\n:param axis: {AXIS}|\n:returns: The result."),
    ("data, axis", f":param list data: The values.|\n:param int axis: {AXIS}|"),
    ("a, axis", f":param a: The values.\n:type a: list|\n:param axis: {AXIS}\n:type axis: int|"),
]


@pytest.mark.parametrize(("parameters", "text"), ADDED)
def test_a_missing_entry_is_written_in_the_docstrings_own_style(fixed, parameters, text):
    before, added, after = text.split("|")
    whole = before + added.replace("¦", "|") + after
    result = fixed(family() + function("spread", parameters, before + after))
    assert result == family() + function("spread", parameters, whole)


@pytest.mark.parametrize(
    ("others", "parameters"),
    [
        (family(names=("total", "product")), "data, axis=0"),
        (family() + family("Which way to go.", names=("up", "down", "left")), "data, axis=0"),
        (family("The dimension along which the median runs."), "data, axis=0"),
        (family("The dimension. Defaults to 0."), "data, axis=1"),
        (family("The dimension of `mask`.", "data, axis=0, *, _a=0, mask=0"), "data, axis=0"),
        (family("The dimension that the funciton runs along."), "data, axis=0"),
        (family("The same as above."), "data, axis=0"),
        (family("The dimension.\n\n    .. versionadded:: 2.0"), "data, axis=0"),
        (family(), "data, axis='rows'"),
    ],
)
def test_no_entry_is_written_in_words_that_may_be_false(fixed, others, parameters):
    text = others + function("spread", parameters, "Args:\n    data: The values.")
    assert fixed(text, "--select=undocumented-param") == text


def test_an_override_takes_the_words_of_its_base_in_another_folder(work, fixed):
    def cls(head, entries):
        method = function("run", "self, data, axis=0", f"Args:\n    data: The values.{entries}")
        return f'class {head}:\n    """A step."""\n\n' + textwrap.indent(method, "    ")

    entry, start = f"\n    axis: {AXIS}", "from ops.base import Step\n"
    work.write("ops/__init__.py", "")
    work.write("ops/more/__init__.py", "")
    work.write("ops/base.py", cls("Step", entry))
    result = fixed(start + cls("Sum(Step)", ""), name="ops/more/sums.py")
    assert result == start + cls("Sum(Step)", entry)


# The parameters, and a docstring in which the part between bars goes.
REMOVED = [
    ("a", f"{NUMPY}|old : int\n    Gone.\n\n|a : int\n    The size."),
    ("a", f"{NUMPY}a : int\n    The size.|\nold : int\n    Gone.|\n\nNotes\n-----\nIt is quick."),
    ("", "|Args:\n    old: Gone.\n    older: Long gone.\n\n|Note:\n    It is quick."),
    ("", "|Args:\n    old: Gone.|"),
    ("a", ":param a: The size.|\n:param old: Gone.\n:type old: int|"),
    ("", "|:param old: Gone.\n|:returns: The result."),
    ("a", "Args:\n    a: The size of the window.|\n    a: The size.|"),
]


@pytest.mark.parametrize(("parameters", "text"), REMOVED)
def test_an_entry_for_what_is_gone_is_removed(fixed, parameters, text):
    before, gone, after = text.split("|")
    result = fixed(function("run", parameters, before + gone + after))
    assert result == function("run", parameters, before + after)


# The parameters, a docstring, and the edit if there is one.
REPLACED = [
    ("lhs", "Args:\n    x1: The first operand. `x1` is kept.", ("x1", "lhs")),
    ("scaling", "Args:\n    target: The target device.", None),
    ("out_dtype", "Args:\n    input_dtype: The type of the input.", None),
    ("low, high", "Args:\n    low: The floor.\n    low: The roof.", ("low: The r", "high: The r")),
    ("a", "Args:\n    a: The size.\n    a: How far it goes.", None),
    ("eps: float = 0.1", "Args:\n    eps (bool, optional): A step.", ("bool", "float")),
    ("fill=0.5", "Args:\n    fill (str): What the border holds.", ("str", "float")),
    ("size='auto'", "Args:\n    size (float): How wide.", None),
    ("size: int", "Args:\n    size (list): A list of lengths.", None),
    ("axis", "Args:\n    axis: One of\n    - rows: Down.\n    - cols: Across.", None),
    ("arrays", "Args:\n    array1: The first.\n    array2: The second.", None),
    ("a, *args, **kwargs", "Args:\n    a: The size.\n    title: What the caller adds.", None),
    ("a", "Args:\n    a: A crystal that is ferrimagnetic, and not ferromagnetic.", None),
    ("a", "Args:\n    a: The values. If there are none, it r\n        eturns an empty list.", None),
    ("a, b_c", "Args:\n    a (int): The size of a\n        box\n    b_c (bool) as for rows", None),
    ("", "It has two steps.\n- The first takes all the rows and gives a tuple of\n  sums.", None),
    ("ratio", "Args:\n    ratio: A share. If ``ratia`` is 0, none.", ("ratia", "ratio")),
]


@pytest.mark.parametrize(("parameters", "text", "edit"), REPLACED)
def test_a_name_or_type_is_replaced_where_the_text_bears_it(fixed, parameters, text, edit):
    before = function("run", parameters, text)
    assert fixed(before) == (before.replace(*edit) if edit else before)


def test_an_attribute_under_the_wrong_heading_is_not_removed(fixed):
    text = (
        'class Pool:\n    """Workers.\n\n    Args:\n        size: How many.\n'
        '        queue: What waits.\n    """\n\n'
        "    def __init__(self, size):\n        self.queue = [size]\n"
    )
    assert fixed(text) == text


@pytest.mark.parametrize(
    ("parameters", "line"),
    [
        ("a, b=1, c=2", "a, c=2"),
        ("a, *, b=1, c=2", "a"),
        ("a, *, b=1, c=2", "a, *, c=2"),
        ("a, b=1", "a, old=3, b=1"),
        ("a, weight=1", "a, ratio=1"),
        ("a, b=1", "a, b=3"),
    ],
)
def test_a_signature_line_follows_the_signature(fixed, parameters, line):
    result = fixed(function("run", parameters, "Do the work.", f"run({line})"))
    assert result == function("run", parameters, "Do the work.", f"run({parameters})")


def test_a_class_is_not_taken_for_a_function(fixed):
    text = function("invert", "", "") + function("dim", "", "See Also:\n    Invert: Turns it.")
    assert fixed(text) == text


def test_a_copy_gets_its_own_name(fixed):
    def both(*names):
        texts = (f":param data: Input to which {name} is applied." for name in names)
        summaries = "Normalize across a batch.", "Normalize within each sample."
        return "".join(map(function, ("batch_norm", "layer_norm"), ["data"] * 2, texts, summaries))

    assert fixed(both("batch_norm", "batch_norm")) == both("batch_norm", "layer_norm")


@pytest.mark.parametrize("name", ["ops/other.py", "guide.rst"])
@pytest.mark.parametrize(
    ("dead", "living"),
    [
        (":func:`~ops.gone.negate`, or :func:`~ops.gone.negate`", "ops.signs.negate"),
        (":func:`ops.signs.negaet`", "ops.signs.negate"),
        (":meth:`ops.gone.Flipper.run`", "ops.signs.Flipper.run"),
        (":func:`ops.gone.hidden`", None),
        (":func:`ops.gone.nothing`", None),
        ("this::\n\n        ops.gone.negate(1)\n\n    and so on", None),
    ],
)
def test_a_dead_name_with_one_living_candidate(work, fixed, name, dead, living):
    work.write("pyproject.toml", "")
    work.write("ops/__init__.py", "")
    work.write("ops/signs/__init__.py", "from ._code import Flipper, negate\n")
    flipper = "class Flipper:\n    def run(self):\n        pass\n"
    work.write(
        "ops/signs/_code.py", function("negate", "x", "") + function("hidden", "", "") + flipper
    )
    text = f"Do as in {dead}.\n"
    text = text if name.endswith(".rst") else f'def flip(x):\n    """{text}    """\n'
    expected = text.replace(dead.split("`")[1].lstrip("~"), living) if living else text
    assert fixed(text, name=name) == expected


@pytest.mark.parametrize(("said", "is_renamed"), [(" Default is 0.25.", True), ("", False)])
def test_an_entry_in_the_place_of_a_new_parameter_is_never_just_removed(fixed, said, is_renamed):
    entries = f"{NUMPY}data : list\n    The values.\nNAME : float\n    The factor below zero.{said}"
    text = function("damp", "data, leak=0.25", entries)
    result = fixed(text.replace("NAME", "slope"))
    assert result == text.replace("NAME", "leak" if is_renamed else "slope")
