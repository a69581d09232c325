"""Tell prose from everything else, once, so that no rule has to."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sphinxext_opdoc.model.docstring import NOT_PROSE, InlineCode
from sphinxext_opdoc.model.text import Span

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
        prose = _INLINE.sub(hide, prose)
    return prose, tuple(inline_code)
