"""Complete the rules page from the rules' own docstrings, so that the two cannot differ."""

import re
import textwrap

from sphinxext_opdoc.rules.catalogue import RULES

PAGE = "rules"
_EXAMPLE = re.compile(r"^(Bad|Good)::\n\n((?:    .*\n?|\n)+)", re.MULTILINE)


def _fenced(example):
    label, code = example[1], textwrap.dedent(example[2]).rstrip()
    language = "python" if re.search(r"^(?:def|class) ", code, re.MULTILINE) else "cpp"
    return f"{label}:\n\n```{language}\n{code}\n```\n\n"


def append_entries(app, docname, source):
    if docname != PAGE:
        return
    # The docstrings' only inline markup is ``code``, which Markdown reads the same way.
    rows = [f"| [`{name}`](#{name}) | {rule.summary} |" for name, rule in RULES.items()]
    entries = [
        f"## {name}\n\n{_EXAMPLE.sub(_fenced, rule.explanation)}" for name, rule in RULES.items()
    ]
    table = "\n".join(["| Rule | Reports that |", "|---|---|", *rows])
    source[0] = "\n\n".join([source[0], table, *entries])


def setup(app):
    app.connect("source-read", append_entries)
    # Sphinx cannot tell that a rule was edited, so the page is read in every build.
    app.connect("env-get-outdated", lambda *arguments: [PAGE])
    return {"parallel_read_safe": True, "parallel_write_safe": True}
