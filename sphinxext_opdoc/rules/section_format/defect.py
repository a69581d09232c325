"""A mistake in the form of a section, and the renderers that it breaks."""

from __future__ import annotations

from typing import NamedTuple

from sphinxext_opdoc.model.sections import Renderer, Replacement
from sphinxext_opdoc.model.text import Span

#: The renderers that a `Defect` may break.
NEITHER: frozenset[Renderer] = frozenset()
NUMPYDOC = frozenset({Renderer.NUMPYDOC})
NAPOLEON = frozenset({Renderer.NAPOLEON})
BOTH = NUMPYDOC | NAPOLEON


class Defect(NamedTuple):
    span: Span
    subject: str
    problem: str
    remedy: str
    #: The renderers that lose or garble content because of it.
    breaks: frozenset[Renderer]
    fix: tuple[Replacement, ...] = ()
    #: The renderer gives up on the whole docstring.
    fatal: bool = False
    #: It is a matter of the margin, which is only settled once a template is filled.
    of_margin: bool = False
    #: `problem` already says what the renderer does.
    tells_harm: bool = False
    #: Only Sphinx minds it. The tools for other languages, and `help`, show what was meant.
    rest_only: bool = False
    #: It has the marks of NumPy's style and of Google's, and the remedy keeps NumPy's.
    is_hybrid: bool = False
    #: Projects write it on purpose, so it matters only where their renderer is known.
    may_be_meant: bool = False
    #: Names the form, if some projects choose it and set their renderer up for it.
    chosen: str = ""
    #: It is a mistake only if most of these are parameters.
    names: tuple[str, ...] = ()
