"""What a site adds to reST is no slip, in a build or from the command."""

import pytest

OPS = '''
def own():
    """Flip with :method:`flip`, as in [1]_ and the handbook_, to the |unit|.

    .. notes:: Dry paper cracks.
    """


def slip():
    """Flip, as in [7]_."""
'''
EPILOG = ".. [1] A book.\n.. _handbook: https://example.org\n.. |unit| replace:: inch\n"
SETUP = """
def setup(app):
    from docutils import nodes
    from docutils.parsers.rst.directives.admonitions import Tip

    app.add_directive("notes", Tip)
    app.add_generic_role("method", nodes.literal)
"""
# opdoc prints a slip that docutils reports too only where docutils is silent.
ALOUD = ("-D", "opdoc_select=markup", "-D", "opdoc_hints=1", "-D", "suppress_warnings=docutils")


def found(work):
    findings = work.findings("--select=markup", "--hints", "ops.py")
    return [(finding["op"], finding["severity"]) for finding in findings]


def test_a_build_asks_sphinx_even_of_pages_that_it_does_not_read_again(work):
    work.write("ops.py", OPS)
    work.write("house.py", SETUP.replace('directive("notes"', 'directive_to_domain("py", "notes"'))
    work.write("docs/links.txt", EPILOG)
    conf = 'extensions += ["house"]\nrst_epilog = ".. include:: /links.txt"\n'
    work.site(conf=conf)
    for _ in range(2):
        build = work.build(*ALOUD)
        assert build.warnings == [("ops.py", 9, "markup")]
        assert "HINT" not in build.out
    # The command cannot see into the extension or the included file.
    assert {severity for _, severity in found(work)} == {"hint"}


def test_what_one_page_defines_serves_that_page(work):
    cites = 'def flip():\n    """Flip with :method:`flip`, as in [1]_."""\n'
    work.write("ops.py", cites)
    work.write("more.py", cites.replace(":method:", ""))
    work.site(".. role:: method\n\n.. autofunction:: ops.flip\n\n.. [1] A book.\n")
    work.write("docs/more.rst", ":orphan:\n\n.. autofunction:: more.flip\n")
    for _ in range(2):
        assert work.build(*ALOUD).warnings == [("more.py", 2, "markup")]


def test_a_build_warns_of_what_no_extension_has(work):
    work.write("ops.py", OPS)
    work.site(conf=f"rst_epilog = {EPILOG!r}\ndef setup(app): pass\n")
    assert [line for _, line, _ in work.build(*ALOUD).warnings] == [2, 4, 9]


def test_the_command_reads_what_conf_py_writes_out(work):
    work.write("ops.py", OPS)
    work.site(conf=f"rst_prolog = {EPILOG!r}\n")
    assert found(work) == [("ops.own", "warning")] * 2 + [("ops.slip", "warning")]
    work.site(conf=f"rst_prolog = {EPILOG!r}\n{SETUP}")
    assert found(work) == [("ops.slip", "warning")]


def test_no_directive_or_role_is_renamed(work):
    path = work.write("ops.py", OPS.replace("cracks.", "cracks.\n\n    .. warnings: So does wet."))
    before = path.read_bytes()
    assert work.run("check", "--select=markup", "--fix", "ops.py").status == 1
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("configuration", "lines"),
    [
        ("[restructuredtext parser]\ncharacter_level_inline_markup: yes\n", []),
        ("[general]\ncharacter-level-inline-markup = on\n", []),
        ("[general]\ntab_width: 8\n", [2, 4, 6]),
    ],
)
def test_docutils_conf_may_allow_markup_within_words(work, configuration, lines):
    text = "Count the ``Sheet``s,\n\n    the *ream*s\n\n    and non:func:`flip`."
    work.write("ops.py", f'def flip():\n    """{text}\n    """\n')
    work.site()
    work.write("docs/docutils.conf", configuration)
    assert [line for _, line, _ in work.build(*ALOUD).warnings] == lines
    assert [line for _, line, _ in work.places("--select=markup", "ops.py")] == lines
