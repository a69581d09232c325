"""Find the live object behind a description that a page gives by hand."""

from __future__ import annotations

import importlib
import inspect
import re
import warnings
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from sphinxext_opdoc.docstrings.lines import split_lines
from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.docstrings.sections.signature_lines import read_signature_lines
from sphinxext_opdoc.model.description import Absence, Description, WrittenForm, identity_of
from sphinxext_opdoc.model.finding import Finding, describe_error, unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Ignored, Kind, Operator, Provenance
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.python.runtime.locations import file_of
from sphinxext_opdoc.readers.python.runtime.reader import LiveReader
from sphinxext_opdoc.readers.python.runtime.targets import PROPERTIES, Target, is_mocked

_TYPE_PARAMETERS = re.compile(r"^([\w.]+)(\s*(?:\[.*?\])?\s*)\(")
_NAME_ALONE = re.compile(r"[\w.]+\s*(?:\[.*\])?")


class Described(NamedTuple):
    """All the signatures that one page gives for a name."""

    module: str
    qualname: str
    texts: Sequence[Text]
    ignored_rules: frozenset[Ignored]
    may_be_absent: bool
    is_deprecated: bool

    @property
    def name(self) -> str:
        return f"{self.module}.{self.qualname}".lstrip(".")


class _Gap(NamedTuple):
    """The first part of a name that leads nowhere, and what was reached before it."""

    name: str
    holder: object


