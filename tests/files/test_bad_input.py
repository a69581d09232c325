"""Files as people save them, input past the limits and interrupted runs, through the command."""

import os
import signal
import subprocess
import sys
import time

import pytest

from sphinxext_opdoc.files.limits import LARGEST_FILE

PYTHON = '''\
# Opérations

def pad(données, width):
    """Calcualte a border.

    Args:
        données: The values.
        widht: How far it reaches.
    """
'''
HEADER = """\
// Opérations
/**
* @brief Will calcualte a border.
* @par Inputs:
* @li widht: A tensor of sizes.
*/
REG_OP(Pad)
    .INPUT(width, TensorType({DT_INT32}))
    .OP_END_FACTORY_REG(Pad)
"""
REGISTRY = """\
// Opérations
#define REGISTER(name) \\
    NNVM_REGISTER_OP(name).add_argument("data", "NDArray", "The input.")
REGISTER(pad).describe(R"(Add a border.

Calcualte it first.)");
"""
SOURCES = {"ops.py": PYTHON, "ops.h": HEADER, "ops.cc": REGISTRY}
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "mark and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "no last line end": lambda text: text.rstrip().encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "coding line": lambda text: text.replace("# Opérations", "# coding: latin-1").encode("latin-1"),
}
OP = 'NNVM_REGISTER_OP(pad).describe("Add a border.")'


def lay_out(folder, saved=str.encode):
    folder.mkdir(exist_ok=True)
    for name, text in SOURCES.items():
        (folder / name).write_bytes(saved(text))


@pytest.mark.parametrize("form", SAVED)
def test_however_it_is_saved_a_file_has_the_same_findings_and_fixes(work, form):
    folder = work.root / "mes opérations"
    lay_out(folder, SAVED[form])
    found = work.findings()
    assert [(f["path"].rpartition("/")[2], f["line"], f["subject"]) for f in found] == [
        ("ops.cc", 6, "Calcualte"),
        ("ops.h", 3, "calcualte"),
        ("ops.h", 5, "widht"),
        ("ops.py", 4, "Calcualte"),
        ("ops.py", 8, "widht"),
    ]
    assert [f["column"] for f in found] == [1, 15, 7, *((5, 3) if form == "tabs" else (8, 9))]
    assert work.run("check", "--fix").status == 0
    for name, text in SOURCES.items():
        right = text.replace("alcualte", "alculate").replace("widht", "width")
        assert (folder / name).read_bytes() == SAVED[form](right)


def test_settings_and_baselines_may_have_a_mark_and_crlf(work):
    lay_out(work.root)
    settings = work.write("pyproject.toml", '[tool.opdoc]\nbaseline = "déjà vu.json"\n')
    work.run("check", "--update-baseline")
    for path in (settings, work.root / "déjà vu.json"):
        path.write_bytes(SAVED["mark and crlf"](path.read_text(encoding="utf-8")))
    assert "0 findings, 5 in the baseline" in work.run("check").out


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("pyproject.toml", "[tool.opdoc]\n".encode("utf-16"), "decode"),
        ("known.json", "{}".encode("utf-16"), "decode"),
        ("known.json", b'{"version": 1, "findings": [{"op": "pad"}]}', 'unlike {"op": "pad"}'),
        ("known.json", b"[" * 100_000, "damaged"),
    ],
    ids=["utf-16 settings", "utf-16 baseline", "missing field", "deep baseline"],
)
def test_damaged_settings_or_baselines_are_one_error(work, name, content, cause):
    lay_out(work.root)
    (work.root / name).write_bytes(content)
    done = work.run("check", "--baseline=known.json")
    (error,) = done.err.splitlines()
    assert done.status == 2 and name in error and cause in error


def doubling(levels, last):
    macros = "".join(f"#define TEXT{n} TEXT{n + 1} TEXT{n + 1}\n" for n in range(levels))
    return f"{macros}#define TEXT{levels} {last}\n{OP}.describe(TEXT0);".encode()


