"""Lead from a live object to the call that attached its docstring, which is what can be edited."""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from sphinxext_opdoc.files.search import Search
from sphinxext_opdoc.readers.python.assemble import Declaration
from sphinxext_opdoc.readers.python.attached.reader import ModuleReader
from sphinxext_opdoc.readers.python.attached.texts import AttachedText
from sphinxext_opdoc.readers.python.conventions import MAY_ATTACH
from sphinxext_opdoc.readers.python.linking.files import SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import same_project
from sphinxext_opdoc.readers.python.runtime.alignment import align, filled_lines
from sphinxext_opdoc.readers.python.runtime.locations import Origin, file_of

#: How many of the attached lines the object must show. Each text may have more than the other.
_LEAST_SHARE = 0.6
#: Python writes this for each named tuple, which is no reason to search a whole package.
_MADE_UP = re.compile(r"Create new instance of \w+\([\w, ]*\)")


class AttachedDocs:
    def __init__(self, files: SourceFiles) -> None:
        self._files, self._reader = files, ModuleReader(files)
        self._by_name: dict[str, list[tuple[AttachedText, SourceFile]]] = defaultdict(list)
        self._searched: set[str] = set()
        self._indexed: set[str] = set()
        #: How many modules were loaded when each package was last searched.
        self._loaded: dict[str, int] = {}

    def adopted(self, live: Declaration, origin: Origin, doc: str, module: str) -> Declaration:
        """Give the object what the source says of its text, if that is attached."""
        own = origin.definition.written.docstring if origin.definition else None
        if (own and filled_lines(own.value) == filled_lines(doc)) or _MADE_UP.fullmatch(doc):
            return live
        self._search(module)
        if origin.definition:
            self._index([origin.definition.file.path])
        names = {name.rpartition(".")[2] for name in (live.name, live.identity)}
        shown = set(filled_lines(doc))

        def likeness(found: tuple[AttachedText, SourceFile]) -> tuple[float, int]:
            lines, parts = set(filled_lines(found[0].text.value)), found[0].name.split(".")
            shared = len({*parts} & {*live.name.split("."), *live.identity.split(".")})
            return len(lines & shown) / (len(lines) or 1), shared

        candidates = [one for name in sorted(names) for one in self._by_name.get(name, ())]
        best = max(candidates, key=likeness, default=None)
        source = best and likeness(best)[0] >= _LEAST_SHARE and self._reader.declaration_of(*best)
        if not source:
            return live
        names_it_alike = live.name.rpartition(".")[2] == source.name.rpartition(".")[2]
        name, alias = (live.name, source.name) if names_it_alike else (source.name, live.name)
        # The live signature is the better, unless the source found a stated one for lack of it.
        return (source if source.overloads else live)._replace(
            name=name,
            aliases=(alias,) if alias != name else (),
            identity=source.identity,
            kind=live.kind,
            place=source.place,
            text=align(doc, source.text, source.place),
            template=False,
            attachment=source.attachment,
            ignored_rules=source.ignored_rules,
        )

    def _search(self, module: str) -> None:
        """Look in the project's loaded modules, and beside this one for what only a build reads."""
        top, home = module.partition(".")[0], file_of(module)
        if self._loaded.get(top) != len(sys.modules):
            self._loaded[top] = len(sys.modules)
            self._sift(file_of(name) for name in list(sys.modules) if same_project(name, top))
        if home and str(home.parent) not in self._searched:
            self._searched.add(str(home.parent))
            self._sift(home.parent / name for name in self._files.store.names_in(home.parent))

    def _sift(self, files: Iterable[Path | None]) -> None:
        paths = {str(one) for one in files if one and one.suffix == ".py"} - self._searched
        contents = Search(self._files.store, sorted(paths)).contents
        self._index([path for path, content in contents.items() if MAY_ATTACH.search(content)])
        self._searched |= paths

    def _index(self, paths: list[str]) -> None:
        new = [path for path in paths if path not in self._indexed]
        self._indexed.update(new)
        for file in filter(None, map(self._files.get, new)):
            for one in self._reader.attached.of(file):
                if isinstance(one, AttachedText):
                    for name in {n.rpartition(".")[2] for n in (one.name, one.attachment.target)}:
                        self._by_name[name].append((one, file))
