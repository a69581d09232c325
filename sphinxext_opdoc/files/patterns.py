"""Patterns in the syntax of ``.gitignore``."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# pathspec lets a pattern that matches a folder speak for all below it, which git does not.
# With this mark after both the pattern and the path, only the path's last name can match.
_END = "\0"
_TRAILING_SPACES = re.compile(r"(?<!\\) +$")
_CHARACTER_CLASSES = {
    "[:alpha:]": "a-zA-Z",
    "[:alnum:]": "a-zA-Z0-9",
    "[:digit:]": "0-9",
    "[:xdigit:]": "0-9a-fA-F",
    "[:lower:]": "a-z",
    "[:upper:]": "A-Z",
}


@dataclass(frozen=True)
class PathPatterns:
    """The patterns of a setting, and the folder that they start at."""

    patterns: tuple[str, ...]
    base: Path

    def __post_init__(self) -> None:
        for pattern in self.patterns:
            if not _is_valid(pattern):
                raise ValueError(f"'{pattern}' is not a valid pattern in the syntax of .gitignore")


class Matcher:
    """Judges one file or folder by its own name. As in git, a bad pattern matches nothing."""

    def __init__(self, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec

        patterns = [_TRAILING_SPACES.sub("", line) for line in lines if _is_valid(line)]
        self._folders = GitIgnoreSpec.from_lines(map(_marked, patterns))
        self._files = GitIgnoreSpec.from_lines(_marked(p) for p in patterns if p[-1:] != "/")

    def verdict(self, parts: tuple[str, ...], is_folder: bool) -> bool | None:
        """Say whether a pattern hides the path or takes it back, or None if none speaks of it."""
        spec = self._folders if is_folder else self._files
        return spec.check_file("/".join(parts) + _END).include


def parts_below(base: Path, path: Path) -> tuple[str, ...]:
    """Do as `Path.relative_to`, which is too slow to call for each pattern file and source."""
    return path.parts[len(base.parts) :] if path.parts[: len(base.parts)] == base.parts else ()


def _marked(pattern: str) -> str:
    pattern = pattern.removesuffix("/")
    for name, members in _CHARACTER_CLASSES.items():
        pattern = pattern.replace(name, members)
    return pattern and pattern + "/*" * pattern.endswith("/**") + _END


def _is_valid(pattern: str) -> bool:
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([_marked(pattern).removesuffix(_END)])
    except (ValueError, re.error):
        return False
    return True
