"""The slips of inline markup, their repairs, and the language that decides what is one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from in_process import findings

from sphinxext_opdoc.command.main import main
from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.rules.markup.detectors import markup_defects

URL = "https://example.org/guide"
LINK = f"See `the guide <{URL}>`_."
REPAIRS = {
    "Flip ``data` now.": "Flip ``data`` now.",
    "Flip `data`` now.": "Flip ``data`` now.",
    "Flip ```data`` and ``rest``.": "Flip ``data`` and ``rest``.",
    "Flip ``data` and ``rest``.": "Flip ``data`` and ``rest``.",
    "Flip `` data`` now.": "Flip ``data`` now.",
    "Defaults to `False`.`": "Defaults to `False`.",
    "See `:func:`flip` too.": "See :func:`flip` too.",
    "See :py:func:`flip``.": "See :py:func:`flip`.",
    "See :func:`flip ` too.": "See :func:`flip` too.",
    **dict.fromkeys(
        (
            "See :func`flip`.",
            "See func:`flip`.",
            "See :func: `flip`.",
            "See :func :`flip`.",
            "See :func::`flip`.",
            "See :func:``flip``.",
            "See {func}`flip`.",
            "See:func:`flip`.",
        ),
        "See :func:`flip`.",
    ),
    **dict.fromkeys(
        (
            f"See [the guide]({URL}).",
            f"See (the guide)[{URL}].",
            f"See `the guide <{URL}>`.",
            f"See `the guide <{URL}>`._",
            f"See `the guide <{URL}>` _.",
            f"See `the guide <{URL}>_`.",
            f"See `the guide<{URL}>`_.",
            f"See `the guide <{URL}`_.",
            f"See `the guide {URL}>`_.",
            f"See `the guide < {URL}>`_.",
            f"See `the guide` <{URL}>_.",
        ),
        LINK,
    ),
    "See :class:`~ ops.Flip`.": "See :class:`~ops.Flip`.",
    "See `it<guide.html>`_.": "See `it <guide.html>`_.",
    '"Flip each sign.': "Flip each sign.",
}
SLIPS = (
    "See :fucn:`flip`.",
    "Flip `data and `rest` too.",
    "Flip ``data and ``-1`` too.",
    "Flip data` and `rest` too.",
    "Flip `data.\n\n    Keep `rest`.",
    "Flip all ``Tensor``s.",
    "See :func:flip for more.",
    "See :func:`flip for more.",
    "See [the guide](TODO).",
    "See [the guide]().",
    "See [the guide](../guide).",
    f"See the guide <{URL}>_.",
    "See :ref:`the guide <guide`.",
    r"Give :math:`\begin{cases} x`.",
    "Flip.\n\n    Args:\n        data: The `values.\n        axis: The `axis`.\n    ",
    "Flip.\n\n    Returns\n    -------\n    List[int\n        The values.\n    ",
    "See `the guide <>`_.",
    "As in [2]_.\n\n    .. [1] A book.",
    "As in [Knuth79]_.\n\n    .. [Knuth97] A book.",
    r"Give :math:`\frac{1}{x`.",
    r"Give :math:`\cuberoot{x}`.",
    r"Give :math:`\left( x`.",
    r"Give :math:`\\sqrt{x}`.",
    "Give this.\n\n    .. math:: x^2}\n    ",
    "Flip.\n\n    Args:\n        data (List[int]]): The values.\n    ",
    "Flip.\n\n    Parameters\n    ----------\n    data : List[int\n        The values.\n    ",
    "Undo :func:`flop`.\n\n    ```python\n    flip(1)\n    ```\n    ",
    "Pick from `[0, `depth`]`.",
    r"Give :math:`\\Omega + \\pi`.",
    "Give :math:`E_total / E_max`.",
    "Give :math:`10^-3`.",
    "Give :math:`x_12`.",
    "Give this.\n\n    .. math:: e^(a + b)\n    ",
    "Flip the rows (or the columns (if any).",
    "Flip the rows, or the columns).",
    "Flip them (the default.\n\n    Keep (all) others.",
)
SOUND = (
    r"It is `2 * \ `:attr:`rows` long.",
    LINK,
    "Name a _`target` here.",
    "Flip ``a`b`` and ``:func:`x```.",
    "Flip ``data\n    and more`` now.",
    r"Flip all ``Tensor``\ s, and a lone \` too.",
    "Quote with a backtick (`) or '`'.",
    "Take this class: `Flip`.",
    "Call ``table[key](url)`` or handlers[name]().",
    "See :ref:`the guide <guide>`, :std:ref:`it` and :cite:p:`book`.",
    f"Fetch `{URL}` first.",
    "As in [1]_ and [Elsewhere]_.\n\n    .. [1] A book.",
    '"Flip" each sign.',
    r"Give :math:`\left\{ \frac{1}{\aleph} \right.`.",
    r"Give :math:`\def\half{0.5} \half`.",
    "Flip.\n\n    >>> flip('`')\n    `\n    ",
    "Flip.\n\n    Args:\n        data (float in [0, 1)): The values.\n    ",
    "Call it ``flipping'' or ``turning'' here.",
    r"Give :math:`E_{total} + P_kx + n\_rows + \text{n_rows} + 10^{-3} + x^-`.",
    r"Give :math:`\begin{matrix} a \\pi \end{matrix}`.",
    "Give this.\n\n    .. math::\n        :label: eq_sum\n\n        x_i\n    ",
    r"Give :math:`\verb|n_rows| + 1`.",
    "Flip values in (0, 1], but no others.",
    "Flip a) the rows, and then the rest.",
    "Flip up to the first '(' only.",
    "Flip the pair ('flip(', rest) only.",
    "Flip up to the first ``(`` only.",
    "Flip nothing :( for now.",
    "Flip the rows (see\n\n    below), and 1) no more.",
)
FENCED = 'def {0}(data):\n    """Do it.\n\n    ```python\n    {0}(1)\n    ```\n    """\n'


def module(texts, prefix="r"):
    return "".join(f'def f{n}(data):\n    {prefix}"""{t}"""\n\n\n' for n, t in enumerate(texts))


def flagged(work, capsys, *arguments):
    found = findings(work, capsys, "--select=markup", *arguments)
    return [f["op"].rpartition(".")[2] for f in found]


def each_of(texts):
    return [f"f{number}" for number in range(len(texts))]


def test_each_slip_draws_one_warning_and_sound_text_none(work, capsys):
    work.write("ops.py", module([*REPAIRS, *SLIPS, *SOUND]))
    assert flagged(work, capsys) == each_of([*REPAIRS, *SLIPS])


def test_a_slip_with_one_right_edit_is_mended(work, monkeypatch):
    path = work.write("ops.py", module([*REPAIRS, *SLIPS]))
    monkeypatch.chdir(work.root)
    main(["check", "--fix", "--select=markup", "--no-cache", "--jobs=1"])
    assert path.read_text(encoding="utf-8") == module([*REPAIRS.values(), *SLIPS])


def test_a_macro_that_became_a_control_character(work, capsys):
    slips = [rf"Give :math:`{tex}`." for tex in (r"\frac{1}{x}", r"\theta", r"2 \nu", r"\beta")]
    meant = [r"Give :math:`\\frac{1}{x}`.", r"Join a\tb and\nu.", r"Keep.\n\n\b\nthese"]
    work.write("ops.py", module(slips + meant, prefix=""))
    found = findings(work, capsys, "--select=markup")
    assert [f["op"].rpartition(".")[2] for f in found] == each_of(slips)
    assert all("control character" in f["message"] for f in found)


def test_markdown_is_told_from_the_package_whichever_files_are_named(work, capsys):
    slips = ["Flip `data.", "Flip.\n\n    ```python\n    flip(1)\n    ", f"See [it] ({URL})."]
    slips.append(r"Give $\frac{1}{x$.")
    sound = [f"See [the guide]({URL}).", "Flip all `Tensor`s.", "As in [1]_."]
    work.write("ops/__init__.py", "")
    work.write("ops/core/__init__.py", "".join(map(FENCED.format, "abc")))
    work.write("ops/extra/__init__.py", module(slips + sound))
    assert flagged(work, capsys) == each_of(slips)
    assert flagged(work, capsys, "ops/extra/__init__.py") == each_of(slips)
    work.write("pyproject.toml", '[tool.opdoc]\nmarkup = "rst"\n')
    assert flagged(work, capsys, "ops/extra") == ["f0", "f1", "f4", "f5", "f6"]


@pytest.mark.parametrize(
    "conf",
    [
        'mathjax3_config = {"tex": {"macros": {"RR": "R"}}}',
        r'latex_elements = {"preamble": r"\newcommand{\RR}{R}"}',
        'opdoc_math_macros = ["RR"]',
    ],
)
def test_the_macros_of_conf_py_are_known(work, capsys, conf):
    work.write("ops.py", module([r"Map to :math:`\QQ`.", r"Map to :math:`\RR`."]))
    work.site(conf=conf)
    assert flagged(work, capsys) == ["f0"]
    if "mathjax" in conf:
        assert work.build("-D", "opdoc_select=markup").warnings == [("ops.py", 2, "markup")]


def test_a_method_may_cite_the_footnote_of_its_class(work, capsys):
    work.write(
        "ops.py",
        '''
        class Flip:
            """Flip, as in [1]_.

            .. [1] A book.
            """

            def known(self):
                """Follow [1]_."""

            def unknown(self):
                """Follow [2]_."""
        ''',
    )
    assert flagged(work, capsys) == ["unknown"]


def test_cpp_descriptions_are_checked_and_doxygen_is_not(work, capsys):
    work.write("flip.cc", 'NNVM_REGISTER_OP(flip).describe("Flip each of ``data`.");\n')
    work.write(
        "turn.h",
        """
        /**
        * @brief Turn each of ``x`.
        */
        REG_OP(Turn).INPUT(x, TensorType::ALL()).OP_END_FACTORY_REG(Turn)
        """,
    )
    assert flagged(work, capsys) == ["flip"]


PIECES = ["`", "``", "```", ":func:", ":math:", " ", "\n", "\n\n", "x", "_", URL, *'<>[](){}\\".']


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_defects_and_repairs_lie_within_any_text(value):
    for defect in markup_defects(parse_docstring(Text.at(value, Place("ops.py")))):
        for start, end in (defect.span, *(edit.span for edit in defect.fix)):
            assert 0 <= start <= end <= len(value)
