"""What the source reader meets is checked, or else counted and named."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.suppressions import ignored_rules

IMPORTS = """\
import functools, jax, numba, torch, warnings
import tensorflow as tf
from functools import partial, partial as bind
from torch import compile as fast
from typing_extensions import deprecated
from elsewhere import OLD, deprecate_kwarg, deprecate_positional_args, mystery
"""
STALE = '''
{above}
def f{number}(data):
    """Scale the values.

    Args:
        data: The values.
        mode: How to round.
    """
'''
KEEPING = [
    "@partial(jax.jit, static_argnums=0)",
    "@functools.partial(jax.vmap, in_axes=0)",
    "@partial(partial(jax.custom_vjp), nondiff_argnums=(0,))",
    "@torch.compile",
    "@torch.compile(mode='default')",
    "@fast",
    "@torch.jit.script",
    "@torch.inference_mode()",
    "@tf.function(jit_compile=True)",
    "@numba.vectorize",
    "@deprecated('Use another.')",
    "@warnings.deprecated(OLD)",
    "@deprecate_positional_args",
    "@deprecate_kwarg('other', 'data')",
]
UNKNOWN = [
    "@mystery",
    "@partial(mystery, 1)",
    "@bind(mystery, 1)",
    "@deprecate_kwarg(OLD, 'data')",
    "@torch.compile\n@mystery()",
]


def stale_under(lines):
    return "".join(STALE.format(above=one, number=n) for n, one in enumerate(lines))


def in_part(work):
    done = work.run("check", "-v")
    return dict(re.findall(r"checked (\S+) only in part: (.*)", done.out + done.err))


def test_a_removed_parameter_is_found_under_decorators_that_keep_the_signature(work):
    work.write("kept.py", IMPORTS + stale_under(KEEPING))
    work.write("unknown.py", IMPORTS + stale_under(UNKNOWN))
    work.write("renamed.py", IMPORTS + stale_under(["@deprecate_kwarg('mode', None)"]))
    assert [(f["op"], f["rule"], f["subject"]) for f in work.findings()] == [
        (f"kept.f{n}", "unknown-param", "mode") for n in range(len(KEEPING))
    ]
    assert in_part(work) == {
        f"unknown.f{n}": "one of its decorators could not be read" for n in range(len(UNKNOWN))
    }


def test_examples_that_are_too_long_to_parse_are_counted(work):
    function = 'def {}():\n    """Run.\n\n{}    """\n'
    line = "    >>> total = " + "1" * 100 + "\n"
    work.write("ops.py", function.format("long", line * 1000) + function.format("short", line * 9))
    assert in_part(work) == {"ops.long": "its examples are too long to parse"}


def test_an_entry_that_rests_on_keywords_which_cannot_be_followed_is_counted(work):
    function = (
        'def {}(x, **kwargs):\n    """Run.\n\n    :param x: Values.\n    {}"""\n    return {}\n'
    )
    entry = ":param mode: How."
    cases = [
        ("passes", entry, "other.run(x, **kwargs)"),
        ("takes", entry, "x, kwargs.get('mode')"),
        ("lists_none", "", "other.run(x, **kwargs)"),
    ]
    work.write("ops.py", "import other\n" + "".join(function.format(*one) for one in cases))
    assert in_part(work) == {
        "ops.passes": "its **kwargs could not be followed, to see whether it takes 'mode'"
    }


def test_a_fix_under_an_unknown_decorator_leaves_the_baseline(work):
    work.write("pyproject.toml", "[tool.opdoc]\nbaseline = 'known.json'")
    work.write("ops.py", IMPORTS + stale_under(["@mystery"]).replace("round", "recieve"))
    work.run("check", "--update-baseline")
    work.edit("ops.py", "recieve", "receive")
    assert "1 baseline entry now fixed" in work.run("check").out


def test_definitions_inside_functions_are_checked(work):
    work.write(
        "ops.py",
        '''
        def make(wide):
            def scale(data, factor):
                """Multiply the values.

                Args:
                    data: The values.
                """

            def undocumented(data): ...

            if wide:
                class Pool:
                    """Keep the largest value.

                    Args:
                        size: The length of a window.
                        stride: The step.
                    """

                    def __init__(self, size): ...
            else:
                class Pool:
                    def __init__(self, length): ...
        ''',
    )
    found = work.findings("--hints")
    assert [(f["op"], f["rule"], f["subject"], f["severity"]) for f in found] == [
        ("ops.make.<locals>.scale", "undocumented-param", "factor", "hint"),
        ("ops.make.<locals>.Pool", "unknown-param", "stride", "warning"),
    ]


UNREAD_LISTS = {
    "**Arguments:**": "\n\n- `gone`: The values.",
    "**Args**:": "\n    gone: The values.",
    "# Arguments": "\n    gone: The values.",
    "## Parameters": "\n\n* gone: The values.",
    "__Parameters__": "\n\ngone: The values.",
    "<b>Args</b>": "\ngone: The values.",
    ".. rubric:: Parameters": "\n\ngone: The values.",
    "Arguments:": "\n- gone: The values.",
    "Keyword arguments:": "\ngone -- the values",
    "Args:": " gone (int): The values.",
    "Parameters": "\n----------\ngone - the values",
    "Inputs:": "\n    gone: The values.",
    "@param": " gone: The values.",
}
NO_LISTS = [
    "It passes on all of its\narguments.",
    "Args:\n    None",
    "Parameters\n----------\nRefer to ``shift``.",
    "It passes on its\n``kwargs``:\n\n>>> f(1)",
    ".. list-table::\n\n   * - Parameter\n     - Meaning",
    "Args:\n    data: A function, with these\n        Parameters:\n        x: A value.",
    "Example::\n\n    # Parameters\n    size = 3",
    "Args:\n    data: The values.\n\nInputs:\n    x: A batch.",
]


def test_lists_that_cannot_be_read_are_counted_and_named(work):
    texts = [*map("".join, UNREAD_LISTS.items()), *NO_LISTS]
    docs = (f"Scale the values.\n\n{text}\n".replace("\n", "\n    ") for text in texts)
    work.write("ops.py", "".join(f'def f{n}(data):\n    """{d}"""\n' for n, d in enumerate(docs)))
    assert in_part(work) == {
        f"ops.f{n}": f"its parameters are listed under '{title}', in a form that opdoc cannot read"
        for n, title in enumerate(UNREAD_LISTS)
    }


MALFORMED = [
    "ignore typo",
    "ignore(typo)",
    "ignore (typo)",
    "ignore[typo",
    "ignore [unknown-param",
    "ignore[]",
    "ignore=tpyo",
    "ignore: typo, unknown-param",
    "ignore unknown_param and typo",
    "ignore unknwn-param",
    "ignore typo -- a brand",
    "ignore typo, markup (generated)",
    "ignore: typo because it is a brand",
]
VALID = [
    "ignore",
    "ignore -- kept for old callers",
    "ignore (generated)",
    "ignore the typo is upstream's",
    "ignore type",
    "ignore -- markup is generated",
    "ignore  # noqa: D417",
    "ignore[unknown-param] typo",
    "ignore[typo]  # opdoc: ignore[unknown-param]",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_malformed_comment_is_reported_and_silences_nothing(work, newline):
    comments = [f"# opdoc: {one}  # noqa" for one in MALFORMED] + [f"# opdoc: {v}" for v in VALID]
    (work.root / "ops.py").write_text(stale_under(comments), newline=newline)
    found = work.findings()
    assert [(f["op"], f["rule"], f["subject"]) for f in found] == [
        (f"ops.f{n}", *pair)
        for n, comment in enumerate(MALFORMED)
        for pair in [("unreadable", comment), ("unknown-param", "mode")]
    ]
    assert found[0]["message"].endswith("silences nothing; write 'ignore[typo]'")


def test_comments_in_cpp_are_judged_alike(work):
    block = "/**\n * @brief Applies the funciton.\n */\n// opdoc: {}\nREG_OP({name})\n"
    block += "    .OP_END_FACTORY_REG({name})\n"
    comments = {"Apply": "ignore(typo)", "Blend": "ignore as it is generated"}
    work.write("ops.h", "".join(block.format(text, name=name) for name, text in comments.items()))
    assert [(f["op"], f["rule"]) for f in work.findings()] == [
        ("Apply", "typo"),
        ("Apply", "unreadable"),
    ]


@given(st.lists(st.from_regex(r"[a-z][a-z-]{0,9}", fullmatch=True), min_size=1), st.text("a [](,"))
def test_a_remark_never_changes_a_list(names, remark):
    line = f"# opdoc: ignore[{' , '.join(names)}]{remark}"
    found = sorted(ignored_rules(line, Place("ops.py")), key=lambda one: one.place)
    assert [one.rule for one in found] == names
    assert [line[one.place.column - 1 : one.place.end_column - 1] for one in found] == names
