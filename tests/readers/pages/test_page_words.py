"""Words and markup in reST and Markdown pages. One run judges all the cases."""

import pytest
from conftest import Workspace

TYPO, GRAMMAR, MARKUP = "typo", "grammar", "markup"
# Each page, with the line and rule of all that it draws.
FAULTY = {
    "title.rst": ("Instalation Guide\n=================\n", [(1, TYPO)]),
    "title.md": ("# Advanced Configuraton Options\n", [(1, TYPO)]),
    "label.rst": ("See `the tutoral page <https://a.example/t>`_.\n", [(1, TYPO)]),
    "label.md": ("See [the tutoral page](https://a.example/t).\n", [(1, TYPO)]),
    "role_label.md": ("See {ref}`the tutoral page <start>`.\n", [(1, TYPO)]),
    "numbered.md": ("Steps:\n\n1. Recieve the rows.\n", [(3, TYPO)]),
    "repeated.md": (
        "It is to recieve the rows, and you recieve all of them, and then they recieve more.\n",
        [(1, TYPO)] * 3,
    ),
    "crowded.md": ("# Instalation\n\nWe recieve café rows.\n", [(1, TYPO), (3, TYPO)]),
    "name.md": ("Set `window_lenght` to two.\n", [(1, TYPO)]),
    "nested.rst": (
        ".. tab-set::\n\n   .. tab-item:: One\n\n      .. note:: We recieve it::\n\n"
        "            x = recieved\n\n      It is a array.\n",
        [(5, TYPO), (9, GRAMMAR)],
    ),
    "nested.md": (
        "````{note}\n:class: tip\n\nWe recieve it.\n\n```text\nthe the\n```\n````\n",
        [(4, TYPO)],
    ),
    "colons.md": (":::{tip}\nIt is a array.\n:::\n", [(2, GRAMMAR)]),
    "mkdocs.md": (
        '!!! note "Rows"\n    We recieve it.\n    ```text\n    the the\n    ```\n\n    A array.\n',
        [(2, TYPO), (7, GRAMMAR)],
    ),
    "embedded.md": ("```{eval-rst}\n.. note:: We recieve ``it``.\n```\n", [(2, TYPO)]),
    "table.md": ("| Name | Use |\n|---|---|\n| a | We recieve rows |\n", [(3, TYPO)]),
    "table.rst": ("==== ====\nx    Then we recieve all rows\n==== ====\n", [(2, TYPO)]),
    "after_credits.md": ("## Authors\n\nthe the\n\n## Use\n\nTake a array.\n", [(7, GRAMMAR)]),
    "underline.rst": ("Sorting rows\n=========\n\nText.\n", [(2, MARKUP)]),
    "tiny_underline.rst": ("Sorting rows\n---\n\nText.\n", [(2, MARKUP)]),
    "overline.rst": ("=====\nSorting\n=======\n", [(1, MARKUP)]),
    "list.rst": ("Rows\n====\n\nIt has:\n* one\n* two\n", [(5, MARKUP)]),
    "link.rst": ("See [the guide](https://a.example/g).\n", [(1, MARKUP)]),
    "role.rst": ("Use :func:`~os.path.join` and `~os.path.split`.\n", [(1, MARKUP)]),
    "swapped.md": ("See (the guide)[https://a.example/g].\n", [(1, MARKUP)]),
    "square.md": ("See [the guide][https://a.example/g].\n", [(1, MARKUP)]),
    "twice.md": ("See [the guide]((https://a.example/g)).\n", [(1, MARKUP)]),
    "parted.md": ("See [the guide] (https://a.example/g).\n", [(1, MARKUP)]),
    "open_link.md": ("See [the guide](https://a.example/g for more.\n", [(1, MARKUP)]),
    "rest_link.md": ("See `the guide <https://a.example/g>`_.\n", [(1, MARKUP)]),
    "rest_role.md": ("Use {func}`abs`, {func}`min` or :func:`max`.\n", [(1, MARKUP)]),
    "parted_role.md": ("Use {func} `abs`.\n", [(1, MARKUP)]),
    "heading.md": ("Text.\n\n##Usage\n", [(3, MARKUP)]),
    "tick.md": ("- Call `run first.\n- Call `stop` last.\n", [(1, MARKUP)]),
    "fence.md": ("```text\na\n\nText.\n\n```text\nb\n```\n", [(1, MARKUP)]),
    "formula.md": ("$$\n\\frac{a}{b\n$$\n", [(2, MARKUP)]),
}
SOUND = {
    "bare_link.rst": ":ref:`[Key] <key>`\n   A paper [`<https://a.example/p>`_].\n",
    "compound.md": "The spectra differ. Sum the spectra, as in spectro-imaging of such spectra.\n",
    "ending.md": "Save a tiff image, or a tiff stack. It is written to tif files, as any tiff.\n",
    "letters.md": "- Case 2 - A exporting to C, at the limit.\n",
    "vocabulary.md": "The adress step comes first.\n",  # The package has such a name.
    "own_code.md": "Run the seperate tool.\n\n```sh\nseperate --all\n```\n",
    "address.md": "Get [seperate](https://a.example/seperate) first.\n",
    "command.md": "Run `seperate` on a separate line.\n",
    "initials.md": "**M**edical images, and **S**egmentation of medical images.\n",
    "jinja.rst": ".. list-table::\n\n   * - A\n{% for x in rows %}\n   * - {{ x }}\n{% endfor %}\n",
    "jinja.md": "{% if teh %}Hello {{ usre }}{% endif %}, and {name} too.\n",
    "raw.rst": ".. raw:: html\n\n   <p>the the teh</p>\n",
    "raw.md": '<img alt="a teh"\n  src="x">\n\n<script>\nthe the\n\n    teh\n</script>\n',
    "details.md": "<details>\n```text\nthe the\n\nteh `\n```\n</details>\n",
    "comment.md": "<!--\nthe the\n\n```text\nteh\n```\n-->\n\n% the the\n",
    "columns.rst": "=====  =====\nfloat  float\nis a   array\n=====  =====\n",
    "grid.rst": "+---------------------+\n| It takes ``a and    |\n| b`` as an input     |\n"
    "+---------------------+\n",
    "front.md": "---\ntitle: the the teh\n---\n\nText.\n",
    "badge.md": "[![Covrage](https://a.example/b.svg)](https://a.example/c_(d))\n",
    "encoded.md": f"![x](data:image/png;base64,{'teh+Recieve/' * 500})\n\n{'abc/teh+' * 9}\n",
    "people.rst": "* Francesco Zanolfi wrote it in San Francisco.\n",
    "credits.rst": "Authors\n=======\n\n* wich (2)\n\nOthers\n------\n\n* teh\n",
    "citation.rst": ".. [1] A. Smyth, On teh rows.\n",
    "licence.md": "## License\n\nGranted to to all.\n",
    "pulls.md": "* Fix teh rows by @someone in https://a.example/pull/1\n",
    "pulls.rst": "* `#12 <https://a.example/pull/12>`__: Fix teh rows\n",
    "language.md": "Esta função recebe a imagem e devolve uma cópia para que a análise continue.\n",
    "colon_code.md": ":::{code-block} text\nthe the `\n:::\n\n::: pkg.rows\n\nText.\n",
    "embedded_rest.md": "```{eval-rst}\nSee `it <https://a.example>`_::\n\n   the the\n```\n",
    "joined.rst": "We give you::\n\n   x\n\nyou may keep it as\n\n.. math:: x\n\nas a sum.\n",
    "joined.md": "## How to load the model\nmodel files are as [one](#a) as two.\n",
    "item.rst": "* .. code-block:: text\n\n     the the teh\n",
    "rules.rst": "One\n```\n\nTwo more\n````````\n\nThree\n:::::\n\nFour\n>>>>\n",
    "inset.rst": ".. note:: One\n\n*****\n Six\n*****\n",
    "output.rst": ">>> print('x')\nname\n---\nthe the\n",
    "ticks.md": "Write `` `a` ``, `\\`, `a`s and \\`. It costs $5 or `$HOME`.\n",
    "references.md": "See [rows][pkg.io], x[i][j] and [it][a.org].\n\n[a.org]: https://a.example\n",
    "escaped_maths.md": "$$x^{\\\\prime} \\R$$\n",
}


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    work = Workspace(tmp_path_factory.mktemp("pages").resolve())
    work.write("pyproject.toml", "")
    work.write("ops/__init__.py", "def adress(window_length):\n    return window_length\n")
    for name, text in ({name: case[0] for name, case in FAULTY.items()} | SOUND).items():
        work.write(f"docs/{name}", text)
    return work.places("--select=typo,grammar,markup,unreadable")


@pytest.mark.parametrize("name", [*FAULTY, *SOUND])
def test_a_page_draws_its_slips_and_nothing_else(drawn, name):
    wanted = FAULTY[name][1] if name in FAULTY else []
    assert [(line, rule) for page, line, rule in drawn if page == name] == wanted


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("It follows from algebraic identies.", "'identities'"),
        ("A plot is in otherdocs:ref:`the guide <guide>`.", "is no role"),
    ],
)
def test_a_slip_with_another_reading_is_not_edited(work, text, advice):
    work.write("pyproject.toml", "")
    work.write("guide.rst", f"{text}\n")
    [finding] = work.findings("guide.rst")
    assert advice in finding["message"]
    assert not finding["fixable"]
    assert not finding["unsafely_fixable"]


def test_a_default_role_excuses_a_name_without_one(work):
    work.site(FAULTY["role.rst"][0], conf='default_role = "obj"')
    work.write("pyproject.toml", "")
    assert work.places() == []
    assert work.build().warnings == []
