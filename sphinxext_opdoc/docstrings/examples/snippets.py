"""Cut code blocks and doctest sessions into pieces of Python, and note their lost prompts."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sphinxext_opdoc.docstrings.examples.magics import without_magics
from sphinxext_opdoc.docstrings.examples.python_code import Row, parse_code, parse_rows
from sphinxext_opdoc.docstrings.examples.syntax_errors import (
    OPENS_STATEMENT,
    has_one_reading,
    leaves_bracket_open,
    syntax_mistake,
)
from sphinxext_opdoc.files.limits import MOST_EXAMPLE_CHARACTERS
from sphinxext_opdoc.model.docstring import Docstring, Style
from sphinxext_opdoc.model.examples import Break, Breakage
from sphinxext_opdoc.model.prose import Block, BlockKind
from sphinxext_opdoc.model.text import Span

_PYTHON = frozenset({"python", "python3", "py", "py3", "pycon"})
_LINE = re.compile(r"^.*$", re.MULTILINE)
_OPTION = re.compile(r"\s*(?::[\w-]+:.*)?$")
_IMPORT = re.compile(r"^\s*(?:import [\w.]+(?: as \w+)?$|from [\w.]+ import [\w(*])", re.MULTILINE)
_BAD_PROMPT = re.compile(r"(?:>> ?|>>>>+ ?|>>>(?! )|> >> |>> > )(?=[A-Za-z_])")
_FAILS = re.compile(r"Traceback|Error\b|Exception\b|[Rr]aises?\b|\bfails?\b|\bwrong\b|\binvalid\b")
_SKETCH = re.compile(r"formula|equation|pseudo|mathematic|conceptual|roughly|schematic", re.I)
_LONGEST = 400
_SETUP = re.compile(r"\W*testsetup\b")
# What a page says around code that is not meant to work, or no longer.
_MEANT_TO_FAIL = re.compile(
    r"Traceback|(?<!\w)(?:\w+(?:Error|Exception)\b|(?i:errors?\b|raises?\b|fail(?:s|ed)?\b|wrong"
    r"|invalid|incorrect|okexcept|(?:not|n't) work|deprecated|no longer|previously|used to be"
    r"|removed in|old (?:api|way|code|style|syntax)|hypothetical|instead of:))|[❌✗]"
    r"|(?im:^\W*(?:before|old|bad|don't|do not)\W*$)"
)
#: How many lines on each side a comment such as "# fails" speaks for.
_REMARK_REACH = 5
#: A page may hold so many times the code of a docstring.
_PAGE_FACTOR = 10


class Snippet(NamedTuple):
    rows: Sequence[Row]
    tree: ast.Module
    #: It is shown to fail.
    fails: bool
    #: It has a prompt, a declared language or an import, which pseudo-code has not.
    is_program: bool

    @property
    def start(self) -> int:
        return self.rows[0].start

    def span(self, node: ast.expr | ast.stmt | ast.alias | ast.arg | ast.keyword) -> Span:
        last = self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return Span(self._offset(node.lineno, node.col_offset), last)

    def _offset(self, line: int, column: int) -> int:
        start, text = self.rows[min(line, len(self.rows)) - 1]
        if text.isascii():
            return start + column
        return start + len(text.encode()[:column].decode(errors="ignore"))


@dataclass
class Snippets:
    parsed: list[Snippet] = field(default_factory=list)
    breaks: list[Break] = field(default_factory=list)
    #: Code that could not be read, and may bind any of its words.
    unread: list[Row] = field(default_factory=list)
    #: Assignments that stand where output would.
    unprompted: list[tuple[str, Row]] = field(default_factory=list)
    #: A page's blocks are long, so only these parts of them count as shown to fail.
    failing: list[Span] = field(default_factory=list)
    #: Where a page's blocks start that are declared as Python, and do not parse.
    skipped: list[int] = field(default_factory=list)
    is_page: bool = False


def has_too_much_code(doc: Docstring) -> bool:
    most = MOST_EXAMPLE_CHARACTERS * (_PAGE_FACTOR if doc.style is Style.PAGE else 1)
    return bool(doc.verbatim) and len(doc.code) > most


def read_snippets(doc: Docstring) -> Snippets:
    found = Snippets(is_page=doc.style is Style.PAGE)
    if has_too_much_code(doc):
        return found
    for block in doc.verbatim:
        language = block.language.lower()
        is_code = block.kind is BlockKind.CODE or _SETUP.match(doc.text.value, block.span.start)
        if not is_code or (language and language not in _PYTHON):
            continue
        lead = doc.text.value[max(block.span.start - 120, 0) : block.span.start].rstrip()
        if _SKETCH.search(lead.rpartition("\n")[2]) and ">>>" not in doc[block.span]:
            continue
        start = doc.text.value.rfind("\n", 0, block.content.start) + 1
        lines = _LINE.finditer(doc.text.value, start, block.content.end)
        rows = [Row(line.start(), line[0].rstrip()) for line in lines]
        while rows and _OPTION.match(rows[0].text):
            del rows[0]
        if found.is_page:
            _read_in_page(doc, block, rows, found)
        else:
            _read_block(rows[:_LONGEST], bool(language), found)
    return found


def _read_in_page(doc: Docstring, block: Block, rows: list[Row], found: Snippets) -> None:
    text, (start, end) = doc.text.value, block.span
    before = text[max(start - 200, 0) : start].rstrip().rpartition("\n\n")[2]
    options = text[start : rows[0].start if rows else end]
    after = text[end : end + 200].lstrip().partition("\n\n")[0]
    if _MEANT_TO_FAIL.search(f"{before}\n{options}") or re.search(r"Traceback|\wError\b", after):
        found.failing.append(block.span)
    for index, row in enumerate(rows):
        is_remark = "#" in row.text or "Traceback" in row.text
        if is_remark and _MEANT_TO_FAIL.search(row.text.rpartition("#")[2]):
            near = rows[max(index - _REMARK_REACH, 0) : index + _REMARK_REACH + 1]
            found.failing.append(Span(near[0].start, near[-1].span.end))
    is_declared = bool(block.language) or bool(re.match(r"\W*(?:test|doctest|plot)", options))
    count = len(found.breaks)
    _read_block(rows, is_declared, found)
    if any(">>>" in row.text for row in rows):  # A page's prompts are often only for show.
        del found.breaks[count:]
        found.unprompted.clear()


def _read_block(rows: list[Row], declared: bool, found: Snippets) -> None:
    prompts = [i for i, row in enumerate(rows) if row.text.lstrip().startswith(">>>")]
    if not prompts:
        _read_plain(rows, declared, found)
    elif any(OPENS_STATEMENT.match(row.text) for row in rows[: prompts[0]]):
        found.unread += rows[prompts[0] :]  # Here the prompt marks output.
        _read_plain(rows[: prompts[0]], declared, found)
    else:
        ends = [*prompts[1:], len(rows)]
        _read_session([rows[i:end] for i, end in zip(prompts, ends, strict=True)], found)


def _dedented(rows: Sequence[Row]) -> list[Row]:
    margin = next((row.margin for row in rows if row.text.strip()[:1] not in "#"), 0)
    return [row.after(min(margin, row.margin)) for row in rows]


def _read_plain(rows: list[Row], declared: bool, found: Snippets) -> None:
    text = "\n".join(row.text for row in rows)
    if "(" not in text and "=" not in text and "import" not in text:
        return
    rows = _dedented(rows)
    is_program = declared or bool(_IMPORT.search(text))
    tree = parse_rows(rows)
    if found.is_page and isinstance(tree, SyntaxError):
        rows = list(without_magics(rows))
        tree = parse_rows(rows)
    fails = not found.is_page and bool(_FAILS.search(text))
    if isinstance(tree, ast.Module):
        found.parsed.append(Snippet(rows, tree, fails, is_program))
        return
    found.unread += rows
    mistake = None if fails else syntax_mistake(rows, tree, prompted=False)
    if found.is_page and mistake:
        is_shown = any(span.holds(mistake.span.start) for span in found.failing)
        mistake = mistake if not is_shown and has_one_reading(rows, mistake) else None
    if mistake:
        found.breaks.append(mistake._replace(undeclared=not is_program))
    elif found.is_page and declared:
        found.skipped.append(rows[0].start)


def _read_session(steps: list[list[Row]], found: Snippets) -> None:
    index, awaits_output = 0, False
    while index < len(steps):
        first = steps[index][0]
        if _BAD_PROMPT.match(first.text, first.margin):
            found.breaks.append(Break(first.span, Breakage.MALFORMED_PROMPT))
            found.unread += steps[index]
            index += 1
            continue
        source, output = _split(steps[index])
        index += 1
        commented = (row for row in source if "#" in row.text)
        fails = any(_FAILS.search(row.text) for row in (*output, *commented))
        tree = parse_rows(_dedented(source))
        if isinstance(tree, ast.Module) and not _goes_on(source, steps[index : index + 1]):
            found.parsed.append(Snippet(_dedented(source), tree, fails, True))
            awaits_output = not output and any(isinstance(s, ast.Expr) for s in tree.body)
            _read_output(tree, output, found)
        elif joined := _joined(source, output, steps[index:], fails):
            snippet, taken, lost = joined
            found.parsed.append(snippet)
            found.breaks += [Break(lost.span, Breakage.LOST_CONTINUATION)] if lost else []
            index += taken
        elif isinstance(tree, ast.Module):
            found.unread += source
        else:
            rest = [row for step in steps[index - 1 :] for row in step]
            found.unread += rest
            # Some authors put a prompt before output too.
            is_output = awaits_output and not re.match(r"[^(]*=|\w+\.\w", source[0].text)
            if not (fails or is_output) and (mistake := _mistake_in(source, output, steps[index:])):
                found.breaks.append(mistake)
            return


def _split(step: list[Row]) -> tuple[list[Row], list[Row]]:
    """Part a statement, without its prompts, from what follows it."""
    count = 1
    while count < len(step) and step[count].text.lstrip().startswith("..."):
        count += 1
    source = [row.after(row.margin + 3) for row in step[:count]]
    return [row.after(row.text.startswith(" ")) for row in source], step[count:]


def _goes_on(source: list[Row], following: list[list[Row]]) -> bool:
    """Whether the next prompt holds more of this statement's body."""
    if not following or not source[0].text.endswith(":"):
        return False
    return _split(following[0])[0][0].margin > source[0].margin


