"""Tell prose from everything else, once, so that no rule has to."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sphinxext_opdoc.model.docstring import NOT_PROSE, InlineCode
from sphinxext_opdoc.model.text import Span

#: Where reST lets inline markup start, and end.
MAY_START = r"""(?<![\w!#$%&)*+,.;=>?@\\\]^`|}~])"""
MAY_END = r"(?![\w#$%&(*+<=@\[^`{|~])"

# A literal comes first, since a backslash escapes nothing in it.
_INTERPRETED = re.compile(
    rf"{MAY_START}(?:``[^\0]{{1,500}}?``"
    rf"|(`(?!\s)(?:\\.|[^`\\\0\n]|\n(?![ \t]*\n)){{1,500}}(?<=\S)`)_{{0,2}}{MAY_END})"
)
# Each repeat is bounded, so that unclosed markup costs no more than closed.
_INLINE = re.compile(
    r"""(?=[:`$hf\[.])(?:
      (?::(?P<role>[\w:-]{1,30}):)?
      `{1,2}(?P<code>[^`\0\n]{1,300}(?:\n[^`\0\n]{1,300}){0,2})`{1,2}(?P<link>_{1,2})?
    | \$\$[^$\0]{1,1000}\$\$
    | \$[^$\0\n]{1,200}\$
    | (?:https?|ftp)://[^\s\0]+
    | \[[\w-]{1,40}\]_
    | \.\.\ [\w-]{1,30}::
    )""",
    re.VERBOSE,
)
#: Each kind of `_INLINE` holds one of these, which are far quicker to rule out.
_SIGNS = ("`", "$", "://", "]_", "::")


def mask(value: str, spans: Iterable[tuple[int, int]]) -> str:
    """Overwrite the spans with `NOT_PROSE`, keeping every offset."""
    parts = []
    done = 0
    for start, end in sorted(spans):
        if end > done and end > start:
            start = max(start, done)
            parts += [value[done:start], NOT_PROSE * (end - start)]
            done = end
    return "".join([*parts, value[done:]])


def hide_escaped_backticks(value: str) -> str:
    """Put a letter that looks the same for each one that a span of reST holds."""

    def hide(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        inside = match[1][1:-1].replace("`", "\N{MODIFIER LETTER GRAVE ACCENT}")
        return match[0].replace(match[1], f"`{inside}`")

    return _INTERPRETED.sub(hide, value) if "\\`" in value else value


def separate_prose(value: str, not_prose: Iterable[Span]) -> tuple[str, tuple[InlineCode, ...]]:
    """Mask the given spans and all inline markup, and list the inline code."""
    inline_code = []

    def hide(match: re.Match[str]) -> str:
        if match["code"] and not match["link"]:
            inline_code.append(InlineCode(Span(*match.span("code")), match["role"] or ""))
        return NOT_PROSE * len(match[0])

    spaced = value.replace("\xa0", " ")  # Pasted text has no-break spaces between its words.
    prose = mask(spaced, not_prose)
    if any(map(prose.__contains__, _SIGNS)):
        prose = _INLINE.sub(hide, hide_escaped_backticks(prose))
    return prose, tuple(inline_code)
