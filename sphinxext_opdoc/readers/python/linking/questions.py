"""Answer questions that ask further ones, however long the chain, and even in a circle."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Generic, TypeVar

_Question = TypeVar("_Question")
_Answer = TypeVar("_Answer")


class Questions(Generic[_Question, _Answer]):
    """`work` yields each question that it has, and is sent the answer, or `in_circle`."""

    def __init__(
        self,
        work: Callable[[_Question], Generator[_Question, _Answer, _Answer]],
        in_circle: _Answer,
    ) -> None:
        self._work, self._in_circle = work, in_circle
        self._known: dict[_Question, _Answer] = {}

    def answer(self, first: _Question) -> _Answer:
        if first in self._known:
            return self._known[first]
        stack, seen = [(first, self._work(first))], {first}
        # The lowest `doubtful` on the stack met a circle, so their answers hold only for `first`.
        doubtful, reply = 0, list[_Answer]()
        while stack:
            question, work = stack[-1]
            try:
                asked = work.send(reply.pop()) if reply else next(work)
            except StopIteration as done:
                if len(stack) > doubtful or question == first:
                    self._known[question] = done.value
                stack.pop()
                doubtful, reply = min(doubtful, len(stack)), [done.value]
                continue
            if asked in self._known:
                reply = [self._known[asked]]
            elif asked in seen:
                doubtful, reply = len(stack), [self._in_circle]
            else:
                seen.add(asked)
                stack.append((asked, self._work(asked)))
        return reply[0]
