"""Find the files that hold a word, so that an edit to any of the others spoils no verdict."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from sphinxext_opdoc.files.store import Store


class Search:
    """Looks at bytes, since parsing a whole package would cost more than the check."""

    def __init__(self, store: Store, paths: Iterable[str]) -> None:
        self._store = store
        self._unreadable: list[str] = []
        self.contents: dict[str, bytes] = {}
        for path in paths:
            try:
                self.contents[path] = store.read(path)
            except (OSError, ValueError):
                self._unreadable.append(path)

    def holding(self, word: str, before: str = "", after: str = "") -> Iterator[str]:
        """Give, in order, the files that have a word between two patterns.

        Whoever stops early rests only on those that were given.
        """
        pattern, lacking = before + re.escape(word) + after, [*self._unreadable]
        sought, search = word.encode(), re.compile(pattern.encode()).search
        for path, content in self.contents.items():
            if sought in content and search(content):  # The first is many times faster.
                self._store.consult(path)
                yield path
            else:
                lacking.append(path)
        self._store.note_lacking(lacking, pattern)
