"""Read every registered operator of a set of C++ files."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from sphinxext_opdoc.model.finding import Finding, describe_error, unreadable
from sphinxext_opdoc.model.operator import Reading
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.cpp.chains import Chain, ChainFinder
from sphinxext_opdoc.readers.cpp.dialects import DIALECTS
from sphinxext_opdoc.readers.cpp.macros import Macros
from sphinxext_opdoc.readers.cpp.tokens import CppFile
from sphinxext_opdoc.readers.files import Overlay, decode, read_bytes

_OPENERS = {name: methods for dialect in DIALECTS for name, methods in dialect.openers.items()}


def read_registries(paths: Iterable[Path], overlay: Overlay | None = None) -> Reading:
    """Read the files together, since macros, structs and registrations cross between them."""
    reading = Reading()
    files = []
    for path in sorted(paths):
        try:
            files.append(CppFile(str(path), decode(path, read_bytes(path, overlay))))
        except (OSError, ValueError) as error:
            reading.unreadable.append(
                unreadable(path.name, Place(str(path)), describe_error(error))
            )
    finder = ChainFinder(Macros(files), _OPENERS)
    chains = []
    for file in files:
        for found in finder.find(file):
            if isinstance(found, Chain):
                chains.append(found)
            else:
                origin = found.origin
                reading.unreadable.append(unreadable(origin.text, origin.place, found.cause))
    for dialect in DIALECTS:
        own = [chain for chain in chains if chain.opener.name.text in dialect.openers]
        for result in dialect.read(own):
            if isinstance(result, Finding):
                reading.unreadable.append(result)
            else:
                reading.add([result])
    return reading
