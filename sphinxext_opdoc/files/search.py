"""Find the files that hold a word, so that an edit to any of the others spoils no verdict."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from sphinxext_opdoc.files.store import Store

_MOST_SHARED = 4


class Search:
    """Looks at bytes, since parsing a whole package would cost more than the check."""

    def __init__(self, store: Store, paths: Iterable[str]) -> None:
        self._store = store
        self._unreadable: list[str] = []
        self._holders: dict[str, set[str]] = {}
        self.contents: dict[str, bytes] = {}
        for path in paths:
            try:
                self.contents[path] = store.read(path)
            except (OSError, ValueError):
                self._unreadable.append(path)

    def holding(self, word: str, before: str = "", after: str = "") -> Iterator[str]:
        """Give, in order, the files that have a word between two patterns.

        With `before`, all is on one line. Whoever stops early rests only on those that were given.
        """
        pattern, holders = before + re.escape(word) + after, set()
        sought, compiled = word.encode(), re.compile(pattern.encode())
        for path in filter(self._holders.get(pattern, self.contents).__contains__, self.contents):
            content = self.contents[path]
            if sought in content and (
                _is_in_a_line(compiled, sought, content) if before else compiled.search(content)
            ):
                self._store.consult(path)
                holders.add(path)
                yield path
        self._holders[pattern] = holders
        lacking = [path for path in self.contents if path not in holders]
        self._store.note_lacking(self._unreadable + lacking, pattern)


def shared_search(store: Store, paths: Iterable[str]) -> Search:
    """Give the same search to each unit of a package, since they seek many of the same words."""
    key, kept = tuple(paths), store.searches
    search: Search = kept.pop(key, None) or Search(store, key)
    kept[key] = search
    if len(kept) > _MOST_SHARED:
        del kept[next(iter(kept))]
    return search


def _is_in_a_line(pattern: re.Pattern[bytes], word: bytes, content: bytes) -> bool:
    """A pattern that does not open with its word is slow, so it gets only the word's lines."""
    end = 0
    while end < len(content) and (at := content.find(word, end)) >= 0:
        end = content.find(b"\n", at) + 1 or len(content)
        if pattern.search(content, content.rfind(b"\n", 0, at), end):
            return True
    return False
