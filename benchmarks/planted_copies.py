"""Plant copied text in any package or C++ registry, and tell which copies name the wrong thing.

opdoc's readers say where the texts stand. Nothing else here comes from opdoc: words are split,
siblings chosen and copies judged by the plain criteria below.
"""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from sphinxext_opdoc.engine.running.units import units_of
from sphinxext_opdoc.engine.workspace import Workspace
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.sections import Topic
from sphinxext_opdoc.model.text import Place, Span
from sphinxext_opdoc.settings.schema import Settings

RULES = ("copy-paste", "contradiction")
KINDS = ("summary", "entry", "result", "word", "neighbour")
WORD = re.compile(r"[1-9][dD](?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
FUNCTION_WORDS = {"the", "and", "for", "from", "with", "into", "all", "not", "are", "has", "per"}
REACH = 10


class Copy(NamedTuple):
    kind: str
    op: object
    donor: object
    place: Place
    old: str
    new: str
    #: Whether it names the wrong operator or parameter.
    misnames: bool


def words(text):
    found = (word.lower() for word in WORD.findall(text))
    kept = (w for w in found if (len(w) > 2 or w[0].isdigit()) and w not in FUNCTION_WORDS)
    return {word.removesuffix("s") for word in kept}


def misnames(old, new, ours, theirs):
    """The text gains a word that only the other name has, and has none that only its own has."""
    ours, theirs = words(ours), words(theirs)
    return bool((words(new) - words(old)) & (theirs - ours)) and not words(new) & (ours - theirs)


def last_name(op):
    return op.name.split(".")[-2 if op.kind is Kind.CONSTRUCTOR else -1]


def texts_of(op):
    """Map (kind, parameter) to the first paragraph there, if that can be moved as it is."""
    doc = op.doc
    spans = {("summary", ""): doc.summary}
    spans |= {("entry", e.names[0].text): e.description for e in doc.parameter_entries if e.names}
    for section in doc.about(Topic.RETURNS):
        if section.entries:
            spans["result", ""] = section.entries[0].description
    texts = {}
    for key, span in spans.items():
        first = re.split(r"\n\s*\n", doc[span])[0].rstrip()
        span = Span(span.start, span.start + len(first))
        if " " in first and not re.search(r'["\\]|\'\'\'|>>>', first) and doc.text.is_written(span):
            texts[key] = (doc.text.place(span), " ".join(first.split()))
    return texts


def nearest_sibling(op, group):
    """Of the definitions around it in its file or class, the one with the most similar name."""
    at, name = group.index(op), last_name(op)
    around = sorted(range(max(0, at - REACH), at + REACH + 1), key=lambda n: abs(n - at))
    others = [group[n] for n in around if n < len(group) and last_name(group[n]) != name]
    return max(
        others, key=lambda one: SequenceMatcher(None, name, last_name(one)).ratio(), default=None
    )


def copies_for(op, sibling, texts):
    ours = last_name(op)
    entries = [(name, *text) for (kind, name), text in texts[op].items() if kind == "entry"]
    for (name, place, old), (above, _, new) in zip(entries[1:], entries, strict=False):
        if old != new:
            yield Copy("neighbour", op, op, place, old, new, misnames(old, new, name, above))
    if sibling is None:
        return
    theirs = last_name(sibling)
    lost, gained = words(ours) - words(theirs), words(theirs) - words(ours)
    for key, (place, old) in texts[op].items():
        versions = {key[0]: texts[sibling].get(key, (None, old))[1]}
        if len(lost) == len(gained) == 1:
            word = next(w.lower() for w in WORD.findall(theirs) if words(w) == gained)
            versions["word"] = with_word_swapped(old, lost, word)
        for kind, new in versions.items():
            if new != old:
                yield Copy(kind, op, sibling, place, old, new, misnames(old, new, ours, theirs))


def with_word_swapped(text, lost, gained):
    def swap(match):
        if words(match[0]) != lost:
            return match[0]
        if match[0].isupper():
            return gained.upper()
        return gained.capitalize() if match[0].istitle() else gained

    return WORD.sub(swap, text)


def choose(operators, rng):
    """Give each operator one copy at most, and leave those that were copied from as they are."""
    texts = {op: texts_of(op) for op in operators}
    shown = Counter(place for found in texts.values() for place, _ in found.values())
    groups = defaultdict(list)
    for op in sorted(operators, key=lambda op: op.place):
        holder = op.name.rpartition(".")[0] if op.kind in (Kind.METHOD, Kind.PROPERTY) else ""
        groups[op.place.path, op.kind, holder].append(op)
    turns = [(op, group) for group in groups.values() for op in group]
    changed, donors = set(), set()
    for op, group in rng.sample(turns, len(turns)):
        if op in donors or rng.random() < 0.5:
            continue
        offered = defaultdict(list)
        for copy in copies_for(op, nearest_sibling(op, group), texts):
            if copy.donor not in changed and shown[copy.place] == 1:
                offered[copy.kind].append(copy)
        if offered:
            copy = rng.choice(offered[rng.choice(sorted(offered))])
            changed.add(op)
            donors.add(copy.donor)
            yield copy


def plant(workspace, copies):
    """Lay the changed files over those on disk, and give the line that each copy ends up on."""
    files, landed = {}, {}
    for copy in sorted(copies, key=lambda copy: copy.place):
        path, line, column, end_line, end_column = copy.place
        if path not in files:
            lines = workspace.sources.lines(path)
            files[path] = (lines, len(lines))
        lines, length = files[path]
        first, last = (n - 1 + len(lines) - length for n in (line, end_line))
        before, after = lines[first][: column - 1], lines[last][end_column - 1 :]
        lines[first : last + 1] = [before + copy.new + after]
        landed[copy] = first + 1
    for path, (lines, _) in files.items():
        workspace.lay_over(Path(path), "\n".join(lines))
    return landed


def read(workspace, tree):
    units = units_of(workspace.walk([tree]), workspace.settings)
    return [op for u in units for op in u.family.link(workspace.sources, u.paths).operators]


def measure_copies(tree, rounds, rng, show_misses):
    workspace = Workspace(Settings(select=RULES))
    faulty = {finding.identity for finding in workspace.check(workspace.walk([tree])).findings}
    written = {op.identity: op for op in read(workspace, tree) if not op.inherited_from}
    operators = [op for identity, op in written.items() if identity not in faulty]
    planted, found = Counter(), Counter()
    for _ in range(rounds):
        workspace = Workspace(Settings(select=RULES))
        landed = plant(workspace, list(choose(operators, rng)))
        report = workspace.check(workspace.walk([tree]))
        warned = {(f.path, f.place.line) for f in report.findings if f.rule in RULES}
        for copy, line in landed.items():
            is_found = (copy.place.path, line) in warned
            for row in (copy.kind, "all"):
                planted[row, copy.misnames] += 1
                found[row, copy.misnames] += is_found
            if show_misses and copy.misnames and not is_found:
                print(f"{copy.kind}: {copy.op.name}, from {last_name(copy.donor)}: {copy.new}")
    print(f"{'':12}{'name the wrong thing':>22}{'the others':>22}")
    for row in (*KINDS, "all"):
        pairs = ((found[row, wrong], planted[row, wrong]) for wrong in (True, False))
        print(f"{row:12}", *(f"{f'{n} of {of}':>14}{n / max(of, 1):7.0%}" for n, of in pairs))
