"""--interactive, through a pipe and on a pseudo-terminal."""

import json
import os
import re
import select
import signal
import subprocess
import sys

import pytest

OPS = '''\
def shift(data, offset=1):
    """Move each elemnet along, as the funciton says.

    Args:
        data: The values, one elemnet at a time.
        offset: How far they go. Defaults to 2.
        legacy: An old switch.
    """
    return data + offset
'''
MENDS = [
    ("each elemnet", "each element"),
    ("funciton", "function"),
    ("one elemnet", "one element"),
    ("to 2", "to 1"),
    ("        legacy: An old switch.\n", ""),
]
PROMPT = b"Apply? ["


def mended(*numbers):
    text = OPS
    for number in numbers:
        text = text.replace(*MENDS[number])
    return text


def answer(work, keys, *flags):
    return work.run("check", "--interactive", *flags, input=keys)


@pytest.mark.parametrize(
    ("keys", "made", "asked"),
    [
        ("y\ny\ny\ny\ny\n", (0, 1, 2, 3, 4), 5),
        ("n\nn\ny\nn\ny\n", (2, 4), 5),
        ("y\nq\ny\n", (0,), 2),
        ("", (), 1),
        ("n\ny", (1,), 3),
        ("n\na\nn\nn\n", (1, 2), 4),
        ("what\n\n7\n YES \r\n", (0,), 5),
    ],
)
def test_only_what_is_accepted_is_made(work, keys, made, asked):
    path = work.write("ops.py", OPS)
    done = answer(work, keys)
    assert path.read_text() == mended(*made)
    assert done.out.count(PROMPT.decode()) == asked
    assert done.status == (0 if len(made) == len(MENDS) else 1)
    assert f"made {len(made)} fix" in done.err
    assert "\x1b" not in done.out


def test_all_of_a_rule_reaches_other_files_and_a_program_gets_a_clean_report(work):
    paths = [work.write(name, OPS) for name in ("a.py", "b.py")]
    done = answer(work, "a\n", "--select=typo", "--format=json")
    assert [path.read_text() for path in paths] == [mended(0, 1, 2)] * 2
    assert json.loads(done.out)["findings"] == []
    assert '\n+    """Move each element along, as the funciton says.\n' in done.err


@pytest.mark.parametrize(("key", "meant"), [("1", "a"), ("2", "b"), ("y", "a"), ("n", "gone")])
def test_a_name_with_two_homes_is_chosen_by_its_number(work, key, meant):
    work.write("ops/__init__.py", "")
    for name in "ab":
        work.write(f"ops/{name}.py", 'def negate(x):\n    """Flip each sign."""\n')
    text = 'def flip(x):\n    """Do the same as :func:`ops.gone.negate`."""\n'
    path = work.write("ops/c.py", text)
    work.run("check", "--fix", "--unsafe-fixes")
    assert path.read_text() == text
    assert "1-2 that one" in answer(work, f"{key}\n").out
    assert path.read_text() == text.replace("gone", meant)


def test_a_misspelling_with_two_readings_is_asked_even_after_all(work):
    text = (
        'def run(x):\n    """Apply the funciton to the feature body of stacks of convoltions."""\n'
    )
    path = work.write("ops.py", text)
    (finding,) = [one for one in work.findings() if one["subject"] == "convoltions"]
    readings = re.findall(r"'(\w+)'", finding["message"])[1:]
    answer(work, f"a\n{readings.index('convolutions') + 1}\n")
    assert "function to the feature body of stacks of convolutions" in path.read_text()


def test_since_asks_only_about_what_is_new(work):
    path = work.write("ops.py", OPS)
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *words], cwd=work.root, check=True)
    work.edit("ops.py", "How far they go", "How far they are recieved")
    done = answer(work, "y\n" * 6, "--since=HEAD")
    assert path.read_text() == OPS.replace("they go", "they are received")
    assert done.status == 0


def test_text_that_code_reads_is_not_offered(work):
    path = work.write("ops.py", OPS + '\n\nassert shift.__doc__.split()[2] == "elemnet"\n')
    before = path.read_text()
    assert PROMPT.decode() not in answer(work, "y\n" * 5).out
    assert path.read_text() == before


