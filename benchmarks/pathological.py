"""Time ``opdoc check`` on inputs that are made to hurt, each at one size and at four times that.

    python benchmarks/pathological.py [PART_OF_A_NAME ...]

Growth is the ratio of the two CPU times, less the cost of starting: 4 is linear, 16 quadratic.
"""

from __future__ import annotations

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from sphinxext_opdoc.files.limits import LARGEST_FILE

MOST_SECONDS, MOST_BYTES = 20, 3 << 30
ENTRY = "Pad it.\n\nParameters\n----------\ndata : "
ITEM = "@brief Pads.\n* @par Inputs:\n* @li data: "
OP = 'NNVM_REGISTER_OP(pad).describe("Pad it.")'


def each(count: int, pattern: str) -> str:
    """Repeat `pattern`, with a number in place of each ``§`` and the next in place of ``¶``."""
    return "".join(pattern.replace("§", str(i)).replace("¶", str(i + 1)) for i in range(count))


def function(doc: str, parameters: str = "data=1", name: str = "pad") -> str:
    return f'def {name}({parameters}):\n    r"""{doc}\n"""\n'


def commented(comment: str, calls: str = ".INPUT(data, T)") -> str:
    return f"/**\n* {comment}\n*/\nREG_OP(Pad){calls}.OP_END_FACTORY_REG(Pad)\n"


