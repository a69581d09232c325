"""--fix and --diff, through the real command."""

import os
import shutil
import subprocess

import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinxext_opdoc.command.main import main
from sphinxext_opdoc.files.store import Store

RIGHT = '''\
def pad(data, width, fill=0.5):
    """Calculate a border of some style.

    Parameters
    ----------
    data : list
        The values.
    width : int
        How far it reaches (± 1),
        on each side.
    fill : float, optional
        What it holds. Default is 0.5.

    Returns
    -------
    list
        The longer values.
    """
    return data + [fill] * width  # Calcualte nothing.
'''
DATA = "    data : list\n        The values.\n"
SLIPS = {
    "renamed": ("width : int", "widht : int"),
    "order": (DATA, ""),
    "duplicate": (DATA, DATA * 2),
    "optional": ("data : list", "data : list, optional"),
    "required": ("float, optional", "float, required"),
    "default": ("is 0.5", "is 0.25"),
    "underline": ("----------", "-----"),
    "title": ("Returns\n    -------", "Return\n    ------"),
    "blank line": ("style.\n\n", "style.\n"),
    "spelling": ('"""Calculate', '"""Calcualte'),
}


def drifted(*names):
    text = RIGHT
    for name in sorted(names, key=lambda name: name not in ("order", "duplicate")):
        text = text.replace(*SLIPS[name])
        text = text.replace("    fill :", f"{DATA}    fill :") if name == "order" else text
    return text


@pytest.mark.parametrize("slip", SLIPS)
def test_each_mechanical_slip_is_mended(work, slip):
    path = work.write("ops.py", drifted(slip))
    assert [finding["fixable"] for finding in work.findings()] == [True]
    assert work.run("check", "--fix").status == 0
    assert path.read_text(encoding="utf-8") == RIGHT


@settings(max_examples=25)
@given(st.sets(st.sampled_from(sorted(SLIPS.keys() - {"duplicate"}))))
def test_any_mixture_of_slips_converges_on_the_right_text(tmp_path_factory, slips):
    path = tmp_path_factory.mktemp("mixture") / "ops.py"
    path.write_text(drifted(*slips), encoding="utf-8")
    assert main(["check", "--fix", str(path)]) == 0
    assert path.read_text(encoding="utf-8") == RIGHT


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f"# coding: latin-1\n{text}".encode("latin-1"),
        lambda text: text.replace("    ", "\t").rstrip().encode(),
    ],
    ids=["crlf", "bom", "latin-1", "tabs"],
)
def test_encoding_line_ends_and_mode_are_kept(work, saved):
    path = work.root / "ops.py"
    path.write_bytes(saved(drifted(*SLIPS.keys() - {"duplicate"})))
    path.chmod(0o750)
    mode = path.stat().st_mode
    work.run("check", "--fix")
    assert (path.read_bytes(), path.stat().st_mode) == (saved(RIGHT), mode)
    assert sorted(entry.name for entry in work.root.glob("*ops*")) == ["ops.py"]


def test_diff_changes_nothing_and_applies_as_a_patch(work):
    wrong = drifted("renamed", "order", "default")
    path = work.write("ops.py", wrong)
    done = work.run("check", "--diff")
    assert (done.status, path.read_text(encoding="utf-8")) == (1, wrong)
    subprocess.run(["git", "apply"], input=done.out.encode(), cwd=work.root, check=True)
    assert path.read_text(encoding="utf-8") == RIGHT


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    width : int\n        How far it reaches (± 1),\n        on each side.\n", ""),
        ("width : int", "colour : int"),
        (DATA, DATA + DATA.replace("The values", "Other words")),
        ("The longer", "The actuall"),
    ],
    ids=["no entry", "a stranger in its place", "two texts", "two readings"],
)
def test_what_has_no_one_right_answer_is_left(work, old, new):
    path = work.write("ops.py", RIGHT.replace(old, new))
    assert work.run("check", "--fix").status == 1
    assert path.read_text(encoding="utf-8") == RIGHT.replace(old, new)


def test_fields_are_renamed_and_moved_with_their_types(work):
    def fields(*names):
        listed = "".join(f"    :param {n}: The {n[:4]}.\n    :type {n}: int\n" for n in names)
        return f'def resize(height, width):\n    """Resample.\n\n{listed}    """\n'

    path = work.write("ops.py", fields("width", "heigth"))
    work.run("check", "--fix")
    assert path.read_text() == fields("height", "width")


def test_an_edit_that_would_end_the_string_is_not_made(work):
    text = "def f(mark=\"'''x\"):\n    '''Mark. \n\n    :param mark: Defaults to \"y\".\n    '''\n"
    path = work.write("ops.py", text)
    work.run("check", "--fix")
    assert path.read_text() == text


def test_cpp_comments_and_strings(work):
    kernels = shutil.copytree(ROOT / "example_docs/kernels", work.root / "kernels")
    before = {path: path.read_bytes() for path in kernels.iterdir()}
    header = "kernels/blend_ops.h"
    base = " * @li base: A tensor of type float16 or float32. The image underneath.\n"
    work.edit(header, base, "")
    work.edit(header, " * @li mask", f"{base} * @li mask")
    work.edit(header, "An optional tensor", "A required tensor")
    work.edit(header, "Defaults to 0.25", "Defaults to 0.5")
    work.edit(header, "@li data_format", "@li dataformat")
    work.edit("kernels/fold.cc", "added together", "added togehter")
    assert work.run("check", "--fix").status == 0
    assert {path: path.read_bytes() for path in kernels.iterdir()} == before


