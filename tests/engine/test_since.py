"""--since reports what a change made false, and carries a rename through."""

import json

import pytest

from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.settings.schema import Settings

FOLDS = '''
    def fold(sheet, creases=2, side="left"):
        """Fold a sheet into `creases` parts, so that the creases show.

        Parameters
        ----------
        sheet : list
            The recieved paper.
        creases : int
            How many folds.
        side : str
            Where to start.

        Examples
        --------
        >>> creases = 3
        >>> fold([1], creases=creases)
        [1, 1, 1]
        """
        return sheet * creases


    def iron(sheet, creases=0):
        """Flatten `creases` marks."""
        return sheet[creases:]


    def fold_twice(sheet, **options):
        """Apply :func:`paper.fold` twice.

        Parameters
        ----------
        sheet : list
            The paper.
        side : str
            Where to start. Default is "left".
        """
        return fold(fold(sheet, **options), **options)


    class PaperPress:
        """A PaperPress squeezes sheets.

        Attributes
        ----------
        max_force : int
            How hard it may press.
        """

        def __init__(self):
            self.max_force = 9

        def squeeze(self, sheet):
            """Press one sheet, up to `max_force`."""
            return min(len(sheet), self.max_force)
    '''
GUIDE = """
    Folding with PaperPress
    =======================

    Give ``paper.fold`` its ``creases``. Old paper has creases anyway.
    By default, the ``side`` of ``fold`` is ``"left"``.

    .. code-block:: python

       import paper as pp
       from paper.folds import PaperPress
       from elsewhere import fold as bend

       pp.fold([1], creases=4)
       pp.iron([1], creases=4)
       bend([1], creases=4)
       press = PaperPress()
       press.squeeze([1])
    """


@pytest.fixture
def repo(work):
    work.write("paper/__init__.py", "from paper.folds import PaperPress, fold, iron\n")
    work.write("paper/folds.py", FOLDS)
    work.write("docs/guide.rst", GUIDE)
    work.commit()
    return work


def news(work, *arguments):
    """Give each new finding's rule, and its line as it stands."""
    found = work.findings("--since", "HEAD", *arguments)
    texts = ((work.root / one["path"]).read_text().splitlines() for one in found)
    return [
        (f["rule"], lines[f["line"] - 1].strip()) for f, lines in zip(found, texts, strict=True)
    ]


def outdated(*lines):
    return [("outdated-name", line) for line in lines]


def rename_creases(repo):
    repo.edit("paper/folds.py", "sheet, creases=2", "sheet, pleats=2")
    repo.edit("paper/folds.py", "sheet * creases", "sheet * pleats")


def test_with_no_change_old_findings_are_counted_and_pass(repo):
    index = (repo.root / ".git/index").read_bytes()
    (repo.root / "paper/folds.py").touch()
    done = repo.run("check", "--since", "main")
    assert (done.status, done.out.endswith("0 findings, 1 from before the change\n")) == (0, True)
    assert (repo.root / ".git/index").read_bytes() == index


@pytest.mark.parametrize("cache", [[], ["--no-cache"]])
def test_an_old_finding_stays_old_wherever_it_moves(repo, cache):
    repo.git("mv", "paper/folds.py", "paper/pleats.py")
    repo.edit("paper/__init__.py", "folds", "pleats")
    repo.edit("paper/pleats.py", "def fold(", "\n\n\ndef fold(")
    repo.write("paper/new.py", 'def cut():\n    """Cut the recieved sheet."""\n')
    assert news(repo, *cache) == [
        *outdated("from paper.folds import PaperPress"),
        ("typo", '"""Cut the recieved sheet."""'),
    ]
    repo.run("check", "--since", "HEAD", "--fix")
    assert "from paper.pleats import PaperPress" in (repo.root / "docs/guide.rst").read_text()
    assert "recieved" in (repo.root / "paper/pleats.py").read_text()


def test_the_base_is_where_the_branch_left(repo):
    repo.git("checkout", "-qb", "work")
    repo.edit("paper/folds.py", "Flatten", "Flaten")
    repo.git("commit", "-qam", "Slip")
    repo.git("checkout", "-q", "main")
    repo.edit("paper/folds.py", "recieved", "received")
    repo.git("commit", "-qam", "Mend")
    repo.git("checkout", "-q", "work")
    repo.edit("paper/folds.py", "Flaten", "Flatten the the")
    assert [one["rule"] for one in repo.findings("--since", "main")] == ["grammar"]


