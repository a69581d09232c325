import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from editor_client import COMMAND, Editor

ROOT = Path(__file__).parents[2]
SCALE = '''\
def scale(data, factor=2):
    """Multiply each value 😀 é that is recieved.

    :param data: The values.
    :param factor: The multiplier.
    """
    return data * factor
'''
CLEAN = SCALE.replace("recieved", "received")
CYTHON = SCALE.replace("def scale(data, factor", "cpdef double scale(double data, int factor")
KERNEL = """\
/**
 * @brief Applies 😀 the funciton.
 */
REG_OP(Apply)
    .OP_END_FACTORY_REG(Apply)
"""
BINDING = """\
#include <pybind11/pybind11.h>
namespace py = pybind11;
PYBIND11_MODULE(core, m) {
  m.def("negate", &negate, py::arg("data"), R"(
    Apply the funciton.
  )");
}
"""
POOL = '''\
def {0}_pool(data):
    """Apply max pooling to each window."""
    return data.{0}()
'''


@pytest.fixture
def start(work):
    editors = []

    def start(capabilities=None, **options):
        editors.append(Editor(work.root, capabilities, **options))
        return editors[-1]

    yield start
    assert [editor.quit() for editor in editors] == [0] * len(editors)


@pytest.fixture
def editor(start):
    return start()


def test_each_example_file_shows_what_the_command_reports(work, editor):
    shutil.copytree(ROOT / "example_docs/drifted", work.root, dirs_exist_ok=True)
    work.write("pyproject.toml", "[tool.opdoc]\nhints = true\n")
    reported = work.findings()
    assert len({one["path"] for one in reported}) >= 5
    for name in {one["path"] for one in reported}:
        shown = editor.answer(editor.open(work.root / name))
        assert [(d["code"], d["message"], d["range"]["start"]["line"] + 1) for d in shown] == [
            (one["rule"], one["message"], one["line"]) for one in reported if one["path"] == name
        ]


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-32"])
def test_ranges_and_fixes_are_exact_however_the_file_is_saved(work, start, encoding):
    editor = start(encoding and {"general": {"positionEncodings": [encoding]}})
    assert editor.capabilities["positionEncoding"] == (encoding or "utf-16")
    one_line = '\ufeffdef f(): """A 😀 recieved."""\r\n'
    texts = {
        "a.py": SCALE,
        "b.py": "\ufeff" + SCALE.replace("\n", "\r\n"),
        "c.py": "# \x0c \u2028\n\x0c\n" + SCALE.replace("    ", "\t"),
        "d.py": one_line,
        "e.py": "# coding: latin-1\n" + SCALE.replace("😀", ""),
        "f.pyi": SCALE,
        "g.pyx": CYTHON,
        "h.h": "\ufeff" + KERNEL.replace("funciton", "recieved").replace("\n", "\r\n"),
    }
    for name, text in texts.items():
        uri = editor.open(work.root / name[0] / name, text)
        (shown,) = editor.answer(uri)
        assert (shown["code"], shown["severity"], shown["source"]) == ("typo", 2, "opdoc")
        assert editor.marked(uri, shown["range"]) == "recieved"
        editor.apply(editor.action(uri, "fix typo", shown["range"]))
        assert editor.texts[uri] == text.replace("recieved", "received")
        assert editor.answer(uri) == []


def test_a_rule_is_explained(work, editor):
    uri = editor.open(work.write("ops.py", SCALE))
    (shown,) = editor.answer(uri)
    summary = work.run("explain", "typo").out.splitlines()[0].removeprefix("typo: ")
    assert shown["data"]["explanation"].startswith(summary)

    def hover(position):
        params = {"textDocument": {"uri": uri}, "position": position}
        return editor.request("textDocument/hover", params)

    text = hover(shown["range"]["start"])["contents"]["value"]
    assert summary in text
    assert "Bad:\n\n~~~\ndef " in text
    assert hover({"line": 0, "character": 0}) is None