def _continuations(
    source: list[Row], output: list[Row], following: list[list[Row]]
) -> Iterator[tuple[list[Row], int, Row | None]]:
    """Give ever longer readings of a statement: the rows, the prompts taken, the first bare row."""
    rows, lost = list(source), None
    for row in output[:60]:
        bare = not row.text.lstrip().startswith("...")
        lost = lost or (row if bare and row.text else None)
        rows.append(row if bare else row.after(row.margin + 4))
        yield rows, 0, lost
    rows = list(source)
    for taken, step in enumerate(following[:60], 1):
        more = _split(step)[0]
        rows += more
        after = [_split(one)[0][0] for one in following[taken : taken + 1]]
        if not (after and (after[0].margin > source[0].margin or not after[0].text)):
            yield rows, taken, None


def _joined(
    source: list[Row], output: list[Row], following: list[list[Row]], fails: bool
) -> tuple[Snippet, int, Row | None] | None:
    """Read a statement that goes on without ``...``, or behind further ``>>>``."""
    for rows, taken, lost in _continuations(source, output, following):
        dedented = _dedented(rows)
        if isinstance(tree := parse_rows(dedented), ast.Module):
            return Snippet(dedented, tree, fails, True), taken, lost
    return None


def _mistake_in(source: list[Row], output: list[Row], following: list[list[Row]]) -> Break | None:
    """Find the error in the longest reading of a statement."""
    rows = list(source)
    if leaves_bracket_open(rows) or rows[-1].text.endswith((":", "\\")):
        rows += output
        for step in following:
            more, after = _split(step)
            if more[0].margin <= source[0].margin and more[0].text[:1] not in ")]}#":
                break
            rows += more + after
    rows = _dedented(rows)
    error = parse_rows(rows)
    return syntax_mistake(rows, error, prompted=True) if isinstance(error, SyntaxError) else None


