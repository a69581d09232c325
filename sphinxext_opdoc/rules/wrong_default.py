"""The rule on stated defaults."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator

from sphinxext_opdoc.analysis.claims.choices import listed_choices, marked_values
from sphinxext_opdoc.analysis.claims.cues import Cue, has_cue
from sphinxext_opdoc.analysis.claims.defaults import StatedDefault, stated_defaults
from sphinxext_opdoc.analysis.claims.equivalents import equivalents
from sphinxext_opdoc.analysis.claims.replaceable_defaults import stand_alone
from sphinxext_opdoc.analysis.hooks import may_repeat_markers
from sphinxext_opdoc.analysis.names.likeness import is_one_letter_off
from sphinxext_opdoc.analysis.parameters.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.parameters.shifting import shifting_pairs
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.english import dictionary
from sphinxext_opdoc.model.choices import Basis
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.dtypes import sized_dtype, standard_dtype
from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Replacement, unsure
from sphinxext_opdoc.model.signature import Default, Form, Parameter, Role
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.values import (
    SENTINEL_STRINGS,
    UNKNOWN,
    evaluate,
    same_value,
    stands_for_nothing,
)
from sphinxext_opdoc.rules.each_form import each_form_trusting_stubs
from sphinxext_opdoc.rules.rule import Fault, Flaw

# A string that holds a number, a colour in hexadecimal, or only signs.
_CODE = re.compile(r"\d*\.?\d+|#[\da-fA-F]{3,8}|\W+")
#: The statement that is wrong, and what is true.
_Disagreement = tuple[StatedDefault, str] | None
_Witness = Callable[[Operator, Pair, list[StatedDefault], Project], _Disagreement]
_MAY_STAND_FOR_ANOTHER = frozenset({"-1", "0", "''", "()", "'auto'", "'default'"})


@each_form_trusting_stubs
def wrong_default(op: Operator, project: Project) -> Iterator[Fault]:
    '''A stated default differs from the real one.

    Whoever trusts it gets another result, with no error. Values are compared, not spellings, so
    ``1e-3`` is ``0.001``. Where the default is ``None``, the value that the body puts in its place
    counts.

    Bad::

        def normalize(data, eps=1e-8):
            """Scale to unit length.

            Args:
                data: The values.
                eps: Keeps the divisor from zero. Defaults to 1e-6.
            """

    Good::

        def normalize(data, eps=1e-8):
            """Scale to unit length.

            Args:
                data: The values.
                eps: Keeps the divisor from zero. Defaults to 1e-8.
            """
    '''
    if op.signature is None or not op.signature.declared:
        yield from _against_line(op)
        return
    pairs, names = pair_up(op).pairs, op.signature.names
    sharing = Counter(pair.entry.span for pair in pairs if len(pair.entry.names) > 1)
    for pair in pairs:
        name, entry, parameter = pair
        if parameter.variadic or not parameter.ordinary or not parameter.default_known:
            continue
        if sharing and sharing[entry.span] > 1:
            continue
        claims = [c for c in stated_defaults(op.doc, entry) if op.doc[c.span] not in names]
        if not claims:
            continue
        # What follows an entry that is indented into this one is said of that one.
        ends = [span.start for _, span, host in pair_up(op).buried if host == entry]
        claims = [claim for claim in claims if all(claim.span.start < end for end in ends)]
        firm = [claim for claim in claims if claim.firm and names.isdisjoint(claim.subjects)]
        if all(_is_supplied(op, parameter, claim) for claim in firm):
            continue
        if not all(same_value(claim.value, firm[0].value) for claim in firm):
            yield from _named(second_default, op, pair, firm, project)
            continue
        if parameter.default and parameter.default.text == "None":
            yield from _named(other_value_behind_none, op, pair, firm, project)
            yield from _named(none_is_another_case, op, pair, firm, project)
            continue
        if parameter.default and not parameter.default.literal:
            yield from _named(other_dtype, op, pair, firm, project)
            continue
        claim, written = firm[0], op.doc[firm[0].span]
        said = f"'{name.text}' is said to default to {written}"
        if parameter.default is None:
            if _promises_default(op, pair, claim):
                duplicate_key = (op.identity, "optional", entry)
                flaw = Flaw.UNTIDY if may_repeat_markers(op, project) else Flaw.FALSE
                message = f"{said}, but it is required"
                yield Fault(claim.span, message, name.text, duplicate_key=duplicate_key, flaw=flaw)
            continue
        real = evaluate(parameter.default.text)
        if _is_sentinel(op, parameter, real, claim):
            continue
        if not (entry.type.holds(claim.span.start) or _comparable(claim.value, real)):
            continue
        if any(_agrees(op, c, real) for c in claims):
            continue
        if _is_equated(op, pair, claim, real):
            continue
        right = [Replacement(c.span, _spelled_like(op, c, parameter.default.text)) for c in firm]
        fixable = len(entry.names) == 1 and _can_replace(claim.value, real)
        fixable = fixable and not _is_misspelling(real, claim.value)
        reals = (parameter.default, *parameter.other_defaults)
        is_sure = len(reals) == 1 and op.signature.unread is not Reason.UNKNOWN_DECORATOR
        fix = tuple(right) if fixable and is_sure and stand_alone(op.doc, entry, firm) else ()
        # A callee may put the stated value in its place, or the entry may be another parameter's.
        is_replaced = parameter.default.text in _MAY_STAND_FOR_ANOTHER and op.behaviour.calls
        others = (evaluate(one.default.text) for one in op.signature.parameters if one.default)
        if is_replaced or (isinstance(claim.value, str) and claim.value in others):
            fix = unsure(fix)
        truth = " or ".join(_spelled_like(op, claim, one.text) for one in reals)
        message = f"{said}, but the default is {truth}"
        hint = _may_be_another_notation(claim.value, real)
        yield Fault(claim.span, message, name.text, hint, fix=() if hint else fix)


def _against_line(op: Operator) -> Iterator[Fault]:
    """With no code to ask, either the entry or the signature line may be the wrong one."""
    if len(op.doc.signature_lines) != 1 or not (
        op.signature and op.signature.form is Form.DESCRIBED
    ):
        return
    for name, entry, parameter in pair_up(op).pairs:
        shown = evaluate(parameter.default.text) if parameter.default else None
        claims = stated_defaults(op.doc, entry)
        if shown in (None, UNKNOWN) or len(entry.names) > 1 or len(claims) != 1:
            continue
        claim = claims[0]
        is_plain = claim.firm and op.parameter_names.isdisjoint(claim.subjects)
        if not is_plain or _is_sentinel(op, parameter, shown, claim):
            continue
        if _comparable(claim.value, shown) and not _agrees(op, claim, shown):
            said = f"'{name.text}' is said to default to {op.doc[claim.span]}"
            message = f"{said}, but the signature line has {shown!r}"
            yield Fault(
                claim.span, message, name.text, _may_be_another_notation(claim.value, shown)
            )


def _is_supplied(op: Operator, parameter: Parameter, claim: StatedDefault) -> bool:
    """Whether the body, a decorator or another build may make the statement true."""
    stand_ins = op.behaviour.use_of(parameter.name).stand_ins
    return parameter.also_defaulting_to(stand_ins).may_be_given(claim.value)


def _named(
    witness: _Witness, op: Operator, pair: Pair, firm: list[StatedDefault], project: Project
) -> Iterator[Fault]:
    if found := witness(op, pair, firm, project):
        claim, truth = found
        message = f"'{pair.name.text}' is said to default to {op.doc[claim.span]}, but {truth}"
        yield Fault(claim.span, message, pair.name.text, witnesses=(witness.__name__,))


def second_default(
    op: Operator, pair: Pair, firm: list[StatedDefault], project: Project
) -> _Disagreement:
    """Of two plain statements in one entry, one is not the real default."""
    default = pair.parameter.default
    real = evaluate(default.text) if default and default.literal else UNKNOWN
    if real is None:  # One may give None, and the other what stands behind it.
        firm = [claim for claim in firm if claim.value is not None]
        return other_value_behind_none(op, pair, firm, project)
    plain = [one for one in firm if one.labelled or len(one.subjects) <= 1]
    others = op.parameter_names - {pair.name.text}
    for claim in plain if default and len(plain) > 1 else ():
        before = op.doc[Span(pair.name.span.end, claim.span.start)]
        if any(f", {other} (" in before for other in others):
            continue  # One line may head the entries of two parameters.
        if _is_sentinel(op, pair.parameter, real, claim) or not _comparable(claim.value, real):
            continue
        if _may_be_another_notation(claim.value, real):
            continue
        if not (_agrees(op, claim, real) or _is_equated(op, pair, claim, real)):
            return claim, f"the default is {real!r}, and the entry states two"
    return None


def other_value_behind_none(
    op: Operator, pair: Pair, firm: list[StatedDefault], project: Project
) -> _Disagreement:
    """The body puts another value in the place of None."""
    use, stated = op.behaviour.use_of(pair.parameter.name), stated_defaults(op.doc, pair.entry)
    claim = firm[0] if firm else None
    if claim is None or claim.value is None:
        return None
    real = _value_of(op, use.behind_none, project) if use.behind_none else UNKNOWN
    if real is UNKNOWN or real == -1 or _is_sentinel_value(real, claim):
        return None
    if not _comparable(claim.value, real) or _may_be_another_notation(claim.value, real):
        return None
    if any(_agrees(op, one, real) for one in stated):
        return None
    if _is_equated(op, pair, claim, real):
        return None
    return claim, f"the code replaces None with {real!r}"


def none_is_another_case(
    op: Operator, pair: Pair, firm: list[StatedDefault], project: Project
) -> _Disagreement:
    """The entry tells what None does, and apart from that what the stated default does."""
    use, stated = op.behaviour.use_of(pair.parameter.name), stated_defaults(op.doc, pair.entry)
    replaces_none = any(one.operand in ("None", "") for one in use.fallbacks)
    if replaces_none or not op.is_written or any(one.value is None for one in stated):
        return None
    listed = {one for each in listed_choices(op.doc, pair.entry) for one in each.choices}
    marked = marked_values(op.doc, pair.entry)
    told = [one for one in marked if one.value == firm[0].value and one not in listed]
    as_default = sum(one.value == firm[0].value for one in stated)
    if len(told) > as_default and has_cue(op.doc, pair.entry, Cue.NONE_IS_A_CASE):
        return firm[0], "the default is None, which the entry gives another meaning"
    return None


def other_dtype(
    op: Operator, pair: Pair, firm: list[StatedDefault], project: Project
) -> _Disagreement:
    """The default is an element type, such as ``np.float64``, and not the stated one."""
    default = pair.parameter.default
    real = sized_dtype(default.text) if default else None
    stated = [sized_dtype(str(one.value)) for one in stated_defaults(op.doc, pair.entry)]
    if default and real and sized_dtype(str(firm[0].value)) and real not in stated:
        return firm[0], f"the default is {default.text}"
    return None


def _value_of(op: Operator, default: Default, project: Project) -> object:
    if default.literal:
        return evaluate(default.text)
    named = project.api.value_set(project.api.scope_of(op), default.text)
    if named and named.basis is Basis.CONSTANT:
        return named.values[0]
    return sized_dtype(default.text) or UNKNOWN


def _is_equated(op: Operator, pair: Pair, claim: StatedDefault, real: object) -> bool:
    return any(same_value(value, real) for value in equivalents(op.doc, pair.entry, claim))


def _may_be_another_notation(stated: object, real: object) -> bool:
    """Whether a name may stand for a code, as "white" for "#fff", or be its longer form."""
    if not (isinstance(stated, str) and isinstance(real, str)):
        return False
    if stated.lower().startswith(f"{real.lower()} "):
        return True
    return any(
        name.replace(" ", "").isalpha() and _CODE.fullmatch(code)
        for name, code in ((stated, real), (real, stated))
    )


def _promises_default(op: Operator, pair: Pair, claim: StatedDefault) -> bool:
    """Whether the claim is about leaving the argument out, not about a setting or a key."""
    is_setter = op.short_name.rpartition(".")[2].lstrip("_").startswith("set_")
    if is_setter or pair in shifting_pairs(op):
        return False
    if pair.entry.type.holds(claim.span.start) or pair.parameter.role is Role.ATTRIBUTE:
        return True
    annotation = pair.parameter.annotation.lower()
    if "dict" in annotation or "mapping" in annotation:
        return False
    return claim.labelled and not has_cue(op.doc, pair.entry, Cue.MAPPING)


def _comparable(stated: object, real: object) -> bool:
    """Whether a value in prose is of the real one's kind, and so likely about the same thing."""
    if stated is None or (isinstance(stated, str) and evaluate(stated) is not UNKNOWN):
        return True
    if isinstance(stated, bool) or isinstance(real, bool):
        return isinstance(stated, bool) and isinstance(real, bool)
    return isinstance(stated, str) == isinstance(real, str)