def test_an_editor_that_prefers_plain_text_gets_no_markdown(work, start):
    editor = start({"textDocument": {"hover": {"contentFormat": ["plaintext", "markdown"]}}})
    uri = editor.open(work.write("ops.py", SCALE))
    params = {"textDocument": {"uri": uri}, "position": editor.answer(uri)[0]["range"]["start"]}
    told = work.run("explain", "typo").out.removeprefix("typo: ").strip()
    contents = editor.request("textDocument/hover", params)["contents"]
    assert contents == {"kind": "plaintext", "value": f"opdoc: typo\n\n{told}"}


def test_the_flags_that_editors_add_are_taken(work, start):
    editor = start(command=[*COMMAND, "--stdio", f"--clientProcessId={os.getpid()}"])
    assert editor.rules(editor.open(work.write("ops.py", SCALE))) == ["typo"]


def test_each_workspace_folder_is_a_root(work):
    work.write("lax/pyproject.toml", '[tool.opdoc]\nignore = ["typo"]\n')
    lax, plain, late = (work.write(f"{name}/ops.py", SCALE) for name in ("lax", "plain", "late"))
    editor = Editor(lax.parent, folders=[lax.parent, plain.parent])
    try:
        assert editor.rules(editor.open(plain)) == ["typo"]
        assert editor.rules(editor.open(lax)) == []
        assert editor.action(plain.as_uri(), "fix typo")["edit"]
        uri = editor.open(late)
        event = {"added": [{"uri": late.parent.as_uri(), "name": "late"}], "removed": []}
        editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
        editor.comes_to_show(uri, ["typo"])
    finally:
        assert editor.quit() == 0


def test_a_copy_follows_its_original_in_the_editor_and_on_disk(work, editor):
    original = work.write("my ops/é max.py", "\n\n" + POOL.format("max"))
    uri = editor.open(work.write("my ops/min.py", POOL.format("min")))
    (copy,) = editor.answer(uri)
    assert copy["code"] == "contradiction"
    location = copy["relatedInformation"][0]["location"]
    other = editor.open(original)
    assert location["uri"] == other
    assert editor.marked(other, location["range"]).startswith("Apply max pooling to each window")

    def comes_to_name(*paths):
        def is_so(_):
            notes = (note for d in editor.answer(uri) for note in d.get("relatedInformation", ()))
            return [note["location"]["uri"] for note in notes] == [p.as_uri() for p in paths]

        editor.wait_for(is_so)

    editor.type(other, "")
    comes_to_name()
    editor.close(other)
    comes_to_name(original)
    assert editor.shown[other]["diagnostics"] == []
    original.unlink()
    comes_to_name()
    comes_to_name(work.write("my ops/new.py", POOL.format("max")))


def test_a_half_typed_sibling_counts_as_it_last_stood(work, editor):
    other = editor.open(work.write("max.py", POOL.format("max")))
    uri = editor.open(work.write("min.py", POOL.format("min")))
    editor.change(other, "def ", "def broken(\n\ndef ")
    (copy,) = editor.change(uri, "data.min()", "data.min( )")
    where = copy["relatedInformation"][0]["location"]["range"]
    assert editor.marked(other, where).startswith("Apply max pooling")


def test_a_new_header_is_noticed(work, editor):
    work.write("pyproject.toml", "")
    work.write("include/deep/other.h", "")
    text = 'MY_REGISTER_OP("negate").describe("Apply the funciton.");\n'
    uri = editor.open(work.write("src/ops.cc", text))
    assert editor.rules(uri) == ["unreadable"]
    work.write("include/deep/macros.h", "#define MY_REGISTER_OP(name) NNVM_REGISTER_OP(name)\n")
    editor.comes_to_show(uri, ["typo"])


