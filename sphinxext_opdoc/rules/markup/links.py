"""Links and citations that lead nowhere, or are not rendered as links."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches

from sphinxext_opdoc.docstrings.prose.masking import MAY_END, MAY_START
from sphinxext_opdoc.model.docstring import NOT_PROSE, Docstring
from sphinxext_opdoc.model.markup import IN_BOTH, IN_MARKDOWN, IN_REST, MarkupDefect
from sphinxext_opdoc.model.sections import Replacement, Topic
from sphinxext_opdoc.model.site import NUMBERED, Feature
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.markup.inline_text import excerpt, inline_text_of

_SCHEME = r"(?:(?:https?|ftp)://|www\.)"
_URL = rf"{_SCHEME}(?:[^\s()<>`\0]|\([^\s()]*\))+"
_PAGE = r"[\w./-]{1,200}\.(?:md|html|rst|ipynb|pdf)(?:\#[\w-]+)?"
_PLACEHOLDER = r"\s*(?i:|todo\b[^()<>\n]*|tbd|fixme|xxx+|url|link|\?+|#|\.\.\.|https?://)\s*"
_LABEL = r"\[(?P<text>(?:[^\[\]]|\[[^\[\]]{0,40}\]){1,200})\]"
_MARKDOWN_LINK = re.compile(
    rf"""{_LABEL}(?P<gap>\s{{0,40}})\(\s*<?
    (?P<url>{_URL}|{_PAGE}|\#[a-z][\w-]+|\.{{0,2}}/[\w./-]{{3,200}})>?
    (?P<title>\s+"[^"\n]*")?(?P<rest>[^()]{{0,200}}\))?""",
    re.VERBOSE,
)
_ADDRESS = rf"(?:{_SCHEME}|\.{{1,2}}/)[^\s\]]+|{_PAGE}"
_REVERSED_LINK = re.compile(rf"\((?P<text>[^()\n]{{1,100}})\)\[(?P<url>{_ADDRESS})\]")
_EMPTY_MARKDOWN = re.compile(rf"(?<![\w\])])\[[A-Za-z\0][\w\s\0.'-]{{2,100}}\]\({_PLACEHOLDER}\)")
_EMPTY_REST = re.compile(rf"`[^`<>]{{0,200}}<{_PLACEHOLDER}>`_")
_REST_LINK = re.compile(
    rf"""(?<![`:\w])`(?P<text>(?:[^`\s<][^`<]{{0,300}}?)??)(?P<gap>\s*)
    (?P<open><\s*|)(?P<url>{_SCHEME}[^`<>]{{1,500}}?)(?P<close>\s*>[\s_]*|)`(?!`)
    (?P<tail>__?|[\ .,]__?(?!\w)|)""",
    re.VERBOSE,
)
_TARGET_OUTSIDE = re.compile(
    rf"(?<!:){MAY_START}`(?P<text>[^`\s][^`]{{0,200}})(?<![\s(\[])` ?<(?P<url>{_URL})>`?_"
)
_BARE_LINK = re.compile(rf"<{_URL}>__?(?![\w`])(?![^`\n]*`_)")
_GLUED_PAGE = re.compile(rf"(?<![`:\w])`[^`<]{{0,200}}[^`<\s](<){_PAGE}>`_")
_STANDS_APART = (re.compile(MAY_START), re.compile(MAY_END))
_CITATION = re.compile(rf"\[{MAY_START[:-2]}]\[)([\w.-]+)\]_{MAY_END}")
_ANY_LABEL = re.compile(r"\[([^][]{1,200})\]|`([^`<]{1,200}) <")
_FOOTNOTE = re.compile(r"\.\.\s+\[([\w.#-]+)\]")


def empty_link(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    found: list[re.Match[str]] = []
    if "](" in value:
        found += _EMPTY_MARKDOWN.finditer(inline_text_of(doc).loose)
    if ">`_" in value:
        found += _EMPTY_REST.finditer(inline_text_of(doc).text)
    for match in found:
        span = Span(*match.span())
        message = f"the link {excerpt(doc[span])} leads nowhere; give it an address"
        yield MarkupDefect(span, message, breaks=IN_BOTH)


def markdown_link(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    if "](" not in value and "://" not in value and ")[" not in value:
        return
    loose, is_parsed = inline_text_of(doc).loose, inline_text_of(doc).is_markdown_page
    for match in _MARKDOWN_LINK.finditer(loose):
        if is_parsed and doc.prose[match.end("gap")] == NOT_PROSE:
            continue
        span, label = Span(*match.span()), doc[Span(*match.span("text"))]
        shown, is_whole = f"[{excerpt(label)}]", (match["rest"] or "").strip() == ")"
        if not match["gap"]:
            message = f"{shown}(…) is a Markdown link, which reST shows as it is; write `text <…>`_"
            yield MarkupDefect(span, message, _as_rest(doc, match) if is_whole else (), IN_REST)
            if not match["rest"]:
                message = f"the address of the link {shown} has no closing ')'; add it"
                yield MarkupDefect(span, message, breaks=IN_MARKDOWN)
        elif is_whole and not label.isdigit():
            message = f"a space parts {shown} from its address, so it is no link; remove it"
            gap = Span(*match.span("gap"))
            fix = () if "\n" in match["gap"] else (Replacement(gap, ""),)
            yield MarkupDefect(span, message, fix, IN_MARKDOWN)
    for match in _REVERSED_LINK.finditer(loose) if ")[" in loose else ():
        span = Span(*match.span())
        problem = (
            f"the brackets of the link ({excerpt(doc[Span(*match.span('text'))])}) are swapped"
        )
        turned = Replacement(span, f"[{doc[Span(*match.span('text'))]}]({match['url']})")
        yield MarkupDefect(span, f"{problem}; write [text](…)", (turned,), IN_MARKDOWN)
        yield MarkupDefect(span, f"{problem}; write `text <…>`_", _as_rest(doc, match), IN_REST)


def _as_rest(doc: Docstring, link: re.Match[str]) -> tuple[Replacement, ...]:
    value, label = doc.text.value, doc[Span(*link.span("text"))]
    starts, ends = _STANDS_APART
    if not (starts.match(value, link.start()) and ends.match(value, link.end())):
        return ()
    if re.search(r"[`<*]|^\s|\s$", label) or "\n" in link[0] or "://" not in link["url"]:
        return ()
    # Two links of one name would clash.
    tail = "__" if doc.derived(_labels)[label] > 1 else "_"
    return (Replacement(Span(*link.span()), f"`{label} <{link['url']}>`{tail}"),)


def _labels(doc: Docstring) -> Counter[str]:
    return Counter(match[1] or match[2] for match in _ANY_LABEL.finditer(doc.text.value))


def malformed_link(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    if "://" not in value and "www." not in value and ">`_" not in value:
        return
    inline_text = inline_text_of(doc)
    text = inline_text.text
    for match in _BARE_LINK.finditer(inline_text.loose):
        if "`" not in text[text.rfind("\n", 0, match.start()) + 1 : match.start()]:
            message = f"the link to {excerpt(match[0])} lacks a backtick; write `text <address>`_"
            yield MarkupDefect(Span(*match.span()), message)
    for match in _GLUED_PAGE.finditer(text):
        message = f"the link {excerpt(match[0])} has no space before its '<'; add one"
        fix: tuple[Replacement, ...] = (Replacement(Span(*match.span(1)), " <"),)
        yield MarkupDefect(Span(*match.span()), message, fix, docutils_reports=True)
    for match in _TARGET_OUTSIDE.finditer(text) if "` <" in text or "`<" in text else ():
        message = f"the address of the link `{excerpt(match['text'])}` belongs inside its backticks"
        yield MarkupDefect(Span(*match.span()), message, _as_rest(doc, match))
    for match in _REST_LINK.finditer(text):
        opens_span = not match.start() or text[match.start() - 1] in " \t\n([\"'"
        if opens_span and (problem := _link_problem(match)):
            label = match["text"] or match["url"]
            gap = (match["gap"] or " ") if match["text"] else ""
            tail = (match["tail"].strip(" .,") or "_") + match["tail"].strip(" _")
            whole = Span(match.end("text"), match.end())
            is_clear = "\n" not in doc[whole] and " " not in match["url"]
            fix = (Replacement(whole, f"{gap}<{match['url']}>`{tail}"),) if is_clear else ()
            message = f"the link '{excerpt(label)}' {problem}; write `text <address>`_"
            is_name = match["tail"].startswith("_")  # Of a target that docutils will not find.
            yield MarkupDefect(Span(*match.span()), message, fix, docutils_reports=is_name)


def _link_problem(match: re.Match[str]) -> str | None:
    opening, closing, tail = match["open"], match["close"], match["tail"]
    if not (opening and closing):
        is_meant = tail.startswith("_") and (opening or closing or match["text"])
        return "lacks an angle bracket around its address" if is_meant else None
    if not tail.startswith("_"):
        return "has no underscore right after its backtick"
    if (opening, closing) != ("<", ">"):
        return "has a stray character beside an angle bracket"
    return "has no space before its '<'" if match["text"] and not match["gap"] else None


def missing_footnote(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    if "]_" not in value or doc.template or ".. include::" in value:
        return
    defined = {label.lower() for label in _FOOTNOTE.findall(value)}
    if any(label.startswith("#") for label in defined):
        return  # They are numbered as the page is built.
    cited = {m[1].lower(): m for m in reversed(list(_CITATION.finditer(inline_text_of(doc).loose)))}
    listed = " ".join(doc[section.body] for section in doc.about(Topic.REFERENCES))
    for key in sorted(cited.keys() - defined):
        label = cited[key][1]
        # A named citation may be defined on any page, unless it was plainly meant to be here.
        is_misspelled = get_close_matches(key, defined - cited.keys(), cutoff=0.8)
        is_local = label.isdigit() or is_misspelled or f"[{label}] " in listed
        names = (key, NUMBERED) if key.isdigit() else (key,)
        yield MarkupDefect(
            Span(*cited[key].span()),
            f"[{label}]_ cites a footnote that is not there; add '.. [{label}]' or correct it",
            docutils_reports=True,
            weak=not is_local,
            unless=tuple(Feature("target", name) for name in names),
        )
