"""Work out which docstrings a project's code formats, parses or compares."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator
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

#: For a definition's last name: the value of each `Use`, whether that reaches the members, and the
#: files whose code has a part in it. Plain data, for the cache.
Exposures = dict[str, set[tuple[int, bool, tuple[str, ...]]]]
#: A callee or base that reads docstrings: its use, whether of members too, and those files.
_Reader = tuple[Use, bool, tuple[str, ...]]

# How many hands a definition is followed through. Names alone soon lead everywhere.
_MOST_STEPS = 4
_TEST = re.compile(r"[/\\]test_\w*\.py$")


def find_exposures(paths: Iterable[str], sources: Sources) -> Exposures:
    return _Search(paths, sources).run()


class _Search:
    def __init__(self, paths: Iterable[str], sources: Sources) -> None:
        self._sources = sources
        self._contents: dict[str, bytes] = {}
        for path in paths:
            with contextlib.suppress(OSError, ValueError):
                self._contents[path] = sources.store.read(path)
        self._parsed: dict[str, DocUses | None] = {}
        self._sought: set[str] = set()
        self._exposures: Exposures = {}
        self._readers: dict[str, _Reader] = {}
        self._new: set[str] = set()
        #: The readers that see only the classes that derive from them.
        self._bases: set[str] = set()

    def run(self) -> Exposures:
        paths = set(self._contents)
        for path, uses in self._holding(READING_WORDS):
            for reach, use in uses.reads():
                self._note(path, reach, (use, False, ()))
            for name, owner, shared in uses.constants():
                if shared or self._is_imported(name, path):
                    self._note(path, Reach({owner}), (Use.READ, False, ()))
        # A test that only calls the package's readers can show no use that the package lacks.
        for path in filter(_TEST.search, self._contents.keys() - self._parsed.keys()):
            del self._contents[path]
        for _ in range(_MOST_STEPS):
            readers, self._new = self._new, set()
            for path, uses in self._holding(readers):
                for name, reach, builds, derives in uses.handed_to(readers):
                    use, members, files = self._readers[name]
                    if derives or name not in self._bases:
                        self._note(path, reach, (Use.FILLED if builds else use, members, files))
        others = paths - self._parsed.keys()
        self._sources.store.note_lacking(others, "|".join(map(re.escape, sorted(self._sought))))
        return self._exposures

    def _note(self, path: str, reach: Reach, reader: _Reader) -> None:
        use, members, files = reader
        members, files = members or reach.members, (*files, path)
        for name in reach.names | reach.bases:
            own = _module_of(path) if name == OWN_MODULE else name
            self._exposures.setdefault(own, set()).add((use.value, members, files))
        for name in (reach.callees | reach.bases) - {""}:
            known = self._readers.get(name)
            if known is None and name not in reach.callees:
                self._bases.add(name)
            elif name in reach.callees and name in self._bases:
                self._bases.remove(name)
                self._new.add(name)
            if known is None or (use, members) > known[:2]:
                self._readers[name] = use, members or bool(known and known[1]), files
                self._new.add(name)

    def _holding(self, words: Iterable[str]) -> Iterator[tuple[str, DocUses]]:
        self._sought.update(words)
        sought = {word.encode() for word in words}
        for path, content in self._contents.items():
            if any(_has_word(content, word) for word in sought) and (uses := self._uses_in(path)):
                yield path, uses

    def _uses_in(self, path: str) -> DocUses | None:
        if path not in self._parsed:
            self._parsed[path] = None
            self._sources.store.consult(path)
            with contextlib.suppress(*READ_ERRORS):  # What cannot be parsed does not run either.
                text = self._sources.text(path)
                if language_of(path) is CYTHON:
                    text = translate(text, list(statements(text)), careful=True).text
                self._parsed[path] = DocUses(text)
        return self._parsed[path]

    def _is_imported(self, name: str, home: str) -> bool:
        self._sought.add(name)
        words = name.encode(), _module_of(home).encode()
        others = (p for p, content in self._contents.items() if p != home and words[0] in content)
        holders = [
            path for path in others if all(_has_word(self._contents[path], w) for w in words)
        ]
        for path in holders:
            self._sources.store.consult(path)
        return bool(holders)


def _has_word(content: bytes, word: bytes) -> bool:
    return word in content and bool(re.search(rb"%b\b(?<!\w%b)" % (word, word), content))


def _module_of(path: str) -> str:
    file = Path(path)
    return file.parent.name if file.stem == "__init__" else file.stem
