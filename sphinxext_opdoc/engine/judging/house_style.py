"""Count each habit against the places that could have shown it. See `Habit`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from sphinxext_opdoc.analysis.project import Project
from sphinxext_opdoc.engine.judging.faults import find_faults
from sphinxext_opdoc.engine.judging.fragments import Faults
from sphinxext_opdoc.model.document import Document
from sphinxext_opdoc.model.operator import Operator
from sphinxext_opdoc.rules.rule import Fault, Habit, Rule

#: The fewest uses, and the least share of the places, by whether the form is only ever chosen.
#: Fewer than ten are often one family, copied from a text that had the mistake.
_ENOUGH = {False: (10, 0.8), True: (3, 0.25)}
#: With so many places that do otherwise, a share that is too low is believed.
_EXCEPTIONS = 2

#: Gives, file by file and nearest first, the rest of the package's operators that have a word.
Beyond = Callable[[str], Iterable[Sequence[Document]]]


class HouseStyle:
    """The folder is counted whole, and the rest of the package only until that settles it."""

    def __init__(self, project: Project, found: dict[Document, Faults], beyond: Beyond) -> None:
        self._project, self._found, self._beyond = project, found, beyond
        self._others: dict[tuple[Rule, Document], Faults] = {}
        self._settled: dict[tuple[Habit, str], bool] = {}

    def habit_behind(self, document: Document, rule: Rule, fault: Fault) -> Habit | None:
        # Of the overrides that only inherit a docstring, those of the checked files are known.
        inherits = isinstance(document, Operator) and document.inherited_from
        home = document.place.path if inherits else ""
        for habit in fault.habits:
            if (habit, home) not in self._settled:
                self._settled[habit, home] = self._prevails(habit, rule, home)
            if self._settled[habit, home]:
                return habit
        return None

    def _prevails(self, habit: Habit, rule: Rule, home: str) -> bool:
        fewest, share = _ENOUGH[habit.is_chosen]
        uses = exceptions = 0
        for documents in self._circles(habit, home):
            for document in filter(habit.could_show, filter(rule.judges, documents)):
                count = sum(habit in fault.habits for _, fault in self._faults(document, rule))
                # One text that repeats a mistake makes no habit of it.
                uses += count if habit.is_chosen else bool(count)
                exceptions += not count
            is_usual = uses >= share * (uses + exceptions)
            is_settled = uses >= fewest if is_usual else exceptions >= _EXCEPTIONS
            if is_settled:
                return is_usual
        return False

    def _circles(self, habit: Habit, home: str) -> Iterator[Sequence[Document]]:
        if home:
            yield [op for op in self._project.overrides if op.place.path == home]
            return
        yield self._project.documents
        if not habit.is_chosen:
            yield from self._beyond(habit.word)

    def _faults(self, document: Document, rule: Rule) -> Faults:
        if document in self._found:
            return self._found[document]
        if (rule, document) not in self._others:
            found = find_faults([document], self._project, [rule], [])
            self._others[rule, document] = found[document]
        return self._others[rule, document]
