"""Read signatures from syntax: of functions, constructors and dataclasses."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.signature import Default, Parameter, Passing, Signature
from sphinxext_opdoc.readers.python import conventions
from sphinxext_opdoc.readers.python.decorators import Decorators, decorator_names
from sphinxext_opdoc.readers.python.namespaces import Resolver
from sphinxext_opdoc.readers.python.source_file import Definition, SourceFile, dotted

_ADD_NOTHING = frozenset({"object", "ABC", "Generic", "Protocol"})


def written_signature(definition: Definition) -> Signature:
    """Read a function's parameters as they are written, the receiver included."""
    node, file = definition.node, definition.file
    assert not isinstance(node, ast.ClassDef)
    given = node.args

    def parameter(argument: ast.arg, passing: Passing, value: ast.expr | None = None) -> Parameter:
        default = _default(value, file) if value else None
        return Parameter(argument.arg, passing, default, _annotation(argument.annotation, file))

    leading = [(argument, Passing.POSITIONAL_ONLY) for argument in given.posonlyargs]
    leading += [(argument, Passing.POSITIONAL) for argument in given.args]
    defaults = [None] * (len(leading) - len(given.defaults)) + [*given.defaults]
    parameters = [parameter(*pair, value) for pair, value in zip(leading, defaults, strict=True)]
    if given.vararg:
        parameters.append(parameter(given.vararg, Passing.VAR_POSITIONAL))
    for argument, value in zip(given.kwonlyargs, given.kw_defaults, strict=True):
        parameters.append(parameter(argument, Passing.KEYWORD_ONLY, value))
    if given.kwarg:
        parameters.append(parameter(given.kwarg, Passing.VAR_KEYWORD))
    return Signature(tuple(parameters), _annotation(node.returns, file))


def _annotation(node: ast.expr | None, file: SourceFile) -> str:
    if isinstance(node, ast.Constant):
        return str(node.value)
    return file.source_of(node) if node else ""


def _default(node: ast.expr, file: SourceFile) -> Default:
    value = file.constants.get(node.id, node) if isinstance(node, ast.Name) else node
    if isinstance(value, ast.Constant) and value.value is not ...:
        return Default(repr(value.value), literal=True)
    literal = conventions.literal_default(value)
    return literal or Default(file.source_of(node), literal=False)


class SourceSignatures:
    def __init__(self, resolver: Resolver, decorators: Decorators) -> None:
        self._resolver = resolver
        self._decorators = decorators

    def of_function(self, definition: Definition) -> Signature | None:
        """Give what a caller passes, or None if a decorator hides it."""
        signature = written_signature(definition)
        static = "staticmethod" in decorator_names(definition)
        if definition.owner and (not static or definition.node.name == "__new__"):
            signature = conventions.without_receiver(signature)
        else:
            signature = conventions.with_loose_receiver(signature)
        signature = conventions.with_source_notes(signature, definition.node)
        return self._decorators.effect(definition).on(signature)

    def of_class(self, cls: Definition) -> Signature | None:
        """Give what calling the class takes, or None if its constructor is out of sight."""
        lineage = [cls, *self._resolver.bases(cls)]
        if any(isinstance(base, str) and base.endswith(("Enum", "Flag")) for base in lineage):
            return None
        signature = self._constructor(lineage)
        if signature and any(_has_own_metaclass(base) for base in lineage):
            signature = signature._replace(unread=Reason.INDIRECT_CALL)
        if signature is None:
            return None
        signature = conventions.with_source_notes(signature, cls.node)
        return self._decorators.effect(cls).on(signature)

    def _constructor(self, lineage: list[Definition | str]) -> Signature | None:
        for index, cls in enumerate(lineage):
            if isinstance(cls, str):
                if cls.rpartition(".")[2] in _ADD_NOTHING:
                    continue
                return None
            methods = [m for name in conventions.CONSTRUCTORS if (m := cls.member(name))]
            if _generates_constructor(cls) and not cls.member("__init__"):
                return _fields_signature(lineage[index:])
            found = [s for m in methods if (s := self.of_function(m)) and not s.hidden]
            if found:
                return conventions.merge_constructors(found, len(methods))
            # A metaclass or a decorator may well make a constructor of annotated fields.
            if cls.member("__init__") or any(_fields(cls)) or _assigns_constructor(cls):
                return None
        return None


def _has_own_metaclass(cls: Definition | str) -> bool:
    """Whether a metaclass in the same file steps between the caller and the constructor."""
    if isinstance(cls, str):
        return False
    names = [dotted(keyword.value) for keyword in getattr(cls.node, "keywords", ())]
    return any(f"{name}.__call__" in cls.file.by_name for name in names)


def _assigns_constructor(cls: Definition) -> bool:
    assignments = (node for node in cls.node.body if isinstance(node, ast.Assign))
    return any(dotted(node.targets[0]) in conventions.CONSTRUCTORS for node in assignments)


def _option(call: ast.expr | None, name: str) -> ast.expr | None:
    keywords = call.keywords if isinstance(call, ast.Call) else ()
    return next((keyword.value for keyword in keywords if keyword.arg == name), None)


def _is(node: ast.expr | None, value: bool) -> bool:
    return isinstance(node, ast.Constant) and node.value is value


def _dataclass_decorator(cls: Definition) -> ast.expr | None:
    decorators = cls.node.decorator_list
    return next((d for d in decorators if dotted(d).rpartition(".")[2] == "dataclass"), None)


def _generates_constructor(cls: Definition) -> bool:
    if decorator := _dataclass_decorator(cls):
        return not _is(_option(decorator, "init"), False)
    return any(dotted(base).endswith("NamedTuple") for base in getattr(cls.node, "bases", ()))


def _fields_signature(lineage: list[Definition | str]) -> Signature | None:
    fields: dict[str, Parameter | None] = {}
    for cls in reversed(lineage):
        if isinstance(cls, str):
            if cls.rpartition(".")[2] not in (*_ADD_NOTHING, "NamedTuple"):
                return None
        elif _dataclass_decorator(cls) or _generates_constructor(cls):
            fields.update(_fields(cls))
    parameters = [parameter for parameter in fields.values() if parameter]
    return Signature(tuple(sorted(parameters, key=lambda parameter: not parameter.positional)))


def _fields(cls: Definition) -> Iterator[tuple[str, Parameter | None]]:
    """Give each field's parameter, or None if the constructor does not take it."""
    keyword_only = _is(_option(_dataclass_decorator(cls), "kw_only"), True)
    for node in cls.node.body:
        if not (isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name)):
            continue
        name, annotation = node.target.id, _annotation(node.annotation, cls.file)
        keyword_only = keyword_only or annotation.endswith("KW_ONLY")
        if "ClassVar" in annotation or annotation.endswith("KW_ONLY"):
            continue
        value, by_keyword = node.value, keyword_only
        if isinstance(value, ast.Call) and dotted(value).lower().endswith("field"):
            if _is(_option(value, "init"), False):
                yield name, None
                continue
            by_keyword = by_keyword or _is(_option(value, "kw_only"), True)
            value = _option(value, "default") or (_option(value, "default_factory") and value)
        default = _default(value, cls.file) if value else None
        passing = Passing.KEYWORD_ONLY if by_keyword else Passing.POSITIONAL
        yield name, Parameter(name, passing, default, annotation)
