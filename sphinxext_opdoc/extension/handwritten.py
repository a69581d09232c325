"""Pair the signatures that pages write by hand with the real objects.

The objects are imported in every build, so that a change to the code needs no page read again.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path

from sphinx.config import Config
from sphinx.ext.autodoc.mock import mock  # type: ignore[attr-defined]

from sphinxext_opdoc.engine.judging.globs import is_wanted
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.extension.descriptions import Handwritten
from sphinxext_opdoc.model.description import identity_of
from sphinxext_opdoc.model.finding import unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.python.runtime.described import Described, DescribedReader
from sphinxext_opdoc.readers.suppressions import ignored_rules

_COMMENT = re.compile(r"\s*(?:\.\.|%|<!--)\s*(opdoc:.*?)\s*(?:-->\s*)?$")
_TOKEN = re.compile(r"\w+|[^\s\\]")
# How far below the line of its directive a signature is sought.
_MOST_LINES = 60


def read(
    signatures: Iterable[Handwritten], workspace: Workspace, config: Config, conf: Path
) -> Reading:
    settings, reading = workspace.settings, Reading()
    unused = dict.fromkeys(settings.written_signatures)
    groups: dict[tuple[str, str], list[Handwritten]] = {}
    for one in sorted(signatures, key=lambda one: (one.path, one.line)):
        packages = [p for p in settings.written_signatures if f"{one.name}.".startswith(f"{p}.")]
        for package in packages:
            unused.pop(package, None)
        if packages and is_wanted((one.name,), settings):
            groups.setdefault((one.path, one.name), []).append(one)
        elif packages:  # So it is not imported either.
            reading.skipped.append(Skip(identity_of(one.name), Reason.EXCLUDED_NAME))
    for package in unused:
        cause = "opdoc_written_signatures names it, but no page has a hand-written signature of it"
        reading.unreadable.append(unreadable(package, Place(str(conf)), cause))
    if groups:
        lines_of = cache(partial(_lines, encoding=config.source_encoding))
        reader = DescribedReader(workspace.live_reader(), SourceFiles(workspace.sources))
        with mock(config.autodoc_mock_imports):
            for (path, _), group in groups.items():
                reading.add(reader.read(_described(group, lines_of(path))))
    return reading


def _lines(path: str, encoding: str) -> list[str]:
    try:
        return Path(path).read_text(encoding, errors="replace").splitlines()
    except OSError:  # An extension made the text, which is then placed where it says.
        return []


def _described(group: list[Handwritten], lines: list[str]) -> Described:
    first = group[0]
    path = str(Path(first.path).resolve())
    texts: list[Text] = []
    done = 0
    for one in group:
        texts.append(_placed(one, path, lines, max(done, one.line - 1)))
        done = texts[-1].anchors[-1].line
    comments = "\n".join(f"# {text}" for one in group for text in _comments(lines, one.line))
    may_be_absent = any(one.may_be_absent for one in group)
    is_deprecated = any(one.is_deprecated for one in group)
    ignored = ignored_rules(comments, Place(path, first.line))  # They count as the directive's.
    return Described(first.module, first.qualname, texts, ignored, may_be_absent, is_deprecated)


def _placed(one: Handwritten, path: str, lines: list[str], start: int) -> Text:
    """Map a signature to the page, where it may follow others and run over several lines."""
    starts = [match.start() for match in _TOKEN.finditer(one.signature)]
    words = _TOKEN.findall(one.signature)
    found = [
        (match[0], Place(path, number, match.start() + 1))
        for number, line in enumerate(lines[start : start + _MOST_LINES], start + 1)
        for match in _TOKEN.finditer(line)
    ]
    written = [word for word, _ in found]
    for index in range(len(found) if words else 0):
        if written[index : index + len(words)] == words:
            ends = [*starts[1:], None]
            pieces = zip([0, *starts[1:]], ends, found[index:], strict=False)
            return Text.join(Text.at(one.signature[a:b], place) for a, b, (_, place) in pieces)
    return Text.at(one.signature, Place(path, one.line), exact=False)


def _comments(lines: list[str], line: int) -> Iterator[str]:
    """Give opdoc's comments that stand right above a directive."""
    for text in reversed(lines[: line - 1]):
        if comment := _COMMENT.match(text):
            yield comment[1]
        elif text.strip():
            return
