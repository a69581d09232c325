"""What a package does nearly everywhere draws hints, and one line that says so."""

import pytest
from in_process import findings


def gauge(name, *entries, parameters="tag, size, wait=1", text="Measure the rain."):
    listed = "".join(f"        {one}: Some value.\n" for one in entries)
    doc = f'    """{text}\n\n    Args:\n{listed}    """\n'
    return f"def {name}({parameters}):\n{doc}    return locals()\n\n\n"


def terse(count, stem="terse"):
    return "".join(gauge(f"{stem}{n}", "size", "wait") for n in range(count))


def complete(count):
    return "".join(gauge(f"full{n}", "tag", "size", "wait") for n in range(count))


def severities(work, capsys, rule, *paths):
    return [f["severity"] for f in findings(work, capsys, "--hints", f"--select={rule}", *paths)]


@pytest.mark.parametrize(
    ("omitting", "others", "expected"),
    [(10, 0, "hint"), (10, 2, "hint"), (9, 0, "warning"), (10, 3, "warning")],
)
def test_a_habit_is_counted_against_its_places(work, capsys, omitting, others, expected):
    work.write("ops.py", terse(omitting) + complete(others))
    assert severities(work, capsys, "undocumented-param") == [expected] * omitting


def test_the_summary_names_the_habit_and_the_way_back(work):
    work.write("ops.py", terse(10))
    line = "house style, so 10 hints: no entry for 'tag'; to be warned instead, set "
    for _ in ("cold", "cached"):
        run = work.run("check")
        assert (run.status, run.out.splitlines()[-1]) == (0, line + "house_style = false")
    assert work.run("check", "--warn=undocumented-param").status == 1
    work.write("pyproject.toml", "[tool.opdoc]\nhouse_style = false\n")
    assert len(work.findings()) == 10
    assert "house style" not in work.run("check").out


def test_a_build_says_the_same(work):
    work.write("ops.py", terse(10))
    work.site()
    build = work.build()
    assert not build.rules
    assert "10 hints: no entry for 'tag'; to be warned instead, set opdoc_house_style" in build.out
    assert len(work.build("-D", "opdoc_house_style=0").warnings) == 10


def test_the_rest_of_the_package_counts_whichever_files_are_named(work):
    work.write("ops/__init__.py", "")
    for n in range(10):
        work.write(f"ops/part{n}/__init__.py", terse(1, f"terse{n}_"))
    assert work.findings("ops") == work.findings("ops/part3/__init__.py") == []
    work.write("ops/part9/__init__.py", "")
    assert len(work.findings("ops/part3/__init__.py")) == 1
    assert len(work.findings("ops")) == 9


def test_another_omission_is_no_part_of_the_habit(work):
    work.write("ops.py", terse(10) + gauge("odd", "size"))
    assert [finding["subject"] for finding in work.findings()] == ["wait"]


def test_false_text_is_never_house_style(work, capsys):
    work.write("ops.py", complete(12).replace("wait: Some value.", "wait: Some value. Default: 5."))
    assert severities(work, capsys, "wrong-default") == ["warning"] * 12


@pytest.mark.parametrize(("repeating", "expected"), [(0, "hint"), (4, "warning")])
def test_overrides_may_list_only_what_they_add(work, capsys, repeating, expected):
    def methods(sources):
        return "".join(f"    {line}\n" for line in "".join(sources).splitlines())

    count = 10 + repeating
    base = (gauge(f"f{n}", "a", f"b{n}", parameters=f"self, a, b{n}") for n in range(count))
    heir = (
        gauge(f"f{n}", "a", *[f"b{n}"] * (n >= 10), "c", parameters=f"self, a, b{n}, c=1")
        for n in range(count)
    )
    work.write("ops.py", f"class Base:\n{methods(base)}class Heir(Base):\n{methods(heir)}")
    assert severities(work, capsys, "undocumented-param") == [expected] * 10


@pytest.mark.parametrize(
    ("rule", "wrong", "right"),
    [
        ("markup", "Modes:\n    - fast\n    - exact", "Modes:\n\n    - fast\n    - exact"),
        ("section-format", "Work.\n    :param x: One.", "Work.\n\n    :param x: One."),
    ],
)
def test_layout_is_counted_where_its_construct_is(work, capsys, rule, wrong, right):
    def write(*texts):
        sources = (f'def f{n}(x):\n    """Do.\n\n    {t}\n    """\n' for n, t in enumerate(texts))
        work.write("ops.py", "".join(sources))

    write(*[wrong] * 10, *["See :func:`len`."] * 20)
    assert severities(work, capsys, rule) == ["hint"] * 10
    write(*[wrong] * 10, *[right] * 10, *["See :func:`len`."] * 20)
    assert severities(work, capsys, rule) == ["warning"] * 10


def test_a_signature_line_is_reported_for_what_others_show(work):
    def source(name, line):
        return f'def {name}(x, log=0, rate=1):\n    """{name}({line})\n\n    Work.\n    """\n'

    work.write("ops.py", source("odd", "x"))
    assert [finding["subject"] for finding in work.findings()] == ["log"]
    work.write(
        "ops.py", source("odd", "x") + "".join(source(f"f{n}", "x, rate=1") for n in range(3))
    )
    assert [finding["subject"] for finding in work.findings()] == ["rate"]


@pytest.mark.parametrize(("count", "expected"), [(3, "hint"), (2, "warning")])
def test_a_few_uses_of_a_chosen_form_show_intent(work, capsys, count, expected):
    doc = "Work.\n\n    Parameters\n    ----------\n    x : int\n        One.\n\n    See the guide."
    work.write("ops.py", "".join(f'def f{n}(x):\n    """{doc}\n    """\n' for n in range(count)))
    assert severities(work, capsys, "section-format") == [expected] * count


def registered(name):
    doc = "/**\n * @brief Measures rain.\n * @par Inputs:\n * @li size: A tensor.\n */\n"
    return f'{doc}REG_OP({name}).INPUT(size, "T").INPUT(tag, "T").OP_END_FACTORY_REG({name})\n'


def test_a_lone_cpp_file_is_told_of_its_share_of_a_habit(work):
    work.write("pyproject.toml", '[tool.opdoc]\nbaseline = "known.json"\n')
    work.write("few.h", registered("First") + registered("Second"))
    work.run("check", "--update-baseline")
    work.write("many.h", "".join(registered(f"Gauge{n}") for n in range(8)))
    summary, remark = work.run("check", "few.h").out.splitlines()
    assert remark.startswith("house style, so 2 hints: no entry for 'tag';")
    assert "now fixed" not in summary
