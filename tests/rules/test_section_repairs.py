"""One slip of layout draws one finding, and --fix restores the layout that was meant."""

import json
import subprocess
import sys

GOOGLE = '''\
def {name}(data, groups, axis):
    """
    Split.

    Args:
        data: What to split, which is read
            from left to right.
        groups: Into how many.
        axis: Along what.

    Raises:
        ValueError: If there are fewer values
            than there are groups.
    """
'''
NUMPY = '''\
def {name}(data):
    """Count.

    Parameters
    ----------
    data : list
        The values to go through.

    Returns
    -------
    total : int
        The number of values.
    """
    return len(data)
'''
SECTIONS = GOOGLE.partition("    Args:")[2]
SUNKEN = ("    Args:" + SECTIONS).removesuffix('    """\n')
SLIPS = {
    "wrapped": (GOOGLE, "    from left", "from left"),
    "wrapped_raise": (GOOGLE, "    than there", "than there"),
    "first_outdented": (GOOGLE, "  data:", "data:"),
    "first_indented": (
        GOOGLE,
        "data: What to split, which is read\n",
        " data: What to split, which is read\n ",
    ),
    "last_outdented": (GOOGLE, "  axis:", "axis:"),
    "last_buried": (GOOGLE, "axis:", "  axis:"),
    "flush_description": (NUMPY, "    The values", "The values"),
    "flush_result": (NUMPY, "    The number", "The number"),
    "no_heading": (NUMPY, "    Parameters\n    ----------\n", ""),
}


def opdoc(*arguments):
    command = [
        sys.executable,
        "-m",
        "sphinxext_opdoc",
        "check",
        "--no-cache",
        *arguments,
        "--select=section-format",
    ]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_each_slip_is_one_finding_with_its_repair(tmp_path):
    right = {name: good.format(name=name) for name, (good, _, _) in SLIPS.items()}
    wrong = {name: right[name].replace(old, new) for name, (_, old, new) in SLIPS.items()}
    deeper = "".join(f"  {line}" if line.strip() else line for line in SUNKEN.splitlines(True))
    right["sunken"] = GOOGLE.format(name="sunken")
    wrong["sunken"] = right["sunken"].replace(SUNKEN, deeper)
    module = tmp_path / "slips.py"
    module.write_text("\n\n".join(wrong.values()))

    findings = json.loads(opdoc("--format", "json", str(module)).stdout)["findings"]
    assert [finding["op"].rpartition(".")[2] for finding in findings] == list(wrong)

    opdoc("--fix", str(module))
    assert module.read_text() == "\n\n".join(right.values())


def test_a_house_style_is_only_hinted_at(tmp_path):
    prose = NUMPY.replace("total : int\n        The", "The sum, which is the\n   ")
    prose = prose.replace("    Parameters\n    ----------", "    Params\n    ------")
    module = tmp_path / "habit.py"
    for count, expected in [(1, ["warning"] * 2), (5, ["hint"] * 10)]:
        module.write_text("\n\n".join(prose.format(name=f"count{n}") for n in range(count)))
        findings = json.loads(opdoc("--format=json", "--hints", str(module)).stdout)["findings"]
        assert [finding["severity"] for finding in findings] == expected
