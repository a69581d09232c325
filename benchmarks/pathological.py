"""Time ``opdoc check`` on inputs that are made to hurt, each at one size and at four times that.

    python benchmarks/pathological.py [PART_OF_A_NAME ...]

Growth is the ratio of the two CPU times, less the cost of starting: 4 is linear, 16 quadratic.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from sphinxext_opdoc.files.limits import LARGEST_FILE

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
        200,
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
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        refusals = [line for line in output if "not checked: " in line or "Traceback" in line]
    cause = refusals[0].split("not checked: ")[-1].strip()[:70] if refusals else ""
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
