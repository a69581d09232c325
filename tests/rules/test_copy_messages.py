"""A message about a copy names only what its reader will find."""

import pytest
from in_process import findings

SOURCE = '''
def ogive_norm({parameter}):
    """Scale along a curve.

    :param {entry}: Input to which ogive_norm is applied.
    """

def spline_norm(values):
    """Scale piece by piece.

    :param points: Input to which ogive_norm is applied.
    """
'''


@pytest.mark.parametrize(
    ("parameter", "entry", "cited"),
    [("data", "data", "ogive_norm's 'data'"), ("x", "data", "ogive_norm")],
)
def test_a_guessed_parameter_is_not_cited(work, capsys, parameter, entry, cited):
    work.write("ops.py", SOURCE.format(parameter=parameter, entry=entry))
    (copy,) = (f for f in findings(work, capsys) if f["rule"] == "copy-paste")
    assert copy["subject"] == "values"
    assert f"the text of 'points' is copied from {cited} (ops.py:4)," in copy["message"]


@pytest.mark.parametrize(("others", "reported"), [(1, 1), (6, 0)])
def test_a_phrase_that_many_share_for_an_argument_is_no_copy(work, capsys, others, reported):
    stages = {"baking": "baking", "cooling": "cooling"}
    stages |= dict.fromkeys(["dawn", "dusk", "noon", "lunch", "rest", "sale"][:others], "baking")
    for stage, said in stages.items():
        text = f'def before_{stage}(oven):\n    """Prepare for {stage}.\n\n'
        work.write(
            f"{stage}.py",
            f'{text}    :param oven: The oven that serves the {said} shift.\n    """\n',
        )
    assert sum(f["rule"] == "copy-paste" for f in findings(work, capsys)) == reported
