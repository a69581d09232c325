"""Time opdoc beside its peers on the Python files of one installed package (Linux).

    pip install apache-tvm pydoclint docsig ruff
    python benchmarks/speed.py path/to/site-packages/tvm

The files are copied, and the tools take turns so that they share the machine's noise. Times are
medians of wall time. Memory is the peak of the summed proportional set size of all processes,
taken in a run of its own because sampling costs time.
"""

import argparse
import contextlib
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

PARSE = """
import ast, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.py"):
    ast.parse(path.read_bytes())
"""
COLD = ["opdoc", "check", "--no-cache", "--jobs", "2"]
WARM = ["opdoc", "check", "--jobs", "2"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def commands(name, folder):
    files = [str(path.relative_to(folder)) for path in sorted((folder / name).rglob("*.py"))]
    return {
        "opdoc, cold": [*COLD, name],
        "opdoc, cold, --jobs 1": [*COLD, "--jobs", "1", name],
        "opdoc, warm": [*WARM, name],
        "ruff": ["ruff", "check", "--no-cache", "--isolated", "--preview", "--select=D,DOC", name],
        "ast.parse": [sys.executable, "-c", PARSE, name],
        "pydoclint": ["pydoclint", "--style", "numpy", "--quiet", name],
        "numpydoc lint": ["numpydoc", "lint", *files],
        "docsig": ["docsig", name],
    }


def seconds(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, **QUIET)
    return time.perf_counter() - start


def megabytes(command, folder):
    process = subprocess.Popen(command, cwd=folder, **QUIET)
    peak = 0
    while process.poll() is None:
        with contextlib.suppress(OSError, IndexError):  # It may end while it is being read.
            peak = max(peak, kilobytes_of_family(process.pid))
        time.sleep(0.02)
    return peak / 1024


def kilobytes_of_family(pid):
    own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return own + sum(map(kilobytes_of_family, children))


def copy_sources(package, target):
    for path in package.rglob("*.py"):
        (copy := target / path.relative_to(package)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def side_by_side(name, folder, rounds, only):
    chosen = {k: v for k, v in commands(name, folder).items() if not only or k.startswith(only)}
    seconds([*WARM, name], folder)
    times = defaultdict(list)
    for _ in range(rounds):
        for label, command in chosen.items():
            times[label].append(seconds(command, folder))
    for label, command in chosen.items():
        spread = f"{min(times[label]):.2f} to {max(times[label]):.2f}"
        memory = f", {megabytes(command, folder):.0f} MB" if label.startswith("opdoc") else ""
        print(f"{label}: {statistics.median(times[label]):.2f} s ({spread}){memory}", flush=True)


def one_file_edited(name, folder, edits=15):
    times = []
    for path in random.Random(0).sample(sorted((folder / name).rglob("*.py")), edits):
        path.write_bytes(path.read_bytes() + b"\n# edited\n")
        times.append(seconds([*WARM, name], folder))
    print(f"opdoc, one file edited: {statistics.median(times):.2f} s (worst {max(times):.2f})")


def ten_times(package, folder):
    for number in range(10):
        copy_sources(package, folder / f"copies/{number}" / package.name)
    command = [*COLD, "copies"]
    print(f"opdoc, ten copies: {seconds(command, folder):.2f} s", end="")
    print(f", {megabytes(command, folder):.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", default=[], help="only labels that start like this")
    parser.add_argument("--no-scale", action="store_true", help="leave out the ten copies")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, name = Path(scratch), options.package.name
        copy_sources(options.package, folder / name)
        side_by_side(name, folder, options.rounds, tuple(options.only))
        one_file_edited(name, folder)
        if not options.no_scale:
            ten_times(options.package, folder)


if __name__ == "__main__":
    main()
