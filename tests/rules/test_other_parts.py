"""The rest of a definition as a witness against one of its texts."""

import pytest
from in_process import findings


def function(head, summary, body="pass", **fields):
    tags = {name: "returns" if name == "returns" else f"param {name}" for name in fields}
    lines = "".join(f"\n    :{tags[name]}: {text}" for name, text in fields.items())
    return f'def {head}:\n    """{summary}\n{lines}\n    """\n    {body}\n\n\n'


def accessors(*things):
    return "".join(
        function(f"{verb}_{thing}(kiln)", f"{verb.title()} the {thing} of a kiln.")
        for thing in things
        for verb in ("get", "set")
    )


# Each source has a gap, then a word that is wrong there and one that is right.
CASES = {
    "summary_has_the_phrase": (
        function("loaves(count)", "Bake a tray of loaves.", returns="A tray of @.")
        + function("buns(count)", "Bake something small."),
        ("buns", "loaves", "contradiction"),
    ),
    "family_fills_the_place": (
        function("oak_age(wood)", "Tell how old the @ may be.")
        + function("elm_age(wood)", "Count the rings.")
        + function("yew_age(wood)", "Tell how old the yew may be."),
        ("elm", "oak", "contradiction"),
    ),
    "all_else_is_adapted": (
        function("find_inlet(at)", "Give an inlet.", "return INLETS[at]", at="The @ number.")
        + function("find_drain(at)", "Give a drain.", "return DRAINS[at]", at="The drain number."),
        ("drain", "inlet", "copy-paste"),
    ),
    "opens_with_paired_verb": (
        function("get_draught(kiln)", "@ the draught of a kiln.")
        + function("set_draught(kiln)", "Open the flue.")
        + accessors("heat", "load"),
        ("Set", "Tell", "contradiction"),
    ),
    "spells_paired_name": (
        function("erode3d(size)", "Shrink a solid.", size="The side of the @ stencil.")
        + function("erode2d(size)", "Shrink a shape."),
        ("erode2d", "erode3d", "contradiction"),
    ),
    "has_strict_opposite": (
        function("upper_band(rows)", "Cut out the upper band.", returns="All that is @ down."),
        ("lower", "further", "contradiction"),
    ),
    "nothing_else_stands_in": (
        function("wall_colour(wall)", "Return the @ of a wall.", "return wall.colour")
        + function("wall_texture(wall)", "Tell how rough it is."),
        ("texture", "colour", "contradiction"),
    ),
    "many_fill_in_their_name": (
        function("oven()", "Read the gauge of the @.")
        + "".join(
            function(f"{name}()", f"Read the gauge of the {name.replace('_', ' ')}.")
            for name in ("oven_door", "flue", "boiler", "pump")
        ),
        ("oven door", "oven", "copy-paste"),
    ),
    "only_the_code_is_new": (
        function("peak_torque(beam)", "Find the peak @.", "return beam.shear * beam.arm")
        + function("peak_shear_load(beam)", "Find the peak shear.", "return beam.shear"),
        ("shear", "twist", "copy-paste"),
    ),
}


def warnings(work, capsys, source):
    work.write("ops.py", source)
    return findings(work, capsys, "--select", "contradiction,copy-paste")


@pytest.mark.parametrize("witness", CASES)
def test_one_wrong_word_is_found(work, capsys, witness):
    source, (wrong, right, rule) = CASES[witness]
    (found,) = warnings(work, capsys, source.replace("@", wrong))
    assert found["rule"] == rule
    assert source.startswith(f"def {found['op'].split('.')[-1]}(")
    assert "@" in source.splitlines()[found["line"] - 1]
    assert warnings(work, capsys, source.replace("@", right)) == []


@pytest.mark.parametrize(
    "source",
    [
        # One pair of names does not show that two verbs exclude each other.
        function("clear_shelf(shelf)", "Empty the shelf.") + function("empty_shelf(shelf)", "Tip."),
        # Its code has a use for the sibling's word.
        function("loaves(n)", "Bake a tray of loaves.", "return BUNS", returns="A tray of buns.")
        + function("buns(n)", "Bake something small."),
        # Only the stem is the sibling's.
        function("get_fan(kiln)", "Setting of the fan.")
        + function("set_fan(kiln)", "Turn the knob.")
        + accessors("heat", "load"),
        # The two words tell the arguments apart.
        "".join(
            function(
                f"{side}_join(a, b)",
                f"Keep each {side} row.",
                f"return a.join(b, {side}=True)",
                a="The left table.",
                b="The right table.",
            )
            for side in ("left", "right")
        ),
        # A short name stands for the long one.
        function("cfg()", "Give the config.")
        + function("config()", "Give the config.")
        + function("log()", "Give the log."),
        # A class speaks of its counterpart.
        "".join(
            f'class {verb}Query:\n    """Ask."""\n'
            f'class {verb}Reply:\n    """Answer a {verb} query."""\n'
            for verb in ("Bake", "Cool", "Glaze")
        ),
        # A number counts many things.
        "".join(
            function(f"peek_{n}(far)", f"Read {n} bits.", f"return PEEK{n}", far="Skip 64 bits.")
            for n in (16, 64)
        ),
        # Another verb for the same action.
        function("put(value)", "Put masked cells.", value="The value to replace masked cells.")
        + function("replace(old, new)", "Swap two things."),
        # An entry may set a limit that has nothing to do with the name.
        function("min_cut(tries)", "Find the minimum cut.", tries="Maximum number of attempts."),
    ],
)
def test_a_word_with_a_reason_is_left_alone(work, capsys, source):
    assert warnings(work, capsys, source) == []
