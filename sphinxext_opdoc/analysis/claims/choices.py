"""Find the values that an entry lists, in a row or as bullets, and those that prose names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sphinxext_opdoc.analysis.claims.defaults import SENTENCE_END
from sphinxext_opdoc.model.docstring import Docstring
from sphinxext_opdoc.model.sections import Entry
from sphinxext_opdoc.model.text import Span
from sphinxext_opdoc.model.values import UNKNOWN, evaluate

_TEXT = r"[^\s'\"`“”‘’,](?:[^'\"`“”‘’\n,]{0,38}[^\s'\"`“”‘’,])?"
_MARKED = (
    rf"(?:(?::\w+:)?`{{1,2}}|\*\*)?(?<!\w)['\"“‘](?P<quoted>{_TEXT})['\"”’](?!\w)(?:`{{1,2}}|\*\*)?"
    r"|(?::obj:)?(?<![:\w])`{1,2}(?P<code>[\w.+-]{1,40})`{1,2}(?![_\w])"
)
# A look at the first character clears most offsets at once.
_MARKS = ":`*'\"“‘"
_MARKED_VALUE = re.compile(rf"(?=[{_MARKS}])(?:{_MARKED})")
_ITEM = re.compile(
    rf"(?=[{_MARKS}A-Z\d-])(?:{_MARKED}"
    r"|(?<![\w.-])(?P<bare>None|True|False|-?\d+|[A-Z][A-Z\d_]+)(?![\w-]|\.\d))"
)
_ANY_ITEM = re.compile(rf"{_MARKED}|(?<![\w.-])(?!or\b|and\b)(?P<bare>-?\w[\w-]*)(?![\w-]|\.\w)")
_GLOSS = r"(?:\s*(?:\([^()]{0,120}\)|\[default\]))?"
_BETWEEN = re.compile(rf"{_GLOSS}\s*(?:[,，]?\s*(?P<last>or|and)\s|[,，|/、])\s*")
_BETWEEN_SIGN = re.compile(r",|，|\||/|、|or\s|and\s")
_BRACES = re.compile(r"\{[^{}:]{1,600}\}")
_WORDS_AFTER_CUE = re.compile(
    r"\b(?:[Oo]ne of|[Ee]ither):?\s+(?P<words>\w+(?:,\s+\w+){0,20},?\s+(?:or|and)\s+\w+)(?=\.|\s*$)"
)
_ANNOUNCES = re.compile(
    r"(?:\b(?:one\s+of|either|(?:must|can|could|may|should|has\s+to)\s+be(?:\s+(?:in|set\s+to))?"
    r"|(?:choose|chosen|select|selected)\s+(?:from|between|among)|accepts|supports?"
    r"|(?:options|choices)(?:\s+(?:are|is))?"
    r"|(?:supported|valid|available|allowed|possible|accepted|acceptable|permitted)"
    r"(?:\s+[\w-]+){0,3})(?:\s+the\s+following(?:\s+\w+)?|\s+these)?|\A)[\s:`{\[(]*\Z",
    re.IGNORECASE,
)
_SAMPLES = re.compile(
    r"\be\.?g\b|\bsuch\s+as|\bexamples?\b|\binstance\b|\binclud|\blike\b|\betc\b|\.\.\.|…"
    r"|\b(?:common|typical|usual)|\bothers?\b|\bso\s+on\b|\balso\b|\baddition",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"^\s*(?:for|with|only|default\w*)\b|\b(?:when|unless|not|except)\b"
    r"|\bif\b(?!\s+(?:an?\s+)?(?:str|given|specified|provided|set\b))",
    re.IGNORECASE,
)
_DENIED = re.compile(
    r"\bnot\s+(?:yet|(?:\w+\s+)?(?:available|supported|implemented|allowed|accepted|valid))"
    r"|\b(?:unsupported|no\s+longer|removed|deprecated|reserved)\b|\ban\s+error\b",
    re.IGNORECASE,
)
_GOES_ON = re.compile(rf"{_GLOSS}[`\]}})]*{_GLOSS}\s*(?:,\s*(?!optional|default)|or\b|and\b|\|)")
_ENDS = re.compile(rf"{_GLOSS}[`\]}})]*{_GLOSS}[ \t]*(?:[.;,\n]|\Z)")
_FREE_TEXT = re.compile(r"\bor\s+(?:an?\s+)?str(?:ing)?\b|\bstr(?:ing)?\s+or\b|\|\s*str\b")
_SEVERAL = re.compile(r"list|tuple|sequence|iterable|array|dict", re.IGNORECASE)
_MAPPING = re.compile(r"\b(?:dict|mapping)", re.IGNORECASE)
_KEYS = re.compile(
    r"\bkey(?:s|ed)\b|\b(?:each|every|whose|its)\s+key\b"
    r"|\b(?:dict(?:ionary)?|mapping)(?:\[|'s\b|\s+(?:with|whose|from|of|that|which|map\w*|values)\b)",
    re.IGNORECASE,
)
_ITEMS = re.compile(
    r"\b(?:whose|each|its)\s+(?:values?|items?|elements?|entr(?:y|ies))\b|\b(?:items|elements)\b",
    re.IGNORECASE,
)
_TURNS_TO_WHOLE = re.compile(
    r"(?:\bor|\bif|;|\|)\s+(?:an?\s+|the\s+)?(?:str(?:ing)?|word|name|one\s+of|Literal)|\bor$",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?P<indent>[ \t]*)(?:[-*+] +(?:[Ii]f )?|(?=['\"`][^\n:]{1,44} ?:))", re.M)
_LABEL_ENDS = re.compile(rf"{_GLOSS}\s*(?::|--?\s)")
# A line that opens another list, or ends as code does.
_SECOND_LIST = re.compile(r":\s*\n\s*[-*+] |[{}\]],?\n|\n\s*\n\s*[A-Z]")
_HISTORY = re.compile(r"\.\.\s+(?:version|deprecated)|>>>")
_SET_TO = re.compile(
    rf"(?:==?\s*|is\s+(?:not\s+)?(?:(?:set|equal)\s+to\s+)?)(?=[:`'\"“‘])(?:{_MARKED})"
)
_NAME_BEFORE = re.compile(r"(?<![\w.])(\w+)(?:[`'\"]*\s+|[`'\"]*(?==))(?=[=i]\Z)")
# As in "lin(ear)" and "top<k>", which stand for several values.
_PATTERN = re.compile(r"\w[(\[<{][^)\]>}]+[)\]>}]")
_WORD = re.compile(r"\w+")
_REACH = 160
# Each branch opens with a literal, which lets the search skip ahead.
_SIGN_OF_VALUES = re.compile(
    r"'|\"|`|“|‘|\{|ne of|ither|or (?:(?<=[A-Z]{2} or )|(?<=[A-Z]{2}, or ))"
)


class StatedChoice(NamedTuple):
    span: Span
    value: object
    #: It has quotes, so it is surely a value, and no name or type.
    quoted: bool


class ChoiceList(NamedTuple):
    choices: tuple[StatedChoice, ...]
    #: It stands as the type, or follows words such as "one of".
    announced: bool
    #: Nothing suggests that there are more.
    closed: bool
    #: Its values are alternatives, so that none can rightly come twice.
    distinct: bool
    #: Words before it in its sentence. If one is a parameter, it may be about that one.
    subjects: frozenset[str] = frozenset()
    #: It is written as a set.
    braced: bool = False

    @property
    def span(self) -> Span:
        return Span(self.choices[0].span.start, self.choices[-1].span.end)


def listed_choices(doc: Docstring, entry: Entry) -> tuple[ChoiceList, ...]:
    text = doc.text.value
    if not _SIGN_OF_VALUES.search(text, *entry.span):
        return ()
    described = _present(text, entry.description)
    found = [
        _row(text, entry, part, run)
        for part in (entry.type, described)
        if _BETWEEN_SIGN.search(text, *part)
        for run in _rows(text, part)
    ]
    lists = (*filter(None, found), *_bullets(text, described))
    own = (one for one in lists if not _is_of_contents(text, entry, one))
    return tuple(filter(None, map(_without_patterns, own)))


def _is_of_contents(text: str, entry: Entry, listed: ChoiceList) -> bool:
    """Whether it gives what a dict or a list holds, which is not what the parameter may be."""
    start = listed.span.start
    part = entry.type if entry.type.holds(start) else entry.description
    before = text[max(part.start, start - _REACH) : start].rstrip(" \n.-*+'\"`")
    subject = _TURNS_TO_WHOLE.split(SENTENCE_END.split(before)[-1])[-1]
    if _KEYS.search(subject):
        is_named_so = any("key" in name.text.lower() for name in entry.names)
        return not is_named_so or bool(_MAPPING.search(text, *entry.span))
    # Where it is only ever a list, what the code allows is likewise said of its items.
    return bool(_ITEMS.search(subject) and _FREE_TEXT.search(text, *entry.span))


def _without_patterns(listed: ChoiceList) -> ChoiceList | None:
    plain = tuple(one for one in listed.choices if not _PATTERN.search(str(one.value)))
    if plain == listed.choices:
        return listed
    return listed._replace(choices=plain, closed=False) if plain else None


def marked_values(doc: Docstring, entry: Entry) -> tuple[StatedChoice, ...]:
    """Give all that stands in quotes or backticks, and may be a value."""
    text = doc.text.value
    if not _SIGN_OF_VALUES.search(text, *entry.span):
        return ()
    parts = (entry.type, _present(text, entry.description))
    return tuple(_choice(one) for part in parts for one in _MARKED_VALUE.finditer(text, *part))


def speaks_of(doc: Docstring, entry: Entry, value: str) -> bool:
    """Whether it has the value in any spelling, or the rest of the docstring quotes it."""
    marked = re.search(rf"""['"`]{re.escape(value)}['"`]""", doc.text.value, re.IGNORECASE)
    spelled = r"[-_ ]?".join(map(re.escape, re.split(r"[-_ ]", value)))
    return bool(marked or re.search(rf"(?<!\w){spelled}(?!\w)", doc[entry.span], re.IGNORECASE))


