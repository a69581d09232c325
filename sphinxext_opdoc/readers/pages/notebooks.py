"""Read a Jupyter notebook as a Markdown page."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from sphinxext_opdoc.files.limits import LARGEST_FILE
from sphinxext_opdoc.model.cells import Spelling
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.text import Place, Text
from sphinxext_opdoc.readers.pages.located_json import LocatedJson
from sphinxext_opdoc.readers.pages.source import PageSource, Piece, composed

_FORMAT = 4
_CONVERT = "; convert it with 'jupyter nbconvert --to notebook'"
# Those that only time or capture their Python stay.
_FOREIGN_CELL = re.compile(r"\s*(?:#.*\n\s*)*%%(?!(?:time|timeit|capture|prun)\b)")


class NotebookCode(NamedTuple):
    #: The notebook without the text of its Markdown and code cells.
    frame: object
    code_cells: list[str]


def code_of(text: str) -> NotebookCode:
    notebook = _loaded(text)
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] in ("markdown", "code")]
    sources = [(cell["cell_type"], "".join(cell.pop("source"))) for cell in cells]
    return NotebookCode(notebook, [source for kind, source in sources if kind == "code"])


def summarise(path: str, text: str) -> PageSource:
    pieces = list(_pieces(_loaded(text), LocatedJson(path, text)))
    return composed(pieces, Markup.MARKDOWN, Text.at("", Place(path)))


def cell_texts(path: str, text: str) -> list[Text]:
    """Give every cell as its author sees it."""
    _loaded(text)
    located = LocatedJson(path, text)
    starts = located.items(located.members(located.root)["cells"])
    return [located.text(located.members(start)["source"]) for start in starts]


def _loaded(text: str) -> Any:
    match notebook := json.loads(text):
        case {"nbformat": int(version)} if version != _FORMAT:
            advice = _CONVERT if version < _FORMAT else ""
            raise ValueError(f"it has nbformat {version}, and opdoc reads {_FORMAT}{advice}")
        case {"cells": list(cells)}:
            for number, cell in enumerate(cells, 1):
                if not _is_cell(cell):
                    raise ValueError(f"cell {number} needs a cell_type, and text as its source")
            return notebook
    raise ValueError("it is no notebook, since it has no list of cells")


def _is_cell(cell: object) -> bool:
    match cell:
        case {"cell_type": str(), "source": (str() | list()) as source}:
            return isinstance(source, str) or all(isinstance(line, str) for line in source)
    return False


def _pieces(notebook: Any, located: LocatedJson) -> Iterator[Piece]:
    kernel, room = _language(notebook.get("metadata")), LARGEST_FILE
    starts = located.items(located.members(located.root)["cells"])
    for number, (cell, start) in enumerate(zip(notebook["cells"], starts, strict=True), 1):
        is_python = "python" in (_language(cell.get("metadata")) or kernel or "python").lower()
        if not (cell["cell_type"] == "markdown" or (cell["cell_type"] == "code" and is_python)):
            continue
        text = located.text(located.members(start)["source"])
        if (room := room - len(text.value)) < 0:
            raise ValueError(f"its cells hold more than {LARGEST_FILE // 2**20} MiB of text")
        if cell["cell_type"] == "markdown":
            yield Piece(text, Spelling.JSON, number)
        elif not _FOREIGN_CELL.match(text.value):
            yield Piece(text, Spelling.CODE, number, _fails(cell))


def _language(metadata: object) -> str:
    """Name the language that a notebook or one cell declares, if it does."""
    match metadata:
        case (
            {"kernelspec": {"language": str(name)}}
            | {"language_info": {"name": str(name)}}
            | {"vscode": {"languageId": str(name)}}
        ):
            return name
    return ""


def _fails(cell: Any) -> bool:
    match cell:
        case {"metadata": {"tags": list(tags)}} if "raises-exception" in tags:
            return True
        case {"outputs": [*_, {"output_type": "error"}]}:
            return True
    return False
