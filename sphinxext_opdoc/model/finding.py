"""A fault, ready to be reported."""

from __future__ import annotations

from typing import Literal, NamedTuple

from sphinxext_opdoc.model.signature import Parameter
from sphinxext_opdoc.model.text import Place

UNREADABLE = "unreadable"
OUTDATED_NAME = "outdated-name"


class Related(NamedTuple):
    """Another place that bears on a finding, such as the original of a copy."""

    place: Place
    message: str


class Edit(NamedTuple):
    """Replace `old`, which stands at `place`, with new text or with what another place holds."""

    place: Place
    old: str
    new: str | Place


class Finding(NamedTuple):
    """One mistake, at the place to edit."""

    rule: str
    severity: Literal["warning", "hint"]
    op: str
    subject: str
    place: Place
    message: str
    related: tuple[Related, ...] = ()
    identity: str = ""
    fix: tuple[Edit, ...] = ()
    #: The text has no source of its own, so only a live object shows it.
    generated: bool = False
    #: The names of the witnesses that decided it.
    witnesses: tuple[str, ...] = ()
    #: For a copy, the names of the operator and the parameter that the text was written for.
    written_for: tuple[str, ...] = ()
    #: The real parameters, where the mistake cannot be seen without them.
    parameters: tuple[Parameter, ...] = ()
    #: Its `fix` is only likely, and wants a glance.
    unsafe: bool = False
    #: What the message calls `op`.
    short_name: str = ""
    #: Why it could not be checked, if it is unreadable.
    cause: str = ""
    #: In place of a `fix`, likely edits between which only the user can choose.
    choices: tuple[tuple[Edit, ...], ...] = ()

    @property
    def edits(self) -> list[Finding]:
        """Give it once for each edit that comes into question, with that as its `fix`."""
        rivals = [self._replace(fix=one, unsafe=True, choices=()) for one in self.choices]
        return [self] if self.fix else rivals

    @property
    def fixable(self) -> bool:
        return bool(self.fix) and not self.unsafe

    @property
    def unsafely_fixable(self) -> bool:
        return bool(self.fix) and self.unsafe

    @property
    def path(self) -> str:
        return self.place.path

    @property
    def line(self) -> int:
        return self.place.line

    @property
    def column(self) -> int:
        return self.place.column

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}: {self.message} [{self.rule}]"


def unreadable(name: str, place: Place, cause: str) -> Finding:
    """Make the finding for something that could not be checked."""
    cause = " ".join(cause.split())
    message = f"{name}: not checked: {cause}"
    return Finding(UNREADABLE, "warning", name, "", place, message, identity=name, cause=cause)


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")
