"""Compare the docstrings that opdoc works out from source with those that an import shows.

    python benchmarks/attached.py torch numpy [-v]

The packages must be installed. Only blank space at either end of a text may differ. A text with a
part that opdoc could not work out counts as a miss, as does one that it skipped.
"""

import argparse
import importlib
import pkgutil
import re
from collections import Counter
from pathlib import Path

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.omissions import Skip
from sphinxext_opdoc.readers.python.attached.reader import ModuleReader
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.sources import Sources

SIGN = re.compile(rb"(?i)(?:\b|_|new)doc\w*\(|\n@[\w.]*doc|__doc__ \+?=")


def attachments(package):
    """Read the files that have the word "doc" before a bracket or a sign of assignment."""
    reader = ModuleReader(SourceFiles(Sources(Store())))
    for path in sorted(Path(importlib.import_module(package).__file__).parent.rglob("*.py")):
        if {"tests", "testing"}.isdisjoint(path.parts) and SIGN.search(path.read_bytes()):
            file = reader.files.get(path)
            yield from reader.attached.of(file) if file else ()


def outcome(found):
    if isinstance(found, Skip):
        return "counted as skipped"
    if found.has_gaps:
        return "counted as checked in part"
    try:
        doc = pkgutil.resolve_name(found.name).__doc__ or ""
    except (ImportError, AttributeError):
        return "no such object"
    if found.stated:  # CPython takes it off most objects' docstrings, and not off a heap type's.
        doc = doc.removeprefix(f"{found.stated}\n--\n")
    return "equal" if doc.strip() == found.text.value.strip() else "different"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("packages", nargs="+")
    parser.add_argument("-v", "--verbose", action="store_true", help="name those that miss")
    options = parser.parse_args()
    for package in options.packages:
        outcomes = [(outcome(found), found.name) for found in attachments(package)]
        counts = Counter(result for result, _ in outcomes)
        for result, name in sorted(outcomes) if options.verbose else ():
            if result != "equal":
                print(f"  {result}: {name}")
        share = counts["equal"] / len(outcomes)
        print(f"{package}: {share:.1%} of {len(outcomes)} are equal; {dict(counts)}")


if __name__ == "__main__":
    main()
