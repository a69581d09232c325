"""Name each mistake of layout, and fix it where one edit is right."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from sphinxext_opdoc.docstrings.blocks import ADMONITIONS, VERSIONS
from sphinxext_opdoc.docstrings.examples.python_code import parse_code
from sphinxext_opdoc.docstrings.lines import (
    Line,
    blank_line_before,
    is_running_text,
    margin_before,
    next_filled,
    shortened,
)
from sphinxext_opdoc.files.limits import MOST_EXAMPLE_CHARACTERS
from sphinxext_opdoc.model.markup import MarkupDefect
from sphinxext_opdoc.model.sections import Replacement, unsure
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.markup.directives import HOLD_CODE
from sphinxext_opdoc.rules.markup.passages import dedented

ITEM = re.compile(r"(?:[-*+•]|\(?{0}\)|{0}\.) +(?=\S)".format(r"(?:\d\d?|[#A-Za-z]|[ivx]{2,4})"))
DIRECTIVE = re.compile(r"\.\. +([\w:-]+?) ?::(?: +|$)")
_SPACE = re.compile(r"\s*")
_OPTION = re.compile(r":[\w-]+:(?: |$)")
_NO_VERSION = re.compile(r"$|[A-Za-z][a-z]* [^\d\s]+ [^\d\s]")
_NEVER_BARE = ADMONITIONS | {"figure", "image", "math", "rubric"}
_FIRST_NUMBER = re.compile(r"\(?[01#ai][.)] ")
_CODE_SIGN = re.compile(r"\w\(|^import |^from \S+ import | = ")
_COMPOUND = re.compile(r"(?:class|def|for|if|while|with) ")
_ENTRY = re.compile(r"\w+ : ")
_NAMED = re.compile(r"\w+(?: ?:| --) ")
_PARAMETER_FIELD = re.compile(r":(?:param|type) [^:`]+: ")
_PROMPT = re.compile(r"(?:In |Out ?)\[\d*\]:")
_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Import, ast.ImportFrom)
_WORDS = re.compile(r"(?<!\S)[A-Za-z][a-z]*,?(?!\S)")
_PLAIN_WORD = re.compile(r"(?<![^\s(])[A-Za-z][a-z]+[.,:;)]*(?!\S)")
_LABELLED = re.compile(r"\[\w+\] |``\w+`` |\*\*\w+\*\* |.*?: ")
# An entry as PEP 257 writes it, for readers of plain text.
_DASHED_ENTRY = re.compile(r"\S+ +--? ")
_NEVER_LAST = re.compile(r"an?|and|a[st]|by|for|from|i[fns]|o[fnr]|the|to|with")
# A line this long was broken for want of room.
_FULL_LINE = 60
_FEWEST_WORDS = 5


def _excerpt(line: Line) -> str:
    return f"'{shortened(line.text)}'"


def _mistake(
    witness: str, span: Span, message: str, *fix: Replacement, reported: bool = False
) -> MarkupDefect:
    return MarkupDefect(span, message, fix, docutils_reports=reported, witness=witness)


def _goes_on(above: Line, line: Line) -> bool:
    """Whether a sentence plainly runs from one line into the next."""
    if above.text[-1] in ".:;!?" or ITEM.match(line.text) or line.text.startswith((">>>", ".. ")):
        return False
    if not any(map(str.isalnum, line.text)):  # A lone bracket is more often left over.
        return False
    if _ENTRY.match(line.text):
        return False
    last = above.text.rsplit(None, 1)[-1]
    return not line.text[0].isupper() or last.endswith(",") or bool(_NEVER_LAST.fullmatch(last))


def _moved(value: str, lines: Sequence[Line], columns: int) -> list[Replacement]:
    """Shift lines that are indented with spaces, and alike."""
    margins = {margin_before(value, line) for line in lines}
    if len(margins) != 1 or (margin := margins.pop()).strip(" "):
        return []
    new = " " * (len(margin) + columns)
    return [
        Replacement(Span(line.start - len(margin), line.start + 1), new + line.text[0])
        for line in lines
        if line.text[0] != "\\"
    ]


def _blank_line(value: str, line: Line) -> Replacement:
    """Rewrite as little of the line as will do, since a backslash cannot be written back."""
    return blank_line_before(value, line._replace(end=line.start + 1, text=line.text[0]))


def is_wrapped(value: str, term: Line, line: Line) -> bool:
    """Whether what reST takes for a term and its definition is one sentence."""
    width = len(margin_before(value, term)) + len(term.text) + len(line.text.split()[0])
    wordy = len(_WORDS.findall(term.text)) >= _FEWEST_WORDS
    is_summary = bool(_SPACE.fullmatch(value, 0, term.start))
    full = width >= _FULL_LINE or is_summary
    if not _PLAIN_WORD.search(line.text) or line.text.startswith("= "):
        return False  # An address or a formula is set off on purpose.
    return full and wordy and " : " not in term.text and _goes_on(term, line)


def is_code(lines: Sequence[Line]) -> bool:
    """Whether lines are Python, and would be run together or torn apart as prose."""
    if not any(one.text and other.text for one, other in pairwise(lines)):
        return False
    if lines[0].text.startswith((">>>", ":", "* ", "- ")):
        return False
    if lines[-1].end - lines[0].start > MOST_EXAMPLE_CHARACTERS:
        return False
    if not any(_CODE_SIGN.search(line.text) for line in lines):
        return False
    tree = parse_code("\n".join(" " * line.indent + line.text for line in dedented(lines)))
    body = tree.body if isinstance(tree, ast.Module) else []
    return not any(isinstance(node, ast.AnnAssign) for node in body) and any(
        isinstance(node, _STATEMENTS)
        or hasattr(node, "body")
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call))
        for node in body
    )


def unmarked_code(value: str, lead: Line, block: Sequence[Line]) -> MarkupDefect:
    fix = []
    message = "the code below is rendered as prose; end this line with '::' and a blank line"
    if _COMPOUND.match(lead.text) and is_code([lead, *block]):
        message = "this code is rendered as prose; indent it under a line that ends with '::'"
    elif _PROMPT.match(lead.text):
        message = "this session is rendered as prose; indent it under a line that ends with '::'"
    elif lead.text.endswith(":"):
        fix.append(Replacement(Span(lead.end - 1, lead.end), "::"))
        if value.count("\n", lead.end, block[0].start) == 1:
            fix.append(_blank_line(value, block[0]))
    end = max(line.end for line in block if line.text)
    return _mistake("unmarked_code", Span(lead.start, end), message, *fix)


def glued_literal_block(
    value: str, lead: Line, below: Sequence[Line], reported: bool
) -> MarkupDefect:
    message = "no blank line follows '::', so the block is not read as code; add one"
    fix = _blank_line(value, below[0])
    mistake = _mistake("glued_literal_block", lead.span, message, fix, reported=reported)
    # "Example::" over a doctest is an idiom, and all that shows of it is a second colon.
    block = takewhile(lambda line: line.indent or not line.text, below)
    has_doctest = any(line.text.startswith(">>>") for line in block)
    return mistake._replace(weak=has_doctest and not reported and lead.text.count(" ") < 3)


def no_literal_block(lead: Line, below: Sequence[Line]) -> MarkupDefect:
    """`below` is the next block, which is not indented."""
    message = "no indented block follows '::'; indent the code, or write one colon"
    marks_itself = below and below[0].text.startswith((".. ", ">>>")) and lead.text[-3:-2].strip()
    fix = [Replacement(Span(lead.end - 2, lead.end), ":")] if marks_itself else []
    span = Span(lead.start, below[0].end if below else lead.end)
    # docutils may take an unindented doctest for the block, rightly, and a directive, wrongly.
    is_directive = bool(below and DIRECTIVE.match(below[0].text))
    return _mistake("no_literal_block", span, message, *fix, reported=not is_directive)


def overindented(value: str, above: Line, below: Sequence[Line], *, reported: bool) -> MarkupDefect:
    line = below[0]
    run = list(takewhile(lambda other: other.text and other.indent, below))
    is_item = ITEM.match(line.text) and not line.text[0].isupper()  # That may be an initial.
    certain = is_item or line.text.startswith((">>>", ".. "))
    if certain or above.text.endswith(":"):
        message = f"{_excerpt(line)} is indented, with no blank line before it; add one"
        fix = [_blank_line(value, line)]
        if len(run) < len(below) and below[len(run)].text:
            fix.append(_blank_line(value, below[len(run)]))
        return _mistake("glued_block", line.span, message, *fix if certain else (), reported=True)
    if reported and _PARAMETER_FIELD.match(above.text):
        message = f"{_excerpt(line)} continues a field that is read as prose"
        message += "; put a blank line before the fields"
        return _mistake("overindented", line.span, message, reported=True)
    harm = "which breaks the paragraph" if reported else "which turns the line above into a term"
    message = f"{_excerpt(line)} is indented too far, {harm}; line the two up"
    # Lines may hang under a label, or stand apart, on purpose.
    is_plain = is_wrapped(value, above, line) and is_running_text([above, *run])
    is_labelled = ITEM.match(above.text) or _NAMED.match(above.text)
    hangs = is_labelled or above.text.count("{") > above.text.count("}")
    fix = [*unsure(_moved(value, run, -line.indent))] if is_plain and not hangs else []
    witness = "overindented" if reported else "wrapped_into_a_term"
    mistake = _mistake(witness, line.span, message, *fix, reported=reported)
    # Outside a list, text may hang under a label on purpose, as may a paragraph set well in.
    in_item = ITEM.match(margin_before(value, above).lstrip() + above.text)
    is_definition = _LABELLED.match(above.text) or (len(run) > 2 and line.indent in (3, 4))
    weak = not (reported or in_item) and bool(is_definition)
    return mistake._replace(weak=weak, may_be_plain=bool(_DASHED_ENTRY.match(above.text)))


def unindented(
    value: str, lines: Sequence[Line], first: int, end: int, what: str, width: int
) -> MarkupDefect:
    """The line at `end` cuts off the list item, field or directive that starts at `first`."""
    line = lines[end]
    if ITEM.match(line.text) and line.indent and what == "list item":
        message = f"{_excerpt(line)} is out of line with the item above; line the two up"
        return _mistake("unindented", line.span, message, reported=True)
    message = f"{_excerpt(line)} cuts off the {what} above; indent it, or put a blank line first"
    fix = []
    directive = DIRECTIVE.match(lines[first].text)
    # No sentence runs on from a formula or from code, so the line may as well belong outside.
    is_verbatim = directive and (directive[1] == "math" or directive[1] in HOLD_CODE)
    if not is_verbatim and _goes_on(lines[end - 1], line):
        message = f"{_excerpt(line)} continues the {what} above but is not indented under its text"
        message += "; indent it"
        run = [*takewhile(lambda other: other.text and not _opens_block(other), lines[end:])]
        depth = lines[first + 1].indent if end > first + 1 and lines[first + 1].text else width
        # Under a docstring's first line, to indent the rest may only widen the margin.
        if value.find("\n", 0, lines[first].start) >= 0 and is_running_text(run):
            fix = _moved(value, run, depth - line.indent)
            # Only a sentence that began above is sure to belong to it.
            if any(one.text.endswith(".") for one in run[:-1]) or not line.text[0].islower():
                fix = [*unsure(fix)]
    return _mistake("unindented", line.span, message, *fix, reported=True)


def _opens_block(line: Line) -> bool:
    return bool(ITEM.match(line.text) or re.match(r"\.\. |>>>|:[^:`]+:(?: |$)", line.text))


def unended(value: str, line: Line, what: str) -> MarkupDefect:
    remedy = "add one" if what == "literal block" else "add one, or line them up"
    message = f"no blank line parts {_excerpt(line)} from the {what} above; {remedy}"
    fix = [_blank_line(value, line)] if what == "literal block" else []
    return _mistake("unended", line.span, message, *fix, reported=True)


def swallowed(value: str, paragraph: Sequence[Line]) -> MarkupDefect | None:
    """Find a list, doctest or directive that is read as more of a paragraph."""
    items = [line for line in paragraph if ITEM.match(line.text)]
    if len(items) > 1 and items[0] is paragraph[0] and _FIRST_NUMBER.match(items[0].text):
        line = next((line for line in paragraph if line not in items), items[1])
        message = f"{_excerpt(line)} is not indented under its item, so the list is run together"
        return _mistake("swallowed", line.span, f"{message}; indent it")
    for above, line in pairwise(paragraph):
        if line.text[:3].isalpha() or value.count("`", paragraph[0].start, line.start) % 2:
            continue
        if line.text.startswith(">>> "):
            what = "example"
        elif DIRECTIVE.match(line.text):
            what = "directive"
        elif items and line is items[0] and _starts_list(above, items, paragraph[-1]):
            what = "list"
        else:
            continue
        message = f"no blank line comes before this {what}, so it is run into the text; add one"
        if what == "list" and any(one.start > line.start for one in {*paragraph} - {*items}):
            message += ", and indent the lines that continue an item"
        mistake = _mistake("swallowed", line.span, message, _blank_line(value, line))
        # "(1) this and (2) that" reads well enough within a sentence.
        counts_off = line.text.split()[0].endswith(")") and not above.text.endswith(":")
        return mistake._replace(weak=what == "list" and counts_off)
    return None


def _starts_list(above: Line, items: Sequence[Line], last: Line) -> bool:
    """Tell a list from a sum, a dash or a number that happens to start a line."""
    first = items[0].text
    if first[0] not in "-*+•" and not _FIRST_NUMBER.match(first):
        return False
    if first[0] == "(" and len(items) == 1 and items[0] is not last:
        return False  # A sentence counts off its parts, and runs on.
    if above.text.endswith(":"):
        return True
    return (
        len(items) > 1 and first[0] != "+" and (above.text[-1] == "." or above.text[-1].isalpha())
    )


def in_directive(value: str, lines: Sequence[Line], first: int, end: int) -> MarkupDefect | None:
    """Find a directive whose content is taken for its argument, or is not under it."""
    line = lines[first]
    match = DIRECTIVE.match(line.text)
    assert match
    name, argument = match[1].lower(), line.text[match.end() :]
    given = argument or (lines[first + 1].text if end > first + 1 else "")
    if name in VERSIONS and _NO_VERSION.match(given):
        taken = f", so '{given.split()[0]}' is shown as one" if given else ""
        message = f"'.. {name}::' names no version{taken}; write it after the colons"
        return _mistake("no_version" if given else "empty_directive", line.span, message)
    if next_filled(lines, first + 1) >= end:
        needs_body = name in HOLD_CODE or (not argument and name in _NEVER_BARE)
        if not needs_body:
            return None
        message = f"nothing is indented under '.. {name}::', so it is empty; indent its content"
        return _mistake("empty_directive", line.span, message)
    if name not in HOLD_CODE and name not in ("testcode", "testoutput", "doctest"):
        return None
    head = list(takewhile(lambda other: other.text, lines[first + 1 : end]))
    code = next((other for other in head if not _OPTION.match(other.text)), None)
    if code is None or code.indent > head[0].indent or (not argument and code.text.isalnum()):
        return None
    message = f"no blank line comes before the code of '.. {name}::', so it is lost; add one"
    return _mistake("glued_code", line.span, message, _blank_line(value, code))
