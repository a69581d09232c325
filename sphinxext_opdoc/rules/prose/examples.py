"""The rule on examples that no longer fit their operator. No example is ever run."""

from __future__ import annotations

import ast
import builtins
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from sphinxext_opdoc.analysis.index import Index
from sphinxext_opdoc.analysis.kinship import name_words, own_name, related
from sphinxext_opdoc.analysis.pairing import similarity
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.model.finding import Related
from sphinxext_opdoc.model.operator import Kind, Operator
from sphinxext_opdoc.model.signature import Passing, Role, Signature
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.rule import Fault

_CALLEE = re.compile(r"(?<![\w.)\]])((?:\w+\.){0,6})(\w+)\(")
_BRACKET = re.compile(r"""'[^'\n]{0,200}'|"[^"\n]{0,200}"|#[^\n]*|[()]""")
_PROMPT = re.compile(r"\n\s*\.\.\.")
_FAILS_ON_PURPOSE = re.compile(r"Traceback|Error\b|[Rr]aises|\bfails?\b|\bwrong\b|\binvalid\b")
_LONGEST_CALL = 1500
_MOST_CALLS = 50


class Call(NamedTuple):
    span: Span
    positional: int
    keywords: list[str]
    #: Some arguments are unpacked or left to the imagination.
    partial: bool


def stale_example(op: Operator, project: Project) -> Iterator[Fault]:
    '''An example makes a call that the signature rejects, or calls only a sibling.

    Whoever copies it gets an error, or learns about another operator. A call counts only when
    it is plainly to this operator, so ``np.histogram`` in another library's ``histogram`` does
    not, and neither does one that is shown to fail.

    Bad::

        def tile(data, repeats):
            """Repeat a tensor.

            >>> tile([1, 2], reps=3)
            """

    Good::

        def tile(data, repeats):
            """Repeat a tensor.

            >>> tile([1, 2], repeats=3)
            """
    '''
    if not op.doc.code_blocks or op.kind in (Kind.PROPERTY, Kind.METHOD):
        return
    code = "\n".join(op.doc[block] for block in op.doc.code_blocks)
    names = {own_name(op), op.identity.rpartition(".")[2], *op.registered_aliases}
    if not any(name.strip("_").lower() in code.lower() for name in names):
        yield from _calls_only_sibling(op, code, project.derived(Index))
    elif own_name(op) in op.behaviour.defines:
        return  # It returns a function of its own name, which is what the example calls.
    elif op.signature and op.signature.declared and not op.doc.template:
        said = set()
        for call in _own_calls(op, names, code):
            fault = _rejection(op, op.signature, call)
            if fault and fault.message not in said:
                said.add(fault.message)
                yield fault


def _own_calls(op: Operator, names: set[str], code: str) -> Iterator[Call]:
    text = op.doc.text.value
    top = op.identity.partition(".")[0].strip("_")
    found = [
        (match, block)
        for block in op.doc.code_blocks
        for match in _CALLEE.finditer(text, *block)
        if match[2] in names
    ]
    for match, block in found[:_MOST_CALLS]:
        name, holder = match[2], match[1].rstrip(".").rpartition(".")[2]
        if holder:  # A module on the way to it, or a capital such as F or R for one.
            is_ours = holder in op.name.split(".")[:-1] or (len(holder) == 1 and holder.isupper())
            is_ours = is_ours and not re.search(rf"\b{holder}\b[\w, ]{{0,40}} = ", code)
            is_ours = is_ours and len({m[1] for m, _ in found if m[1]}) == 1
        else:
            redefined = rf"\b(?:def|class|as) {name}\b|\b{name} = "
            redefined += rf"|from (?!_?{top}\b)\S+ import .*\b{name}\b"
            is_ours = not hasattr(builtins, name) and not re.search(redefined, code)
        line = text[text.rfind("\n", 0, match.start()) + 1 : match.start()].strip()
        in_doctest = (
            text.startswith(">>>", block.start) or ">>>" in text[block.start : match.start()]
        )
        is_output = in_doctest and not line.startswith((">>>", "..."))
        if is_ours and not is_output and "#" not in line and not line.endswith("@"):
            yield from _parse_call(text, match, block)


