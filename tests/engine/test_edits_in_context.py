"""An edit is withheld, or made otherwise, where the text around it has a second reading."""

import pytest


def function(text, parameters=""):
    return f'def work({parameters}):\n    """{text}\n    """\n'


def edited(work, source, rule):
    path = work.write("ops.py", source)
    work.run("check", f"--select={rule}", "--fix", "--unsafe-fixes")
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("rule", "text", "mended"),
    [
        ("grammar", "Give the rows as as tuple.", None),
        ("grammar", "Give the rows as as a tuple.", "Give the rows as a tuple."),
        ("grammar", "Give the name a host is known by by default.", None),
        ("grammar", "Rows are taken from from the table.", "Rows are taken from the table."),
        ("grammar", "Look at a lone a element.", None),
        ("grammar", "Give a list a element.", "Give a list an element."),
        ("typo", "Keep the target vectory in memory.", None),
        ("typo", "Readd the rows that were read.", None),
        ("typo", "Kompiler 3 keeps what the compiler gave.", None),
        ("typo", "Keep the rows that were catpured.", "Keep the rows that were captured."),
    ],
)
def test_a_word_is_edited_only_where_it_has_one_reading(work, rule, text, mended):
    assert edited(work, function(text), rule) == function(mended or text)
    assert len(work.findings(f"--select={rule}")) == (0 if mended else 1)


@pytest.mark.parametrize(
    "text",
    [
        "Write the header for for-loops, and the body with with-blocks.",
        "Retry.\n\n    It is tried again in two cases:\n"
        "    (a) no reply came, or (b) the reply that\n    came was empty.",
    ],
)
def test_sound_text_that_looks_like_a_slip_passes(work, text):
    work.write("ops.py", function(text))
    assert work.findings("--select=grammar,markup") == []


def test_a_line_that_hangs_under_a_label_is_not_pulled_out(work):
    source = function(
        "Count.\n\n    size: the length of a run\n"
        "    label: the name of the run, as a string, or else nothing to stand for the\n"
        "        whole of the text that was read."
    )
    assert edited(work, source, "markup") == source
    assert len(work.findings("--select=markup")) == 1


def entries(*margins):
    names = zip(("rows", "step", "fill"), margins, strict=True)
    lines = "\n".join(f"{' ' * margin}{name} : int\n        The {name}." for name, margin in names)
    return function(f"Pad.\n\n    Parameters\n    ----------\n{lines}", "rows, step, fill")


def test_only_the_line_that_is_out_of_place_moves(work):
    assert edited(work, entries(4, 5, 4), "section-format") == entries(4, 4, 4)


def test_an_entry_is_not_lined_up_with_one_that_is_out_of_place(work):
    assert edited(work, entries(4, 3, 4), "section-format") == entries(4, 4, 4)


@pytest.mark.parametrize(("kind", "name"), [("int", "n"), ("ndarray", "matrix")])
def test_a_number_is_not_renamed_to_a_container(work, kind, name):
    text = "Trace.\n\n    Parameters\n    ----------\n    {} : {}\n        What sets the size."
    source, wanted = (function(text.format(one, kind), "matrix") for one in ("n", name))
    assert edited(work, source, "unknown-param") == wanted


@pytest.mark.parametrize("name", ["to_wire", "encode"])
def test_a_noun_is_not_exchanged_for_a_name(work, name):
    method = '    def {}(self):\n        """Return a digest of the counters of the link."""\n'
    bodies = ("        return self.counts[:3]\n", "        return bytes(self.counts)\n")
    source = f"class Link:\n{method.format('digest')}{bodies[0]}\n{method.format(name)}{bodies[1]}"
    assert edited(work, source, "copy-paste") == source
    assert len(work.findings("--select=copy-paste")) == 1