REFUSED = {
    "utf-16.py": (PYTHON.encode("utf-16"), "SyntaxError"),
    "latin-1.py": (PYTHON.encode("latin-1"), "SyntaxError"),
    "coding.py": (b"# coding: runes\n", "unknown encoding"),
    "brackets.py": (b"x = " + b"[" * 5000 + b"]" * 5000, "too many nested"),
    "large.py": (b"#" * (LARGEST_FILE + 1), "larger than 4 MiB"),
    "dense.py": (b"x = [" + b"1," * 2_000_000 + b"]", "750,000 tokens"),
    "formatted.py": (b"x = f'{[" + b"1," * 2_000_000 + b"]}'", "750,000 tokens"),
    "dense.pyx": (b"x = [" + b"1," * 2_000_000 + b"]", "750,000 tokens"),
    "large.h": (b" " * (LARGEST_FILE + 1), "larger than 4 MiB"),
    "utf-16.h": (HEADER.encode("utf-16"), "UTF-16"),
    "returns.h": (HEADER.replace("\n", "\r").encode(), "carriage return"),
    "strings.cc": (doubling(15, '"' + "word " * 10_000 + '"'), "4,000,000 characters"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_one_finding_and_the_rest_is_checked(work, name):
    content, cause = REFUSED[name]
    lay_out(work.root)
    (work.root / name).write_bytes(content)
    found = work.findings()
    (refusal,) = [finding for finding in found if finding["rule"] == "unreadable"]
    assert refusal["path"] == name and cause in refusal["message"]
    assert len(found) == 6


ODD = {
    "power.py": 'def pad(size=9**9**9**9):\n ":param size: Default is 9**9**9**9."',
    "blanks.py": f'def pad(size):\n """Args:\n  size (x{" " * 200_000}x): Default is\n """',
    "backticks.py": f'def pad():\n "{"`(" * 20_000}"',
    "stars.h": HEADER.replace("a border", "*" * 500_000),
    "no name.h": HEADER.replace("a border", "`size`").replace("(width", "("),
    "long s.h": HEADER.replace("Inputs:", "Inputs: ſix inputs:"),
    "type.cc": f'{OP}.add_argument("data", "{"optional<" * 3000}int{">" * 3000}", "The input.");',
    "count.cc": f"{OP}.set_num_inputs({'1' * 5000});",
    "macro.cc": "#define WORDS(a) " + "\\\n #a" * 3000 + f"\n{OP}.set_attr(WORDS(b));",
}


@pytest.mark.parametrize("name", ODD)
def test_odd_input_below_the_limits_is_checked(work, name):
    work.write(name, ODD[name])
    done = work.run("check", "--hints")
    assert "1 operator checked" in done.out and "[unreadable]" not in done.out


def test_a_file_with_a_very_long_sum_is_fixed(work):
    path = work.write("ops.py", PYTHON + "    return 1" + " + 1" * 700)
    assert work.run("check", "--fix").status == 0
    assert "Calculate" in path.read_text(encoding="utf-8")


def test_entries_are_not_swapped_between_a_section_and_the_fields_around_it(work):
    entries = "Parameters\n ----------\n width : int\n  How far.\n\n :param data: The values."
    work.write("ops.py", f'def pad(data, width):\n """Pad.\n\n {entries}\n """')
    assert work.findings("--select=param-order") == []


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("ops.h", HEADER.replace("(width", "(a + widht")),
        ("ops.cc", OP + '.add_argument("data", "NDArray", "The input.")' * 2),
    ],
    ids=["no identifier", "argument added twice"],
)
def test_no_fix_is_offered_that_could_not_be_made(work, name, source):
    work.write(name, source)
    assert [finding["fixable"] for finding in work.findings("--ignore=typo")] == [False]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_loop_of_links_is_not_followed(work):
    lay_out(work.root / "ops")
    (work.root / "ops/again").symlink_to(work.root)
    (work.root / "ops/self.py").symlink_to("self.py")
    found = work.findings()
    assert [f["path"] for f in found if f["rule"] == "unreadable"] == ["ops/self.py"]
    assert len(found) == 6


def start(work, *arguments, **streams):
    command = [sys.executable, "-B", "-m", "sphinxext_opdoc", "check", *arguments]
    return subprocess.Popen(command, cwd=work.root, stderr=subprocess.PIPE, **streams)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("option", ["--format=text", "--format=json", "--diff"])
def test_a_closed_pipe_ends_quietly(work, option):
    lay_out(work.root)
    reader, writer = os.pipe()
    os.close(reader)
    with start(work, option, stdout=writer) as process:
        os.close(writer)
        said = process.stderr.read()
    assert process.returncode == 141 and b"Error" not in said


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_during_a_check_ends_quietly(work, jobs):
    many = "".join(PYTHON.replace("pad", f"pad{n}") for n in range(300))
    paths = [work.write(f"part{n}/ops.py", many) for n in range(20)]
    arguments = ["--fix", "-v", f"--jobs={jobs}"]
    # A shell's background job ignores the signal, and would hand that down.
    hear = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with start(work, *arguments, start_new_session=True, preexec_fn=hear) as process:
        process.stderr.readline()  # The settings are listed once it is under way.
        time.sleep(0.3)
        os.killpg(process.pid, signal.SIGINT)
        said = process.stderr.read()
    assert process.returncode == 130 and b"Traceback" not in said
    assert all(path.read_text(encoding="utf-8") == many for path in paths)


INTERRUPTED_WRITE = """
import pathlib, sys
from sphinxext_opdoc.command.main import main

def interrupt(*arguments):
    raise KeyboardInterrupt

pathlib.Path.replace = interrupt
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.parametrize("option", ["--fix", "--update-baseline", "--output=report.txt"])
def test_ctrl_c_during_a_write_leaves_no_half_written_file(work, option):
    lay_out(work.root)
    command = [sys.executable, "-B", "-c", INTERRUPTED_WRITE, "check", "--no-cache", option]
    done = subprocess.run(command, cwd=work.root, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")
    assert {path.name: path.read_text(encoding="utf-8") for path in work.root.iterdir()} == SOURCES


@pytest.mark.parametrize("form", ["# {}", "DATA = '{}'", "DATA = b'''\\'''{}\\\\'''"])
def test_a_long_comment_or_string_is_one_token(work, form):
    work.write("ops.py", PYTHON + "\n" + form.format("1," * 500_000))
    assert ("ops.py", 4, "typo") in work.places("ops.py")


def test_a_huge_example_is_not_parsed_and_its_text_is_checked(work):
    source = 'def pad(data):\n    """Calcualte a border.\n\n    >>> pad([{}1)\n    """\n'
    work.write("ops.py", source.format("1,"))
    assert work.places("ops.py") == [("ops.py", 2, "typo"), ("ops.py", 4, "broken-example")]
    work.write("ops.py", source.format("1," * 100_000))
    assert work.places("ops.py") == [("ops.py", 2, "typo")]
