"""Finish what the recorder noted: give each text its names, its place and its comments."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.model.ignored import Ignored
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Attachment
from sphinxext_opdoc.model.text import Anchor, Place, Span, Text
from sphinxext_opdoc.readers.python.attached.recorder import Deed, Recorder
from sphinxext_opdoc.readers.python.conventions import (
    DOC_ATTRIBUTE,
    is_named_for_attaching,
    is_named_for_docs,
)
from sphinxext_opdoc.readers.python.evaluation.strings import GAP, text_of
from sphinxext_opdoc.readers.python.linking.decorators import origin_of
from sphinxext_opdoc.readers.python.linking.files import Definition, SourceFile, SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.python.syntax.attachments import (
    CallSite,
    has_words,
    holds_only_docs,
    sites_in,
)
from sphinxext_opdoc.readers.python.syntax.literals import column_of
from sphinxext_opdoc.readers.python.syntax.nodes import DefinitionNode
from sphinxext_opdoc.readers.python.syntax.parsed_file import ParsedFile, extent_of
from sphinxext_opdoc.readers.suppressions import ignored_rules

#: CPython takes this off a docstring, and shows it as the object's signature.
_TEXT_SIGNATURE = re.compile(r"\s*([\w.]+\(.{0,2000}?\))\n[ \t]*--\n(?=[ \t]*\n)", re.DOTALL)
_PLACEHOLDER = re.compile(r"(?<![{\w\\^])\{[A-Za-z_]\w*\}|%\(\w+\)s|\$\{?[A-Za-z_]\w+\}?")
_ON_ITS_OWN = re.compile(r"^[ \t]*(\{[A-Za-z_]\w+\}|%\(\w+\)s)[ \t]*$", re.MULTILINE)


class AttachedText(NamedTuple):
    #: The name that it is bound to, or else `Attachment.target`.
    name: str
    text: Text
    attachment: Attachment
    #: A signature that stands beside the text or above it.
    stated: str
    ignored_rules: frozenset[Ignored]
    #: The call shows that it belongs to a class.
    is_member: bool

    @property
    def has_gaps(self) -> bool:
        return GAP in self.text.value


class AttachedTexts:
    def __init__(self, files: SourceFiles, resolver: Resolver) -> None:
        self._resolver = resolver
        self._recorder = Recorder(files, resolver)
        self._found: dict[SourceFile, list[AttachedText | Skip]] = {}

    def of(self, file: SourceFile) -> list[AttachedText | Skip]:
        """A file is parsed again only if its summary shows a callee that attaches."""
        if file not in self._found:
            callees = {one for one in file.summary.attachers if self._attaches(file, one)}
            self._found[file] = list(self._read(file, callees)) if callees else []
        return self._found[file]

    def _attaches(self, file: SourceFile, callee: str, *, is_helper: bool = False) -> bool:
        if callee == DOC_ATTRIBUTE or is_named_for_docs(origin_of(file, callee) or callee):
            return True
        found = self._resolver.in_file(file, callee) if callee else None
        if not isinstance(found, Definition) or found.written.shape:
            return False
        names, home = found.written.behaviour.names, found.file
        if DOC_ATTRIBUTE in names or DOC_ATTRIBUTE in found.written.behaviour.strings:
            return True
        if any(map(is_named_for_attaching, names)):
            return True
        helpers = () if is_helper else names & home.summary.by_name.keys()
        return any(self._attaches(home, one, is_helper=True) for one in helpers)

    def _read(self, source: SourceFile, callees: set[str]) -> Iterator[AttachedText | Skip]:
        module = self._recorder.enter(source)
        sites = [site for site in sites_in(module.file) if site.callee in callees]
        deeds = _lasting(self._recorder.deeds(module, sites))
        written = (module.file.source_of(getattr(s.statement, "value", s.node)) for s in sites)
        texts = (deed.text for deed in deeds if isinstance(deed.text, str))
        filled = _placeholders(written) - _placeholders(texts)
        targets = {deed.target for deed in deeds}
        for deed in deeds:
            name, place = deed.bound or deed.target, _place(deed.site, module.file)
            if not name:
                where = f"{Path(place.path).name}:{place.line}"
                yield Skip(source.module, Reason.UNKNOWN_ATTACHMENT, where)
            elif not _is_known(deed.text):
                yield Skip(name, Reason.COMPUTED_DOCSTRING)
            elif deed.text.strip():
                text, stated = _without_signature(_placed(text_of(deed.text), place))
                alone = () if deed.is_handed_on else _ON_ITS_OWN.findall(text.value)
                unfilled = {*alone, *filled.keys() & _PLACEHOLDER.findall(text.value)} - {GAP}
                editable = holds_only_docs(deed.site)
                attachment = Attachment(place, deed.target or name, editable, frozenset(unfilled))
                ignored = self._comments(text, place)
                is_member = name.rpartition(".")[0] in targets or _has_pair(deed.site)
                yield AttachedText(
                    name, text, attachment, stated or deed.stated, ignored, is_member
                )

    def _comments(self, text: Text, site: Place) -> frozenset[Ignored]:
        """Read those in or above the call, and on each statement that gives a part of the text."""
        found: set[Ignored] = set()
        for path in {site.path, *(anchor.path for anchor in text.anchors)}:
            file = self._recorder.parsed(path)
            if not file.has_ignore_comments:
                continue
            lines = {a.line for a in text.anchors if a.path == path and not site.holds(a)}
            ranges = [(site.line, site.end_line)] if path == site.path else []
            assignments = (one for one in file.top_level if isinstance(one, ast.Assign))
            ranges += [
                (one.lineno, end)
                for one in assignments
                if (end := one.end_lineno or 0) and any(one.lineno <= n <= end for n in lines)
            ]
            for first, last in ranges:
                has_comment_above = file.lines[first - 2].lstrip().startswith("#")
                numbers = range(first - 1 if has_comment_above else first, last + 1)
                comments = filter(None, map(file.comments.get, numbers))
                found.update(*(ignored_rules(*comment) for comment in comments))
        return frozenset(found)


def _lasting(deeds: list[Deed]) -> list[Deed]:
    """Keep an object's last text, and one of the namesakes that a call gives the same text."""
    kept, given = {}, set()
    for deed in deeds:
        name = deed.bound or deed.target
        same = deed.site, name.rpartition(".")[2], deed.text if isinstance(deed.text, str) else None
        if same not in given:
            given.add(same)
            kept[name or deed.site] = deed
    return list(kept.values())


