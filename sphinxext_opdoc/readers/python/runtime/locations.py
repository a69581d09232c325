"""Find where a live object is defined, and where its docstring is written."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

from sphinxext_opdoc.files.search import Search
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.languages import MODULES, family_of
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.runtime.alignment import align, filled_lines
from sphinxext_opdoc.readers.python.syntax.literals import literal_text

_DISTINCTIVE_LENGTH = 12


class Origin(NamedTuple):
    text: Text
    place: Place
    definition: Definition | None


def wrapping_chain(obj: object) -> list[object]:
    """List an object and what it wraps, outermost first."""
    chain = [obj]
    while len(chain) < 50 and not inspect.isclass(chain[-1]):
        inner = getattr(chain[-1], "__wrapped__", None)
        if inner is None or any(inner is seen for seen in chain):
            break
        chain.append(inner)
    return chain


def file_of(module_name: str) -> Path | None:
    file = getattr(sys.modules.get(module_name), "__file__", None)
    if isinstance(file, str):
        return _real_path(file)
    # The submodules that an extension makes have no file of their own.
    parent = file_of(module_name.rpartition(".")[0]) if "." in module_name else None
    return parent if parent and is_extension(parent) else None


def is_extension(file: Path) -> bool:
    return file.name.endswith(tuple(EXTENSION_SUFFIXES))


@cache
def _real_path(file: str) -> Path:
    return Path(file).resolve()


def _overlap(one: str, other: str) -> bool:
    return not set(filled_lines(one)).isdisjoint(filled_lines(other))


def _sources_near(store: Store, folder: Path) -> Search:
    return Search(store, map(str, sorted([*folder.glob("*.py"), *folder.glob("_*/*.py")])))


class Locator:
    def __init__(self, files: SourceFiles) -> None:
        self._files = files
        self._near = cache(partial(_sources_near, files.store))
        self._lines = lru_cache(maxsize=4)(files.sources.lines)

    def origin(self, obj: object, doc: str, module: str) -> Origin:
        """Place `doc`, the run-time docstring of an object that was reached in `module`."""
        found = [d for link in wrapping_chain(obj)[::-1] if (d := self.definition(link))]
        for candidate in found:
            literal = candidate.written.docstring
            if literal and (doc == literal.value or _overlap(doc, literal.value)):
                place = candidate.written.place
                return Origin(align(doc, literal, place), place, candidate)
        definition = found[0] if found else None
        named = definition is not None and not definition.written.is_local
        home = Path(definition.file.path) if definition and named else file_of(module)
        literal = self._search(doc, home.parent) if home else None
        if definition and (named or not literal):
            place = definition.written.place
        else:
            place = literal.position(0) if literal else Place(str(home or module))
        return Origin(align(doc, literal, place), place, definition)

    def definition(self, obj: object) -> Definition | None:
        if inspect.isclass(obj):
            return self._class_definition(obj)
        code = getattr(obj, "__code__", None)
        if not isinstance(code, CodeType):
            return None
        file = self._files.get(_real_path(code.co_filename))
        found = file.definition_at(code.co_firstlineno) if file else None
        return found if found and found.written.name == code.co_name else None

    def _class_definition(self, cls: type) -> Definition | None:
        path = file_of(cls.__module__)
        file = self._files.get(path) if path and family_of(path) is MODULES else None
        namesakes = file.named(cls.__qualname__) if file else []
        if len(namesakes) == 1:
            return namesakes[0]
        # Defined twice, or its __module__ was rewritten: its methods know where it is.
        for member in vars(cls).values():
            method = self.definition(member) if type(member) is FunctionType else None
            if method and method.owner and method.owner.written.name == cls.__name__:
                return method.owner
        return namesakes[-1] if namesakes else None

    def _search(self, doc: str, folder: Path) -> Text | None:
        """Find the literal that a call such as ``set_doc(obj, "...")`` attached."""
        lines = filled_lines(doc)
        probes = [line for line in lines if len(line) > _DISTINCTIVE_LENGTH and "(" not in line]
        if not probes:
            return None
        probe, wanted = probes[0], set(lines)
        best, best_share = None, 0.6
        for path, content in self._near(folder).contents.items():
            file = self._files.get(path) if probe.encode(errors="replace") in content else None
            for literal in self._literals_holding(probe, file) if file else ():
                own = set(filled_lines(literal.value))
                share = len(own & wanted) / len(own | wanted)
                if share > best_share:
                    best, best_share = literal, share
        return best

    def _literals_holding(self, probe: str, file: SourceFile) -> Iterator[Text]:
        for written in file.summary.definitions:
            if written.docstring and probe in written.docstring.value:
                yield written.docstring
        for value, extent in file.summary.long_strings:
            if probe in value:
                yield literal_text(value, extent, self._lines(file.path), file.path)
