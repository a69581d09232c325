"""The operators that are judged together, and what rules may know beyond one of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sphinxext_opdoc.model.docstring import Renderer
from sphinxext_opdoc.model.operator import Operator


@dataclass(frozen=True, eq=False)
class Project:
    operators: Sequence[Operator]
    renderer: Renderer = Renderer.NUMPYDOC