def _parse_call(text: str, match: re.Match[str], block: Span) -> Iterator[Call]:
    depth = 1
    for bracket in _BRACKET.finditer(
        text, match.end(), min(block.end, match.end() + _LONGEST_CALL)
    ):
        depth += (bracket[0] == "(") - (bracket[0] == ")")
        if not depth:
            break
    if depth or _FAILS_ON_PURPOSE.search(text[bracket.end() : block.end].partition(">>>")[0][:300]):
        return
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            source = _PROMPT.sub("\n", text[match.end() : bracket.end()])
            node = ast.parse(f"f({source}", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    if isinstance(node, ast.Call):
        keywords = [keyword.arg for keyword in node.keywords if keyword.arg]
        vague = any(isinstance(a, ast.Starred) or getattr(a, "value", 0) is ... for a in node.args)
        partial = vague or len(keywords) < len(node.keywords) or not node.args
        yield Call(Span(match.start(), bracket.end()), len(node.args), keywords, partial)


def _rejection(op: Operator, signature: Signature, call: Call) -> Fault | None:
    for keyword in call.keywords:
        if keyword not in signature.names and not _may_accept(op, signature, keyword):
            start = op.doc.text.value.find(keyword, call.span.start + len(own_name(op)))
            nearest = max(signature.names, key=lambda n: (similarity(keyword, n), n), default="")
            close = similarity(keyword, nearest) >= 0.5
            advice = f"did you mean '{nearest}'?" if close else "update the call"
            message = f"the example passes '{keyword}', which is no parameter; {advice}"
            return Fault(Span(start, start + len(keyword)), message, keyword)
    by_role = any(parameter.role is not Role.ARGUMENT for parameter in signature.parameters)
    if call.partial or by_role or signature.unread or signature.further_names:
        return None
    if not op.is_written:
        return None
    positional = [parameter for parameter in signature.parameters if parameter.positional]
    if call.positional > len(positional) and not signature.takes(Passing.VAR_POSITIONAL):
        message = f"the example passes {call.positional} arguments by position, and it takes"
        return Fault(call.span, f"{message} {len(positional)}; update the call")
    given = {*call.keywords, *(parameter.name for parameter in positional[: call.positional])}
    lacking = [p.name for p in signature.parameters if p.required and p.name not in given]
    # A decorator may supply one argument itself.
    if len(lacking) > op.behaviour.decorated:
        listed = ", ".join(f"'{name}'" for name in lacking)
        message = f"the example leaves out the required {listed}; update the call"
        return Fault(call.span, message, lacking[0])
    return None


def _may_accept(op: Operator, signature: Signature, keyword: str) -> bool:
    if keyword in signature.other_names or signature.unread:
        return True
    if not signature.takes(Passing.VAR_KEYWORD):
        return False
    # A generated operator takes **kwargs only to hand them to a parser of the listed ones.
    is_generated = not op.is_written and bool(op.doc.parameter_entries)
    kin = any(name.split("_")[0] == keyword.split("_")[0] for name in signature.names)
    return not (is_generated and kin) or keyword in op.doc.documented_names


def _calls_only_sibling(op: Operator, code: str, index: Index) -> Iterator[Fault]:
    if op.kind is Kind.CONSTRUCTOR or own_name(op).startswith("_") or ">>>" not in code:
        return
    ours = name_words(op)
    for block in op.doc.code_blocks:
        for match in _CALLEE.finditer(op.doc.text.value, *block):
            other = index.defined.get(match[2])
            if other is None or other.kind is not op.kind or related(op, other):
                continue
            theirs = name_words(other)
            akin = len(ours) == len(theirs) and sum(map(str.__ne__, ours, theirs)) == 1
            line = op.doc.text.value[match.start() : block.end].partition("\n")[0]
            copied = other.doc.text.value.find(line)
            if akin and match[2] not in op.doc.prose and not _inherits(op, other):
                place = other.doc.text.position(copied) if copied >= 0 else other.place
                message = f"the example calls {match[2]}, never {own_name(op)}; call this one"
                cited = (Related(place, f"the original, in {other.short_name}"),)
                sure = copied >= 0 and (len(ours) > 1 or similarity(own_name(op), match[2]) > 0.7)
                yield Fault(Span(*match.span(2)), message, hint=not sure, related=cited)
                return


def _inherits(op: Operator, other: Operator) -> bool:
    """Whether the prose mentions the sibling in backticks, as a class does its usual heir."""
    return any(own_name(other) in op.doc[code.span] for code in op.doc.inline_code)
