"""Read the C++ registries of a site, and notice when they change."""

from __future__ import annotations

from typing import NamedTuple

from sphinx.environment import BuildEnvironment

from sphinxext_opdoc.engine.running.heap import collector_paused
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.files.store import digest
from sphinxext_opdoc.model.finding import unreadable
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.languages import CYTHON, REGISTRIES, family_of, language_of
from sphinxext_opdoc.version import __version__


class Registries(NamedTuple):
    fingerprint: str
    reading: Reading


def registered(env: BuildEnvironment) -> Reading:
    stored: Registries | None = vars(env).get("opdoc_registries")
    return stored.reading if stored else Reading()


@collector_paused()
def refresh(env: BuildEnvironment, workspace: Workspace) -> bool:
    """Read the registries again if a file was edited, added or removed, and say whether."""
    stored: Registries | None = vars(env).get("opdoc_registries")
    folders = workspace.settings.registries
    if not (folders or stored):
        return False
    workspace.store.refresh()
    walk = workspace.walk(folders)
    paths = [path for path in walk.files if family_of(path) is REGISTRIES]
    contents = [(str(path), workspace.store.consult(str(path))) for path in paths]
    fingerprint = digest(ascii((__version__, contents)).encode())
    if stored and stored.fingerprint == fingerprint:
        return False
    reading = REGISTRIES.link(workspace.sources, paths)
    reading.unreadable += walk.unreadable
    # Cython, and bindings whose text is out of sight, serve the compiled objects that a page shows.
    is_source = any(language_of(path) is CYTHON for path in walk.files) or any(
        skip.reason is Reason.UNREAD_DOCSTRING for skip in reading.skipped
    )
    if not (reading.operators or reading.unreadable or is_source):
        for folder in folders:
            cause = "opdoc_registries names it, but it holds no documented operator"
            reading.unreadable.append(unreadable(folder.name, Place(str(folder)), cause))
    vars(env)["opdoc_registries"] = Registries(fingerprint, reading)
    return True
