"""However a list of values is written, the same values are read."""

import random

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
        (listed,) = doc.claims(doc.sections[0].entries[0]).choices
        assert [doc[one.span] for one in listed.choices] == values, said
        assert listed.closed, said