def test_a_file_that_changed_since_it_was_read_is_refused(work):
    path = work.write("ops.py", "theirs")
    assert Store().write(path, b"mended", original=b"as read") == "it changed since it was read"
    assert path.read_text() == "theirs"


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_link_stays_a_link(work):
    real = work.write("real/ops.py", drifted("renamed"))
    (work.root / "ops.py").symlink_to(real)
    work.run("check", "--fix", "ops.py")
    assert (work.root / "ops.py").is_symlink()
    assert real.read_text(encoding="utf-8") == RIGHT


def test_bytes_that_an_encoding_would_respell_are_kept(work):
    def saved(text):
        # cp932 has two codes for each of these characters, and writes the other one.
        twins = b"\x87\x90\xfa\x4a\xed\x40"
        content = f"# coding: cp932\n# @\n{text}".encode("cp932")
        content = content.replace(b"What it holds", b"What @ holds")
        return content.replace(b"The values", b"The @ values").replace(b"@", twins)

    path = work.root / "ops.py"
    path.write_bytes(saved(drifted("order", "default", "spelling")))
    assert work.run("check", "--fix").status == 0
    assert path.read_bytes() == saved(RIGHT)


def test_a_file_with_other_hard_links_is_left_and_the_rest_are_fixed(work):
    linked, plain = (work.write(name, drifted("default")) for name in ("linked.py", "plain.py"))
    os.link(linked, work.root / "twin.txt")
    preview = work.run("check", "--diff").err
    assert "linked.py: --fix would leave it alone: it has other hard links" in preview
    assert "--fix would make 1 fix in 1 file" in preview
    done = work.run("check", "--fix")
    assert done.status == 2
    assert "linked.py: not fixed: it has other hard links" in done.err
    assert linked.samefile(work.root / "twin.txt")
    assert [p.read_text(encoding="utf-8") for p in (linked, plain)] == [drifted("default"), RIGHT]


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs to give files away")
def test_the_owner_is_kept_or_the_file_is_left(work, monkeypatch):
    path = work.write("ops.py", drifted("default"))
    os.chown(path, 1234, 5678)
    os.utime(path, (0, 0))
    work.run("check", "--fix")
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)
    assert path.stat().st_mtime > 0
    assert path.read_text(encoding="utf-8") == RIGHT

    def refuse(*arguments):
        raise PermissionError

    monkeypatch.setattr(shutil, "chown", refuse)
    cause = Store().write(path, b"mended", original=path.read_bytes())
    assert cause == "its owner or group could not be kept"
    assert path.read_text(encoding="utf-8") == RIGHT


UNMENDABLE = {
    "a quote moved up to the closing ones": (
        "ops.py",
        'def scale(x, mode):\n    """Scale vairous values.\n\n    Parameters\n    ----------\n'
        '    mode : str\n        Such as "fast"\n    x : Tensor\n        The values."""\n',
        "param-order",
    ),
    "across two literals": (
        "op.cc",
        'NNVM_REGISTER_OP(scale)\n.describe("Scale each of the "\n  "the vairous values.");\n',
        "grammar",
    ),
    "a new line in a plain literal": (
        "op.cc",
        'NNVM_REGISTER_OP(scale)\n.describe("Scale vairous values.\\n\\n"\n'
        '  "Modes:\\n"\n  "- fast\\n"\n  "- slow\\n");\n',
        "markup",
    ),
    "a new line in Python's": (
        "ops.py",
        'def scale(x):\n    "Scale vairous values.\\n\\nModes:\\n- fast\\n- slow"\n',
        "markup",
    ),
}


@pytest.mark.parametrize(("name", "text", "rule"), UNMENDABLE.values(), ids=UNMENDABLE)
def test_a_finding_is_fixable_only_if_its_fix_is_made(work, name, text, rule):
    work.write("pyproject.toml", '[tool.opdoc]\nmarkup = "rst"\n')
    path = work.write(name, text)
    assert {f["rule"]: f["fixable"] for f in work.findings(name)} == {rule: False, "typo": True}
    assert [(f["rule"], f["fixable"]) for f in work.findings(name, "--fix")] == [(rule, False)]
    assert path.read_text() == text.replace("vairous", "various")


@pytest.mark.parametrize("obstacle", ["link", "mode"])
def test_a_file_that_cannot_be_replaced_is_not_called_fixable(work, obstacle):
    held = work.write("held.py", drifted("default"))
    work.write("plain.py", drifted("default"))
    assert [finding["fixable"] for finding in work.findings()] == [True, True]
    if obstacle == "link":
        os.link(held, work.root / "twin.txt")
    else:
        held.chmod(0o444)
    found = {finding["path"]: finding["fixable"] for finding in work.findings()}
    assert found == {"held.py": False, "plain.py": True}
    piped = work.run("check", "--stdin-filename=held.py", input=drifted("default"))
    assert "1 fixable" in piped.out


@pytest.mark.parametrize(("slip", "meant"), [("seperate", "separate"), ("occured", "occurred")])
def test_a_common_word_is_fixed_though_the_project_never_spells_it_right(work, slip, meant):
    path = work.write("ops.py", f'def f(x):\n    """Count the {slip} ones."""\n')
    work.run("check", "--fix")
    assert path.read_text() == f'def f(x):\n    """Count the {meant} ones."""\n'
