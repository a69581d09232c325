import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_opdoc.engine.fixes.splicing import apply_fixes
from sphinxext_opdoc.files.limits import LARGEST_FILE, LARGEST_NOTEBOOK
from sphinxext_opdoc.model.finding import Edit, Finding
from sphinxext_opdoc.model.text import LineIndex, Span
from sphinxext_opdoc.readers.languages import NOTEBOOK

WRONG, RIGHT = "The kernel is recieved here.", "The kernel is received here."
STALE = "import ops\nops.vanished(1)"
IMAGE = "iVBORw0KGgo" + "AAAB" * 300


def cell(kind, source, **more):
    return {"cell_type": kind, "metadata": {}, **more, "source": source.splitlines(True)}


def prose(source, **more):
    return cell("markdown", source, **more)


def code(source, **more):
    return cell("code", source, **{"outputs": [], **more})


def notebook(*cells, indent=1, joined=False, escaped=False, **metadata):
    cells = [{**one, "source": "".join(one["source"])} if joined else one for one in cells]
    whole = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(whole, indent=indent, ensure_ascii=escaped) + "\n"


@pytest.fixture(autouse=True)
def project(work):
    work.write("pyproject.toml", "")
    work.write("ops/__init__.py", "def scale(x):\n    return x\n")


def subjects(work, *cells, **metadata):
    work.write("intro.ipynb", notebook(*cells, **metadata))
    return [finding["subject"] for finding in work.findings("intro.ipynb")]


@pytest.mark.parametrize(
    "layout", [{}, {"joined": True}, {"indent": None, "escaped": True, "joined": True}]
)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_finding_names_its_cell_and_its_fix_keeps_every_other_byte(work, layout, saved):
    text = f'# Scaling \u2014 \U0001f600\n\n$$\nu_{{1}} = 2\n$$\n\n"Quoted" \\* text. {WRONG}'
    written = notebook(cell("raw", WRONG), code("x = 1"), prose(text), **layout)
    path = work.root / "intro.ipynb"
    path.write_bytes(saved(written).encode())
    (finding,) = work.findings("--hints", "intro.ipynb")
    at = written.rindex("recieved")
    assert (finding["line"], finding["column"]) == LineIndex(written).position(at)
    assert finding["op"] == "intro.ipynb"
    assert finding["message"].endswith("(cell 3)")
    assert work.run("check", "--fix", "intro.ipynb").status == 0
    assert path.read_bytes() == saved(f"{written[:at]}received{written[at + 8 :]}").encode()


_CHARACTERS = st.sampled_from([*'ab "\\/\n\t`#[]{},:\u00e9\u2028\U0001f600', "```", "\r\n"])
_TEXT = st.lists(_CHARACTERS, max_size=12).map("".join)


@given(
    st.lists(st.tuples(st.sampled_from(["markdown", "code", "raw"]), _TEXT), max_size=4),
    _TEXT,
    _TEXT,
    st.fixed_dictionaries(
        {
            "indent": st.sampled_from([None, 1, "\t"]),
            "joined": st.booleans(),
            "escaped": st.booleans(),
        }
    ),
)
def test_each_character_is_placed_where_the_file_spells_it(others, before, after, layout):
    cells = [cell(*one) for one in others]
    written = notebook(*cells, prose(f"{before}WORD{after}"), *cells, **layout)
    text, index = NOTEBOOK.summarise("n.ipynb", written).text, LineIndex(written)
    for offset, character in enumerate(text.value):
        place = text.place(Span(offset, offset + 1))
        if text.anchor(offset).exact:
            spelled = written[index.offset(*place[1:3]) : index.offset(*place[3:])]
            assert re.sub("\r\n?", "\n", json.loads(f'"{spelled}"')) == character
    start = text.value.index("WORD")
    place = text.place(Span(start, start + 4))
    finding = Finding("typo", "warning", "", "", place, "", fix=(Edit(place, "WORD", "mended"),))
    mended = written.replace("WORD", "mended").encode()
    assert apply_fixes(NOTEBOOK, written.encode(), [finding]) == (mended, 1)


@pytest.mark.parametrize("kind", ["code", "raw"])
def test_the_proof_refuses_an_edit_outside_markdown(kind):
    written = notebook(cell(kind, "WORD"), indent=None)
    place = NOTEBOOK.summarise("n.ipynb", written).text.position(0)
    column = written.index("WORD") + 1
    place = place._replace(line=1, column=column, end_line=1, end_column=column + 4)
    finding = Finding("typo", "warning", "", "", place, "", fix=(Edit(place, "WORD", "other"),))
    assert apply_fixes(NOTEBOOK, written.encode(), [finding]) == (written.encode(), 0)


@pytest.mark.parametrize(
    "magic",
    [
        "%matplotlib inline",
        "!pip install \\\n  ops",
        "found = !ls",
        "%time a, b = pair()",
        "ops.scale?",
        "cd data",
    ],
)
def test_the_python_around_a_magic_is_read(work, magic):
    cells = code("import ops"), code(f"if True:\n    {magic}\nops.vanished(1)")
    assert subjects(work, *cells) == ["ops.vanished"]
    work.write("guide.md", f"```python\nimport ops\n{magic}\nops.vanished(1)\n```\n")
    assert [finding["subject"] for finding in work.findings("guide.md")] == ["ops.vanished"]