@pytest.mark.parametrize(
    ("name", "text", "old", "new"),
    [
        ("ops.py", SCALE, "def scale", "def broken(\n\ndef scale"),
        ("ops.pyx", CYTHON, "cpdef", "cdef int broken(\n\ncpdef"),
        ("ops.h", KERNEL, "/**", "\n/* open\n/**"),
        ("ops.h", KERNEL, " */", ""),
        ("ops.h", KERNEL, "(Apply)\n", "(Apply)\n    .INPUT(x,\n"),
        ("ops.cc", BINDING, 'py::arg("data")', 'py::arg("data'),
        ("ops.cc", BINDING, 'py::arg("data")', 'py::arg("data"), py::arg('),
    ],
)
def test_half_typed_code_keeps_the_last_result_in_its_place(work, editor, name, text, old, new):
    uri = editor.open(work.write(name, text))
    (shown,) = editor.change(uri, old, new)
    assert shown["code"] == "typo"
    assert editor.marked(uri, shown["range"]) in ("recieved", "funciton")


def test_half_typed_code_offers_no_edit_and_is_reported_once_saved(work, editor):
    uri = editor.open(work.write("ops.py", SCALE))
    editor.change(uri, "return data", "return (data")
    assert editor.actions(uri) == []
    editor.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
    editor.comes_to_show(uri, ["typo", "unreadable"])
    editor.type(uri, CLEAN)
    assert editor.answer(uri) == []
    for name, text in {"a.py": "def (", "b.py": "# coding: ascii\n'é'", "c.py": "'\ud800'"}.items():
        assert editor.rules(editor.open(work.root / name, text)) == ["unreadable"]


def test_settings_and_baseline_are_the_nearest_and_are_read_again(work, editor):
    work.write("pyproject.toml", '[tool.opdoc]\nignore = ["typo"]\n')
    work.write("inner/pyproject.toml", '[tool.opdoc]\nbaseline = "known.json"\n')
    outer, inner = work.write("ops.py", SCALE), work.write("inner/ops.py", SCALE)
    assert work.run("check", "inner", "--update-baseline").status == 0
    outer, inner = editor.open(outer), editor.open(inner)
    assert editor.rules(outer) == editor.rules(inner) == []
    editor.change(inner, "The values", "The funciton values")
    editor.apply(editor.action(inner, "fix this file"))
    assert editor.texts[inner] == SCALE.replace("The values", "The function values")
    work.write("inner/known.json", '{"version": 1, "findings": []}')
    editor.comes_to_show(inner, ["typo"])
    work.write("pyproject.toml", "")
    editor.comes_to_show(outer, ["typo"])


def test_hints_are_shown_if_the_settings_ask(work, start):
    editor = start({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
    text = CLEAN.replace("scale", "_scale").replace("factor=2", "factor=2, shift=0")
    uri = editor.open(work.write("ops.py", text))
    assert editor.answer(uri) == []
    (asked,) = editor.sent("client/registerCapability")
    assert asked["registrations"][0]["method"] == "workspace/didChangeWatchedFiles"
    settings = work.write("pyproject.toml", "[tool.opdoc]\nhints = true\n")
    changes = [{"uri": settings.as_uri(), "type": 1}]
    editor.notify("workspace/didChangeWatchedFiles", {"changes": changes})
    editor.wait_for(lambda _: "undocumented-param" in editor.rules(uri))
    assert {one["severity"] for one in editor.answer(uri)} == {4}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('[tool.opdoc]\nignore = ["tpyo"]', "did you mean 'typo'"),
        ("[tool.opdoc", "pyproject.toml: cannot be read"),
        ('[tool.opdoc]\nbaseline = "gone.json"', "there is no such baseline"),
    ],
)
def test_bad_settings_are_shown_once_and_can_be_mended(work, editor, table, cause):
    work.write("pyproject.toml", table)
    uri = editor.open(work.write("ops.py", SCALE))
    editor.open(work.write("more.py", SCALE))
    (shown,) = editor.change(uri, "factor=2", "factor=3")
    (message,) = editor.sent("window/showMessage")
    assert cause in message["message"]
    assert cause in shown["message"]
    assert editor.actions(uri) == []
    work.write("pyproject.toml", "")
    editor.comes_to_show(uri, ["typo"])


