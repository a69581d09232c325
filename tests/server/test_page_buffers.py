"""Pages get diagnostics, fixes and ignore comments in their own language."""

import json

import pytest
from editor_client import Editor

REST, MARKDOWN = ".. opdoc: ignore[typo]\n\n", "<!-- opdoc: ignore[typo] -->\n\n"
IN_JSON = '<!-- opdoc: ignore[typo] -->\\n",\n    "\\n",\n    "'
SCRIPT = '"""\nTitle\n=====\n"""\n\n# %%\n# @It is recieved.\n\nprint(1)\n'


def notebook(kind, *lines):
    cells = [{"cell_type": kind, "metadata": {}, "source": lines}]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1)


@pytest.fixture
def editor(work):
    work.write("pyproject.toml", "")
    editor = Editor(work.root)
    yield editor
    assert editor.quit() == 0


# Each text has an @ where the comment belongs.
@pytest.mark.parametrize(
    ("name", "text", "comment"),
    [
        ("a.rst", "Title\n=====\n\n@It is 😀\nrecieved.\n", REST),
        ("a.rst", "Text.\n\n@.. note::\n\n   One.\n\n   It is recieved.\n", REST),
        ("a.rst", "#. One.\n\n@#. It is recieved.\n", "   " + REST),
        ("a.rst", "Text.\r\n\r\n@It is recieved.\r\n", REST.replace("\n", "\r\n")),
        ("a.rst", ".. opdoc: ignore[grammar@]\n\nIt is recieved.\n", ", typo"),
        ("examples/a.py", SCRIPT, ".. opdoc: ignore[typo]\n#\n# "),
        ("a.ipynb", notebook("markdown", "Text.\n", "\n", "@It is recieved."), IN_JSON),
        ("a.rst", "Text.\n\n@.. _top:\n\nIt is recieved\n==============\n", REST),
        ("a.md", "\ufeff@It is recieved.\n", MARKDOWN),
        ("a.md", "---\na: b\n---\n@# It is recieved\n", MARKDOWN),
        ("a.md", "Text.\n\n@| A |\n|---|\n| It is recieved. |\n", MARKDOWN),
        ("a.md", "- One.\n\n@- It is recieved.\n", "  " + MARKDOWN),
    ],
)
def test_a_slip_is_shown_fixed_or_ignored(work, editor, name, text, comment):
    plain = text.replace("@", "")
    uri = editor.open(work.root / name, plain)
    (shown,) = editor.answer(uri)
    assert editor.marked(uri, shown["range"]) == "recieved"
    (edits,) = editor.action(uri, "fix typo")["edit"]["changes"].values()
    assert editor.edited(plain, edits) == plain.replace("recieved", "received")
    editor.apply(editor.action(uri, "ignore typo here"))
    assert (editor.texts[uri], editor.rules(uri)) == (text.replace("@", comment), [])


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_cell_of_code_takes_a_comment_of_python(work, editor, end):
    work.write("ops/__init__.py", "def negate(data):\n    pass\n")
    line = 'ops.negate(values=1), "é"'
    uri = editor.open(work.root / "a.ipynb", notebook("code", "import ops\n", line + end))
    editor.apply(editor.action(uri, "ignore broken-example here"))
    commented = f"{line}  # opdoc: ignore[broken-example]{end}"
    assert editor.texts[uri] == notebook("code", "import ops\n", commented)


def test_a_page_follows_the_unsaved_package(work, editor):
    module = editor.open(work.write("ops/__init__.py", "class Scale:\n    pass\n"))
    uri = editor.open("untitled:one", "Use `ops.Scale`.\n", "markdown")
    assert editor.rules(uri) == []
    editor.change(module, "Scale", "Shift")
    editor.comes_to_show(uri, ["dead-name"])


def test_pages_can_be_turned_off(work, editor):
    work.write("pyproject.toml", "[tool.opdoc]\npages = false\n")
    assert editor.rules(editor.open(work.root / "a.md", "It is recieved.\n")) == []
