"""A build checks the site's own pages, with what they include."""

import json

import pytest

OPS = 'def negate(data):\n    """Flip each sign."""\n'
API = ".. autofunction:: ops.negate\n"
MYST = ["sphinx.ext.autosummary", "myst_parser", "sphinxext_opdoc"]
README = """
# Ops

It is writen for the repository.

<!-- start -->
Each value is recieved.
<!-- end -->

It is seperate.
"""
NOTEBOOK_PARSER = """
from sphinx.parsers import Parser

class Blank(Parser):
    supported = ("jupyter_notebook",)

    def parse(self, text, document):
        pass

def setup(app):
    app.add_source_suffix(".ipynb", "jupyter_notebook")
    app.add_source_parser(Blank)
"""


@pytest.fixture
def lib(work):
    work.write("pyproject.toml", "")
    work.write("ops/__init__.py", OPS)
    return work


def page(title, text):
    return f":orphan:\n\n{title}\n{'=' * len(title)}\n\n{text}\n"


def entries(work):
    rows = json.loads((work.root / "known.json").read_text())["findings"]
    return sorted((row["op"], row["subject"]) for row in rows)


@pytest.mark.parametrize("arguments", [(), ("-b", "opdoc", "-j", "2")])
def test_unchanged_pages_are_judged_again(lib, arguments):
    lib.site(API, extensions=MYST)
    for name in "abcde":
        lib.write(f"docs/{name}.rst", page(name * 4, "Nothing is amiss."))
    lib.write("docs/guide.rst", page("Guide", "It is recieved by ``ops.extra.shift``."))
    lib.write("docs/notes.md", "---\norphan: true\n---\n# Notes\n\nIt is seperate.\n")
    lib.write("ops/extra.py", "def shift(data):\n    pass\n")
    slips = [("guide.rst", 6, "typo"), ("notes.md", 6, "typo")]
    for _ in range(2):
        build = lib.build("-W", *arguments)
        assert (build.status, build.warnings) == (1, slips)
    lib.edit("ops/extra.py", "shift", "move")
    assert sorted(lib.build(*arguments).warnings) == [("guide.rst", 6, "dead-name"), *slips]
    assert lib.build("-W", "-D", "opdoc_pages=0", *arguments).status == 0


def test_only_the_included_lines_are_reported_and_once(lib):
    lib.write("README.md", README)
    clipped = ":start-after: <!-- start -->\n:end-before: '<!-- end -->'"
    for name in ("one", "two"):
        text = f"---\norphan: true\n---\n# Page\n\n```{{include}} ../README.md\n{clipped}\n```\n"
        lib.write(f"docs/{name}.md", text)
    lib.write("NOTES.txt", "It is recieved.\n\nIt is seperate.\n\n.. include:: /inner.inc\n")
    lib.write("docs/inner.inc", "It is writen twice.\n")
    lib.write("shown.rst", "It is recieved.\n")
    includes = ".. include:: ../NOTES.txt\n   :start-line: 2\n\n"
    includes += (
        ".. include:: ../shown.rst\n   :literal:\n\nWrite::\n\n   .. include:: ../shown.rst\n"
    )
    lib.site(f"{API}\n{includes}", extensions=MYST)
    slips = [("NOTES.txt", 3, "typo"), ("README.md", 6, "typo"), ("inner.inc", 1, "typo")]
    assert lib.build().warnings == lib.build().warnings == slips


def test_the_site_says_which_files_are_pages_and_how_they_are_saved(lib):
    conf = "source_suffix = {'.rst': 'restructuredtext', '.txt': 'markdown'}\n"
    conf += "source_encoding = 'latin-1'\nexclude_patterns = ['drafts']\n"
    lib.site(API, conf + "opdoc_exclude_paths = ['old.rst']", MYST)
    lib.write("docs/guide.txt", "# Guide\n\nSee [the site](https://example.org), recieved.\n")
    (lib.root / "docs/cafe.rst").write_bytes(page("At 20°", "It is seperate.").encode("latin-1"))
    lib.write("docs/.gitignore", "copied.rst\n")
    for name in ("drafts/idea.rst", "old.rst", "copied.rst"):
        lib.write(f"docs/{name}", page("Other", "It is recieved."))
    assert lib.build().warnings == [("cafe.rst", 6, "typo"), ("guide.txt", 3, "typo")]


def test_what_extensions_write_gives_way_to_its_source(lib):
    lib.write("docs/templates/autosummary/base.rst", "Stub\n====\n\nIt is recieved.\n")
    lib.write("examples/GALLERY_HEADER.rst", "Gallery\n=======\n\nIt is seperate.\n")
    lib.write("examples/plot_it.py", '"""\nIt\n==\n\nIt is writen.\n\nMind ``data` here.\n"""\n')
    conf = "templates_path = ['templates']\nsphinx_gallery_conf = {'examples_dirs': '../examples',"
    conf += " 'image_scrapers': (), 'reset_modules': ()}\nautoapi_dirs = ['../ops']"
    extensions = [*MYST, "sphinx_gallery.gen_gallery", "autoapi.extension"]
    lib.site(".. autosummary::\n   :toctree: api\n\n   ops.negate\n", conf, extensions)
    slips = [("GALLERY_HEADER.rst", 4, "typo"), ("plot_it.py", 5, "typo")]
    build = lib.build("-b", "opdoc")
    assert (build.warnings, "opdoc: 3 pages and 1 operator" in build.out) == (slips, True)
    assert lib.build("-b", "opdoc").warnings == [*slips, ("plot_it.py", 7, "markup")]
    assert (lib.root / "docs/api/ops.negate.rst").exists()


