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
