#!/usr/bin/env python3
"""Write a manifest for renames.py: commits that carry a rename into docstrings or pages."""

import argparse
import ast
import json
import re
import subprocess
from pathlib import Path

HUNK = re.compile(r"^@@ -(\d+)\S* \+(\d+).*\n((?:-.*\n)+)((?:\+.*\n)+)", re.MULTILINE)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
MOST_FILES = 30


def git(clone, *arguments):
    command = ["git", "-C", str(clone), *arguments]
    return subprocess.run(command, capture_output=True, check=False).stdout.decode(errors="replace")


def exchanges(patch):
    """Give the lines in which one word took the place of another, and nothing else changed."""
    for was, line, removed, added in HUNK.findall(patch):
        pairs = zip(removed.split("\n"), added.split("\n"), strict=False)
        for offset, lines in enumerate(pairs if removed.count("\n") == added.count("\n") else ()):
            old, new = (re.findall(r"\w+|\W", one[1:]) for one in lines)
            differing = {pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]}
            if len(old) == len(new) and len(differing) == 1:
                yield int(was) + offset, int(line) + offset, *differing.pop()


def read_module(source):
    """Give the lines of its docstrings, and where it defines each name."""
    documented, defined = set(), {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (*DEFINITIONS, ast.Module)) and ast.get_docstring(node):
            documented.update(range(node.body[0].lineno, node.body[0].end_lineno + 1))
        if isinstance(node, DEFINITIONS):
            defined[node.lineno, node.name] = "definition"
        elif isinstance(node, ast.arg):
            defined[node.lineno, node.arg] = "parameter"
    return documented, defined


def places_in(clone, commit, patch, package):
    files = re.split(r"^\+\+\+ b/(.*)\n", patch, flags=re.MULTILINE)[1:]
    found = {
        path: list(exchanges(text)) for path, text in zip(files[::2], files[1::2], strict=True)
    }
    renamed, places = {}, []
    for path, some in found.items() if len(found) <= MOST_FILES else ():
        is_module = path.endswith(".py")
        if not some or (is_module and not path.startswith(f"{package}/")) or "CHANGE" in path:
            continue
        documented, defined = read_module(git(clone, "show", f"{commit}:{path}") * is_module)
        for was, line, old, new in some:
            if (line, new) in defined:
                renamed[old, new] = defined[line, new]
            elif line in documented or not is_module:
                place = {"path": path, "line": line, "was": was, "old": old, "new": new}
                places.append(place | {"where": "docstring" if is_module else "page"})
    return [
        one | {"kind": kind} for one in places if (kind := renamed.get((one["old"], one["new"])))
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("repo", help="as owner/name")
    parser.add_argument("package")
    options = parser.parse_args()
    kinds = ["--", f"{options.package}/*.py", "*.rst", "*.md"]
    log = git(options.clone, "log", "--first-parent", "-p", "-U0", "--format=%x00%H %P", *kinds)
    for patch in log.split("\0")[1:]:
        commit, *parents = patch.partition("\n")[0].split()
        try:
            places = places_in(options.clone, commit, patch, options.package)
        except SyntaxError:
            continue
        if places and parents:
            case = {"repo": options.repo, "package": options.package, "commit": parents[0]}
            print(json.dumps(case | {"changed_by": commit, "places": places}))


if __name__ == "__main__":
    main()
