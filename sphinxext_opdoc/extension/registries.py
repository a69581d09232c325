"""Read the C++ registries of a site, and notice when they change."""

from __future__ import annotations

import contextlib
import hashlib
from pathlib import Path
from typing import NamedTuple

from sphinx.environment import BuildEnvironment

from sphinxext_opdoc.engine.heap import collector_paused
from sphinxext_opdoc.model.finding import unreadable
from sphinxext_opdoc.model.operator import Reading
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.files import read_bytes
from sphinxext_opdoc.settings.schema import Settings
from sphinxext_opdoc.version import __version__


class Registries(NamedTuple):
    fingerprint: str
    reading: Reading


def registered(env: BuildEnvironment) -> Reading:
    stored: Registries | None = vars(env).get("opdoc_registries")
    return stored.reading if stored else Reading()


@collector_paused()
def refresh(env: BuildEnvironment, settings: Settings) -> bool:
    """Read the registries again if a file was edited, added or removed, and say whether."""
    stored: Registries | None = vars(env).get("opdoc_registries")
    if not (settings.registries or stored):
        return False
    from sphinxext_opdoc.files.walk import Walk
    from sphinxext_opdoc.readers.cpp.tree import read_registries

    walk = Walk(list(settings.registries), settings)
    fingerprint = _fingerprint(walk.cpp_files)
    if stored and stored.fingerprint == fingerprint:
        return False
    reading = read_registries(walk.cpp_files)
    reading.unreadable += walk.unreadable
    if not (reading.operators or reading.unreadable):
        for folder in settings.registries:
            cause = "opdoc_registries names it, but it holds no documented operator"
            reading.unreadable.append(unreadable(folder.name, Place(str(folder)), cause))
    vars(env)["opdoc_registries"] = Registries(fingerprint, reading)
    return True


def _fingerprint(paths: list[Path]) -> str:
    digest = hashlib.sha256(__version__.encode())
    for path in paths:
        digest.update(bytes(path))
        with contextlib.suppress(OSError, ValueError):  # Reading it will report the cause.
            digest.update(read_bytes(path))
    return digest.hexdigest()
