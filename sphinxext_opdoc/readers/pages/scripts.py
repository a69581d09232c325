"""Read an example script as a page: its prose, and the code between."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sphinxext_opdoc.model.cells import Spelling
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.text import LineIndex, Place, Span, Text
from sphinxext_opdoc.readers.pages.source import PageSource, Piece, composed, matches, replaced
from sphinxext_opdoc.readers.python.syntax.literals import column_of
from sphinxext_opdoc.readers.python.syntax.nodes import DefinitionNode, docstring_of, string_of
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile, extent_of

#: A line that makes cells of a file, wherever that lies.
CELL_MARKER = re.compile(r"^(?:# ?%%(?: |$)|#   jupytext:$)", re.MULTILINE)

_DIVIDER = re.compile(r"#{20,}|# ?%%(?: |$)")
_MARKDOWN_CELL = re.compile(r"^# ?%% .*\[(?:markdown|md)\]", re.MULTILINE)
_LIGHT_FORMAT = re.compile(r"^# +format_name: light$", re.MULTILINE)
_LIGHT_CODE = re.compile(r"# (?:---$|\+(?: |$)|-$)")
_KERAS_TITLE = re.compile(r"\s*Title: ")
_HEADING = re.compile(r"^#{2,} [A-Z]", re.MULTILINE)
_SIGN_OF_REST = re.compile(
    r"\w.*\n([-=~^*#])\1{2,}[ ]*$|:\w+:`|^[ ]*(?:\.\. \w|\.\. _|>>> )|::$|>`_|(?<!`)``\w",
    re.MULTILINE,
)
# Names of people, and what the gallery takes out before it renders.
_NOT_PROSE = re.compile(r"^(?:Authors?:|sphinx_gallery_\w+ ?=).*\n?", re.MULTILINE)
_NOT_MARKDOWN = ("shell\n", "invisible\n")
_OWN_COMMENT = re.compile(r"^(?=opdoc: ?ignore)(.*)", re.MULTILINE)


class _Prose(NamedTuple):
    #: Its lines, counted from 0, with the divider above them.
    lines: range
    piece: Piece
    #: The divider, if there is one.
    divider: str = ""


def script_source(path: str, text: str) -> PageSource:
    file = ParsedFile(path, text)
    script = _Script(file)
    markup, prose = script.prose()
    pieces: list[Piece] = []
    done = 0
    for lines, piece, _ in sorted(prose, key=lambda one: one.lines.start):
        pieces += script.code(range(done, lines.start))
        pieces += script.comment_after(lines) if piece.spelling is Spelling.STRING else ()
        pieces.append(piece._replace(text=_as_rendered(piece.text, markup)))
        done = lines.stop
    pieces += script.code(range(done, len(file.lines)))
    return composed(pieces, markup, Text.at("", Place(path)))


class _Script:
    def __init__(self, file: ParsedFile) -> None:
        self._file, self._index = file, LineIndex(file.text)
        self._whole = Text.at(file.text, Place(file.path))
        self._in_statements = {n for node in file.tree.body for n in _lines_of(node)}
        # These are their operators' to answer for.
        documented = (node for node in ast.walk(file.tree) if isinstance(node, DefinitionNode))
        self._docstrings = sorted(map(self._span_of, filter(None, map(docstring_of, documented))))

    def prose(self) -> tuple[Markup, list[_Prose]]:
        """Tell by its habits which tool renders the script, and give what that takes for prose."""
        text, strings, comments = self._file.text, list(self._strings()), list(self._comments())
        docstring = [one for one in strings[:1] if one.lines.start in self._docstring_lines()]
        if _LIGHT_FORMAT.search(text):
            return Markup.MARKDOWN, [*docstring, *self._light_paragraphs()]
        if _MARKDOWN_CELL.search(text):
            cells = [one for one in (*strings, *comments) if _MARKDOWN_CELL.match(one.divider)]
            cells = [one for one in cells if one.piece.text.value.strip()]
            return Markup.MARKDOWN, cells + [one for one in docstring if one not in cells]
        values = [one.piece.text.value for one in strings]
        if any(map(_KERAS_TITLE.match, values[:1])) or any(map(_HEADING.search, values[1:])):
            shown = (one for one in strings if not one.piece.text.value.startswith(_NOT_MARKDOWN))
            return Markup.MARKDOWN, list(shown)
        gallery = [*docstring, *comments] if docstring else []
        if any(_SIGN_OF_REST.search(one.piece.text.value) for one in gallery):
            return Markup.REST, gallery
        return Markup.MARKDOWN, docstring  # Nothing renders it, and Markdown asks the least.

    def code(self, lines: range) -> Iterator[Piece]:
        """Give the code in some lines, cut at each cell's marker."""
        markers = [n for n in lines if self._is_comment(n) and CELL_MARKER.match(self._line(n))]
        for first, stop in zip([lines.start, *markers], [*markers, lines.stop], strict=True):
            if first == stop:
                continue
            start = self._index.starts[first]
            whole = Span(start, self._index.starts[stop - 1] + len(self._line(stop - 1)))
            inside = (one for one in self._docstrings if whole.holds(one.start))
            blanks = ((Span(one.start - start, one.end - start), '""') for one in inside)
            fails = first in markers and "raises-exception" in self._line(first)
            yield Piece(replaced(self._whole.part(whole), blanks), Spelling.CODE, fails=fails)

    def comment_after(self, lines: range) -> Iterator[Piece]:
        """Give an ignore comment behind a string's closing quotes. It acts as one above it."""
        if "opdoc:" in self._line(lines[-1]) and (comment := self._file.comments.get(lines.stop)):
            yield Piece(Text.at(*comment), Spelling.CODE)

    def _docstring_lines(self) -> range:
        return _lines_of(self._file.tree.body[0]) if docstring_of(self._file.tree) else range(0)

    def _strings(self) -> Iterator[_Prose]:
        """Give the strings that have their lines to themselves."""
        for node in self._file.tree.body:
            string = string_of(node.value) if isinstance(node, ast.Expr) else None
            if not string or string.col_offset:
                continue
            if self._file.text_after(string).strip()[:1] in ("", "#"):
                above = self._line(node.lineno - 2) if node.lineno > 1 else ""
                piece = Piece(self._file.text_of(string), Spelling.STRING)
                yield _Prose(_lines_of(node), piece, above)

    def _comments(self) -> Iterator[_Prose]:
        """Give the comments that follow a divider, as far as the next."""
        count = len(self._file.lines)
        for first in (n for n in range(count) if self._is_divider(n)):
            stop = first + 1
            while stop < count and self._is_comment(stop) and not self._is_divider(stop):
                stop += 1
            piece = self._uncommented(range(first + 1, stop))
            yield _Prose(range(first, stop), piece, self._line(first))

    def _light_paragraphs(self) -> Iterator[_Prose]:
        """In jupytext's light format, prose is the comments that stand apart from code."""
        in_cell = False
        for is_filled, group in groupby(range(len(self._file.lines)), key=self._is_filled):
            numbers = list(group)
            marks = [self._line(n) for n in numbers if _LIGHT_CODE.match(self._line(n))]
            if is_filled and not (in_cell or marks) and all(map(self._is_comment, numbers)):
                lines = range(numbers[0], numbers[-1] + 1)
                yield _Prose(lines, self._uncommented(lines))
            in_cell = marks[-1].startswith("# +") if marks else in_cell

    def _uncommented(self, lines: range) -> Piece:
        rests = [self._line(n)[1:] for n in lines]
        margin = min((len(one) - len(one.lstrip()) for one in rests if one.strip()), default=0)
        parts = [
            Text.at(f"{rest[margin:]}\n", Place(self._file.path, n + 1, 2 + len(rest[:margin])))
            for n, rest in zip(lines, rests, strict=True)
        ]
        return Piece(Text.join(parts or [Text.at("", Place(self._file.path))]), Spelling.COMMENT)

    def _line(self, number: int) -> str:
        return self._file.lines[number]

    def _is_filled(self, number: int) -> bool:
        return bool(self._line(number).strip())

    def _is_comment(self, number: int) -> bool:
        return self._line(number).startswith("#") and number not in self._in_statements

    def _is_divider(self, number: int) -> bool:
        return self._is_comment(number) and bool(_DIVIDER.match(self._line(number)))

    def _span_of(self, node: ast.expr) -> Span:
        line, start, end_line, end = extent_of(node)
        ends = ((line, start), (end_line, end))
        return Span(*(self._index.offset(n, column_of(self._line(n - 1), at)) for n, at in ends))


def _lines_of(node: ast.stmt) -> range:
    first = (getattr(node, "decorator_list", None) or [node])[0]
    return range(first.lineno - 1, node.end_lineno or node.lineno)


def _as_rendered(text: Text, markup: Markup) -> Text:
    """Leave out what is no prose, and make a comment for opdoc one of the page's language."""
    text = replaced(text, matches(_NOT_PROSE, text, ""))
    before, after = ("<!-- ", " -->") if markup is Markup.MARKDOWN else ("\n.. ", "\n")
    comments = (match.span() for match in _OWN_COMMENT.finditer(text.value))
    ends = (pair for span in comments for pair in zip(span, (before, after), strict=True))
    return replaced(text, ((Span(at, at), sign) for at, sign in ends))
