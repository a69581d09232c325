"""Pages get diagnostics, fixes and ignore comments in their own language."""

import pytest
from editor_client import Editor

REST, MARKDOWN = ".. opdoc: ignore[typo]\n\n", "<!-- opdoc: ignore[typo] -->\n\n"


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


def test_a_page_follows_the_unsaved_package(work, editor):
    module = editor.open(work.write("ops/__init__.py", "class Scale:\n    pass\n"))
    uri = editor.open("untitled:one", "Use `ops.Scale`.\n", "markdown")
    assert editor.rules(uri) == []
    editor.change(module, "Scale", "Shift")
    editor.comes_to_show(uri, ["dead-name"])


def test_pages_can_be_turned_off(work, editor):
    work.write("pyproject.toml", "[tool.opdoc]\npages = false\n")
    assert editor.rules(editor.open(work.root / "a.md", "It is recieved.\n")) == []
