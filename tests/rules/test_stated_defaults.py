"""The ways in which people state defaults and mark them."""

from in_process import findings

SPELLINGS = [
    ("float, default={}", "A step."),
    ("float, default: {}", "A step."),
    ("float, default {}", "A step."),
    ("float, optional (default={})", "A step."),
    ("float = {}", "A step."),
    ("float", "A step. Default is {}."),
    ("float", "A step. The default value is ``{}``."),
    ("float", "A step. Defaults to `{}`."),
    ("float", "A step. Default {}."),
    ("float", "A step. Default: {}"),
    ("float", "A step (default={})."),
    ("float", "A step [default: {}]."),
    ("float", "A step, {} by default."),
    ("float", "A step. By default, {}."),
    ("float", "If {} (default), a small step."),
]


def test_defaults_are_compared_by_value_in_every_spelling(work, capsys):
    functions = [
        f'def {name}{number}(eps=0.001):\n    """Move.\n\n    Parameters\n    ----------\n'
        f'    eps : {kind.format(value)}\n        {text.format(value)}\n    """\n'
        for number, (kind, text) in enumerate(SPELLINGS)
        for name, value in (("right", "1e-3"), ("also", "1/1000"), ("wrong", "1e-4"))
    ]
    work.write("ops.py", "\n".join(functions))
    found = [finding["op"] for finding in findings(work, capsys, "--select=wrong-default")]
    assert found == [f"ops.wrong{number}" for number in range(len(SPELLINGS))]


def test_a_missing_marker_is_a_hint_whatever_the_modules_habit(work, capsys):
    def function(name, kind):
        return f'def {name}(axis=0):\n    """Work.\n\n    :param {kind} axis: A side.\n    """\n'

    marked = [function(f"op{number}", "Optional[int]") for number in range(12)]
    work.write("habit.py", "".join([*marked, function("odd", "int")]))
    work.write("mixed.py", "".join([*marked[:3], function("odd", "int")]))
    found = [(f["op"], f["severity"]) for f in findings(work, capsys, "--hints")]
    assert found == [("habit.odd", "hint"), ("mixed.odd", "hint")]


RIGHTLY_STATED = [
    ("10000", "Default is 10,000."),
    ("1000000", "Default is ``1,000,000``."),
    ("2500.5", "Rounds, 2,500.5 by default."),
    ("10000", "If 10,000 (default), be thorough."),
    ("(100, 200)", "Default is 100,200."),
    ("(1, 2)", "Default is 1, 2."),
    ("0.5", "Default is 0,5."),
    ("'flat'", 'Can be `"flat`" (default).'),
    ("'<?>'", "Default: None."),
    ("'__unset__'", "Default: 'fast'."),
    ("'no_default'", "Default: None."),
    ("1", "Default is None, which is equivalent to 1."),
    ("1", "Default is None (same as ``x=1``)."),
    ("1", "Default is None. This is the same as passing 1."),
    ("1", "Default: None (1)."),
    ("0", "Defaults to 8. 0 means 8."),
    ("0", "If 0, use 8. Defaults to 8."),
    ("'l2'", "Default is 'euclidean'. 'l2' is an alias for 'euclidean'."),
    ("'l2'", "Default is 'euclidean'. 'euclidean' and 'l2' are equivalent."),
    ("-1", "Default: 2, i.e. -1."),
]
WRONGLY_STATED = [
    ("20000", "Default is 10,000."),
    ("'<unk>'", "Default is '<pad>'."),
    ("False", "True means drop, False means keep. Default is True."),
    ("5", "Default is 3. Use 5 for speed."),
    ("5", "Default is 3, which is the same as 4."),
    ("2", "Default is 3. 1 is the same as 2."),
]


def test_a_default_that_amounts_to_the_real_one_passes(work, capsys):
    cases = [*RIGHTLY_STATED, *WRONGLY_STATED]
    functions = [
        f'def f{number}(x={real}):\n    """Move.\n\n    :param x: {text}\n    """\n'
        for number, (real, text) in enumerate(cases)
    ]
    work.write("ops.py", "".join(functions))
    found = findings(work, capsys, "--select=wrong-default")
    assert [cases[int(f["op"].removeprefix("ops.f"))] for f in found] == WRONGLY_STATED
