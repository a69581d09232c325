"""Parse the Python of code blocks, and tell a broken program from text that never was one."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sphinxext_opdoc.files.limits import MOST_EXAMPLE_CHARACTERS
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.examples import Break, Breakage
from sphinxext_opdoc.model.prose import BlockKind
from sphinxext_opdoc.model.text import Span

_PYTHON = frozenset({"python", "python3", "py", "py3", "pycon"})
_LINE = re.compile(r"^.*$", re.MULTILINE)
_OPTION = re.compile(r"\s*(?::[\w-]+:.*)?$")
_TOKEN = re.compile(
    r'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*'''
    r"|\\\n|[][(){}\n]"
)
_TARGETS = r"[A-Za-z_][\w.]*(?:, ?\w+)*"
_OPENS_STATEMENT = re.compile(
    rf"\s*(?:(?:{_TARGETS} ?= ?|return )?[A-Za-z_][\w.]*\(|{_TARGETS} ?= ?[\[{{(\"']"
    r"|[A-Za-z_][\w.]*\[[\"'][^]\n]*\] = "
    r"|import [\w.]+(?:$|,| as )|from [\w.]+ import|(?:def|class) \w+[(:]|with [\w.]+\("
    r"|for [\w, ()]+ in [\w.]+(?:[(\[:]|$))",
    re.MULTILINE,
)
_OPENS_PROMPTED = re.compile(
    rf"\s*(?:{_TARGETS} ?= ?\S|(?:import|from|def|class|for|with|if|while|print) |\w+[.\[]\w)"
)
# Placeholders, templates, arrows, maths, and what only IPython reads.
_NOT_LITERAL = re.compile(
    r"<[A-Za-z_][^<>\n]*>|\.\.(?<!\d\.\.)|%\(?\w+\)s|[=(,] ?%|\{\{|[$?`]|!(?!=)|[-=]>(?!.*:$)|<-"
    r"|[^\0-\x7f]|\betc\b|\\\w|\[, |\|\||&&|\)[A-Za-z]",
    re.MULTILINE,
)
_ELISION = re.compile(r"(?<=[,(\[{])\s*\.\.\.+\s*(?:,|(?=[)\]}]))")
_EQUATION = re.compile(r"\s*[\w.]+\(.*\)\s*:?=(?!=)")
_SIGNATURE = re.compile(r"\s*[\w.]+\((?:\s*\w+,)*\s*(?:\w+: ?[\w.]+\s*[\[,=)|]|[*/],)")
_IMPORT = re.compile(r"^\s*(?:import [\w.]+(?: as \w+)?$|from [\w.]+ import [\w(*])", re.MULTILINE)
_BAD_PROMPT = re.compile(r"(?:>> ?|>>>>+ ?|>>>(?! )|> >> |>> > )(?=[A-Za-z_])")
_FAILS = re.compile(r"Traceback|Error\b|Exception\b|[Rr]aises?\b|\bfails?\b|\bwrong\b|\binvalid\b")
_SKETCH = re.compile(r"formula|equation|pseudo|mathematic|conceptual|roughly|schematic", re.I)
# Facts in a row, as in ``rank = 2, size = 6``.
_LISTING = re.compile(r"\s*[\w.]+ ?= ?(?:\([^()]*\)|\[[^][]*\]|[^][()]*), [\w.]+ ?=")
_LONGEST = 400


class Row(NamedTuple):
    start: int
    text: str

    def after(self, count: int) -> Row:
        return Row(self.start + min(count, len(self.text)), self.text[count:])

    @property
    def margin(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def span(self) -> Span:
        return Span(self.start + self.margin, self.start + len(self.text))


class Snippet(NamedTuple):
    rows: Sequence[Row]
    tree: ast.Module
    #: It is shown to fail.
    fails: bool
    #: It has a prompt, a declared language or an import, which pseudo-code has not.
    is_program: bool

    def span(self, node: ast.expr | ast.stmt | ast.alias | ast.arg) -> Span:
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


def has_too_much_code(doc: Docstring) -> bool:
    return bool(doc.verbatim) and len(doc.code) > MOST_EXAMPLE_CHARACTERS


def read_snippets(doc: Docstring) -> Snippets:
    found = Snippets()
    if has_too_much_code(doc):
        return found
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for block in doc.verbatim:
            language = block.language.lower()
            if block.kind is not BlockKind.CODE or (language and language not in _PYTHON):
                continue
            lead = doc.text.value[max(block.span.start - 120, 0) : block.span.start].rstrip()
            if _SKETCH.search(lead.rpartition("\n")[2]) and ">>>" not in doc[block.span]:
                continue
            start = doc.text.value.rfind("\n", 0, block.content.start) + 1
            lines = _LINE.finditer(doc.text.value, start, block.content.end)
            rows = [Row(line.start(), line[0].rstrip()) for line in lines]
            while rows and _OPTION.match(rows[0].text):
                del rows[0]
            _read_block(rows[:_LONGEST], bool(language), found)
    return found


def _read_block(rows: list[Row], declared: bool, found: Snippets) -> None:
    prompts = [i for i, row in enumerate(rows) if row.text.lstrip().startswith(">>>")]
    if not prompts:
        _read_plain(rows, declared, found)
    elif any(_OPENS_STATEMENT.match(row.text) for row in rows[: prompts[0]]):
        found.unread += rows  # Here the prompt marks output.
        _read_plain(rows[: prompts[0]], declared, found)
    else:
        ends = [*prompts[1:], len(rows)]
        _read_session([rows[i:end] for i, end in zip(prompts, ends, strict=True)], found)


def _parse(rows: Sequence[Row]) -> ast.Module | SyntaxError:
    source = "\n".join(row.text for row in rows)
    try:
        return ast.parse(source)
    except SyntaxError as error:
        failure = error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError()
    return failure


def _dedented(rows: Sequence[Row]) -> list[Row]:
    margin = next((row.margin for row in rows if row.text.strip()[:1] not in "#"), 0)
    return [row.after(min(margin, row.margin)) for row in rows]


def _read_plain(rows: list[Row], declared: bool, found: Snippets) -> None:
    text = "\n".join(row.text for row in rows)
    if "(" not in text and "=" not in text and "import" not in text:
        return
    rows = _dedented(rows)
    is_program = declared or bool(_IMPORT.search(text))
    tree = _parse(rows)
    if isinstance(tree, ast.Module):
        found.parsed.append(Snippet(rows, tree, bool(_FAILS.search(text)), is_program))
        return
    found.unread += rows
    if not _FAILS.search(text) and (slip := _syntax_slip(rows, tree, prompted=False)):
        found.breaks.append(slip._replace(undeclared=not is_program))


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
        fails = any(_FAILS.search(row.text) for row in (*output, *source) if _is_told(row, output))
        tree = _parse(_dedented(source))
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
            if not (fails or is_output) and (slip := _slip_in(source, output, steps[index:])):
                found.breaks.append(slip)
            return


def _is_told(row: Row, output: list[Row]) -> bool:
    return "#" in row.text or row in output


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
        if isinstance(tree := _parse(dedented), ast.Module):
            return Snippet(dedented, tree, fails, True), taken, lost
    return None


def _slip_in(source: list[Row], output: list[Row], following: list[list[Row]]) -> Break | None:
    """Find the error in the longest reading of a statement."""
    rows = list(source)
    if len(_statements(rows)[-1].open_brackets) or rows[-1].text.endswith((":", "\\")):
        rows += output
        for step in following:
            more, after = _split(step)
            if more[0].margin <= source[0].margin and more[0].text[:1] not in ")]}#":
                break
            rows += more + after
    rows = _dedented(rows)
    error = _parse(rows)
    return _syntax_slip(rows, error, prompted=True) if isinstance(error, SyntaxError) else None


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
        if not (prompt or _IMPORT.match(text) or _OPENS_STATEMENT.match(text) or " = " in text):
            is_silent = is_silent and text.startswith("#")
            continue
        code = _parse([Row(0, text[prompt.end() if prompt else 0 :])])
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


class _Statement(NamedTuple):
    first: int
    #: Without comments, and with its strings emptied.
    code: str
    open_brackets: str


def _statements(rows: Sequence[Row]) -> list[_Statement]:
    text = "\n".join(row.text for row in rows)
    found, first, line, done, code, brackets = [], 0, 0, 0, "", ""
    for token in _TOKEN.finditer(text):
        mark = token[0]
        code += text[done : token.start()] + {"#": "", "'": '""', '"': '""'}.get(mark[0], mark)
        done, line = token.end(), line + mark.count("\n")
        if mark in "([{":
            brackets += mark
        elif mark in ")]}":
            brackets = brackets[:-1]
        elif mark == "\n" and not brackets:
            found.append(_Statement(first, code, ""))
            first, code = line, ""
    return [*found, _Statement(first, code + text[done:], brackets)]


def _syntax_slip(rows: Sequence[Row], error: SyntaxError, *, prompted: bool) -> Break | None:
    """Report an error only in a statement that sets out as Python, and leaves nothing out."""
    if not error.lineno:
        return None
    line = min(error.lineno, len(rows)) - 1
    if rows[line].text.endswith("\\"):
        return None  # What it escapes depends on the kind of literal.
    statements = _statements(rows)
    # A stray bracket is the fault of the statement before it.
    earlier = [one for one in statements if one.first <= line and one.code.strip(" \n)]}")]
    if not earlier:
        return None
    code = earlier[-1].code
    opens = _OPENS_STATEMENT.match(code) or (prompted and _OPENS_PROMPTED.match(code))
    if not opens or any(form.match(code) for form in (_EQUATION, _SIGNATURE, _LISTING)):
        return None
    if isinstance(error, IndentationError):
        # A body may be left out, or be only a comment.
        if len(earlier) < 2 or any(one.code.rstrip().endswith(":") for one in earlier[-2:]):
            return None
        if not _OPENS_STATEMENT.match(earlier[-2].code):
            return None
    shortened = _ELISION.sub("", code)
    if _NOT_LITERAL.search(shortened):
        return None
    if shortened != code:
        whole = shortened.strip()
        if whole.endswith(":") or whole.startswith("def "):
            whole = f"{whole.removesuffix(':')}: pass"
        if isinstance(_parse([Row(0, whole)]), ast.Module):
            return None
    detail = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg).partition(". ")[0]
    return Break(rows[line].span, Breakage.SYNTAX, detail)
