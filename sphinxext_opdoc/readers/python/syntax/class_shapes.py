"""Read what a class statement says of its bases, fields and members."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from sphinxext_opdoc.model.signature import Parameter, Passing
from sphinxext_opdoc.readers.python.conventions import CONSTRUCTORS
from sphinxext_opdoc.readers.python.summary import ClassShape
from sphinxext_opdoc.readers.python.syntax.headers import annotation_of, default_of
from sphinxext_opdoc.readers.python.syntax.nodes import (
    dotted,
    statements,
    string_of,
)
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile

_FIELD_MAKERS = ("field", "attr.ib", "attrib")


def class_shape(node: ast.ClassDef, file: ParsedFile) -> ClassShape:
    decorators = (d for d in node.decorator_list if dotted(d).rpartition(".")[2] == "dataclass")
    dataclass = next(decorators, None)
    listed = [field for base in node.bases for field in _listed_fields(base)]
    plain_bases = (base for base in node.bases if not isinstance(base, ast.Call))
    named_tuple = bool(listed) or any(dotted(base).endswith("NamedTuple") for base in plain_bases)
    has_new = any(getattr(one, "name", "") == "__new__" for one in node.body)
    assignments = (one for one in node.body if isinstance(one, ast.Assign))
    return ClassShape(
        tuple(dotted(base) + "()" * isinstance(base, ast.Call) for base in node.bases),
        tuple(dotted(keyword.value) for keyword in node.keywords),
        tuple(listed or _fields(node, file, keyword_only=_is(_option(dataclass, "kw_only"), True))),
        bool(dataclass or named_tuple),
        not _is(_option(dataclass, "init"), False) if dataclass else named_tuple and not has_new,
        any(dotted(one.targets[0]) in CONSTRUCTORS for one in assignments),
        frozenset(_described_fields(node, file)),
        frozenset(_bound_names(node)),
    )


def _listed_fields(base: ast.expr) -> list[tuple[str, Parameter | None]]:
    """Give the fields of a base such as ``namedtuple("Point", "x y")``."""
    if not (isinstance(base, ast.Call) and dotted(base).lower().endswith("namedtuple")):
        return []
    match base.args:
        case [_, ast.Constant(str(text))]:
            names = text.replace(",", " ").split()
        case [_, ast.List(items) | ast.Tuple(items)]:
            firsts = (
                item.elts[0] if isinstance(item, ast.Tuple) and item.elts else item
                for item in items
            )
            names = [str(name.value) if (name := string_of(one)) else "" for one in firsts]
        case _:
            return []
    # Defaults are given apart from the names, and often after the class.
    return [(name, Parameter(name, default_known=False)) for name in names] if all(names) else []


def _bound_names(cls: ast.ClassDef) -> Iterator[str]:
    for node in statements(cls.body):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Import(names) | ast.ImportFrom(_, names):
                yield from (one.asname or one.name for one in names)
            case ast.AnnAssign(ast.Name(name)):
                yield name
            case ast.Assign(targets):
                parts = (part for target in targets for part in ast.walk(target))
                yield from (part.id for part in parts if isinstance(part, ast.Name))


def _described_fields(cls: ast.ClassDef, file: ParsedFile) -> Iterator[str]:
    """Give those with a string below, a ``#:`` comment, or a description among their options."""
    for node, below in zip(cls.body, [*cls.body[1:], None], strict=False):
        if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
            above = file.lines[node.lineno - 2].lstrip()
            commented = above.startswith("#:") or "#:" in file.lines[node.lineno - 1]
            has_string = isinstance(below, ast.Expr) and isinstance(below.value, ast.Constant)
            if commented or has_string or _option(node.value, "description"):
                yield node.target.id


def _option(call: ast.expr | None, name: str) -> ast.expr | None:
    keywords = call.keywords if isinstance(call, ast.Call) else ()
    return next((keyword.value for keyword in keywords if keyword.arg == name), None)


def _is(node: ast.expr | None, value: bool) -> bool:
    return isinstance(node, ast.Constant) and node.value is value


def _field_default(field: ast.Call) -> ast.expr | None:
    """pydantic takes the default by position too, where ``...`` says that there is none."""
    given = _option(field, "default") or next(iter(field.args), None)
    if given and not (isinstance(given, ast.Constant) and given.value is ...):
        return given
    return field if _option(field, "default_factory") or _option(field, "factory") else None


def _unwrapped(node: ast.stmt) -> list[ast.stmt]:
    """Cython's ``cdef:`` block is respelled as ``if 1:``."""
    match node:
        case ast.If(ast.Constant(1), body):
            return body
    return [node]


def _fields(
    cls: ast.ClassDef, file: ParsedFile, *, keyword_only: bool
) -> Iterator[tuple[str, Parameter | None]]:
    for node in (one for statement in cls.body for one in _unwrapped(statement)):
        if not (isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name)):
            continue
        name, annotation = node.target.id, annotation_of(node.annotation, file)
        keyword_only = keyword_only or annotation.endswith("KW_ONLY")
        if "ClassVar" in annotation or annotation.endswith("KW_ONLY"):
            continue
        value, by_keyword = node.value, keyword_only
        if isinstance(value, ast.Call) and dotted(value).lower().endswith(_FIELD_MAKERS):
            if _is(_option(value, "init"), False):
                yield name, None
                continue
            by_keyword = by_keyword or _is(_option(value, "kw_only"), True)
            value = _field_default(value)
        default = default_of(value, file) if value else None
        passing = Passing.KEYWORD_ONLY if by_keyword else Passing.POSITIONAL
        yield name, Parameter(name, passing, default, annotation)
