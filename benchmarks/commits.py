"""Check consecutive commits, each against its parent: python benchmarks/commits.py CLONE FROM

It prints each ``outdated-name`` warning and each edit of ``--fix`` for reading. A line counts as
mended later if the clone's last commit no longer has it anywhere.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

KINDS = ("*.py", "*.pyi", "*.rst", "*.md", "*.ipynb", "*.toml", ".gitignore")


def run(tree, *command):
    return subprocess.run(command, cwd=tree, capture_output=True, text=True, check=False)


def check(tree, *arguments):
    opdoc = Path(sys.executable).with_name("opdoc")
    done = run(tree, opdoc, "check", "--since", "HEAD^", *arguments)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return done.stdout


def replay(tree, commit, last, flags):
    run(tree, "git", "checkout", "-q", commit).check_returncode()
    findings = json.loads(check(tree, "--format=json", *flags))["findings"]
    outdated = [one for one in findings if one["rule"] == "outdated-name"]
    counts = Counter(commits=1, stopped=bool(findings), stopped_by_a_name=bool(outdated))
    for one in outdated:
        line = (tree / one["path"]).read_text(encoding="utf-8").split("\n")[one["line"] - 1].strip()
        is_mended = run(tree, "git", "grep", "-qF", "-e", line, last).returncode == 1
        counts.update(outdated=1, mended_later=is_mended)
        print(f"{commit[:9]} {one['path']}:{one['line']}: {one['message']}\n    {line}")
    if any(one["fixable"] for one in outdated):
        print(check(tree, "--diff", "--select=outdated-name"))
    return counts + Counter(warnings=len(findings))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("start", metavar="FROM", help="the date of the first commit")
    parser.add_argument("--count", type=int, default=200)
    options, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch)
        run(tree, "git", "clone", "-qns", options.clone.resolve(), ".").check_returncode()
        run(tree, "git", "sparse-checkout", "set", "--no-cone", *KINDS).check_returncode()
        history = ["git", "rev-list", "--first-parent", "--reverse", f"--since={options.start}"]
        commits = run(tree, *history, "HEAD").stdout.split()
        chosen = commits[: options.count]
        counts = sum((replay(tree, commit, commits[-1], flags) for commit in chosen), Counter())
    print(dict(counts))


if __name__ == "__main__":
    main()
