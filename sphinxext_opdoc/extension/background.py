"""Do one piece of work in a fork, while the build goes on."""

from __future__ import annotations

import contextlib
import gc
import multiprocessing
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from sphinx.util import logging

logger = logging.getLogger(__name__)

_Answer = TypeVar("_Answer")


class Background(Generic[_Answer]):
    """The fork only saves time. Whatever it does not deliver is worked out in this process."""

    def __init__(self, work: Callable[[], _Answer], *, may_fork: bool) -> None:
        self._work = work
        # macOS's own libraries do not survive a fork, nor does a lock that another thread holds.
        is_safe = may_fork and sys.platform != "darwin" and threading.active_count() == 1
        self._is_forked = is_safe and self._fork()
        if not self._is_forked:
            self._answer = work()

    def result(self) -> _Answer:
        """Wait for the answer. Ask once."""
        if not self._is_forked:
            return self._answer
        try:
            answer: _Answer = self._pipe.recv()
            return answer
        except Exception:
            logger.info("opdoc: the worker gave no verdict; judging in this process")
        finally:
            self._pipe.close()
            self._process.kill()
            self._process.join()
            gc.unfreeze()
        return self._work()

    def _fork(self) -> bool:
        try:
            self._pipe, sender = multiprocessing.Pipe(duplex=False)
            with sender:
                context = multiprocessing.get_context("fork")
                self._process = context.Process(target=self._send, args=(sender,), daemon=True)
                self._process.start()
        except Exception:  # The system has no fork, or grants this process none.
            return False
        gc.freeze()  # A collection writes to each object, and would so copy all the shared memory.
        return True

    def _send(self, sender: Connection) -> None:
        gc.disable()
        self._pipe.close()  # Else it would wait for ever on a build that was killed.
        with contextlib.suppress(BaseException):  # The build meets it again, and reports it.
            sender.send(self._work())
