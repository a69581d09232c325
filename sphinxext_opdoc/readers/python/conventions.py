"""What the live reader and the source reader must decide alike."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.signature import Default, Form, Passing, Signature, Standing
from sphinxext_opdoc.readers.python.source_file import Definition, DefinitionNode, dotted, string_of

RECEIVERS = frozenset({"self", "cls"})
CONSTRUCTORS = ("__init__", "__new__")
CALL_METHODS = ("forward", "__call__")

_RETIRED = re.compile(r"deprecat|renam|remov|obsolete|legacy|alias", re.IGNORECASE)
_PLAIN_DATA = (
    *(ast.Constant, ast.Tuple, ast.List, ast.Dict, ast.Load),
    *(ast.UnaryOp, ast.BinOp, ast.operator, ast.unaryop),
)
_GENERIC_NAME = re.compile(r"x\d*")


def marks_deprecated(default: Default | None) -> bool:
    return default is not None and "deprecated" in default.text.lower()


def without_receiver(signature: Signature) -> Signature:
    parameters = signature.parameters
    if not parameters or not parameters[0].positional:
        return signature._replace(receivers=RECEIVERS)
    return signature._replace(parameters=parameters[1:], receivers=frozenset({parameters[0].name}))


def with_loose_receiver(signature: Signature) -> Signature:
    """Excuse the ``self`` of a function that is made a method elsewhere."""
    if signature.parameters and signature.parameters[0].name in RECEIVERS:
        return signature.marking(RECEIVERS, Standing.SUPPLIED)
    return signature


def merge_constructors(telling: list[Signature], defined: int) -> Signature:
    """Merge those of ``__init__`` and ``__new__`` that tell; one that does not takes anything."""
    merged = telling[0].also_taking(telling[-1].names - telling[0].names)
    return merged._replace(
        returns="",
        unread=merged.unread or (Reason.INDIRECT_CALL if len(telling) < defined else None),
    )


def literal_default(node: ast.expr) -> Default | None:
    """Give the default if it is plain data, or arithmetic on numbers such as ``2**10``."""
    if not all(isinstance(part, _PLAIN_DATA) for part in ast.walk(node)):
        return None
    return Default(ast.unparse(node), literal=True)


def with_source_notes(signature: Signature, node: DefinitionNode) -> Signature:
    """Excuse the names that ``old=DEPRECATED`` or ``@renamed("old", "new")`` tell about."""
    if not isinstance(node, ast.ClassDef):
        given = node.args
        pairs = zip([*given.posonlyargs, *given.args][::-1], given.defaults[::-1], strict=False)
        for argument, default in (*pairs, *zip(given.kwonlyargs, given.kw_defaults, strict=True)):
            if default and "deprecated" in dotted(default).lower():
                signature = signature.marking({argument.arg}, Standing.DEPRECATED)
    for decorator in node.decorator_list:
        if not isinstance(decorator, ast.Call):
            continue
        parts = list(ast.walk(decorator))
        names = [str(string.value) for part in parts if (string := string_of(part))]
        keywords = {part.arg for part in parts if isinstance(part, ast.keyword) and part.arg}
        signature = signature.also_taking({*names, *keywords})
        renames = not signature.names.issuperset(n for n in names if n.isidentifier())
        if _RETIRED.search(dotted(decorator)) and not (renames and len(names) > 1):
            signature = signature.marking({*names, *keywords}, Standing.DEPRECATED)
        elif _RETIRED.search(dotted(decorator)):
            signature = signature.marking(
                names[:1], Standing.DEPRECATED
            )  # The old name comes first.
    return signature


def settle(
    signature: Signature | None, doc: Docstring, name: str, *, native: bool = False
) -> Signature | None:
    """Choose between a signature and the ``name(args)`` lines that open the docstring.

    The lines are the truth for `native` objects, which have no Python code to contradict
    them, and wherever the signature tells nothing.
    """
    if signature is not None and signature.hidden:
        signature = None
    if signature is not None and not native:
        return signature
    lines = [line for line in doc.signature_lines if native or line.name.text in (name, "__init__")]
    forms = [line.signature for line in lines if not line.signature.hidden]
    if len(forms) > 1 and _is_generic(forms[0]):
        del forms[0]
    if not forms:
        return _loosened(signature) if signature else None
    longest = max(forms, key=lambda form: len(form.parameters))
    everywhere = frozenset.intersection(*(form.names for form in forms))
    anywhere = RECEIVERS.union(
        *(form.names for form in forms), signature.names if signature else ()
    )
    return _loosened(
        longest.marking(longest.names - everywhere, Standing.IN_SOME_FORMS).also_taking(anywhere)
    )


def _is_generic(form: Signature) -> bool:
    """Whether a machine wrote it, as NumPy writes ``f(x1, x2, /, ...)`` for every ufunc."""
    leading = [p for p in form.parameters if p.passing is Passing.POSITIONAL_ONLY]
    return bool(leading) and all(_GENERIC_NAME.fullmatch(p.name) for p in leading)


def _loosened(form: Signature) -> Signature:
    shared = {p.name for p in form.parameters if p.default and _is_generic(form)}
    return form.marking(shared, Standing.STOCK)._replace(form=Form.DESCRIBED)


def override(
    original: Operator, name: str, definition: Definition, signature: Signature | None
) -> Iterator[Operator]:
    """Pair an inherited docstring with the override, if that takes other parameters."""
    base = original.signature
    if base and signature and not signature.hidden and signature.names != base.names:
        yield replace(
            original,
            name=name,
            identity=definition.identity,
            place=definition.place,
            signatures=(signature,),
            inherited_from=base,
            ignored_rules=definition.ignored_rules,
        )
