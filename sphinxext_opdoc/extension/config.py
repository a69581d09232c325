"""Gather the settings of a build from ``pyproject.toml``, ``conf.py`` and ``-D``."""

from __future__ import annotations

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.settings.math_macros import defined_macros
from sphinxext_opdoc.settings.pyproject import from_pyproject
from sphinxext_opdoc.settings.rendering import Rendering
from sphinxext_opdoc.settings.schema import (
    PARSERS,
    Settings,
    unknown_name,
)

_PREFIX = "opdoc_"
_MAY_DEFINE_MACROS = ("math", "imgmath", "katex", "latex", "rst_")


def register(app: Sphinx) -> None:
    # Rules run anew in every build, so no setting needs a page to be read again.
    for name in PARSERS:
        app.add_config_value(_PREFIX + name, None, "")


def conf_file(app: Sphinx) -> Path:
    return (Path(app.confdir or app.srcdir) / "conf.py").resolve()


def read_settings(app: Sphinx, config: Config) -> Settings:
    conf = conf_file(app)
    known = [_PREFIX + name for name in PARSERS]
    settings = from_pyproject(conf.parent)
    overrides = config.overrides
    # Sphinx has no public view of the names in conf.py that nobody registered.
    for source, names in ((str(conf), config._raw_config), ("-D", overrides)):
        values = {}
        for name in names:
            if not name.startswith(_PREFIX) or (name in overrides and source != "-D"):
                continue
            if name not in known:
                raise UsageError(f"{source}: {unknown_name('setting', name, known)}")
            if config[name] is not None:
                values[name.removeprefix(_PREFIX)] = config[name]
        settings = settings.updated(values, source, conf.parent)
    tex = {k: v for k, v in config._raw_config.items() if k.startswith(_MAY_DEFINE_MACROS)}
    rendering = Rendering(
        config.extensions,
        getattr(config, "napoleon_numpy_docstring", True),
        getattr(config, "napoleon_custom_sections", None),
        macros=defined_macros(repr(tex)),
    )
    return rendering.applied_to(settings, "extensions")
