"""Read the bindings of a set of C++ files."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import PurePath

from sphinxext_opdoc.model.finding import Finding, unreadable
from sphinxext_opdoc.model.omissions import Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.cpp.bindings.binding import Binding, BindingReader
from sphinxext_opdoc.readers.cpp.bindings.code import Code
from sphinxext_opdoc.readers.cpp.bindings.operators import operators_of
from sphinxext_opdoc.readers.cpp.bindings.scan import (
    CLASS_TEMPLATES,
    METHODS,
    MODULE_MACROS,
    Scanner,
)
from sphinxext_opdoc.readers.cpp.bindings.scopes import Links
from sphinxext_opdoc.readers.cpp.bindings.texts import Texts
from sphinxext_opdoc.readers.cpp.macros import Macros, MalformedError
from sphinxext_opdoc.readers.cpp.summary import CppSummary
from sphinxext_opdoc.readers.cpp.tokens import CppFile

_BINDING_WORDS = {*METHODS, *CLASS_TEMPLATES, *MODULE_MACROS, "arg", "arg_v", "_a", "kw_only"}


def read_bindings(
    files: Mapping[CppFile, CppSummary], macros: Macros
) -> Iterator[Operator | Skip | Finding]:
    bindings = []
    for found in find_bindings(files, macros):
        if isinstance(found, Binding):
            bindings.append(found)
        else:
            yield found
    yield from operators_of(bindings)


def find_bindings(
    files: Mapping[CppFile, CppSummary], macros: Macros
) -> Iterator[Binding | Skip | Finding]:
    """Give every overload of every name, with or without a docstring."""
    # The libraries' own macros, where a project carries a copy of them, stay as they are.
    wrappers = {
        n for n in macros.wrapping(_BINDING_WORDS) if not n.startswith(("PYBIND11_", "NB_"))
    }
    links = Links()
    scanners = []
    for file in (file for file, summary in files.items() if summary.binds):
        try:
            scanner = Scanner(Code(file, macros, wrappers), links)
            scanner.scan()
        except MalformedError as error:
            yield unreadable(PurePath(file.path).name, Place(file.path), str(error))
        else:
            scanners.append(scanner)
    reader = BindingReader(links, Texts(files))
    for scanner in scanners:
        for site in scanner.sites:
            code = site.code
            try:
                if site.opening not in code.partner:
                    raise MalformedError("its bracket is never closed")
                if site.arguments:
                    yield reader.read(site, scanner.functions)
            except MalformedError as error:
                label = code.words[site.opening + 1].strip('"')[:60] or code.words[site.head]
                yield unreadable(label, code.file.place(code.written(site.head).start), str(error))