def assigned_values(doc: Docstring) -> dict[str, list[StatedChoice]]:
    """Give the values that the text gives each name: ``mode="wrap"``, "`mode` is `wrap`"."""
    text = doc.text.value
    found: dict[str, list[StatedChoice]] = {}
    for match in _SET_TO.finditer(text):
        line = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        name = _NAME_BEFORE.search(text, max(0, match.start() - 60), match.start() + 1)
        if name and not line.lstrip().startswith((">>>", "...")):  # That may call anything.
            found.setdefault(name[1], []).append(_choice(match))
    return found


def _present(text: str, span: Span) -> Span:
    history = _HISTORY.search(text, *span)
    return Span(span.start, history.start()) if history else span


def _choice(match: re.Match[str]) -> StatedChoice:
    kind = next(kind for kind in ("quoted", "code", "bare") if match[kind] is not None)
    value = UNKNOWN if kind == "quoted" else evaluate(match[kind])
    if value is UNKNOWN or (match[kind].islower() and match[kind].isalpha()):
        value = match[kind]
    return StatedChoice(Span(*match.span(kind)), value, kind == "quoted")


def _rows(text: str, part: Span) -> Iterator[list[re.Match[str]]]:
    """Give each run of two values or more. Plain words count only where nothing else can stand."""
    plain = [Span(*one.span()) for one in _BRACES.finditer(text, *part)]
    plain += [Span(*one.span("words")) for one in _WORDS_AFTER_CUE.finditer(text, *part)]

    def item_at(at: int) -> re.Match[str] | None:
        return (_ANY_ITEM if any(s.holds(at) for s in plain) else _ITEM).match(text, at, part.end)

    at = part.start
    while first := (_ANY_ITEM if plain else _ITEM).search(text, at, part.end):
        run, at = list(filter(None, [item_at(first.start())])), first.end()
        is_ended = False
        while run and (gap := _BETWEEN.match(text, at, part.end)) and (one := item_at(gap.end())):
            if is_ended and not gap["last"] and any(one[0] == old[0] for old in run):
                break  # As in: "a" or "b", "b" being the default.
            is_ended = gap["last"] == "or"
            run.append(one)
            at = one.end()
        if len(run) > 1:
            yield run


