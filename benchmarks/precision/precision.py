"""Report precision by rule from findings that have been read, and list those that have not.

    python benchmarks/precision/precision.py FOLDER [FOLDER ...] [--renderer napoleon] [--draw 30]

Each FOLDER is a package or a C++ tree. Its warnings are matched with `verdicts.jsonl` by package,
operator, rule and subject. The verdicts are model-labelled: each finding was read against its
source. To add one, append the line that --draw prints, with "true" set to true or false.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

VERDICTS = Path(__file__).with_name("verdicts.jsonl")
KEY = ("package", "op", "rule", "subject")


def warnings_in(folder, renderer):
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "pyproject.toml").write_text(f"[tool.opdoc]\nrenderer = '{renderer}'\n")
        command = [sys.executable, "-m", "sphinxext_opdoc", "check", "--format=json", folder]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    for finding in json.loads(done.stdout)["findings"]:
        place = f"{Path(finding['path']).relative_to(folder).as_posix()}:{finding['line']}"
        yield {**finding, "package": folder.name, "place": place}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--renderer", default="numpydoc")
    parser.add_argument("--draw", type=int, default=5, help="unread warnings to list, by rule")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    rows = map(json.loads, VERDICTS.read_text(encoding="utf-8").splitlines())
    verdicts = {tuple(row[name] for name in KEY): row["true"] for row in rows}
    read, unread = defaultdict(list), defaultdict(list)
    for folder in options.folders:
        for finding in warnings_in(folder.resolve(), options.renderer):
            key = tuple(finding[name] for name in KEY)
            if key in verdicts:
                read[finding["rule"]].append(verdicts[key])
            else:
                unread[finding["rule"]].append(finding)

    rng = random.Random(options.seed)
    for _, findings in sorted(unread.items()):
        for finding in rng.sample(findings, min(options.draw, len(findings))):
            print(finding["message"])
            print(json.dumps({name: finding[name] for name in (*KEY, "place")} | {"true": None}))
    print(f"\n{'rule':<26}{'true':>6}{'read':>6}{'unread':>8}")
    for rule in sorted({*read, *unread}):
        print(f"{rule:<26}{sum(read[rule]):>6}{len(read[rule]):>6}{len(unread[rule]):>8}")


if __name__ == "__main__":
    main()
