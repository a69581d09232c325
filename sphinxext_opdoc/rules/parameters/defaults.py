"""The rule on stated defaults."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from sphinxext_opdoc.analysis.hooks import may_repeat_markers
from sphinxext_opdoc.analysis.pairing import Pair, pair_up
from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.analysis.shifting import shifting_pairs
from sphinxext_opdoc.model.behaviour import Test
from sphinxext_opdoc.model.claims import Cue, StatedDefault
from sphinxext_opdoc.model.docstring import Style
from sphinxext_opdoc.model.dtypes import standard_dtype
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.model.sections import Replacement
from sphinxext_opdoc.model.signature import Parameter, Role
from sphinxext_opdoc.model.values import (
    SENTINEL_STRINGS,
    UNKNOWN,
    evaluate,
    same_value,
    stands_for_nothing,
)
from sphinxext_opdoc.rules.rule import Fault, Flaw

# A string that holds a number, a colour in hexadecimal, or only signs.
_CODE = re.compile(r"\d*\.?\d+|#[\da-fA-F]{3,8}|\W+")


def wrong_default(op: Operator, project: Project) -> Iterator[Fault]:
    '''A stated default differs from the real one.

    Whoever trusts it gets another result, with no error. Values are compared, not spellings,
    so ``1e-3`` is ``0.001``. Nothing is said when the real default is ``None`` or another
    sentinel, behind which the docstring may state the effective one, nor when the statement
    has a condition, or the entry explains the two values as equivalent. A name against a code,
    such as ``"white"`` against ``"#fff"``, is a hint.

    ``--fix`` rewrites only a bare statement, such as "Default is 3.", on which nothing else in
    the entry leans.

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
        return
    pairs, names = pair_up(op).pairs, op.signature.names
    sharing = Counter(pair.entry.span for pair in pairs if len(pair.entry.names) > 1)
    for pair in pairs:
        name, entry, parameter = pair
        if parameter.default and (
            not parameter.default.literal or parameter.default.text == "None"
        ):
            continue  # Nothing that is stated could contradict it.
        if parameter.variadic or not parameter.ordinary or not parameter.default_known:
            continue
        if sharing and sharing[entry.span] > 1:
            continue
        claims = [c for c in op.doc.claims(entry).defaults if op.doc[c.span] not in names]
        firm = [claim for claim in claims if claim.firm and names.isdisjoint(claim.subjects)]
        if not firm or not all(same_value(claim.value, firm[0].value) for claim in firm):
            continue
        claim, written = firm[0], op.doc[firm[0].span]
        said = f"'{name.text}' is said to default to {written}"
        if parameter.default is None:
            if _promises_default(op, pair, claim):
                slip = (op.identity, "optional", entry)
                flaw = Flaw.UNTIDY if may_repeat_markers(op, project) else Flaw.FALSE
                message = f"{said}, but it is required"
                yield Fault(claim.span, message, name.text, slip=slip, flaw=flaw)
            continue
        real = evaluate(parameter.default.text)
        if _is_sentinel(op, parameter, real, claim):
            continue
        if not (entry.type.holds(claim.span.start) or _comparable(claim.value, real)):
            continue
        stated = op.doc.claims(entry)
        if any(_agrees(op.doc[c.span], c.value, real) for c in claims):
            continue
        if any(same_value(value, real) for value in stated.equivalents(claim)):
            continue
        right = [Replacement(c.span, _spelled_like(op, c, parameter.default.text)) for c in firm]
        mendable = len(entry.names) == 1 and _can_replace(claim.value, real)
        repair = tuple(right) if mendable and stated.stand_alone(firm) else ()
        message = f"{said}, but the default is {right[0].new}"
        hint = _may_be_another_notation(claim.value, real)
        yield Fault(claim.span, message, name.text, hint, repair=() if hint else repair)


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
    return claim.labelled and not op.doc.claims(pair.entry).has(Cue.MAPPING)


def _comparable(stated: object, real: object) -> bool:
    """Whether a value in prose is of the real one's kind, and so likely about the same thing."""
    if stated is None or (isinstance(stated, str) and evaluate(stated) is not UNKNOWN):
        return True
    if isinstance(stated, bool) or isinstance(real, bool):
        return isinstance(stated, bool) and isinstance(real, bool)
    return isinstance(stated, str) == isinstance(real, str)


def _agrees(written: str, stated: object, real: object) -> bool:
    if isinstance(real, (tuple, list)) and same_value(evaluate(written), real):
        return True  # "100,200" is a pair as well as a number.
    return same_value(stated, real) or _abbreviates(real, stated)


def _can_replace(stated: object, real: object) -> bool:
    """Whether the real value is of the stated kind. One of another may be a sentinel."""
    if stated is None:
        return not isinstance(real, str)
    if isinstance(stated, str) and not isinstance(real, str):
        stated = evaluate(stated)
    kinds = (bool, (int, float), str, (tuple, list))
    return all(isinstance(stated, kind) == isinstance(real, kind) for kind in kinds)


def _abbreviates(real: object, stated: object) -> bool:
    if not (isinstance(real, str) and isinstance(stated, str) and stated.isalpha()):
        return False
    return stated.lower().startswith(real.lower())


def _is_sentinel(op: Operator, parameter: Parameter, real: object, claim: StatedDefault) -> bool:
    if real is UNKNOWN or real is None or real in ((), [], {}):
        return True
    if isinstance(real, str) and real.lower() in SENTINEL_STRINGS:
        return True
    if isinstance(real, str) and stands_for_nothing(real, claim.value):
        return True
    if isinstance(real, str) and standard_dtype(real) and not standard_dtype(str(claim.value)):
        return True  # The number of an enumeration, perhaps.
    if not op.is_written:
        # Its code is out of sight, and -1 is what such code most often replaces.
        return real == -1 and claim.value != 0
    # "if size == 0: size = 3" puts an effective default behind the real one.
    fallbacks = op.behaviour.use_of(parameter.name).fallbacks
    return any(one.test is not Test.EQUALS or one.operand == repr(real) for one in fallbacks)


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
