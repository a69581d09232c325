"""Run both readers over installed packages, and list every traceback and `unreadable` finding.

    python benchmarks/survey.py numpy scipy pandas stdlib

The second reader imports each package. `stdlib` stands for the standard library.
"""

import importlib.util
import json
import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

# Importing these opens a window or a browser, prints a poem, or runs tests.
NOT_TO_IMPORT = {"antigravity", "idlelib", "test", "this", "turtledemo"}
INTERNAL_ERROR = re.compile(r"(opdoc|the rule \S+) raised")


def targets(name):
    if name != "stdlib":
        return importlib.util.find_spec(name).submodule_search_locations, [name]
    public = sorted(name for name in sys.stdlib_module_names - NOT_TO_IMPORT if name[0] != "_")
    root = Path(sysconfig.get_path("stdlib"))
    paths = [path for name in public for path in (root / name, root / f"{name}.py")]
    return [p for p in paths if p.exists()], list(filter(importlib.util.find_spec, public))


def run(label, arguments):
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        command = ["opdoc", "check", "--no-cache", "--format=json", f"--output={report}"]
        done = subprocess.run([*command, *arguments], cwd=scratch, capture_output=True, text=True)
        if not report.exists():
            print(f"{label}: FAILED\n{done.stderr[-2000:]}", flush=True)
            return False
        findings = json.loads(report.read_text())["findings"]
    refusals = [finding["message"] for finding in findings if finding["rule"] == "unreadable"]
    counts = re.findall(r"\d+ (?:operators? checked|skipped|findings?)", done.stderr)[:3]
    print(f"{label}: {', '.join(counts)}", *refusals, sep="\n  ", flush=True)
    return "Traceback" not in done.stderr and not any(map(INTERNAL_ERROR.search, refusals))


def main():
    results = []
    for name in sys.argv[1:]:
        paths, modules = targets(name)
        results += [run(f"{name}, source", paths), run(f"{name}, live", ["--import", *modules])]
    print(f"{sum(results)} of {len(results)} runs had no traceback or internal error")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
