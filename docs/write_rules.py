"""Rewrite the list in rules.md from the rules' own docstrings: python docs/write_rules.py"""

import ast
import re
import textwrap
from pathlib import Path

from sphinxext_opdoc.rules.catalogue import RULES

PAGE = Path(__file__).with_name("rules.md")
MARK = "<!-- docs/write_rules.py writes the rest of this page from the rules' docstrings. -->"
EXAMPLE = re.compile(r"^(Before|Bad|Good)::\n\n((?:    .*\n?|\n)+)", re.MULTILINE)


def parses(code):
    try:
        return bool(ast.parse(code))
    except SyntaxError:
        return False


def fenced(example):
    label, code = example[1], textwrap.dedent(example[2]).rstrip()
    language = "python" if re.search(r"^(?:def|class) ", code, re.MULTILINE) else "cpp"
    excuse = "" if language == "cpp" or parses(code) else "<!-- opdoc: ignore[broken-example] -->\n"
    return f"{label}:\n\n{excuse}````{language}\n{code}\n````\n\n"


def links(rules):
    return ", ".join(f"[`{rule.name}`](#{rule.name})" for rule in rules)


def overview():
    hints = [rule for rule in RULES.values() if rule.only_hints]
    warnings = [rule for rule in RULES.values() if not rule.only_hints]
    groups = {
        "Warnings, some with a safe fix": [rule for rule in warnings if rule.fixable],
        "Other warnings": [rule for rule in warnings if not rule.fixable],
        "Hints": hints,
    }
    rows = [f"| {title} | {links(rules)} |" for title, rules in groups.items()]
    return "\n".join(["| Kind | Rules |", "|---|---|", *rows])


def entry(rule):
    # The docstrings' only inline markup is ``code``, which Markdown reads the same way.
    return f"### {rule.name}\n\n{EXAMPLE.sub(fenced, rule.explanation)}".rstrip()


def main():
    introduction = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    parts = [introduction + MARK, overview(), *map(entry, RULES.values())]
    PAGE.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
