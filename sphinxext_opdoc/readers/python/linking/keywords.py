"""Follow ``**kwargs`` to every name that it accepts, in the body, the bases and the callees."""

from __future__ import annotations

from collections.abc import Sequence

from sphinxext_opdoc.model.signature import Passing, Signature
from sphinxext_opdoc.readers.python.conventions import without_receiver
from sphinxext_opdoc.readers.python.linking.ancestry import Ancestry, is_inert, metaclasses_of
from sphinxext_opdoc.readers.python.linking.decorators import Decorators
from sphinxext_opdoc.readers.python.linking.files import Definition
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver

_MOST_HOPS = 12
_MOST_CALLS = 60


class _UnknownError(Exception):
    """The keywords reach something that was not read."""


class Keywords:
    def __init__(self, resolver: Resolver, decorators: Decorators, *, strict: bool = False) -> None:
        """If `strict`, a function that keeps or drops the keywords may accept any."""
        self._strict = strict
        self._resolver = resolver
        self._decorators = decorators
        self._calls = 0

    def follow(
        self, signature: Signature | None, definition: Definition, ancestry: Ancestry | None = None
    ) -> Signature | None:
        """Add what the variadic parameters accept, if all of that can be known.

        `ancestry` is that of the class, or of the method's class, if the caller knows it better.
        """
        if signature is None and (passing := _passing_constructor(definition)):
            followed = self.follow(passing, definition, ancestry)
            return followed if followed and followed.gathered is not None else None
        if signature is None or signature.unread or not signature.takes(Passing.VAR_KEYWORD):
            return signature
        self._calls = 0
        cls = definition if definition.written.shape else definition.owner
        ancestry = ancestry or (self._resolver.ancestry(cls) if cls else ())
        try:
            if definition.written.shape:
                return signature._replace(gathered=self._of_class(ancestry, 0))
            if definition.written.name == "__init__":
                _require_plain_call(ancestry)
            elif _is_stand_in(definition):
                return signature
            return signature._replace(gathered=self._of_function(definition, ancestry, 0))
        except _UnknownError:
            return signature

    def _of_class(self, ancestry: Ancestry, hops: int) -> frozenset[str]:
        _require_plain_call(ancestry)
        effects = [self._decorators.effect(cls) for cls in ancestry if isinstance(cls, Definition)]
        if any(effect.unknown or effect.hides_signature for effect in effects):
            raise _UnknownError
        return self._of_method(ancestry, 0, "__init__", hops)

    def _of_method(self, ancestry: Ancestry, start: int, name: str, hops: int) -> frozenset[str]:
        for cls in ancestry[start:]:
            if isinstance(cls, str):
                if is_inert(cls):
                    continue
                break
            shape = cls.written.shape
            if method := cls.member(name):
                return self._of_function(method, ancestry, hops + 1)
            if shape is None or name in shape.members or shape.generates_constructor:
                break
        else:
            if name == "__init__" and not _may_be_mixin(ancestry):
                return frozenset()  # That of `object` takes nothing.
        raise _UnknownError

    def _of_function(self, function: Definition, ancestry: Ancestry, hops: int) -> frozenset[str]:
        self._calls += 1
        written = function.written
        signature = written.signature and self._decorators.effect(function).on(written.signature)
        if not signature or signature.unread or hops > _MOST_HOPS or self._calls > _MOST_CALLS:
            raise _UnknownError
        names = signature.names | signature.further_names
        names |= {string for one in written.decorators for string in (*one.strings, *one.keywords)}
        if not signature.variadics:
            return names
        dispatches = any(map(_dispatches, written.decorator_names))
        if written.forwarding is None or dispatches or written.is_local:
            raise _UnknownError
        if self._strict and not written.forwarding.callees:
            raise _UnknownError
        if hops and written.name != "__init__" and _is_stand_in(function):
            raise _UnknownError
        called = (
            self._of_call(function, one, ancestry, hops) for one in written.forwarding.callees
        )
        return names.union(written.forwarding.keys, *called)

    def _of_call(
        self, caller: Definition, callee: str, ancestry: Ancestry, hops: int
    ) -> frozenset[str]:
        holder, _, name = callee.rpartition(".")
        if holder == "super()" and caller.owner in ancestry:
            return self._of_method(ancestry, ancestry.index(caller.owner) + 1, name, hops)
        shadowed = (
            caller.written.signature and callee.split(".")[0] in caller.written.signature.names
        )
        found = self._resolver.in_file(caller.file, callee) if callee and not shadowed else None
        if not isinstance(found, Definition):
            raise _UnknownError
        if found.written.shape:
            return self._of_class(self._resolver.ancestry(found), hops + 1)
        if found.owner not in ancestry:
            ancestry = self._resolver.ancestry(found.owner) if found.owner else ()
        return self._of_function(found, ancestry, hops + 1)


def _passing_constructor(cls: Definition) -> Signature | None:
    """Give a class's own constructor if it is only ``(*args, **kwargs)``."""
    init = cls.member("__init__") if cls.written.shape else None
    signature = init and init.written.signature and without_receiver(init.written.signature)
    return signature._replace(returns="") if signature and signature.hidden else None


def _may_be_mixin(ancestry: Ancestry) -> bool:
    """Whether its heirs decide which constructor comes next."""
    classes = [cls.written.name.lower() for cls in ancestry if isinstance(cls, Definition)]
    return len(classes) < 2 or "mixin" in classes[0]


def _require_plain_call(ancestry: Sequence[Definition | str]) -> None:
    """A metaclass or ``__new__`` sees the keywords before ``__init__`` does."""
    classes = [cls for cls in ancestry if isinstance(cls, Definition)]
    if any(cls.member("__new__") or metaclasses_of(cls) for cls in classes):
        raise _UnknownError


def _is_stand_in(function: Definition) -> bool:
    """Whether its keywords are meant for an override or a backend, as it does nothing with them."""
    written = function.written
    unused = written.forwarding is not None and not any(written.forwarding)
    is_stub = not (written.behaviour.results or written.behaviour.yields)
    return unused and bool(is_stub or written.owner)


def _dispatches(decorator: str) -> bool:
    return "dispatch" in decorator or decorator in ("overload", "abstractmethod")
