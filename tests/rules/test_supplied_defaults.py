"""A stated default is true if the body, a decorator or another build supplies it."""

import textwrap

import pytest
from in_process import findings

HEAD = """
import functools
import click
from elsewhere import FREE, preset
AUTO = -1
USUAL = 8
size_option = click.option("--size", default=8)
def resolved(count):
    if count == AUTO:
        return 8
    return count
"""
WRAPPER = """
def filled(function):
    @functools.wraps(function)
    def wrapper(*args, {}**kwargs):
        {}
        return function(*args, {}**kwargs)
    return wrapper
"""
SUPPLYING_BODIES = [
    "if size == AUTO:\n    size = 8",
    "if AUTO is size:\n    size = count_cores()",
    "if size == FREE:\n    size = USUAL",
    "if size in (None, AUTO):\n    size = 8",
    "if size is None or size < 1:\n    size = 8",
    "if size != AUTO:\n    width = size\nelse:\n    width = 8",
    "if size == AUTO:\n    return deal(8)\nreturn deal(size)",
    "self.size = size\nif self.size == AUTO:\n    self.size = 8",
    "return deal(size if size >= 1 else 8)",
    "match size:\n    case -1 | 0:\n        size = 8",
    "size = max(size, USUAL)",
    "size = resolved(size)",
    "size = {AUTO: 8}.get(size, size)",
    "width = 8\nif size != AUTO:\n    width = size",
    "if size > 0:\n    return size\nreturn USUAL",
]
OTHER_BODIES = [
    "if size == 0:\n    size = 8",
    "if size > 8:\n    size = 8",
    "if size == AUTO:\n    depth = 8",
    "if size == 0:\n    size = 1\nelif size == 2:\n    size = 8",
]
CALLING_BODIES = [
    "return deal(size, 8)",
    "if size < len(rows):\n    size = len(rows)",
    "if size < 0:\n    size = size + len(rows)",
    "size = min(size, 8)",
]
SUPPLYING_DECORATORS = [
    '@click.option("-s", "--size", default=USUAL)',
    '@click.option("-n", "size", default=count_cores)',
    "@size_option",
    "@preset(size=8)",
    '@preset("size", 8)',
    '@preset({"size": 8})',
    WRAPPER.format("", 'kwargs.setdefault("size", 8)', "") + "@filled",
    WRAPPER.format("", 'kwargs["size"] = kwargs.get("size") or USUAL', "") + "@filled",
    WRAPPER.format("", 'kwargs = {"size": 8, **kwargs}', "") + "@filled",
    WRAPPER.format("size=8, ", "pass", "size=size, ") + "@filled",
    "def filled(f):\n    return functools.wraps(f)(functools.partial(f, size=8))\n@filled",
]
OTHER_DECORATORS = [
    '@click.option("--depth", default=8)',
    '@click.option("--size", default=-1)',
    WRAPPER.format("", 'log(kwargs.get("size"), 8)', "") + "@filled",
]


def module(body="return size", decorator="", parameter="size=AUTO"):
    doc = '"""Deal.\n\n:param size: How many. Default is 8.\n"""\n'
    return f"{HEAD}{decorator}\ndef deal({parameter}):\n{textwrap.indent(doc + body, '    ')}\n"


def wrong(work, capsys, *arguments):
    found = findings(work, capsys, "--select=wrong-default,signature-line", *arguments)
    return [(one["message"].partition(", but ")[2], one["fixable"]) for one in found]


@pytest.mark.parametrize("body", SUPPLYING_BODIES + OTHER_BODIES)
def test_the_body(work, capsys, body):
    work.write("ops.py", module(body))
    assert wrong(work, capsys) == [("the default is -1", True)] * (body in OTHER_BODIES)


@pytest.mark.parametrize("body", CALLING_BODIES)
def test_a_callee_may_replace_a_sentinel_so_its_edit_is_unsafe(work, capsys, body):
    work.write("ops.py", module(body))
    assert wrong(work, capsys) == [("the default is -1", False)]
    assert "Default is -1." in work.run("check", "--diff", "--unsafe-fixes", "ops.py").out


@pytest.mark.parametrize("decorator", SUPPLYING_DECORATORS + OTHER_DECORATORS)
def test_a_decorator(work, capsys, decorator):
    work.write("ops.py", module(decorator=decorator))
    assert wrong(work, capsys) == [("the default is -1", True)] * (decorator in OTHER_DECORATORS)


def test_an_option_fills_a_required_parameter(work, capsys):
    work.write("ops.py", module(decorator="@size_option", parameter="size"))
    assert wrong(work, capsys) == []


