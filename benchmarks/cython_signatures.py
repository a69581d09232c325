"""Compare the signatures read from a package's Cython with those of its compiled objects.

    pip install pyarrow==27.0.0 && python benchmarks/cython_signatures.py pyarrow

The wheel must hold its sources. The compiled objects lead: one that the reader did not find
counts against it. Names, order, kinds and literal defaults must all agree.
"""

import ast
import importlib
import inspect
import sys
from collections import Counter
from pathlib import Path

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.signature import Passing
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.sources import Sources

GOAL = 0.97
KINDS = {
    inspect.Parameter.POSITIONAL_ONLY: Passing.POSITIONAL_ONLY,
    inspect.Parameter.POSITIONAL_OR_KEYWORD: Passing.POSITIONAL,
    inspect.Parameter.VAR_POSITIONAL: Passing.VAR_POSITIONAL,
    inspect.Parameter.KEYWORD_ONLY: Passing.KEYWORD_ONLY,
    inspect.Parameter.VAR_KEYWORD: Passing.VAR_KEYWORD,
}


def compiled_functions(module):
    """Give the module's own functions and methods, less the pickling that Cython adds."""
    classes = [v for v in vars(module).values() if inspect.isclass(v)]
    found = {}
    for holder in (module, *classes):
        for member in vars(holder).values():
            function = getattr(member, "__func__", member)
            if "cython_function" in type(function).__name__:
                is_added = function.__name__.endswith("_cython__") or "__pyx" in function.__name__
                if function.__globals__ is vars(module) and not is_added:
                    found[function.__qualname__] = function
    return found


def agrees(read, live):
    if (read.name, read.passing, not read.default) != (
        live.name,
        KINDS[live.kind],
        live.default is live.empty,
    ):
        return False
    if not (read.default and read.default.literal):
        return True
    try:
        return ast.literal_eval(read.default.text) == live.default
    except ValueError:  # Arithmetic, such as 1 << 20.
        return eval(read.default.text, {}) == live.default


def verdict(parts, qualname, function):
    try:
        live = list(inspect.signature(function).parameters.values())
    except (ValueError, TypeError):
        return "no oracle"
    found = [one.written.signature for file in parts for one in file.named(qualname)]
    if not found:
        return "not found"
    read = found[-1].parameters
    return "agree" if len(read) == len(live) and all(map(agrees, read, live)) else "differ"


def main(package):
    files, counts = SourceFiles(Sources(Store())), Counter()
    for path in sorted(Path(importlib.import_module(package).__path__[0]).resolve().rglob("*.pyx")):
        name = files.packages.module_name(path)
        try:
            module = importlib.import_module(name)
        except ImportError:
            print(f"not built: {name}")
            continue
        file = files.get(path)
        parts = files.parts_of(file) if file else []
        for qualname, function in compiled_functions(module).items():
            counts[outcome := verdict(parts, qualname, function)] += 1
            if outcome != "agree":
                print(f"{outcome}: {name}.{qualname}")
    compared = counts.total() - counts["no oracle"]
    print(f"{counts['agree']} of {compared} signatures agree; {dict(counts)}")
    return 0 if compared and counts["agree"] >= GOAL * compared else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