@pytest.mark.parametrize(
    "quiet",
    [
        code(STALE, metadata={"tags": ["raises-exception"]}),
        code(STALE, outputs=[{"output_type": "error", "traceback": [WRONG]}]),
        code(STALE, metadata={"vscode": {"languageId": "sql"}}),
        code(f"%%writefile old.py\n{STALE}"),
        code("import ops\n%timeit ops.vanished(1)"),
        code(f"{STALE}  # opdoc: ignore[dead-name]"),
        code("1", outputs=[{"output_type": "stream", "text": [WRONG, STALE]}]),
        prose("![plot](attachment:a.png)", attachments={"a.png": {"image/png": WRONG}}),
        prose(f"![plot](data:image/png;base64,{IMAGE})"),
        prose(f"<!-- opdoc: ignore[typo] -->\n{WRONG}"),
    ],
)
def test_what_is_not_the_notebooks_claim_draws_nothing(work, quiet):
    assert subjects(work, quiet, prose("An arguement is next.")) == ["arguement"]


def test_the_code_of_another_kernel_is_not_python(work):
    assert subjects(work, code(STALE), prose(WRONG), kernelspec={"language": "julia"}) == [
        "recieved"
    ]


@pytest.mark.parametrize("opening", ["```text\nshown", "<!-- hidden", "<pre>\nshown", "Take the"])
def test_what_a_cell_leaves_open_ends_with_it(work, opening):
    cells = prose(opening), prose(f"the rest. {WRONG}"), code(f"fence = '''\n```\n'''\n{STALE}")
    assert subjects(work, *cells) == ["recieved", "ops.vanished"]


BROKEN = {
    "cut": (lambda: notebook(prose(WRONG))[:-30], "JSONDecodeError"),
    "empty": (str, "JSONDecodeError"),
    "list": (lambda: "[]", "no list of cells"),
    "old": (lambda: '{"nbformat": 3, "worksheets": []}', "nbformat 3"),
    "cell": (lambda: '{"cells": [{"cell_type": "code", "source": [1]}]}', "cell 1 needs"),
    "wordy": (lambda: notebook(prose("word " * (LARGEST_FILE // 4))), "more than 4 MiB of text"),
}


def test_a_broken_or_oversized_notebook_is_named_and_the_rest_is_checked(work):
    for name, (content, _) in BROKEN.items():
        work.write(f"docs/{name}.ipynb", content())
    with (work.root / "docs/huge.ipynb").open("wb") as file:
        file.truncate(LARGEST_NOTEBOOK + 1)
    work.write("docs/sound.ipynb", notebook(prose(WRONG)))
    work.write("docs/blank.ipynb", notebook())
    found = {f["op"]: (f["rule"], f["message"]) for f in work.findings("docs")}
    assert found.pop("docs/sound.ipynb")[0] == "typo"
    for name, (_, cause) in {**BROKEN, "huge": (None, "larger than 64 MiB")}.items():
        rule, message = found.pop(f"docs/{name}.ipynb")
        assert rule == "unreadable"
        assert cause in message
    assert not found


def with_large_images(work):
    image = IMAGE * (LARGEST_FILE // len(IMAGE) + 1)
    shown = code("1", outputs=[{"output_type": "display_data", "data": {"image/png": image}}])
    inline = prose(f"![plot](data:image/png;base64,{image})\n\n{WRONG}")
    return work.write("intro.ipynb", notebook(shown, inline, indent=None))


def test_a_notebook_that_is_large_for_its_images_is_read_and_reports_leave_them_out(work):
    path = with_large_images(work)
    for kind in ("text", "html", "sarif"):
        report = work.run("check", f"--format={kind}", "intro.ipynb").out
        assert "'recieved'" in report
        assert IMAGE not in report
    mended = path.read_text().replace(WRONG, RIGHT)
    work.run("check", "--fix", "intro.ipynb")
    assert path.read_text() == mended


def test_the_html_report_marks_the_word_in_a_minified_notebook(work, browser):
    with_large_images(work)
    page = browser.new_page()
    page.goto(work.write("r.html", work.run("check", "--format=html", "intro.ipynb").out).as_uri())
    assert page.locator(".source mark").all_inner_texts() == ["recieved"]
    assert page.locator(".fix mark").all_inner_texts() == ["recieved", "received"]


def pair(work, twin="intro.md", formats="ipynb,md", text=WRONG):
    metadata = {"jupytext": {"formats": formats}} if formats else {}
    written = text if twin.endswith(".md") else f"# %% [markdown]\n# {text}\n"
    return work.write("intro.ipynb", notebook(prose(WRONG), **metadata)), work.write(twin, written)


@pytest.mark.parametrize(
    ("twin", "formats", "setting"),
    [
        ("intro.md", "ipynb,md", ""),
        ("intro.pct.py", "ipynb,.pct.py:percent", ""),
        ("text/intro.md", "ipynb,text//md", ""),
        ("intro.py", "", '[tool.jupytext]\nformats = "ipynb,py:percent"\n'),
    ],
)
def test_a_pair_is_fixed_together_or_not_at_all(work, twin, formats, setting):
    work.write("pyproject.toml", setting)
    paths = pair(work, twin, formats)
    for path in paths:
        assert [finding["fixable"] for finding in work.findings("--fix", path)] == [False]
    assert work.run("check", "--fix", ".").status == 0
    assert all(RIGHT in path.read_text() for path in paths)


@pytest.mark.parametrize("hindrance", ["ignored", "read-only"])
def test_a_pair_is_left_alone_if_one_file_would_not_be_fixed(work, hindrance):
    comment = "<!-- opdoc: ignore-page -->\n\n" * (hindrance == "ignored")
    paths = pair(work, text=comment + WRONG)
    paths[1].chmod(0o444 if hindrance == "read-only" else 0o644)
    assert not any(finding["fixable"] for finding in work.findings("--fix", "."))
    assert all(WRONG in path.read_text() for path in paths)


def test_namesakes_that_nothing_pairs_are_fixed_alone(work):
    path, _ = pair(work, formats="")
    work.run("check", "--fix", path)
    assert RIGHT in path.read_text()
