"""Keep the garbage collector out of the way while syntax trees are built."""

from __future__ import annotations

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MOST_NEW_OBJECTS = 150_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """Every few thousand new nodes would start a pass over the whole heap, which frees nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def collect_if_due() -> None:
    """A unit leaves cycles that hold its summaries. This visits each object only once."""
    if gc.get_count()[0] > _MOST_NEW_OBJECTS:
        gc.collect(0)


def stop_collecting() -> None:
    """For a process that ends with its one run. Even its exit would pass over the whole heap."""
    gc.disable()
    atexit.register(gc.freeze)
