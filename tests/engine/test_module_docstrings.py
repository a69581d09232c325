"""A module's docstring is a document of its own, from source, under --import and in Sphinx."""

import json

import pytest

MODULE = '''
    """Tools that recieve a a signal, like `ops.gone.fold`.

    >>> from ops import scale
    >>> scale(1, gian=2)

    Call ``scale` next.
    """


    def scale(data, gain=1):
        """Scale it."""
    '''
FOUND = [(1, "typo"), (1, "grammar"), (1, "dead-name"), (4, "broken-example"), (6, "markup")]


@pytest.fixture
def ops(work):
    work.write("ops/__init__.py", MODULE)
    return work


@pytest.mark.parametrize("how", [["ops"], ["--import", "ops"]])
def test_the_rules_of_prose_judge_it(ops, how):
    report = json.loads(ops.run("check", "--format=json", *how).out)
    assert [(one["line"], one["rule"]) for one in report["findings"]] == FOUND
    assert {one["op"] for one in report["findings"]} == {"ops"}
    assert (report["checked"], report["pages"]) == (1, 1)


def test_a_build_judges_what_automodule_shows(ops):
    ops.site()
    built = ops.build()
    assert [(line, rule) for _, line, rule in built.warnings] == FOUND[:4]
    assert "start-string without end-string" in built.err  # docutils has told of the fifth.
    ops.site(".. autofunction:: ops.scale\n")
    assert ops.build("-W").status == 0
    ops.site(conf="opdoc_pages = False")
    assert ops.build().warnings == []


def test_it_can_be_left_out(ops):
    assert ops.run("check", "--no-pages").out == "1 operator checked, 0 skipped, 0 findings\n"
    ops.write("pyproject.toml", '[tool.opdoc]\nper_operator_ignores = { "ops.*" = ["typo"] }')
    ops.edit("ops/__init__.py", '"""Tools', '# opdoc: ignore[grammar, markup]\n"""Tools')
    assert [one["rule"] for one in ops.findings()] == ["dead-name", "broken-example"]


def test_its_baseline_entries_last_until_it_is_seen_to_be_mended(ops):
    def recorded(*flags):
        ops.run("check", "--update-baseline", *flags)
        return len(json.loads((ops.root / "opdoc-baseline.json").read_text())["findings"])

    assert recorded() == recorded("--no-pages") == 5
    ops.write("ops/__init__.py", 'def scale(data):\n    """Scale it."""\n')
    assert (recorded("--no-pages"), recorded()) == (5, 0)


def test_it_is_fixed_unless_the_program_parses_it(work):
    plain = work.write("plain.py", '"""Print the recieved rows."""\n')
    parsed = work.write("tool.py", '"""Print the recieved rows."""\nrun(parse(__doc__))\n')
    work.run("check", "--fix")
    assert ("recieved" in plain.read_text(), "recieved" in parsed.read_text()) == (False, True)
