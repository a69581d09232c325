"""Settings: what each means, and how its value is checked."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sphinxext_opdoc.files.patterns import PathPatterns
from sphinxext_opdoc.model.errors import UsageError
from sphinxext_opdoc.model.ignored import EVERY_RULE
from sphinxext_opdoc.model.markup import Markup
from sphinxext_opdoc.model.sections import CustomSection, Renderer
from sphinxext_opdoc.model.site import Site


@dataclass(frozen=True)
class Settings:
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    hints: bool = False
    #: Whether texts that belong to no operator are checked.
    pages: bool = True
    #: The rules whose hints are warnings.
    warn: tuple[str, ...] = ()
    #: Whether what a package does nearly everywhere draws only hints.
    house_style: bool = True
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    #: None leaves out the usual test and vendored folders.
    exclude_paths: PathPatterns | None = None
    ignore_params: tuple[str, ...] = ()
    #: Globs on operator names, each with the rules that it switches off.
    per_operator_ignores: tuple[tuple[str, tuple[str, ...]], ...] = ()
    words: tuple[str, ...] = ()
    opposites: tuple[tuple[str, ...], ...] = ()
    registries: tuple[Path, ...] = ()
    written_signatures: tuple[str, ...] = ()
    #: None until something says, and then taken for numpydoc.
    renderer: Renderer | None = None
    #: No setting of opdoc's own: it is ``napoleon_custom_sections``.
    custom_sections: tuple[CustomSection, ...] = ()
    #: None tells it from the text.
    markup: Markup | None = None
    math_macros: tuple[str, ...] = ()
    #: No setting of opdoc's own: the macros that ``conf.py`` defines.
    configured_macros: tuple[str, ...] = ()
    #: No setting of opdoc's own: the markup that the Sphinx site adds.
    site: Site = field(default_factory=Site)
    baseline: Path | None = None
    #: A git ref. Only what is new since its merge base with ``HEAD`` is reported.
    since: str = ""
    fail_on_findings: bool = False
    update_baseline: bool = False
    #: Where each setting that is not at its default came from.
    sources: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)

    @property
    def has_globs(self) -> bool:
        """Whether operators' public names matter."""
        return bool(self.include or self.exclude or self.per_operator_ignores)

    @property
    def rules(self) -> frozenset[str]:
        """The rules that are selected and not ignored."""
        return frozenset(self.select or every_rule()).difference(self.ignore)

    def updated(self, values: Mapping[str, object], source: str, base: Path) -> Settings:
        """Check and apply `values`. Relative paths in them start at `base`."""
        changes: dict[str, Any] = {}
        for key, value in values.items():
            name = key.replace("-", "_")
            if name not in PARSERS:
                raise UsageError(f"{source}: {unknown_name('setting', key, PARSERS)}")
            try:
                changes[name] = PARSERS[name](value, base)
            except ValueError as error:
                raise UsageError(f"{source}: {name}: {error}") from None
        return replace(self, **changes, sources={**self.sources, **dict.fromkeys(changes, source)})

    def described(self) -> list[str]:
        """Say which settings are in use, and where each came from."""
        lines = []
        for name, source in self.sources.items():
            value = getattr(self, name)
            value = getattr(value, "patterns", getattr(value, "value", value))
            shown = json.dumps(value, default=str, ensure_ascii=False)
            lines.append(f"{name} = {shown} (from {source})")
        return lines or ["all settings are at their defaults"]


def every_rule() -> frozenset[str]:
    # Importing the rules takes a quarter of a run that the cache answers.
    from sphinxext_opdoc.rules.catalogue import RULES

    return frozenset(RULES)


def unknown_name(what: str, name: str, known: Iterable[str]) -> str:
    choices = sorted(known)
    nearest = get_close_matches(name, choices, n=1, cutoff=0.5)
    advice = f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(choices)}"
    return f"unknown {what} '{name}'; {advice}"