def _read_output(tree: ast.Module, output: list[Row], found: Snippets) -> None:
    if sum(bool(_BAD_PROMPT.match(row.text, row.margin)) for row in output) > 2:
        found.unread += output  # They are kept from doctest on purpose.
        return
    is_silent = all(isinstance(s, ast.Import | ast.ImportFrom) or _is_plain(s) for s in tree.body)
    for row in output:
        text = row.text.lstrip()
        if not text:
            break
        prompt = _BAD_PROMPT.match(text)
        if not (prompt or _IMPORT.match(text) or OPENS_STATEMENT.match(text) or " = " in text):
            is_silent = is_silent and text.startswith("#")
            continue
        code = parse_code(text[prompt.end() if prompt else 0 :])
        match code.body if isinstance(code, ast.Module) else None:
            case [ast.Assign() | ast.Import() | ast.ImportFrom() | ast.Expr(ast.Call())] if prompt:
                found.breaks.append(Break(row.span, Breakage.MALFORMED_PROMPT))
            case [ast.Assign() | ast.Import() | ast.ImportFrom() | ast.Expr(ast.Call())] if (
                is_silent and tree.body
            ):
                found.breaks.append(Break(row.span, Breakage.LOST_PROMPT))
            case [ast.Assign([ast.Name(name)])]:
                found.unprompted.append((name, row))
                continue
            case _:
                is_silent = False
                continue
        found.unread += output
        return


def _is_plain(statement: ast.stmt) -> bool:
    """Whether it is an assignment that calls nothing, and so prints nothing."""
    return isinstance(statement, ast.Assign) and not any(
        isinstance(node, ast.Call) for node in ast.walk(statement)
    )