def test_a_notebook_is_checked_where_an_extension_renders_it(lib):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": ["It is recieved."]}]
    lib.write("docs/tour.ipynb", json.dumps({"cells": cells, "nbformat": 4}, indent=1))
    lib.site(API)
    assert lib.build().warnings == []
    lib.site(API, NOTEBOOK_PARSER)
    line = lib.line_of("docs/tour.ipynb", "recieved")
    assert lib.build().warnings == [("tour.ipynb", line, "typo")]


def test_a_template_that_the_site_fills_is_no_slip(lib):
    conf = "import jinja2\ndef fill(app, name, text):\n"
    conf += "    text[0] = jinja2.Template(text[0]).render()\n"
    conf += "def setup(app):\n    app.connect('source-read', fill)"
    rows = "{% for name in ['a', 'b'] %}\n- The {{ name }} item,\n  wrapped.\n{% endfor %}\n"
    lib.site(API + "\n" + rows + "\n{{ 'Part' }}\n----\n", conf)
    build = lib.build("-W")
    assert (build.status, build.err) == (0, "")


GONE = """
Use :func:`ops.linked`, and mind ``data` here.

.. autofunction:: ops.rendered

.. autosummary::

   ops.listed

.. code-block:: python

   from ops import imported
"""


def test_what_sphinx_says_is_not_repeated(lib):
    lib.site(API + GONE, extensions=MYST)

    def ours(*arguments):
        lines = (lib.root / "docs/index.rst").read_text().splitlines()
        return [lines[n - 1].split()[-1] for _, n, _ in lib.build("-E", *arguments).warnings]

    assert ours("-n") == ["imported"]
    assert ours() == ours("-n", "-b", "opdoc") == ["here.", "imported"]
    silenced = ours("-n", "-D", "suppress_warnings=docutils,autodoc,autosummary,ref")
    assert silenced[:3] == ["here.", "here.", "ops.rendered"]


def test_what_the_prolog_defines_is_no_slip(lib):
    lib.site(API + "\nSee [Roe20]_ and home_.\n", "rst_epilog = '.. _home: https://example.org'")
    lib.write("docs/works.rst", page("Works", ".. [Roe20] A paper."))
    assert lib.build("-W").status == 0


@pytest.fixture
def installed(work):
    work.write("pyproject.toml", "[tool.opdoc]\nbaseline = 'known.json'\n")
    work.write("known.json", '{"version": 1, "findings": []}')
    work.write(".env/site-packages/ops/__init__.py", OPS + "from ops import _patch\n")
    work.write(".env/site-packages/ops/_patch.py", "import ops\nops.Late = ops.negate\n")
    conf = f"sys.path.insert(0, {str(work.root / '.env/site-packages')!r})"
    work.site(API + "\nUse ``ops.Late``, or ``ops.Gone``.\n", conf)
    return work


def test_an_installed_package_answers_for_names_in_every_build(installed):
    for _ in range(2):
        build = installed.build()
        assert (build.rules, "'ops.Gone'" in build.err) == (["dead-name"], True)


def test_the_build_and_the_command_share_a_baseline(installed):
    work = installed
    work.write("README.rst", "It is recieved.\n\nIt is seperate.\n")
    work.write("docs/part.txt", "It is writen.\n")
    includes = ".. include:: ../README.rst\n   :start-line: 2\n\n.. include:: part.txt\n"
    work.write("docs/more.rst", page("More", includes))
    work.write("docs/spare.rst", page("Spare", "It is recieved."))
    update = ("-D", "opdoc_update_baseline=1")
    work.build(*update)
    work.run("check", "--update-baseline")
    everything = [
        ("README.rst", "recieved"),
        ("README.rst", "seperate"),
        ("docs/index.rst", "ops.Gone"),
        ("docs/part.txt", "writen"),
        ("docs/spare.rst", "recieved"),
    ]
    assert entries(work) == everything
    for done in (work.build("-W"), work.run("check")):
        assert (done.status, "now fixed" in done.out) == (0, False)
    work.build(*update, "-D", "exclude_patterns=spare.rst")
    assert entries(work) == everything
    work.edit("docs/index.rst", "ops.Gone", "ops.negate")
    (work.root / "docs/spare.rst").unlink()
    work.write("docs/part.txt", "It is written.\n")
    work.build(*update)
    assert entries(work) == everything[:2]


def test_only_a_site_that_means_to_render_operators_must(lib):
    lib.site("Write::\n\n   .. automodule:: ops\n")
    assert lib.build("-W").status == 0
    lib.site("It is recieved.\n\n.. automodule:: absent\n")
    assert lib.build().err.count("opdoc checked nothing: autodoc rendered no function") == 1


def test_the_summary_names_a_command_that_fixes_pages(lib):
    lib.write("README.rst", "It is recieved.\n")
    lib.site(API + "\n.. include:: ../README.rst\n")
    for name in ("a", "b", "deep/c", "deep/d"):
        lib.write(f"docs/{name}.rst", page("Page", "It is recieved."))
    assert "5 fixable with opdoc check --fix README.rst docs\n" in lib.build().out
    lib.run("check", "--fix", "README.rst", "docs")
    assert lib.build("-W").status == 0
