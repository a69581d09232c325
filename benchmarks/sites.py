"""Build an API site of installed modules with and without opdoc, and compare the wall times.

    python benchmarks/sites.py FOLDER tvm.relax.op tvm.relax.op.nn tvm.topi tvm.topi.nn

The two HTML builds take turns, each from nothing. opdoc's share is the difference of their medians
over the median with it. The warnings go to FOLDER/with.txt and FOLDER/without.txt.
"""

import argparse
import compileall
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import sphinxext_opdoc

RENDERERS = {"numpydoc": "numpydoc", "napoleon": "sphinx.ext.napoleon"}


def write_site(folder, modules):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "conf.py").write_text("numpydoc_show_class_members = False\n")
    (folder / "index.rst").write_text("API\n===\n\n.. toctree::\n   :glob:\n\n   *\n")
    for module in modules:
        (folder / f"{module}.rst").write_text(
            f"{module}\n{'=' * len(module)}\n\n"
            f".. automodule:: {module}\n   :members:\n   :imported-members:\n"
        )


def build(folder, extensions, warnings):
    """Give the seconds that it took, and what it printed."""
    shutil.rmtree(folder / "_build", ignore_errors=True)
    options = ["-D", f"extensions={','.join(extensions)}", "-w", warnings]
    command = [sys.executable, "-m", "sphinx", *options, folder, folder / "_build"]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr[-3000:])
    return time.perf_counter() - start, done.stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("modules", nargs="+")
    parser.add_argument("--renderer", choices=RENDERERS, default="numpydoc")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    folder = options.folder.resolve()
    write_site(folder, options.modules)
    compileall.compile_dir(Path(sphinxext_opdoc.__file__).parent, quiet=1)  # As pip does.
    others = ["sphinx.ext.autodoc", RENDERERS[options.renderer]]
    rounds = []
    for _ in range(options.rounds):
        without, _ = build(folder, others, folder / "without.txt")
        total, printed = build(folder, [*others, "sphinxext_opdoc"], folder / "with.txt")
        print(f"{total:.2f} s with, {without:.2f} s without", flush=True)
        rounds.append((total, without))

    print(*re.findall(r"^opdoc: .*", printed, re.MULTILINE), sep="\n")
    warnings = (folder / "with.txt").read_text(encoding="utf-8")
    rules = Counter(re.findall(r"\[opdoc\.([\w-]+)\]", warnings))
    print(", ".join(f"{rule} {count}" for rule, count in rules.most_common()))
    total, without = map(statistics.median, zip(*rounds, strict=True))
    print(f"{total:.1f} s with opdoc and {without:.1f} s without: {1 - without / total:.1%}")


if __name__ == "__main__":
    main()
