"""Work out which docstrings a project's code formats, parses or compares."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from sphinxext_opdoc.readers.cython.tokens import statements
from sphinxext_opdoc.readers.cython.translation import translate
from sphinxext_opdoc.readers.languages import CYTHON, READ_ERRORS, language_of
from sphinxext_opdoc.readers.python.syntax.doc_uses import (
    OWN_MODULE,
    READING_WORDS,
    DocUses,
    Reach,
    Use,
)
from sphinxext_opdoc.readers.sources import Sources

#: For a definition's last name, alone or as ``path:name``: the value of each `Use`, whether that
#: reaches the members, and the files whose code has a part in it. Plain data, for the cache.
Exposures = dict[str, set[tuple[int, bool, tuple[str, ...]]]]
#: A callee or base that reads docstrings: its use, whether of members too, and those files.
_Reader = tuple[Use, bool, tuple[str, ...]]

# How many hands a definition is followed through. Names alone soon lead everywhere.
_MOST_STEPS = 4
_TEST = re.compile(r"[/\\]test_\w*\.py$")
_WORD = re.compile(r"\w+")
_SUBCLASS = re.compile(rb"class (\w+)(?:\[[^]]*\])?\(([^:]*)\):")
_DECORATED = re.compile(rb"\n[ \t]*(?:async |c|cp)?(?:def|class)\b[^(:\n]*?(\w+)[ \t]*[(:\[]")
_ONLY_NAMES = re.compile(rb"[ \t]*(?:#|class |def |(?:from|import) (?!.* as )|\w+,\s*$)")


def find_exposures(paths: Iterable[str], sources: Sources) -> Exposures:
    return _Search(paths, sources).run()


class _Search:
    """Only calls are parsed. Decorators and bases are everywhere, and their bytes tell enough."""

    def __init__(self, paths: Iterable[str], sources: Sources) -> None:
        self._sources = sources
        self._contents: dict[str, bytes] = {}
        for path in paths:
            with contextlib.suppress(OSError, ValueError):
                self._contents[path] = sources.store.read(path)
        self._sought = {*READING_WORDS}
        self._consulted: set[str] = set()
        self._exposures: Exposures = {}
        self._callees: dict[str, _Reader] = {}
        self._bases: dict[str, _Reader] = {}
        self._new: set[str] = set()

    def run(self) -> Exposures:
        paths = list(self._contents)
        for path, content in list(self._contents.items()):
            if any(word.encode() in content for word in READING_WORDS):
                self._read(path)
            elif _TEST.search(path):  # It can show no use of a reader that the package lacks.
                del self._contents[path]
        for step in range(_MOST_STEPS):
            readers, self._new = {name: self._callees[name] for name in sorted(self._new)}, set()
            self._sought.update(readers)
            for path in self._contents if readers else ():
                self._follow(path, readers, step)
        self._follow_bases()
        pattern = "|".join(map(re.escape, sorted(self._sought)))
        store = self._sources.store
        store.note_lacking((path for path in paths if path not in self._consulted), pattern)
        for path in self._consulted:
            store.consult(path)
        return self._exposures

    def _read(self, path: str) -> None:
        if uses := self._uses_in(path, READING_WORDS):
            for reach, use in uses.reads():
                self._note(path, reach, (use, False, ()))
            for name, owner in uses.constants():
                wider = self._uses_in(path, [name]) or uses
                if wider.serves_for_more(name) or self._is_imported(name, path):
                    self._note(path, Reach({owner}), (Use.READ, False, ()))

    def _follow(self, path: str, readers: dict[str, _Reader], step: int) -> None:
        content, called = self._contents[path], set()
        for name, start in _occurrences(content, readers):
            self._consulted.add(path)
            line = content[content.rfind(b"\n", 0, start) + 1 : content.find(b"\n", start)]
            if line.lstrip().startswith(b"@") and (defined := _DECORATED.search(content, start)):
                self._note(path, Reach({f"{path}:{defined[1].decode()}"}), readers[name])
            elif not _ONLY_NAMES.match(line):
                called.add(name)
        if not called:
            return

        def handed() -> list[tuple[str, Reach, bool]]:
            uses = self._uses_in(path, called)
            return list(uses.handed_to(called)) if uses else []

        # An edit to any of hundreds of files starts the search anew, but parses only that one.
        calls = self._sources.derived(path, f"calls {step}", sorted(called), handed)
        for name, reach, builds in calls:
            use, members, files = readers[name]
            self._note(path, reach, (Use.FILLED if builds else use, members, files))

    def _follow_bases(self) -> None:
        pending = [*self._callees.items(), *self._bases.items()]
        heirs: dict[str, list[tuple[str, str]]] = {}
        for path, content in self._contents.items() if pending else ():
            for heir, bases in _SUBCLASS.findall(content):
                for base in _WORD.findall(bases.decode(errors="replace")):
                    heirs.setdefault(base, []).append((path, heir.decode()))
        pending.sort(key=lambda row: row[1][:2])
        while pending:  # The gravest use of each base first.
            base, (use, members, files) = pending.pop()
            self._sought.add(base)
            for path, heir in heirs.pop(base, ()):
                self._consulted.add(path)
                self._note(path, Reach({f"{path}:{heir}"}), (use, members, files[:_MOST_STEPS]))
                pending.append((heir, (use, members, files)))

    def _note(self, path: str, reach: Reach, reader: _Reader) -> None:
        use, members, files = reader
        members, files = members or reach.members, (*files, path)
        for name in reach.names | reach.bases:
            own = _module_of(path) if name == OWN_MODULE else name
            self._exposures.setdefault(own, set()).add((use.value, members, files))
        # Methods share their names too freely to be followed beyond the one that reads.
        callees = reach.callees.union(reach.methods if len(files) == 1 else ()) - {""}
        for known, names in ((self._callees, callees), (self._bases, reach.bases)):
            for name in names:
                if name not in known or (use, members) > known[name][:2]:
                    known[name] = use, members or (name in known and known[name][1]), files
                    if known is self._callees:
                        self._new.add(name)

    def _uses_in(self, path: str, words: Collection[str]) -> DocUses | None:
        self._consulted.add(path)
        with contextlib.suppress(*READ_ERRORS):  # What cannot be parsed does not run either.
            text = self._sources.text(path)
            if language_of(path) is CYTHON:
                text = translate(text, list(statements(text)), careful=True).text
            return DocUses(text, words)
        return None

    def _is_imported(self, name: str, home: str) -> bool:
        self._sought.add(name)
        words = {name, _module_of(home)}
        holders = [
            path
            for path, content in self._contents.items()
            if name.encode() in content
            and path != home
            and {word for word, _ in _occurrences(content, words)} == words
        ]
        self._consulted.update(holders)
        return bool(holders)


def _occurrences(content: bytes, names: Iterable[str]) -> Iterator[tuple[str, int]]:
    for name in names:
        if (word := name.encode()) in content:
            found = re.finditer(rb"%b\b(?<!\w%b)" % (word, word), content)
            yield from ((name, match.start()) for match in found)


def _module_of(path: str) -> str:
    file = Path(path)
    return file.parent.name if file.stem == "__init__" else file.stem
