"""Read every registered operator of a set of C++ files."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from sphinxext_opdoc.model.finding import unreadable
from sphinxext_opdoc.model.operator import Reading
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.cpp.chains import Chain, ChainFinder
from sphinxext_opdoc.readers.cpp.dialects import DIALECTS
from sphinxext_opdoc.readers.cpp.macros import Macros
from sphinxext_opdoc.readers.cpp.summary import CppSummary
from sphinxext_opdoc.readers.cpp.tokens import CppFile
from sphinxext_opdoc.readers.sources import Failure, Sources

_OPENERS = {name: methods for dialect in DIALECTS for name, methods in dialect.openers.items()}


def read_registries(sources: Sources, paths: Iterable[Path]) -> Reading:
    """Read the files together, since macros, structs and registrations cross between them."""
    reading = Reading()
    files: dict[CppFile, CppSummary] = {}
    for path in sorted(paths):
        summary = sources.summary(str(path))
        if isinstance(summary, Failure):
            reading.add([unreadable(path.name, Place(str(path)), summary.cause)])
        else:
            files[CppFile(str(path), partial(sources.text, path))] = summary
    finder = ChainFinder(Macros(files), _OPENERS)
    chains = []
    for file, summary in files.items():
        for found in finder.find(file) if finder.may_start(summary.capitalised) else ():
            if isinstance(found, Chain):
                chains.append(found)
            else:
                reading.add([unreadable(found.origin.text, found.origin.place, found.cause)])
    for dialect in DIALECTS:
        reading.add(dialect.read([c for c in chains if c.opener.name.text in dialect.openers]))
    return reading