def _is_known(text: object) -> bool:
    return isinstance(text, str) and (GAP not in text or has_words(text.replace(GAP, "")))


def _has_pair(site: CallSite) -> bool:
    return any(isinstance(one, (ast.Tuple, ast.List)) for one in getattr(site.node, "args", ()))


def _placeholders(texts: Iterator[str]) -> Counter[str]:
    return Counter(one for text in texts for one in _PLACEHOLDER.findall(text.replace("{{", "{")))


def _place(site: CallSite, file: ParsedFile) -> Place:
    node = site.node if isinstance(site.statement, DefinitionNode) else site.statement
    line, start, last, end = extent_of(node)
    first_column = column_of(file.lines[line - 1], start)
    end_column = column_of(file.lines[last - 1], end)
    return Place(file.path, line, first_column, last, end_column)


def _placed(text: Text, site: Place) -> Text:
    """Drop the anchors that cover nothing, and put what no literal holds at the call."""
    last = {anchor.offset: anchor for anchor in text.anchors if anchor.offset < len(text.value)}
    anchors = (a if a.path else Anchor(a.offset, *site[:3], exact=False) for a in last.values())
    return Text(text.value, tuple(anchors))


def _without_signature(text: Text) -> tuple[Text, str]:
    match = _TEXT_SIGNATURE.match(text.value)
    return (text.part(Span(match.end(), len(text.value))), match[1]) if match else (text, "")
