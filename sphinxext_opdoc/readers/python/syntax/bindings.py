"""Find the names that a file binds at its top level."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from sphinxext_opdoc.readers.python.summary import Import, Namespace, Written
from sphinxext_opdoc.readers.python.syntax.nodes import DefinitionNode, dotted
from sphinxext_opdoc.readers.python.syntax.visit import Visit

_SCOPES = frozenset({"globals", "locals", "vars"})
_SIGNS = _SCOPES | {"exec", "setattr", "modules", "__path__"}


def read_namespace(
    top_level: list[ast.stmt], by_name: dict[str, list[Written]], *, dynamic: bool
) -> Namespace:
    bindings: dict[str, Written | Import | None] = {}
    stars = []
    for node in top_level:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for name, imported in imports_of(node):
                if name == "*":
                    stars.append(imported)
                else:
                    bindings[name] = imported
        elif isinstance(node, DefinitionNode):
            bindings[node.name] = by_name[node.name][-1]
        else:
            value = getattr(node, "value", None)
            alias_of = bindings.get(value.id) if isinstance(value, ast.Name) else None
            bindings.update(dict.fromkeys(_bound_names(node), alias_of))
            dynamic = dynamic or _hands_over_module(node)
    answers_all = "__getattr__" in bindings and not any(map(_hides_getattr, top_level))
    if "__getattr__" in bindings:
        for name, is_withdrawn in _deprecations(top_level):
            bindings.setdefault(name, None)
            if is_withdrawn:
                del bindings[name]
    fills_itself = dynamic and any(map(_fills_module, top_level))
    return Namespace(bindings, tuple(stars), dynamic, fills_itself, answers_all, _listed(top_level))


def imports_of(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, Import]]:
    """Give each name that the statement binds, or a star, with what it means."""
    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            yield alias.asname or alias.name, Import(node.module or "", node.level, alias.name)
        else:
            top = alias.name.partition(".")[0]
            yield alias.asname or top, Import(alias.name if alias.asname else top)


def _fills_module(node: ast.stmt) -> bool:
    is_computed = isinstance(node, ast.For) and not isinstance(node.iter, (ast.List, ast.Tuple))
    return is_computed and makes_names(Visit([node]))


def _deprecations(top_level: list[ast.stmt]) -> Iterator[tuple[str, bool]]:
    """Give the names in a table for ``__getattr__``, and whether each is only a notice."""
    for node in top_level:
        table = getattr(node, "value", None)
        if isinstance(table, ast.Dict) and "deprecat" in "".join(_bound_names(node)).lower():
            for row in zip(table.keys, table.values, strict=True):
                match row:
                    case ast.Constant(str(name)), ast.Tuple([ast.Constant(str(why)), last]):
                        yield name, "removed" in why and getattr(last, "value", 0) is None
                    case ast.Constant(str(name)), _:
                        yield name, False


def _listed(top_level: list[ast.stmt]) -> frozenset[str] | None:
    names: set[str] = set()
    for node in top_level:
        match node:
            case ast.stmt() if "__all__" in _bound_names(node):
                items = getattr(getattr(node, "value", None), "elts", [node])
                if not all(isinstance(item, ast.Constant) for item in items):
                    return None
                names.update(str(ast.literal_eval(item)) for item in items)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__")))):
                return None
            case ast.ImportFrom() if any(alias.name == "__all__" for alias in node.names):
                return None
    return frozenset(names)


def _hides_getattr(node: ast.stmt) -> bool:
    """Whether type checkers are kept from ``__getattr__``, and so are shown all its names."""
    if not isinstance(node, ast.If) or "TYPE_CHECKING" not in Visit([node.test]).names:
        return False
    unseen = node.body if isinstance(node.test, ast.UnaryOp) else node.orelse
    return "__getattr__" in Visit(unseen).names


def _bound_names(node: ast.stmt) -> list[str]:
    """List the plain names that an assignment, a loop or a ``type`` statement binds."""
    targets = [*getattr(node, "targets", ()), *(getattr(node, f, None) for f in ("target", "name"))]
    parts = (part for t in targets if isinstance(t, ast.expr) for part in getattr(t, "elts", [t]))
    return [part.id for part in parts if isinstance(part, ast.Name)]


def _hands_over_module(node: ast.stmt) -> bool:
    """Whether it is a call such as ``fill(__name__)`` or ``fill(this_module())``."""
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    names = Visit([node]).names if is_call else ()
    return any(
        name == "__name__" or name.endswith(("this_module", "current_module")) for name in names
    )


def makes_names(visit: Visit) -> bool:
    """Whether code may bind names in its module that no statement shows."""
    if _SIGNS.isdisjoint(visit.names):
        return False
    if "__path__" in visit.names or {"sys", "modules"}.issubset(visit.names):
        return True
    for call in visit.calls:
        name = dotted(call.func)
        if name == "exec" or (name in _SCOPES and not call.args):
            return True
        if name == "setattr" and any(n.startswith("mod") for n in Visit(call.args).names):
            return True
    return False
