"""Read the objects that a page renders, and keep them with the build environment."""

from __future__ import annotations

import inspect
import sys
from types import ModuleType
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinxext_opdoc.engine.running.heap import collector_paused
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.extension.dependencies import Dependencies, Use, is_installed
from sphinxext_opdoc.extension.page_store import PageStore
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.finding import describe_error, unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.reading import Reading
from sphinxext_opdoc.model.text import Place
from sphinxext_opdoc.readers.languages import MODULES, family_of
from sphinxext_opdoc.readers.python.runtime.alignment import filled_lines
from sphinxext_opdoc.readers.python.runtime.locations import file_of
from sphinxext_opdoc.readers.python.runtime.targets import PROPERTIES, Target, target_in
from sphinxext_opdoc.rules.section_format.detectors import section_defects

_NOT_DEFINITIONS = ("data", "attribute", "type")


readings = PageStore[Reading]("opdoc_readings")


class Collector:
    """Notes each docstring that autodoc handles; a finished page tells which were rendered."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._reader = workspace.live_reader()
        self._dependencies = Dependencies(workspace.store)
        self._seen: dict[str, tuple[object, list[str]]] = {}
        self._offered: dict[str, object] = {}

    def start_reading(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        """See the files anew, in a process that builds more than once."""
        self._workspace.store.refresh()
        self._reader = self._workspace.live_reader()
        self._dependencies = Dependencies(self._workspace.store)

    def note_signature(self, app: Sphinx, what: str, name: str, obj: object, *rest: Any) -> None:
        if "numpydoc" in app.extensions and what in ("function", "method", "class"):
            self._offered[name] = obj

    def note(
        self, app: Sphinx, what: str, name: str, obj: object, options: Any, lines: list[str]
    ) -> None:
        if obj is None and options is None:
            return  # sphinx-autoapi has no object to give.
        if what in _NOT_DEFINITIONS and not _documents_itself(obj, lines):
            return
        texts = self._seen.setdefault(name, (obj, []))[1]
        if (text := "\n".join(lines)).strip() and text not in texts:
            texts.append(text)

    def has_seen(self, name: str) -> bool:
        """Whether autodoc handled this name on the page that is being read."""
        return name in self._seen

    @collector_paused()
    def read_page(self, app: Sphinx, doctree: nodes.document) -> None:
        seen, self._seen = self._seen, {}
        offered, self._offered = self._offered, {}
        if not (seen or offered):
            return
        reading = Reading(self._rejected({n: o for n, o in offered.items() if n not in seen}))
        files: set[str] = set()
        uses: set[Use] = set()
        modules = [name for name, (obj, _) in seen.items() if issubclass(type(obj), ModuleType)]
        for name in _shown_modules(doctree, modules):
            reading.extend(self._reader.read_module(name))
        for signature in doctree.findall(addnodes.desc_signature):
            module, fullname = signature.get("module"), signature.get("fullname")
            name = f"{module}.{fullname}"
            if name not in seen:
                continue
            obj, texts = seen.pop(name)
            try:
                reading.extend(self._read(target_in(obj, module, fullname), texts))
                bases = obj.__mro__ if inspect.isclass(obj) else ()
                files.update(str(file_of(base.__module__)) for base in bases)
                uses.add(Use(module, fullname.partition(".")[0]))
            except Exception as error:  # Any attribute of a user's object may run code.
                place = Place(str(file_of(module) or app.env.doc2path(app.env.docname)))
                reading.unreadable.append(unreadable(name, place, describe_error(error)))
        readings(app.env)[app.env.docname] = reading
        uses.update(map(_definition_of, reading.operators))
        files |= self._dependencies.files_behind(uses)
        _note_dependencies(app.env, reading.operators, files)

    def _rejected(self, unseen: dict[str, object]) -> list[Operator]:
        """Read the objects that autodoc left out because numpydoc raised on their docstring."""
        operators = []
        for name, obj in unseen.items():
            module = loaded_module(name)
            reading = self._reader.read(target_in(obj, module, name[len(module) + 1 :]))
            operators += [
                op for op in reading.operators if any(d.fatal for d in section_defects(op.doc))
            ]
        return operators

    def _read(self, target: Target, texts: list[str]) -> Reading:
        """Keep the docstrings that the page shows: of a class, that may be either or both."""
        if not texts:
            return Reading(skipped=[Skip(target.name, Reason.NO_DOCSTRING)])
        reading = self._reader.read(target)
        if reading.unreadable:
            return reading
        shown = [o for o in reading.operators if any(_shows_operator(t, o) for t in texts)]
        if shown:
            return Reading(shown)
        if not reading.operators and reading.skipped[0].reason != Reason.NO_DOCSTRING:
            return reading
        if _is_inherited(target.obj, texts[0]):
            return Reading(skipped=[Skip(target.name, Reason.INHERITED_DOCSTRING)])
        # An earlier handler rewrote the text.
        return self._reader.read(target._replace(shown=texts[0]), constructor=False)


def _shown_modules(doctree: nodes.document, modules: list[str]) -> list[str]:
    """A summary table asks for a module's docstring too, and shows only its first line."""
    unmet = set(modules)
    for node in doctree.findall():
        unmet.discard(str(node.source).rpartition("docstring of ")[2])
        if not unmet:
            break
    return [name for name in modules if name not in unmet]


def _shows(text: str, doc: object) -> bool:
    """Whether autodoc made `text` of this docstring, from which it strips signature lines."""
    shown = "".join(text.split())
    return isinstance(doc, str) and bool(shown) and "".join(doc.split()).endswith(shown)


def _shows_operator(text: str, op: Operator) -> bool:
    if not op.is_bound:
        return _shows(text, op.doc.text.value)
    # A binding's text is only a part of its docstring, and its source may be newer than the build.
    shown = " ".join(text.split())
    return op.kind is not Kind.CONSTRUCTOR or any(
        line in shown for line in filled_lines(op.doc.text.value)[:1]
    )


def _is_inherited(obj: object, text: str) -> bool:
    bases = obj.__mro__[1:] if inspect.isclass(obj) else ()
    parts = (part for base in bases for part in (base, vars(base).get("__init__")) if part)
    return any(_shows(text, part.__doc__) for part in parts)


def _documents_itself(obj: object, lines: list[str]) -> bool:
    """Whether a variable holds a callable whose own docstring is shown, not a comment on it."""
    if not (callable(obj) or isinstance(obj, PROPERTIES)) or inspect.isclass(obj):
        return False
    try:
        return _shows("\n".join(lines), obj.__doc__)
    except Exception:
        return True  # Reading it will report the cause.


def _definition_of(op: Operator) -> Use:
    module = loaded_module(op.identity)
    return Use(module, op.identity[len(module) + 1 :].partition(".")[0])


def loaded_module(name: str) -> str:
    """Give the longest leading part of a dotted name that is a module."""
    module = name.rpartition(".")[0]
    while module and module not in sys.modules:
        module = module.rpartition(".")[0]
    return module


def _note_dependencies(env: BuildEnvironment, operators: list[Operator], files: set[str]) -> None:
    """Have the page read again when a file changes that autodoc does not track."""
    paths = {op.place.path for op in operators} | files
    for op in operators:
        anchors = op.doc.text.anchors
        paths.update(anchor.path for anchor in anchors)
        placed = all(anchor.exact for anchor in anchors[1:] or anchors)
        if not placed and not is_installed(op.place.path):
            env.note_reread()  # The template could be in any file of the checkout.
    for path in sorted(paths):
        if family_of(path) is MODULES:
            env.note_dependency(path)
