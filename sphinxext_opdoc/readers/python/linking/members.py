"""Work out which attributes a class's instances have."""

from __future__ import annotations

import builtins
from collections.abc import Collection, Iterator
from pathlib import Path

from sphinxext_opdoc.model.operator import Members
from sphinxext_opdoc.readers.languages import STUB
from sphinxext_opdoc.readers.python.conventions import is_decorated
from sphinxext_opdoc.readers.python.linking.ancestry import (
    Ancestry,
    is_inert,
    metaclasses_of,
    shape_of,
)
from sphinxext_opdoc.readers.python.linking.decorators import origin_of
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.python.linking.records import Records

TORCH_MODULES = ("torch.nn.Module", "torch.nn.modules.module.Module")
_ANSWER_ANY_NAME = frozenset({"__getattr__", "__getattribute__"})
_SET_ANY_NAME = frozenset({"setattr", "__setattr__", "__dict__", "vars", "exec"})


class MemberFinder:
    def __init__(self, files: SourceFiles, resolver: Resolver) -> None:
        self._files = files
        self._resolver = resolver
        self._records = Records(resolver)

    def of(
        self, ancestry: Ancestry, wanted: Collection[str], live: Collection[str] = ()
    ) -> Members:
        """Look for the `wanted` names. `live` are those that the imported class has."""
        cls = ancestry[0]
        assert isinstance(cls, Definition)
        classes = [one for one in ancestry if isinstance(one, Definition)]
        names = set(live).union(*map(_own_names, classes))
        is_record = self._records.is_record(ancestry)
        known = not _ANSWER_ANY_NAME & set().union(*(shape_of(one).members for one in classes))
        origins = {
            name: origin_of(one.file, name) for one in classes for name in shape_of(one).bases
        }
        for base in (base for base in ancestry if isinstance(base, str)):
            if isinstance(builtin := getattr(builtins, base, None), type):
                names.update(dir(builtin))
                known = known and builtin is not dict  # Its keys are often called attributes.
            elif (origins.get(base) or base) in TORCH_MODULES:
                names.add("training")
            elif not is_inert(base):
                known = known and is_record and self._records.signature(ancestry) is not None
        if known and not names.issuperset(wanted):
            names.update(self._given_by_others(cls), *map(self._given_by_helpers, classes))
            names.update(*map(self._declared_apart, classes))
        # A stub need not list them all.
        known = known and all(one.file.language is not STUB for one in classes)
        shape = shape_of(cls)
        return Members(
            frozenset(names.intersection(wanted)) if known else frozenset(wanted),
            any(_gains_names(one, is_record=is_record) for one in classes),
            frozenset(dict(shape.fields)) - shape.described_fields if is_record else None,
        )

    def _declared_apart(self, cls: Definition) -> Iterator[str]:
        """Give the attributes that a ``.pxd`` file declares for it."""
        for file in self._files.parts_of(cls.file)[1:]:
            for other in file.named(cls.written.qualname):
                yield from other.written.shape.members if other.written.shape else ()

    def _given_by_helpers(self, cls: Definition) -> frozenset[str]:
        """Give what is set on any object in the files whose functions it calls."""
        called = (self._resolver.in_file(cls.file, name) for name in cls.written.behaviour.calls)
        files = {cls.file, *(one.file for one in called if isinstance(one, Definition))}
        return frozenset().union(*(file.summary.set_on_others for file in files))

    def _given_by_others(self, cls: Definition) -> Iterator[str]:
        """Give what code in its folder sets on any object, and what its heirs there have."""
        paths = self._files.modules_in(Path(cls.file.path).parent)
        files: list[SourceFile] = list(
            dict.fromkeys([cls.file, *filter(None, map(self._files.get, paths))])
        )
        for file in files:
            yield from file.summary.set_on_others
            for other in file.definitions:
                if other.written.shape and cls in self._resolver.bases(other):
                    yield from _own_names(other)


def _own_names(cls: Definition) -> frozenset[str]:
    """A string may be the name in ``__slots__``, ``setattr`` or a registration."""
    shape = shape_of(cls)
    decorating = (string for one in cls.written.decorators for string in one.strings)
    return shape.members.union(dict(shape.fields), cls.written.behaviour.strings, decorating)


def _gains_names(cls: Definition, *, is_record: bool) -> bool:
    decorated = is_decorated(cls.written) and not is_record
    sets_any = not _SET_ANY_NAME.isdisjoint(cls.written.behaviour.names)
    return decorated or sets_any or bool(metaclasses_of(cls))
