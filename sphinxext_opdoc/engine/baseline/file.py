"""A baseline's entries, and the file that holds them."""

from __future__ import annotations

import json
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from sphinxext_opdoc.files.atomic import write_atomically
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.finding import UNREADABLE, Finding
from sphinxext_opdoc.model.report import Sight
from sphinxext_opdoc.readers.languages import REGISTRIES, family_of

VERSION = 1
DEFAULT_NAME = "opdoc-baseline.json"
#: The `origin` of a finding in text that only exists at run time.
GENERATED = "generated"
#: That of a finding in a page, whose name is a path.
PAGE = "page"
#: That of one which only a build sees there, such as a name of a package that is installed.
BUILT_PAGE = "built page"
#: The origins that name no file, each with the runs that can tell that its fault is gone.
SEEN_BY = {
    "": set(Sight),
    PAGE: set(Sight),
    BUILT_PAGE: {Sight.BUILD},
    GENERATED: {Sight.IMPORT, Sight.BUILD},
    Sight.IMPORT.value: {Sight.IMPORT},
    Sight.BUILD.value: {Sight.BUILD},
}


class Entry(NamedTuple):
    op: str
    rule: str
    subject: str
    #: What must have been read to tell that the fault is gone: a C++ file's name, or a key of
    #: `SEEN_BY`.
    origin: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.op, self.rule, self.subject

    @property
    def in_cpp(self) -> bool:
        return self.origin not in SEEN_BY

    @property
    def in_page(self) -> bool:
        return self.origin in (PAGE, BUILT_PAGE)

    @property
    def holders(self) -> list[str]:
        """The names of what may hold it: its C++ file, its folders, or its classes and modules."""
        if self.in_cpp:
            return [self.origin]
        if self.in_page:
            return [self.op, *(f"{folder}/" for folder in PurePosixPath(self.op).parents)]
        parts = self.op.split(".")
        return [".".join(parts[:length]) for length in range(1, len(parts) + 1)]


def entry_of(finding: Finding) -> Entry:
    in_cpp = family_of(finding.path) is REGISTRIES
    # A site may include a page with any suffix, and an unreadable C++ file goes by its name too.
    is_named_by_path = PurePath(finding.path).as_posix().endswith(f"/{finding.identity}")
    if is_named_by_path and not (in_cpp and finding.rule == UNREADABLE):
        return Entry(finding.identity, finding.rule, finding.subject, PAGE)
    file = PurePath(finding.path).name if in_cpp else ""
    origin = GENERATED if finding.generated else file
    return Entry(finding.identity, finding.rule, finding.subject, origin)


def _stored_entry(row: dict[str, str]) -> Entry:
    try:
        return Entry(**row)
    except TypeError:
        found = json.dumps(row)[:200]
        raise ValueError(f"an entry has the fields op, rule and subject, unlike {found}") from None


def load(path: Path) -> list[Entry]:
    try:
        stored = json.loads(path.read_text(encoding="utf-8-sig"))
        version = stored["version"]
        if type(version) is int and version > VERSION:
            raise UsageError(
                f"{path}: this baseline has version {version}, and this opdoc reads up to"
                f" {VERSION}; upgrade opdoc"
            )
        entries = [_stored_entry(row) for row in stored["findings"]]
        if version != VERSION or not all(isinstance(v, str) for e in entries for v in e):
            raise ValueError("a field has the wrong type")
    except FileNotFoundError:
        raise UsageError(f"{path}: there is no such baseline; updating it creates it") from None
    except (OSError, ValueError, TypeError, KeyError, RecursionError) as error:
        cause = f"it has no field {error}" if isinstance(error, KeyError) else str(error)
        raise UsageError(
            f"{path}: the baseline is damaged ({cause}); repair or delete it"
        ) from None
    return entries


def save(path: Path, entries: list[Entry]) -> None:
    """Write one sorted entry a line, so that git merges them."""
    rows = (
        {name: value for name, value in entry._asdict().items() if value or name != "origin"}
        for entry in sorted(entries)
    )
    lines = ",\n".join(f"    {json.dumps(row)}" for row in rows)
    listed = f"[\n{lines}\n  ]" if lines else "[]"
    try:
        write_atomically(
            path, f'{{\n  "version": {VERSION},\n  "findings": {listed}\n}}\n'.encode()
        )
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from None
