"""Which files a folder holds, with git itself as the judge of what is ignored."""

import os
import random
import shutil
import subprocess

import pytest

from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.settings.schema import Settings

WRONG = '''
def scale(data):
    """Multiply each element.

    :param data: The values.
    :param gone: The factor.
    """
'''
PATTERNS = (
    *("*", "*/", "*.py", "**", "**/", "gen", "gen/", "/gen", "gen/*", "gen/**", "gen/**/", "sub/"),
    *("gen/keep.py", "keep.py", "/keep.py", "**/sub/*.py", "gen/**/ops.py", "gen/sub", "o?s.py  "),
    *("*.[a-Z]", "[[:lower:]]ps.py", "[!k]*.py", "ops.py/", "[", "ops.py\\", "", "/", "# ops.py"),
)
FOLDERS = ("", "gen/", "gen/sub/", "sub/", "sub/gen/")


def git(folder, *arguments):
    command = ["git", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def walked(root, folder=""):
    files = Workspace(Settings()).walk([root / folder]).files
    return {path.relative_to(root).as_posix() for path in files}


def reported(work, *arguments):
    return [finding["path"] for finding in work.findings(*arguments)]


def test_random_patterns_hide_what_git_hides_with_or_without_a_repository(work):
    tree, export = work.root / "tree", work.root / "export"
    for folder in FOLDERS:
        for name in ("ops.py", "keep.py"):
            work.write(f"tree/{folder}{name}", "")
    shutil.copytree(tree, export)
    git(tree, "init", "-q")
    draw = random.Random(0)
    for _ in range(50):
        texts = {}
        for folder, most in (("", 5), ("gen/", 2)):
            lines = draw.sample(PATTERNS, draw.randint(0, most))
            texts[folder] = "".join(f"{draw.choice(['', '!'])}{line}\r\n" for line in lines)
            for root in (tree, export):
                (root / folder / ".gitignore").write_bytes(texts[folder].encode("utf-8-sig"))
        seen = set(git(tree, "ls-files", "--others", "--exclude-standard", "*.py").split())
        assert walked(tree) == seen, texts
        assert walked(export) == seen, texts


def test_tracked_files_and_nested_repositories_are_not_hidden(work, monkeypatch):
    work.write(".gitignore", "*_gen.py\nbuilt/\n")
    seen = {"a_gen.py", "built/kept.py", "libs/inner/c_gen.py"}
    for name in (*seen, "b_gen.py", "built/other.py", "libs/inner/own.py", "libs/d_gen.py"):
        work.write(name, "")
    work.write("libs/inner/.gitignore", "own.py\n")
    git(work.root, "init", "-q")
    git(work.root, "add", "-f", "a_gen.py", "built/kept.py")
    git(work.root / "libs/inner", "init", "-q")
    assert walked(work.root) == seen
    monkeypatch.setenv("GIT_DIR", str(work.root / ".git"))  # As in a hook.
    assert walked(work.root) == seen


@pytest.mark.parametrize("ignore_file", [".gitignore", "env/.gitignore"])
def test_a_package_in_an_ignored_environment_is_checked_when_named(work, ignore_file):
    work.write(ignore_file, "*\n")
    work.write("env/lib/site-packages/pkg/sub/ops.py", "")
    for _ in range(2):
        assert walked(work.root, "env/lib/site-packages/pkg") == {
            "env/lib/site-packages/pkg/sub/ops.py"
        }
        assert walked(work.root) == set()
        git(work.root, "init", "-q")


def test_without_git_what_may_be_tracked_is_counted(work):
    work.write(".gitignore", "*_gen.py\n")
    work.write("ops.py", WRONG)
    work.write("ops_gen.py", WRONG)
    git(work.root, "init", "-q")
    done = work.run("check", "-v", env={**os.environ, "PATH": ""})
    assert "1 operator checked, 1 skipped, 1 finding" in done.out
    assert "skipped ops_gen.py: it matches .gitignore" in done.err


def test_exclude_paths_can_take_a_file_back_and_names_a_bad_pattern(work):
    for name in ("gen/keep.py", "gen/ops.py", "gen/sub/ops.py"):
        work.write(name, WRONG)
    work.write("pyproject.toml", "[tool.opdoc]\nexclude_paths = ['gen/**', '!gen/keep.py']\n")
    assert reported(work) == ["gen/keep.py"]
    for pattern in ("*.[a-Z]", "gen\\", "!"):
        work.write("pyproject.toml", f"[tool.opdoc]\nexclude_paths = ['{pattern}']\n")
        done = work.run("check")
        assert done.status == 2
        assert f"pyproject.toml: exclude_paths: '{pattern}' is not a valid pattern" in done.err


def test_test_files_are_left_out_unless_asked_for(work):
    tests = ["pkg/conftest.py", "pkg/ops_test.py", "pkg/test_ops.py", "tests/test_more.py"]
    for name in (*tests, "pkg/latest.py"):
        work.write(name, WRONG)
    work.write("pkg/__init__.py", "")
    assert reported(work) == reported(work, "--import", "pkg") == ["pkg/latest.py"]
    assert reported(work, "--changed", *tests) == []
    assert reported(work, "pkg/test_ops.py", "tests") == tests[2:]
    work.write("pyproject.toml", "[tool.opdoc]\nexclude_paths = []\n")
    assert len(reported(work)) == 5


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_linked_folder_is_counted_and_named(work):
    work.write("pkg/ops.py", WRONG)
    work.write("elsewhere/more.py", WRONG)
    (work.root / "pkg/linked").symlink_to("../elsewhere")
    done = work.run("check", "-v", "pkg")
    assert "1 operator checked, 1 skipped" in done.out
    assert "skipped pkg/linked: it is a link to a folder" in done.err
    assert reported(work, "pkg/linked") == ["elsewhere/more.py"]


def test_cpp_suffixes_may_be_in_capitals(work):
    source = 'TVM_REGISTER_OP("{}").describe("Fold the recieved sheet.");'
    names = ["src/FOLD.CC", "src/PLEAT.CPP", "src/TUCK.H"]
    for name in names:
        work.write(name, source.format(name[4:8].lower()).replace("sheet", name[4:8].lower()))
    assert reported(work, "src") == names
    assert reported(work, names[0]) == names[:1]
