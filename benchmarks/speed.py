"""Time opdoc beside its peers on the Python files of one installed package (Linux).

    pip install apache-tvm pydoclint ruff
    python benchmarks/speed.py path/to/site-packages/tvm

The files are copied, and the tools take turns so that they share the machine's noise. Times are
medians of wall time. Memory is the peak of the summed proportional set size of all processes,
taken in a run of its own because sampling costs time. An edit adds a documented function to the
end of a file picked at random. With --site, sites.py builds the modules named, as in
--site tvm.relax.op tvm.relax.op.nn tvm.topi tvm.topi.nn
"""

import argparse
import contextlib
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

COLD = ["opdoc", "check", "--no-cache", "--jobs", "2"]
WARM = ["opdoc", "check", "--jobs", "2"]
RUFF = ["ruff", "check", "--no-cache", "--isolated", "--preview", "--select", "DOC,D417"]
PYDOCLINT = ["pydoclint", "-q"]
ADDITION = '''

def added_{0}(data):
    """Give the data back."""
    return data
'''
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def seconds(command, folder):
    start = time.perf_counter()
    status = subprocess.run(command, cwd=folder, **QUIET).returncode
    if status not in (0, 1):
        raise SystemExit(f"{' '.join(command)} exited with {status}")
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


def measure(name, folder, rounds, edits):
    times = defaultdict(list)
    seconds([*WARM, name], folder)
    for _ in range(rounds):
        times["cold"].append(seconds([*COLD, name], folder))
        times["pydoclint"].append(seconds([*PYDOCLINT, name], folder))
    files = sorted((folder / name).rglob("*.py"))
    for number, path in enumerate(random.Random(0).choices(files, k=edits)):
        times["ruff"].append(seconds([*RUFF, name], folder))
        times["nothing changed"].append(seconds([*WARM, name], folder))
        path.write_bytes(path.read_bytes() + ADDITION.format(number).encode())
        times["one file edited"].append(seconds([*WARM, name], folder))
    for label, taken in times.items():
        print(f"{label}: {statistics.median(taken):.2f} s ({min(taken):.2f} to {max(taken):.2f})")
    return {label: statistics.median(taken) for label, taken in times.items()}


def row(label, result, target):
    print(f"| {label} | {result} | {target} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    parser.add_argument("--rounds", type=int, default=3, help="of the cold run and pydoclint")
    parser.add_argument("--edits", type=int, default=31, help="and rounds of the quick runs")
    parser.add_argument("--no-scale", action="store_true", help="leave out the ten copies")
    parser.add_argument("--site", nargs="+", default=[], metavar="MODULE", help="build these too")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed tool has its bytecode.
    with tempfile.TemporaryDirectory() as scratch:
        folder, name = Path(scratch), options.package.name
        copy_sources(options.package, folder / name)
        taken = measure(name, folder, options.rounds, options.edits)
        print("\n| Run | Result | Target |\n|---|---|---|")
        speed, memory = taken["pydoclint"] / taken["cold"], megabytes([*COLD, name], folder)
        row("Cold", f"{speed:.1f} times as fast as pydoclint, {memory:.0f} MB", "2.5, 300 MB")
        for label, target in (("nothing changed", 2), ("one file edited", 4)):
            row(label.capitalize(), f"{taken[label] / taken['ruff']:.1f} times ruff's time", target)
        if options.site:
            command = [sys.executable, Path(__file__).with_name("sites.py"), folder / "site"]
            built = subprocess.check_output([*command, *options.site], text=True)
            row("Share of a Sphinx build", built.splitlines()[-1], "11%")
        if not options.no_scale:
            for number in range(10):
                copy_sources(options.package, folder / f"copies/{number}" / name)
            command = [*COLD, "copies"]
            scale, memory = seconds(command, folder) / taken["cold"], megabytes(command, folder)
            row("Ten copies", f"{scale:.1f} times the time, {memory:.0f} MB", 11)


if __name__ == "__main__":
    main()
