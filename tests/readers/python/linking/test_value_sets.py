"""Allowed values that are defined away from the operator."""

import pytest

KINDS = """
    import enum
    from typing import Literal

    Border = Literal["edge", "reflect"]
    UNITS = {"hour": 1, "day": 24}

    class Blend(enum.Enum):
        OVER = "over"
        SCREEN = "screen"
"""
OPS = '''
    from typing import Optional, Union

    from paint import Border, kinds
    from .kinds import Blend

    def mix(border: Optional[Border], how: Blend, unit, free: Union[Border, str]):
        """Combine two layers.

        Args:
            border: One of "edge" or "wrap".
            how: One of "over" or "under".
            unit: One of "hour" or "week".
            free: One of "edge", "reflect" or "mine".
        """
        assert unit in kinds.UNITS
'''


@pytest.mark.parametrize("how", [("paint",), ("--import", "paint.ops")])
def test_both_readers_follow_names_to_other_files(work, how):
    work.write("paint/__init__.py", "from .kinds import *")
    work.write("paint/kinds.py", KINDS)
    work.write("paint/ops.py", OPS)
    assert [
        one["message"].removeprefix("mix: ")
        for one in work.findings("--select=wrong-choices", *how)
    ] == [
        "'border' is said to take 'wrap', but its annotation allows only 'edge', 'reflect'",
        "'how' is said to take 'under', but its enum has only 'over', 'screen'",
        "'unit' is said to take 'week', but the code accepts only 'hour', 'day'",
    ]


def test_an_alias_that_goes_round_in_circles_is_unknown(work):
    work.write(
        "loop.py",
        '''
        Mode = Union["Mode", Literal["edge", "reflect"]]

        def pad(mode: Mode):
            """Add a border.

            :param mode: One of "edge" or "wrap".
            """
        ''',
    )
    assert work.findings("loop.py") == []


def test_the_values_of_a_registration(work):
    work.write(
        "src/pad.cc",
        """
        struct PadParam : public dmlc::Parameter<PadParam> {
          int mode;
          DMLC_DECLARE_PARAMETER(PadParam) {
            DMLC_DECLARE_FIELD(mode).add_enum("edge", 0).add_enum("reflect", 1)
              .describe("Either \\"edge\\" or \\"wrap\\".");
          }
        };
        NNVM_REGISTER_OP(pad).describe("Adds a border.").add_arguments(PadParam::__FIELDS__());
        """,
    )
    (finding,) = work.findings("src")
    assert (finding["rule"], finding["subject"]) == ("wrong-choices", "mode")
    assert finding["message"].endswith("'wrap', but it is registered for only 'edge', 'reflect'")
