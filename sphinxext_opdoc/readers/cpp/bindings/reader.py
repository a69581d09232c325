"""Read the bindings of a set of C++ files."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import PurePath

from sphinxext_opdoc.files.limits import MOST_MACRO_CHARACTERS
from sphinxext_opdoc.model.finding import Finding, unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.cpp.bindings.binding import LONGEST_LABEL, Binding, BindingReader
from sphinxext_opdoc.readers.cpp.bindings.code import Code
from sphinxext_opdoc.readers.cpp.bindings.operators import operators_of
from sphinxext_opdoc.readers.cpp.bindings.scan import (
    CLASS_TEMPLATES,
    METHODS,
    MODULE_MACROS,
    Scanner,
    Site,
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
    found = list(find_bindings(files, macros))
    yield from (one for one in found if not isinstance(one, Binding))
    yield from operators_of([one for one in found if isinstance(one, Binding)])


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
            scanners.append((file.path, scanner))
    reader = BindingReader(links, Texts(files))
    for path, scanner in scanners:
        for found in _bindings_of(scanner, reader):
            yield found._replace(path=path) if isinstance(found, Skip) else found


def _bindings_of(scanner: Scanner, reader: BindingReader) -> Iterator[Binding | Skip | Finding]:
    room = MOST_MACRO_CHARACTERS  # Constants multiply a text as macros do.
    unclosed = [site for site in scanner.sites if site.opening not in site.code.partner]
    if unclosed:  # One is told, and the others are counted.
        yield _failure(unclosed[-1], "its bracket is never closed")
    yield from (Skip(_label(site), Reason.UNREAD_REGISTRATION) for site in unclosed[:-1])
    for site in (site for site in scanner.sites if site.arguments):
        try:
            found = reader.read(site, scanner.functions)
        except MalformedError as error:
            yield _failure(site, str(error))
            continue
        if isinstance(found, Binding):
            room -= sum(len(text.value) for text in (found.doc, *found.stated) if text)
        if room < 0:
            limit = f"{MOST_MACRO_CHARACTERS:,} characters"
            yield _failure(site, f"from here on, the docstrings of this file come to over {limit}")
            return
        yield found


def _failure(site: Site, cause: str) -> Finding:
    return unreadable(_label(site), site.code.file.place(site.code.written(site.head).start), cause)


def _label(site: Site) -> str:
    words = site.code.words
    return words[site.opening + 1].strip('"')[:LONGEST_LABEL] or words[site.head]
