"""--fix edits an entry only where all of it stays true. The rest keep their warnings."""

import json

import pytest

from sphinxext_opdoc.command.main import main

# The parameters, the entry's first line, its description, and the edit if there is one.
DEFAULTS = [
    ("copy=False", "copy : bool", "If True (default), copy first. If False, work in place.", None),
    ("copy=False", "copy : bool", "Default is True, so the input is safe.", None),
    ("copy=False", "copy : bool", "Defaults to True, meaning that values are dropped.", None),
    ("copy=False", "copy : bool", "Defaults to True. This drops the values.", None),
    ("copy=False", "copy : bool", "Values are copied by default. Default: True.", None),
    ("copy=False", "copy : bool, default=True", "Values are copied unless it is set.", None),
    ("copy=False", "copy : bool", "Default: True. If this is too slow, turn it off.", None),
    ("note=69", "note : int", "The pitch. Default: 60 (middle C).", None),
    ("note=69", "note : int", "The pitch. Default: 60. Middle C.", None),
    ("note=69", "note : int", "Uses middle C (default: 60).", None),
    ("note=69", "note : int", "The pitch. Uses middle C. Default: 60.", None),
    ("note=69", "note : int", "The pitch: middle C (default: 60).", None),
    ("note=69", "note : int", "The pitch (default: 60, middle C).", None),
    ("note=69", "note : int", "Middle C, the default, is used. Default: 60.", None),
    ("note=69", "note : int, default=60 (middle C)", "The pitch.", None),
    ("note=69", "note : int, default=60", "The pitch; 60 suits most voices.", None),
    ("mode='b'", "mode : str", "Default is 'a' - the fastest.", None),
    ("mode='nothing'", "mode : str, default=None", "The way.", None),
    ("copy=False", "copy : bool", "If True, copy first. Default is True.", ("is True", "is False")),
    ("copy=False", "copy : bool", "Whether to copy. Default: true", ("true", "False")),
    ("copy=False", "copy : bool, default=True", "Whether to copy.", ("True", "False")),
    ("m='b'", "m : str", "Default: 'a'.\n\n        - 'a': fast.", (": 'a'", ": 'b'")),
    ("n=20000", "n : int", "How many. Default is 10,000.", ("10,", "20,")),
    ("n=2", "n : int, optional (default=3)", "How many.", ("3", "2")),
    ("n=2", "n : int = 3", "How many.", ("3", "2")),
    ("n=2", "n : int", "How many (default: ``3``).", ("3", "2")),
    ("n=2", "n : int", "How many, 3 by default.", ("3", "2")),
    ("n=2", "n : int", "How many, defaults to 3. Must be positive.", ("3", "2")),
    ("m='b'", "m : {'a', 'b'}, default 'a'", "Either 'a' or 'b'.", ("t 'a'", "t 'b'")),
]
MARKERS = [
    ("n", "n : int, optional", "How many. If omitted, all.", None),
    ("n", "n : int, optional", "How many. If not given, all.", None),
    ("n", "n : int, optional", "An optional count.", None),
    ("n=1", "n : int, required", "How many. It must be given.", None),
    ("n=1", "n : int", "Required, if the input is ragged.", None),
    ("m, n=1", "m, n : int, required", "How many.", None),
    ("n", "n : int, optional", "How many. If None, all.", (", optional", "")),
    ("n=1", "n : int, required", "How many.", ("required", "optional")),
]
NAMES = [
    ("key_mask", "key : array", "The projected key.", None),
    ("query_shape", "free_dims : int", "How many are free.", None),
    ("copy", "no_copy : bool", "Copy nothing.", None),
    ("sort", "unsort : bool", "Leave them in disorder.", None),
    ("max_size", "min_size : int", "The least size.", None),
    ("timeout_ms", "timeout : int", "The timeout in seconds.", None),
    ("timeout", "timeout_ms : int", "The timeout in milliseconds.", None),
    ("yscale", "xscale : float", "The horizontal factor.", None),
    ("sizes", "size : int", "The length.", None),
    ("groupers", "grouper : Grouper", "What splits the rows.", None),
    ("data", "w : array", "Weights of the data.", None),
    ("shape", "x : array", "The values.", None),
    ("width: str", "widht : int", "How far.", None),
    ("signal", "wave : array", "The signal. `wave` is not changed.", None),
    ("c_and_lower", "(c, lower) : tuple", "The factors.", None),
    ("width", "widht : int", "How far.", ("widht", "width")),
    ("keepdims", "keep_dims : bool", "Leave the axes.", ("keep_dims", "keepdims")),
    ("epsilon", "eps : float", "The step.", ("eps", "epsilon")),
    ("data", "x : array", "The values.", ("x :", "data :")),
    ("num_labels", "num_classes : int", "The number of labels.", ("classes", "labels")),
]
SPELLINGS = [
    ("x", "x : Model", "A pretained model.", None),
    ("x", "x : Model", "A trained funciton.", ("funciton", "function")),
]


def function(number, parameters, head, text):
    body = f"Work.\n\n    Parameters\n    ----------\n    {head}\n        {text}\n    "
    return f'def f{number}({parameters}):\n    """{body}"""\n'


@pytest.mark.parametrize(
    ("rule", "cases"),
    [
        ("wrong-default", DEFAULTS),
        ("wrong-optional", MARKERS),
        ("unknown-param", NAMES),
        ("typo", SPELLINGS),
    ],
)
def test_only_what_stays_true_is_edited(tmp_path, capsys, rule, cases):
    before = [function(number, *case[:3]) for number, case in enumerate(cases)]
    after = [
        function(number, parameters, *(part.replace(*edit) if edit else part for part in entry))
        for number, (parameters, *entry, edit) in enumerate(cases)
    ]
    path = tmp_path / "ops.py"
    path.write_text("".join(before))
    main(["check", "--fix", "--no-cache", "--format=json", f"--select={rule}", str(path)])
    assert path.read_text() == "".join(after)
    left = json.loads(capsys.readouterr().out)["findings"]
    unedited = [f"ops.f{number}" for number, case in enumerate(cases) if not case[3]]
    assert {(f["op"], f["fixable"]) for f in left} == {(op, False) for op in unedited}
