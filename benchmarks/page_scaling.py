"""Measure how the processor time for pages grows with their number and their length.

    python benchmarks/page_scaling.py PROJECT FOLDER

FOLDER holds pages, and is named from the project's root. The project is copied, and the folder is
checked once and in ten copies. A page with an ignore comment for each paragraph follows, at two
lengths. The time for an empty page is shown too, so that it can be taken off.
"""

import argparse
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

COLD = [sys.executable, "-m", "sphinxext_opdoc", "check", "--no-cache", "--jobs=1"]
SILENCED = "<!-- opdoc: ignore[typo] -->\nThe kernel is recieved in step {}.\n\n"
COMMENTS = 1000


def seconds(root, target):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([*COLD, target], cwd=root, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def compare(label, empty, once, tenfold):
    print(f"{label}: {once:.2f} s, and {tenfold:.2f} s for ten times as many", end="; ")
    print(f"{tenfold / once:.1f} times, or {(tenfold - empty) / (once - empty):.1f} less the start")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = shutil.copytree(options.project, Path(scratch, "project"))

        def commented(count):
            text = "".join(map(SILENCED.format, range(count)))
            (root / "commented.md").write_text(f"# Steps\n\n{text}", encoding="utf-8")
            return seconds(root, "commented.md")

        empty, once = commented(0), seconds(root, options.folder)
        print(f"An empty page: {empty:.2f} s")
        for number in range(10):
            shutil.copytree(root / options.folder, root / f"copies/copy_{number}" / options.folder)
        compare("Pages", empty, once, seconds(root, "copies"))
        compare("Ignore comments", empty, commented(COMMENTS), commented(COMMENTS * 10))


if __name__ == "__main__":
    main()
