"""Harmless text draws no warning, while the fault that looks like it still does."""

import pytest
from in_process import findings


def function(name, text, parameters="x"):
    return f'def {name}({parameters}):\n    """{text}\n    """\n    return {name!r}\n\n'


def entry(parameters, line, name="work"):
    return function(name, f"Work.\n\n    Args:\n        {line}", parameters)


def numpy_entries(parameters, head):
    lines = ["Parameters", "-" * 10, "x : int", "    One.", head, "    More."]
    return function("work", "Work.\n\n    " + "\n    ".join(lines), parameters)


def pair(copy, original, text):
    return function(copy, text) + function(original, text)


def variant(copy, original, text):
    return function(copy, text, "x, year") + function(original, text)


def classes(count, method, text):
    body = f'    def {method}(self):\n        """{text}"""\n\n'
    return "".join(f"class {method.title().replace('_', '')}{n}:\n{body}" for n in range(count))


def habit(count):
    text = "Flush pending rows."
    return classes(count, "sync_rows", text) + classes(1, "flush_pending_rows", text)


def atlas(lead):
    example = "\n\n    Examples\n    --------\n    {}\n\n    >>> load_atlas_small(1)"
    small = function("load_atlas_small", "Get a sketch." + example.format("Show it."))
    return small + function("load_atlas_huge", "Get every street." + example.format(lead))


def result(name, text):
    return function(name, f"Work.\n\n    Returns:\n        {text}")


def method(head, text, body="self.state = 0"):
    doc = f'"""Work.\n\n        {text}\n        """'
    return f"class Box:\n    def {head}:\n        {doc}\n        {body}\n"


def two_results_and(line):
    lines = ["Returns", "-------", "low : int", "    Least.", "high : int", "    Most.", "", line]
    return method("ends(self)", "\n        ".join(lines), "return self.low, self.high")


def events(count):
    kinds = ("join", "leave", "edit", "ban", "mute")[:count]
    return "".join(function(f"member_{one}s", f"Enable :func:`on_member_{one}`.") for one in kinds)


def modes(last):
    text = 'Work.\n\n        Args:\n            mode: One of "log", "warn" or "raise".'
    tests = 'if mode == "log":\n            pass\n        elif mode == "warn":\n            pass'
    return method("work(self, mode)", text, f"{tests}\n        else:\n            {last}")


def citing(label):
    head = f'class Box:\n    """Hold.\n\n    .. [{label}] A paper.\n    """\n'
    return method("work(self)", "As in [1]_.").replace("class Box:\n", head)


LONG_LINE = "if true, sets the value at the given key and then gives back the"
LIST_OF_Y = "Parameters\n    ----------\n    y : int\n        One."

