"""What the dialects with ``.describe(...)`` and ``.add_argument(...)`` have in common."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from sphinxext_opdoc.docstrings.registered.described import Item, assemble
from sphinxext_opdoc.model.document import Kind, Provenance
from sphinxext_opdoc.model.finding import unreadable
from sphinxext_opdoc.model.omissions import Reason, Skip
from sphinxext_opdoc.model.operator import Operator, Overwriting
from sphinxext_opdoc.model.signature import Parameter, Passing, Role, Signature
from sphinxext_opdoc.model.text import Text
from sphinxext_opdoc.readers.cpp.chains import Call, Chain, is_computed, literal, plain_literal
from sphinxext_opdoc.readers.cpp.dialect import Result
from sphinxext_opdoc.readers.cpp.structs import Structs
from sphinxext_opdoc.readers.cpp.tokens import Token, name_text, spelling
from sphinxext_opdoc.readers.cpp.values import type_of

_DESCRIBE = ("describe", "MXNET_DESCRIBE")


@dataclass
class Draft:
    """All registrations of one name, and what a dialect makes of them."""

    name: str
    chains: list[Chain] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    #: Parameters that it really takes, if they are not just those of `items`.
    parameters: list[Parameter] | None = None
    #: It takes more than could be read.
    open_ended: bool = False
    further_names: frozenset[str] = frozenset()
    #: The registration whose description and place count, if not the fullest.
    main: Chain | None = None

    def calls(self, *names: str) -> list[tuple[Chain, Call]]:
        return [(chain, call) for chain in self.chains for call in chain.named(*names)]

    def add_argument(self, call: Call, role: Role) -> None:
        """Read ``.add_argument("name", "type", "text")``."""
        written = kind.value if (kind := literal(call.argument(1))) else ""
        passing = Passing.VAR_POSITIONAL if written.endswith("[]") else Passing.POSITIONAL
        passing = passing if role is Role.INPUT else Passing.KEYWORD_ONLY
        self.add(call, role, passing, type_of(written), call.argument(2))

    def add(self, call: Call, role: Role, passing: Passing, kind: str, said: list[Token]) -> None:
        """Add the parameter that a call's first argument names."""
        name = plain_literal(call.argument(0))
        if name is None:
            self.open_ended = True
        elif not (call.alternative and any(item.name.value == name.value for item in self.items)):
            parameter = Parameter(name.value, passing, None, kind, role, default_known=False)
            self.items.append(Item(parameter, name, literal(said), is_computed(said)))

    def add_struct(self, structs: Structs, written: Sequence[Token], user: Chain) -> None:
        if written and (struct := structs.find(written[-1].text, user)):
            self.items += struct.items
        else:
            self.open_ended = True


def read_described(
    chains: list[Chain], name_of: Callable[[Chain], str | None], fill: Callable[[Draft], None]
) -> Iterator[Result]:
    """Merge registrations by name, let the dialect `fill` each draft, and build the operators."""
    drafts: dict[str, Draft] = {}
    above: dict[Chain, Draft] = {}
    previous = None
    for chain in chains:
        name = name_of(chain)
        if name is None:
            written = spelling(chain.opener.argument(0))
            if chain.named(*_DESCRIBE, "add_argument"):
                yield unreadable(written or "registration", chain.place, "its name is computed")
            continue
        if previous and previous.chains[-1].origin.file is chain.origin.file:
            above[chain] = previous
        previous = drafts.setdefault(name, Draft(name))
        previous.chains.append(chain)
    # A fault in text that several share is reported for the first: make that the best known.
    for draft in sorted(drafts.values(), key=lambda one: (one.name[:1] == "_", len(one.name))):
        fill(draft)
        yield _operator(draft, above)


def _operator(draft: Draft, above: dict[Chain, Draft]) -> Operator | Skip:
    main = draft.main or max(
        draft.chains, key=lambda c: (len(c.named("add_argument", *_DESCRIBE)), len(c.calls))
    )
    descriptions = [(chain, call) for chain, call in draft.calls(*_DESCRIBE) if call.arguments]
    incomplete = draft.open_ended or any(chain.incomplete for chain in draft.chains)
    if not (descriptions or draft.items):
        reason = Reason.UNREAD_REGISTRATION if incomplete else Reason.NO_DOCSTRING
        return Skip(draft.name, reason, path=main.place.path)
    own = [call for chain, call in descriptions if chain is main] or [c for _, c in descriptions]
    kept = next((call for call in reversed(own) if not call.alternative), own[0] if own else None)
    said = kept.arguments[0] if kept else []
    parameters = draft.parameters or [item.parameter for item in draft.items]
    signature = Signature(
        tuple({(p.role, p.name): p for p in parameters}.values()),
        further_names=draft.further_names,
        unread=Reason.UNREAD_REGISTRATION if incomplete else None,
    )
    doc = assemble(literal(said), is_computed(said), draft.items, _count(draft), main.place)
    aliases = [text.value for _, c in draft.calls("add_alias") if (text := literal(c.argument(0)))]
    return Operator(
        draft.name,
        draft.name,
        Kind.REGISTRATION,
        Provenance.REGISTERED,
        main.place,
        doc,
        (signature,),
        aliases=tuple(aliases),
        ignored_rules=frozenset().union(*(chain.ignored_rules for chain in draft.chains)),
        registered_aliases=tuple(dict.fromkeys([*aliases, draft.name.lstrip("_")])),
        overwritings=tuple(_overwritings(draft, descriptions, kept, above)),
    )


def _count(draft: Draft) -> Text | None:
    """Give the number of inputs that is declared, if it is one plain number."""
    declared = [call.argument(0) for _, call in draft.calls("set_num_inputs")]
    numbers = {spelling(tokens) for tokens in declared}
    if len(numbers) == 1 and re.fullmatch(r"\d{1,9}", min(numbers)):
        return name_text(declared[-1][0])
    return None


def _overwritings(
    draft: Draft,
    descriptions: list[tuple[Chain, Call]],
    kept: Call | None,
    above: dict[Chain, Draft],
) -> Iterator[Overwriting]:
    kept_text = literal(kept.argument(0)) if kept else None
    kept_words = kept_text.value.split() if kept_text else []
    for chain, call in descriptions:
        text = literal(call.argument(0))
        # A wrapper's stock text is there to be replaced, and an #else holds a twin.
        written_here = (
            call.name.file is chain.origin.file and call.name.offset > chain.origin.offset
        )
        if not (kept and text and kept_text and written_here) or call.alternative:
            continue
        if call is not kept and text.value.split() != kept_words:
            other = above.get(chain)
            is_bare = other is not None and other is not draft and not other.calls(*_DESCRIBE)
            neighbour = other.name if other and is_bare else ""
            yield Overwriting(call.name.place, kept.name.place, neighbour)
