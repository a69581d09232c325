"""Spread independent pieces of work over processes."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from sphinxext_opdoc.model.errors import UsageError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_MOST_WORKERS_ON_WINDOWS = 61  # Its pools refuse more.

_work: Callable[[Any], Any]


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_workers(
    work: Callable[[_Task], _Result], tasks: Sequence[_Task], jobs: int
) -> Iterator[_Result]:
    """Give the results in order. Each worker keeps its one copy of `work` between tasks."""
    # Importing these takes longer than a small run does.
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children

    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WORKERS_ON_WINDOWS)
    pool = ProcessPoolExecutor(min(jobs, len(tasks)), initializer=_start, initargs=(work,))
    try:
        with _interrupts_held():
            futures = [pool.submit(_run, task) for task in tasks]
        for future in futures:
            yield future.result()
    except BaseException as error:
        for worker in active_children():
            worker.kill()
        if isinstance(error, BrokenProcessPool):
            raise UsageError("a worker died, perhaps out of memory; try --jobs 1") from None
        raise
    finally:
        pool.shutdown()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Keep Ctrl-C from a worker that is starting, and has not yet learnt to ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    gc.freeze()  # A pass over what the parent made would copy the pages that the two share.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _run(task: object) -> Any:
    return _work(task)


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