# The rule, what is harmless, and a fault of the same look.
CASES = {
    "abbreviation": (
        "copy-paste",
        pair("config_cache_rows", "configuration_cache_rows", "Configuration of cache rows."),
        pair("evict_cache_rows", "prefetch_cache_rows", "Prefetch cache rows."),
    ),
    "synonym": (
        "copy-paste",
        pair("remove_stale_rows", "discard_stale_rows", "Discard stale rows."),
        pair("count_stale_rows", "discard_stale_rows", "Discard stale rows."),
    ),
    "habit": ("copy-paste", habit(5), habit(1)),
    "private plain form": (
        "copy-paste",
        variant("ledger_sieve", "_sieve", "Drop whatever is too small."),
        variant("ledger_sieve", "sieve", "Drop whatever is too small."),
    ),
    "action": (
        "contradiction",
        entry("mesh", "mesh: Mesh to apply the deformation to.", "apply_to_mesh"),
        function("grid_to_mesh", "Convert a mesh to a grid."),
    ),
    "comparison": (
        "contradiction",
        result("angle_to_matrix", "A matrix equivalent to the angle."),
        function("angle_to_matrix", "Turn a matrix into an angle."),
    ),
    "explained example": (
        "stale-example",
        atlas("The small one stands in, as the huge one is slow."),
        atlas("Show it."),
    ),
    "sequences": (
        "wrong-type",
        entry("sizes: tuple[int, ...]", "sizes (list[int]): The sizes."),
        entry("sizes: tuple[int, int]", "sizes (list[int]): The sizes."),
    ),
    "switch": (
        "wrong-type",
        entry("side=False", "side (str, default False): What to hide."),
        entry("side=0.5", "side (int, default 0.5): What to hide."),
    ),
    "notation": (
        "wrong-default",
        entry("ink='#000'", "ink: The colour. Defaults to 'black'."),
        entry("ink='blue'", "ink: The colour. Defaults to 'black'."),
    ),
    "first of many": (
        "undocumented-param",
        entry("term1, term2, *terms", "*terms: Two or more."),
        entry("weight, *terms", "*terms: Two or more."),
    ),
    "braces": (
        "undocumented-param",
        numpy_entries("x, top_gap, left_gap", "{top, left}_gap : int"),
        numpy_entries("x, top_gap, left_gap, gap", "{top, left}_gap : int"),
    ),
    "second name": (
        "unknown-param",
        numpy_entries("x, grid", "grid / line : array"),
        numpy_entries("x, grid", "grid, line : array"),
    ),
    "unused": (
        "unknown-param",
        entry("unused_depth", "depth: Ignored."),
        entry("max_depth", "depth: How deep."),
    ),
    "role after a colon": (
        "section-format",
        numpy_entries("x, grid", "grid: :class:`Grid`"),
        numpy_entries("x, grid", "grid::"),
    ),
    "marked key": (
        "typo",
        function("work", "Choose atoms or (**c**)oordinates."),
        function("work", "Choose atoms or (all) coordiantes."),
    ),
    "type for a name": (
        "signature-line",
        function("work", "work(Atom)\n\n    Work.", "atom"),
        function("work", "work(item)\n\n    Work.", "atom"),
    ),
    "colon between roles": (
        "markup",
        function("work", "Give :attr:`key`::attr:`value` pairs."),
        function("work", "Give ::attr:`value` pairs."),
    ),
    "text that hangs under a name": (
        "markup",
        function("work", f"Work.\n\n    ``x`` {LONG_LINE}\n        old value."),
        function("work", f"Work.\n\n    That {LONG_LINE}\n        old value."),
    ),
    "heading that an example prints": (
        "unknown-param",
        function("work", f"Work.\n\n    >>> help(f)\n    <BLANKLINE>\n    {LIST_OF_Y}"),
        function("work", f"Work.\n\n    >>> help(f)\n\n    {LIST_OF_Y}"),
    ),
    "names that pages describe by hand": ("dead-name", events(5), events(1)),
    "an error that a value asks for": (
        "wrong-choices",
        modes("raise error"),
        modes("raise ValueError(mode)"),
    ),
    "value respelled": (
        "wrong-choices",
        entry('x: Literal["gray", "grey", "<", "lt"]', 'x: One of "gray" or "<".'),
        entry('x: Literal["gray", "tray", "<", "gt"]', 'x: One of "gray" or "<".'),
    ),
    "off by default": (
        "wrong-type",
        entry("x=False", "x (str): If not False, the axis to label."),
        entry("x=False", "x (str): Whether to label the axis."),
    ),
    "another's argument": (
        "stale-reference",
        function("work", "Work. It is called by :class:`Client` if `log_file` is None."),
        function("work", "Work for :class:`Client`. It is silent if `log_file` is None."),
    ),
    "names in braces": (
        "section-format",
        numpy_entries("x, y_min, y_max", "y_{min, max} : int"),
        numpy_entries("x, y_min, y_max", "The two bounds of y"),
    ),
    "British twin": (
        "undocumented-param",
        entry("line_colour, line_color", "line_colour: The tint."),
        entry("line_colour, line_width", "line_colour: The tint."),
    ),
    "name of a default": (
        "wrong-default",
        numpy_entries("x, mark=','", "mark : str, default: ','\n        The default is 'pixel'."),
        numpy_entries("x, mark='a'", "mark : str, default: 'a'\n        The default is 'pixel'."),
    ),
    "names in brackets": (
        "section-format",
        numpy_entries("x, xlo, ylo", "[xy]lo : int"),
        numpy_entries("x, xlo, ylo", "[the rest are bounds]"),
    ),
    "this, twice": (
        "grammar",
        function("work", "To do this this method sorts."),
        function("work", "Note that this this method sorts."),
    ),
    "American spelling": (
        "typo",
        function("work", "Load the leukemia cohort."),
        function("work", "Load the leukaemia cohort of patietns."),
    ),
    "own name in another case": (
        "signature-line",
        function("SubstringIndex", "SUBSTRING_INDEX(x)"),
        function("SubstringIndex", "SubstringIndez(x)"),
    ),
    "two whole links": (
        "markup",
        function("work", "See `<https://a.org/x>`_.\n    and\n    `<https://a.org/y>`_."),
        function("work", "See `the page` <https://a.org/y>`_."),
    ),
    "footnote that reST numbers": ("markup", citing("#"), citing("2")),
    "address among entries": (
        "unknown-param",
        numpy_entries("x", "https://a.org/x"),
        numpy_entries("x", "https : bool"),
    ),
    "a matrix named A": (
        "grammar",
        entry("A, B", "A: A entry of the matrix.\n        B: Another."),
        entry("x, y", "x: A entry of the matrix.\n        y: Another."),
    ),
    "table cell": (
        "typo",
        function("work", "Work.\n\n    | front wheel | wheeel | 2 |"),
        function("work", "Work.\n\n    | front wheeel turns | wheel | 2 |"),
    ),
    "clipped word in capitals": (
        "grammar",
        function("work", "Read a STDFMT file."),
        function("work", "Read a RMSD file."),
    ),
    "default of a buried entry": (
        "wrong-default",
        entry("x=1, y=2", "x: Across. Default: 1\n\n         y (int): Down. Default: 2"),
        entry("x=1, y=2", "x: Across. Default: 3\n\n         y (int): Down. Default: 2"),
    ),
    "contract of a base class": (
        "wrong-returns",
        method("reset(self) -> int", "Returns:\n            The state."),
        method("reset(self) -> None", "Returns:\n            The state."),
    ),
    "instance as the result": (
        "wrong-returns",
        method("__init__(self)", "Returns:\n            Box: An empty one."),
        method("__init__(self)", "Returns:\n            int: The state."),
    ),
    "field for what is yielded": (
        "wrong-returns",
        method("rows(self)", ":return: Each row.", "yield 1"),
        method("rows(self)", ":return: Each row.\n        :rtype: list", "yield 1"),
    ),
    "address after the results": (
        "wrong-returns",
        two_results_and("https://example.org/paper"),
        two_results_and("mid : int"),
    ),
}


