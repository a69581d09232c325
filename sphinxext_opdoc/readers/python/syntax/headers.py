"""Read what a function's header says of its parameters."""

from __future__ import annotations

import ast
import re

from sphinxext_opdoc.model.signature import Default, Parameter, Passing, Signature, Status
from sphinxext_opdoc.readers.python.syntax.nodes import (
    FunctionNode,
    dotted,
    literal_of,
)
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile

_RETIRING_COMMENT = re.compile(r"[\s,)]*(?:->[^#]*|:\s*)?#.*\bdeprecated\b", re.IGNORECASE)


def written_signature(node: FunctionNode, file: ParsedFile) -> Signature:
    given, defaults = node.args, defaults_of(node.args)

    def parameter(argument: ast.arg, passing: Passing) -> Parameter:
        annotation, value = annotation_of(argument.annotation, file), defaults.get(argument.arg)
        if value is None:
            return Parameter(argument.arg, passing, None, annotation)
        retired = "deprecated" in dotted(value).lower() or _is_marked_retired(argument, value, file)
        status = Status.DEPRECATED if retired else Status.ORDINARY
        return Parameter(argument.arg, passing, default_of(value, file), annotation, status=status)

    parameters = [parameter(argument, Passing.POSITIONAL_ONLY) for argument in given.posonlyargs]
    parameters += [parameter(argument, Passing.POSITIONAL) for argument in given.args]
    if given.vararg:
        parameters.append(parameter(given.vararg, Passing.VAR_POSITIONAL))
    parameters += [parameter(argument, Passing.KEYWORD_ONLY) for argument in given.kwonlyargs]
    if given.kwarg:
        parameters.append(parameter(given.kwarg, Passing.VAR_KEYWORD))
    return Signature(tuple(parameters), annotation_of(node.returns, file))


def defaults_of(given: ast.arguments) -> dict[str, ast.expr]:
    leading = zip((given.posonlyargs + given.args)[::-1], given.defaults[::-1], strict=False)
    pairs = (*leading, *zip(given.kwonlyargs, given.kw_defaults, strict=True))
    return {argument.arg: value for argument, value in pairs if value}


def _is_marked_retired(argument: ast.arg, value: ast.expr, file: ParsedFile) -> bool:
    """Whether a comment calls it deprecated: right after it, or on a line of its own above."""
    line, above = file.lines[argument.lineno - 1], file.lines[max(argument.lineno - 2, 0)]
    if line.lstrip().startswith(argument.arg) and _RETIRING_COMMENT.match(above):
        return True
    last = file.lines[(value.end_lineno or value.lineno) - 1]
    return "#" in last and bool(_RETIRING_COMMENT.match(file.text_after(value)))


def annotation_of(node: ast.expr | None, file: ParsedFile) -> str:
    if isinstance(node, ast.Constant):
        return str(node.value)
    return file.source_of(node) if node else ""


def default_of(node: ast.expr, file: ParsedFile) -> Default:
    value = file.constants.get(node.id, node) if isinstance(node, ast.Name) else node
    return literal_of(value) or Default(file.source_of(node), literal=False)
