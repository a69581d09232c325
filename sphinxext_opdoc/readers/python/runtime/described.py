"""Find the live object behind a description that a page gives by hand."""

from __future__ import annotations

import inspect
import re
import warnings
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from sphinxext_opdoc.docstrings.lines import split_lines
from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.docstrings.sections.signature_lines import read_signature_lines
from sphinxext_opdoc.model.api import Absent
from sphinxext_opdoc.model.description import Absence, Description, WrittenForm, identity_of
from sphinxext_opdoc.model.document import Kind, Provenance
from sphinxext_opdoc.model.finding import Finding, describe_error, unreadable
from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.scope import Module, Scope
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.python.runtime.api import ImportingApi, LiveObject
from sphinxext_opdoc.readers.python.runtime.locations import file_of
from sphinxext_opdoc.readers.python.runtime.reader import LiveReader
from sphinxext_opdoc.readers.python.runtime.targets import is_mocked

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


class DescribedReader:
    def __init__(self, live: LiveReader, files: SourceFiles) -> None:
        self._live = live
        self._files = files
        self._resolver = Resolver(files)
        self._api = ImportingApi()
        #: The modules and classes whose failure was reported, which stands for all their members.
        self._told: set[str] = set()

    def read(self, described: Described) -> list[Operator | Skip | Finding]:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # What is deprecated is still documented.
                parts = tuple(described.name.split("."))
                found = self._api.resolve(Scope((Module("", parts[0]),)), parts)
                if isinstance(found, Absent):
                    return [self._absent(described, found)]
                assert isinstance(found, LiveObject)
                return list(self._present(described, found))
        except (Exception, SystemExit) as error:  # Importing runs the user's code.
            cause, identity = describe_error(error), identity_of(described.name)
            if cause in self._told:
                return [Skip(identity, Reason.UNREADABLE, cause)]
            self._told.add(cause)
            place = described.texts[0].position(0)
            failure = unreadable(described.name, place, f"importing it raised {cause}")
            return [failure._replace(identity=identity), Skip(identity, Reason.UNREADABLE, cause)]

    def _absent(self, described: Described, absent: Absent) -> Operator | Skip:
        identity, name = identity_of(described.name), f"{absent.holder_name}.{absent.name}"
        if name in self._told:
            return Skip(identity, Reason.ABSENT, name)
        self._told.add(name)
        assert isinstance(absent.holder, LiveObject)
        if described.may_be_absent or self._may_exist(absent.holder.obj, absent.name):
            return Skip(identity, Reason.ABSENT, name)
        names = self._api.members(absent.holder)
        nearest = next(iter(get_close_matches(absent.name, names, n=1, cutoff=0.75)), "")
        kind = Kind.METHOD if absent.holder.kind is Kind.CLASS else Kind.FUNCTION
        return _operator(described, kind, Description((), Absence(name, nearest)))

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

    def _present(self, described: Described, found: LiveObject) -> Iterator[Operator | Skip]:
        identity, obj = identity_of(described.name), found.obj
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
        signatures, ignored = self._live.signatures_of(found.target) if callable(obj) else ((), ())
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
            yield _operator(described, found.kind, description, signatures)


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