def _agrees(op: Operator, claim: StatedDefault, real: object) -> bool:
    if isinstance(real, (tuple, list)) and same_value(evaluate(op.doc[claim.span]), real):
        return True  # "100,200" is a pair as well as a number.
    return same_value(claim.value, real) or _abbreviates(real, claim.value)


def _can_replace(stated: object, real: object) -> bool:
    """Whether the real value is of the stated kind. One of another may be a sentinel."""
    if stated is None:
        return not isinstance(real, str)
    if isinstance(stated, str) and not isinstance(real, str):
        stated = evaluate(stated)
    kinds = (bool, (int, float), str, (tuple, list))
    return all(isinstance(stated, kind) == isinstance(real, kind) for kind in kinds)


def _is_misspelling(real: object, stated: object) -> bool:
    """Whether the typo is in the code, so that the text must not be made to follow it."""
    if not (isinstance(real, str) and isinstance(stated, str) and is_one_letter_off(real, stated)):
        return False
    return dictionary.is_word(stated.lower()) and not dictionary.is_word(real.lower())


def _abbreviates(real: object, stated: object) -> bool:
    if not (isinstance(real, str) and isinstance(stated, str) and stated.isalpha()):
        return False
    return stated.lower().startswith(real.lower())


def _is_sentinel_value(real: object, claim: StatedDefault) -> bool:
    if real is UNKNOWN or real is None or real in ((), [], {}):
        return True
    if isinstance(real, str) and real.lower() in SENTINEL_STRINGS:
        return True
    if isinstance(real, str) and stands_for_nothing(real, claim.value):
        return True
    # Against an element type may stand the number of an enumeration.
    is_dtype = isinstance(real, str) and standard_dtype(real)
    return bool(is_dtype) and not standard_dtype(str(claim.value))


