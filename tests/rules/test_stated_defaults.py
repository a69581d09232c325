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


def test_a_missing_marker_is_a_warning_only_against_the_modules_habit(work, capsys):
    def function(name, kind):
        return f'def {name}(axis=0):\n    """Work.\n\n    :param {kind} axis: A side.\n    """\n'

    marked = [function(f"op{number}", "Optional[int]") for number in range(12)]
    work.write("habit.py", "".join([*marked, function("odd", "int")]))
    work.write("mixed.py", "".join([*marked[:3], function("odd", "int")]))
    found = [(f["op"], f["severity"]) for f in findings(work, capsys, "--hints")]
    assert found == [("habit.odd", "warning"), ("mixed.odd", "hint")]