def test_a_renamed_parameter_is_followed_and_its_namesakes_are_not(repo):
    rename_creases(repo)
    assert news(repo) == outdated(
        "Give ``paper.fold`` its ``creases``. Old paper has creases anyway.",
        "pp.fold([1], creases=4)",
        '"""Fold a sheet into `creases` parts, so that the creases show.',
        "creases : int",
        ">>> fold([1], creases=creases)",
    )
    first = repo.findings("--since", "HEAD")[0]
    assert (first["subject"], "'pleats'" in first["message"]) == ("creases", True)
    repo.run("check", "--since", "HEAD", "--fix")
    assert len(news(repo)) == 1
    assert repo.run("check", "--since", "HEAD", "--fix", "--unsafe-fixes").status == 0
    changed = repo.git("diff", "--word-diff=porcelain", "docs").decode()
    assert [line for line in changed.splitlines()[4:] if line[0] == "+"] == [
        "+``pleats``.",
        "+pleats=4)",
    ]
    assert ">>> fold([1], pleats=creases)" in (repo.root / "paper/folds.py").read_text()


def test_a_renamed_class_takes_its_title_along(repo):
    for name in ("paper/__init__.py", "paper/folds.py"):
        text = (repo.root / name).read_text().replace("import PaperPress", "import Mangle")
        (repo.root / name).write_text(text.replace("class PaperPress", "class Mangle"))
    assert len(news(repo)) == 4
    repo.run("check", "--since", "HEAD", "--fix")
    guide = (repo.root / "docs/guide.rst").read_text()
    assert ("press = Mangle()" in guide, "with PaperPress" in guide) == (True, True)
    repo.run("check", "--since", "HEAD", "--fix", "--unsafe-fixes")
    assert (
        (repo.root / "docs/guide.rst").read_text().startswith(f"Folding with Mangle\n{'=' * 19}\n")
    )


def test_methods_and_attributes_are_followed(repo):
    repo.edit("paper/folds.py", "self.max_force", "self.limit")
    repo.edit("paper/folds.py", "def squeeze", "def crush")
    assert news(repo) == outdated(
        "press.squeeze([1])", "max_force : int", '"""Press one sheet, up to `max_force`."""'
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("class PaperPress:", "class Mangle:"),
        ("def fold(sheet, creases=2", '@renamed(creases="pleats")\ndef fold(sheet, pleats=2'),
    ],
)
def test_a_name_that_still_works_is_not_outdated(repo, old, new):
    repo.edit("paper/folds.py", old, new)
    with (repo.root / "paper/folds.py").open("a") as file:
        file.write("\nPaperPress = Mangle\n" * ("Mangle" in new))
    assert [row for row in news(repo) if row[0] == "outdated-name"] == []


def test_a_removal_beside_an_addition_is_no_rename(repo):
    repo.edit("paper/folds.py", "sheet, creases=2", "sheet, verbose=False")
    repo.edit("paper/folds.py", "return sheet * creases", "print(verbose)\n    return sheet")
    found = [one for one in repo.findings("--since", "HEAD") if one["rule"] == "outdated-name"]
    assert {(one["message"].endswith("was removed"), one["fixable"]) for one in found} == {
        (True, False)
    }


def test_history_may_tell_of_the_old_name(repo):
    rename_creases(repo)
    repo.write("CHANGELOG.md", "# 2.0\n\n- `paper.fold` has lost `creases`.\n")
    repo.write("README.md", "In `paper.fold`, `creases` is now `pleats`.\n")
    assert {one["path"] for one in repo.findings("--since", "HEAD")} == {
        "docs/guide.rst",
        "paper/folds.py",
    }


def test_a_changed_default_is_sought_in_wrappers_and_pages(repo):
    repo.edit("paper/folds.py", 'side="left"', 'side="right"')
    assert news(repo) == [
        ("wrong-default", 'By default, the ``side`` of ``fold`` is ``"left"``.'),
        ("wrong-default", 'Where to start. Default is "left".'),
    ]


