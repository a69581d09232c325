"""The TeX macros that a Sphinx configuration defines."""

from __future__ import annotations

import re

_COMMAND = re.compile(r"\\(?:\w*command|def|let|Declare\w+)\*?[\s{]*\\+([A-Za-z]+)")
# A template's gap follows, so a loop defines a family of macros that start alike.
_FAMILY = re.compile(rf"""{_COMMAND.pattern}(?:\{{\w*\}}\s*(?:\{{\{{|\}}\}})|%[sc(]|["']\s*\+)""")
_TABLE = re.compile("macros", re.IGNORECASE)
_KEY = re.compile(r"""\b([A-Za-z]+)(?:["']\]?)?\s*[:=]""")
# These bring in macros that are not written out here.
_ELSEWHERE = re.compile(r"\[tex\]/|mathjax_config_path|imgmath_latex_preamble")


def defined_macros(configuration: str) -> tuple[str, ...]:
    """Give globs for them. Tables are built in many ways, so every key counts beside one."""
    if _ELSEWHERE.search(configuration):
        return ("*",)
    keys = _KEY.findall(configuration) if _TABLE.search(configuration) else []
    families = (f"{start}*" for start in _FAMILY.findall(configuration))
    return tuple(sorted({*_COMMAND.findall(configuration), *families, *keys}))