def test_paired_files_take_one_answer(work):
    work.write("pyproject.toml", '[tool.jupytext]\nformats = "md,py:percent"\n')
    text = "The funciton is short, and the funciton is plain.\n"
    paths = work.write("intro.md", text), work.write("intro.py", f"# %% [markdown]\n# {text}")
    assert answer(work, "n\ny\ny\ny\n").out.count(PROMPT.decode()) == 2
    assert all("The funciton is short, and the function" in path.read_text() for path in paths)


@pytest.mark.parametrize("flag", ["--diff", "--import=json", "--stdin-filename=ops.py"])
def test_flags_that_cannot_go_with_it(work, flag):
    done = answer(work, "", flag)
    assert (done.status, "--interactive" in done.err) == (2, True)


class Terminal:
    def __init__(self, root):
        self.own, theirs = pytest.importorskip("pty").openpty()
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
        # A new session takes the first terminal that it opens, and then Ctrl-C is a signal.
        start = (
            "import os, runpy, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
            " os.open(os.ttyname(0), os.O_RDWR);"
            " runpy.run_module('sphinxext_opdoc', {}, '__main__')"
        )
        self.process = subprocess.Popen(
            [sys.executable, "-B", "-c", start, "check", "--interactive"],
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            cwd=root,
            env=env,
            start_new_session=True,
        )
        os.close(theirs)
        self.screen, self._asked = b"", 0

    def _read(self):
        assert select.select([self.own], [], [], 60)[0], self.screen
        try:
            more = os.read(self.own, 65536)
        except OSError:
            more = b""
        self.screen += more
        return more

    def await_question(self):
        self._asked += 1
        while self.screen.count(PROMPT) < self._asked:
            assert self._read(), self.screen

    def type(self, *answers):
        for keys in answers:
            self.await_question()
            os.write(self.own, keys)

    def finish(self):
        while self._read():
            pass
        os.close(self.own)
        return self.process.wait()


@pytest.mark.parametrize(("last", "status"), [(b"q\n", 1), (b"\x04", 1), (b"\x03", 130)])
def test_leaving_a_terminal_keeps_what_was_accepted(work, last, status):
    path = work.write("ops.py", OPS)
    terminal = Terminal(work.root)
    terminal.type(b"y\n", b"n\n", b"y\n", last)
    assert terminal.finish() == status
    assert path.read_text() == mended(0, 2)
    assert {one.name for one in work.root.iterdir()} <= {"ops.py", ".opdoc_cache"}
    assert b'\x1b[31m-    """Move each elemnet' in terminal.screen
    assert b'\x1b[32m+    """Move each element' in terminal.screen
    assert b"made 2 fixes in 1 file" in terminal.screen
    assert b"Traceback" not in terminal.screen


def test_a_file_that_is_edited_during_a_question_loses_nothing(work):
    path = work.write("ops.py", OPS)
    terminal = Terminal(work.root)
    terminal.await_question()
    path.write_text("# New.\n" + OPS)
    os.write(terminal.own, b"y\n")
    terminal.type(b"y\n")
    terminal.await_question()
    terminal.process.send_signal(signal.SIGKILL)
    terminal.finish()
    assert path.read_text() == "# New.\n" + mended(0)


def test_no_control_character_of_a_file_reaches_the_terminal(work):
    odd = "\x1b]0;title\x07\x1b[2J\x9b\u202e\x08"
    work.write(f"o{odd}.py", f'# {odd}\ndef run(x):\n    """Apply the funciton."""  # {odd}\n')
    terminal = Terminal(work.root)
    terminal.type(b"y\n")
    assert terminal.finish() == 0
    shown = re.sub(r"\x1b\[[\d;]+m|\r\x1b\[K|\r\n", "", terminal.screen.decode())
    assert "]0;title" in shown
    assert shown.isprintable()


@pytest.mark.parametrize("keys", ["y\n" * 9, "a\n" * 9])
def test_an_edit_that_cannot_be_written_is_not_offered_again(work, keys):
    resource = pytest.importorskip("resource")
    path = work.write("ops.py", OPS)

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    flags = "--interactive", "--no-cache"
    done = work.run("check", *flags, input=keys, preexec_fn=fill_the_disk, timeout=60)
    assert (done.status, path.read_text()) == (2, OPS)
    assert done.err.count("ops.py: not fixed") == len(MENDS)
