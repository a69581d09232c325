import pytest

GALLERY = '''
    # Licenced to evryone.
    """
    Scaling
    =======

    The kernel is recieved here.
    """
    # %%
    # The arguement
    # -------------
    # Take these steps:
    #
    # - Call the
    #   the function.

    import ops

    def twice(x):
        """Double the lenght.

        >>> ops.absent(2)
        """
    # %%
        return 2 * x

    ##############################
    # The last paramter.
    ops.vanished(1)
    # A plain commment is code.
'''
KERAS = '''
    """
    Title: Scaling a recieved kernel
    Author: [teh](https://example.org/teh)
    Date created: 2020/04/12
    """

    """shell
    pip install teh
    """
    import ops

    """
    ## The arguement

    See [the guide](https://example.org), and `x` or *args.
    """
    ops.vanished(1)
'''
PERCENT = '''
    # %% [markdown]
    # The kernel is recieved, as [the guide](https://example.org) says.

    # %%
    # A plain commment is code.
    import ops

    # %% tags=["raises-exception"]
    ops.absent(1)

    # %% [markdown]
    """
    The arguement is next.
    """

    # %%
    ops.vanished(1)
'''
LIGHT = """
    # ---
    # jupyter:
    #   jupytext:
    #     text_representation:
    #       format_name: light
    # ---

    # The kernel is recieved here.

    # +
    import ops

    # A plain commment is code.

    # -

    # The arguement is next.

    ops.vanished(1)
"""
WRONG = '"""The kernel is recieved here."""\n'


@pytest.fixture(autouse=True)
def project(work):
    work.write("pyproject.toml", "")
    work.write("ops/__init__.py", "def scale(x):\n    return x\n")


def marked(work, name, *flags):
    """Give each finding's holder, and the word at which it stands."""
    lines = (work.root / name).read_text(encoding="utf-8-sig").splitlines()
    found = work.findings(name, *flags)
    return [
        (f["op"], lines[f["line"] - 1][f["column"] - 1 :].split()[0].strip(".,")) for f in found
    ]


@pytest.mark.parametrize(
    ("name", "text"), [("guides/a.py", KERAS), ("a.py", PERCENT), ("a.py", LIGHT)]
)
def test_markdown_and_the_code_between_make_one_page(work, name, text):
    path = work.write(name, text)
    found = marked(work, name, "--hints")
    assert found[:2] == [(name, "recieved"), (name, "arguement")]
    assert [(op, "vanished" in word) for op, word in found[2:]] == [(name, True)]
    mended = path.read_text().replace("recieved", "received").replace("arguement", "argument")
    work.run("check", "--fix", name)
    assert path.read_text() == mended


def test_a_gallery_script_is_a_page_and_its_functions_are_operators(work):
    work.write("examples/a.py", GALLERY)
    found = [(f["op"], f["subject"]) for f in work.findings("examples")]
    page = [subject for op, subject in found if op == "examples/a.py"]
    assert page == ["recieved", "arguement", "the", "paramter", "ops.vanished"]
    assert {op for op, _ in found} == {"examples/a.py", "a.twice"}
    assert len({subject for _, subject in found}) == len(found)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_fixes_leave_no_line_without_its_comment_sign(work, ending):
    def script(title, line):
        text = f'"""\nScaling\n=======\n"""\n# %%\n# {title}\n# {line}\n# Steps:\n'
        return f"{text}# .. note::\n#\n#    Mind it.\nx = 1\n".replace("\n", ending).encode()

    path = work.write("examples/a.py", "")
    path.write_bytes(script("The paramter", "-" * 12))
    assert [(f["rule"], f["fixable"]) for f in work.findings("--fix", "examples")] == [
        ("markup", False)
    ]
    assert path.read_bytes() == script("The parameter", "-" * 13)


@pytest.mark.parametrize(
    ("name", "op"),
    [
        ("docs/how/a.py", "docs/how/a.py"),
        ("examples/mnist/a.py", "examples/mnist/a.py"),
        ("ops/examples/a.py", "ops.examples.a"),
        ("tools/a.py", "a"),
        ("docs/conf.py", "conf"),
        ("examples/setup.py", "setup"),
        ("examples/test_a.py", "test_a"),
    ],
)
def test_only_examples_outside_the_library_are_pages(work, name, op):
    work.write("examples/mnist/__init__.py", "")
    work.write(name, WRONG)
    assert marked(work, name) == [(op, "recieved")]


def test_banners_and_strings_of_a_plain_script_are_code(work):
    text = f'"""Run it with *.csv."""\n{"#" * 30}\n# teh = 1\n"""\nteh = 2\n"""\n'
    work.write("examples/a.py", text)
    assert marked(work, "examples/a.py") == []


TITLE = '"""\nScaling\n=======\n\nIt is recieved.\n\nIt is recieved again.\n"""'
BLOCK = "\nx = 1\n# %%\n{}# The arguement.\n#\n# The paramter.\n"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"# opdoc: ignore[typo]\n{TITLE}{BLOCK.format('')}", ["arguement", "paramter"]),
        (f"{TITLE}  # opdoc: ignore[typo]{BLOCK.format('')}", ["arguement", "paramter"]),
        (TITLE + BLOCK.format("# opdoc: ignore[typo]\n"), ["recieved", "recieved", "paramter"]),
        (TITLE + BLOCK.format("# opdoc: ignore-page[typo]\n"), []),
        (f"{TITLE}{BLOCK.format('')}y = 2  # opdoc: ignore-page\n", []),
        ("import ops\nops.vanished(1)  # opdoc: ignore[dead-name]\n", []),
        (f"def twice(x):  # opdoc: ignore[typo]\n    {WRONG}", []),
        (f"def twice(x):  # opdoc: ignore[grammar, typo]\n    {WRONG}", ["grammar"]),
        (f"def twice(x):  # opdoc: ignore[tpyo, typo]\n    {WRONG}", ["tpyo"]),
    ],
)
def test_ignore_comments(work, text, left):
    work.write("examples/a.py", text)
    found = work.findings("--select=typo,markup,dead-name,unused-ignore", "examples")
    assert [finding["subject"] for finding in found] == left


@pytest.mark.parametrize(
    ("use", "is_edited"), [("print(__doc__)", True), ("options = docopt(__doc__)", False)]
)
def test_a_docstring_that_the_script_parses_is_not_edited(work, use, is_edited):
    path = work.write("examples/a.py", f"{TITLE}\n{use}{BLOCK.format('')}")
    work.run("check", "--fix", "examples")
    assert ("recieved" not in path.read_text()) is is_edited
    assert "# The argument." in path.read_text()
