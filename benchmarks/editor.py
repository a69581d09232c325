"""Time the language server's answer to an edit, through its standard input and output (Linux).

    pip install apache-tvm
    python benchmarks/editor.py path/to/site-packages/tvm

It takes each Python file of about 2,000 lines. Each edit plants a misspelling in another
docstring and moves every line of the file. The time runs from sending the edit to receiving the
diagnostics, which must include the misspelling. Nothing is written.
"""

import argparse
import ast
import os
import random
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "server"))

from editor_client import Editor

LIMIT_MS = 200
SLIP = "recieved"


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def summary_lines(text):
    """Give the numbers, from 0, of the lines on which a function's summary ends with a stop."""
    lines = text.split("\n")
    functions = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FunctionDef))
    firsts = (node.body[0].lineno - 1 for node in functions if ast.get_docstring(node))
    return [number for number in firsts if lines[number].endswith((".", '."""'))]


def measure(editor, path, edits):
    """Give the milliseconds to open it, and each edit's wall time and server CPU time."""
    text = path.read_text(encoding="utf-8")
    choose, numbers = random.Random(0).choice, summary_lines(text)
    start = time.perf_counter()
    uri = editor.open(path)
    opening, walls, cpus = (time.perf_counter() - start) * 1000, [], []
    for shift in range(1, edits + 1):
        lines, number = text.split("\n"), choose(numbers)
        head, _, tail = lines[number].rpartition(".")
        lines[number] = f"{head}, as it is {SLIP} in step {shift}.{tail}"
        start, cpu = time.perf_counter(), cpu_seconds(editor.process.pid)
        editor.type(uri, "\n" * shift + "\n".join(lines))
        shown = editor.answer(uri)
        walls.append((time.perf_counter() - start) * 1000)
        cpus.append((cpu_seconds(editor.process.pid) - cpu) * 1000)
        found = [one["range"]["start"]["line"] for one in shown if SLIP in one["message"]]
        assert number + shift in found, f"{path}:{number + 1}: the misspelling was not reported"
    editor.close(uri)
    return opening, walls, cpus


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("package", type=Path)
    parser.add_argument("--edits", type=int, default=21)
    parser.add_argument("--lines", type=int, nargs=2, default=(1700, 2500), metavar="N")
    options = parser.parse_args()
    root, (fewest, most) = options.package.resolve(), options.lines
    texts = {path: path.read_text(encoding="utf-8") for path in sorted(root.rglob("*.py"))}
    sizes = {path: text.count("\n") for path, text in texts.items()}
    paths = [p for p in texts if fewest <= sizes[p] <= most and summary_lines(texts[p])]
    if not paths:
        parser.error(f"{root} has no documented file of that size")
    editor, medians = Editor(root), []
    print(f"{'file':<56} lines   open  median  worst    CPU (ms)")
    try:
        for path in paths:
            opening, walls, cpus = measure(editor, path, options.edits)
            medians.append(statistics.median(walls))
            print(
                f"{path.relative_to(root)!s:<56} {sizes[path]:5} {opening:6.0f} {medians[-1]:7.0f}"
                f" {max(walls):6.0f} {statistics.median(cpus):6.0f}"
            )
        status = Path(f"/proc/{editor.process.pid}/status").read_text()
    finally:
        editor.quit()
    peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    print(f"slowest median: {max(medians):.0f} ms, of {LIMIT_MS} allowed; peak: {peak:.0f} MB")
    return max(medians) >= LIMIT_MS


if __name__ == "__main__":
    sys.exit(main())
