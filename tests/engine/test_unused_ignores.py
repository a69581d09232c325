"""``unused-ignore`` across languages, settings and front ends."""

import pytest

ONLY = "--select=unused-ignore"
CLEAN = 'def negate():  # opdoc: ignore[typo]\n    """Flip each sign."""\n'
SOURCES = {
    "above.py": '# opdoc: ignore[typo]\n@staticmethod\ndef f():\n\t"""Flip a {}."""\n',
    "after.py": 'def f():\n    """Flip 😀 a {}."""  # opdoc: ignore[ typo ]\n',
    "stub.pyi": 'def f(\n    data,  # opdoc: ignore[typo]\n):\n    """Flip a {}."""\n',
    "fast.pyx": 'cpdef int f(int data):  # opdoc: ignore[typo]\n    """Flip a {}."""\n',
    "ops.h": "/**\n * @brief Flips a {}.\n */\n// opdoc: ignore[typo]\nREG_OP(Flip)\n"
    "    .OP_END_FACTORY_REG(Flip)\n",
    "bound.cc": "#include <pybind11/pybind11.h>\nPYBIND11_MODULE(lib, m) {{\n"
    '  m.def("flip", &flip, "Flip a {}.");  // opdoc: ignore[typo]\n}}\n',
}


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_it_points_at_the_name_once_the_fault_is_gone(work, start, newline):
    def found(word):
        for name, text in SOURCES.items():
            (work.root / name).write_text(start + text.format(word), "utf-8", newline=newline)
        return work.findings(ONLY)

    assert found("funciton") == []
    assert {
        f["path"]: SOURCES[f["path"]]
        .format("function")
        .split("\n")[f["line"] - 1][f["column"] - 1 :][:4]
        for f in found("function")
    } == dict.fromkeys(SOURCES, "typo")


def test_it_fails_a_run_only_when_asked(work):
    work.write("ops.py", CLEAN)
    assert work.findings() == []
    assert [work.run("check", flag).status for flag in ("--hints", "--warn=unused-ignore")] == [
        0,
        1,
    ]
    assert work.findings("--hints", "--ignore=unused-ignore") == []
    work.write("pyproject.toml", '[tool.opdoc.per_operator_ignores]\n"ops.*" = ["unused-ignore"]\n')
    assert work.findings("--hints") == []


@pytest.mark.parametrize("stub", ["lib/ops.pyi", "lib-stubs/ops.pyi"])
def test_a_comment_may_serve_a_stub_that_is_not_checked(work, stub):
    work.write("lib/__init__.py", "")
    work.write("lib/ops.py", CLEAN)
    assert work.places(ONLY, "lib/ops.py") == [("ops.py", 1, "unused-ignore")]
    work.write(stub, 'def negate():\n    """Flip what is recieved."""\n')
    assert work.places(ONLY, "lib/ops.py") == work.places("--hints") == []


def test_a_comment_may_serve_what_was_not_read(work):
    work.write(
        "ops.py", "from elsewhere import wrap\n\n@wrap\n" + CLEAN.replace("sign", "%(what)s")
    )
    work.write(
        "total.py",
        '''
        class Total:  # opdoc: ignore[typo]
            """Keep a running total."""

            def __init__(self):
                """Start with nothing recieved."""
        ''',
    )
    work.write("pyproject.toml", '[tool.opdoc]\nexclude = ["*.__init__"]\n')
    assert work.findings(ONLY) == []


def test_a_mistaken_comment_is_reported_once(work):
    work.write("ops.py", CLEAN.replace("[typo]", "[tpyo]") + CLEAN.replace("[typo]", " typo -- x"))
    assert {f["rule"] for f in work.findings("--hints")} == {"unreadable"}


def test_a_build_finds_it_too(work):
    work.write("ops.py", CLEAN)
    work.site(conf="opdoc_warn = ['unused-ignore']")
    assert work.build().warnings == [("ops.py", 1, "unused-ignore")]


def test_a_comment_for_a_rule_on_changes_is_never_called_unused(work):
    work.write("ops.py", CLEAN.replace("typo", "outdated-name"))
    assert work.findings(ONLY) == []
