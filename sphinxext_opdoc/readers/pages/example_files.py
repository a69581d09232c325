"""Tell example scripts from modules, and give each its page in place of its module docstring."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from sphinxext_opdoc.files.roots import name_in_project
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.readers.pages.reader import linked_page
from sphinxext_opdoc.readers.pages.scripts import CELL_MARKER, script_source
from sphinxext_opdoc.readers.python.attached.reader import read_modules
from sphinxext_opdoc.readers.python.packages import Packages
from sphinxext_opdoc.readers.sources import Sources

_EXAMPLE_FOLDER = re.compile(
    r"(?:auto_)?(?:examples?|tutorials?|gallery|galleries|guides?|demos?|docs?|samples|notebooks"
    r"|recipes|how[-_]?tos?|cookbook)",
    re.IGNORECASE,
)
_NO_EXAMPLE = re.compile(
    r"(?:^|/)(?:tests?/|(?:conf|setup|conftest|__init__|test_[^/]*|[^/]*_test)\.py$)"
)


def read_modules_and_scripts(sources: Sources, paths: Sequence[Path]) -> Reading:
    reading, packages = read_modules(sources, paths), Packages(sources.store)
    modules, reading.documents = reading.documents, []
    for module in modules:
        path = Path(module.place.path)
        if _is_script(module, packages, sources):
            source = script_source(str(path), sources.text(path))
            reading.add([linked_page(path, source, sources.store)])
        else:
            reading.add([module])
    return reading


def _is_script(module: Document, packages: Packages, sources: Sources) -> bool:
    path = Path(module.place.path)
    package = packages.package_of(path.parent)
    if package and not _EXAMPLE_FOLDER.search(str(path.parent)):
        return False  # Most modules, which need no look for their root.
    name = name_in_project(path)
    if path.suffix.lower() != ".py" or _NO_EXAMPLE.search(name):
        return False
    # A folder of examples may be a package itself, but one within a library is part of that.
    folders = name.split("/")[: -1 - package.count(".")]
    if any(map(_EXAMPLE_FOLDER.fullmatch, folders)):
        return True
    return not package and bool(CELL_MARKER.search(sources.text(path)))
