"""Work out what a caller passes to a function or a class, through decorators and bases."""

from __future__ import annotations

from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.signature import Signature
from sphinxext_opdoc.readers.python import conventions
from sphinxext_opdoc.readers.python.linking.ancestry import is_inert, shape_of
from sphinxext_opdoc.readers.python.linking.decorators import Decorators
from sphinxext_opdoc.readers.python.linking.files import Definition
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.python.linking.records import Records

_FUNCTION_NAMES = frozenset({"f", "fn", "fun", "func", "function"})


class SourceSignatures:
    def __init__(self, resolver: Resolver, decorators: Decorators) -> None:
        self._resolver = resolver
        self._decorators = decorators
        self._records = Records(resolver)
        self._other_records: dict[Definition, bool] = {}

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
        ancestry = self._resolver.ancestry(cls)
        if any(isinstance(base, str) and base.endswith(("Enum", "Flag")) for base in ancestry):
            return None
        signature = self._constructor(ancestry)
        if signature and any(map(_has_own_metaclass, ancestry)):
            signature = signature._replace(unread=Reason.INDIRECT_CALL)
        return self._decorated(signature, cls) if signature else None

    def of_other_record(self, cls: Definition) -> Signature | None:
        """Give the signature of a model or the like, whose live constructor tells less."""
        return self.of_class(cls) if self._is_other_record(cls) else None

    def _is_other_record(self, cls: Definition) -> bool:
        """Whether something other than ``dataclass`` or ``NamedTuple`` makes its constructor."""
        if cls not in self._other_records:  # Each of its heirs asks.
            ancestry = self._resolver.ancestry(cls)
            self._other_records[cls] = (
                not shape_of(cls).is_record
                and self._records.is_record(ancestry)
                and not any(isinstance(c, Definition) and c.member("__init__") for c in ancestry)
            )
        return self._other_records[cls]

    def _decorated(self, signature: Signature, definition: Definition) -> Signature | None:
        if not definition.written.decorators:
            return signature
        signature = conventions.with_source_notes(signature, definition.written)
        return self._decorators.effect(definition).on(signature)

    def _constructor(self, ancestry: list[Definition | str]) -> Signature | None:
        for index, cls in enumerate(ancestry):
            if isinstance(cls, str):
                if is_inert(cls):
                    continue
                return None
            shape = shape_of(cls)
            methods = [m for name in conventions.CONSTRUCTORS if (m := cls.member(name))]
            methods = [method for method in methods if not _ignores_arguments(method)]
            generates = shape.generates_constructor or self._is_other_record(cls)
            if generates and not cls.member("__init__"):
                return self._records.signature(ancestry[index:])
            found = [s for m in methods if (s := self.of_function(m)) and not s.hidden]
            if found:
                return conventions.merge_constructors(found, len(methods))
            # A metaclass or a decorator may well make a constructor of annotated fields.
            if cls.member("__init__") or shape.fields or shape.assigns_constructor:
                return None
        return None


def with_decorated_function(signature: Signature, factory: Definition) -> Signature:
    """Let a function that returns a decorator describe what that decorator is given."""
    written = factory.written
    returned = {name for result in written.behaviour.results for name in result.names}
    for name in returned & written.behaviour.defines:
        for inner in factory.file.named(f"{written.qualname}.<locals>.{name}"):
            body, taken = inner.written.behaviour, inner.written.signature
            if taken is None or len(taken.parameters) != 1:
                continue
            if body.defines or any(taken.names.intersection(one.names) for one in body.results):
                signature = signature.also_taking(taken.names | _FUNCTION_NAMES)
    return signature


def _ignores_arguments(method: Definition) -> bool:
    """Cython passes none to a ``__cinit__`` that takes only its receiver."""
    signature = method.written.signature
    return method.written.name == "__cinit__" and bool(signature and not signature.parameters[1:])


def _has_own_metaclass(cls: Definition | str) -> bool:
    """Whether a metaclass in the same file steps between the caller and the constructor."""
    if isinstance(cls, str):
        return False
    return any(cls.file.named(f"{name}.__call__") for name in shape_of(cls).metaclasses)
