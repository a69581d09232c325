"""What the HTML report shows of signatures, pages, notebooks, renames and edits."""

import json

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "</script><img src=x onerror=alert(1)>"
WRAPPED = '''
    def merge(
        first,
        /,
        combine: Callable[[dict[str, Tensor], dict[str, Tensor]], dict[str, Tensor]],
        order: Literal[
            "rows",  # The usual one.
            "columns",
        ],
        *,
        finish: Callable[[dict[str, Tensor], dict[str, Tensor]], dict[str, Tensor]],
    ):
        """Merge the values.

        :param first: The input.
        :param combine: Joins two.
        :param finish: Runs last.
        """
        return finish(combine(first, order))
'''
FOLDS = '''
    def fold(sheet, creases=2):
        """Fold the recieved sheet into `creases` parts."""
        return sheet * creases


    def flatten_sheet(sheet):
        """Press a sheet."""
        return sheet[:1]
'''
GUIDE = """
    Folding
    =======

    .. code-block:: python

       import lib.folds

       lib.folds.fold([1], creases=4)
       lib.folds.flatten_sheet([1])

    Give ``lib.folds.fold`` its ``creases``.
"""


def notebook(*cells, indent=1, joined=False):
    cells = [
        {"cell_type": kind, "metadata": {}, "source": text if joined else text.splitlines(True)}
        for kind, text in cells
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=indent)


def test_a_signature_that_wraps_keeps_each_comma_behind_its_parameter(show, work):
    work.write("lib/ops.py", WRAPPED)
    page = show("--select=undocumented-param")
    page.set_viewport_size({"width": 375, "height": 700})
    long = "Callable[[dict[str, Tensor], dict[str, Tensor]], dict[str, Tensor]]"
    expect(page.locator(".signature code")).to_have_text(
        f'merge(first, /, combine: {long}, order: Literal["rows", "columns"], *, finish: {long})'
    )
    strays = """code => {
        const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
        const strays = [];
        let before;
        while (walker.nextNode()) [...walker.currentNode.data].forEach((character, i) => {
            const range = new Range();
            range.setStart(walker.currentNode, i);
            range.setEnd(walker.currentNode, i + 1);
            const box = range.getBoundingClientRect();
            const isApart = box.top !== before?.top || box.left - before.right > 1;
            if (",)".includes(character) && isApart) strays.push(character);
            before = box;
        });
        return strays;
    }"""
    assert page.locator(".signature code").evaluate(strays) == []


@pytest.mark.parametrize("layout", [{}, {"indent": None, "joined": True}])
def test_a_notebook_shows_its_cells_as_they_were_typed(show, work, layout):
    work.write("pyproject.toml", "")
    work.write("lib/__init__.py", "def scale(x):\n    return x\n")
    prose = f'# Caf\xe9\n\nA "\N{ROCKET}" is recieved at `C:\\temp`.\n{MARKUP}'
    code = '%matplotlib inline\nimport lib\nprint("\\t", lib.vanished(1))'
    cells = ("raw", ""), ("markdown", prose), ("code", code)
    work.write("lib/intro.ipynb", notebook(*cells, **layout))
    page = show()
    first, second = page.locator(".source").all()
    assert first.locator(".line").all_text_contents() == prose.split("\n")
    assert second.locator(".line").all_text_contents() == code.split("\n")
    expect(page.locator(".source .cell")).to_have_text(["cell 2", "cell 3"])
    expect(page.locator(".source mark")).to_contain_text(["recieved", "vanished"])
    expect(first.locator("mark")).to_have_text("recieved")
    expect(page.locator(".fix .new")).to_have_text('A "\N{ROCKET}" is received at `C:\\temp`.')
    expect(page.locator("img")).to_have_count(0)
    found = work.findings("lib")[0]
    page.fill("#search", f"intro.ipynb:{found['line']}:{found['column']}")
    expect(page.locator("article .rule")).to_have_text(["typo"])


def test_a_broken_notebook_is_shown_as_it_is(show, work):
    work.write("lib/intro.ipynb", '{"cells": [')
    page = show()
    expect(page.locator("article .rule")).to_have_text("unreadable")
    expect(page.locator(".source .line")).to_have_text('{"cells": [')


def test_a_page_is_found_by_its_name(show, work):
    work.write("lib/a.md", "See the guide for what is recieved.\n\nIt is a a guide.\n")
    work.write("lib/guide.md", "It is recieved.\n")
    page = show()
    page.fill("#search", "guide")
    expect(page.locator("article .op").first).to_contain_text("guide.md")
    expect(page.locator(".source mark").first).to_have_text("recieved")


@pytest.fixture
def renamed(show, work):
    work.write("lib/__init__.py", "")
    work.write("lib/folds.py", FOLDS)
    work.write("lib/guide.rst", GUIDE)
    work.commit()
    work.edit("lib/folds.py", "creases=2", "pleats=2")
    work.edit("lib/folds.py", "* creases", "* pleats")
    work.edit("lib/folds.py", "flatten_sheet", "iron_sheet")
    work.write("lib/cuts.py", 'def cut():\n    """Cut at each intervall."""\n')
    return show("--since", "HEAD")


def test_the_findings_of_one_rename_stand_together(renamed):
    page = renamed
    expect(page.locator(".rename > h2")).to_have_text(
        [
            "Still using the old name creases 3 findings in 2 files",
            "Still using the old name flatten_sheet 1 finding in 1 file",
        ]
    )
    first = page.locator(".rename").first
    expect(first.locator(".source mark")).to_have_text(["creases"] * 3)
    expect(first.locator(".related")).to_contain_text("def fold(sheet, pleats=2)")
    expect(page.locator("#findings > article .rule")).to_have_text(["typo"])
    page.keyboard.type("jjjj")
    expect(page.locator("article:focus .source mark")).to_contain_text("flatten_sheet")
    page.select_option("#module", "folds.py")
    expect(page.locator(".rename > h2")).to_contain_text(["1 finding in 1 file"])


def test_what_stood_before_the_change_is_counted(renamed, show, work):
    said = "Not listed: 1 finding that stood before the change."
    expect(renamed.locator("#earlier")).to_have_text(said)
    work.git("stash", "--include-untracked")
    page = show("--since", "HEAD")
    expect(page.locator("#findings")).to_have_text("No new findings.")
    expect(page.locator("#earlier")).to_be_visible()
    expect(show().locator("#earlier")).to_be_hidden()


def test_unsafe_edits_are_shown_and_told_from_safe_ones(renamed, work):
    page, found = renamed, work.findings("lib", "--since", "HEAD")
    safe, unsafe = (sum(f[kind] for f in found) for kind in ("fixable", "unsafely_fixable"))
    assert safe
    assert unsafe
    page.check("#fixable")
    expect(page.locator(".fix figcaption b")).to_have_text(["Safe fix"] * safe)
    page.check("#unsafe")
    expect(page.locator("article")).to_have_count(safe + unsafe)
    page.uncheck("#fixable")
    page.reload()
    expect(page.locator(".tags .unsafe")).to_have_text(["unsafe fix"] * unsafe)
    expect(page.locator(".tags .fixable")).to_have_count(0)
    expect(page.locator(".fix").first).to_contain_text("--unsafe-fixes")
    expect(page.locator(".fix .new mark").first).to_have_text("pleats")