@pytest.mark.parametrize(("rule", "harmless", "faulty"), CASES.values(), ids=CASES)
def test_only_the_fault_warns(work, capsys, rule, harmless, faulty):
    found = []
    for source in (harmless, faulty):
        work.write("ops.py", source)
        found.append([f["rule"] for f in findings(work, capsys, f"--select={rule}")])
    assert found == [[], [rule]]


@pytest.mark.parametrize(("more", "count"), [("", 0), (".ATTR(slope, Float, 1)", 1)])
def test_a_registered_variant_may_share_a_summary_with_its_interface(work, capsys, more, count):
    source = "".join(
        f"/**\n* @brief Pick one of the branches.\n*/\nREG_OP({name})\n"
        f"    .INPUT(x, TensorType::ALL()){extra}\n    .OP_END_FACTORY_REG({name})\n\n"
        for name, extra in (("Fork", ""), ("LazyFork", more))
    )
    work.write("ops.h", source)
    assert len(findings(work, capsys, "--select=copy-paste")) == count


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        (entry("n=0.5", "n (int, default 0.5): How many."), "said to be int, but defaults to 0.5"),
        (entry("n=1.5", "n (int, optional): How many."), "said to be int, but defaults to 1.5"),
        (entry("speed=1", "colour: The tint."), "remove its entry, and add one for 'speed'"),
        (entry("speed=1", "pace: Sets the speed."), "did you mean 'speed'?"),
        (
            function("work", "Work.\n\n    :param x: string\n    :param x: The label."),
            "write ':type x:' for the one that gives its type",
        ),
    ],
)
def test_the_message_fits_the_evidence(work, capsys, source, ending):
    work.write("ops.py", source)
    (found,) = findings(work, capsys)
    assert found["message"].endswith(ending)