def _is_sentinel(op: Operator, parameter: Parameter, real: object, claim: StatedDefault) -> bool:
    if _is_sentinel_value(real, claim):
        return True
    # Where the code is out of sight, -1 is what it most often replaces.
    is_replaced = not op.is_written and real == -1 and claim.value != 0
    return is_replaced or _is_supplied(op, parameter, claim)


def _spelled_like(op: Operator, claim: StatedDefault, text: str) -> str:
    """Write the real value in the manner of the stated one."""
    written, real = op.doc[claim.span], evaluate(text)
    quote = written[0] if written[:1] in ("'", '"') else ""
    if isinstance(real, bool):
        in_cpp_manner = op.doc.style is Style.REGISTERED and written.islower()
        text = str(real).lower() if in_cpp_manner else str(real)
    elif isinstance(real, int) and isinstance(claim.value, int) and "," in written:
        text = f"{real:,}"
    elif isinstance(real, float):
        text = re.sub(r"e-0(\d)", r"e-\1", text)
    elif isinstance(real, str) and (quote or evaluate(written) is UNKNOWN) and real.isprintable():
        return f"{quote}{real}{quote}" if not quote or quote not in real else text
    keeps_quotes = quote and not isinstance(real, str) and evaluate(written[1:-1]) is not UNKNOWN
    return f"{quote}{text}{quote}" if keeps_quotes else text
