"""Tell the pages that an extension writes, which nobody edits."""

from __future__ import annotations

from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinxext_opdoc.extension import autoapi
from sphinxext_opdoc.extension.page_store import PageStore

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
    if gallery := getattr(env.config, "sphinx_gallery_conf", None):
        names.add("sg_execution_times")
        outputs = gallery.get("gallery_dirs", [])
        folders = [*outputs] if isinstance(outputs, (list, tuple)) else [outputs]
        folders.append(gallery.get("backreferences_dir"))
    else:
        folders = []
    folders += [one.get("destination") for one in getattr(env.config, "apidoc_modules", ())]
    folders.append(getattr(env.config, "apidoc_output_dir", None))
    if autoapi.is_loaded(env) and env.config.autoapi_generate_api_docs:
        names.add(f"{env.config.autoapi_root}/index")
    # Output that goes straight into the source folder lies among the written pages.
    homes = {Path(env.srcdir, folder) for folder in folders if folder} - {Path(env.srcdir)}
    return names.union(
        name for name in env.found_docs if not homes.isdisjoint(Path(env.srcdir, name).parents)
    )
