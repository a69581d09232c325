"""Plant faults in the correct docstrings of a package, and count those found.

    python benchmarks/mutations.py skimage [--each 100] [--seed 0]
    python benchmarks/mutations.py --copies PACKAGE_OR_FOLDER [--rounds 3] [--misses]

For each kind, a copy of the package gets one fault in each of some public NumPy-style functions
that draw no finding. The sites are chosen by `ast` and plain patterns, not by opdoc's parser. A
fault counts when its rule reports it on the planted line, or on the heading for a removed entry.

With `--copies`, in Python of any style or in a C++ registry, an operator gets its nearest
sibling's summary, entry or result text, or a word of the sibling's name for its own, or an entry
gets the text of the neighbour above it. A copy counts when its line draws a warning.
"""

import argparse
import ast
import importlib.util
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from planted_copies import measure_copies


@dataclass
class Site:
    """A function whose entries are its parameters. Lines count from 0."""

    path: Path
    node: ast.FunctionDef
    lines: list
    heading: int
    entries: list  # (name, first line, end line)

    def default(self, name):
        given = self.node.args
        values = dict(zip([a.arg for a in given.args][::-1], given.defaults[::-1], strict=False))
        values.update(zip([a.arg for a in given.kwonlyargs], given.kw_defaults, strict=True))
        return values.get(name)


def sites_in(path):
    text = path.read_text(encoding="utf-8")
    lines = text.split("\n")
    for node in ast.parse(text).body:
        if not isinstance(node, ast.FunctionDef) or not ast.get_docstring(node):
            continue
        if node.name.startswith("_"):  # Most slips there are only hints.
            continue
        numbers = range(node.body[0].lineno, node.body[0].end_lineno)
        heading = next((n for n in numbers if lines[n] == "    Parameters"), None)
        if heading is None or node.args.kwarg or node.args.vararg:
            continue
        starts = [n for n in range(heading + 2, numbers.stop) if re.match(r"    \S", lines[n])]
        entries = []
        for start, end in zip(starts, [*starts[1:], numbers.stop - 1], strict=True):
            if not (match := re.fullmatch(r"    (\w+) : .*[^\\]", lines[start])):
                break
            while not lines[end - 1].strip():
                end -= 1
            entries.append((match[1], start, end))
        names = [a.arg for a in (*node.args.args, *node.args.kwonlyargs)]
        if len(names) > 1 and [name for name, _, _ in entries] == names:
            yield Site(path, node, lines, heading, entries)


# Each planter gives (first line, end line, new lines, the offsets from the first line that
# count as right), or None where its fault does not apply.


def drop_entry(site, name, start, end):
    return start, end, [], [site.heading - start]


def rename_entry(site, name, start, end):
    return start, start + 1, [site.lines[start].replace(name, f"old_{name}", 1)], [0]


def repeat_entry(site, name, start, end):
    return start, end, site.lines[start:end] * 2, [end - start]


def swap_entries(site, name, start, end):
    positional = [a.arg for a in site.node.args.args]
    if name in positional[:-1]:
        _, middle, last = site.entries[positional.index(name) + 1]
        swapped = site.lines[middle:last] + site.lines[end:middle] + site.lines[start:end]
        return start, last, swapped, [0, last - end]
    return None


def call_optional(site, name, start, end):
    if site.default(name) is None:
        return start, start + 1, [site.lines[start] + ", optional"], [0]
    return None


def misstate_default(site, name, start, end):
    value = getattr(site.default(name), "value", None)
    if isinstance(value, (int, float)) and "efault" not in "".join(site.lines[start:end]):
        wrong = (not value) if isinstance(value, bool) else value + 7
        return start + 1, start + 1, [f"        Default is {wrong}."], [0]
    return None


def misstate_type(site, name, start, end):
    if isinstance(getattr(site.default(name), "value", None), (int, float)):
        return start, start + 1, [f"    {name} : str, optional"], [0]
    return None


def blank_description(site, name, start, end):
    return start + 1, end, ["        TODO"], [0]


def shorten_underline(site, name, start, end):
    return site.heading + 1, site.heading + 2, ["    -----"], [-1]


def invent_result(site, name, start, end):
    parts = list(ast.walk(site.node))
    returns = any(isinstance(p, (ast.Return, ast.Yield, ast.YieldFrom)) for p in parts)
    if not returns and "Returns" not in ast.get_docstring(site.node):
        last = site.entries[-1][2]
        section = ["", "    Returns", "    -------", "    out : ndarray", "        The result."]
        return last, last, section, [1]
    return None


PLANTERS = {
    "undocumented-param": drop_entry,
    "unknown-param": rename_entry,
    "duplicate-param": repeat_entry,
    "param-order": swap_entries,
    "wrong-optional": call_optional,
    "wrong-default": misstate_default,
    "wrong-type": misstate_type,
    "wrong-returns": invent_result,
    "missing-description": blank_description,
    "section-format": shorten_underline,
}


def check(root):
    command = [sys.executable, "-m", "sphinxext_opdoc", "check", "--format=json", root.name]
    done = subprocess.run(command, cwd=root.parent, capture_output=True, text=True, check=False)
    findings = json.loads(done.stdout)["findings"]
    return {(root.parent / f["path"], f["line"] - 1, f["rule"]) for f in findings}


def measure(root, sites, rule, each, rng):
    planted = []
    for site in rng.sample(sites, len(sites)):
        edits = [edit for entry in site.entries if (edit := PLANTERS[rule](site, *entry))]
        if edits and len(planted) < each:
            planted.append((site, rng.choice(edits)))
    expected = []
    edited = {}
    for site, (start, end, new, offsets) in sorted(planted, key=lambda row: row[1][0]):
        lines = edited.setdefault(site.path, list(site.lines))
        shift = len(lines) - len(site.lines)
        lines[start + shift : end + shift] = new
        expected.append((site, {(site.path, start + shift + o, rule) for o in offsets}))
    for path, lines in edited.items():
        path.write_text("\n".join(lines), encoding="utf-8")
    found = check(root)
    for site, _ in planted:
        site.path.write_text("\n".join(site.lines), encoding="utf-8")
    missed = [site.node.name for site, places in expected if found.isdisjoint(places)]
    print(f"{rule:<22}{len(planted) - len(missed):>4} of {len(planted):<4}", *missed)
    return len(planted) - len(missed), len(planted)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package")
    parser.add_argument("--each", type=int, default=100, help="faults of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--copies", action="store_true", help="plant copied text instead")
    parser.add_argument("--rounds", type=int, default=3, help="how often copies are planted")
    parser.add_argument("--misses", action="store_true", help="print the copies not found")
    options = parser.parse_args()

    source = Path(options.package).resolve()
    if not source.is_dir():
        source = Path(importlib.util.find_spec(options.package).origin).parent
    if options.copies:
        measure_copies(source, options.rounds, random.Random(options.seed), options.misses)
        return
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / source.name
        left_out = shutil.ignore_patterns("tests", "extern*", "*vendor*", "*.so", "*.pyc", "*.h")
        shutil.copytree(source, root, ignore=left_out)
        faulty = {(path, line) for path, line, _ in check(root)}
        sites = [
            site
            for path in sorted(root.rglob("*.py"))
            for site in sites_in(path)
            if faulty.isdisjoint((path, n) for n in range(site.node.lineno, site.node.end_lineno))
        ]
        rng = random.Random(options.seed)
        results = [measure(root, sites, rule, options.each, rng) for rule in PLANTERS]
    found, planted = map(sum, zip(*results, strict=True))
    print(f"found {found} of {planted}: {found / planted:.1%}")


if __name__ == "__main__":
    main()