def test_what_the_command_passes_by_stays_quiet(work, editor):
    subprocess.run(["git", "init", "-q"], cwd=work.root, check=True)
    work.write(".gitignore", "build/\n")
    for name in ("tests/a.py", "test_a.py", "vendor/a.py", "build/a.py", ".venv/lib/a.py"):
        assert editor.rules(editor.open(work.write(name, SCALE))) == [], name
    uri = editor.open(work.write("old/ops.py", SCALE))
    assert editor.rules(uri) == ["typo"]
    work.write("pyproject.toml", '[tool.opdoc]\nexclude_paths = ["old"]\n')
    editor.comes_to_show(uri, [])
    editor.comes_to_show((work.root / "tests/a.py").as_uri(), ["typo"])


def test_untitled_buffers_are_checked_and_other_documents_are_not(work, editor):
    for uri in ("git:/ops.py?HEAD", (work.root / "notes.txt").as_uri()):
        item = {"uri": uri, "languageId": "python", "version": 1, "text": SCALE}
        editor.notify("textDocument/didOpen", {"textDocument": item})
        assert editor.actions(uri) == []
    assert editor.rules(editor.open("untitled:Untitled-1", SCALE)) == ["typo"]
    assert editor.rules(editor.open("untitled:Untitled-2", CLEAN)) == []
    assert editor.rules(editor.open("untitled:Untitled-3", KERNEL, "cpp")) == ["typo"]
    editor.apply(editor.action("untitled:Untitled-1", "fix typo"))
    assert editor.texts["untitled:Untitled-1"] == CLEAN
    assert all(uri.startswith("untitled:") for uri in editor.shown)
    assert list(work.root.iterdir()) == []


def test_a_burst_of_edits_is_answered_as_one(work, editor):
    uri = editor.open(work.write("ops.py", CLEAN))
    for lines in range(100):
        editor.type(uri, "\n" * lines + SCALE)
    (shown,) = editor.answer(uri)
    assert shown["range"]["start"]["line"] == 100
    assert len(editor.sent("textDocument/publishDiagnostics")) < 50


def test_fixing_the_file_equals_the_command_and_names_its_version(work, start):
    editor = start({"workspace": {"workspaceEdit": {"documentChanges": True}}})
    text = SCALE.replace(":param factor:", ":param factr:")
    path = work.write("ops.py", text)
    uri = editor.open(path)
    (action,) = editor.actions(uri, only=["source.fixAll"])
    assert action["kind"] == "source.fixAll.opdoc"
    (change,) = action["edit"]["documentChanges"]
    assert change["textDocument"] == {"uri": uri, "version": 1}
    assert path.read_text(encoding="utf-8") == text
    work.run("check", "--fix")
    assert editor.edited(text, change["edits"]) == path.read_text(encoding="utf-8") == CLEAN
    assert {one["kind"] for one in editor.actions(uri, only=["quickfix"])} == {"quickfix"}