def test_a_registered_operator_and_its_attribute_are_followed(work):
    source = """
        TVM_REGISTER_OP("paper.fold_sheet").describe("Folds by `n_creases`.")
            .add_argument("n_creases", "Tensor", "How many folds.");
        TVM_REGISTER_OP("paper.iron").describe("Undoes paper.fold_sheet.")
            .add_argument("data", "Tensor", "The sheet.");
        """
    work.write("ops.cc", source)
    work.commit()
    work.edit("ops.cc", 'OP("paper.fold_sheet")', 'OP("paper.pleat_sheet")')
    work.edit("ops.cc", 'argument("n_creases"', 'argument("n_pleats"')
    assert [one["subject"] for one in work.findings("--since", "HEAD")] == [
        "n_creases",
        "fold_sheet",
    ]


def test_a_file_that_was_unreadable_excuses_nothing(repo):
    repo.edit("paper/folds.py", "def iron(", "def iron((")
    repo.git("commit", "-qam", "Break")
    assert repo.run("check", "--since", "HEAD").status == 0
    repo.edit("paper/folds.py", "Flatten", "Smooth")
    assert [rule for rule, _ in news(repo)] == ["unreadable"]
    repo.edit("paper/folds.py", "def iron((", "def iron(")
    assert [rule for rule, _ in news(repo)] == ["typo"]


def test_a_baseline_entry_is_not_left_over_for_a_new_finding(repo):
    repo.run("check", "--update-baseline")
    repo.edit("paper/folds.py", "How many folds", "How many recieved folds")
    done = repo.run(
        "check", "--since", "HEAD", "--baseline", "opdoc-baseline.json", "--format=json"
    )
    report = json.loads(done.out)
    assert (len(report["findings"]), report["baselined"], report["fixed"]) == (1, 1, 0)


def test_what_git_cannot_give_is_an_error_with_its_remedy(repo, tmp_path_factory):
    assert "git fetch" in repo.run("check", "--since", "mian").err
    repo.edit("paper/folds.py", "Flatten", "Smooth")
    repo.git("commit", "-qam", "Second")
    source, repo.root = repo.root, tmp_path_factory.mktemp("elsewhere")
    repo.write("ops.py", 'def f():\n    """Do it."""\n')
    done = repo.run("check", "--since", "HEAD")
    assert (done.status, "no git repository" in done.err) == (2, True)
    repo.git("clone", "-q", "--depth=1", source.as_uri(), "clone")
    repo.root /= "clone"
    done = repo.run("check", "--since", "HEAD~1")
    assert (done.status, "--unshallow" in done.err) == (2, True)


def test_before_the_first_commit_all_is_new(work):
    work.write("ops.py", 'def f():\n    """Do the the thing."""\n')
    work.git("init", "-q")
    assert [rule for rule, _ in news(work)] == ["grammar"]


def test_a_build_reports_the_same(repo):
    repo.site(
        ".. automodule:: paper.folds\n   :members:\n\n.. toctree::\n\n   guide\n",
        'opdoc_since = "HEAD"',
    )
    assert repo.build("-W").status == 0
    rename_creases(repo)
    assert repo.build().rules == ["outdated-name"] * 5
    assert repo.build("-D", "opdoc_since=mian").status == 2


def test_a_rename_reaches_the_code_of_notebooks_and_scripts(repo):
    code = "import paper\npaper.fold([1], creases=3)\n"
    cells = [{"cell_type": "code", "source": code.splitlines(True), "outputs": []}]
    notebook = repo.write("docs/tour.ipynb", json.dumps({"cells": cells, "nbformat": 4}, indent=1))
    script = repo.write("examples/tour.py", f'"""Fold a sheet."""\n{code}')
    before = [path.read_text() for path in (notebook, script)]
    rename_creases(repo)
    repo.run("check", "--since", "HEAD", "--fix")
    after = [path.read_text() for path in (notebook, script)]
    assert after == [text.replace("creases", "pleats") for text in before]