@pytest.mark.parametrize(
    ("decorator", "truth"),
    [('@click.option("--size", default=4)', "-1 or 4"), ('@preset({"size": [int]})', "-1")],
)
def test_no_edit_where_a_decorator_may_give_a_second_default(work, capsys, decorator, truth):
    work.write("ops.py", module(decorator=decorator))
    assert wrong(work, capsys) == [(f"the default is {truth}", False)]


@pytest.mark.parametrize(("value", "count"), [(8, 0), (4, 1)])
def test_a_live_function_is_judged_alike(work, value, count):
    decorator = WRAPPER.format("", f'kwargs.setdefault("size", {value})', "") + "@filled"
    text = module(decorator=decorator).replace(HEAD, "import functools\nAUTO = -1\n")
    work.write("ops.py", text)
    assert len(work.findings("--select=wrong-default", "--import", "ops")) == count


BINDING = """PYBIND11_MODULE(lanes, m) {
  m.def("pack", &pack, R"(pack(rows, lanes=%s)

Lay the rows side by side.

Args:
    rows: What is laid out.
    lanes: How many go in one block. Default is %s.
)", py::arg("rows"), %s);
}
"""
LANES = 'py::arg("lanes") = '


def branches(*texts):
    return "\n#ifdef WIDE\n{}\n#elif MIDDLE\n{}\n#else\n{}\n#endif\n".format(*texts)


@pytest.mark.parametrize(
    "arguments",
    [
        branches(LANES + "16", LANES + "8", LANES + "4"),
        LANES + branches(16, 8, 4),
        branches(*(f'"lanes"_a = {count}, py::keep_alive<0, 1>()' for count in (16, 8, 4))),
    ],
)
def test_each_branch_of_a_binding(work, capsys, arguments):
    for stated in (16, 8, 4):
        work.write("lanes.cc", BINDING % (stated, stated, arguments))
        assert wrong(work, capsys) == []
    work.write("lanes.cc", BINDING % (16, 2, arguments))
    assert wrong(work, capsys) == [("the default is 16 or 8 or 4", False)]


def test_a_branch_may_define_a_macro_or_close_the_call(work, capsys):
    macros = branches(*(f"#define LANES {LANES}{count}" for count in (16, 8, 4)))
    work.write("lanes.cc", macros + BINDING % (8, 8, "LANES"))
    assert wrong(work, capsys) == []
    calls = branches(*(f"{LANES}{count});" for count in (16, 8, 4)))
    work.write("lanes.cc", BINDING.replace("%s);", "%s") % (8, 8, calls))
    assert wrong(work, capsys) == []


def test_a_disabled_branch_supplies_nothing(work, capsys):
    work.write("lanes.cc", BINDING % (16, 4, LANES + "\n#if 0\n4\n#else\n16\n#endif\n"))
    assert wrong(work, capsys) == [("the default is 16", True)]


FIELD = """struct PackParam : public dmlc::Parameter<PackParam> {
  int lanes;
  DMLC_DECLARE_PARAMETER(PackParam) {
    DMLC_DECLARE_FIELD(lanes) %s .describe("How many go in one block. Default is %s.");
  }
};
NNVM_REGISTER_OP(pack).describe("Lay rows side by side.").add_arguments(PackParam::__FIELDS__());
"""


def test_each_branch_of_a_field(work, capsys):
    calls = branches(*(f".set_default({count})" for count in (16, 8, 4)))
    for setter in (calls, f".set_default({branches(16, 8, 4)})"):
        work.write("lanes.cc", FIELD % (setter, 8))
        assert wrong(work, capsys) == []
    work.write("lanes.cc", FIELD % (calls, 2))
    assert wrong(work, capsys) == [("the default is 4 or 16 or 8", False)]


def test_each_branch_of_a_constant_in_a_schema(work, capsys):
    constants = [f"const int64_t kLanes = {count};" for count in (16, 8, 4)]
    attribute = '.Attr("lanes", "How many. Default is 8.", AttributeProto::INT, kLanes)'
    schema = f'\nONNX_OPERATOR_SET_SCHEMA(Pack, 1, OpSchema().SetDoc("Pack."){attribute});'
    work.write("lanes.cc", branches(*constants) + schema)
    assert wrong(work, capsys) == []
    work.write("lanes.cc", constants[0] + schema)
    assert wrong(work, capsys) == [("the default is 16", True)]


def test_each_branch_of_an_attribute(work, capsys):
    comment = "/**\n * @brief Packs.\n * @par Attributes:\n * @li lanes: Defaults to 8.\n */\n"
    calls = branches(*(f".ATTR(lanes, Int, {count})" for count in (16, 8, 4)))
    work.write("lanes.h", f"{comment}REG_OP(Pack){calls}.OP_END_FACTORY_REG(Pack)")
    assert wrong(work, capsys) == []
    work.edit("lanes.h", "to 8", "to 2")
    assert wrong(work, capsys) == [("the default is 4 or 16 or 8", False)]
