"""Link what a stub declares to its implementation."""

from __future__ import annotations

import os

from sphinxext_opdoc.model.signature import Parameter, Signature
from sphinxext_opdoc.readers.languages import STUB, language_of
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver


def implementing_file(stub: SourceFile, files: SourceFiles) -> SourceFile | None:
    """Find the code beside a stub, or beside its ``package-stubs`` folder."""
    if stub.language is not STUB:
        return None
    stem = stub.path.removesuffix(".pyi")
    stems = dict.fromkeys((stem, stem.replace(f"-stubs{os.sep}", os.sep)))
    paths = (one + suffix for one in stems for suffix in (".py", ".pyx"))
    return next(map(files.get, filter(files.store.exists, paths)), None)


def implementation_of(stub: Definition, files: SourceFiles, names: Resolver) -> Definition | None:
    file, written = implementing_file(stub.file, files), stub.written
    if file is None:
        return None
    found: object = names.in_file(file, (written.owner or written).qualname)
    if written.owner and isinstance(found, Definition):
        found = found.member(written.name)
    if not isinstance(found, Definition) or language_of(found.file.path) is STUB:
        return None
    return found if bool(found.written.shape) == bool(written.shape) else None


def combined(declared: Signature | None, real: Signature | None) -> Signature | None:
    """Take the code's parameters with the stub's types, unless the stub spells out more."""
    if not (declared and real):
        return declared
    if declared.declared and not real.variadics:
        types = {p.name: p.annotation for p in declared.parameters if p.annotation}
        typed = (p._replace(annotation=types.get(p.name, p.annotation)) for p in real.parameters)
        return real._replace(parameters=tuple(typed), returns=declared.returns or real.returns)
    defaults = {p.name: p.default for p in real.parameters if p.default}

    def filled(parameter: Parameter) -> Parameter:
        is_elided = parameter.default and parameter.default.text == "..."
        default = defaults.get(parameter.name) if is_elided else None
        return parameter._replace(default=default) if default else parameter

    declared = declared._replace(parameters=tuple(map(filled, declared.parameters)))
    return declared.also_taking(real.names | real.other_names)
