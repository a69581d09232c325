"""However a list of values is written, the same values are read."""

import random

import pytest

from sphinxext_opdoc.analysis.claims.choices import listed_choices
from sphinxext_opdoc.docstrings.python import parse_docstring
from sphinxext_opdoc.model.text import Place, Text

MARKS = ['"{}"', "'{}'", "``{}``", '``"{}"``', ':obj:`"{}"`', "“{}”"]
FRAMES = ["One of {}.", "The manner. Must be {}.", "Supported modes are [{}].", "{}."]
VALUES = ["edge", "l2", "two-sided", "channels_last", "RGB"]


def test_any_spelling_gives_the_same_closed_list():
    chance = random.Random(0)
    for _ in range(200):
        values = chance.sample(VALUES, chance.randint(2, 5))
        *first, last = map(chance.choice(MARKS).format, values)
        row = chance.choice([", ", ",\n        ", " | "]).join(first)
        said = chance.choice(FRAMES).format(row + chance.choice([" or ", ", or ", ", "]) + last)
        text = Text.at(f"Pad.\n\nArgs:\n    mode: {said}\n", Place("pad.py", 1))
        doc = parse_docstring(text, template=False)
        (listed,) = listed_choices(doc, doc.sections[0].entries[0])
        assert [doc[one.span] for one in listed.choices] == values, said
        assert listed.closed, said


OF_CONTENTS = [
    "A dict whose keys must be 'left' or 'right'.",
    "Widths. Valid keys are 'left' and 'right'.",
    "If a dict, each key must be one of 'left' or 'right'.",
    "A dict whose values can be 'left' or 'right'.",
    "The supported keys are:\n\n        - 'left': Near.\n        - 'right': Far.",
    "A string or a list. Each item must be 'left' or 'right'.",
]
OF_THE_PARAMETER = [
    "A dict with a key for each side, or one of 'left' or 'right'.",
    "A dict of widths. If a string, must be 'left' or 'right'.",
    "The key to sort by, one of 'left' or 'right'.",
    "Where the keys are put. Must be 'left' or 'right'.",
    "Valid values are 'left' and 'right'.",
]


@pytest.mark.parametrize("said", OF_CONTENTS + OF_THE_PARAMETER)
def test_what_a_container_holds_is_no_choice_of_the_parameter(said):
    text = Text.at(f"Trim.\n\nArgs:\n    margins (dict or str): {said}\n", Place("trim.py", 1))
    doc = parse_docstring(text, template=False)
    lists = listed_choices(doc, doc.sections[0].entries[0])
    values = [one.value for listed in lists for one in listed.choices]
    assert values == ["left", "right"] * (said in OF_THE_PARAMETER)