def _row(text: str, entry: Entry, part: Span, run: list[re.Match[str]]) -> ChoiceList | None:
    start, end = run[0].start(), run[-1].end()
    before = text[max(part.start, start - _REACH) : start]
    lead = SENTENCE_END.split(before.replace("e.g.", "eg"))[-1]
    rest = re.split(r"(?<!\.)\.(?:\s|$)|\n\s*\n", text[end : min(part.end, end + _REACH)])[0]
    in_type, kind = part == entry.type, text[entry.type.start : entry.type.end]
    sampled = bool(_SAMPLES.search(lead) or _SAMPLES.search(rest))
    ends = bool(_ENDS.match(text, end, part.end))
    if in_type:
        announced = "default" not in lead.lower() and not lead.rstrip().endswith(("(", "="))
        closed = not (_FREE_TEXT.search(kind) or "'" in lead or "'" in rest.partition("default")[0])
    else:
        cue = _ANNOUNCES.search(lead)
        is_opening = len(lead) == len(before) and ends
        announced = bool(cue and (cue[0].strip(" \n:`{[(") or is_opening))
        announced = announced and not _CONDITION.search(lead)
        closed = ends and not _GOES_ON.match(text, end, part.end)
    is_conjunction = len(run) == 2 and "and" in text[run[0].end() : run[1].start()]
    if not announced and (is_conjunction or _DENIED.search(f"{lead} {rest}")):
        return None
    apart = all(one[0].endswith("`") for one in run) or lead.rstrip().endswith("{")
    is_sequence = lead.rstrip("` ").endswith(("(", "[")) and (_SEVERAL.search(kind) or not apart)
    is_sequence = is_sequence or "respectively" in rest
    distinct = not sampled and (not is_sequence or (announced and not _SEVERAL.search(kind)))
    return ChoiceList(
        tuple(map(_choice, run)),
        announced and not sampled,
        announced and closed and not sampled,
        distinct and (announced or apart),
        frozenset(() if in_type else _WORD.findall(lead)),
        lead.rstrip("` ").endswith("{"),
    )