def _strings(value: object, base: Path) -> tuple[str, ...]:
    if isinstance(value, str):  # As -D and flags give it.
        return tuple(part.strip() for part in value.split(",") if part.strip())
    if isinstance(value, (list, tuple, set, frozenset)) and all(isinstance(v, str) for v in value):
        return tuple(value if isinstance(value, (list, tuple)) else sorted(value))
    raise ValueError(f"expected a list of strings, not {value!r}")


def rule_names(value: object, base: Path) -> tuple[str, ...]:
    names = tuple(name.removeprefix("opdoc.") for name in _strings(value, base))
    for name in names:
        if name not in every_rule():
            raise ValueError(unknown_name("rule", name, every_rule()))
    return names


def _word_sets(value: object, base: Path) -> tuple[tuple[str, ...], ...]:
    given = _strings(value, base) if isinstance(value, str) else value  # -D gives "a/b,c/d".
    if isinstance(given, (list, tuple)):
        sets = tuple(_strings(s.split("/") if isinstance(s, str) else s, base) for s in given)
        if all(len(words) > 1 for words in sets):
            return sets
    raise ValueError(
        f"expected lists of two or more words, like [['left', 'right']], not {value!r}"
    )


def _folders(value: object, base: Path) -> tuple[Path, ...]:
    if isinstance(value, (list, tuple)):
        value = [str(item) if isinstance(item, Path) else item for item in value]
    folders = tuple((base / name).resolve() for name in _strings(value, base))
    for folder in folders:
        if not folder.exists():
            raise ValueError(f"there is no folder {folder}")
    return folders


def _packages(value: object, base: Path) -> tuple[str, ...]:
    names = _strings(value, base)
    for name in names:
        if not all(part.isidentifier() for part in name.split(".")):
            raise ValueError(f"expected names to import, like 'tinyops.nn', not {name!r}")
    return names


def _file(value: object, base: Path) -> Path | None:
    if not isinstance(value, (str, Path)):
        raise ValueError(f"expected a path, not {value!r}")
    return (base / value).resolve() if value else None


def _rules_by_glob(value: object, base: Path) -> tuple[tuple[str, tuple[str, ...]], ...]:
    if not isinstance(value, Mapping):
        raise ValueError(f"expected a table of globs and their rules, not {value!r}")
    everything = (EVERY_RULE,)
    return tuple(
        (str(glob), everything if _strings(rules, base) == everything else rule_names(rules, base))
        for glob, rules in value.items()
    )


def _ref(value: object, base: Path) -> str:
    if not isinstance(value, str):
        raise ValueError(f"expected a git ref, like 'origin/main', not {value!r}")
    return value


def _flag(value: object, base: Path) -> bool:
    text = str(value).lower()
    if text not in ("true", "false", "1", "0"):
        raise ValueError(f"expected true or false, not {value!r}")
    return text in ("true", "1")


def _renderer(value: object, base: Path) -> Renderer:
    known = [renderer.value for renderer in Renderer]
    if value not in known:
        raise ValueError(unknown_name("renderer", str(value), known))
    return Renderer(value)


def _markup(value: object, base: Path) -> Markup | None:
    known = ["auto", *(markup.value for markup in Markup)]
    if value not in known:
        raise ValueError(unknown_name("markup", str(value), known))
    return None if value == "auto" else Markup(value)


def _macros(value: object, base: Path) -> tuple[str, ...]:
    return tuple(name.lstrip("\\") for name in _strings(value, base))


PARSERS: dict[str, Callable[[object, Path], object]] = {
    "select": rule_names,
    "ignore": rule_names,
    "hints": _flag,
    "pages": _flag,
    "warn": rule_names,
    "house_style": _flag,
    "include": _strings,
    "exclude": _strings,
    "exclude_paths": lambda value, base: PathPatterns(_strings(value, base), base),
    "ignore_params": _strings,
    "per_operator_ignores": _rules_by_glob,
    "words": _strings,
    "opposites": _word_sets,
    "registries": _folders,
    "written_signatures": _packages,
    "renderer": _renderer,
    "markup": _markup,
    "math_macros": _macros,
    "baseline": _file,
    "since": _ref,
    "fail_on_findings": _flag,
    "update_baseline": _flag,
}
