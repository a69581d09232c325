"""Roles with a part missing, doubled or out of place."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sphinxext_opdoc.docstrings.prose.masking import MAY_END, MAY_START
from sphinxext_opdoc.english.dictionary import is_word
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.markup import MarkupDefect
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.site import CHARACTER_LEVEL, Feature
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.rules.markup.inline_text import excerpt, inline_text_of

_NAMES = (
    "attr|class|const|data|exc|func|meth|mod|obj|ref|doc|term|math|code|cite|file|envvar|numref"
    "|pep|rfc|doi|arxiv|samp|kbd|eq|sup|sub|any|download"
)
_DOMAINS = ("py", "cpp", "c", "std")
_FIELDS = ("file", "code", "doi", "arxiv", "ref", "data")
_SIGN = re.compile(rf"(?:{_NAMES})(?:[:`}}]| :`)")
_BARE_SIGN = re.compile(rf":(?:{_NAMES}):")
_ROLE = re.compile(
    rf"""(?P<head>(?P<open>:{{1,2}}|\{{|(?<![\w:.-]))
      (?P<name>(?:(?:py|cpp|c|std):)?(?:{_NAMES}))
      (?P<close>\ ?:{{1,2}}\ *~?|\}}|))
    (?:(?P<ticks>``?)(?P<target>[^`\s][^`]{{0,300}})(?P=ticks)(?!`)
      |(?<=:)(?P<bare>['"]?[~\w\\][^\s`:]*`{{0,2}})(?![^\s.,;]))""",
    re.VERBOSE,
)
# Any role, whose last colon is missing or whose first became a backtick.
_NAME = r"[a-z][\w+-]{0,30}(?::[\w+-]{1,30}){0,2}"
_LACKS_COLON = re.compile(
    rf"{MAY_START}(?<!:)(?P<head>:{_NAME}|`{_NAME}:)`(?P<target>[\w~.\\][^`]{{0,300}})`{MAY_END}"
)
_MAY_START = re.compile(MAY_START)
_REFERENCES = frozenset(
    {"attr", "class", "const", "data", "exc", "func", "meth", "mod", "ref", "doc", "term"}
)
_HALF_TITLED = re.compile(r"\s<[\w./~-]+\Z|\s[\w./~-]*\w>\Z")
_SPLIT_NAME = re.compile(r"(?:~|[~\w.]*\w\.)\s+[\w.]+|[~\w.]+\s+\.[\w.]+")
_LONGHAND = {"function": "func", "method": "meth", "module": "mod", "attribute": "attr"}
_SWAPPED = {
    name[:i] + name[i + 1] + name[i] + name[i + 2 :]: name
    for name in ("attr", "class", "func", "meth", "math", "obj", "ref", "term")
    for i in range(len(name) - 1)
    if name[i] != name[i + 1]
}
_MEANT = _LONGHAND | _SWAPPED | {"clas": "class", "classs": "class", "fun": "func"}
_MISSPELLED = re.compile(rf":({'|'.join(_MEANT)}):`")


def malformed_role(doc: Docstring) -> Iterator[MarkupDefect]:
    value = doc.text.value
    if "`" not in value and not _BARE_SIGN.search(value):
        return
    inline_text = inline_text_of(doc)
    if not _SIGN.search(inline_text.loose):
        return
    for match in _ROLE.finditer(inline_text.text):
        if inline_text.loose[match.start()] != "\0" and (defect := _judge(match)):
            yield defect


def role_without_colon(doc: Docstring) -> Iterator[MarkupDefect]:
    if "`" not in doc.text.value or "`" not in (inline_text := inline_text_of(doc)).loose:
        return
    for match in _LACKS_COLON.finditer(inline_text.text):
        if inline_text.loose[match.start()] != "\0":
            right = f":{match['head'].strip(':`')}:"
            remedy = f"write {right}`{excerpt(match['target'])}`"
            fix = Replacement(Span(*match.span("head")), right, bool(_BARE_SIGN.search(right)))
            message = f"the role in {excerpt(match[0])} lacks a colon; {remedy}"
            yield MarkupDefect(Span(*match.span()), message, (fix,))