def test_what_moved_to_a_base_class_is_not_outdated(work):
    code = '''
        class Base:
            """Hold a sheet."""

        class Press(Base):
            """Squeeze it."""

            def __init__(self, max_force):
                self.top_force = max_force

            def reset_all(self):
                self.top_force = 0

            def run(self):
                """Stay below `max_force` and `top_force`, then call :meth:`reset_all`."""
        '''
    work.write("presses/__init__.py", code)
    work.commit()
    work.edit("presses/__init__.py", 'class Press(Base):\n    """Squeeze it."""\n', "")
    work.edit("presses/__init__.py", "    def run", "class Press(Base):\n    def run")
    assert news(work) == []


def test_a_removed_name_counts_as_code_but_not_as_an_idea(work):
    rest = '''
def pad(sheets):
    """Pad the sheets for an all_gather.

    Then call `all_gather`.
    """
'''
    work.write("presses/__init__.py", "def all_gather(sheets):\n    return sheets\n" + rest)
    work.commit()
    work.write("presses/__init__.py", rest)
    assert news(work) == outdated("Then call `all_gather`.")


@pytest.mark.parametrize(("left", "new"), [("recieved", ["typo"]), ("received", [])])
def test_a_finding_comes_along_from_beyond_the_run_only_if_it_left(repo, left, new):
    repo.edit("paper/folds.py", "recieved paper.", f"{left} paper.")
    repo.edit("paper/folds.py", "Press one sheet", "Press a sheet")
    text = 'def cut():\n    """Cut it.\n\n    The recieved paper.\n    """\n'
    repo.write("paper/new.py", text)
    assert [rule for rule, _ in news(repo, "paper/new.py")] == new


def test_a_glob_on_a_public_name_holds_for_outdated_names(repo):
    repo.write("pyproject.toml", '[tool.opdoc]\ninclude = ["paper.fold"]\npages = false\n')
    rename_creases(repo)
    line = '"""Fold a sheet into `creases` parts, so that the creases show.'
    assert ("outdated-name", line) in news(repo)


@pytest.mark.parametrize("old", ["", ","])
def test_a_default_without_a_word_is_sought_in_its_quotes(work, old):
    work.write("paper/__init__.py", f'def glue(joint="{old}"):\n    """Join the sheets."""\n')
    stale = f'The ``joint`` of ``glue`` is ``"{old}"`` by default.'
    guide = work.write("guide.rst", f"Give ``glue`` a ``joint``, or take the default.\n\n{stale}\n")
    work.commit()
    work.edit("paper/__init__.py", f'"{old}"):', '"and"):')
    assert news(work) == [("wrong-default", stale)]
    work.run("check", "--since", "HEAD", "--fix", "--unsafe-fixes")
    assert guide.read_text().endswith("is ``'and'`` by default.\n")


def test_an_import_that_the_change_broke_is_no_old_finding(repo):
    repo.write("paper/sizes.py", "WIDTH = 2\n")
    repo.write("paper/cuts.py", 'from paper.sizes import WIDTH\ndef cut():\n    """Cut it."""\n')
    repo.commit()
    repo.write("paper/sizes.py", "BREADTH = 2\n")
    found = repo.findings("--import", "paper", "--since", "HEAD")
    assert [(one["rule"], one["op"]) for one in found] == [("unreadable", "paper.cuts")]


def test_a_rule_that_raises_on_a_change_is_named(repo, monkeypatch):
    def fail(*arguments):
        raise ValueError("odd text")

    rename_creases(repo)
    monkeypatch.setattr("sphinxext_opdoc.rules.outdated_name.occurrences", fail)
    workspace = Workspace(Settings(since="HEAD", select=("outdated-name",)))
    report = workspace.check(workspace.walk([repo.root / "docs"]))
    (failure,) = report.findings
    assert "the rule outdated-name raised ValueError" in failure.message


@pytest.mark.parametrize(("body", "stale"), [("return sheet", 1), ("rank = sheet.ndim", 0)])
def test_a_removed_parameter_is_outdated_unless_the_code_still_has_its_name(work, body, stale):
    code = 'def warp({}):\n    """Bend a sheet with `rank` axes."""\n    {}\n'
    work.write("presses/__init__.py", code.format("sheet, rank", "return sheet[rank]"))
    work.commit()
    work.write("presses/__init__.py", code.format("sheet", body))
    assert len(news(work)) == stale
