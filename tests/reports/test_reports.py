"""The formats for CI services: GitHub's annotations and SARIF."""

import json

OPS = '''
    def scale(data, factor=2):
        """Scale \N{ROCKET} the intervall.

        Parameters
        ----------
        data : array
            The input.
        data : array
            The input again.
        factor : int, optional
            How much. Default is 3.
        """
        return data * factor
'''
HINTED = '''
    def halve(data) -> float:
        """Halve a number.

        Parameters
        ----------
        data : float
            The input.
        """
        return data / 2
'''


def annotations(work, *arguments):
    done = work.run("check", "--format=github", *arguments)
    assert done.status in (0, 1), done.err
    return done.out.splitlines()


def sarif(work, *arguments):
    done = work.run("check", "--format=sarif", *arguments)
    assert done.status in (0, 1), done.err
    log = json.loads(done.out)
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    return run


def result_of(run, rule):
    (result,) = [result for result in run["results"] if result["ruleId"] == rule]
    return result


def test_github_annotates_each_finding_and_ends_with_the_summary(work):
    work.write("ops.py", OPS)
    typo, duplicate, _, summary = annotations(work, "ops.py")
    place = "file=ops.py,line=2,col=20,endLine=2,endColumn=29"
    assert typo.startswith(f"::warning {place},title=opdoc (typo)::scale: 'intervall'")
    assert duplicate.endswith("%0Aops.py:6: the first entry")
    assert summary.startswith("1 operator checked, 0 skipped, 3 findings")


def test_a_file_name_cannot_start_a_workflow_command(work):
    work.write("lib/a,b%0A\r\n::error::c.py", OPS)
    *commands, _ = annotations(work, "lib")
    assert len(commands) == 3
    name = "lib/a%2Cb%250A%0D%0A%3A%3Aerror%3A%3Ac.py"
    assert all(command.startswith(f"::warning file={name},line=") for command in commands)
    assert commands[1].endswith("%0Alib/a,b%250A%0D%0A::error::c.py:6: the first entry")


def test_hints_are_notices_and_notes(work):
    work.write("ops.py", HINTED)
    arguments = ("ops.py", "--select=missing-returns")
    assert annotations(work, *arguments)[0].startswith("::notice ")
    assert result_of(sarif(work, *arguments), "missing-returns")["level"] == "note"


def test_sarif_explains_rules_and_places_results(work):
    work.write("my ops#é.py", OPS)
    run = sarif(work, "my ops#é.py")
    typo = result_of(run, "typo")
    rule = run["tool"]["driver"]["rules"][typo["ruleIndex"]]
    assert rule["id"] == "typo"
    assert rule["help"]["text"].startswith(rule["shortDescription"]["text"])
    assert run["columnKind"] == "unicodeCodePoints"
    assert typo["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20ops%23%C3%A9.py", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 2, "startColumn": 20, "endLine": 2, "endColumn": 29},
    }
    (first,) = result_of(run, "duplicate-param")["relatedLocations"]
    assert first["physicalLocation"]["region"]["startLine"] == 6


def test_sarif_gives_an_end_to_a_place_that_is_a_point(work):
    work.write("ops.py", "def cut(:\n")
    (location,) = result_of(sarif(work, "ops.py"), "unreadable")["locations"]
    region = location["physicalLocation"]["region"]
    assert (region["endLine"], region["endColumn"]) == (1, region["startColumn"])


def test_sarif_fingerprints_are_distinct_and_survive_moved_lines(work):
    def fingerprints():
        found = [result["partialFingerprints"] for result in sarif(work, "ops.py")["results"]]
        assert all(one["opdoc/v1"] == one["primaryLocationLineHash"] for one in found)
        return [one["opdoc/v1"] for one in found]

    work.write("ops.py", OPS)
    before = fingerprints()
    work.edit("ops.py", "def scale", "import math\n\n\ndef scale")
    assert fingerprints() == before
    assert len(set(before)) == 3


def test_sarif_fixes_make_the_edits_that_the_command_makes(work):
    path = work.write("ops.py", OPS)
    text = path.read_text(encoding="utf-8")
    fixes = [fix for result in sarif(work, "ops.py")["results"] for fix in result.get("fixes", [])]
    assert fixes

    def offset(line, column):
        return sum(map(len, text.splitlines(keepends=True)[: line - 1])) + column - 1

    for fix in reversed(fixes):
        for replacement in fix["artifactChanges"][0]["replacements"]:
            region = replacement["deletedRegion"]
            start = offset(region["startLine"], region["startColumn"])
            end = offset(region["endLine"], region["endColumn"])
            text = text[:start] + replacement["insertedContent"]["text"] + text[end:]
    work.run("check", "--fix", "ops.py")
    assert path.read_text(encoding="utf-8") == text


def test_a_clean_run_reports_no_finding(work):
    work.write("ops.py", HINTED)
    assert annotations(work, "ops.py") == ["1 operator checked, 0 skipped, 0 findings"]
    assert sarif(work, "ops.py")["results"] == []


def test_github_says_when_it_will_not_show_every_annotation(work):
    def lines(count):
        entries = "".join(f"    :param gone{n}: Number {n}.\n" for n in range(count))
        work.write("ops.py", f'def scale():\n    """Scale.\n\n{entries}    """\n')
        return annotations(work, "ops.py", "--select=unknown-param")

    assert len(lines(10)) == 11
    assert lines(11)[11].startswith("GitHub shows only ten annotations of a kind for each step")


def test_sarif_escapes_brackets_only_where_they_would_make_a_link(work):
    work.write(
        "ops.py",
        '''
        def scale(axes=[1, 2], label="[a[0]](1) {b}"):
            """Scale.

            :param axes: Where. Defaults to [0, 1].
            :param label: What to call it. Defaults to "none yet".
            """
        ''',
    )
    results = sarif(work, "ops.py", "--select=wrong-default")["results"]
    plain, link = (result["message"]["text"] for result in results)
    assert "the default is [1, 2]" in plain
    assert r"\[a\[0\]\](1) {{b}}" in link


def test_the_renderer_is_not_brought_up_by_a_name_in_a_message(work):
    work.write("ops.py", 'def to_numpydoc(data):\n    """Apply the funciton."""\n')
    done = work.run("check")
    assert "[typo]" in done.out
    assert "Judged as" not in done.out
