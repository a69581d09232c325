"""Find out from a package's source what renders it: Markdown or reST, and napoleon or not."""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from sphinxext_opdoc.docstrings.rendering.language import markup_of, shows_no_rest
from sphinxext_opdoc.docstrings.rendering.napoleon_signs import is_written_for_napoleon
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.readers.languages import PYTHON, READ_ERRORS
from sphinxext_opdoc.readers.python.linking.files import SourceFiles

_MOST_FOLDERS = 40


def markup_of_modules(folder: Path, files: SourceFiles, *, has_site: bool) -> Markup:
    """Judge by the folder's source, and by the rest of its package where that says too little."""
    return markup_of(_sources_around(folder, files), has_site=has_site)


def modules_suit_napoleon(folder: Path, files: SourceFiles) -> bool:
    return is_written_for_napoleon(_sources_around(folder, files))


def markup_of_operators(operators: Sequence[Operator], *, has_site: bool) -> Markup:
    # Many bindings are only ever read through help() or in a stub, where indentation is free.
    bound = [op.doc.text.value for op in operators if op.is_bound]
    if not has_site and shows_no_rest(bound):
        return Markup.MARKDOWN
    return markup_of([(op.doc.text.value for op in operators if op.doc.has_markup)])


def _sources_around(folder: Path, files: SourceFiles) -> Iterator[Iterator[str]]:
    return (_texts(one, files) for one in folders_around(folder, files))


def folders_around(folder: Path, files: SourceFiles) -> Iterator[Path]:
    return islice(_nearest(folder, files), _MOST_FOLDERS)


def _nearest(folder: Path, files: SourceFiles) -> Iterator[Path]:
    """Spread out from a folder through its package."""
    seen, waiting = {folder}, deque([folder])
    while waiting:
        yield (here := waiting.popleft())
        names = sorted(name for name in files.store.names_in(here) if name.isidentifier())
        above = [here.parent] if files.packages.package_of(here) else []
        for other in (*above, *(here / name for name in names)):
            if other not in seen and files.packages.package_of(other):
                seen.add(other)
                waiting.append(other)


def _texts(folder: Path, files: SourceFiles) -> Iterator[str]:
    for path in files.modules_in(folder):
        files.store.consult(path)
        with contextlib.suppress(*READ_ERRORS):  # Reported where the file itself is checked.
            yield PYTHON.decode(files.store.read(path))
