"""Each file's summary, made once for as long as its content stays the same."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.readers.languages import PYTHON, READ_ERRORS, language_of

_Facts = TypeVar("_Facts")

# Summaries take some eight times the room of their source.
_KEPT_BYTES = 8_000_000


class Failure(NamedTuple):
    """Stands for the summary of a file that cannot be read."""

    cause: str
    line: int = 1


class Shelf(Protocol):
    """Where summaries outlast a run."""

    def get(self, name: str, question: object) -> Any: ...

    def put(self, name: str, question: object, answer: Any) -> None: ...


class _Kept(NamedTuple):
    fingerprint: str
    size: int
    summary: Any


class Sources:
    def __init__(self, store: Store, shelf: Shelf | None = None, room: int = _KEPT_BYTES) -> None:
        """`room` is how many bytes of source keep their summaries through `trim`."""
        self._room = room
        self.store = store
        self._shelf = shelf
        self._kept: dict[str, _Kept] = {}

    def text(self, path: str | Path) -> str:
        """Give a file's text, or raise one of `READ_ERRORS`."""
        return (language_of(path) or PYTHON).decode(self.store.read(path))

    def lines(self, path: str | Path) -> list[str]:
        """Give a file's lines for showing, or none if it cannot be read."""
        try:
            return self.text(path).split("\n")
        except READ_ERRORS:
            return []

    def summary(self, path: str) -> Any:
        """Give what the file's language makes of it, or a `Failure`."""
        fingerprint = self.store.consult(path)
        kept = self._kept.pop(path, None)
        if kept is None or kept.fingerprint != fingerprint:
            kept = self._shelf.get(path, fingerprint) if self._shelf else None
        if kept is None:
            kept = self._summarise(path, fingerprint)
            if self._shelf and path not in self.store.unsaved:
                self._shelf.put(path, fingerprint, kept)
        self._kept[path] = kept  # Now the most recently used.
        return kept.summary

    def derived(
        self, path: str, name: str, question: object, compute: Callable[[], _Facts]
    ) -> _Facts:
        """Shelve an answer that rests only on the question and on this file's content."""
        name, question = f"{name} {path}", (self.store.consult(path), question)
        answer: _Facts | None = self._shelf.get(name, question) if self._shelf else None
        if answer is None:
            answer = compute()
            if self._shelf and path not in self.store.unsaved:
                self._shelf.put(name, question, answer)
        return answer

    def trim(self) -> None:
        """Free all but the summaries that were used last."""
        room = self._room
        for path, kept in reversed(list(self._kept.items())):
            room -= kept.size
            if room < 0:
                del self._kept[path]

    def _summarise(self, path: str, fingerprint: str) -> _Kept:
        try:
            text = self.text(path)
            summary = (language_of(path) or PYTHON).summarise(path, text)
        except READ_ERRORS as error:
            cause = error.msg if isinstance(error, SyntaxError) else str(error)
            if type(error) is not ValueError:  # Those are opdoc's own refusals, in plain words.
                cause = f"{type(error).__name__}: {cause}"
            return _Kept(fingerprint, 0, Failure(cause, getattr(error, "lineno", 1) or 1))
        return _Kept(fingerprint, len(text), summary)
