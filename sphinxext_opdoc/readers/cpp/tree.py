"""Read every registered operator of a set of C++ files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from sphinxext_opdoc.model.finding import Finding, unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.cpp.chain_finder import ChainFinder
from sphinxext_opdoc.readers.cpp.chains import Chain
from sphinxext_opdoc.readers.cpp.dialects import DIALECTS
from sphinxext_opdoc.readers.cpp.macros import Macros
from sphinxext_opdoc.readers.cpp.schemas import reader as schemas
from sphinxext_opdoc.readers.cpp.summary import CppSummary
from sphinxext_opdoc.readers.cpp.tokens import CppFile
from sphinxext_opdoc.readers.cpp.undefined_macros import UndefinedMacro
from sphinxext_opdoc.readers.sources import Failure, Sources

_OPENERS = {name: methods for dialect in DIALECTS for name, methods in dialect.openers.items()}
_CLOSERS = {name for dialect in DIALECTS for name in dialect.closers}
_CLASSES = {name for dialect in DIALECTS for name in dialect.classes}


def read_registries(sources: Sources, paths: Iterable[Path]) -> Reading:
    """Read the files together, since macros, structs and registrations cross between them."""
    reading = Reading()
    files = summarise_files(sources, paths, reading)
    macros = Macros(files)
    finder = ChainFinder(macros, _OPENERS | schemas.OPENERS, _CLOSERS, _CLASSES)
    chains, undefined = [], []
    for file, summary in files.items():
        for found in finder.find(file) if finder.may_start(file, summary) else ():
            if isinstance(found, Chain):
                chains.append(found)
            elif isinstance(found, UndefinedMacro):
                undefined.append(found)
            else:
                reading.add([unreadable(found.origin.text, found.origin.place, found.cause)])
    reading.add(_omissions(undefined))
    for dialect in DIALECTS:
        reading.add(dialect.read([c for c in chains if c.opener.name.text in dialect.openers]))
    of_schemas = [chain for chain in chains if chain.opener.name.text in schemas.OPENERS]
    reading.add(schemas.read_schemas(of_schemas, files, macros))
    if any(summary.binds for summary in files.values()):
        from sphinxext_opdoc.readers.cpp.bindings.reader import read_bindings

        reading.add(read_bindings(files, macros))
    return reading


def summarise_files(
    sources: Sources, paths: Iterable[Path], reading: Reading
) -> dict[CppFile, CppSummary]:
    """Give the files that can be read, and tell `reading` of the others."""
    files: dict[CppFile, CppSummary] = {}
    for path in sorted(paths):
        summary = sources.summary(str(path))
        if isinstance(summary, Failure):
            reading.add([unreadable(path.name, Place(str(path)), summary.cause)])
        else:
            files[CppFile(str(path), partial(sources.text, path))] = summary
    return files


def _omissions(undefined: list[UndefinedMacro]) -> Iterator[Skip | Finding]:
    """Warn once for each file and macro that is surely a wrapper, and count the other uses."""
    reported = set()
    for origin, macro, written, certain in undefined:
        if certain and (origin.file, macro) not in reported:
            reported.add((origin.file, macro))
            cause = f"{macro} is defined in none of the files read; name its folder too"
            yield unreadable(written, origin.place, cause)
        else:
            yield Skip(written, Reason.UNDEFINED_MACRO, macro, origin.file.path)