def runs(unit: str) -> Callable[[int], str]:
    """Put a long run of `unit` in each part of a docstring."""
    places = (
        "Pad ¤ it.",
        "pad(¤)",
        ENTRY + "x¤x\n    The values.",
        ENTRY + "int\n    The ¤ values. Default is ¤1.",
        "Pad.\n\nParameters\n----------\nx¤x : int\n\nReturns\n-------\nx¤x",
        "Pad.\n\nArgs:\n    data (x¤x): The ¤ values.\n    x¤x",
        "Pad.\n\n:param x¤x data: The values.\n:rtype: x¤x",
        "Pad.\n\nExamples\n--------\n>>> pad(¤)\n\n.. x¤x",
    )
    return lambda n: "".join(
        function(place.replace("¤", unit * (n // len(unit))), name=f"pad{i}")
        for i, place in enumerate(places)
    )


def cpp_runs(unit: str) -> Callable[[int], str]:
    """Put a long run of `unit` in each part of a registration."""
    places = (
        commented(ITEM + "A ¤ tensor.\n¤x"),
        commented(ITEM + "A tensor.", ".ATTR(data, Int, ¤)"),
        OP + '.add_argument("data", "¤", R"(¤)");\n',
        OP + ".set_attr(¤);\n",
    )
    return lambda n: "".join(place.replace("¤", unit * (n // len(unit))) for place in places)


def schema(calls: str, before: str = "") -> str:
    return f"{before}\nONNX_OPERATOR_SET_SCHEMA(Pad, 1, OpSchema(){calls});\n"


def filled(body: str, before: str = "") -> str:
    return schema(f".FillUsing([](OpSchema& s) {{ {body} }})", before)


def bound(body: str, before: str = "") -> str:
    return f"{before}\nPYBIND11_MODULE(ops, m) {{\n{body}\n}}\n"


def cython(body: str, parameters: str = "int data") -> str:
    return f'cpdef int pad({parameters}):\n    """Calcualte it."""\n    {body}\n'


#: What a docstring repeats, for the parsers of markup, examples, claims and grammar.
PHRASES = {
    "roles": ":func:`a ",
    "bare roles": "func:`a` ",
    "links": "[a](b ",
    "rest links": "`a<http://b>`_ ",
    "maths": ":math:`\\alpa{` $x ",
    "open literals": "``a` b\n\n",
    "directives": ".. note: A.\n",
    "lists": "A:\n* b\n c\n",
    "fences": "```python\n",
    "prompts": ">>> x = pad(y,\n",
    "continuations": ">>> x = 1\n... + y\n",
    "articles": "a apple can used ",
    "choices": "one of 'a', 'b' or ",
    "defaults": "if None, default is 2 or ",
    "bullets": "- 'a' : The (default).\n",
    "equivalents": "Same as ``pad(1)``. ",
}
DEF = 'm.def("pad", &pad, "Calcualte it."'
OPDEF = 'OpDef("pad", "Pad it.")'
UNITS = (
    "a",
    " ",
    "\n",
    "(",
    "[",
    "{",
    "<",
    "`",
    "``a`` ",
    "*",
    "'",
    "1",
    "a.",
    "a, ",
    "a:",
    "the ",
)
#: By file name, the smaller size and what makes the content.
CASES: dict[str, tuple[int, Callable[[int], str]]] = {
    **{f"run of {unit!r}.py": (10_000, runs(unit)) for unit in UNITS},
    **{f"run of {unit!r}.cc": (10_000, cpp_runs(unit)) for unit in UNITS},
    **{
        f"prose of {name}.py": (
            500,
            lambda n, phrase=phrase: function(
                f"Pad.\n\n{phrase * n}\n\n{ENTRY}str\n    " + phrase.replace("\n", "\n    ") * n
            ),
        )
        for name, phrase in PHRASES.items()
    },
    "schema inputs.cc": (500, lambda n: schema(each(n, '.Input(§, "p§", "A tensr.", "T")'))),
    "schema versions.cc": (
        200,
        lambda n: each(n, schema('.SetDoc("Calcualte §.")').replace("Pad, 1", "Pad, ¶")),
    ),
    "schema sum.cc": (1000, lambda n: schema('.SetDoc(std::string("A.")' + ' + " b"' * n + ")")),
    "schema brackets.cc": (1000, lambda n: schema(".SetDoc(" + "(" * n + '"A."' + ")" * n + ")")),
    "schema branches.cc": (500, lambda n: filled('if (a) s.SetDoc("A."); else ' * n + ";")),
    "schema locals.cc": (500, lambda n: filled(each(n, 'auto v§ = "A."; if (a) v§ = "B.";'))),
    "schema doubling.cc": (
        16,
        lambda n: filled('std::string d = "a ";' + "d = d + d;" * n + "s.SetDoc(d);"),
    ),
    "schema replacing.cc": (
        16,
        lambda n: filled(
            'std::string d = "a";' + 'ReplaceAll(d, "a", "a a");' * n + "s.SetDoc(d);"
        ),
    ),
    "schema squaring.cc": (16, lambda n: filled("int k = 9;" + "k = k * k;" * n)),
    "schema call bomb.cc": (
        16,
        lambda n: filled("f0(s);", each(n, "void f§(OpSchema& s) { f¶(s); f¶(s); }\n")),
    ),
    "bindings.cc": (500, lambda n: bound(each(n, DEF.replace('"pad"', '"p§"') + ");\n"))),
    "binding overloads.cc": (500, lambda n: bound(each(n, DEF + ', py::arg("p§"));\n'))),
    "binding arguments.cc": (500, lambda n: bound(DEF + each(n, ', "p§"_a = 1') + ");")),
    "binding chain.cc": (
        500,
        lambda n: bound('py::class_<C>(m, "C")' + each(n, '.def("p§", &p, "Pad it.")') + ";"),
    ),
    "binding left open.cc": (500, lambda n: bound((DEF + ", ") * n)),
    "binding templates.cc": (1000, lambda n: bound("py::class_<" * n + DEF + ");")),
    "binding submodules.cc": (
        300,
        lambda n: bound(
            "auto m0 = m;" + each(n, 'auto m¶ = m§.def_submodule("s"); m¶' + DEF[1:] + ");\n")
        ),
    ),
    "binding call bomb.cc": (
        16,
        lambda n: bound(
            "f0(m);", each(n, "void f§(py::module& m) { f¶(m); f¶(m); " + DEF + "); }")
        ),
    ),
    "opdef arguments.cc": (
        500,
        lambda n: OPDEF + ".signature(" + each(n, 'sig::arg("p§", "A tensr."), ') + "x);",
    ),
    "opdef templates.cc": (1000, lambda n: OPDEF + ".arg<A" * n + '("a", "A.");'),
    "functions.pyx": (500, lambda n: each(n, cython("return <int>data").replace("pad", "p§"))),
    "parameters.pyx": (500, lambda n: cython("pass", each(n, "const double[:, ::1] p§, "))),
    "casts.pyx": (1000, lambda n: cython("x = " + "<int>" * n + "data")),
    "open casts.pyx": (1000, lambda n: cython("x = f(" + "<a, " * n + ")")),
    "declarations.pyx": (1000, lambda n: cython("cdef int " + each(n, "*p§ = &a[0], ") + "z")),
    "pointers.pyx": (1000, lambda n: cython("pass", "int " + "(*" * n + "f" + ")" * n)),
    "unread lines.pyx": (500, lambda n: cython("x = = 1\n    " * n)),
    "quotes.pyx": (2000, lambda n: cython("x = " + "\\' f'{" * n)),
    "overloads.pyi": (500, lambda n: each(n, "@overload\n" + function("Calcualte `p§`.", "p§"))),
    "power.py": (
        100,
        lambda n: each(
            n, function(ENTRY + "int\n  Default is 9**9**9**9.", "data=9**9**9**9", "f§")
        ),
    ),
    "same text.py": (
        500,
        lambda n: each(n, function(ENTRY + "int\n  The maximum of all the rows.", name="max_§")),
    ),
    "same slip.py": (
        500,
        lambda n: each(n, function(ENTRY + "int\n  Calcualte `dta`.", "date", "f§")),
    ),
    "typos.py": (1000, lambda n: function("Calcualte it.\n" * n)),
    "typos in a line.py": (1000, lambda n: function("Calcualte the the `dta`. " * n)),
    "entries.py": (
        500,
        lambda n: function(ENTRY + each(n, "int\n  The row, default 2.\np§ : "), each(n, "p§=1,")),
    ),
    "unknown entries.py": (
        500,
        lambda n: function(ENTRY + each(n, "int\n  The `q§` row.\nr§ : "), each(n, "p§,")),
    ),
    "reversed entries.py": (
        500,
        lambda n: function(
            "Pad.\n\n" + "".join(f":param p{i}: Row.\n" for i in range(n, 0, -1)), each(n, "p¶,")
        ),
    ),
    "repeated entries.py": (500, lambda n: function(ENTRY + "int\n  The row.\ndata : " * n)),
    "headings.py": (500, lambda n: function("Pad.\n" + "Parameters\n---\nx : int\n" * n)),
    "google headings.py": (500, lambda n: function("Pad.\n" + "Args:\n  x: A.\n  Not one\n" * n)),
    "signature lines.py": (500, lambda n: function("pad(data, size)\n" * n)),
    "examples.py": (500, lambda n: function("Pad.\n\n" + ">>> pad(size=1)\n" * n)),
    "nested brackets.py": (1000, lambda n: function("Pad.", "data=" + "[" * n + "]" * n)),
    "long sum.py": (2000, lambda n: function("Calcualte.", "data=1" + "+1" * n)),
    "nested classes.py": (
        24,
        lambda n: "".join(f'{" " * i}class C:\n{" " * i} "Calcualte."\n' for i in range(n)),
    ),
    "heirs.py": (
        1000,
        lambda n: (
            'class C0:\n def __init__(self, a): "Make."\n'
            + each(n, 'class C¶(C§):\n ":param b: B."\n')
        ),
    ),
    "same text.h": (
        500,
        lambda n: each(n, commented(ITEM + "The maximum of the rows.").replace("Pad)", "Pad§)")),
    ),
    "same name.cc": (500, lambda n: each(n, 'NNVM_REGISTER_OP(pad).describe("Pad §.");\n')),
    "items.h": (
        500,
        lambda n: commented(ITEM + each(n, "A tensr.\n* @li p§: "), each(n, ".INPUT(p§, T)")),
    ),
    "headings.h": (1000, lambda n: commented((ITEM + "A tensor.\n* ") * n)),
    "fields.cc": (
        1000,
        lambda n: (
            "DMLC_DECLARE_PARAMETER(P) {"
            + each(n, 'DMLC_DECLARE_FIELD(p§).describe("A.");\n')
            + "}"
            + OP
            + ".add_arguments(P::__FIELDS__());"
        ),
    ),
    "namespaces.cc": (3000, lambda n: each(n, "namespace n§ {\n") + OP),
    "conditions.cc": (3000, lambda n: "#if A\n" * n + OP + ".a()" * n),
    "directives.cc": (3000, lambda n: OP + ".a(" + "\n#if A" * n + "\n);"),
    "comments.cc": (3000, lambda n: "// a\n" * n + OP),
    "redefinitions.cc": (
        1000,
        lambda n: each(n, OP.replace("pad", "p§") + ".a(WORD);\n") + "#define WORD 1\n" * n,
    ),
    "long macro.cc": (
        1000,
        lambda n: "#define WORD(a) " + "\\\n #a " * n + "\n" + OP + ".describe(WORD(b));",
    ),
    "nested macros.cc": (
        300,
        lambda n: "#define SAME(a) a\n" + OP + ".describe(" + "SAME(" * n + '"A."' + ")" * n + ");",
    ),
    "nested types.cc": (
        1000,
        lambda n: OP + '.add_argument("a", "' + "optional<" * n + "int" + ">" * n + '", "A.");',
    ),
    "macro bomb.cc": (
        25,
        lambda n: each(n, "#define BOMB§ BOMB¶ BOMB¶\n") + OP + ".describe(BOMB0);",
    ),
    "string bomb.cc": (
        16,
        lambda n: (
            each(n, "#define BOMB§ BOMB¶ BOMB¶\n")
            + f'#define BOMB{n} "{"word " * 10_000}"\n'
            + OP
            + ".describe(BOMB0);"
        ),
    ),
    "paste bomb.cc": (
        25,
        lambda n: each(n, "#define BOMB§(a) BOMB¶(a##a)\n") + OP + ".describe(BOMB0(a));",
    ),
    "operator bomb.cc": (
        25,
        lambda n: (
            each(n, "#define BOMB§(a) BOMB¶(a##0) BOMB¶(a##1)\n")
            + f'#define BOMB{n}(a) NNVM_REGISTER_OP(a).describe("A.");\nBOMB0(a)'
        ),
    ),
    "macro cycle.cc": (
        2,
        lambda n: each(n, "#define LOOP§ LOOP¶\n") + f"#define LOOP{n} LOOP0\n{OP} LOOP0;",
    ),
    "too large.py": (LARGEST_FILE + 1, lambda n: "#" * n),
}


def measure(name: str, content: str) -> tuple[float, int, str]:
    """Give the CPU seconds and peak MiB of one check, and why it refused, if it did."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        Path(folder, "ops" + Path(name).suffix).write_text(content, encoding="utf-8")
        command = [sys.executable, "-m", "sphinxext_opdoc", "check", "--hints", "--no-cache"]
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
        resource.prlimit(process.pid, resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        refusals = [line for line in output if "not checked: " in line or "Traceback" in line]
    cause = refusals[0].split("not checked: ")[-1].strip()[:70] if refusals else ""
    cause = "STOPPED" if process.returncode < 0 else cause
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, cause


def main() -> None:
    start = min(measure("ops.py", function("Calcualte it."))[0] for _ in range(5))
    print(f"{'input':<24}{'size':>9}{'CPU s':>7}{'at 4x':>7}{'growth':>7}{'MiB':>5}  refusal")
    for name, (size, make) in CASES.items():
        if any(part in name for part in sys.argv[1:] or [""]):
            small = measure(name, make(size))[0]
            large, memory, cause = measure(name, make(4 * size))
            growth = f"{(large - start) / (small - start):.1f}" if small > start + 0.3 else "-"
            print(f"{name:<24}{size:>9}{small:>7.2f}{large:>7.2f}{growth:>7}{memory:>5}  {cause}")


if __name__ == "__main__":
    main()
