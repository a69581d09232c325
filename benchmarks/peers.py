#!/usr/bin/env python3
"""Run other checkers, and print their messages as `opdoc check --format json` would.

    benchmarks/recall/mine.py CLONE --opdoc "benchmarks/peers.py --style google"

This lets the scripts that score opdoc score its peers on the same cases. The peers must be on PATH;
README.md beside this file says how to install them.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

MESSAGE = re.compile(r"^(?P<path>[^:\n]+\.py):(?P<line>\d+):(?:\d+:)? *(?P<text>.+)$", re.MULTILINE)


def commands(style):
    convention = "pep257" if style == "sphinx" else style
    return {
        "ruff": [
            "ruff", "check", "--no-cache", "--isolated", "--preview", "--select=DOC,D417",
            "--output-format=concise", f"--config=lint.pydocstyle.convention='{convention}'",
        ],
        # Its defaults demand one way of stating types and constructors, which few projects share.
        "pydoclint": [
            "pydoclint", "-q", f"--style={style}",
            "--show-filenames-in-every-violation-message=True",
            "--arg-type-hints-in-signature=False", "--arg-type-hints-in-docstring=False",
            "--check-return-types=False", "--check-yield-types=False",
            "--check-class-attributes=False", "--allow-init-docstring=True",
        ],
        # The same demands are left out, with two on layout. It tells the style by itself.
        "pydocfix": [
            "pydocfix", "check", "--output-format=concise", "--no-color",
            "--ignore=PRM102,RTN102,YLD102,CLS001,SUM002,DOC003",
        ],
        "codespell": ["codespell"],
        "typos": ["typos", "--isolated", "--format=brief"],
        "sphinx-lint": ["sphinx-lint", "--jobs=1"],
    }  # fmt: skip


def messages(peer, command, paths):
    done = subprocess.run([*command, *paths], capture_output=True, text=True, check=False)
    found = [
        match
        for match in MESSAGE.finditer(done.stdout + done.stderr)
        if not re.match(r"DOC1(?:0[5-9]|1[01])\b", match["text"])  # Where types are stated.
    ]
    if done.returncode and not MESSAGE.search(done.stdout + done.stderr):
        sys.exit(f"{peer} failed: {done.stderr}")
    for match in found:
        yield {
            "path": str(Path(match["path"])),
            "line": int(match["line"]),
            "op": "",
            "rule": peer,
            "subject": match["text"],
            "message": match["text"],
            "severity": "warning",
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--style", choices=["google", "numpy", "sphinx"], default="google")
    parser.add_argument("--peer", action="append", choices=commands("google"), help="default: all")
    parser.add_argument("--format", choices=["json"])
    parser.add_argument("--no-cache", action="store_true")
    parser.add_argument("command", choices=["check"])
    parser.add_argument("paths", nargs="+")
    options = parser.parse_intermixed_args()

    findings = [
        finding
        for peer, command in commands(options.style).items()
        if peer in (options.peer or [peer])
        for finding in messages(peer, command, options.paths)
    ]
    print(json.dumps({"checked": len(options.paths), "findings": findings}))


if __name__ == "__main__":
    main()
