"""Find the links, images and inclusions of a page that lead to no file of its repository."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from sphinxext_opdoc.docstrings.prose.file_links import FileLink, read_file_links
from sphinxext_opdoc.files.roots import PROJECT_FILES, root_of
from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.readers.pages.packages import site_of

_OWN_ADDRESS = re.compile(
    r"""(?im)^\W*(?:home|repo|source|url|code)[\w ]*["']?\s*[=:]\s*["']?"""
    r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?(?![\w./-])"
)
_SOURCE = re.compile(r"\.(?:md|rst|ipynb|py|txt|png|jpe?g|gif|svg|ya?ml|toml|json|sh|cc|cpp|h)$")
_PAGES = (".md", ".rst", ".ipynb", ".py")
_MANY = 5


def missing_files(path: Path, doc: Docstring, store: Store) -> tuple[Span, ...]:
    links = list(read_file_links(doc))
    root = root_of(path.parent)
    if not links or _is_distributed(path, root, store):
        return ()
    checkout = _Checkout(root, path, store)
    verdicts = [(link, checkout.has(link)) for link in links]
    missing = [link for link, has in verdicts if has is False]
    present = len({link.path for link, has in verdicts if has})
    is_partial = len({link.path for link in missing}) >= max(_MANY, present + 1)
    if is_partial or not (present or any(store.is_file(root / one) for one in PROJECT_FILES)):
        return ()
    return tuple(link.span for link in missing)


def _is_distributed(page: Path, root: Path, store: Store) -> bool:
    """Whether it came in a source distribution or a wheel, which leave files out."""
    packages = [one for one in page.parents if store.is_file(one / "__init__.py")]
    beside = store.names_in(packages[-1].parent) if packages else ()
    return store.is_file(root / "PKG-INFO") or any(one.endswith(".dist-info") for one in beside)


class _Checkout:
    def __init__(self, root: Path, page: Path, store: Store) -> None:
        self._root, self._page, self._store = root, page, store
        docs = (one for one in page.parents if one.name in ("doc", "docs") and root in one.parents)
        self._site = site_of(page, store) or next(docs, None)

    def has(self, link: FileLink) -> bool | None:
        """Give None for a link that need not lead to a file here."""
        targets = [Path(os.path.normpath(one)) for one in self._readings(link)]
        if not targets or not targets[0].is_relative_to(self._root):
            return None
        if any(map(self._exists, targets)):
            return True
        return None if self._may_be_made(targets[0], link) else False

    def _readings(self, link: FileLink) -> Iterator[Path]:
        name, site = unquote(link.path), self._site
        if link.repository:
            texts = (self._store.text(self._root / one) for one in PROJECT_FILES)
            own = {address.lower() for text in texts for address in _OWN_ADDRESS.findall(text)}
            if link.repository.lower() in own:
                yield self._root / name
        elif site and not link.is_read and (link.is_address or not _SOURCE.search(name)):
            return  # It is a label, or an address in the built site.
        elif name.startswith("/"):
            is_file = link.is_read or _SOURCE.search(name)
            yield from (one / name.lstrip("/") for one in (site, self._root) if one and is_file)
        elif link.is_read or "/" in name or "." in name or name.isupper():
            yield self._page.parent / name
            # A page that another includes is read from that one's folder.
            above = (one for one in self._page.parents if site and one.is_relative_to(site))
            yield from (folder / name for folder in above)

    def _exists(self, target: Path) -> bool:
        store = self._store
        return store.exists(target) or store.is_file(target) or bool(store.names_in(target))

    def _may_be_made(self, target: Path, link: FileLink) -> bool:
        """Whether a build, or the checkout of a submodule, may supply it."""
        store, site = self._store, self._site
        first = next(one for one in (target, *target.parents) if self._exists(one.parent))
        if not store.names_in(first.parent):
            return True
        if site and not link.repository and target.is_relative_to(site):
            has_twin = target.suffix in _PAGES and any(
                store.exists(target.with_suffix(suffix)) for suffix in _PAGES
            )
            if first != target or (has_twin and not link.is_read):
                return True
        makers = [folder / ".gitignore" for folder in {self._root, first.parent, site} if folder]
        makers += [site / "conf.py", site / "Makefile"] if site else []
        names = "|".join(map(re.escape, {first.name, f"*{target.suffix or first.name}"}))
        if site and first.parent != site and first.is_relative_to(site):
            names += rf"|{re.escape(first.parent.name)}(?=/\*|/?$)"
        named = re.compile(rf"(?m)(?<![\w.-])(?:{names})(?![\w.-])")
        return any(named.search(store.text(maker)) for maker in makers)
