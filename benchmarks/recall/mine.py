#!/usr/bin/env python3
"""Draw docstring-only commits from any clone, and count those that opdoc would have asked for.

No labels are needed: a commit counts when a warning at its changed lines is gone after it. Many
such commits only reword or add text, so the share is lower than that of real faults.
"""

from __future__ import annotations

import argparse
import ast
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from replay import NEAR, check_out
from score import Checker, CheckFailedError, Record, locate

MOST_FILES = 3
MOST_LINES = 12
NOT_LIBRARY = re.compile(
    r"(^|/)(tests?|docs?|examples?|benchmarks?)/|(^|/)test_|_test\.py$|^[^/]*$"
)
HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))?", re.MULTILINE)


class Commit(NamedTuple):
    repo: str
    name: str
    paths: list[str]


def small_commits(checker: Checker, repo: str, since: str) -> Iterator[Commit]:
    """Find commits that speak of docs or typos, and edit few lines of few library files."""
    log = checker.git(
        repo, "log", "--no-merges", "--no-renames", f"--since={since}", "-i", "-E",
        "--grep=doc|typo", "--numstat", "--format=%x00%H", "--", "*.py",
    )  # fmt: skip
    for entry in log.decode(errors="replace").split("\0")[1:]:
        name, *rows = filter(None, entry.splitlines())
        edits = [row.split("\t") for row in rows]
        edits = [edit for edit in edits if not NOT_LIBRARY.search(edit[2])]
        lines = sum(max(int(added), int(removed)) for added, removed, _ in edits)
        if 0 < len(edits) <= MOST_FILES and lines <= MOST_LINES:
            yield Commit(repo, name, [path for *_, path in edits])


def code_and_docs(source: bytes) -> tuple[str, list[str]]:
    tree, docs = ast.parse(source), []
    for node in ast.walk(tree):
        documented = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
        if isinstance(node, documented) and (doc := ast.get_docstring(node, clean=False)):
            docs.append(doc)
            node.body[0].value.value = ""
    return ast.dump(tree), docs


def edits_only_docstrings(checker: Checker, commit: Commit) -> bool:
    try:
        pairs = [
            [
                code_and_docs(checker.git(commit.repo, "show", f"{name}:{path}"))
                for name in (f"{commit.name}^", commit.name)
            ]
            for path in commit.paths
        ]
    except (SyntaxError, subprocess.CalledProcessError):
        return False
    return all(old[0] == new[0] for old, new in pairs) and any(old != new for old, new in pairs)


def warnings_at(checker: Checker, commit: Commit, name: str) -> list[Record]:
    packages = {PurePosixPath(path).parts[0]: path for path in commit.paths}
    with tempfile.TemporaryDirectory() as scratch:
        for path in packages.values():
            check_out(checker, {"repo": commit.repo, "path": path}, name, Path(scratch))
        return checker.run(["--no-cache", *commit.paths], Path(scratch))


def is_at_change(checker: Checker, commit: Commit, finding: Record) -> bool:
    diff = checker.git(commit.repo, "show", "-U0", "--format=", commit.name, "--", finding["path"])
    return any(
        int(first) - NEAR <= finding["line"] < int(first) + max(int(count or 1), 1) + NEAR
        for first, count in HUNK.findall(diff.decode(errors="replace"))
    )


def rules_that_asked(checker: Checker, anywhere: bool, commit: Commit) -> set[str] | None:
    """Name the rules whose warnings the commit removed, or None if it could not be checked."""
    try:
        before = warnings_at(checker, commit, f"{commit.name}^")
        pointing = [f for f in before if anywhere or is_at_change(checker, commit, f)]
        after = warnings_at(checker, commit, commit.name) if pointing else []
    except (CheckFailedError, OSError, subprocess.CalledProcessError):
        return None

    def key(finding: Record) -> tuple[str, ...]:
        return finding["op"], finding["rule"], finding["subject"]

    gone = Counter(map(key, before)) - Counter(map(key, after))
    return {finding["rule"] for finding in pointing if gone[key(finding)]}


def draw(checker: Checker, repo: str, options: argparse.Namespace) -> list[Commit]:
    commits = list(small_commits(checker, repo, options.since))
    rows = options.without.read_text(encoding="utf-8").splitlines() if options.without else []
    known = {json.loads(row)["fixed_by"] for row in rows}
    random.Random(options.seed).shuffle(commits)
    drawn: list[Commit] = []
    for commit in commits:
        if len(drawn) == options.draw:
            break
        if commit.name not in known and edits_only_docstrings(checker, commit):
            drawn.append(commit)
    return drawn


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="+", type=Path)
    parser.add_argument("--opdoc", action="append", help="a command to score; repeat to compare")
    parser.add_argument("--since", default="2020-01-01")
    parser.add_argument("--draw", type=int, help="commits from each clone (default: all)")
    parser.add_argument("--without", type=Path, help="a manifest whose fixes are not drawn")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--anywhere", action="store_true", help="for checkers that point at the definition's line"
    )
    parser.add_argument("--misses", action="store_true", help="list the commits not asked for")
    parser.add_argument("--list", action="store_true", help="only list the commits drawn")
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # Old sources have invalid escapes.

    commands = options.opdoc or ["opdoc"]
    for clone in map(Path.absolute, options.clones):
        commits = draw(Checker((), clone.parent, hints=False), clone.name, options)
        if options.list:
            print(*(f"{clone.name} {commit.name}" for commit in commits), sep="\n")
            continue
        for command in commands:
            checker = Checker(locate(parser, command), clone.parent, hints=False)
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                results = list(
                    pool.map(partial(rules_that_asked, checker, options.anywhere), commits)
                )
            for commit, rules in zip(commits, results, strict=True):
                if options.misses and not rules:
                    print(clone.name, commit.name, "not run" if rules is None else "missed")
            by_rule = Counter(rule for rules in results for rule in rules or ())
            print(
                f"{clone.name}, {command}: asked for {sum(map(bool, results))} of {len(commits)}, "
                f"not run {results.count(None)}",
                dict(by_rule.most_common()),
                flush=True,
            )
    return 0


if __name__ == "__main__":
    sys.exit(main())
