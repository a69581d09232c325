"""Parse a docstring once, and keep it while edits elsewhere move it up and down its file."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from copy import copy

from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.text import Text


class Memory:
    def __init__(self, room: int) -> None:
        #: How many docstrings are kept.
        self.room = room
        self._kept: OrderedDict[Hashable, Docstring] = OrderedDict()

    def parsed(self, text: Text, template: bool) -> Docstring:
        top = text.anchors[0].line
        layout = tuple((a.offset, a.path, a.line - top, a.column, a.exact) for a in text.anchors)
        key = (text.value, template, layout)
        doc = self._kept.pop(key, None)
        if doc is None:
            doc = parse_docstring(text, template=template)
        elif doc.text != text:
            # All that was worked out of it is spans of the text, which hold wherever it stands.
            doc = copy(doc)
            vars(doc)["text"] = text
        self._kept[key] = doc
        if len(self._kept) > self.room:
            self._kept.popitem(last=False)
        return doc


#: A class asks for its constructor's text, and a folder for the habits of those around it.
RECENT = Memory(2048)