def _bullets(text: str, part: Span) -> Iterator[ChoiceList]:
    line = text.rfind("\n", 0, part.start) + 1
    start = line if text[line : part.start].isspace() else part.start
    bullets = list(_BULLET.finditer(text, start, part.end))
    if len(bullets) <= 1:
        return
    outer = [one for one in bullets if one["indent"] == bullets[0]["indent"]]
    choices, labelled, whole = [], True, True
    for bullet in outer:
        if _DENIED.search(text[bullet.end() : part.end].partition("\n")[0][:_REACH]):
            continue
        item = _MARKED_VALUE.match(text, bullet.end(), part.end)
        whole = whole and bool(item or text.startswith("None", bullet.end()))
        while item:
            choices.append(_choice(item))
            gap = _BETWEEN.match(text, item.end(), part.end)
            labelled = labelled and bool(_LABEL_ENDS.match(text, item.end()))
            item = _MARKED_VALUE.match(text, gap.end(), part.end) if gap else None
    if len(choices) > 1:
        before = text[max(part.start, outer[0].start() - _REACH) : outer[0].start()].rstrip(" \n.")
        lead = SENTENCE_END.split(before)[-1]
        announced = bool(lead and _ANNOUNCES.search(lead)) and not _SAMPLES.search(lead)
        is_one_list = not _SECOND_LIST.search(text, outer[0].end(), outer[-1].end())
        yield ChoiceList(
            tuple(choices),
            announced,
            announced and whole,
            labelled and is_one_list and whole,
            frozenset(_WORD.findall(lead)),
        )
