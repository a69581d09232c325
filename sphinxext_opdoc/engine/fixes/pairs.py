"""Keep together the files that jupytext pairs: a fix is made in all of them or in none."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from pathlib import Path

from sphinxext_opdoc.files.roots import root_of
from sphinxext_opdoc.files.store import Store, obstacle_to_writing
from sphinxext_opdoc.files.walk import Exclusions, Suffixes, Walk
from sphinxext_opdoc.model.finding import Finding

_PAIRED = Suffixes((".ipynb", ".md", ".markdown", ".py"), "notebook")
_FORMATS = re.compile(rb"""\bjupytext"?:[\s\S]{0,2000}?\bformats"?:\s*["']?([^\s"']+)""")
_TABLES = re.compile(rb"^\[+tool\.jupytext.*(?:\n(?!\[).*)*", re.MULTILINE)
_CONFIGURATIONS = [
    f"{dot}jupytext{suffix}"
    for dot in ("", ".")
    for suffix in ("", ".toml", ".yml", ".yaml", ".json")
]


class Pairs:
    """Namesakes count as twins once a pairing is declared: too many rather than too few."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_stem, self.twins = cache(_by_stem), cache(self._find)

    def kept_together(self, findings: list[Finding]) -> list[Finding]:
        """Withdraw each fix that some twin of its file would not get."""
        fixes = _fixes_by_file(findings)

        def is_shared(finding: Finding) -> bool:
            path, key = Path(finding.path), _likeness(finding)
            twins = self.twins(path)
            return not twins or all(
                fixes[one][key] == fixes[path][key] and not obstacle_to_writing(one)
                for one in (path, *twins)
            )

        return [one if not one.fix or is_shared(one) else one._replace(fix=()) for one in findings]

    def left_apart(self, made: Iterable[Finding]) -> set[Path]:
        """Give the files in which other fixes were made than in a twin."""
        fixes = _fixes_by_file(made)
        return {path for path in [*fixes] if any(fixes[t] != fixes[path] for t in self.twins(path))}

    def _find(self, path: Path) -> list[Path]:
        is_module = (path.parent / "__init__.py").exists() and path.suffix == ".py"
        is_plain_module = is_module and not path.with_suffix(".ipynb").exists()
        if path.suffix.lower() not in _PAIRED.sought or is_plain_module:
            return []
        namesakes = self._by_stem(root_of(path.parent)).get(_stem(path), [])
        others = [one for one in namesakes if one.suffix != path.suffix]
        if not others:
            return []
        formats = {one: self._formats(one) for one in (path, *namesakes)}
        everywhere = b" ".join(self._configured(path.parent))
        # Only a format with a slash leads to another folder.
        if b"/" in everywhere + b"".join(formats.values()):
            return others
        beside = b"".join(found for one, found in formats.items() if one.parent == path.parent)
        return [one for one in others if one.parent == path.parent and everywhere + beside]

    def _formats(self, path: Path) -> bytes:
        return b"".join(_FORMATS.findall(self._content(path)))

    def _configured(self, folder: Path) -> Iterator[bytes]:
        root = root_of(folder)
        for home in (one for one in (folder, *folder.parents) if one.is_relative_to(root)):
            yield from filter(None, (self._content(home / name) for name in _CONFIGURATIONS))
            yield from _TABLES.findall(self._content(home / "pyproject.toml"))

    def _content(self, path: Path) -> bytes:
        try:
            return self._store.read(path)
        except (OSError, ValueError):
            return b""


def twin_edits(finding: Finding, of_twins: Iterable[Finding]) -> list[Finding]:
    """Give an edit with its counterparts: the third of its like is the third in each file."""
    alike = defaultdict(list)
    for one in of_twins:
        if _likeness(one) == _likeness(finding):
            alike[one.path].append(one)
    return [some[alike[finding.path].index(finding)] for some in alike.values()]


def _by_stem(root: Path) -> dict[str, list[Path]]:
    found = defaultdict(list)
    for path in Walk([root], _PAIRED, Exclusions(None)).files if root.is_dir() else ():
        found[_stem(path)].append(path)
    return found


def _stem(path: Path) -> str:
    """A format may add a suffix of its own, as in ``intro.pct.py``."""
    return re.sub(r"\.(?:lgt|light|md|myst|nb|pandoc|pct|percent|spx)$", "", path.stem)


def _fixes_by_file(findings: Iterable[Finding]) -> dict[Path, Counter[Hashable]]:
    fixes: dict[Path, Counter[Hashable]] = defaultdict(Counter)
    for finding in findings:
        if finding.fix:
            fixes[Path(finding.path)][_likeness(finding)] += 1
    return fixes


def _likeness(finding: Finding) -> Hashable:
    return finding.rule, finding.subject, finding.unsafe, *(edit[1:] for edit in finding.fix)
