"""Work out what a caller passes to a function or a class, through decorators and bases."""

from __future__ import annotations

from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.signature import Parameter, Signature
from sphinxext_opdoc.readers.python import conventions
from sphinxext_opdoc.readers.python.linking.decorators import Decorators
from sphinxext_opdoc.readers.python.linking.files import Definition
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.python.summary import ClassShape

_ADD_NOTHING = frozenset({"object", "ABC", "Generic", "Protocol"})


class SourceSignatures:
    def __init__(self, resolver: Resolver, decorators: Decorators) -> None:
        self._resolver = resolver
        self._decorators = decorators

    def of_function(self, definition: Definition) -> Signature | None:
        """Give what a caller passes, or None if a decorator hides it."""
        written = definition.written
        if written.signature is None:
            return None
        static = "staticmethod" in written.decorator_names
        if written.owner and (not static or written.name == "__new__"):
            signature = conventions.without_receiver(written.signature)
        else:
            signature = conventions.with_loose_receiver(written.signature)
        return self._decorated(signature, definition)

    def of_class(self, cls: Definition) -> Signature | None:
        """Give what calling the class takes, or None if its constructor is out of sight."""
        lineage = [cls, *self._resolver.bases(cls)]
        if any(isinstance(base, str) and base.endswith(("Enum", "Flag")) for base in lineage):
            return None
        signature = self._constructor(lineage)
        if signature and any(map(_has_own_metaclass, lineage)):
            signature = signature._replace(unread=Reason.INDIRECT_CALL)
        return self._decorated(signature, cls) if signature else None

    def _decorated(self, signature: Signature, definition: Definition) -> Signature | None:
        if not definition.written.decorators:
            return signature
        signature = conventions.with_source_notes(signature, definition.written)
        return self._decorators.effect(definition).on(signature)

    def _constructor(self, lineage: list[Definition | str]) -> Signature | None:
        for index, cls in enumerate(lineage):
            if isinstance(cls, str):
                if cls.rpartition(".")[2] in _ADD_NOTHING:
                    continue
                return None
            shape = _shape(cls)
            methods = [m for name in conventions.CONSTRUCTORS if (m := cls.member(name))]
            if shape.generates_constructor and not cls.member("__init__"):
                return _fields_signature(lineage[index:])
            found = [s for m in methods if (s := self.of_function(m)) and not s.hidden]
            if found:
                return conventions.merge_constructors(found, len(methods))
            # A metaclass or a decorator may well make a constructor of annotated fields.
            if cls.member("__init__") or shape.fields or shape.assigns_constructor:
                return None
        return None


def _shape(cls: Definition) -> ClassShape:
    assert cls.written.shape is not None
    return cls.written.shape


def _has_own_metaclass(cls: Definition | str) -> bool:
    """Whether a metaclass in the same file steps between the caller and the constructor."""
    if isinstance(cls, str):
        return False
    return any(cls.file.named(f"{name}.__call__") for name in _shape(cls).metaclasses)


def _fields_signature(lineage: list[Definition | str]) -> Signature | None:
    fields: dict[str, Parameter | None] = {}
    for cls in reversed(lineage):
        if isinstance(cls, str):
            if cls.rpartition(".")[2] not in (*_ADD_NOTHING, "NamedTuple"):
                return None
        elif _shape(cls).is_record:
            fields.update(_shape(cls).fields)
    parameters = [parameter for parameter in fields.values() if parameter]
    return Signature(tuple(sorted(parameters, key=lambda parameter: not parameter.positional)))