def test_costly_edits_wait_until_they_are_chosen(work, start):
    editor = start({"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}})
    uri = editor.open(work.write("ops.py", SCALE))
    fix, fix_all, ignore = editor.actions(uri)
    assert ["edit" in one for one in (fix, fix_all, ignore)] == [True, False, False]
    assert editor.actions(uri, only=["source.fixAll"])[0]["edit"] == fix["edit"]
    for action in (fix, fix_all):
        assert editor.request("codeAction/resolve", action)["edit"] == fix["edit"]
    editor.apply(editor.request("codeAction/resolve", ignore))
    assert editor.texts[uri] == SCALE.replace("=2):", "=2):  # opdoc: ignore[typo]")

    assert "edit" not in editor.request("codeAction/resolve", fix_all)
    (said,) = editor.sent("window/showMessage")
    assert said["message"].startswith("opdoc: fix this file: no edit")


IGNORED = [
    ("ops.py", SCALE, "=2):", "=2):  # opdoc: ignore[typo]"),
    ("ops.py", SCALE.replace("\n", "\r\n"), "=2):", "=2):  # opdoc: ignore[typo]"),
    ("ops.pyx", CYTHON, "=2):", "=2):  # opdoc: ignore[typo]"),
    ("ops.py", SCALE.replace("):", "):  # noqa"), "noqa", "noqa  # opdoc: ignore[typo]"),
    ("ops.py", SCALE.replace("):", "):  # opdoc: ignore[markup] -- old"), "p]", "p, typo]"),
    ("ops.py", "# opdoc: ignore[markup]\n@cache\n" + SCALE, "p]", "p, typo]"),
    ("ops.py", SCALE.replace('"""\n', '"""  # opdoc: ignore[markup,]\n'), "p,]", "p, typo,]"),
    (
        "ops.py",
        SCALE + "def g(): ...  # opdoc: ignore[markup]\n",
        "=2):",
        "=2):  # opdoc: ignore[typo]",
    ),
    ("ops.py", 'def f(): """A recieved.\n"""\n', "def", "# opdoc: ignore[typo]\ndef"),
    ("ops.py", SCALE.replace("def ", "def \\\n"), "def", "# opdoc: ignore[typo]\ndef"),
    ("ops.h", KERNEL, "REG_OP(Apply)", "REG_OP(Apply)  // opdoc: ignore[typo]"),
    ("ops.h", KERNEL.replace("*/", "*/\n// opdoc: ignore[markup]"), "p]", "p, typo]"),
    ("ops.cc", BINDING, "  m.def", "  // opdoc: ignore[typo]\n  m.def"),
]


def test_an_ignore_comment_is_written_or_extended_and_silences(work, editor):
    for number, (name, text, old, new) in enumerate(IGNORED):
        uri = editor.open(work.write(f"case{number}/{name}", ""), text)
        assert editor.rules(uri) == ["typo"], text
        editor.apply(editor.action(uri, "ignore typo"))
        assert editor.texts[uri] == text.replace(old, new, 1)
        assert editor.rules(uri) == []
        editor.close(uri)


def test_each_example_finding_can_be_ignored(work, editor):
    shutil.copytree(ROOT / "example_docs/drifted", work.root, dirs_exist_ok=True)
    for name in {one["path"] for one in work.findings()}:
        uri = editor.open(work.root / name)
        while left := [one for one in editor.answer(uri) if one["code"] != "unreadable"]:
            actions = editor.actions(uri, left[0]["range"])
            editor.apply(next(a for a in actions if f"ignore {left[0]['code']} " in a["title"]))
            assert left[0]["message"] not in [one["message"] for one in editor.answer(uri)]


def test_shared_text_is_ignored_at_each_operator_that_shows_it(work, editor):
    shared = work.write("doc.h", '#define DOC "Apply the funciton."\n')
    lines = [f"NNVM_REGISTER_OP({name}).describe(DOC);\n" for name in ("first", "second")]
    users = work.write("ops.cc", "".join(lines))
    uri = editor.open(shared)
    ((changed, edits),) = editor.action(uri, "ignore typo")["edit"]["changes"].items()
    assert changed == users.as_uri()
    users.write_text(editor.edited("".join(lines), edits), encoding="utf-8")
    assert users.read_text(encoding="utf-8").count("// opdoc: ignore[typo]") == 2
    editor.comes_to_show(uri, [])


def test_what_a_library_prints_does_not_reach_the_editor(work, start):
    noisy = (
        "import ast, os, sys; from sphinxext_opdoc.command.main import main; parse = ast.parse\n"
        "def noisy(*a, **k): print('noise', flush=True); os.write(1, b'x'); return parse(*a, **k)\n"
        "ast.parse = noisy; sys.exit(main(['server', '--stdio']))"
    )
    editor = start(command=[sys.executable, "-B", "-c", noisy])
    assert editor.rules(editor.open(work.write("ops.py", SCALE))) == ["typo"]


def test_it_ends_when_the_editor_is_gone():
    done = subprocess.run(COMMAND, input=b"", capture_output=True, timeout=60, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (1, b"", b"")


def test_without_the_extra_it_says_how_to_get_it():
    code = (
        "import sys; sys.modules['pygls'] = sys.modules['lsprotocol'] = None\n"
        "from sphinxext_opdoc.command.main import main; sys.exit(main(['server']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert "pip install 'sphinxext-opdoc[server]'" in done.stderr
