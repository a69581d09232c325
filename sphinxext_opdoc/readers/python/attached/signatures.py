"""Find the definition, the stub or the stated signature that an attached text is held against."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from sphinxext_opdoc.model.scope import Module
from sphinxext_opdoc.model.signature import Passing, Signature
from sphinxext_opdoc.readers.languages import READ_ERRORS, STUB
from sphinxext_opdoc.readers.python import conventions
from sphinxext_opdoc.readers.python.linking.decorators import Decorators
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver, module_of
from sphinxext_opdoc.readers.python.linking.signatures import SourceSignatures
from sphinxext_opdoc.readers.python.syntax.summarise import summarise

_RECEIVER = re.compile(r"\$(?:self|type|module)\b")


class Declared(NamedTuple):
    """What the project's source has under a name."""

    code: Definition | None
    #: Each overload, or the one declaration.
    stubs: list[Definition]


class Targets:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._signatures = SourceSignatures(resolver, Decorators(resolver))

    def find(self, name: str, importer: SourceFile) -> Declared:
        parts, home = name.split("."), module_of(importer.path, importer.module)
        for length in range(len(parts) - 1, 0, -1):
            if module := self._resolver.reachable(home, ".".join(parts[:length])):
                return self._declared(module, parts[length:])
        return Declared(None, [])

    def _declared(self, module: Module, parts: list[str]) -> Declared:
        code, stub = self._below(module, parts), None
        if code is None:
            stub = self._in_stub_of(module, parts) or self._in_packages_above(module, parts)
        elif code.file.language is STUB:
            code, stub = None, code
        else:
            home = module_of(code.file.path, code.file.module)
            stub = self._in_stub_of(home, code.written.qualname.split("."))
        return Declared(code, stub.file.named(stub.written.qualname) if stub else [])

    def _below(self, start: Module | Definition | None, parts: list[str]) -> Definition | None:
        found = start
        for part in parts:
            if isinstance(found, Definition):
                ancestry = self._resolver.ancestry(found)
                classes = (one for one in ancestry if isinstance(one, Definition))
                found = next(filter(None, (one.member(part) for one in classes)), None)
            elif found:
                found = self._resolver.member(found, part)
        return found if isinstance(found, Definition) else None

    def _in_packages_above(self, module: Module, parts: list[str]) -> Definition | None:
        """A package's stub may declare what it takes from a compiled module as its own."""
        if parts[1:] and parts[0].startswith("_") and parts[0].islower():  # It has no file here.
            module, parts = Module(module.root, f"{module.name}.{parts[0]}"), parts[1:]
        while holder := module.name.rpartition(".")[0]:
            module = Module(module.root, holder)
            if self._resolver.paths(module)[-1:] == [f"{module.stem}{os.sep}__init__.pyi"]:
                found = self._in_stub_of(module, parts)
                if found and found.file.module == holder:
                    return found
        return None

    def _in_stub_of(self, module: Module, parts: list[str]) -> Definition | None:
        stubs = (file for file in self._resolver.sources(module) or () if file.language is STUB)
        stub = next(stubs, None)
        found = stub and self._below(self._resolver.in_file(stub, parts[0]), parts[1:])
        return found if found and found.file.language is STUB else None

    def overloads(self, stubs: list[Definition]) -> list[Signature]:
        """Give none if any of them tells nothing."""
        if stubs and stubs[-1].written.shape:
            constructors = filter(None, map(stubs[-1].member, conventions.CONSTRUCTORS))
            stubs = [one for last in constructors for one in last.file.named(last.written.qualname)]
        found = [self._signatures.of_function(one) for one in stubs]
        told = [_with_positional_only(one) for one in found if one and not one.hidden]
        return told if len(told) == len(found) else []


def stated_signature(stated: str, *, is_method: bool) -> Signature | None:
    """Read a whole ``def``, or a name and its parameters as CPython's docstrings have them."""
    source = _RECEIVER.sub("self", stated.strip())
    if not source.startswith(("def ", "@")):
        source = f"def _({source.partition('(')[2]}"
    for ending in ("", " ...", ": ..."):
        try:
            signature = summarise("", source + ending).definitions[0].signature
        except READ_ERRORS:
            continue
        if signature is None or signature.hidden:
            return None
        first = signature.parameters[0].name if signature.parameters else ""
        is_bound = first in conventions.RECEIVERS and (is_method or first not in stated)
        return conventions.without_receiver(signature) if is_bound else signature
    return None


def _with_positional_only(signature: Signature) -> Signature:
    """Older stubs mark a parameter as positional-only by two underscores."""
    parameters = (
        p._replace(name=p.name[2:], passing=Passing.POSITIONAL_ONLY)
        if p.positional and p.name.startswith("__") and not p.name.endswith("__")
        else p
        for p in signature.parameters
    )
    return signature._replace(parameters=tuple(parameters))
