"""Tell the pages that an extension writes, which nobody edits."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinxext_opdoc.extension import autoapi
from sphinxext_opdoc.extension.page_store import PageStore

_HEADERS = ["GALLERY_HEADER.rst", "GALLERY_HEADER.txt", "README.rst", "README.txt"]
_stubs = PageStore[list[str]]("opdoc_stubs")


def register(app: Sphinx) -> None:
    _stubs.register(app)
    app.connect("doctree-read", _note_stubs)


def _note_stubs(app: Sphinx, doctree: nodes.document) -> None:
    trees = doctree.findall(addnodes.toctree)
    of_summaries = (tree for tree in trees if tree.parent.tagname == "autosummary_toc")
    _stubs(app.env)[app.env.docname] = [n for tree in of_summaries for n in tree["includefiles"]]


def generated_pages(env: BuildEnvironment) -> set[str]:
    names = autoapi.generated_pages(env)
    if getattr(env.config, "autosummary_generate", False):
        names.update(*_stubs(env).values())
    if autoapi.is_loaded(env) and env.config.autoapi_generate_api_docs:
        names.add(f"{env.config.autoapi_root}/index")
    folders = [
        *_of_gallery(env, "gallery_dirs"),
        *_of_gallery(env, "backreferences_dir"),
        *(one.get("destination") for one in getattr(env.config, "apidoc_modules", ())),
        getattr(env.config, "apidoc_output_dir", None),
    ]
    # Output that goes straight into the source folder lies among the written pages.
    homes = {Path(env.srcdir, folder) for folder in folders if folder} - {Path(env.srcdir)}
    inside = (n for n in env.found_docs if not homes.isdisjoint(Path(env.srcdir, n).parents))
    return names.union(inside, ["sg_execution_times"])


def gallery_sources(env: BuildEnvironment) -> Iterator[tuple[str, Path]]:
    """Pair each page of a gallery with the script or the header that it was made from."""
    folders = zip(_of_gallery(env, "examples_dirs"), _of_gallery(env, "gallery_dirs"), strict=False)
    for examples, gallery in folders:
        for docname in sorted(env.found_docs):
            page = Path(env.srcdir, docname)
            if page.is_relative_to(home := Path(env.srcdir, gallery)):
                folder = Path(env.srcdir, examples, page.parent.relative_to(home))
                names = _HEADERS if page.name == "index" else [f"{page.name}.py"]
                found = [folder / name for name in names if (folder / name).is_file()]
                yield from ((docname, path.resolve()) for path in found[:1])


def _of_gallery(env: BuildEnvironment, key: str) -> list[str]:
    value = getattr(env.config, "sphinx_gallery_conf", {}).get(key) or []
    return [*value] if isinstance(value, (list, tuple)) else [value]
