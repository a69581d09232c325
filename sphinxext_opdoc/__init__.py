"""Keep operator documentation true.

Everything below this module is internal, and may change in any release.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from sphinxext_opdoc.version import __version__

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

    from sphinxext_opdoc.model.finding import Finding

__all__ = ["__version__", "check", "setup"]


def check(obj: object, **settings: object) -> list[Finding]:
    """Check a live function, class or module, with its public members and submodules.

    Parameters
    ----------
    obj : object
        What to check.
    **settings
        Settings that win over those in the ``pyproject.toml`` above its source file.

    Returns
    -------
    list of Finding
        In order of place. Each has the attributes of a finding in the JSON report.
    """
    from sphinxext_opdoc.api import check_object

    return check_object(obj, settings)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension. Sphinx calls this, and only then is Sphinx imported."""
    from sphinxext_opdoc.extension.wiring import connect

    connect(app)
    return {
        "version": __version__,
        "env_version": 24,
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
