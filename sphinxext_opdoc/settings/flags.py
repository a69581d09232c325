"""The settings that the command line can give."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.settings.schema import Settings


class Flags(NamedTuple):
    hints: bool = False
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    warn: Sequence[str] = ()
    baseline: str | None = None
    pages: bool = True
    since: str | None = None

    @classmethod
    def standing_for(cls, settings: Settings) -> Flags:
        """Give the choice of rules that the command would not find in ``pyproject.toml``."""
        names = ("hints", "select", "ignore", "warn", "pages", "since")
        own = (n for n in names if not settings.sources.get(n, "").endswith("pyproject.toml"))
        return cls(**{name: getattr(settings, name) for name in own})

    def applied_to(self, settings: Settings) -> Settings:
        values: dict[str, object] = {"hints": True} if self.hints else {}
        if not self.pages:
            values["pages"] = False
        if self.select:
            values["select"] = ",".join(self.select)
        if self.ignore:
            values["ignore"] = ",".join([*settings.ignore, *self.ignore])
        if self.warn:
            values["warn"] = ",".join([*settings.warn, *self.warn])
        if self.since is not None:
            values["since"] = self.since
        if self.baseline:
            values["baseline"] = self.baseline
        return settings.updated(values, "the command line", Path.cwd())

    def words(self) -> list[str]:
        """Spell them as they are typed."""
        words = ["--hints"] if self.hints else []
        if not self.pages:
            words.append("--no-pages")
        for name in ("select", "ignore", "warn"):
            if rules := getattr(self, name):
                words += [f"--{name}", ",".join(rules)]
        words += ["--since", self.since] if self.since else []
        return [*words, "--baseline", self.baseline] if self.baseline else words
