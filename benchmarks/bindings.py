"""Compare the bindings that are read from source with a compiled nanobind module.

    python benchmarks/bindings.py mlx.core path/to/mlx/python/src

Each overload of each compiled function and method counts once. It agrees if a binding of that name
has the same parameters, passed the same way, with defaults on the same ones. A compiled object
echoes `nb::sig`, so there the reader must have read that line, and also as many bound defaults as
the object holds.
"""

import argparse
import ast
import importlib
import inspect
import re
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.signature import Passing
from sphinxext_opdoc.readers.cpp.bindings.binding import Binding
from sphinxext_opdoc.readers.cpp.bindings.reader import find_bindings
from sphinxext_opdoc.readers.cpp.bindings.stated import read_stated
from sphinxext_opdoc.readers.cpp.macros import Macros
from sphinxext_opdoc.readers.cpp.tokens import CppFile
from sphinxext_opdoc.readers.languages import CPP, language_of
from sphinxext_opdoc.readers.sources import Sources

GOAL = 0.97


def from_source(folder):
    sources = Sources(Store())
    paths = [path for path in sorted(folder.resolve().rglob("*")) if language_of(path) is CPP]
    files = {CppFile(str(p), partial(sources.text, p)): sources.summary(str(p)) for p in paths}
    found = defaultdict(list)
    for binding in find_bindings(files, Macros(files)):
        if isinstance(binding, Binding):
            found[binding.name].append(binding)
    return found


def compiled(holder, prefix, seen):
    """Give the name, the signature and the defaults of each overload."""
    for name, member in vars(holder).items():
        home = member.__name__ if inspect.ismodule(member) else getattr(member, "__module__", "")
        is_holder = inspect.ismodule(member) or inspect.isclass(member)
        if type(member).__name__ in ("nb_func", "nb_method"):
            if member.__name__ == name:
                for line, _, defaults in member.__nb_signature__:
                    yield f"{prefix}.{name}", line, defaults
        elif is_holder and member not in seen and home.startswith(seen[0].__name__):
            seen.append(member)
            yield from compiled(member, f"{prefix}.{name}", seen)


def parsed(line):
    """List name, passing and whether it has a default, by Python's own parser."""
    line = re.sub(r"\\=?\d+", "...", line)
    line = re.sub(r"ndarray\[[^]]*\]|\w+(?:::\w+)+", "object", line)  # These are not Python.
    arguments = ast.parse(f"{line}: ...").body[0].args
    positional = [(a.arg, Passing.POSITIONAL_ONLY) for a in arguments.posonlyargs]
    positional += [(a.arg, Passing.POSITIONAL) for a in arguments.args]
    required = len(positional) - len(arguments.defaults)
    found = [(*one, index >= required) for index, one in enumerate(positional)]
    if arguments.vararg:
        found.append((arguments.vararg.arg, Passing.VAR_POSITIONAL, False))
    for one, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        found.append((one.arg, Passing.KEYWORD_ONLY, default is not None))
    if arguments.kwarg:
        found.append((arguments.kwarg.arg, Passing.VAR_KEYWORD, False))
    return [one for one in found if one[0] != "self"]


def agrees(binding, real, defaults):
    stated = read_stated(binding.stated[0]) if binding.stated else None
    signature = stated.line.signature if stated else binding.signature
    if signature is None or len(signature.parameters) != len(real):
        return False
    bound = binding.signature.parameters if binding.signature else ()
    if defaults is not None and len(defaults) != sum(p.default is not None for p in bound):
        return False
    return all(
        (p.name, p.passing, p.default is not None) == one if p.name else one[0].startswith("arg")
        for p, one in zip(signature.parameters, real, strict=True)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module")
    parser.add_argument("source", type=Path)
    options = parser.parse_args()
    module = importlib.import_module(options.module)
    read = from_source(options.source)
    overloads = list(compiled(module, options.module.rpartition(".")[2], [module]))
    agreed = 0
    for name, line, defaults in overloads:
        if any(agrees(binding, parsed(line), defaults) for binding in read[name]):
            agreed += 1
        elif not read[name]:
            print(f"not in the source: {name}")
        else:
            known = any(binding.signature or binding.stated for binding in read[name])
            print(f"{'differs' if known else 'unknown'}: {name}: {line}")
    print(f"{agreed} of {len(overloads)} signatures agree ({agreed / len(overloads):.1%})")
    return 0 if agreed >= GOAL * len(overloads) else 1


if __name__ == "__main__":
    sys.exit(main())