def _judge(match: re.Match[str]) -> MarkupDefect | None:
    opening, closing, text = match["open"], match["close"], match.string
    span, right = Span(*match.span()), f":{match['name']}:"
    shown = excerpt(match[0])
    if match["bare"]:
        if (opening, closing) != (":", ":") or not _MAY_START.match(text, span.start):
            return None
        return MarkupDefect(span, f"the target of {shown} needs a backtick on each side")
    if (opening == "{") != (closing == "}") or not (opening or closing == ":"):
        return None  # Plain words: "this class: `Tensor`".
    if not opening and (match["ticks"] == "``" or text.endswith("`", 0, span.start)):
        return None
    line_so_far = text[text.rfind("\n", 0, span.start) + 1 : span.start]
    if closing.endswith(" ") and match["name"] in _FIELDS and not line_so_far.strip():
        return None
    if match["head"] == f":{right}" and line_so_far.endswith("`"):
        return None  # A colon between two roles.
    is_glued = bool(opening) and not _MAY_START.match(text, span.start)
    if is_glued and re.search(r":[\w+-]+\Z", line_so_far):
        return None  # The end of a longer role.
    if match["head"] == right and match["ticks"] == "`":
        if not is_glued or line_so_far.endswith("`"):
            return None
        message = f"{shown} touches the text before it, so it is no role; put a space between"
        # What is no English may be a domain or an inventory that has lost its colon.
        before = re.split(r"\W", line_so_far)[-1].lower()
        spaced = (Replacement(Span(span.start, span.start + 1), " :"),)
        is_plain = (is_word(before) and before not in _DOMAINS) or line_so_far[-1] in ",."
        defect = MarkupDefect(span, message, spaced if is_plain else (), unless=(CHARACTER_LEVEL,))
        return defect._replace(weak=line_so_far[-1] in "=*|")
    tilde = "~" if closing.endswith("~") else ""
    fix = [Replacement(Span(span.start, match.start("target")), f"{right}`{tilde}")]
    if match["ticks"] == "``":
        fix.append(Replacement(Span(match.end("target"), span.end), "`"))
    problem = "is MyST's way to write a role" if opening == "{" else "is not a role as it stands"
    message = f"{shown} {problem}; write {right}`{tilde}{excerpt(match['target'])}`"
    return MarkupDefect(span, message, () if is_glued else tuple(fix))


def broken_target(doc: Docstring) -> Iterator[MarkupDefect]:
    for code in doc.inline_code:
        if code.role.removeprefix("py:") not in _REFERENCES:
            continue
        target = doc[code.span]
        shown = f":{code.role}:`{excerpt(target)}`"
        if target.count("<") != target.count(">") and _HALF_TITLED.search(target):
            yield MarkupDefect(code.span, f"{shown} lacks an angle bracket; write `title <target>`")
        elif code.role not in ("ref", "doc", "term") and _SPLIT_NAME.fullmatch(target):
            joined = Replacement(code.span, "".join(target.split()))
            message = f"the name in {shown} has a space in it, so it links nowhere; join it up"
            yield MarkupDefect(code.span, message, () if "\n" in target else (joined,))


def misspelled_role(doc: Docstring) -> Iterator[MarkupDefect]:
    if not (doc.inline_code and _MISSPELLED.search(doc.text.value)):
        return
    for code in doc.inline_code:
        if meant := _MEANT.get(name := code.role.removeprefix("py:")):
            end = doc.text.value.rindex(":", 0, code.span.start)
            span = Span(end - len(name), end)
            message = f"there is no role :{name}:; write :{meant}:"
            # No fix, since the source cannot show that the site has no such role.
            own = Feature("role", code.role)
            yield MarkupDefect(span, message, docutils_reports=True, unless=(own,))