class DescribedReader:
    def __init__(self, live: LiveReader, files: SourceFiles) -> None:
        self._live = live
        self._files = files
        self._resolver = Resolver(files)
        self._modules: dict[str, object] = {}
        #: The modules and classes whose failure was reported, which stands for all their members.
        self._told: set[str] = set()

    def read(self, described: Described) -> list[Operator | Skip | Finding]:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # What is deprecated is still documented.
                found = self._find(described)
                if isinstance(found, _Gap):
                    return [self._absent(described, found)]
                return list(self._present(described, found))
        except (Exception, SystemExit) as error:  # Importing runs the user's code.
            cause, identity = describe_error(error), identity_of(described.name)
            if cause in self._told:
                return [Skip(identity, Reason.UNREADABLE, cause)]
            self._told.add(cause)
            place = described.texts[0].position(0)
            failure = unreadable(described.name, place, f"importing it raised {cause}")
            return [failure._replace(identity=identity), Skip(identity, Reason.UNREADABLE, cause)]

    def _module(self, name: str) -> object:
        """Import a module, once, or give None if its package has no such module."""
        if name not in self._modules:
            try:
                self._modules[name] = importlib.import_module(name)
            except (Exception, SystemExit) as error:
                is_gone = isinstance(error, ModuleNotFoundError) and error.name == name
                self._modules[name] = None if is_gone and "." in name else error
        if isinstance(found := self._modules[name], BaseException):
            raise found
        return found

    def _find(self, described: Described) -> Target | _Gap:
        parts = described.name.split(".")
        module, obj, owner = parts[0], self._module(parts[0]), None
        for length in range(2, len(parts) + 1):
            name, part, holder = ".".join(parts[:length]), parts[length - 1], obj
            owner = holder if inspect.isclass(holder) else None
            # A function may hide the module of the same name that holds it.
            is_hidden = length < len(parts) and inspect.isroutine(getattr(holder, part, None))
            is_package = inspect.ismodule(holder) and hasattr(holder, "__path__")
            is_sought = is_package and (is_hidden or not hasattr(holder, part))
            if is_sought and (submodule := self._module(name)):
                obj = submodule
            elif hasattr(holder, part):
                obj = getattr(holder, part)
            else:
                return _Gap(name, holder)
            module = name if inspect.ismodule(obj) else module
        return Target(obj, described.name, module, owner)

    def _absent(self, described: Described, gap: _Gap) -> Operator | Skip:
        identity, part = identity_of(described.name), gap.name.rpartition(".")[2]
        if gap.name in self._told:
            return Skip(identity, Reason.ABSENT, gap.name)
        self._told.add(gap.name)
        if described.may_be_absent or self._may_exist(gap.holder, part):
            return Skip(identity, Reason.ABSENT, gap.name)
        names = [name for name in dir(gap.holder) if not name.startswith("_")]
        nearest = next(iter(get_close_matches(part, names, n=1, cutoff=0.75)), "")
        kind = Kind.METHOD if inspect.isclass(gap.holder) else Kind.FUNCTION
        return _operator(described, kind, Description((), Absence(gap.name, nearest)))

    def _may_exist(self, holder: object, name: str) -> bool:
        """Whether the source gives it on another platform, or to each instance."""
        if inspect.ismodule(holder):
            file = self._files.get(path) if (path := _source(holder.__name__)) else None
            if file is None:  # A compiled module need not offer the types that it returns.
                return name[:1].isupper()
            bound = name in file.summary.namespace.bindings
            return bound or isinstance(self._resolver.in_file(file, name), Definition)
        if not inspect.isclass(holder):
            return False
        for cls in holder.__mro__:
            file = self._files.get(path) if (path := _source(cls.__module__)) else None
            shapes = [one.written.shape for one in file.named(cls.__qualname__)] if file else []
            if "__getattr__" in vars(cls) or any(s and name in s.members for s in shapes):
                return True
        return False

    def _present(self, described: Described, target: Target) -> Iterator[Operator | Skip]:
        identity, obj = identity_of(described.name), target.obj
        if is_mocked(obj):
            yield Skip(identity, Reason.MOCKED)
            return
        calls = [text for text in described.texts if not _NAME_ALONE.fullmatch(text.value)]
        forms = [form for form in map(_form, calls) if form]
        is_partial = len(forms) < len(calls)
        if inspect.isclass(obj):
            bases = {base.__name__ for base in obj.__mro__[1:]}
            # "Child(Base)" shows no call.
            forms = [f for f in forms if not f.line.signature.names & bases]
            kind = Kind.CLASS
        elif isinstance(obj, PROPERTIES):
            kind = Kind.PROPERTY
        else:
            kind = Kind.METHOD if target.owner else Kind.FUNCTION
        signatures, ignored = self._live.signatures_of(target) if callable(obj) else ((), ())
        if any(one.hidden and one.gathered is None for one in signatures):
            signatures = ()
        if is_partial and not (inspect.isclass(obj) and _shows_bases(calls, obj)):
            yield Skip(identity, Reason.UNREAD_SIGNATURE)
        elif forms and not signatures and not isinstance(obj, property):
            yield Skip(identity, Reason.UNKNOWN_SIGNATURE)
            return
        if forms or not is_partial:
            described = described._replace(ignored_rules=described.ignored_rules.union(ignored))
            description = Description(tuple(forms), None, is_partial, described.is_deprecated)
            yield _operator(described, kind, description, signatures)


def _source(module: str) -> str | None:
    path = file_of(module)
    return str(path) if path and path.suffix == ".py" else None


def _shows_bases(calls: list[Text], cls: type) -> bool:
    return all(any(f".{b.__name__}" in text.value for b in cls.__bases__) for text in calls)


def _form(text: Text) -> WrittenForm | None:
    # The parser wants the name right before the bracket, and every offset must stay.
    value = _TYPE_PARAMETERS.sub(lambda m: f"{' ' * len(m[2])}{m[1]}(", text.value)
    lines, _ = read_signature_lines(value, split_lines(value))
    return WrittenForm(text, lines[0]) if lines else None


def _operator(
    described: Described,
    kind: Kind,
    description: Description,
    signatures: tuple[Signature, ...] = (),
) -> Operator:
    place = described.texts[0].position(0)
    return Operator(
        described.name,
        identity_of(described.name),
        kind,
        Provenance.DESCRIBED,
        place,
        parse_docstring(Text.at("", place)),
        signatures,
        ignored_rules=described.ignored_rules,
        description=description,
    )
